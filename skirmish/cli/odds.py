"""`skirmish odds`."""

from collections.abc import Mapping
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Any, TypeVar

from cyclopts import Parameter

from skirmish.cli.arguments import AsJson, Preset, scenario_argument
from skirmish.cli.odds_text import (
    column_for,
    tell_odds,
    tell_other_weapons,
    tell_position,
    tell_table,
)
from skirmish.cli.output import named, print_json
from skirmish.engine.battle import Battle
from skirmish.engine.tables import (
    AimOrNone,
    DefenceOrNone,
    StrikeTable,
    strike_table,
    with_full_hands,
)
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.model.apply import apply_all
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
from skirmish.rules.arms import arms_of
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.melee.cards import is_guarded
from skirmish.rules.ranges import band_for, gap, weapons_in_range
from skirmish.rules.reach import why_not_strike

T = TypeVar("T")
Word = TypeVar("Word", bound=StrEnum)

PLAIN_AIMS = (Zone.BODY, Part.TORSO)
PLAIN_DEFENCES = (Defence.SUSTAIN, Defence.IGNORE)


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
    as_json: AsJson = False,
) -> None:
    """Work out the exact odds of one strike between two figures, where they start.

    Parameters
    ----------
    scenario
        A built-in scenario, a scenario file or a Tiled map.
    attacker
        The name of the figure that strikes. `skirmish check` lists the names.
    defender
        The name of its target.
    weapon
        fists, shield-rim or a natural weapon. The one in its hand, unless stated.
    motion
        swing or thrust. The weapon's first, unless stated.
    aim
        low, body or high; or, under opposed melee, a part such as torso, head or left-leg.
    defence
        block-low, block-body, block-high, dodge or sustain; or, under opposed melee, dodge,
        parry, block or ignore.
    """
    chosen_motion = _word("--motion", motion, list(Motion))
    chosen_aim = _word("--aim", aim, [*Zone, *Part])
    chosen_defence = _word("--defence", defence, [d for d in Defence if d is not Defence.COUNTER])
    state, pair = _facing_off(_deployed(scenario_argument(scenario, rules)), attacker, defender)
    wielded = _weapon(state, pair[0], weapon)
    report = _position(state, *pair, wielded)
    if not report["legal"]:
        if as_json:
            print_json(report)
        else:
            tell_position(pair, report)
            tell_other_weapons(wielded, _other_weapons(state, *pair))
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


def _deployed(scenario: Scenario) -> State:
    """A scenario that rolls the encounter distance rolls it with seed 0."""
    events = Battle(scenario, seed=0).events if scenario.encounter_distance else ()
    return apply_all(opening_state(scenario), (e for e in events if isinstance(e, Deployed)))


def _facing_off(state: State, *typed: str) -> tuple[State, tuple[Figure, Figure]]:
    names = []
    for word in typed:
        name = named(word, state.figures)
        if name is None:
            mend = suggestion(word, state.figures)
            raise SkirmishError(f"{state.scenario.name}: there is no figure {quoted(word)}. {mend}")
        names.append(name)
    state = with_full_hands(state, names[0])
    attacker, defender = (state.figures[name] for name in names)
    if attacker.team == defender.team:
        raise SkirmishError(
            f"{state.scenario.name}: {attacker.name} and {defender.name} are on the same team. "
            "Name two enemies."
        )
    return state, (attacker, defender)


def _weapon(state: State, attacker: Figure, typed: str | None) -> Weapon:
    """Never another than the one asked for: odds of a punch must not pass for those of a pike."""
    if typed is None:
        return arms_of(state, attacker).in_hand
    ready = {weapon.name: weapon for weapon in arms_of(state, attacker).to_hand}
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
        "gap": cells,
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
        "lands": str(Fraction(chances.lands)),
        "damage": {str(lost): str(Fraction(chance)) for lost, chance in chances.damage.items()},
        "mean_damage": str(Fraction(chances.mean_damage)),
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
