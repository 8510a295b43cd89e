import sys

import pytest
from msgspec.structs import replace

from skirmish import Battle, SkirmishError
from skirmish.bots import make_bot
from skirmish.bots.driver import Driver
from tests.staging import scenario_on

MINE = """
class First:
    def __init__(self, seed):
        self.seed = seed

    def choose(self, view, decision):
        return decision.options[0]

class Raises(First):
    def choose(self, view, decision):
        return 1 / 0

class Quits(First):
    def choose(self, view, decision):
        raise SystemExit

class Words(First):
    def choose(self, view, decision):
        return str(decision.options[0])

class Silent(First):
    def choose(self, view, decision):
        pass

class Seedless:
    def choose(self, view, decision):
        return decision.options[0]

class Mute:
    def __init__(self, seed):
        pass
"""


@pytest.fixture(autouse=True)
def working_directory(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(MINE)
    (tmp_path / "garbled.py").write_text("def (:\n")
    (tmp_path / "needy.py").write_text("import no_such_library\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def duel(**sides):
    return Battle(scenario_on("A...b", A="swordsman", b="swordsman", sides=sides), 1)


def test_a_bot_in_the_working_directory_plays_a_battle():
    battle = duel()
    Driver(battle, ["mine:First", "normal"]).run()
    assert battle.result is not None


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("clever", "Use easy, normal, hard, random or module:Class"),
        ("mine:", "Write module:Class"),
        ("../mine:First", "Write module:Class"),
        ("mine.py:First", "Write mine:First"),
        ("absent:First", "Put absent.py in"),
        ("garbled:First", "importing garbled raised SyntaxError"),
        ("needy:First", "No module named 'no_such_library'"),
        ("mine:Frist", "has no class 'Frist'. Its bots are: First"),
        ("mine:Seedless", "It must take one argument, the seed"),
        ("mine:Mute", "Give it a method choose"),
    ],
)
def test_a_bot_that_cannot_be_built_is_refused_with_the_mend(name, says):
    with pytest.raises(SkirmishError) as refusal:
        make_bot(name, 0)
    assert says in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("mine:Raises", r"ZeroDivisionError: division by zero \(.*mine.py, line 11\)"),
        ("mine:Quits", "raised SystemExit"),
        ("mine:Words", "answered 'move'. Return the object .* itself, not its text"),
        ("mine:Silent", "answered None. Return one of the objects in decision.options"),
    ],
)
def test_a_bot_that_fails_is_named_and_the_battle_is_unchanged(name, says):
    battle = duel()
    before = battle.events
    with pytest.raises(SkirmishError, match=f"The bot {name}: asked for .* act decision.*{says}"):
        Driver(battle, [name, name]).step()
    assert battle.events == before


def test_a_bot_named_only_by_the_scenario_is_never_imported():
    scenario = duel().scenario
    sides = tuple(replace(side, player="mine:First") for side in scenario.sides)
    driver = Driver(Battle(replace(scenario, sides=sides), 1))
    assert driver.players == {"red": "normal", "blue": "normal"}
    assert "mine" not in sys.modules
