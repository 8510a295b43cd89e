"""The odds of each kind of fighter against each other kind, worked out once on an empty board."""

from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.board import Board, Cell, SquareGrid, Terrain
from skirmish.board.bases import BASE_LENGTH
from skirmish.board.memo import Memo
from skirmish.bots.estimates import UseOdds
from skirmish.bots.harm import chance_on_d20, hit_damage, step_misses
from skirmish.engine.odds import Spread
from skirmish.engine.tables import ATTACKER, DEFENDER, with_full_hands
from skirmish.model.character import Placement
from skirmish.model.figure import Figure
from skirmish.model.options import Use
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import Scenario, Side
from skirmish.model.state import State, joined_by, opening_state
from skirmish.model.traits import Power
from skirmish.model.weapons import FISTS, SHIELD_RIM, Trait, Weapon
from skirmish.rules.arms import arms_of
from skirmish.rules.attack import uses
from skirmish.rules.reach import holds_at_bay
from skirmish.rules.shots import shot_at

_GROUND = Board.of(SquareGrid(), [[Terrain("open")] * 32] * 9)
_POST = (3, 3)
_POWERS_IN_THE_ODDS = {Power.NO_BLEEDING, Power.NO_POISON, Power.SEES_IN_THE_DARK}
_MOST_MATCHUPS = 4_000


class Setting(NamedTuple):
    """All of a battle that bears on a fight between a few figures."""

    rules: RuleSet
    darkness: bool
    weapons: frozenset[Weapon]


@lru_cache(maxsize=256)
def _empty_field(setting: Setting) -> State:
    scenario = Scenario(
        name="matchups",
        title="",
        board=_GROUND,
        rules=setting.rules,
        weapons={weapon.name: weapon for weapon in setting.weapons},
        sides=(Side(ATTACKER, ATTACKER), Side(DEFENDER, DEFENDER)),
        figures=(),
        darkness=setting.darkness,
    )
    return opening_state(scenario)


class Kit:
    """An unhurt, nameless figure with its arms. Equal kits are one object, compared by identity."""

    def __init__(self, figure: Figure, setting: Setting) -> None:
        self._setting = setting
        self.state = state = _facing_its_twin(figure, _empty_field(setting))
        self.figure = state.figures[ATTACKER]
        arms = arms_of(state, self.figure)
        self.engaging = arms.engaging_gaps
        self.skill = arms.skill
        self.reach = arms.reach
        self.second_rank = arms.second_rank
        self.striking = tuple(arms.weapons_at)
        self.missile = arms.missile

    def facing(self, other: "Kit", gap: int) -> State:
        """A state in which it is the attacker, and the other is the defender at that gap."""
        attacker, defender = self.figure, other.state.figures[DEFENDER]
        cells = _GROUND.grid.footprint(_opposite(attacker, gap), defender.base)
        weapons = self._setting.weapons | other._setting.weapons
        return replace(
            self.state,
            scenario=_empty_field(self._setting._replace(weapons=weapons)).scenario,
            figures={ATTACKER: attacker, DEFENDER: replace(defender, cells=cells)},
            occupied=dict.fromkeys(attacker.cells, ATTACKER) | dict.fromkeys(cells, DEFENDER),
            horizon=max(self.state.horizon, other.state.horizon),
        )


_kit = lru_cache(maxsize=1024)(Kit)


def _facing_its_twin(figure: Figure, empty: State) -> State:
    placed = (
        Placement(figure.character, ATTACKER, _POST),
        Placement(replace(figure.character, name=DEFENDER), DEFENDER, _opposite(figure, 0)),
    )
    state = joined_by(empty, placed)
    figures = {
        name: replace(
            figure, name=name, side=name, team=name, character=spot.character, cells=spot.cells
        )
        for name, spot in state.figures.items()
    }
    return with_full_hands(replace(state, figures=figures), ATTACKER)


def _opposite(attacker: Figure, gap: int) -> Cell:
    return _POST[0] + max(1, int(BASE_LENGTH[attacker.base])) + gap, _POST[1]


_recent_facing = lru_cache(maxsize=64)(Kit.facing)


class Matchup:
    """Two kits at a gap. Most are asked only one thing, so nothing is worked out beforehand.

    Thousands are kept, so none holds on to its state.
    """

    def __init__(self, key: tuple[Kit, Kit, int]) -> None:
        self._state = partial(_recent_facing, *key)
        self.by_use: Memo[Use, UseOdds] = Memo(partial(UseOdds, self._state))

    @cached_property
    def at_bay(self) -> bool:
        state = self._state()
        attacker, defender = state.figures.values()
        return holds_at_bay(state, defender, attacker)

    @cached_property
    def use(self) -> Use | None:
        """The likeliest weapon and motion. None out of range."""
        state = self._state()
        options = uses(state, *state.figures.values())
        if len(options) == 1:
            return options[0]
        return max(options, key=lambda use: self.by_use[use].free_harm, default=None)


def _shot(pair: tuple[Kit, Kit]) -> tuple[float, Spread]:
    shooter, target = pair
    assert shooter.missile
    state = shooter.facing(target, 0)
    shot = shot_at(state, state.figures[ATTACKER], state.figures[DEFENDER], shooter.missile)
    return chance_on_d20(shot.least_face), hit_damage(shot.attack)


class Matchups:
    """An entry depends only on its key, so what happens to be cached never changes a game."""

    # A kit holds its own rules and weapons, so all battles share these two.
    at_gap: Memo[tuple[Kit, Kit, int], Matchup] = Memo(Matchup, _MOST_MATCHUPS)
    # By shooter and target: the chance of a hit at short range, and its damage.
    shots: Memo[tuple[Kit, Kit], tuple[float, Spread]] = Memo(_shot, _MOST_MATCHUPS)

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        self.step_misses = step_misses(setting.rules)
        self.empty = _empty_field(setting)

    def kit(self, figure: Figure) -> Kit:
        """It keeps its traits' powers. Their numbers come and go, so they belong to a form."""
        weapons = self.empty.scenario.weapons
        natural = [x for x in figure.character.weapons if Trait.NATURAL in weapons[x].traits]
        character = replace(
            figure.character,
            id="",
            name=ATTACKER,
            profile=None,
            look="",
            token=None,
            weapons=tuple(natural),
            wounds=0,
            habit=None,
            traits=(),
            spells=(),
        )
        fresh = Figure(
            name=ATTACKER,
            side=ATTACKER,
            team=ATTACKER,
            base=figure.base,
            character=character,
            cells=(),
            health=character.health,
            held=figure.held and replace(figure.held, damaged=False, loaded=True),
            shield=figure.shield and replace(figure.shield, damaged=False),
            close_grip=figure.close_grip,
            stuck_in=figure.stuck_in and DEFENDER,
            armour=character.armour.by_part(),
            prone=figure.prone,
            tangled=figure.tangled,
            powers=figure.powers & _POWERS_IN_THE_ODDS,
        )
        names = [FISTS, SHIELD_RIM, *natural]
        if figure.held:
            names += figure.held.name, weapons[figure.held.name].on_foot or FISTS
        to_hand = frozenset([weapons[name] for name in names])
        return _kit(fresh, self._setting._replace(weapons=to_hand))

    def free_blow(self, attacker: Kit, defender: Kit) -> float:
        """The share of its worth that the defender loses to the best free blow at any gap."""
        at_gap = [self.at_gap[attacker, defender, gap] for gap in attacker.striking]
        return max((d.by_use[d.use].free_harm for d in at_gap if d.use), default=0.0)
