"""The few choices between two battles, in one form for the window, the terminal and the bots."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from skirmish import words
from skirmish.campaign import book, growth, lineup, rewards
from skirmish.campaign.injuries import as_it_fights, injuries_of
from skirmish.campaign.lore import lore
from skirmish.campaign.recruits import has_room, recruit
from skirmish.campaign.run import Member, Reward, Run
from skirmish.files import catalogue
from skirmish.model.character import Character

RECRUITS_OFFERED = 2
DRILL = 2  # experience


class CampPick(NamedTuple):
    label: str
    meaning: str
    after: Run  # to give to `Campaign.go_on`
    figure: Character | None = None  # whom it is about, as it would then be

    def in_full(self, run: Run) -> str:
        """Its meaning, with what the figure would count against the cap."""
        figure = self.figure
        if not figure or run.story:
            return self.meaning
        after = lineup.strength(self.after, [figure.id])
        if all(member.id != figure.id for member in run.serving):
            rank, arms = words.capital(book.rank(figure)), words.capital(book.arms(figure))
            return f"{rank}, {after} points. {arms}."
        change = f"Points {lineup.strength(run, [figure.id])} → {after}."
        return self.meaning + " " + change.replace(" ", "\N{NO-BREAK SPACE}")


class CampChoice(NamedTuple):
    id: str
    question: str
    picks: tuple[CampPick, ...]
    figure: Character | None = None  # whom it is about


def choices(run: Run) -> Iterator[CampChoice]:
    """They may be made in any order. Each changes the picks of the rest, so ask again after it."""
    if run.end or run.engagement:
        return
    if run.reward and (choice := _reward(run, run.reward)).picks:
        yield choice
    for member in run.serving:
        if member.offers:
            yield _trait(run, member)
    if run.evening:
        picks = tuple(_evenings(replace(run, evening=False)))
        yield CampChoice("evening", "How does the company spend the evening?", picks)


def _reward(run: Run, reward: Reward) -> CampChoice:
    picks = tuple(
        CampPick(member.name, does, after, as_it_fights(after.member(member.id)))
        for member, does, after in rewards.ways_to_give(run, reward)
    )
    return CampChoice("reward", f"{rewards.described(reward)}. Who has it?", picks)


def _trait(run: Run, member: Member) -> CampChoice:
    offer, *later = member.offers
    picks = []
    for name in offer:
        trait = catalogue.definitions().traits[name]
        after = replace(member, offers=tuple(later)).changed(
            traits=(*member.character.traits, name)
        )
        after = after.noted(len(run.battles), f"Gained the trait {words.ability(name)}.")
        label = words.capital(words.ability(name))
        picks.append(CampPick(label, trait.meaning, run.with_members(after)))
    question = f"{member.name} has earned a trait. Which?"
    return CampChoice(f"trait {member.id}", question, tuple(picks), as_it_fights(member))


def _evenings(run: Run) -> Iterator[CampPick]:
    battle = len(run.battles)
    if ailing := [member for member in run.serving if member.character.wounds or member.injuries]:
        rested = run.with_members(*(rewards.mended(run, member, 1) for member in ailing))
        yield CampPick(
            "Rest", f"Heals {words.listed([_ailment(member) for member in ailing])}.", rested
        )
    profiles = run.dice("recruits").sample(lore().trained, RECRUITS_OFFERED)
    for profile in profiles if has_room(run) else ():
        member = recruit(run, profile).noted(battle, "Was recruited in camp.")
        meaning = f"A level {member.character.level} {profile} joins the company."
        yield CampPick(
            f"Recruit {member.name}", meaning, run.with_members(member), member.character
        )
    drilled = [growth.with_experience(run, member, DRILL, battle) for member in run.serving]
    rising = [m.name for m in drilled if m.character.level > run.member(m.id).character.level]
    meaning = f"Everyone gains {DRILL} experience"
    meaning += f", which brings {words.listed(rising)} a level." if rising else "."
    yield CampPick("Drill", meaning, run.with_members(*drilled))


def _ailment(member: Member) -> str:
    ills = ["wounds"] * bool(member.character.wounds)
    ills += [each.name.removeprefix("a ") for each in injuries_of(member)[:1]]
    return f"{member.name}'s {' and '.join(ills)}"
