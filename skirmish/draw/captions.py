"""The wounds and the few words that float up from a figure when something befalls it."""

from collections.abc import Iterable
from typing import NamedTuple, Self

from pygame import Rect, Surface

from skirmish.draw import palette
from skirmish.draw.overlays import strokes
from skirmish.model import events as e
from skirmish.model.art import Point
from skirmish.model.dice import Purpose
from skirmish.model.figure import Nerve
from skirmish.model.references import FigureId
from skirmish.model.ruleset import Severity

_SECONDS = 1.3
_FADING_SECONDS = 0.3
_RISE = 0.7  # cells a second
_BLOOD = (170, 28, 30)

_WORDS: dict[type[e.Event], str] = {
    e.Bleeding: "bleeding",
    e.Dazed: "dazed",
    e.ArmourRuined: "armour ruined",
    e.Stuck: "weapon stuck",
    e.Tangled: "tangled",
    e.Tripped: "tripped",
    e.Fell: "out",
    e.Escaped: "escaped",
    e.Left: "gone",
    e.Returned: "back",
    e.Drew: "draws a card",
    e.StoodUp: "stands up",
    e.GripChanged: "changes grip",
    e.Unstuck: "weapon free",
    e.Untangled: "free",
    e.AttackLost: "loses its attack",
    e.Staunched: "bleeding stops",
    e.SideChanged: "changes sides",
    e.Plunged: "falls",
    e.Traded: "trades",
}
_NERVES = {Nerve.STEADY: "rallies", Nerve.SHAKEN: "shaken", Nerve.FLEEING: "breaks"}
_GAITS = {e.Gait.FLIGHT: "flees"}
_MISHAPS = {e.Dropped: "dropped", e.Damaged: "damaged", e.Broken: "broken"}
_FAILURES = {
    Purpose.ACT: "fails",
    Purpose.WORK_FREE: "still caught",
    Purpose.WILL: "loses its nerve",
}


class Caption(NamedTuple):
    figure: FigureId
    words: str
    wound: bool = False
    age: float = 0

    def aged(self, seconds: float) -> Self | None:
        return self._replace(age=self.age + seconds) if self.age + seconds < _SECONDS else None

    def plate(self, cell: int) -> Surface:
        size = round(max(7 + cell / 6, cell / 4.4) * (1.5 if self.wound else 1))
        ink, fill = (palette.FOCUS, _BLOOD) if self.wound else (palette.INK, palette.PARCHMENT)
        plate = strokes.label(self.words, size, ink, fill).copy()
        plate.set_alpha(round(255 * min((_SECONDS - self.age) / _FADING_SECONDS, 1)))
        return plate


def laid_out(
    captions: Iterable[tuple[Caption, Point]], cell: int, view: Rect
) -> list[tuple[Surface, Rect]]:
    """Each over its figure's point, newest first. An older one is lifted clear of the newer."""
    plates, boxes = [], list[Rect]()
    for caption, (x, y) in captions:
        plate = caption.plate(cell)
        box = plate.get_rect(midbottom=(x, y - cell * (0.4 + _RISE * caption.age)))
        if view.collidepoint(x, y):
            box.clamp_ip(view)
        while (met := box.collidelist(boxes)) >= 0:
            box.bottom = boxes[met].top - 1
        plates.append(plate)
        boxes.append(box)
    return list(zip(plates, boxes, strict=True))


def caption_for(event: e.Event, following: e.Event | None = None) -> Caption | None:
    return _of_the_body(event, following) or _of_the_story(event, following)


def _of_the_story(event: e.Event, following: e.Event | None) -> Caption | None:
    match event:
        case e.SpellCast(figure=name, spell=spell):
            return Caption(name, spell.replace("-", " "))
        case e.Strayed(victim=name):
            return Caption(name, "stray shot")
        case e.Loaded(figure=name, loaded=True):
            return Caption(name, "reloads")
        case e.NerveTested(figure=name, passed=True) if not isinstance(following, e.NerveChanged):
            return Caption(name, "stands firm")
        case e.NerveChanged(figure=name, nerve=nerve):
            return Caption(name, _NERVES[nerve])
        case e.Fled(figure=name, cornered=cornered):
            return Caption(name, "gives up" if cornered else "fled")
        case e.Entered(placement):
            return Caption(placement.name, "arrives")
        case e.PrizeTaken(figure=name, prize=prize):
            return Caption(name, f"takes {prize}")
        case e.PrizeDropped(figure=name, prize=prize):
            return Caption(name, f"drops {prize}")
        case e.PrizeFetched(figure=name, prize=prize):
            return Caption(name, f"delivers {prize}")
    return None


def _of_the_body(event: e.Event, following: e.Event | None) -> Caption | None:
    match event:
        case e.Wounded(figure=name, damage=damage, source=source):
            cause = f" {source}" if source in (e.Source.IMPALED, e.Source.POISON) else ""
            return Caption(name, f"−{damage}{cause}", wound=True)
        case e.Bled(figure=name, damage=damage) if damage:
            return Caption(name, f"−{damage} bled", wound=True)
        case e.Blocked(defender=name):
            return Caption(name, "blocked")
        case e.Missed(defender=name, why=why) if not isinstance(following, e.Strayed):
            return Caption(name, "resists" if why is e.Miss.RESISTED else "missed")
        case e.Moved(figure=name, gait=gait) if gait not in (e.Gait.WALK, e.Gait.PLACED):
            return Caption(name, _GAITS.get(gait, gait.replace("-", " ")))
        case e.TableRead(defender=name, harm=Severity.NONE):
            return Caption(name, "no harm")
        case e.Disabled(figure=name, part=part):
            return Caption(name, f"{part.replace('-', ' ')} disabled")
        case e.Dropped() | e.Damaged() | e.Broken():
            return Caption(event.figure, f"{event.slot} {_MISHAPS[type(event)]}")
        case e.Healed(figure=name, amount=amount):
            return Caption(name, f"+{amount}")
        case e.StatusGiven(figure=name, status=status):
            return Caption(name, status.name.replace("-", " "))
        case e.StatusEnded(figure=name, status=status_name):
            return Caption(name, f"no longer {status_name}")
        case e.Readied(figure=name, gear=gear):
            return Caption(name, f"draws {gear.name}")
        case e.PickedUp(figure=name, thing=thing):
            return Caption(name, f"picks up a {thing.gear.slot}")
        case e.Rolled(figure=str(name), needs=int(needs)) if event.outcome < needs:
            return Caption(name, _FAILURES[event.purpose]) if event.purpose in _FAILURES else None
    words = _WORDS.get(type(event))
    return Caption(getattr(event, "figure"), words) if words else None  # noqa: B009
