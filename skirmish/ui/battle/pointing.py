"""What the player is pointing at, by mouse or keyboard, and how the board answers."""

from skirmish import words
from skirmish.board import Cell
from skirmish.draw.overlays import LineOfFire, Marks, SightRange
from skirmish.draw.overlays.chances import Stake
from skirmish.model.decisions import Kind
from skirmish.model.figure import Fate, Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules import movement
from skirmish.rules.acts import Act, Cast, Move, Shoot, Strike
from skirmish.rules.allowances import declared_victim
from skirmish.rules.condition import move_allowance
from skirmish.rules.ranges import foes_within
from skirmish.rules.sight import lines_of_sight, misted
from skirmish.ui.battle import shooting
from skirmish.ui.battle.choice import Choice, Matter
from skirmish.ui.battle.forecast import Forecast
from skirmish.ui.battle.moves import TURNS
from skirmish.ui.battle.question import Question

FRIEND = "!"  # before the chance of harming one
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
    occupant = state.figures.get(state.occupied.get(cell, "")) if cell else None
    pointed = None if choice else occupant
    if not question.points_at_cells:
        other = {question.decision.other: ""} if question.decision.other else {}
        sight = _sight_of(state, occupant) if occupant else None
        return Marks(mover.name, asked=True, targets=other, sight=sight, cursor=cell)
    ghost = choice.arrival.figure if choice and choice.arrival and choice.path else None
    chances, ringed = _chances(question, choice), ghost or pointed or mover
    seen = choice.forecast if choice and choice.target else None
    sight = _sight(question, choice, ghost or mover, occupant)
    at_range = question.matter or (sight and sight.origin == ringed.cells)  # both are gold
    return Marks(
        selected=mover.name,
        asked=True,
        moves=_covered(state, mover, question.places - question.stops),
        stops=question.stops,
        rings=None if at_range else ringed,
        ideal_only=not (ghost or pointed),
        path=choice.path if choice else (),
        ghost=ghost,
        targets={name: chance for name, (chance, _) in chances.items()},
        stakes={name: stake for name, (_, stake) in chances.items()},
        distant=frozenset(foe for foe, aim in question.targets.items() if aim.path and not choice),
        sight=sight,
        line=_line(question, choice, ghost or mover, occupant),
        area=frozenset(seen.area if seen else ()),
        touched=frozenset(choice.touches if choice else question.things),
        cursor=cell,
        numbered=question.numbered,
    )


def unpriced(question: Question) -> list[Choice]:
    """The targets whose odds are yet to be worked out. A frame does only a few, the first."""
    if question.decision.kind is Kind.INTENT:
        return []
    aims = sorted(question.targets.values(), key=lambda aim: len(aim.path))
    wanted = [aim for place, aim in enumerate(aims) if place < _MOST_LABELS or not aim.may_strike]
    return [aim for aim in wanted if not aim.foreseen]


def _chances(question: Question, choice: Choice | None) -> dict[FigureId, tuple[str, Stake]]:
    if choice and choice.target and (choice.forecast or not choice.arrival):
        chances = {choice.target: _chance(choice)}
        if seen := choice.forecast:
            for name, chance in seen.others:
                chances[name] = FRIEND * (name in seen.friends) + chance, _stake(seen, name)
        return chances
    if choice and choice.arrival:
        return {foe: (blow.chance, _stake(blow)) for foe, blow in choice.attacks.items()}
    if choice and choice.leads_to and (spell := choice.leads_to.spell):
        return {cast.target: ("", Stake.EFFECT) for cast in question.casts if cast.spell == spell}
    if question.decision.kind is Kind.INTENT:
        return {}
    if question.matter and question.matter.target:
        return {question.matter.target: ("", Stake.EFFECT)}
    due = unpriced(question)[:_MOST_LABELS]
    return {
        name: _chance(aim) if aim.foreseen or aim in due else ("", Stake.WOUND)
        for name, aim in question.targets.items()
    }


def _sight(
    question: Question, choice: Choice | None, figure: Figure, pointed: Figure | None
) -> SightRange | None:
    """That of the spell in question, else of a shooter that is pointed at, else the mover's."""
    state, matter = (
        question.state,
        choice.leads_to if choice and choice.leads_to else question.matter,
    )
    act = choice.answers[-1] if choice and choice.answers else None
    if spell := act.spell if isinstance(act, Cast) else matter.spell if matter else None:
        return SightRange(figure.cells, state.scenario.spells[spell].range)
    if question.matter and question.matter.trade:
        return None
    if pointed and (theirs := _sight_of(state, pointed)):
        return theirs
    if choice and choice.target and (choice.may_strike or isinstance(act, Strike)):
        return None
    if choice and choice.arrival:
        state, figure = choice.arrival.state, choice.arrival.figure
    shoots = shooting.prefers_to_shoot(state, figure) or shooting.longest_spell(state, figure)
    return _sight_of(state, figure) if shoots and question.decision.kind in TURNS else None


def _sight_of(state: State, figure: Figure) -> SightRange | None:
    reach = shooting.range_of(state, figure)
    return (
        SightRange(figure.cells, reach, shooting.shoots_readily(state, figure)) if reach else None
    )


