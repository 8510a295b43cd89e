"""Choices of two acts in a row: a move, a reload or a draw, and then what that makes possible."""

from collections.abc import Iterable, Sequence

from skirmish import words
from skirmish.board import Cell
from skirmish.model.apply import apply
from skirmish.model.decisions import Decision
from skirmish.model.events import DoorSwung
from skirmish.model.figure import Figure
from skirmish.rules.acts import Act, OpenDoor, Ready, Reload, Shoot, Strike, TakePrize
from skirmish.rules.arms import arms_of
from skirmish.rules.ranges import standing_at
from skirmish.ui.battle import previews, shooting
from skirmish.ui.battle.choice import Choice
from skirmish.ui.battle.moves import Moves


def charge(moves: Moves, foe: Figure) -> Choice | None:
    """Or, where its reach is the longer, a move to where it can be closed in on."""
    state, figure, way = moves.state, moves.mover, moves.walk
    if way is None:
        return None
    if at := previews.best_approach(state, figure, foe, way):
        choice = moves.fresh(at)
        choice.answers += (Strike(foe.name),)
        choice.label, choice.may_strike = f"Charge {foe.name}", (foe.name,)
        choice.explanation = f"Move, and strike {foe.name}."
    elif at := previews.guard_of(state, figure, foe, way):
        choice = moves.fresh(at)
        choice.label, choice.may_strike = f"Approach {foe.name}", ()
        choice.explanation = "Move up, to close in from there."
        choice.brief = ("its reach", "is longer")
    else:
        return None
    choice.target, choice.may_shoot = foe.name, ()
    return choice


def move_and_shoot(moves: Moves, foe: Figure) -> Choice | None:
    state, figure = moves.state, moves.mover
    if moves.walk is None or not shooting.shoots_readily(state, figure):
        return None
    at = shooting.best_vantage(state, figure, foe, moves.walk, moves.stops)
    choice, shot = moves.fresh(at) if at else None, Shoot(foe.name)
    if not (choice and choice.arrival) or shot.why_not(choice.arrival.state, choice.arrival.figure):
        return None
    return _ending_in(choice, shot, "Move", foe)


def arm_and_attack(moves: Moves, decision: Decision, foe: Figure) -> Choice | None:
    """An archer's reload or sidearm, or a thrower's next weapon, and then its attack."""
    state, figure = moves.state, moves.mover
    for act in decision.options:
        if not isinstance(act, Reload | Ready) or act.is_rare(state, figure):
            continue
        armed = previews.after_handling(state, figure, act)
        sidearm = isinstance(act, Ready) and shooting.only_shoots(state, figure)
        attack = Strike(foe.name) if sidearm else Shoot(foe.name)
        wanted = sidearm or shooting.prefers_to_shoot(armed.state, armed.figure)
        if wanted and not attack.why_not(armed.state, armed.figure):
            choice = Choice((act,), "", arrival=armed)
            choice.foresee = choice.first_attack
            return _ending_in(choice, attack, words.label(act, decision, state), foe)
    return None


def _ending_in(choice: Choice, attack: Shoot | Strike, first: str, foe: Figure) -> Choice:
    assert choice.arrival, "it has to be somewhere to attack from"
    shoots, verb = isinstance(attack, Shoot), "strike"
    if shoots:
        weapon = arms_of(choice.arrival.state, choice.arrival.figure).missile
        verb = "throw at" if weapon and weapon.strikes else "shoot"
    choice.answers += (attack,)
    choice.target = foe.name
    choice.may_shoot, choice.may_strike = (foe.name,) * shoots, (foe.name,) * (not shoots)
    choice.label = f"{first.split()[0]}, {verb} {foe.name}"
    choice.explanation = f"{first}, and {verb} {foe.name}."
    return choice


def move_and_touch(
    moves: Moves, decision: Decision, act: OpenDoor | TakePrize, cells: Sequence[Cell]
) -> Choice | None:
    """To the nearest place from which it can open the door or take the prize."""
    for at in _beside(moves, cells):
        choice = moves.fresh(at)
        if (there := choice.arrival) and not act.why_not(there.state, there.figure):
            deed = _lower(words.label(act, decision, moves.state))
            choice.answers += (act,)
            choice.label, choice.touches = f"Move, {deed}", tuple(cells)
            choice.explanation = f"Move, and {deed}" + _second_card(act, there.figure)
            choice.may_strike = choice.may_shoot = ()
            if isinstance(act, OpenDoor):  # what matters is who sees it once the door is open
                opened = moves.state.board.terrain(act.cell).swung()
                swing = DoorSwung(there.figure.name, tuple(cells), opened)
                choice.arrival = there._replace(state=apply(there.state, swing))
            return choice
    return None


def _beside(moves: Moves, cells: Sequence[Cell]) -> Iterable[Cell]:
    """The places in contact, the safe and the near first."""
    state, way, thing = moves.state, moves.walk, tuple(cells)
    if way is None:
        return ()
    bases = {at: standing_at(state, moves.mover, at).cells for at in way.ends}
    near = [at for at, base in bases.items() if state.board.gap(base, thing) <= 0]
    return sorted(near, key=lambda at: (at in moves.stops, way.routes.cost[at], at))


def _second_card(act: Act, figure: Figure) -> str:
    return ", for a second card." if act.costs_a_card and figure.standing.cards else "."


def _lower(label: str) -> str:
    return label[:1].lower() + label[1:]
