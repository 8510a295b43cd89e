"""A battle as an animated GIF, with each line of the log as a caption."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import pairwise
from typing import TypeVar

from PIL import Image

from skirmish import words
from skirmish.board import Cell
from skirmish.draw.animation import Beat, beats
from skirmish.draw.film import Film, Take
from skirmish.draw.speech import reading_seconds
from skirmish.engine.timeline import Timeline
from skirmish.model import events as e
from skirmish.words import Entry, Topic, Weight

Item = TypeVar("Item")

# Pillow holds every frame until it writes, at about half a megabyte each.
MOST_FRAMES = 480

# In milliseconds.
_HOLDS = {Weight.ROUTINE: 200, Weight.NOTABLE: 700, Weight.TELLING: 1200, Weight.DECISIVE: 1800}
_STRIDE, _LUNGE, _OPENING, _ENDING = 70, 140, 1500, 4000

_STRIDES_A_MOVE = 2
_FLOURISH, _MOST_A_FLOURISH = 110, 6  # milliseconds a frame, and frames
_MID_FLIGHT = 210  # longer than a walk's frame, so that a trimmed film still shows what flew
_FLOURISHES = (e.Plunged, e.Fled, e.Traded, e.PrizeTaken)  # besides what flies or bursts
_FRAMES_FOR_THE_PALETTE = 6
_UNSETTLED = 0.002  # the share of pixels that may still change colour when refining stops
_COLOURS = 255  # the last index is left for "as in the frame before", which keeps the file small


def gif(timeline: Timeline) -> bytes:
    takes = _trimmed(list(_takes(timeline)))
    film = Film(timeline.record.scenario, _trodden(timeline))
    colours = _palette(film, takes)
    # Dithering would make still ground shimmer, and the file many times larger.
    frames = (
        _picture(film, take).quantize(palette=colours, dither=Image.Dither.NONE) for take in takes
    )
    file = BytesIO()
    durations = [take.milliseconds for take in takes]
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=durations, loop=0)
    return file.getvalue()


def _picture(film: Film, take: Take) -> Image.Image:
    return Image.frombytes("RGB", film.size, film.frame(take))


def _palette(film: Film, takes: Sequence[Take]) -> Image.Image:
    """One for the whole film, so that no colour flickers."""
    wounding = [take for take in takes if take.wounds][:2]
    bursts = {take.moment[0].aura: take for take in takes if take.moment and take.moment[1] < 0.7}
    samples = [*_evenly(takes, _FRAMES_FOR_THE_PALETTE), *wounding, *bursts.values()]
    width, height = film.size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for index, take in enumerate(samples):
        sheet.paste(_picture(film, take), (0, height * index))
    sheet = sheet.resize((width // 2, sheet.height // 2), Image.Resampling.NEAREST)
    # Median cut would spend every colour on the ground, and leave the figures grey. Coverage
    # alone picks extremes, which tint whole fields: k-means draws each to the middle of its pixels.
    unsettled = round(sheet.width * sheet.height * _UNSETTLED)
    return sheet.quantize(_COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=unsettled)


def _trodden(timeline: Timeline) -> set[Cell]:
    cells = {*timeline.state_at(0).occupied, *timeline.state_at(min(timeline.length, 1)).occupied}
    for events in timeline.actions:
        cells.update(event.path[-1] for event in events if isinstance(event, e.Moved))
        cells.update(event.placement.at for event in events if isinstance(event, e.Entered))
        cells.update(event.at for event in events if isinstance(event, e.Returned))
    return cells


def _takes(timeline: Timeline) -> Iterator[Take]:
    opening = timeline.state_at(min(timeline.length, 1))
    yield Take(opening, " against ".join(map(words.side, opening.scenario.teams)), _OPENING)
    for _, state, events in timeline.steps():
        entries, played = words.narrate(events, state), list(beats(state, events))
        starts = sorted({entry.start for entry in entries} | {len(events)})
        yield from _speeches(played[: starts[0]])
        for start, end in pairwise(starts):
            # Of several entries for the same events, only the first acts them out.
            for order, entry in enumerate(each for each in entries if each.start == start):
                yield from _takes_of(entry, played[start:end], again=order > 0)
            yield from _speeches(played[start:end])
    yield Take(timeline.end, words.result(timeline.end), _ENDING)


def _speeches(played: Sequence[Beat]) -> Iterator[Take]:
    for beat in played:
        if isinstance(said := beat.event, e.Said):
            yield Take(beat.state, "", round(reading_seconds(said) * 1000), speech=said)


def _takes_of(entry: Entry, played: Sequence[Beat], *, again: bool) -> Iterator[Take]:
    named = entry.figures[:2] if entry.weight else ()
    take = Take(played[0].before, entry.text, _HOLDS[entry.weight], entry.side, named)
    if entry.topic in (Topic.ROUND, Topic.RESULT) or isinstance(played[0].event, e.Said):
        return
    if entry.topic is Topic.SPEECH:
        yield take._replace(caption=entry.quoted)
        return
    action = [] if again else [each for beat in played for each in _acted_out(take, beat)]
    events = [beat.event for beat in played]
    if action or entry.weight or any(isinstance(event, e.Moved) for event in events):
        wounds: dict[str, int] = {}
        for event in events:
            if isinstance(event, e.Wounded):
                wounds[event.figure] = wounds.get(event.figure, 0) + event.damage
        yield from action
        yield take._replace(state=played[-1].state, wounds=tuple(wounds.items()))


def _acted_out(take: Take, beat: Beat) -> Iterator[Take]:
    event = beat.event
    if beat.flight or beat.aura or isinstance(event, _FLOURISHES):
        # What a spell then does to each figure is told by the caption, and a glimpse will do.
        echo = isinstance(beat.opening, e.SpellCast) and event is not beat.opening
        frames = min(round(beat.seconds * 1000 / _FLOURISH), 2 if echo else _MOST_A_FLOURISH)
        for frame in range(frames):
            progress = (frame + 1) / (frames + 1)
            lasts = _MID_FLIGHT if beat.flight and frame == (frames - 1) // 3 else _FLOURISH
            shown, moment = beat.shown(progress), (beat, progress)
            yield take._replace(state=shown, milliseconds=lasts, moment=moment)
    elif isinstance(event, e.Moved):
        for cell in _evenly(event.path, _STRIDES_A_MOVE + 2)[1:-1]:
            yield take._replace(milliseconds=_STRIDE, stepping=(event.figure, cell))
    elif isinstance(event, e.Struck) and take.milliseconds > _HOLDS[Weight.ROUTINE]:
        yield take._replace(milliseconds=_LUNGE, striking=event)


def _trimmed(takes: list[Take]) -> list[Take]:
    """A long battle loses its briefest frames first: strides, bursts, lunges, then walks."""
    for length in sorted({take.milliseconds for take in takes}):
        if len(takes) <= MOST_FRAMES or length >= _HOLDS[Weight.TELLING]:
            break
        takes = [take for take in takes if take.milliseconds > length]
    return list(_evenly(takes, MOST_FRAMES))


def _evenly(items: Sequence[Item], most: int) -> Sequence[Item]:
    """No more than `most`, the first and the last among them."""
    if len(items) <= most:
        return items
    return [items[index * (len(items) - 1) // (most - 1)] for index in range(most)]