def _line(
    question: Question, choice: Choice | None, figure: Figure, pointed: Figure | None
) -> LineOfFire | None:
    """To the target of a shot or a spell, or to an enemy that a shooter cannot see."""
    state = question.state
    act = choice.answers[-1] if choice and choice.answers else None
    if isinstance(act, Shoot | Cast):
        return LineOfFire(figure, act.target, hindered=isinstance(act, Shoot))
    shoots = question.decision.kind is Kind.ACT and shooting.range_of(state, figure)
    if not choice and shoots and pointed and figure.opposes(pointed):
        hidden = not lines_of_sight(state, figure.cells, pointed.cells)
        return LineOfFire(figure, pointed.name, hindered=False) if hidden else None
    return None


def marks_of(state: State, figure: Figure) -> Marks:
    """The marks for a selected figure: where it could go, and what it reaches."""
    places = frozenset(() if figure.helpless else movement.walk(state, figure).ends)
    engaged = movement.Engaged(state, figure, foes_within(state, figure, move_allowance(figure)))
    stops = frozenset(filter(engaged.__contains__, places))
    moves = _covered(state, figure, places - stops)
    sight = _sight_of(state, figure)
    rings = None if sight else figure
    return Marks(figure.name, moves=moves, stops=stops, rings=rings, sight=sight, cursor=figure.at)


def needed_for(question: Question) -> list[Cell]:
    """What must be in sight: the figure, then its opponent and those that it can attack at once."""
    near = [foe for foe, aim in question.targets.items() if not aim.path]
    if question.decision.kind is Kind.INTENT:  # any enemy on the board may be declared
        near = []
    others = (question.state.figures[name] for name in (question.decision.other, *near) if name)
    return [*question.mover.cells, *question.numbered, *(c for each in others for c in each.cells)]


def advice(question: Question, by_keys: bool) -> str:
    """How to answer, for when nothing is being pointed at."""
    kind = question.decision.kind
    if matter := question.matter:
        return _advice_on(question, matter, by_keys)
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
    things = " A door or a prize with a rim is within its reach." * bool(question.things)
    if reason := Move().why_not(question.state, question.figure):
        attack = f"{pick} a marked enemy to attack it. " * bool(question.targets)
        return f"{attack}{words.refusal(reason)}{things}"
    if not question.targets and (victim := declared_victim(question.state, question.figure)):
        return f"{pick} a lit cell to move there. It may attack only {victim}, as it declared."
    attack = ", or a marked enemy to attack it" * bool(question.targets)
    shaken = " It is shaken, and will not go nearer the enemy." * question.figure.shaken
    return f"{pick} a lit cell to move there{attack}.{hatched}{things}{shaken}"


def _advice_on(question: Question, matter: Matter, by_keys: bool) -> str:
    pick = "T, then Enter, or a digit: pick" if by_keys else "Click"
    if matter.spell:
        meaning = words.spell_meaning(question.state.scenario.spells[matter.spell])
        return f"{meaning} {pick} a marked figure."
    if matter.trade:
        return f"{pick} a marked friend. Point at one first to see the new order of play."
    return "Point at a spell to see what it does, and how far. A casting also costs the best card."


def ground_at(state: State, cell: Cell) -> str:
    terrain = state.board.terrain(cell)
    facts = {
        f"a step costs {terrain.cost}": terrain.cost is not None,
        "shut" if terrain.door else "impassable": terrain.cost is None,
        "open, and can be shut": terrain.door and terrain.cost is not None,
        f"height {terrain.height}": not state.board.is_flat and terrain.cost is not None,
        "blocks strikes and sight": terrain.blocks_lines,
        "a push into it is fatal": terrain.deadly,
        "in mist, which blocks sight": cell in misted(state),
        "unstable footing": terrain.unstable,
        "gives cover": terrain.cover,
    }
    lying = [
        f" Dropped here: {words.gear(thing.gear)}." for thing in state.ground if thing.cell == cell
    ]
    lying += [f" A prize: {name}." for name, at in state.prizes.items() if at == cell]
    fallen = [f.name for f in state.figures.values() if f.fate is Fate.OUT and cell in f.cells]
    lying += [f" {name} fell here." for name in fallen[-_MOST_FALLEN:]]
    known = ", ".join(fact for fact, holds in facts.items() if holds)
    return (
        f"{words.capital(words.terrain(terrain))} at {words.cell(cell)}: {known}.{''.join(lying)}"
    )


def _chance(choice: Choice) -> tuple[str, Stake]:
    act, seen = choice.answers[-1] if choice.answers else None, choice.forecast
    if isinstance(act, Act) and act.contest:
        return seen.chance if seen else "", Stake.CONTEST
    return (
        (seen.chance, _stake(seen))
        if seen
        else ("", Stake.EFFECT if choice.leads_to else Stake.WOUND)
    )


def _stake(seen: Forecast, bystander: FigureId | None = None) -> Stake:
    """For its target, or for another figure that it may touch."""
    toll = seen.odds.tolls.get(bystander or seen.odds.defender) if seen.odds else None
    harmless = toll.lands and not toll.wounds if toll else seen.harmless or seen.area
    return Stake.EFFECT if harmless else Stake.WOUND


def _covered(state: State, figure: Figure, places: frozenset[Cell]) -> frozenset[Cell]:
    if len(figure.cells) == 1:
        return places
    footprint = state.board.grid.footprint
    return frozenset(cell for at in places for cell in footprint(at, figure.base))
