"""The odds of a strike for each aim against each defence, and each side's best mix."""

from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from skirmish.engine.branches import chance_of
from skirmish.engine.exploring import explore, stage_odds
from skirmish.engine.matrix_game import Number, solve
from skirmish.engine.odds import Odds, Stakes, mix, rounded
from skirmish.model.cards import Suit, card
from skirmish.model.decisions import Kind
from skirmish.model.dice import D20_AGAINST_D20
from skirmish.model.events import Contest
from skirmish.model.figure import Figure, Standing
from skirmish.model.options import Aim, Call, Defend, Use
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.model.weapons import Trait
from skirmish.rules.acts import Feat
from skirmish.rules.arms import arms_of
from skirmish.rules.attack import Attack, attack_with, uses
from skirmish.rules.contests import DECISIVE_MARGIN, Terms, terms
from skirmish.rules.damage import land
from skirmish.rules.damage.blow import Blow
from skirmish.rules.melee import bout_between
from skirmish.rules.melee.bout import Bout

T = TypeVar("T")

# Odds are cached under stand-in names, so that like fights share them.
ATTACKER, DEFENDER = "attacker", "defender"

AimOrNone = Aim | Call | None  # None where the melee system asks for no aim
DefenceOrNone = Defend | None


class StrikeTable(Struct, frozen=True):
    """The mixes use `bout.free_defences` alone. An aim in plain view has one best reply."""

    bout: Bout  # under stand-in names
    cells: dict[tuple[AimOrNone, DefenceOrNone], Odds]
    aim_mix: dict[AimOrNone, Number]
    defence_mix: dict[DefenceOrNone, Number]
    best_reply: dict[AimOrNone, DefenceOrNone]
    overall: Odds  # when both sides play their mixes

    def odds_of_aim(self, aim: AimOrNone) -> Odds:
        """Against the defender's best play."""
        if not self.bout.face_down:
            return self.cells[aim, self.best_reply[aim]]
        return mix((p, self.cells[aim, defence]) for defence, p in self.defence_mix.items())

    def odds_of_defence(self, defence: DefenceOrNone, aim: AimOrNone = None) -> Odds:
        """Against this aim if it is known, else against the attacker's best mix."""
        if aim is not None:
            return self.cells[aim, defence]
        return mix((p, self.cells[guess, defence]) for guess, p in self.aim_mix.items())


def strike_table(
    state: State,
    attacker: FigureId,
    defender: FigureId,
    use: Use | None = None,
    exact: bool = False,
) -> StrikeTable:
    """For a strike that is in range. `use` defaults to the first weapon and motion that are."""
    pair = state.figures[attacker], state.figures[defender]
    bout = bout_between(state, *pair, use or uses(state, *pair)[0])
    return table_of(anonymous(bout, attacker), stakes_between(*pair, exact), ())


def best_strike_table(state: State, attacker: FigureId, defender: FigureId) -> StrikeTable:
    """With whichever weapon and motion promise most."""
    pair = state.figures[attacker], state.figures[defender]
    tables = [strike_table(state, attacker, defender, use) for use in uses(state, *pair)]
    return max(tables, key=lambda table: table.overall.balance)


def free_blow_odds(
    state: State, attacker: FigureId, defender: FigureId, use: Use, exact: bool = False
) -> Odds:
    pair = state.figures[attacker], state.figures[defender]
    blow = Blow(anonymous(attack_with(state, *pair, use), attacker))
    return stage_odds(stakes_between(*pair, exact), land, (blow,))


def feat_odds(state: State, figure: FigureId, feat: Feat, exact: bool = False) -> Odds:
    """Under the figures' own names."""
    healths = tuple([(other.name, other.health) for other in state.on_board()])
    stakes = Stakes(figure, feat.target, healths, exact)
    return explore(stakes, feat.resolve, (state.figures[figure],), state=state)


def stakes_between(attacker: Figure, defender: Figure, exact: bool) -> Stakes:
    return stakes_of(attacker.health, defender.health, exact)


