"""The true reason why a click on a cell answers nothing."""

from skirmish import words
from skirmish.board import Cell
from skirmish.model.decisions import Kind, Refusal
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.rules import legality
from skirmish.rules.acts import Move, OpenDoor, Shoot, TakePrize
from skirmish.rules.allowances import why_not_manoeuvre
from skirmish.rules.prizes import wants_prizes
from skirmish.ui.battle import shooting
from skirmish.ui.battle.moves import TURNS


def at_cell(state: State, figure: Figure, kind: Kind, cell: Cell) -> str:
    occupant = state.figures.get(state.occupied.get(cell, ""))
    if kind is Kind.ACT and occupant and occupant.team != figure.team:
        return _at_enemy(state, figure, occupant)
    if occupant:
        return f"{occupant.name} is not being asked: it is {figure.name}'s turn." * (
            occupant is not figure and occupant.side == figure.side
        )
    if kind is Kind.ACT and (act := act_on(state, cell)):
        return _at_thing(state, figure, act)
    reason = Move().why_not(state, figure) if kind in TURNS else None
    cornered = reason is Refusal.NO_ROOM and figure.shaken
    if (reason is None or cornered) and (kind in TURNS or kind is Kind.WHERE):
        reason = legality.why_not_stand_at(state, figure, cell)
    return words.refusal(reason or Refusal.NOT_OFFERED)


def act_on(state: State, cell: Cell) -> OpenDoor | TakePrize | None:
    """What a click means on a shut door or a prize."""
    terrain = state.board.terrain(cell)
    if terrain.door and terrain.cost is None:
        return OpenDoor(state.board.door_at(cell)[0])
    return next((TakePrize(name) for name, at in state.prizes.items() if at == cell), None)


def _at_enemy(state: State, figure: Figure, foe: Figure) -> str:
    if not Shoot(foe.name).why_not(state, figure):
        return f"{words.why_no_strike(state, figure, foe)} To throw its last weapon, see More."
    spell = shooting.longest_spell(state, figure)
    if spell and (reason := words.why_no_cast(state, figure, foe, spell.name)):
        return reason
    if shooting.prefers_to_shoot(state, figure):
        return words.why_no_shot(state, figure, foe)
    return words.why_no_strike(state, figure, foe)


def _at_thing(state: State, figure: Figure, act: OpenDoor | TakePrize) -> str:
    if isinstance(act, TakePrize) and not wants_prizes(state, figure):
        return "Only a side that has come to fetch prizes can take it."
    if reason := why_not_manoeuvre(state, figure):
        return words.refusal(reason)
    if len(figure.standing.cards) == 1 and not Move().why_not(state, figure):
        return "That takes contact and a card, and a move would use its last card."
    return f"That is a manoeuvre from contact, and {figure.name} cannot get there this round."
