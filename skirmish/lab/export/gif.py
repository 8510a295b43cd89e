"""A battle as an animated GIF, with each line of the log as a caption."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import TypeVar

from PIL import Image

from skirmish import words
from skirmish.board import Cell
from skirmish.draw.film import Film, Take
from skirmish.engine.timeline import Timeline
from skirmish.model import events as e
from skirmish.model.apply import apply_all
from skirmish.model.state import State
from skirmish.words import Entry, Topic, Weight

Item = TypeVar("Item")

# Pillow holds every frame until it writes, at about half a megabyte each.
MOST_FRAMES = 480

# In milliseconds.
_HOLDS = {Weight.ROUTINE: 200, Weight.NOTABLE: 700, Weight.TELLING: 1200, Weight.DECISIVE: 1800}
_STRIDE, _LUNGE, _OPENING, _ENDING = 70, 140, 1500, 4000

_STRIDES_A_MOVE = 2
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
    samples = [*_evenly(takes, _FRAMES_FOR_THE_PALETTE), *wounding]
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
    return cells


def _takes(timeline: Timeline) -> Iterator[Take]:
    opening = timeline.state_at(min(timeline.length, 1))
    yield Take(opening, " against ".join(map(words.side, opening.scenario.teams)), _OPENING)
    for _, state, events in timeline.steps():
        entries = words.narrate(events, state)
        starts = sorted({entry.start for entry in entries} | {len(events)})
        for entry in entries:
            end = next(start for start in starts if start > entry.start)
            before = apply_all(state, events[: entry.start])
            yield from _takes_of(entry, before, events[entry.start : end])
    yield Take(timeline.end, words.result(timeline.end), _ENDING)


def _takes_of(entry: Entry, before: State, events: Sequence[e.Event]) -> Iterator[Take]:
    named = entry.figures[:2] if entry.weight else ()
    take = Take(before, entry.text, _HOLDS[entry.weight], entry.side, named)
    if entry.topic is Topic.SPEECH:
        speech = f"{entry.figures[0]}: “{entry.text}”" if entry.figures else entry.text
        yield take._replace(caption=speech)
        return
    moves = [event for event in events if isinstance(event, e.Moved)]
    if entry.topic in (Topic.ROUND, Topic.RESULT) or not (moves or entry.weight):
        return
    for move in moves:
        for cell in _evenly(move.path, _STRIDES_A_MOVE + 2)[1:-1]:
            yield take._replace(milliseconds=_STRIDE, stepping=(move.figure, cell))
    wounds: dict[str, int] = {}
    for event in events:
        if isinstance(event, e.Struck):
            yield take._replace(milliseconds=_LUNGE, striking=event)
        elif isinstance(event, e.Wounded):
            wounds[event.figure] = wounds.get(event.figure, 0) + event.damage
    yield take._replace(state=apply_all(before, events), wounds=tuple(wounds.items()))


def _trimmed(takes: list[Take]) -> list[Take]:
    """A long battle loses its briefest frames first: strides, then lunges, walks and misses."""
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
