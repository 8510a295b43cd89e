import json
import logging
import sys

import pytest

from skirmish.cli import main
from skirmish.lab.batch.results import Results
from tests.lab.conftest import untimed


def local_cluster(**options):
    distributed = pytest.importorskip("distributed")
    return distributed.LocalCluster(
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        **options,
    )


def test_a_cluster_gives_the_same_games_and_losing_it_keeps_them(
    run, duel, monkeypatch, capsys, caplog
):
    add = Results.add

    def add_until_the_tenth(results, game):
        add(results, game)
        if results.games == 10:
            cluster.close()

    with (
        local_cluster(n_workers=1, threads_per_worker=2) as cluster,
        monkeypatch.context() as patch,
    ):
        patch.setattr(Results, "add", add_until_the_tenth)
        patch.setattr(logging.getLogger("distributed"), "handlers", [caplog.handler])
        caplog.clear()
        status = main(["simulate", duel, "--cluster", cluster.scheduler_address, "--json"])
        logged = caplog.text
    output = capsys.readouterr()
    found = json.loads(output.out, object_hook=untimed)
    assert status == 2
    assert "the connection was lost" in output.err
    assert not logged
    assert 10 <= found["games"] < 200
    assert found == run("simulate", duel, "--games", found["games"]) | {"interrupted": True}


def test_without_dask_a_cluster_says_what_to_install(run, duel, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "[cluster]" in run("simulate", duel, "--cluster", "127.0.0.1:8786", status=2)


@pytest.mark.parametrize(
    ("machine", "part", "told"),
    [
        ("workers", {"host": {"python": "3.99.0.final.0"}}, "has Python 3.99"),
        ("workers", {"packages": {"skirmish": None}}, "does not have Skirmish"),
        ("scheduler", {"packages": {"skirmish": None}}, "the scheduler does not have Skirmish"),
    ],
)
def test_a_cluster_that_cannot_run_the_game_is_sent_nothing(
    run, duel, monkeypatch, machine, part, told
):
    from distributed import Client

    def altered(client, get_versions=Client.get_versions, **options):
        found = get_versions(client, **options)
        for each in found["workers"].values() if machine == "workers" else [found[machine]]:
            each.update(part)
        return found

    monkeypatch.setattr(Client, "get_versions", altered)
    for sending in ("run", "submit"):
        monkeypatch.delattr(Client, sending)
    with local_cluster(n_workers=1, processes=False, protocol="tcp") as cluster:
        assert told in run("simulate", duel, "--cluster", cluster.scheduler_address, status=2)
