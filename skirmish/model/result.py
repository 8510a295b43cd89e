"""What a finished battle hands on: who won, and who is left."""

from msgspec.structs import astuple, replace

from skirmish.model.character import Character
from skirmish.model.figure import Fate, Figure
from skirmish.model.state import State, Verdict
from skirmish.model.weapons import ShieldSize, Trait


class Result(Verdict, frozen=True):
    """The `survivors` of every side are as the battle left them, and can be placed in another."""

    survivors: tuple[Character, ...] = ()


def result_of(state: State) -> Result | None:
    """None until the battle is over. One that escaped has survived, unless it then bled out."""
    if state.verdict is None:
        return None
    alive = [f for f in state.figures.values() if f.fate is not Fate.OUT and not f.bled_out]
    winner, ending, objective = astuple(state.verdict)
    return Result(winner, ending, objective, tuple(_as_it_is_now(state, f) for f in alive))


def _as_it_is_now(state: State, figure: Figure) -> Character:
    """With its wounds, and with the arms that it carries off in place of those that it brought."""
    character, weapons = figure.character, state.scenario.weapons
    natural = [name for name in character.weapons if Trait.NATURAL in weapons[name].traits]
    held, stowed = [figure.held.name] if figure.held else [], [gear.name for gear in figure.stowed]
    return replace(
        character,
        wounds=character.health - figure.health,
        weapons=(*held, *natural, *stowed),
        shield=ShieldSize(figure.shield.name) if figure.shield else ShieldSize.NONE,
    )
