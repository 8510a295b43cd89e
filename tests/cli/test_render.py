import pygame
import pytest

from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.files.saves import save
from tests.staging import random_play, scenario_on


@pytest.fixture
def saved(tmp_path):
    battle = Battle(scenario_on("A...b", A="swordsman", b="spearman"), 1)
    list(random_play(battle))
    save(battle, tmp_path / "duel.skirmish")
    return str(tmp_path / "duel.skirmish")


def test_a_save_is_drawn_at_any_action_or_as_its_map_alone(saved, tmp_path):
    def drawn(*options):
        assert main(["render", saved, "--out", str(tmp_path / "out.png"), *options]) == 0
        return pygame.image.tobytes(pygame.image.load(tmp_path / "out.png"), "RGBA")

    assert len({drawn(), drawn("--at", "0"), drawn("--at", "1"), drawn("--map-only")}) == 4


@pytest.mark.parametrize(
    ("options", "told"),
    [
        (["--out", "x.png", "--at", "99999"], "from 0 to"),
        (["--out", "x.txt"], "End it with .png"),
        (["--out", "nowhere/x.png"], "a folder that exists"),
    ],
)
def test_bad_options_are_refused_with_a_mend(saved, tmp_path, monkeypatch, capsys, options, told):
    monkeypatch.chdir(tmp_path)
    assert main(["render", saved, *options]) == 2
    assert told in capsys.readouterr().err
