"""What `check` says of a scenario's rules and conditions, and of its own weapons and terrain."""

from collections.abc import Iterator
from typing import Any

import msgspec

from skirmish import words
from skirmish.board import Band, Terrain
from skirmish.cli.output import aligned, say
from skirmish.files import catalogue
from skirmish.files.consequences import effects_of_events
from skirmish.files.definitions.rules import OPTIONS
from skirmish.files.typed.spelling import quoted
from skirmish.model.effects import ChangeTerrain
from skirmish.model.ruleset import RuleSet, Table, ratio
from skirmish.model.scenario import Scenario
from skirmish.model.weapons import Weapon


def rules_document(scenario: Scenario) -> dict[str, Any]:
    rules = scenario.rules
    return {
        "rules": _options(rules),
        "rules_changed": _of_the_preset(rules),
        "table": _columns(rules.table),
        "rounds": scenario.rounds,
        "defender": scenario.defender,
        "darkness": scenario.darkness,
        "surprise": msgspec.to_builtins(scenario.surprise),
        "encounter_distance": scenario.encounter_distance,
        "weapons": msgspec.to_builtins(scenario.weapons),
    }


def rule_facts(scenario: Scenario) -> Iterator[tuple[str, str]]:
    """Headings with their text. What is as usual is left out."""
    rules, options = scenario.rules, _options(scenario.rules)
    systems = f"{rules.initiative} initiative, {rules.melee} melee, {rules.damage} damage"
    systems += ", morale" if rules.morale else ""
    yield "Rules", f"{rules.preset} ({systems}), {words.counted(scenario.rounds, 'round')} at most"
    for option, usual in _of_the_preset(rules).items():
        yield "", f"{option} = {quoted(options[option])}, where the preset has {quoted(usual)}"
    if scenario.defender:
        yield "Defender", f"{scenario.defender}, which wins on equal health at the round limit"
    if scenario.darkness:
        yield "Darkness", "everyone fights with a step of hindrance"
    if ambush := scenario.surprise:
        distraction = f", with a distraction of {ambush.distraction}" * bool(ambush.distraction)
        yield "Surprise", f"{ambush.by} lies in wait{distraction}"
    if scenario.encounter_distance:
        yield "Encounter", "the sides start a rolled distance apart"


def tell_homebrew(scenario: Scenario) -> None:
    """The table, weapons and terrain that are not built in, or not as they are built in."""
    if (table := scenario.rules.table) not in catalogue.tables().values():
        columns = _columns(table)
        faces = enumerate(zip(*columns.values(), strict=True), 1)
        say(f"\nCombat results table {table.name}")
        say(aligned([("d6", *columns), *((str(face), *row) for face, row in faces)]))
    if weapons := [x for x in scenario.weapons.values() if x != catalogue.weapons().get(x.name)]:
        say("\nIts own weapons")
        say(aligned([("", *Band, "size", ""), *map(_weapon, weapons)]))
    if terrains := _own_terrains(scenario):
        say("\nIts own terrain")
        say(aligned(terrains))


def _options(rules: RuleSet) -> dict[str, Any]:
    return msgspec.structs.asdict(rules) | {"table": rules.table.name}


def _of_the_preset(rules: RuleSet) -> dict[str, Any]:
    """The preset's value of each option that the scenario changes. A save may outlive a preset."""
    preset = catalogue.presets().get(rules.preset, rules)
    usual = _options(preset)
    return {key: usual[key] for key in OPTIONS if getattr(rules, key) != getattr(preset, key)}


def _columns(table: Table) -> dict[str, tuple[str, ...]]:
    return {ratio(column): results for column, results in enumerate(table.columns, table.first)}


def _weapon(weapon: Weapon) -> tuple[str, ...]:
    notes = [*(weapon.motions if weapon.strikes else ()), *["sharp"] * weapon.sharp, *weapon.traits]
    notes += [f"range {weapon.range}"] if weapon.range else []
    notes += [f"on foot a {weapon.on_foot}"] if weapon.on_foot else []
    notes += [f"picture {weapon.picture}"] if weapon.picture else []
    return weapon.name, *words.bands(weapon), weapon.size, ", ".join(notes)


def _own_terrains(scenario: Scenario) -> list[tuple[str, str]]:
    """A map raises terrain and opens doors, and neither makes it the scenario's own."""
    board, known = scenario.board, catalogue.terrains()
    effects = effects_of_events(scenario)
    used = [board.terrains[number] for number in sorted(set(board.cells))]
    used += [effect.terrain for effect in effects if isinstance(effect, ChangeTerrain)]
    usual = {(x.name, _terrain(x)) for x in known.values()}
    usual |= {(x.name, _terrain(x.swung())) for x in known.values() if x.door}
    return [row for row in dict.fromkeys((x.name, _terrain(x)) for x in used) if row not in usual]


def _terrain(terrain: Terrain) -> str:
    marks = ("blocks_lines", "unstable", "cover", "door", "deadly")
    cost = "impassable" if terrain.cost is None else f"cost {terrain.cost}"
    return ", ".join([cost, *(mark.replace("_", " ") for mark in marks if getattr(terrain, mark))])
