"""`skirmish odds`."""

from collections.abc import Mapping
from enum import StrEnum
from functools import partial
from itertools import product
from math import dist
from typing import Annotated, Any, TypeVar

from cyclopts import Parameter
from msgspec.structs import replace

from skirmish.cli.arguments import AsJson, At, Preset, scenario_argument, standpoint_argument
from skirmish.cli.odds_ranged import answer_for_shot, answer_for_spell, exactly, would_shoot
from skirmish.cli.odds_text import (
    column_for,
    tell_odds,
    tell_other_weapons,
    tell_position,
    tell_table,
)
from skirmish.cli.output import named, print_json, say
from skirmish.engine.battle import Battle
from skirmish.engine.tables import (
    AimOrNone,
    DefenceOrNone,
    StrikeTable,
    strike_table,
    with_full_hands,
)
from skirmish.errors import SkirmishError
from skirmish.files.definitions.abilities import MOST_RANGE
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.model.apply import apply_all, placed
from skirmish.model.body import Part, Zone
from skirmish.model.decisions import Refusal
from skirmish.model.events import Deployed
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.options import Aim, Defence, Use
from skirmish.model.ruleset import ratio
from skirmish.model.scenario import Scenario
from skirmish.model.state import State, opening_state
from skirmish.model.weapons import Motion, Weapon
from skirmish.rules.acts.ranged import Shoot
from skirmish.rules.arms import arms_of
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.melee.cards import is_guarded
from skirmish.rules.ranges import band_for, gap, weapons_in_range
from skirmish.rules.reach import why_not_strike
from skirmish.rules.sight import lines_of_sight

T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)

PLAIN_AIMS = (Zone.BODY, Part.TORSO)
PLAIN_DEFENCES = (Defence.SUSTAIN, Defence.IGNORE)
_WIDEST_BASE = 3  # cells


