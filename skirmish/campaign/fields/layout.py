"""Laying out a map: first its tactical idea, then a road and the zones, and last the scenery."""

from skirmish.board import Cell, Grid
from skirmish.campaign.fields.designs import SCENERY, Country, Idea, Piece
from skirmish.campaign.fields.dressing import dress
from skirmish.campaign.fields.luck import Luck
from skirmish.campaign.fields.marks import CLEAR
from skirmish.campaign.fields.roads import lay_road
from skirmish.campaign.fields.sketch import Plots, Siting, Sketch, plots_of
from skirmish.campaign.fields.zones import Zones, are_sound, chosen_zones, stash

HEIGHT = 13
INDOOR_WIDTH = 19  # a middle and two rooms
OUTDOOR_WIDTHS = (20, 21)
MOST_DRIFT = 2  # of a winding wing, in columns


def lay_out(grid: Grid, country: Country, idea: Idea, luck: Luck) -> tuple[Sketch, Zones] | None:
    """None if the pieces that came up leave no way through, or no room for a zone."""
    middle = luck.pick(idea.middles)
    sketch = Sketch(grid, INDOOR_WIDTH if country.indoors else luck.pick(OUTDOOR_WIDTHS), HEIGHT)
    key = _lay_idea(sketch, idea, middle, 0 if country.indoors else 1, luck)
    if country.indoors:
        _lay_end_rooms(sketch, country, luck)
    zones = chosen_zones(sketch, key, luck)
    for cells in zones.values():
        sketch.paint(cells, CLEAR)
    if not all(zones.values()):
        return None
    if idea.road and not country.indoors:
        lay_road(sketch, [[(0, zones["home"][0][1])], zones["key"], zones["exit"]], luck)
    dress(sketch, country, luck)
    zones["stash"] = stash(sketch, zones, luck)
    return (sketch, zones) if are_sound(sketch.board(), zones) else None


def _lay_idea(sketch: Sketch, idea: Idea, middle: Piece, play: int, luck: Luck) -> Cell:
    """Lays the middle and its wings, and returns the cell that is fought over.

    The middle may lie `play` rows north or south of the map's own.
    """
    left = (sketch.width - middle.width + luck.between(0, 1)) // 2
    top = (HEIGHT - middle.height + luck.between(0, 1)) // 2 + luck.between(-play, play)
    mirrored = not idea.faces_home and luck.chance(0.5)
    siting = Siting((left, top), mirrored, luck.chance(0.5))
    sketch.lay(plots_of(middle, siting, luck))
    for wing, south in zip(luck.shuffled(idea.wings), (False, True), strict=False):
        at = left, top + middle.height if south else top - wing.height
        plots = plots_of(wing, Siting(at, mirrored, south), luck)
        sketch.lay(_winding(plots, south, luck) if idea.winds else plots)
    return siting.cell(middle, middle.key or (middle.width // 2, middle.height // 2))


def _winding(plots: Plots, south: bool, luck: Luck) -> Plots:
    """A wing whose rows slide to one side as they leave the middle."""
    way, drift, drifts = luck.pick((-1, 1)), 0, {}
    for row in sorted({row for _, row in plots}, reverse=not south):
        drifts[row] = drift * way
        drift = min(MOST_DRIFT, drift + luck.chance(0.55))
    return {(column + drifts[row], row): plot for (column, row), plot in plots.items()}


def _lay_end_rooms(sketch: Sketch, country: Country, luck: Luck) -> None:
    kinds = [SCENERY[name] for name in country.scenery]
    rooms = luck.shuffled([room for kind in kinds if kind.lies == "end" for room in kind.pieces])
    for room, east in zip(rooms, (False, True), strict=False):
        at = sketch.width - room.width if east else 0, 0
        sketch.lay(plots_of(room, Siting(at, east, luck.chance(0.5)), luck))
