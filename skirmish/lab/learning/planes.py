"""What a side knows, as a picture of the board with a plane for each fact."""

import numpy as np
from numpy.typing import NDArray

from skirmish.board import Board
from skirmish.board.board import MAX_HEIGHT
from skirmish.engine.seen_figures import CONDITIONS
from skirmish.engine.view import View
from skirmish.model.body import Part, Zone
from skirmish.model.decisions import Kind

Planes = NDArray[np.float32]

_GROUND = ("cost", "blocks-lines", "cover", "unstable", "deadly", "height")
_GOALS = ("our-zone", "their-zone", "prize", "marked")
_WHO = ("ours", "ally", "enemy", "asked", "opponent", "waiting", "place")
_NUMBERS = ("health", "max-health", "score", "cards")
_AIMS = tuple(dict.fromkeys(f"aim:{aim}" for aim in (*Zone, *Part)))
_KINDS = tuple(f"kind:{kind}" for kind in Kind)
PLANES = (*_GROUND, *_GOALS, *_WHO, *_NUMBERS, *CONDITIONS, "round", *_KINDS, *_AIMS)
_AT = {name: index for index, name in enumerate(PLANES)}

LARGE = 32  # costs, health, scores and hands are shares of this, and stop at it


def planes_of(view: View, places: int) -> Planes:
    """Rows by columns by `PLANES`, each from 0 to 1. `places` is how many figures may take part."""
    state, decision = view.state, view.decision
    planes = np.zeros((state.board.height, state.board.width, len(PLANES)), np.float32)
    planes[..., : len(_GROUND)] = _ground(state.board)
    _add_goals(planes, view)
    _add_figures(planes, view, places)
    planes[..., _AT["round"]] = state.round / state.scenario.rounds
    if decision:
        planes[..., _AT[f"kind:{decision.kind}"]] = 1
    if aim := view.aim:
        planes[..., _AT[f"aim:{aim}"]] = 1
    return planes.clip(0, 1, out=planes)


def _ground(board: Board) -> Planes:
    kinds = [
        (
            *((each.cost or LARGE) / LARGE, each.blocks_lines, each.cover),
            *(each.unstable, each.deadly, each.height / MAX_HEIGHT),
        )
        for each in board.terrains
    ]
    cells = np.frombuffer(board.cells, np.uint8).reshape(board.height, board.width)
    return np.array(kinds, np.float32)[cells]


def _add_goals(planes: Planes, view: View) -> None:
    marks = [("prize", cell) for cell in view.prizes.values()]
    for side in view.state.sides:
        plane = "our-zone" if side.team == view.team else "their-zone"
        for objective in side.objectives:
            marks += [(plane, cell) for cell in view.zones.get(objective.zone or "", ())]
            if marked := view.figures.get(objective.figure or ""):
                marks += [("marked", cell) for cell in marked.cells]
    marks += [("prize", each.cell) for each in view.figures.values() if each.prizes]
    for plane, (column, row) in marks:
        planes[row, column, _AT[plane]] = 1


def _add_figures(planes: Planes, view: View, places: int) -> None:
    state, decision = view.state, view.decision
    for place, name in enumerate(state.figures, 1):
        if not (figure := view.figures.get(name)):
            continue
        facts = {
            "ours": figure.side == view.side,
            "ally": figure.side != view.side and figure.team == view.team,
            "enemy": figure.team != view.team,
            "asked": bool(decision and decision.figure == name),
            "opponent": bool(decision and decision.other == name),
            "waiting": name in state.waiting,
            "place": place / places,
            "health": figure.health / LARGE,
            "max-health": figure.max_health / LARGE,
            "score": figure.score / LARGE,
            "cards": len(state.figures[name].standing.cards) / LARGE,
            **dict.fromkeys(figure.conditions.intersection(CONDITIONS), 1),
        }
        for column, row in figure.cells:
            planes[row, column, [_AT[fact] for fact in facts]] = list(facts.values())
