import pytest

from skirmish.bots import make_bot
from skirmish.model.players import BOTS, PLAYERS
from skirmish.model.scenario import STAND_IN
from skirmish.resources import data_dir


def test_every_built_in_name_makes_a_different_bot():
    assert STAND_IN in BOTS
    assert len({type(make_bot(name, seed=1)) for name in BOTS}) == len(BOTS)


@pytest.mark.parametrize(
    ("page", "row"), [("commands.md", "| `--players A,B`"), ("scenarios.md", "| `player`")]
)
def test_the_manual_lists_every_player(page, row):
    lines = (data_dir("docs") / page).read_text(encoding="utf-8").splitlines()
    listed = next(line for line in lines if line.startswith(row))
    assert [name for name in PLAYERS if f"`{name}`" not in listed] == []