@lru_cache(maxsize=4096)
def stakes_of(attacker_health: int, defender_health: int, exact: bool) -> Stakes:
    healths = (ATTACKER, attacker_health), (DEFENDER, defender_health)
    return Stakes(ATTACKER, DEFENDER, healths, exact)


@lru_cache(maxsize=1024)  # each holds about 20 kB
def table_of(bout: Bout, stakes: Stakes, past: tuple[Hashable, ...]) -> StrikeTable:
    """Each pair of choices is worked out alone, lest the defender see through a face-down aim."""
    aims: tuple[AimOrNone, ...] = bout.aims or (None,)
    free: tuple[DefenceOrNone, ...] = bout.free_defences or (None,)
    cells: dict[tuple[AimOrNone, DefenceOrNone], Odds] = {
        (aim, defence): explore(
            stakes, bout.resolve, (), {Kind.AIM: aim, Kind.DEFENCE: defence}, past
        )
        for aim in aims
        for defence in bout.defences or free
    }
    # A net does no damage, so what the two sides contend for is whether it lands at all.
    harmless = Trait.NO_DAMAGE in bout.attack.weapon.traits
    payoff = {pair: odds.lands if harmless else odds.balance for pair, odds in cells.items()}
    best_reply = {
        aim: min(free, key=lambda d: (rounded(payoff[aim, d]), cells[aim, d].lands)) for aim in aims
    }
    if bout.face_down:
        solution = solve([[payoff[aim, defence] for defence in free] for aim in aims])
        aim_mix = dict(zip(aims, solution.rows, strict=True))
        defence_mix = dict(zip(free, solution.columns, strict=True))
    else:
        best = max(aims, key=lambda aim: rounded(payoff[aim, best_reply[aim]]))
        aim_mix = {aim: stakes.certain * (aim == best) for aim in aims}
        defence_mix = {defence: stakes.certain * (defence == best_reply[best]) for defence in free}
    overall = mix(
        (p * q, cells[aim, defence])
        for aim, p in aim_mix.items()
        for defence, q in defence_mix.items()
    )
    return StrikeTable(bout, cells, aim_mix, defence_mix, best_reply, overall)


def anonymous(value: T, attacker: FigureId) -> T:
    """A bout or an attack with its two figures under the stand-in names."""

    def strip(part: Any) -> Any:
        if isinstance(part, Attack):
            first, second = (
                replace(fighter, name=ATTACKER if fighter.name == attacker else DEFENDER)
                for fighter in (part.attacker, part.defender)
            )
            return replace(part, attacker=first, defender=second)
        if isinstance(part, tuple) and part and isinstance(part[0], Attack):
            return tuple(map(strip, part))
        if isinstance(part, Struct):
            return replace(part, **{name: strip(field) for name, field in asdict(part).items()})
        return part

    stripped: T = strip(value)
    return stripped


def with_full_hands(state: State, attacker: FigureId) -> State:
    """For odds outside a round: everyone can dodge, nobody counters, and the aim is face down."""
    figures = {}
    for name, figure in state.figures.items():
        score = 10 if name == attacker else 1
        standing = Standing(
            score, (score, 0), (card(score, Suit.CLUBS),) * arms_of(state, figure).skill
        )
        turn = replace(figure.turn, attack_spent=name != attacker)
        figures[name] = replace(figure, standing=standing, turn=turn)
    return replace(state, figures=figures)


class ContestOdds(NamedTuple):
    terms: Terms
    wins: Fraction
    wins_well: Fraction  # knocks the weapon away
    loses_badly: Fraction  # suffers a free blow, when closing in or breaking away


def contest_odds(
    state: State, figure: FigureId, contest: Contest, target: FigureId | None = None
) -> ContestOdds:
    """For a contest that is open to the figure."""
    against = terms(state, state.figures[figure], contest, target)
    edge = against.margin(0)

    def at_least(margin: int) -> Fraction:
        return chance_of(D20_AGAINST_D20, margin - edge)

    badly = 1 - at_least(1 - DECISIVE_MARGIN)
    return ContestOdds(against, at_least(1), at_least(DECISIVE_MARGIN), badly)
