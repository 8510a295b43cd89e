"""What the screen, the terminal and the bots ask about an answer before it is given."""

from msgspec.structs import replace

from skirmish.board import Cell
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.figure import Figure, Nerve
from skirmish.model.options import Defence, Defend, Go, Option
from skirmish.model.state import State
from skirmish.rules.acts import Act
from skirmish.rules.movement import free_places, walk


def why_not_stand_at(state: State, figure: Figure, at: Cell) -> Refusal:
    """Why a place is not among those offered."""
    if state.board.cost(at, figure.base) is None:
        return Refusal.IMPASSABLE
    if not any(free_places(state, figure, [at])):
        return Refusal.OCCUPIED
    if figure.shaken and at in walk(state, replace(figure, nerve=Nerve.STEADY)).ends:
        return Refusal.SHAKEN
    return Refusal.UNREACHABLE


def costs_a_card(kind: Kind, option: Option) -> bool:
    """Whether this answer to such a question discards the figure's best card, if it holds any."""
    if isinstance(option, Act):
        return kind is Kind.ACT and option.costs_a_card
    if isinstance(option, Go):
        return kind in (Kind.DODGE, Kind.PRESS)
    return option == Defend(Defence.DODGE)
