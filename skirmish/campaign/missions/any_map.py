"""The sites that missions need, found on a map that was not made for them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from msgspec import structs

from skirmish.board import Board, Cell
from skirmish.campaign.missions.ground import Survey, from_the_middle
from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.scenario import Document
from skirmish.files.scenario.bare_map import map_only_document
from skirmish.files.scenario.quick import quick_battle_on
from skirmish.files.warbands import Warband
from skirmish.model.character import Character

LEAST_WALK, LONGEST_WALK = 8, 18  # steps from home to the far site
SITE = 5  # the fewest cells


@dataclass(frozen=True)
class SurveyedMap:
    name: str
    board: Board
    zones: Mapping[str, tuple[Cell, ...]]
    blank: Document
    feature: str = "middle ground"

    def opened_for(self, figures: Iterable[Character]) -> Self:
        return self

    def document(self, data: Mapping[str, Any]) -> Document:
        return replace(self.blank, data=data)


def ground_of(where: Path | Document, name: str) -> SurveyedMap:
    """Home is where a quick battle's first side would stand, and the rest lie towards its enemy."""
    blank = where if isinstance(where, Document) else map_only_document(where)[0]
    tiled = blank.tiled
    assert tiled is not None
    scout = Warband("scout", (catalogue.profiles()["swordsman"],))
    home, enemy = (placed.at for placed in quick_battle_on(blank, [scout, scout]).figures)
    survey = Survey(tiled.board)
    out, to_enemy = survey.steps_from([home]), survey.steps_from([enemy])
    walk = min(max(out.get(enemy, 0), LEAST_WALK), LONGEST_WALK)
    if walk not in out.values():
        raise SkirmishError(f"{name} is too small for a mission. Choose a larger map.")
    far = min((cell for cell in out if out[cell] == walk), key=lambda c: to_enemy.get(c, 0))
    back = survey.steps_from([far])
    firm = [cell for cell in out if out[cell] <= walk and not tiled.board.terrain(cell).unstable]

    def nearest(from_home: float, from_far: float) -> list[Cell]:
        """The cells that are nearest to being these shares of the walk from each end."""
        misses = {
            cell: abs(out[cell] - round(from_home * walk))
            + abs(back[cell] - round(from_far * walk))
            for cell in firm or out
        }
        least = min(misses.values())
        return [cell for cell in misses if misses[cell] == least]

    key = from_the_middle(nearest(0.5, 0.5))[0]
    aside = survey.steps_from([key])
    flank = max(nearest(0.7, 0.6), key=aside.__getitem__)
    off_flank = survey.steps_from([flank])
    centres = {
        "home": home,
        "far": far,
        "key": key,
        "flank": flank,
        "exit": max(nearest(1, 0.4), key=off_flank.__getitem__),
        "stash": min(nearest(0.7, 0.35), key=off_flank.__getitem__),
    }
    zones = {site: tuple(survey.grown([cell], SITE)) for site, cell in centres.items()}
    bare = structs.replace(tiled, spawns=(), zones=())
    return SurveyedMap(name, tiled.board, zones, replace(blank, tiled=bare))
