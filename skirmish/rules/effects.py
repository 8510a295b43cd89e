"""Carrying out the effects of `model/effects.py`."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from msgspec.structs import asdict, replace

from skirmish.board import Cell, Terrain
from skirmish.board.board import MAX_TERRAINS
from skirmish.model import effects as fx
from skirmish.model import events as e
from skirmish.model.body import Part
from skirmish.model.cards import DECK_SIZE
from skirmish.model.dice import Purpose
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import Ending, Verdict
from skirmish.rules.cues import notice_entering
from skirmish.rules.ending import end_battle
from skirmish.rules.entering import admitted, nearest_room
from skirmish.rules.falling import after_going, clear_up_everyone
from skirmish.rules.hands import decks_for, pay, was_dealt_cards, with_cards
from skirmish.rules.morale import can_be_frightened, lose_nerve
from skirmish.rules.moving import travel
from skirmish.rules.plights import is_in, plight_set
from skirmish.rules.prizes import drop_prizes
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
        elif figure and _is_within_reach(effect, figure) and would_change(effect, figure):
            _on_a_figure(referee, effect, by, figure)


def _is_within_reach(effect: fx.FigureEffect, figure: Figure) -> bool:
    return bool(figure.fate) == isinstance(effect, fx.Return)


def would_change(effect: fx.Effect, figure: Figure) -> bool:
    """False for an effect that is sure to do nothing to it, such as healing the unhurt."""
    match effect:
        case fx.Heal():
            return figure.health < figure.character.health
        case fx.Lift(status):
            return any(timed.status.name == status for timed in figure.statuses)
        case fx.Staunch():
            return figure.bleeding
        case fx.Mend():
            return bool(figure.disabled)
        case fx.Tangle():
            return not figure.tangled
        case fx.Frighten():
            return can_be_frightened(figure)
        case fx.SetPlight(plight, on):
            return is_in(figure, plight) != on
        case fx.ChangeSide(side):
            return side != figure.side
    return True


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
        case fx.Lift(status):
            referee.announce(e.StatusEnded(name, status))
        case fx.Staunch():
            referee.announce(e.Staunched(name))
        case fx.Tangle():
            referee.announce(e.Tangled(name))
        case fx.Frighten():
            lose_nerve(referee, name)
        case fx.SetPlight(plight, on):
            referee.announce(plight_set(name, plight, on))
        case fx.Alter():
            changes = {key: value for key, value in asdict(effect).items() if value is not None}
            referee.announce(e.Altered(name, replace(figure.character, **changes)))
        case fx.ChangeSide(side):
            drop_prizes(referee, name)
            referee.announce(e.SideChanged(name, side))
        case fx.MoveTo(cell, zone):
            at = referee.once(nearest_room, cell, figure.base, zone, name)
            if at and at != figure.at:
                travel(referee, name, (at,), e.Gait.PLACED)
        case fx.Leave():
            referee.announce(e.Left(name))
            after_going(referee, [name])
        case fx.Return(cell, health) if at := referee.once(nearest_room, cell, figure.base):
            referee.announce(e.Returned(name, at))
            change = health - figure.health
            take_effects(referee, [fx.Heal(change) if change > 0 else fx.Harm(-change)], by, name)
            notice_entering(referee, name, None, [at])
        case fx.Mend():
            referee.announce(e.Mended(name))
        case fx.Draw() if was_dealt_cards(referee.state, figure):
            _draw(referee, figure)
        case fx.Discard():
            pay(referee, name)


def _on_the_battle(referee: Referee, effect: fx.Effect, figure: Figure | None) -> None:
    match effect:
        case fx.Enter(wanted, zone) if placement := referee.once(admitted, wanted, zone):
            referee.announce(e.Entered(placement))
            notice_entering(referee, placement.name, None, [placement.at])
        case fx.RaiseMist(rounds, cells) if cells or figure:
            referee.announce(e.MistRose(cells or (figure.cells if figure else ()), rounds))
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
    drawn = referee.deal({figure.name: 1}, list(deck.elements()))
    hand = tuple(sorted((*figure.standing.cards, *drawn), reverse=True))
    referee.announce(e.Drew(figure.name, with_cards(figure.standing, hand)))


def _change_terrain(referee: Referee, terrain: Terrain, cells: Iterable[Cell]) -> None:
    """A terrain with no height of its own takes each cell's, so a breach in a wall is no pit."""
    board, taken = referee.state.board, referee.state.occupied if terrain.cost is None else ()
    changes: dict[Terrain, list[Cell]] = defaultdict(list)
    for cell in filter(board.contains, cells):
        old = board.terrain(cell)
        new = terrain if terrain.height else replace(terrain, height=old.height, facing=old.facing)
        if new != old and cell not in taken:
            changes[new].append(cell)
    for new, changed in changes.items():
        kinds = referee.state.board.terrains
        if new in kinds or len(kinds) < MAX_TERRAINS:
            referee.announce(e.TerrainChanged(tuple(changed), new))
