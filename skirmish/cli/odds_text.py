"""The odds of a strike, laid out for people."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from skirmish import words
from skirmish.cli.output import aligned, say
from skirmish.engine.matrix_game import Number
from skirmish.engine.odds import Toll
from skirmish.engine.tables import AimOrNone, DefenceOrNone, StrikeTable
from skirmish.model.body import Part
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Modifiers, total
from skirmish.model.options import Aim, Call
from skirmish.model.ruleset import ratio
from skirmish.model.weapons import Weapon
from skirmish.rules.damage import crt, dice
from skirmish.rules.melee.bout import Bout, Sum
from skirmish.rules.melee.cards import is_guarded
from skirmish.rules.systems import damage_of

BAR_LENGTH = 40  # of a certainty


def column_for(bout: Bout, guarded: bool | None = None) -> crt.Lookup | None:
    """Where a torso blow is read on the combat results table, if that is in use."""
    reads_table = damage_of(bout.attack.rules).reads_table
    return crt.lookup(bout.blow_on(Part.TORSO, guarded)) if reads_table else None


def tell_position(pair: tuple[Figure, Figure], report: Mapping[str, Any]) -> None:
    attacker, defender = (figure.name for figure in pair)
    band = report["band"] or "past XR"
    say(f"{attacker} against {defender}: a gap of {report['gap']} ({band})")
    if reason := report["reason"]:
        say(f"No strike. {words.refusal(reason)}")


def tell_other_weapons(refused: Weapon, others: Sequence[Weapon]) -> None:
    if others:
        options = " or ".join(f"--weapon {weapon.name}" for weapon in others)
        say(f"The {refused.name} cannot strike at this range. Try {options}.")


def tell_odds(table: StrikeTable, aim: AimOrNone, defence: DefenceOrNone, defender: Figure) -> None:
    say(aligned(_terms(table.bout, aim, defence)))
    odds = table.cells[aim, defence]
    choices = f"Aim {_name(aim)}, defence {_name(defence)}" if aim else "The strike"
    say(f"\n{choices}: lands {percent(odds.lands)} ({Fraction(odds.lands)})")
    tell_damage(odds.of(odds.defender), defender.health)


def tell_damage(toll: Toll, health: int) -> None:
    rows = [
        (
            f"{lost}{' (out)' if lost == health else ''}",
            percent(chance),
            str(Fraction(chance)),
            "#" * round(chance * BAR_LENGTH),
        )
        for lost, chance in toll.damage.items()
    ]
    mean = ("mean", f"{float(toll.mean_damage):.2f}", "", "")
    say(aligned([("damage", "chance", "exactly", ""), *rows, mean], right=(1,)))


def tell_table(table: StrikeTable, pair: tuple[Figure, Figure]) -> None:
    """Says nothing under a melee system in which nobody chooses."""
    aims, defences = table.bout.aims, table.bout.defences
    if not aims:
        return
    attacker, defender = (f"{figure.name}'s mix" for figure in pair)
    rows = [["", *map(_name, defences), attacker]]
    for aim in aims:
        cells = (table.cells[aim, defence] for defence in defences)
        shown = (f"{float(odds.mean_damage):.2f} ({float(odds.lands):4.0%})" for odds in cells)
        rows.append([_name(aim), *shown, percent(table.aim_mix[aim])])
    mix = table.defence_mix
    rows.append([defender, *(percent(mix[d]) if d in mix else "" for d in defences), ""])
    say("\nMean damage (and the chance to land) of each aim against each defence")
    say(aligned(rows, right=range(1, len(rows[0]))))
    overall = table.overall
    say(
        f"With both playing their best mix, it lands {percent(overall.lands)} of the time, "
        f"and the mean damage is {float(overall.mean_damage):.2f}."
    )
    if overall.mean_backlash:
        say(f"The mixes also count what the attacker suffers: {float(overall.mean_backlash):.2f}.")
    if len(mix) < len(defences):
        say("The aim is face down. A dodge is left out of the mix, as it has a price of its own.")


def _terms(bout: Bout, aim: AimOrNone, defence: DefenceOrNone) -> list[tuple[str, str]]:
    attack = bout.attack
    terms = [("Weapon", f"{attack.weapon.name}, {attack.motion}")]
    if attack.extra_attackers:
        terms.append(("Extra attackers", str(attack.extra_attackers)))
    if attack.hindrance:
        terms.append(("Hindrance", f"{words.modifiers(attack.hindrance)} (in steps of 10%)"))
    sums: dict[str, Sum | None] = {
        "Attack": bout.attack_roll(aim.part if isinstance(aim, Call) else Part.TORSO),
        "Needs": bout.number_needed(),
        "Defence": bout.defence_roll(defence.defence) if defence else None,
    }
    terms += [(name, summed(str(s.flat or "d20"), s.modifiers)) for name, s in sums.items() if s]
    guarded = is_guarded(aim, defence)
    if place := column_for(bout, guarded):
        levels = f"{ratio(place.start)} by level"
        shifts = f", {words.modifiers(place.shifts)}" if place.shifts else ""
        terms.append(("Column", f"{ratio(place.column)} on the {Part.TORSO} ({levels}{shifts})"))
        terms.append(("Damage die", summed("d6", place.die_modifiers)))
    else:
        added = dice.modifiers(bout.blow_on(Part.TORSO, guarded))
        terms.append(("Damage", f"{summed('d6', added)} on the torso"))
    return terms


def summed(start: str, modifiers: Modifiers) -> str:
    return (
        f"{start} {words.signed(total(modifiers))} ({words.modifiers(modifiers)})"
        if modifiers
        else start
    )


def _name(choice: AimOrNone | DefenceOrNone) -> str:
    """As `--aim` and `--defence` spell it."""
    if choice is None:
        return ""
    if isinstance(choice, Aim | Call):
        return choice.zone if isinstance(choice, Aim) else choice.part
    return choice.defence


def percent(chance: Number) -> str:
    return f"{float(chance):.1%}"
