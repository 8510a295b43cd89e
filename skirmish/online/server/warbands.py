"""Putting a warband that a player has brought in the place of a side's own figures."""

from collections import ChainMap, Counter
from collections.abc import Sequence
from itertools import cycle
from math import inf

from msgspec.structs import replace

from skirmish.files import catalogue
from skirmish.files.consequences import figure_names
from skirmish.files.definitions.library import Definitions
from skirmish.files.definitions.profiles import MOST_WEAPONS
from skirmish.files.saves.effect_checks import check_effects_of
from skirmish.files.saves.faults import DamageError, LimitError, require
from skirmish.files.saves.scenario_checks import check_character, check_scenario
from skirmish.files.scenario.in_play import in_play
from skirmish.files.typed.shapes import Text
from skirmish.files.typed.spelling import printable, quoted
from skirmish.files.warbands import points, random_warband
from skirmish.model.character import LOOKS, Character, Placement
from skirmish.model.scenario import Scenario
from skirmish.model.state import opening_state
from skirmish.online.messages import Denial
from skirmish.online.server.limits import DeniedError
from skirmish.rules.entering import nearest_room


def within_budget(
    scenario: Scenario, side: str, warband: Sequence[Character], budget: int, seed: int
) -> Scenario:
    """A side that brings no warband keeps its figures or, if they cost too much, is dealt one."""
    if warband:
        return with_warband(scenario, side, warband, budget)
    own = (placed.character for placed in scenario.figures if placed.side == side)
    if sum(points(character, scenario) for character in own) <= budget:
        return scenario
    return with_warband(scenario, side, random_warband(budget, seed).figures)


def with_warband(
    scenario: Scenario, side: str, warband: Sequence[Character], budget: float = inf
) -> Scenario:
    """They stand where the side's own did, or as near as they can. Raises DeniedError.

    A weapon, spell or trait is the scenario's if it has one of that name, and else the game's.
    """
    known = catalogue.definitions()
    stocked = replace(
        scenario,
        weapons={**known.weapons, **scenario.weapons},
        spells={**known.spells, **scenario.spells},
        traits={**known.traits, **scenario.traits},
    )
    try:
        for character in warband:
            _check(stocked, character)
        cost = sum(points(character, stocked) for character in warband)
        require(cost <= budget, f"it costs {cost:,} points, and the budget is {budget:,}")
        placed = _deployed(stocked, side, _named(scenario, side, warband))
        armoury = Definitions(weapons=stocked.weapons, spells=stocked.spells, traits=stocked.traits)
        used = in_play(placed, (), armoury)
        kept = {kind: dict(ChainMap(getattr(scenario, kind), used[kind])) for kind in used}
        mustered = replace(scenario, figures=placed, **kept)
        check_scenario(mustered)
        check_effects_of(mustered)
    except (DamageError, LimitError) as error:
        raise DeniedError(Denial.WARBAND, f"This warband cannot be fielded: {error}.") from error
    return mustered


def _check(scenario: Scenario, character: Character) -> None:
    """As a save's figures are checked, and for what only a warband's file would have refused."""
    check_character(scenario, character)
    name = quoted(character.name)
    require(len(character.weapons) <= MOST_WEAPONS, f"{name} has too many weapons")
    require(len(character.skills) <= MOST_WEAPONS, f"{name} has too many skills")
    for each in character.skills:
        require(each.weapon in scenario.weapons, f"there is no weapon {quoted(each.weapon)}")
    require(character.look in LOOKS, f"there is no look {quoted(character.look)}")


def _named(scenario: Scenario, side: str, warband: Sequence[Character]) -> list[Character]:
    """Each with an id and a name that nobody else has, or will have."""
    others = [placed for placed in scenario.figures if placed.side != side]
    leaving = {placed.name for placed in scenario.figures if placed.side == side}
    taken = set(figure_names(scenario) - leaving)
    ids = {placed.character.id for placed in others}
    stems = [
        _tidy(each.name) or _tidy(f"{side} {each.profile or 'fighter'}").capitalize()
        for each in warband
    ]
    alike, named = Counter(stems), []
    for place, (character, stem) in enumerate(zip(warband, stems, strict=True), 1):
        name, number = (stem, 1) if alike[stem] == 1 else (f"{stem} 1", 1)
        while name in taken:
            name, number = f"{stem} {number + 1}", number + 1
        own_id = f"{side}-{place}"
        while own_id in ids:
            own_id += "b"
        taken.add(name)
        profile = _tidy(character.profile or "") or None
        named.append(replace(character, id=own_id, name=name, profile=profile))
    return named


def _tidy(text: str) -> str:
    return " ".join(printable(text)[: Text.longest].split())


def _deployed(scenario: Scenario, side: str, warband: Sequence[Character]) -> tuple[Placement, ...]:
    """All the figures, side by side in the scenario's order."""
    homes = cycle([placed.at for placed in scenario.figures if placed.side == side])
    figures = [placed for placed in scenario.figures if placed.side != side]
    for character, home in zip(warband, homes, strict=False):
        state = opening_state(replace(scenario, figures=tuple(figures)))
        if (at := nearest_room(state, home, character.base)) is None:
            raise DamageError(f"there is no room on the board for {quoted(character.name)}")
        figures.append(Placement(character, side, at))
    order = [each.name for each in scenario.sides]
    return tuple(sorted(figures, key=lambda placed: order.index(placed.side)))
