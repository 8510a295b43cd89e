"""A battle's state as a picture, on any surface and with no window."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from math import copysign, dist, inf
from types import MappingProxyType

import pygame
from pygame import Rect, Surface

from skirmish.draw import miniatures, palette
from skirmish.draw.camera import Camera
from skirmish.draw.geometry import CELL
from skirmish.draw.ground import Ground
from skirmish.draw.overlays import strokes
from skirmish.draw.overlays.attention import Attention
from skirmish.draw.overlays.links import Links
from skirmish.draw.overlays.marks import Marks, draw_over, draw_under
from skirmish.draw.overlays.mists import draw_mists
from skirmish.draw.overlays.patches import patch
from skirmish.draw.overlays.relations import Relations
from skirmish.draw.overlays.signposts import signpost
from skirmish.draw.overlays.strokes import lettering, pen_for
from skirmish.draw.overlays.traces import swipe
from skirmish.draw.palette import STANDARD, Palette
from skirmish.draw.poses import Pose
from skirmish.draw.troop import Finish, Tableau, Troop, faded
from skirmish.model.art import Point
from skirmish.model.figure import Fate, Figure
from skirmish.model.objectives import Goal
from skirmish.model.references import FigureId
from skirmish.model.scenario import Scenario
from skirmish.model.state import State, opening_state

_NIGHT = (104, 116, 172)
_LANTERN = (58, 44, 14)
_TALLEST = 2.5  # cells from the middle of a miniature to the tip of its weapon
_FLAG_ROOM = 1.3 * CELL  # from the middle of a zone's name to a figure's chest
_MELEE_ROOM = 2 * CELL  # with two figures this near, it would stand in their fight
_FLAG_OFFSETS = (0, 0.5, 1.5)  # cells out from a zone's edge
_MOST_PREPARED = 2**20  # pixels of the cells under figures: 200 of them at 72 a side
_GHOST_ALPHA = 150
_LARGEST_PICTURE = 4096
_NO_MARKS = Marks()


class Scene:
    """Draws the states of one scenario. Keep it between frames: it remembers what it can.

    A replay does not `consult_rules`, which may have changed since, and so shows no engagements.
    `landmarks` are zones to mark besides those of the objectives.
    """

    def __init__(
        self,
        scenario: Scenario,
        colours: Palette = STANDARD,
        *,
        consult_rules: bool = True,
        landmarks: Collection[str] = (),
    ) -> None:
        self._landmarks = landmarks
        self.scenario, self.colours, self.consult_rules = scenario, colours, consult_rules
        self.ground = Ground(scenario.board, scenario.art)
        self.layout = self.ground.layout
        self.styles = palette.side_styles([side.name for side in scenario.sides], colours)
        self._state = opening_state(scenario)
        self._mark_objectives(self._state)
        self._relations = Relations(self._state, self.layout, consult_rules)
        self._places = self._places_in(self._state)
        self._fallen = self._fallen_in(self._state)
        self._flag_places: dict[str, Point] = {}
        self._troop: Troop | None = None

    @property
    def busy(self) -> bool:
        """Whether the last frame was too hurried to be finished, so that another is wanted."""
        return bool(self._troop and self._troop.behind) or self.ground.busy

    def draw(
        self,
        surface: Surface,
        state: State,
        camera: Camera,
        marks: Marks = _NO_MARKS,
        poses: Mapping[FigureId, Pose] = MappingProxyType({}),
        *,
        milliseconds: int = 0,
        hurry: Rect | None = None,
        table: Surface | None = None,
    ) -> None:
        """The last three are `Ground.draw`'s. Without a `table`, the caller first paints one."""
        self._turn_to(state)
        attention = Attention.of(marks, len(self._places))
        troop = self._troop_for(camera, Tableau(state, self._relations, attention, self._stakes))
        points = camera.project_all(self._places)
        points |= {name: camera.project(pose.at) for name, pose in poses.items()}
        margin = 2 * _TALLEST * camera.cell
        view = surface.get_rect().inflate(margin, margin)
        seen = {name: point for name, point in points.items() if view.collidepoint(point)}
        self.ground.draw(
            surface, camera.origin, camera.zoom, milliseconds, hurry=hurry, table=table
        )
        self._draw_fallen(surface, camera, view, poses, troop)
        draw_mists(surface, camera, state)
        if self.scenario.darkness:
            self._nightfall(surface, camera, seen)
        self._outline_zones(surface, camera)
        flags = [self._planted_flag(name, camera) for name in self._zones]
        flags = [(flag, _uncut(box, surface.get_rect())) for flag, box in flags]
        draw_under(surface, camera, state, marks, self.colours, [box for _, box in flags])
        surface.blits(flags)
        for thing in state.ground:
            lying = miniatures.dropped(thing.gear.name, camera.cell, weapons=self.scenario.weapons)
            strokes.put(surface, lying, camera.centre(thing.cell))
        self._draw_prizes(surface, camera, covered=False)
        links = Links(surface, camera, state, points, self.styles)
        if marks.blow and marks.on_foot:
            links.footprints(*marks.blow)
        if not marks.blow:  # no line vies with a blow
            if marks.pointed:
                links.engagements(self._relations.engagements(marks.pointed))
            links.intents(attention.close, only_bold=attention.crowded)
        troop.draw(surface, seen, poses, hurry)
        self._draw_prizes(surface, camera, covered=True)
        for pose in poses.values():
            if pose.swipe:
                streak = swipe(pose.swipe.thrust, pose.facing or 0, camera.cell)
                strokes.put(surface, streak, camera.project(pose.swipe.at))
        if marks.ghost:
            ghost = faded(troop.miniature(marks.ghost), _GHOST_ALPHA)
            strokes.put(surface, ghost, camera.project(self.layout.middle(marks.ghost.cells)))
        draw_over(surface, camera, state, marks, self.colours)

    def draw_signposts(self, surface: Surface, camera: Camera) -> None:
        """For the objectives that lie outside the view."""
        for name, zone in self._zones.items():
            if not zone.shows(camera):
                room = Rect(0, 0, camera.cell, 1.5 * camera.cell)
                figures = [room.move_to(center=camera.project(at)) for at in self._places.values()]
                signpost(surface, self._flag(name, camera), camera.project(zone.middle), figures)

    def prepare(self) -> None:
        """Makes one more figure's pictures, so that scrolling to it will not have to."""
        if self._troop and self._troop.finish.cell**2 * len(self._places) <= _MOST_PREPARED:
            self._troop.prepare()

    def recolour(self, colours: Palette) -> None:
        if colours != self.colours:
            self.colours, self._troop = colours, None
            self.styles = palette.side_styles(list(self.styles), colours)

    def badges(self, state: State, figure: Figure) -> list[str]:
        """The names of all the badges that tell of a figure, the most pressing first."""
        self._turn_to(state)
        stake = self._stakes.get(figure.name) if figure.fate is None else None
        return ([stake] if stake else []) + self._relations.badges(state, figure)

    def _turn_to(self, state: State) -> None:
        if state is self._state:
            return
        if state.sides is not self._state.sides:
            self._mark_objectives(state)
        self.ground.show(state.board)
        self._state = state
        if not self._relations.hold_for(state):
            self._relations = Relations(state, self.layout, self.consult_rules)
            self._places, self._flag_places = self._places_in(state), {}
            self._fallen = self._fallen_in(state)

    def _troop_for(self, camera: Camera, tableau: Tableau) -> Troop:
        if self._troop is None or self._troop.finish.cell != camera.cell:
            finish = Finish(camera.cell, self.layout.shape, self.styles, self.colours.path)
            self._troop = Troop(finish, tableau)
        self._troop.turn_to(tableau)
        return self._troop

    def _mark_objectives(self, state: State) -> None:
        goals = [goal for side in state.sides for goal in side.objectives]
        marked = [*(goal.zone for goal in goals if goal.zone), *self._landmarks]
        cells = {zone: self.scenario.zone_cells[zone] for zone in marked}
        self._zones = {zone: patch(self.layout, cells[zone]) for zone in cells}
        self.objective_cells = [cell for zone in cells for cell in cells[zone]]
        self.objective_cells += state.prizes.values()
        self._stakes = {
            goal.figure: "escorted" if goal.kind is Goal.ESCORT else "hunted"
            for goal in goals
            if goal.figure
        }

    def _places_in(self, state: State) -> dict[FigureId, Point]:
        standing = (figure for figure in state.on_board() if not figure.bled_out)
        return {figure.name: self.layout.middle(figure.cells) for figure in standing}

    def _fallen_in(self, state: State) -> dict[FigureId, Point]:
        out = [figure for figure in state.figures.values() if figure.fate is Fate.OUT]
        out += [figure for figure in state.on_board() if figure.bled_out]
        return {
            figure.name: self.layout.middle(figure.cells) for figure in out if not figure.plunged
        }

    def _draw_fallen(
        self,
        surface: Surface,
        camera: Camera,
        view: Rect,
        poses: Mapping[FigureId, Pose],
        troop: Troop,
    ) -> None:
        """They are part of the ground: every mark and every figure lies over them."""
        for name, point in camera.project_all(self._fallen).items():
            if view.collidepoint(point):
                body, falling = troop.fallen(self._state.figures[name]), poses.get(name)
                strokes.put(surface, faded(body, 255 - falling.alpha) if falling else body, point)

    def _draw_prizes(self, surface: Surface, camera: Camera, *, covered: bool) -> None:
        """One that is `covered` by a figure shows small, at its feet."""
        for cell in self._state.prizes.values():
            if (cell in self._state.occupied) == covered:
                (x, y), aside = camera.centre(cell), camera.cell * 0.3 * covered
                size = max(round(camera.cell * (0.55 if covered else 1)), 1)
                strokes.put(surface, miniatures.casket(size), (x - aside, y + aside))

    def _nightfall(self, surface: Surface, camera: Camera, seen: dict[FigureId, Point]) -> None:
        """Over the table too, since a board of hexes has no straight edge to stop at."""
        surface.fill(_NIGHT, special_flags=pygame.BLEND_RGB_MULT)
        glow = _glow(camera.cell)
        corners = [(x - glow.width / 2, y - glow.height / 2) for x, y in seen.values()]
        surface.fblits([(glow, corner) for corner in corners], pygame.BLEND_RGB_ADD)

    def _outline_zones(self, surface: Surface, camera: Camera) -> None:
        pen, colour = pen_for(camera), self.colours.zone
        for zone in self._zones.values():
            zone.outline(surface, camera, colour, 3 * pen + 1)
            zone.outline(surface, camera, palette.PARCHMENT, pen)

    def _flag(self, zone: str, camera: Camera) -> Surface:
        size, colour = lettering(camera), self.colours.zone
        return strokes.label(zone, size, palette.TEXT, colour, palette.PARCHMENT)

    def _planted_flag(self, zone: str, camera: Camera) -> tuple[Surface, Rect]:
        flag = self._flag(zone, camera)
        return flag, flag.get_rect(center=camera.project(self._flag_place(zone)))

    def _flag_place(self, zone: str) -> Point:
        """By its upper or lower edge: the first spot that no figure hides, else the roomiest."""
        if zone not in self._flag_places:
            area, figures = self._zones[zone], self._places.values()
            spots = [
                (x, y + copysign(cells * CELL, y - area.middle[1]))
                for cells in _FLAG_OFFSETS
                for x, y in area.rim
            ]

            def room(at: Point) -> float:
                return min((dist(at, (x, y - CELL / 3)) for x, y in figures), default=inf)

            def is_quiet(at: Point) -> bool:
                return sum(dist(at, figure) < _MELEE_ROOM for figure in figures) < 2

            quiet = (at for at in spots if room(at) > _FLAG_ROOM and is_quiet(at))
            clear = (at for at in spots if room(at) > _FLAG_ROOM)
            self._flag_places[zone] = next(quiet, None) or next(clear, None) or max(spots, key=room)
        return self._flag_places[zone]


def picture(
    state: State, size: tuple[int, int] | None = None, colours: Palette = STANDARD
) -> Surface:
    """The whole board, fitted to `size`; without one, at its natural size up to a limit."""
    scene = Scene(state.scenario, colours)
    if size is None:
        width, height = (length + CELL for length in scene.layout.size)
        shrink = min(_LARGEST_PICTURE / max(width, height), 1)
        size = max(round(width * shrink), 1), max(round(height * shrink), 1)
    surface, camera = Surface(size), Camera(scene.layout)
    surface.fill(palette.TABLE)
    camera.fit(size)
    scene.draw(surface, state, camera)
    return surface


@lru_cache(maxsize=2)
def _glow(cell: int) -> Surface:
    """The pool of light in which a figure stands at night."""
    radius = round(cell * 1.3)
    glow = Surface((2 * radius, 2 * radius))
    for ring in range(radius, 0, -1):
        light = palette.mix(_LANTERN, (0, 0, 0), (ring / radius) ** 1.5)
        pygame.draw.circle(glow, light, (radius, radius), ring)
    return glow


def _uncut(box: Rect, view: Rect) -> Rect:
    """Moved in, if the edge of the view would cut it."""
    return box.clamp(view) if box.colliderect(view) else box