def odds(
    scenario: str,
    attacker: str,
    defender: str,
    /,
    *,
    rules: Preset = None,
    weapon: str | None = None,
    motion: str | None = None,
    aim: str | None = None,
    defence: Annotated[str | None, Parameter(alias="--defense")] = None,
    spell: str | None = None,
    distance: int | None = None,
    at: At = None,
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of one strike, shot or spell between two figures, where they stand.

    Parameters
    ----------
    scenario
        A built-in scenario, a scenario file, a Tiled map or a saved battle.
    attacker
        The name of the figure that acts. `skirmish check` lists the names.
    defender
        The name of its target.
    weapon
        fists, shield-rim or a natural weapon. The one in its hand, unless stated.
    motion
        swing or thrust; or throw, for a dagger or the like. The weapon's first, unless stated.
    aim
        low, body or high; or, under opposed melee, a part such as torso, head or left-leg.
    defence
        block-low, block-body, block-high, dodge or sustain; or, under opposed melee, dodge,
        parry, block or ignore.
    spell
        One that the attacker knows, to cast instead.
    distance
        Moves the target to so many cells from the attacker, in its sight. 1 is contact.
    """
    chosen_motion = _motion(motion)
    chosen_aim = _word("--aim", aim, [*Zone, *Part])
    chosen_defence = _word("--defence", defence, [d for d in Defence if d is not Defence.COUNTER])
    saved = standpoint_argument(scenario, rules, at)
    state = saved.state if saved else _deployed(scenario_argument(scenario, rules))
    state, pair = _facing_off(state, (attacker, defender), distance, friendly=spell is not None)
    if spell is not None:
        _refuse_options("a spell", weapon=weapon, motion=motion, aim=aim, defence=defence)
        answer_for_spell(state, *pair, spell, as_json)
        return
    wielded = _weapon(state, pair[0], weapon)
    if _shoots(state, pair, wielded, chosen_motion):
        _refuse_options("a shot", aim=aim, defence=defence)
        answer_for_shot(state, *pair, as_json)
        return
    report = _position(state, *pair, wielded)
    if not report["legal"]:
        if as_json:
            print_json(report)
        else:
            tell_position(pair, report)
            tell_other_weapons(wielded, _other_weapons(state, *pair))
            if Shoot(pair[1].name).why_not(state, pair[0]) is None and wielded.range:
                say(f"The {wielded.name} can be thrown from here. Try --motion throw.")
        return
    use = _use(pair[0], wielded, chosen_motion)
    table = strike_table(state, pair[0].name, pair[1].name, use, exact=True)
    choices = _aim(table, chosen_aim), _defence(table, chosen_defence, pair[1])
    if as_json:
        print_json(report | _outcome(table, *choices))
        return
    tell_position(pair, report)
    tell_odds(table, *choices, defender=pair[1])
    if aim is None and defence is None:
        tell_table(table, pair)


def _word(flag: str, typed: str | None, words: list[Word]) -> Word | None:
    if typed is None:
        return None
    if found := match(typed, words):
        return next(word for word in words if word == found)
    raise SkirmishError(f"{flag}: unknown {flag[2:]} {quoted(typed)}. {suggestion(typed, words)}")


def _motion(typed: str | None) -> Motion | None:
    if typed is not None and match(typed, ("throw", "shoot")):
        return Motion.SHOT
    return _word("--motion", typed, list(Motion))


def _refuse_options(what: str, **options: str | None) -> None:
    for name, value in options.items():
        if value is not None:
            raise SkirmishError(f"--{name}: {what} has no {name}. Leave this option out.")


def _shoots(
    state: State, pair: tuple[Figure, Figure], weapon: Weapon, motion: Motion | None
) -> bool:
    name, is_missile = pair[0].name, weapon == arms_of(state, pair[0]).missile
    if motion is Motion.SHOT and not is_missile:
        raise SkirmishError(
            f"--motion: {name}'s {weapon.name} cannot be thrown. Use {weapon.motions[0]}."
        )
    if motion and motion is not Motion.SHOT and not weapon.strikes:
        raise SkirmishError(f"--motion: {name}'s {weapon.name} only shoots. Leave this option out.")
    return motion is Motion.SHOT if motion else is_missile and would_shoot(state, *pair, weapon)


def _deployed(scenario: Scenario) -> State:
    """A scenario that rolls the encounter distance rolls it with seed 0."""
    events = Battle(scenario, seed=0).events if scenario.encounter_distance else ()
    return apply_all(opening_state(scenario), (e for e in events if isinstance(e, Deployed)))


def _facing_off(
    state: State, typed: tuple[str, str], distance: int | None, friendly: bool
) -> tuple[State, tuple[Figure, Figure]]:
    names = []
    for word in typed:
        name = named(word, state.figures)
        if name is None:
            mend = suggestion(word, state.figures)
            raise SkirmishError(f"{state.scenario.name}: there is no figure {quoted(word)}. {mend}")
        if fate := state.figures[name].fate:
            raise SkirmishError(
                f"{state.scenario.name}: {name} is no longer on the board ({fate}). Name one that "
                "`skirmish check` lists there, or go back with --at."
            )
        names.append(name)
    if distance is not None:
        state = _at_distance(state, state.figures[names[0]], state.figures[names[1]], distance)
    state = with_full_hands(_free_to_attack(state, names[0]), names[0])
    attacker, defender = (state.figures[name] for name in names)
    if attacker.team == defender.team and not friendly:
        raise SkirmishError(
            f"{state.scenario.name}: {attacker.name} and {defender.name} are on the same team. "
            "Name two enemies."
        )
    return state, (attacker, defender)


def _free_to_attack(state: State, name: str) -> State:
    """Whatever it has declared or given up in this round. That it has moved still counts."""
    figure = state.figures[name]
    turn = replace(figure.turn, only_defends=False, spares=(), intent=None)
    return replace(state, figures=state.figures | {name: replace(figure, turn=turn, dazed=False)})


def _at_distance(state: State, attacker: Figure, target: Figure, cells: int) -> State:
    """With the target on the nearest free place that is so far from the attacker, and in sight."""
    if not 1 <= cells <= MOST_RANGE:
        raise SkirmishError(f"--distance: {cells} is past the limit. Use 1 to {MOST_RANGE}.")
    if attacker is target:
        raise SkirmishError(f"--distance: {target.name} is its own target. Leave this option out.")
    board, (column, row) = state.board, attacker.at
    margin = (cells + _WIDEST_BASE) * board.grid.SPREAD
    around = product(
        range(column - margin, column + margin + 1), range(row - margin, row + margin + 1)
    )
    for at in sorted(filter(board.contains, around), key=partial(dist, target.at)):
        base = board.grid.footprint(at, target.base)
        if (
            board.gap(attacker.cells, base) + 1 == cells
            and board.cost(at, target.base) is not None
            and all(state.occupied.get(cell, target.name) == target.name for cell in base)
            and lines_of_sight(state, attacker.cells, base)
        ):
            return placed(state, {target.name: at})
    raise SkirmishError(
        f"--distance: {attacker.name} sees no free place at a distance of {cells}. Try another."
    )


def _weapon(state: State, attacker: Figure, typed: str | None) -> Weapon:
    """Never another than the one asked for: odds of a punch must not pass for those of a pike."""
    arms = arms_of(state, attacker)
    if typed is None:
        return arms.missile or arms.in_hand
    ready = {weapon.name: weapon for weapon in (arms.missile, *arms.to_hand) if weapon}
    if name := match(typed, ready):
        return ready[name]
    raise SkirmishError(
        f"--weapon: {attacker.name} has no {quoted(typed)} to hand. {suggestion(typed, ready)}"
    )


def _other_weapons(state: State, attacker: Figure, defender: Figure) -> list[Weapon]:
    """Those with which a strike would be legal."""
    refused = why_not_strike(state, attacker, defender)
    return [] if refused else weapons_in_range(state, attacker, defender)


def _position(state: State, attacker: Figure, defender: Figure, weapon: Weapon) -> dict[str, Any]:
    cells, reason = gap(state, attacker, defender), why_not_strike(state, attacker, defender)
    if weapon not in weapons_in_range(state, attacker, defender):
        reason = Refusal.OUT_OF_RANGE
    return {
        "kind": "strike",
        "gap": cells,
        "distance": cells + 1,
        "band": band_for(weapon, attacker.base, cells),
        "legal": reason is None,
        "reason": reason,
        "extra_attackers": extra_attackers(state, attacker, defender),
        **dict.fromkeys(
            ("column", "guard_shift", "lands", "damage", "mean_damage", "weapon", "motion")
        ),
    }


def _outcome(table: StrikeTable, aim: AimOrNone, defence: DefenceOrNone) -> dict[str, Any]:
    attack, place, chances = table.bout.attack, column_for(table.bout), table.cells[aim, defence]
    shift = table.bout.blow_on(Part.TORSO, is_guarded(aim, defence)).guard_shift
    return {
        "column": ratio(place.column) if place else None,
        "guard_shift": total(shift),
        **exactly(chances.of(chances.defender)),
        "weapon": attack.weapon.name,
        "motion": attack.motion,
    }


def _use(attacker: Figure, weapon: Weapon, motion: Motion | None) -> Use:
    if motion and motion not in weapon.motions:
        raise SkirmishError(
            f"--motion: {attacker.name}'s {weapon.name} cannot {motion}. Use {weapon.motions[0]}."
        )
    return Use(weapon.name, motion or weapon.motions[0])


def _aim(table: StrikeTable, word: StrEnum | None) -> AimOrNone:
    offered = {(a.zone if isinstance(a, Aim) else a.part): a for a in table.bout.aims}
    refusal = f"--aim: {table.bout.attack.rules.melee} melee has no aim {quoted(word)}."
    return _pick(offered, word, PLAIN_AIMS, refusal)


def _defence(table: StrikeTable, word: Defence | None, defender: Figure) -> DefenceOrNone:
    offered = {option.defence: option for option in table.bout.defences}
    refusal = f"--defence: {defender.name} cannot {word} here, under these rules."
    return _pick(offered, word, PLAIN_DEFENCES, refusal)


def _pick(
    offered: Mapping[Any, T], word: StrEnum | None, plain: tuple[StrEnum, ...], refusal: str
) -> T | None:
    """A melee system that offers no choice plays the plain one."""
    if word in offered:
        return offered[word]
    if word is None or (word in plain and not offered):
        return next((offered[usual] for usual in plain if usual in offered), None)
    mend = f"Choose from: {', '.join(offered)}." if offered else "Leave this option out."
    raise SkirmishError(f"{refusal} {mend}")
