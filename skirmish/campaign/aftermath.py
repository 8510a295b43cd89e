"""What a finished battle does to the company, in any campaign."""

from collections import Counter
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from skirmish import words
from skirmish.campaign import growth, kit
from skirmish.campaign.casualties import tended
from skirmish.campaign.run import Fought, Member, Outcome, Run
from skirmish.engine.tally import Deeds, tally
from skirmish.engine.timeline import Timeline
from skirmish.files.typed.spelling import match
from skirmish.files.warbands import points
from skirmish.model.figure import Fate
from skirmish.model.state import Ending, State
from skirmish.model.weapons import Gear
from skirmish.words.grammar import a

RETREAT = "The company left the field."
OUTMATCHED = 1.15  # an enemy of so many times the company's points makes it the underdog


def after_battle(run: Run, timeline: Timeline, heroes: Collection[str] = ()) -> Run:
    """The run with that battle in its book. `heroes` are the ids of those who cannot die."""
    assert run.engagement, "only the battle under way is settled"
    state, contract, fighters = timeline.end, run.engagement.contract, run.engagement.fighters
    team = _team_of(state, run.side)
    outcome = _outcome(state, team)
    won, place = outcome is Outcome.WON, state.scenario.title
    underdog = not won or _was_outmatched(state, team)
    records = {each.figure.character.id: each for each in tally(timeline).values()}
    captain = contract.captain.character.name if contract else None
    lying = _left_lying(state) if won else Counter[Gear]()
    for member in run.serving:
        if member.id not in fighters or member.id not in records:
            run = run.with_members(member.changed(wounds=0))
            continue
        deeds = records[member.id]
        member = _rearmed(run, _credited(run, member, deeds), deeds, lying)
        member = tended(run, member, deeds, place, won, member.id in heroes)
        if deeds.figure.team != team and member.id not in heroes:
            member = replace(member, end=member.end or f"Went over to the enemy at {place}.")
            member = member.noted(run.number, "Went over to the enemy.")
        if not member.end:
            earned = growth.experience_for(deeds, underdog)
            earned += growth.FOR_A_CAPTAIN * (captain in deeds.felled)
            member = growth.with_practice(member, deeds.landed_with, run.number)
            member = growth.with_experience(run, member, earned, run.number)
        elif won:
            run = kit.with_spoils(run, kit.kit_of(run, member.character))
        run = run.with_members(member)
    told = words.result_for(state, team, "the company")
    result = RETREAT if outcome is Outcome.RETREATED else told
    fought = Fought(title=place, outcome=outcome, rounds=state.round, result=result)
    return replace(run, battles=(*run.battles, fought), engagement=None)


def _team_of(state: State, side: str) -> str:
    """A story may spell its side `Red`, and each of its scenarios in its own way."""
    return state.side(match(side, [each.name for each in state.sides]) or side).team


def _outcome(state: State, team: str) -> Outcome:
    """A draw is lost."""
    assert state.verdict, "the battle is over"
    if state.verdict.winner == team:
        return Outcome.WON
    return Outcome.RETREATED if state.verdict.ending is Ending.CONCEDED else Outcome.LOST


def with_news(run: Run, *lines: str) -> Run:
    """Added to the account of the last battle."""
    *earlier, last = run.battles
    return replace(run, battles=(*earlier, replace(last, news=(*last.news, *filter(None, lines)))))


def _was_outmatched(state: State, team: str) -> bool:
    worth = Counter[bool]()
    for figure in state.figures.values():
        worth[figure.team == team] += points(figure.character, state.scenario)
    return worth[False] >= OUTMATCHED * worth[True]


def _left_lying(state: State) -> Counter[Gear]:
    things = [each.gear for each in state.ground]
    things += [gear for figure in state.figures.values() for gear in figure.lodged]
    return Counter(Gear(gear.name, gear.slot) for gear in things)


def _credited(run: Run, member: Member, deeds: Deeds) -> Member:
    member = replace(member, battles=member.battles + 1, felled=member.felled + len(deeds.felled))
    for text in _told(deeds):
        member = member.noted(run.number, text)
    return member


def _told(deeds: Deeds) -> Iterator[str]:
    if deeds.felled:
        yield f"Felled {words.listed(deeds.felled)}."
    if deeds.fetched:
        yield f"Brought off {words.counted(deeds.fetched, 'prize')}."
    if deeds.figure.fate is Fate.FLED:
        yield "Ran from the field."
    for part in deeds.figure.disabled if deeds.figure.fate is not Fate.OUT else ():
        yield f"Fought on without the use of the {words.part(part)}."


def _rearmed(run: Run, member: Member, deeds: Deeds, lying: Counter[Gear]) -> Member:
    """With what it carried off, and whatever of its own it finds among the things `lying`."""
    brought = kit.kit_of(run, member.character)
    kept = kit.brought_off(brought, kit.carried_by(deeds.figure), lying)
    for verb, things in (("Lost", (brought, kept)), ("Picked up and kept", (kept, brought))):
        if changed := list((Counter(things[0]) - Counter(things[1])).elements()):
            listed = words.listed([a(words.gear(gear)) for gear in changed])
            member = member.noted(run.number, f"{verb} {listed}.")
    armed, member = bool(member.character.weapons), kit.equipped(run, member, kept)
    if armed and not member.character.weapons:
        return member.changed(weapons=(kit.LAST_RESORT,))
    return member
