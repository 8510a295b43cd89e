"""What becomes of a figure at the day's end: its wounds, or if it was put out, its fate."""

from enum import Enum, auto

from msgspec.structs import replace

from skirmish import words
from skirmish.campaign.injuries import injury
from skirmish.campaign.run import Member, Run
from skirmish.engine.tally import Deeds
from skirmish.model.body import Part
from skirmish.model.figure import Fate


class Lot(Enum):
    DIES = auto()
    INJURED = auto()
    RECOVERS = auto()


# By the face of a d6. A company that keeps the field can tend its fallen.
ON_A_WON_FIELD = (Lot.DIES, *[Lot.INJURED] * 2, *[Lot.RECOVERS] * 3)
ON_A_LOST_FIELD = (*[Lot.DIES] * 2, *[Lot.INJURED] * 2, *[Lot.RECOVERS] * 2)


def tended(run: Run, member: Member, deeds: Deeds, place: str, won: bool, hero: bool) -> Member:
    """A `hero` is injured where another would die. Half of any wounds heal overnight."""
    figure = deeds.figure
    if figure.fate is not Fate.OUT and not figure.bled_out:
        lost = max(0, figure.character.health - figure.health)
        return member.changed(wounds=min(lost // 2, member.character.health - 1))
    how, lot = _lot(run, member, deeds, won)
    if lot is Lot.DIES and not hero:
        return replace(member.noted(run.number, f"{how}, and died."), end=f"Died at {place}.")
    member = member.changed(wounds=member.character.health // 2)
    part = deeds.last_hit_on or Part.TORSO
    if lot is Lot.RECOVERS or part in member.injuries:
        return member.noted(run.number, f"{how}, but came round.")
    text = f"{how}, and was left with {injury(member.character, part)}."
    return replace(member, injuries=(*member.injuries, part)).noted(run.number, text)


def _lot(run: Run, member: Member, deeds: Deeds, won: bool) -> tuple[str, Lot]:
    """What befell it, in words, and what comes of that."""
    if deeds.figure.plunged:
        return "Went over the edge", Lot.DIES
    face = run.dice("fate", member.id).randint(1, 6)
    by = f" by {deeds.last_hit_by}" if deeds.last_hit_by else ""
    where = f", hit in the {words.part(deeds.last_hit_on)}" if deeds.last_hit_on else ""
    how = "Collapsed from loss of blood" if deeds.figure.bled_out else f"Was put out{by}"
    table = ON_A_WON_FIELD if won else ON_A_LOST_FIELD
    return f"{how}{where} (fate die {face})", table[face - 1]
