"""Carrying out the effects of `model/effects.py`."""

from collections import Counter
from collections.abc import Iterable

from skirmish.board import Cell, Terrain
from skirmish.model import effects as fx
from skirmish.model import events as e
from skirmish.model.body import Part
from skirmish.model.cards import DECK_SIZE
from skirmish.model.dice import Purpose
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import Ending, Verdict
from skirmish.rules.ending import end_battle
from skirmish.rules.entering import admitted, nearest_room
from skirmish.rules.falling import after_going, clear_up_everyone
from skirmish.rules.hands import decks_for, pay, was_dealt_cards, with_cards
from skirmish.rules.moving import travel
from skirmish.rules.referee import Referee, StageReferee


def take_effects(
    referee: Referee, effects: Iterable[fx.Effect], by: FigureId | None, on: FigureId | None
) -> None:
    """In order, until the battle is over. The caller then clears up anyone who has been put out."""
    for effect in effects:
        if referee.state.verdict:
            return
        figure = referee.state.figures[on] if on else None
        if not isinstance(effect, fx.FigureEffect):
            _on_the_battle(referee, effect, figure)
        elif figure and figure.fate is None:
            _on_a_figure(referee, effect, by, figure)


def _on_a_figure(
    referee: Referee, effect: fx.FigureEffect, by: FigureId | None, figure: Figure
) -> None:
    name = figure.name
    match effect:
        case fx.Harm():
            referee.then(_harm, effect, by or name, name)
        case fx.Heal():
            referee.then(_heal, effect, name, figure.character.health - figure.health)
        case fx.Give(status, rounds):
            referee.announce(e.StatusGiven(name, status, rounds, by))
        case fx.Lift(status) if any(timed.status.name == status for timed in figure.statuses):
            referee.announce(e.StatusEnded(name, status))
        case fx.MoveTo(cell):
            at = referee.once(nearest_room, cell, figure.base, name)
            if at and at != figure.at:
                travel(referee, name, (at,), e.Gait.PLACED)
        case fx.Leave():
            referee.announce(e.Left(name))
            after_going(referee, [name])
        case fx.Draw() if was_dealt_cards(referee.state, figure):
            _draw(referee, figure)
        case fx.Discard():
            pay(referee, name)


def _on_the_battle(referee: Referee, effect: fx.Effect, figure: Figure | None) -> None:
    match effect:
        case fx.Enter(wanted) if placement := referee.once(admitted, wanted):
            referee.announce(e.Entered(placement))
        case fx.ChangeTerrain(terrain, cells):
            _change_terrain(referee, terrain, cells or (figure.cells if figure else ()))
        case fx.Say(text):
            referee.announce(e.Said(figure.name if figure else None, text))
        case fx.SetFlag(flag, on):
            referee.announce(e.FlagSet(flag, on))
        case fx.SetObjectives(side, objectives):
            referee.announce(e.ObjectivesChanged(side, objectives))
        case fx.End(winner):
            clear_up_everyone(referee)
            end_battle(referee, Verdict(winner, Ending.EFFECT))


def _amount(referee: StageReferee, effect: fx.Harm | fx.Heal, name: FigureId) -> int:
    return effect.amount + (referee.roll(effect.dice, Purpose.EFFECT, name) if effect.dice else 0)


def _harm(referee: StageReferee, harm: fx.Harm, by: FigureId, name: FigureId) -> None:
    if (damage := _amount(referee, harm, name)) > 0:
        referee.announce(e.Wounded(name, by, Part.TORSO, damage, e.Source.EFFECT))


def _heal(referee: StageReferee, heal: fx.Heal, name: FigureId, lost: int) -> None:
    if (amount := min(lost, _amount(referee, heal, name))) > 0:
        referee.announce(e.Healed(name, amount))


def _draw(referee: Referee, figure: Figure) -> None:
    """From all the cards that nobody holds, with a deck added if there are none."""
    held = [card for other in referee.state.on_board() for card in other.standing.cards]
    deck = Counter(dict.fromkeys(range(DECK_SIZE), decks_for(len(held) + 1))) - Counter(held)
    cards = list(deck.elements())
    (index,) = referee.draw(1, len(cards))
    hand = tuple(sorted((*figure.standing.cards, cards[index]), reverse=True))
    referee.announce(e.Drew(figure.name, with_cards(figure.standing, hand)))


def _change_terrain(referee: Referee, terrain: Terrain, cells: Iterable[Cell]) -> None:
    board, taken = referee.state.board, referee.state.occupied if terrain.cost is None else ()
    changed = [c for c in cells if board.contains(c) and board.terrain(c) != terrain]
    if changed := [cell for cell in changed if cell not in taken]:
        referee.announce(e.TerrainChanged(tuple(changed), terrain))
