"""Where a mission's figures start, and the sites that it adds to a map's own."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import chain
from math import dist, inf
from random import Random

from skirmish.board import Cell, Size
from skirmish.board.bases import SIZE_STEP
from skirmish.campaign.missions.ground import Survey, from_the_middle
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.scenario.regions import Regions
from skirmish.files.typed.spelling import quoted
from skirmish.model.character import Character

Sites = Mapping[str, Sequence[Cell]]

CAMP = 24  # the fewest cells that a side has to deploy on
APART = 3  # steps from our camp to the nearest enemy, where the map has the room
SMALL_SITE = 5  # cells
OFF_THE_KEY = 2  # steps
REAR_DEPTH = 3  # steps from the middle of home
PITS = 9
PIT_REACH = 6  # steps from the key site
PITS_APART = 3
ALL_BASES = (Size.MEDIUM, Size.LARGE, Size.HUGE)


class Muster:
    """Draws both sides up. `places` are by id, and `camps` hold the cells that each may use."""

    def __init__(self, survey: Survey, sites: Sites) -> None:
        self._survey, self._sites = survey, sites
        self.places: dict[str, Cell] = {}
        self.camps: tuple[set[Cell], set[Cell]] = (set(), set())

    def draw_up(
        self,
        ours: Sequence[Character],
        our_site: str,
        theirs: Sequence[Character],
        their_sites: Sequence[str],
    ) -> None:
        survey, taken = self._survey, set[Cell]()
        camp = survey.grown(self._sites[our_site], CAMP)
        self._form(ours, our_site, their_sites[0], taken, ())
        our_camp = {*camp, *taken}
        too_near = survey.within(our_camp, APART - 1)
        for number, site in enumerate(their_sites):
            self._form(theirs[number :: len(their_sites)], site, our_site, taken, too_near)
        held = set(self._under(theirs))
        self.camps = (our_camp - held, held | (survey.within(held, 1) - too_near))

    def move(self, figures: Sequence[Character], chosen: Mapping[str, Cell], side: int) -> None:
        """Puts some of a side where their player chose. Any who are in the way stand aside."""
        board, camp = self._survey.board, self.camps[side]
        taken: set[Cell] = set()
        for figure in (each for each in figures if each.id in chosen):
            column, row = chosen[figure.id]
            cells = board.grid.footprint((column, row), figure.base)
            if not (camp.issuperset(cells) and taken.isdisjoint(cells)):
                raise SkirmishError(
                    f"{figure.name} cannot start at {quoted([column, row])}. Choose a free place "
                    "in its side's starting ground."
                )
            self.places[figure.id] = column, row
            taken.update(cells)
        others = [each for each in figures if each.id not in chosen]
        displaced = [each for each in others if not taken.isdisjoint(self._under([each]))]
        taken.update(self.camps[1 - side], self._under(others))
        for figure in displaced:
            self.places[figure.id] = self._survey.room(figure.base, [self.places[figure.id]], taken)

    def _form(
        self,
        figures: Sequence[Character],
        site: str,
        facing: str,
        taken: set[Cell],
        shunned: Collection[Cell],
    ) -> None:
        """Big bases find room first. Of the rest, shields stand in front and bows behind."""
        survey, near = self._survey, from_the_middle(self._sites[site])
        small = [each for each in figures if SIZE_STEP[each.base] <= 0]
        for figure in sorted(figures, key=lambda each: -SIZE_STEP[each.base]):
            self.places[figure.id] = survey.room(figure.base, near, taken, shunned)
        steps = survey.steps_from(self._sites[facing])
        cells = sorted((self.places[each.id] for each in small), key=lambda c: steps.get(c, 0))
        for figure, cell in zip(sorted(small, key=_keeps_back), cells, strict=True):
            self.places[figure.id] = cell

    def _under(self, figures: Sequence[Character]) -> Iterator[Cell]:
        footprint = self._survey.board.grid.footprint
        return chain(*(footprint(self.places[each.id], each.base) for each in figures))


def _keeps_back(character: Character) -> tuple[bool, bool]:
    weapon = catalogue.weapons().get(next(iter(character.weapons), ""))
    return bool(character.spells or not weapon or not weapon.strikes), character.shield == "none"


def sites_of(survey: Survey, zones: Mapping[str, Collection[Cell]]) -> dict[str, list[Cell]]:
    """A map's own sites, and three more.

    `near` and `beyond` are just short of the key site and just past it, on the way from home.
    `rear` is the ground behind home.
    """
    sites = {name: sorted(cells) for name, cells in zones.items()}
    key = survey.steps_from(sites["key"])
    for name, end in (("near", "home"), ("beyond", "far")):
        steps = survey.steps_from(from_the_middle(sites[end])[:1])
        way = min(key, key=lambda cell: (abs(key[cell] - OFF_THE_KEY), steps.get(cell, inf)))
        sites[name] = survey.grown([way], SMALL_SITE)
    far, home = survey.steps_from(sites["far"]), from_the_middle(sites["home"])[0]
    behind = sorted(survey.within([home], REAR_DEPTH), key=lambda cell: (dist(cell, home), cell))
    sites["rear"] = sorted(behind, key=lambda cell: -far.get(cell, 0))[:SMALL_SITE]
    return sites


def prize_cells(survey: Survey, site: Sequence[Cell], count: int) -> list[Cell]:
    """As far from each other as the site allows."""
    area = survey.grown(site, count)
    cells = from_the_middle(area)[:1]
    while len(cells) < min(count, len(area)):
        cells.append(max(area, key=lambda cell: min(dist(cell, other) for other in cells)))
    return cells


def pits(survey: Survey, sites: Sites, rng: Random) -> list[Cell]:
    """Cells around the key site that can fall in, and still leave every base its way about."""
    board, chasm = survey.board.with_doors_open, catalogue.terrains()["chasm"]
    near = sorted(survey.within(sites["key"], PIT_REACH) - {*sites["home"], *sites["flank"]})
    rng.shuffle(near)
    found: list[Cell] = []
    for cell in near:
        terrain = board.terrain(cell)
        if terrain.cost != 1 or terrain.door:
            continue
        if any(board.grid.distance(cell, pit) < PITS_APART for pit in found):
            continue
        after = Regions(board.with_terrain([*found, cell], chasm))
        if all(_still_joined(survey.regions, after, base, cell) for base in ALL_BASES):
            found.append(cell)
        if len(found) == PITS:
            break
    return found


def _still_joined(before: Regions, after: Regions, base: Size, near: Cell) -> bool:
    """Whether all the places that were joined, and that a base still fits, are joined yet."""
    pairs = {(before.region(at, base), after.region(at, base)) for at in after.places(base, near)}
    return len(pairs) == len({region for region, _ in pairs})
