"""Who fights, within the cap on points."""

from collections.abc import Collection
from itertools import combinations

from skirmish.campaign.injuries import as_it_fights
from skirmish.campaign.kit import known_to
from skirmish.campaign.lore import lore
from skirmish.campaign.run import Member, Run
from skirmish.files.warbands import points

WORTH_OF_A_BODY = 3  # points miss the advantage of numbers
WORTH_OF_A_WOUND = -1  # one who sits a battle out is whole for the next


def cap(run: Run) -> int:
    """The most points that may fight in the next battle of the generated campaign."""
    caps = lore().caps
    return caps[min(run.number, len(caps)) - 1]


def cost(run: Run, member: Member) -> int:
    return points(as_it_fights(member), known_to(run))


def best_lineup(run: Run) -> tuple[str, ...]:
    """The ids of the strongest that fit. One figure always may, whatever it costs."""
    costs = {member.id: cost(run, member) for member in run.serving}
    worth = {
        member.id: costs[member.id] + WORTH_OF_A_BODY + WORTH_OF_A_WOUND * member.character.wounds
        for member in run.serving
    }
    lineups = (ids for size in range(len(costs)) for ids in combinations(costs, size + 1))
    allowed = (
        ids for ids in lineups if len(ids) == 1 or sum(map(costs.__getitem__, ids)) <= cap(run)
    )
    return max(allowed, key=lambda ids: sum(map(worth.__getitem__, ids)))


def strength(run: Run, ids: Collection[str]) -> int:
    return sum(cost(run, run.member(id)) for id in ids)


def why_not(run: Run, ids: Collection[str]) -> str | None:
    """Why these may not be the ones to fight, if there is a reason."""
    if not ids:
        return "Pick at least one figure to fight."
    if len(set(ids)) < len(ids) or not set(ids) <= {member.id for member in run.serving}:
        return "Only those who serve in the company can fight, and each but once."
    if len(ids) > 1 and (over := strength(run, ids) - cap(run)) > 0:
        return f"That is {over} over the cap of {cap(run)} points. Leave someone in camp."
    return None
