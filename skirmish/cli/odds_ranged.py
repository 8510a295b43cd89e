"""The odds of a shot or a spell, as a report and laid out for people."""

from fractions import Fraction
from typing import Any

from skirmish import words
from skirmish.board import Band, Size
from skirmish.board.bases import gaps_in
from skirmish.cli.odds_text import percent, summed, tell_damage
from skirmish.cli.output import aligned, print_json, say
from skirmish.engine.odds import Odds, Toll
from skirmish.engine.spell_odds import healing, later_damage
from skirmish.engine.tables import feat_odds
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.model.body import Part
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.ruleset import ratio
from skirmish.model.state import State
from skirmish.model.weapons import Motion, Weapon
from skirmish.rules import casting
from skirmish.rules.acts.ranged import Cast, Shoot
from skirmish.rules.damage import crt
from skirmish.rules.damage.blow import Blow
from skirmish.rules.ranges import gap, weapons_in_range
from skirmish.rules.shots import SHOT_NEEDS, Shot
from skirmish.rules.sight import distance
from skirmish.rules.systems import damage_of

_LONGEST_REACH = gaps_in(Size.MEDIUM, Band.XR)[-1] + 1  # in cells, as range is counted
_OUTCOME = ("column", "guard_shift", "lands", "damage", "mean_damage", "weapon", "motion", "others")


def would_shoot(state: State, attacker: Figure, defender: Figure, weapon: Weapon) -> bool:
    """A dagger, which flies no farther than a pike reaches, is thrown only if that is asked for."""
    if not weapon.strikes:
        return True
    in_reach = weapon in weapons_in_range(state, attacker, defender)
    return weapon.range > _LONGEST_REACH and not in_reach


def answer_for_shot(state: State, attacker: Figure, defender: Figure, as_json: bool) -> None:
    act = Shoot(defender.name)
    shot = act.shot(state, attacker)
    weapon = shot.attack.weapon
    report = _position(state, attacker, act, weapon.range) | {"kind": "shoot"}
    odds = feat_odds(state, attacker.name, act, exact=True) if report["legal"] else None
    column = _column(shot)
    if odds:
        report |= _outcome(odds) | {"weapon": weapon.name, "motion": Motion.SHOT}
        report |= {"column": ratio(column.column) if column else None, "guard_shift": 0}
    if as_json:
        print_json(report)
        return
    _tell_position(attacker, defender, report, "shot")
    if odds:
        terms = [("Weapon", weapon.name), ("Attack", summed("d20", shot.modifiers))]
        terms.append(("Needs", str(SHOT_NEEDS)))
        if column:
            shifts = f" ({words.modifiers(column.shifts)})" if column.shifts else ""
            terms.append(("Column", f"{ratio(column.column)} on the {Part.TORSO}{shifts}"))
        say(aligned(terms))
        _tell_tolls(state, odds, [name for name in odds.tolls if odds.of(name).lands])


def answer_for_spell(
    state: State, caster: Figure, target: Figure, typed: str, as_json: bool
) -> None:
    known = caster.character.spells
    if (name := match(typed, known)) is None:
        mend = suggestion(typed, known) if known else "Give it `spells`, or name another figure."
        raise SkirmishError(f"--spell: {caster.name} does not know {quoted(typed)}. {mend}")
    spell, act = state.scenario.spells[name], Cast(target.name, name)
    report = _position(state, caster, act, spell.range) | {"kind": "cast", "spell": name}
    odds = feat_odds(state, caster.name, act, exact=True) if report["legal"] else None
    if as_json:
        regained = {str(amount): str(chance) for amount, chance in healing(spell, target).items()}
        more = {"healing": regained, "later_damage": str(later_damage(spell))}
        print_json(report | (_outcome(odds) | more if odds else dict.fromkeys(more)))
        return
    _tell_position(caster, target, report, "spell")
    if odds:
        taken = casting.taken_in(state, spell, caster, target)
        terms = [("Spell", f"{name}. {spell.meaning}".strip())]
        if resisting := [each for each in taken if casting.resists(spell, caster, each)]:
            terms.append(("Attack", summed("d20", casting.spell_modifiers(state, caster))))
            needs = {f.name: casting.SPELL_NEEDS + total(casting.resistance(f)) for f in resisting}
            terms.append(("Needs", ", ".join(f"{n} against {who}" for who, n in needs.items())))
        if sequel := words.spell_sequel(spell, target):
            terms.append(("On landing", sequel))
        say(aligned(terms))
        if taken:
            _tell_tolls(state, odds, [each.name for each in taken])
        else:
            say("\nIt takes no roll.")


def _position(state: State, figure: Figure, act: Shoot | Cast, reach: int) -> dict[str, Any]:
    target, reason = state.figures[act.target], act.why_not(state, figure)
    return {
        "gap": max(0, gap(state, figure, target)),
        "distance": distance(state, figure, target),
        "range": reach,
        "band": None,
        "legal": reason is None,
        "reason": reason,
        "extra_attackers": 0,
        **dict.fromkeys(_OUTCOME),
    }


def _column(shot: Shot) -> crt.Lookup | None:
    blow = Blow(shot.attack, Part.TORSO, numbers_counted=True)
    return crt.lookup(blow) if damage_of(shot.attack.rules).reads_table else None


def _outcome(odds: Odds) -> dict[str, Any]:
    touched = {name: toll for name, toll in odds.tolls.items() if toll.lands or toll.wounds}
    others = {name: exactly(toll) for name, toll in touched.items() if name != odds.defender}
    return exactly(odds.of(odds.defender)) | {"others": others}


def exactly(toll: Toll) -> dict[str, Any]:
    """For JSON, with each number as a fraction."""
    return {
        "lands": str(Fraction(toll.lands)),
        "damage": {str(lost): str(Fraction(chance)) for lost, chance in toll.damage.items()},
        "mean_damage": str(Fraction(toll.mean_damage)),
    }


def _tell_position(figure: Figure, target: Figure, report: dict[str, Any], noun: str) -> None:
    cells = words.counted(report["distance"], "cell")
    say(f"{figure.name} at {target.name}: {cells} away, with a range of {report['range']}")
    if reason := report["reason"]:
        say(f"No {noun}. {words.refusal(reason)}")


def _tell_tolls(state: State, odds: Odds, names: list[str]) -> None:
    for name in dict.fromkeys([odds.defender, *names]):
        toll = odds.of(name)
        say(f"\nOn {name}: lands {percent(toll.lands)} ({Fraction(toll.lands)})")
        if toll.wounds:
            tell_damage(toll, state.figures[name].health)
