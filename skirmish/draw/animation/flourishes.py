"""What flies and bursts over the figures: missiles, spells, traded cards and prizes."""

from collections.abc import Iterable
from math import pi, sin, sqrt

from pygame import Surface, Vector2

from skirmish.board import Cell
from skirmish.draw import miniatures, props
from skirmish.draw.animation.beat import Beat
from skirmish.draw.animation.motes import colour_of, draw_burst, mote, put_faded
from skirmish.draw.animation.posing import place_of
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import CELL
from skirmish.draw.magic import Aura
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.traces import swipe
from skirmish.draw.palette import FOCUS
from skirmish.model import events as e
from skirmish.model.references import FigureId

_CHEST = Vector2(0, -0.12 * CELL)
# Where a miss may land, in cells: beyond its target and to one side, or else short of it.
_WIDE = ((0.8, 0.7), (0.8, -0.7), (0, 0.9), (0, -0.9), (-0.9, 0.2))
_ARCH = {"crossbow": 0.03, "bow": 0.1}  # a flight's height, as a share of its length
_LOB = 0.14
_FLIES_STRAIGHT = ("bow", "crossbow", "sling", "javelin", "spear", "pike", "lance", "dagger")
_TRAIL, _TRAIL_STEP = 6, 0.035


def draw_flourishes(surface: Surface, camera: Camera, beat: Beat, progress: float) -> None:
    state, layout = beat.state, camera.layout
    match beat.event, beat.opening:
        case e.SpellCast(), _:
            _draw_spell(surface, camera, beat, progress)
            return
        case _, e.Loosed(weapon=weapon) if beat.flight:
            _draw_shot(surface, camera, beat, weapon, progress)
        case e.Traded(leader, friend), _:
            ends = [place_of(state, layout, name) + _CHEST for name in (leader, friend)]
            for (start, end), arch in ((ends, 0.4), (ends[::-1], -0.15)):
                card = props.card_back(max(camera.cell * 3 // 5, 8))
                strokes.put(surface, card, _seen(camera, _along(start, end, progress, arch)))
        case e.PrizeTaken(name, prize), _:
            start, end = (
                Vector2(layout.centre(beat.before.prizes[prize])),
                place_of(state, layout, name),
            )
            at = _along(start, end, progress, 0.6)
            strokes.put(surface, miniatures.casket(camera.cell), _seen(camera, at))
        case e.PrizeFetched(name), _:
            at = place_of(state, layout, name) - (0, CELL * sqrt(progress))
            casket = miniatures.casket(camera.cell)
            put_faded(surface, casket, Vector2(_seen(camera, at)), 3 * (1 - progress))
    if beat.aura:
        _draw_aura(surface, camera, beat, beat.aura, progress)


def _draw_aura(surface: Surface, camera: Camera, beat: Beat, aura: Aura, progress: float) -> None:
    event, state = beat.event, beat.state
    match event:
        case e.MistRose(cells=cells) | e.TerrainChanged(cells=cells) | e.DoorSwung(cells=cells):
            draw_burst(surface, camera, aura, _centres(camera, cells), progress)
        case e.MistCleared():
            then, now = ({at for m in s.mists for at in m.cells} for s in (beat.before, state))
            draw_burst(surface, camera, aura, _centres(camera, sorted(then - now)), progress)
        case _:
            name: FigureId = (
                event.placement.name if isinstance(event, e.Entered) else getattr(event, "figure")  # noqa: B009
            )
            place, span = place_of(state, camera.layout, name), len(state.figures[name].cells)
            draw_burst(surface, camera, aura, [place], progress, sqrt(span))


def _draw_spell(surface: Surface, camera: Camera, beat: Beat, progress: float) -> None:
    cast, aura = beat.event, beat.aura
    assert isinstance(cast, e.SpellCast)
    assert aura
    start, end = (place_of(beat.state, camera.layout, name) + _CHEST for name in cast.parties)
    if progress < beat.arrival:
        for behind in reversed(range(_TRAIL)):
            if (share := progress / beat.arrival - behind * _TRAIL_STEP) >= 0:
                orb = mote("orb", round(camera.cell * (0.7 - 0.09 * behind)) + 2, colour_of(aura))
                at = Vector2(_seen(camera, _along(start, end, share, 0.05)))
                put_faded(surface, orb, at, 1 - behind / _TRAIL)
        return
    progress = (progress - beat.arrival) / (1 - beat.arrival)
    if len(cast.cells) > len(beat.state.figures[cast.target].cells) and aura is not Aura.MIST:
        # A dome on every cell would hide who is under one.
        spread = Aura.GLITTER if aura is Aura.WARD else aura
        draw_burst(surface, camera, spread, _centres(camera, cast.cells), progress)
    else:
        orb = mote("orb", camera.cell + 2, colour_of(aura))
        put_faded(surface, orb, Vector2(_seen(camera, end)), 1 - progress)


def _draw_shot(surface: Surface, camera: Camera, beat: Beat, weapon: str, progress: float) -> None:
    assert beat.flight
    state, hits = beat.state, isinstance(beat.event, e.Landed)
    start, end = (place_of(state, camera.layout, name) + _CHEST for name in beat.flight)
    heading = (end - start).as_polar()[1]
    if not hits:  # a thrown weapon must come down where it then lies
        end = end - _CHEST * 3 if beat.throws else _wide_of(beat, camera, end, heading)
    if progress >= beat.arrival:
        since = (progress - beat.arrival) / (1 - beat.arrival)
        if hits:
            spark = swipe(True, heading, camera.cell)
            put_faded(surface, spark, Vector2(_seen(camera, end)), 2 * (1 - since))
        else:
            draw_burst(surface, camera, Aura.DUST, [end], since, 0.6)
        return
    weapons, share = state.scenario.weapons, progress / beat.arrival
    part = miniatures.weapon_part(weapon, weapons)
    arch = _ARCH.get(part, _LOB)
    tail, at, ahead = (_along(start, end, max(share + n, 0), arch) for n in (-0.16, 0, 0.01))
    strokes.line(surface, FOCUS, _seen(camera, tail), _seen(camera, at), 1)
    turn = (ahead - at).as_polar()[1] if part in _FLIES_STRAIGHT else share * 900
    picture = miniatures.in_flight(part, turn, camera.cell, thrown=beat.throws)
    strokes.put(surface, picture, _seen(camera, at))


def _wide_of(beat: Beat, camera: Camera, target: Vector2, heading: float) -> Vector2:
    """On empty ground if there is any, lest it seem to hit a neighbour."""
    spots = [target + Vector2(aside).rotate(heading) * CELL for aside in _WIDE]
    taken = beat.state.occupied
    return next((at for at in spots if camera.layout.cell_at((at.x, at.y)) not in taken), spots[0])


def _along(start: Vector2, end: Vector2, share: float, arch: float) -> Vector2:
    height = start.distance_to(end) * arch * sin(share * pi)
    return start + (end - start) * share - (0, height)


def _seen(camera: Camera, at: Vector2) -> tuple[float, float]:
    return camera.project((at.x, at.y))


def _centres(camera: Camera, cells: Iterable[Cell]) -> list[Vector2]:
    return [Vector2(camera.layout.centre(cell)) for cell in cells]
