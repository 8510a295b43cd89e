"""The odds of each kind of fighter against each other kind, worked out once on an empty board."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from skirmish.board import Board, SquareGrid, Terrain
from skirmish.board.bases import BASE_LENGTH
from skirmish.board.memo import Memo
from skirmish.bots.estimates import UseOdds
from skirmish.bots.harm import chance_on_d20, hit_damage
from skirmish.engine.odds import Spread
from skirmish.engine.tables import ATTACKER, DEFENDER, with_full_hands
from skirmish.model.character import Placement
from skirmish.model.figure import Figure
from skirmish.model.options import Use
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import Scenario, Side
from skirmish.model.state import State, joined_by, opening_state
from skirmish.model.traits import Power
from skirmish.model.weapons import Weapon
from skirmish.rules.arms import arms_of
from skirmish.rules.attack import uses
from skirmish.rules.reach import holds_at_bay
from skirmish.rules.shots import shot_at
from skirmish.rules.systems import melee_of

_STEP_MISSES = 0.1  # the share of its blows that a step of hindrance costs a figure
_STEP_MISSES_ON_D20 = 0.17  # 2 off the die is a larger share of a chance that was near a half

_GROUND = Board.of(SquareGrid(), [[Terrain("open")] * 32] * 9)
_POST = (3, 3)
_POWERS_IN_THE_ODDS = {Power.NO_BLEEDING, Power.NO_POISON, Power.SEES_IN_THE_DARK}
_MOST_MATCHUPS = 2_500  # each comes to hold about 25 kB of odds


class Kit:
    """An unhurt, nameless figure with its arms. Equal kits are one object, compared by identity."""

    def __init__(self, state: State) -> None:
        self.state = state
        self.figure = figure = state.figures[ATTACKER]
        self.engaging = arms_of(state, figure).engaging_gaps
        self.skill = arms_of(state, figure).skill
        self.reach = arms_of(state, figure).reach
        self.second_rank = arms_of(state, figure).second_rank
        self.striking = tuple(arms_of(state, figure).weapons_at)
        self.missile = arms_of(state, figure).missile


class Matchup:
    """Two kits at a gap."""

    def __init__(self, state: State, step_misses: float) -> None:
        attacker, defender = state.figures.values()
        self.at_bay = holds_at_bay(state, defender, attacker)
        self.by_use: Memo[Use, UseOdds] = Memo(lambda use: UseOdds(state, use, step_misses))
        self._uses = uses(state, attacker, defender)

    @cached_property
    def use(self) -> Use | None:
        """The likeliest weapon and motion. None out of range."""
        if len(self._uses) == 1:
            return self._uses[0]
        return max(self._uses, key=lambda use: self.by_use[use].free_harm, default=None)


class Matchups:
    """An entry depends only on its key, so what happens to be cached never changes a game."""

    def __init__(self, rules: RuleSet, weapons: Sequence[Weapon], darkness: bool) -> None:
        self.step_misses = _STEP_MISSES_ON_D20 if melee_of(rules).rolls_d20 else _STEP_MISSES
        scenario = Scenario(
            name="matchups",
            title="",
            board=_GROUND,
            rules=rules,
            weapons={weapon.name: weapon for weapon in weapons},
            sides=(Side(ATTACKER, ATTACKER), Side(DEFENDER, DEFENDER)),
            figures=(),
            darkness=darkness,
        )
        self.empty = opening_state(scenario)
        self._kits: Memo[Figure, Kit] = Memo(lambda figure: Kit(self._stage(figure, figure, 0)))
        self.at_gap: Memo[tuple[Kit, Kit, int], Matchup] = Memo(
            lambda key: self._matchup(*key), _MOST_MATCHUPS
        )

        # By shooter and target: the chance of a hit at short range, and its damage.
        self.shots: Memo[tuple[Kit, Kit], tuple[float, Spread]] = Memo(
            lambda pair: self._shot(*pair), _MOST_MATCHUPS
        )

    def kit(self, figure: Figure) -> Kit:
        """It keeps its traits' powers. Their numbers come and go, so they belong to a form."""
        character = replace(
            figure.character,
            id="",
            name=ATTACKER,
            profile=None,
            look="",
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
        return self._kits[fresh]

    def free_blow(self, attacker: Kit, defender: Kit) -> float:
        """The share of its worth that the defender loses to the best free blow at any gap."""
        at_gap = [self.at_gap[attacker, defender, gap] for gap in attacker.striking]
        return max((d.by_use[d.use].free_harm for d in at_gap if d.use), default=0.0)

    def _shot(self, shooter: Kit, target: Kit) -> tuple[float, Spread]:
        assert shooter.missile
        state = self._stage(shooter.figure, target.figure, 0)
        shot = shot_at(state, state.figures[ATTACKER], state.figures[DEFENDER], shooter.missile)
        return chance_on_d20(shot.least_face), hit_damage(shot.attack)

    def _stage(self, attacker: Figure, defender: Figure, gap: int) -> State:
        facing = (_POST[0] + max(1, int(BASE_LENGTH[attacker.base])) + gap, _POST[1])
        placed = (
            Placement(attacker.character, ATTACKER, _POST),
            Placement(replace(defender.character, name=DEFENDER), DEFENDER, facing),
        )
        state = joined_by(self.empty, placed)
        figures = {
            name: replace(
                figure, name=name, side=name, team=name, character=spot.character, cells=spot.cells
            )
            for figure, (name, spot) in zip(
                (attacker, defender), state.figures.items(), strict=True
            )
        }
        return with_full_hands(replace(state, figures=figures), ATTACKER)

    def _matchup(self, attacker: Kit, defender: Kit, gap: int) -> Matchup:
        return Matchup(self._stage(attacker.figure, defender.figure, gap), self.step_misses)
