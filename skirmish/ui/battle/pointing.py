"""What the player is pointing at, by mouse or keyboard, and how the board answers."""

from skirmish import words
from skirmish.board import Cell
from skirmish.draw.overlays import Marks
from skirmish.draw.overlays.chances import Stake
from skirmish.model.decisions import Kind
from skirmish.model.figure import Fate, Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules import movement
from skirmish.rules.acts import Act, Move
from skirmish.rules.allowances import declared_victim
from skirmish.rules.condition import move_allowance
from skirmish.rules.ranges import foes_within
from skirmish.ui.battle.choice import Choice
from skirmish.ui.battle.forecast import Forecast
from skirmish.ui.battle.question import Question

_MOST_LABELS = 8  # odds are worked out for each
_MOST_FALLEN = 2  # that are named for one cell
_PURPOSES = {
    Kind.PRESS: " to step there, and strike again if that is in range",
    Kind.DODGE: " to step back to",
    Kind.PUSH: " to drive the enemy into",
    Kind.INSIDE: " inside the enemy's reach",
}


def marks_for(question: Question, choice: Choice | None, cell: Cell | None) -> Marks:
    """The board's marks for a question, with a preview of the choice that is pointed at."""
    state, mover = question.state, question.mover
    if not question.on_board:
        other = {question.decision.other: ""} if question.decision.other else {}
        return Marks(mover.name, asked=True, targets=other, cursor=cell)
    ghost = choice.arrival.figure if choice and choice.arrival else None
    chances: dict[FigureId, tuple[str, Stake]] = {}
    if choice and choice.arrival:
        chances = {foe: (blow.chance, _stake(blow)) for foe, blow in choice.strikes.items()}
    elif choice and choice.target:
        chances = {choice.target: _chance(choice)}
        if seen := choice.forecast:
            chances |= {name: (chance, _stake(seen, name)) for name, chance in seen.others}
    elif question.decision.kind is not Kind.INTENT:
        nearest_first = sorted(question.targets.items(), key=lambda target: len(target[1].path))
        for place, (foe, aim) in enumerate(nearest_first):
            chances[foe] = _chance(aim) if place < _MOST_LABELS else ("", Stake.WOUND)
    pointed = state.figures.get(state.occupied.get(cell, "")) if cell and not choice else None
    return Marks(
        selected=mover.name,
        asked=True,
        moves=_covered(state, mover, question.places - question.stops),
        stops=question.stops,
        rings=ghost or pointed or mover,
        ideal_only=not (ghost or pointed),
        path=choice.path if choice else (),
        ghost=ghost,
        targets={name: chance for name, (chance, _) in chances.items()},
        stakes={name: stake for name, (_, stake) in chances.items()},
        distant=frozenset(
            foe for foe, aim in question.targets.items() if aim.arrival and not choice
        ),
        cursor=cell,
        numbered=question.numbered,
    )


def marks_of(state: State, figure: Figure) -> Marks:
    """The marks for a selected figure: where it could go, and what it reaches."""
    places = frozenset(() if figure.helpless else movement.walk(state, figure).ends)
    engaged = movement.Engaged(state, figure, foes_within(state, figure, move_allowance(figure)))
    stops = frozenset(filter(engaged.__contains__, places))
    moves = _covered(state, figure, places - stops)
    return Marks(figure.name, moves=moves, stops=stops, rings=figure, cursor=figure.at)


def needed_for(question: Question) -> list[Cell]:
    """What must be in sight: the figure, then its opponent and those that it can attack at once."""
    near = [foe for foe, aim in question.targets.items() if not aim.arrival]
    if question.decision.kind is Kind.INTENT:  # any enemy on the board may be declared
        near = []
    others = (question.state.figures[name] for name in (question.decision.other, *near) if name)
    return [*question.mover.cells, *question.numbered, *(c for each in others for c in each.cells)]


def advice(question: Question, by_keys: bool) -> str:
    """How to answer, for when nothing is being pointed at."""
    kind = question.decision.kind
    if not question.on_board:
        usual = "Pick an answer, by its key or with a click."
        usual += " Each shows what the blow would do." * (question.likeliest is not None)
        return words.defences_lacking(question.decision, question.state) or usual
    pick = "Arrows, then Enter: pick" if by_keys else "Click"
    hatched = " A hatched cell ends the move." * bool(question.stops)
    if kind is Kind.INTENT:
        return f"{pick} an enemy to go for, or a lit cell to go to. Dashed arrows are intents."
    if kind is not Kind.ACT:
        cell = f"{pick} a lit cell{_PURPOSES.get(kind, '')}.{hatched}"
        return cell if question.places else f"{pick} the enemy."
    if reason := Move().why_not(question.state, question.figure):
        return f"{pick} a marked enemy to attack it. {words.refusal(reason)}"
    if not question.targets and (victim := declared_victim(question.state, question.figure)):
        return f"{pick} a lit cell to move there. It may attack only {victim}, as it declared."
    attack = ", or a marked enemy to attack it" * bool(question.targets)
    return f"{pick} a lit cell to move there{attack}.{hatched}"


def ground_at(state: State, cell: Cell) -> str:
    terrain = state.board.terrain(cell)
    facts = {
        f"a step costs {terrain.cost}": terrain.cost is not None,
        "impassable": terrain.cost is None,
        "blocks strikes": terrain.blocks_lines,
        "unstable footing": terrain.unstable,
        "gives cover": terrain.cover,
    }
    lying = [
        f" Dropped here: {words.gear(thing.gear)}." for thing in state.ground if thing.cell == cell
    ]
    fallen = [f.name for f in state.figures.values() if f.fate is Fate.OUT and cell in f.cells]
    lying += [f" {name} fell here." for name in fallen[-_MOST_FALLEN:]]
    known = ", ".join(fact for fact, holds in facts.items() if holds)
    return f"{terrain.name.capitalize()} at {words.cell(cell)}: {known}.{''.join(lying)}"


def _chance(choice: Choice) -> tuple[str, Stake]:
    act, seen = choice.answers[-1], choice.forecast
    if isinstance(act, Act) and act.contest:
        return seen.chance if seen else "", Stake.CONTEST
    return (seen.chance, _stake(seen)) if seen else ("", Stake.WOUND)


def _stake(seen: Forecast, bystander: FigureId | None = None) -> Stake:
    """For its target, or for another figure that it may touch."""
    toll = seen.odds.tolls.get(bystander or seen.odds.defender) if seen.odds else None
    return Stake.EFFECT if toll and toll.lands and not toll.wounds else Stake.WOUND


def _covered(state: State, figure: Figure, places: frozenset[Cell]) -> frozenset[Cell]:
    if len(figure.cells) == 1:
        return places
    footprint = state.board.grid.footprint
    return frozenset(cell for at in places for cell in footprint(at, figure.base))
