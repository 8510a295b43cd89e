"""The company's arms: who carries what, the baggage, and what is brought off the field."""

import dataclasses
from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from skirmish.campaign.run import Member, Run
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.definitions.library import Definitions
from skirmish.model.character import Character
from skirmish.model.figure import Figure
from skirmish.model.weapons import Gear, ShieldSize, Slot, Trait

MOST_CARRIED = 3  # for one who is handed more in camp
MOST_ALIKE = 2  # in the baggage
LAST_RESORT = "club"


def known_to(run: Run) -> Definitions:
    """The built-in definitions, and a story's own weapons."""
    return with_armoury(catalogue.definitions(), run)


def with_armoury(known: Definitions, run: Run) -> Definitions:
    return dataclasses.replace(known, weapons={**run.armoury, **known.weapons})


def kit_of(run: Run, character: Character) -> list[Gear]:
    """What it could hand over: its weapons, the one in hand first, and then its shield."""
    weapons = known_to(run).weapons
    kit = [Gear(name) for name in character.weapons if Trait.NATURAL not in weapons[name].traits]
    bare = character.shield is ShieldSize.NONE
    return kit if bare else [*kit, Gear(character.shield.value, Slot.SHIELD)]


def take(run: Run, member_id: str, gear: Gear) -> Run:
    """From the baggage or its own belt, into its hand. What it then has no room for is stowed."""
    member = run.member(member_id)
    own = kit_of(run, member.character)
    if gear not in own and gear not in run.baggage:
        raise SkirmishError("That is not in the baggage.")
    if gear in own and (gear not in run.baggage or own[0] != gear):
        return run.with_members(equipped(run, member, [gear, *_without(own, gear)]))
    alike = [each for each in own if each.slot is gear.slot]
    room = 1 if gear.slot is Slot.SHIELD else MOST_CARRIED
    spare = alike[-1:] if len(alike) >= room else []
    member = equipped(run, member, [gear, *_without(own[::-1], *spare)[::-1]])
    return replace(run.with_members(member), baggage=(*_without(run.baggage, gear), *spare))


def stow(run: Run, member_id: str, gear: Gear) -> Run:
    member = run.member(member_id)
    own = kit_of(run, member.character)
    if gear not in own:
        raise SkirmishError(f"{member.name} does not carry that.")
    member = equipped(run, member, _without(own, gear))
    return replace(run.with_members(member), baggage=(*run.baggage, gear))


def equipped(run: Run, member: Member, kit: list[Gear]) -> Member:
    """With this kit in place of its own. It keeps its natural weapons."""
    known = known_to(run).weapons
    natural = [name for name in member.character.weapons if Trait.NATURAL in known[name].traits]
    weapons = [gear.name for gear in kit if gear.slot is Slot.WEAPON]
    shield = next((gear.name for gear in kit if gear.slot is Slot.SHIELD), ShieldSize.NONE)
    return member.changed(weapons=(*weapons, *natural), shield=ShieldSize(shield))


def with_spoils(run: Run, spoils: Iterable[Gear]) -> Run:
    """The baggage takes them, but no more than a few of a kind."""
    baggage = list(run.baggage)
    for gear in spoils:
        if baggage.count(gear) < MOST_ALIKE:
            baggage.append(gear)
    return replace(run, baggage=tuple(baggage))


def carried_by(figure: Figure) -> list[Gear]:
    """As it will be once mended and loaded."""
    things = (figure.held, *figure.stowed, figure.shield)
    return [Gear(gear.name, gear.slot) for gear in things if gear]


def brought_off(brought: list[Gear], carried: list[Gear], lying: Counter[Gear]) -> list[Gear]:
    """What it came with and still has, or finds `lying` and takes out; then what it picked up."""
    kit, carried = [], list(carried)
    for gear in brought:
        if gear in carried:
            carried.remove(gear)
            kit.append(gear)
        elif lying[gear] and not any(gear.slot is each.slot is Slot.SHIELD for each in carried):
            lying[gear] -= 1
            kit.append(gear)
    return kit + carried


def _without(kit: Iterable[Gear], *things: Gear) -> list[Gear]:
    left = list(kit)
    for gear in things:
        left.remove(gear)
    return left
