"""`skirmish render`: a picture of a map, a scenario, or any moment of a saved battle."""

from io import BytesIO
from pathlib import Path

from skirmish.cli.arguments import document_argument, is_save, record_argument
from skirmish.cli.destinations import require_writable
from skirmish.cli.output import say
from skirmish.engine.timeline import Timeline
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.paths import is_folder
from skirmish.files.scenario import examine
from skirmish.model.state import State, opening_state

_FORMATS = (".png", ".jpg", ".jpeg", ".bmp", ".tga")


def render(file: str, *, out: Path, map_only: bool = False, at: int | None = None) -> None:
    """Draw a map, a scenario or a saved battle to a picture.

    Parameters
    ----------
    file
        A built-in scenario's name, a scenario file, a Tiled map or a saved battle.
    out
        The picture to write, such as ford.png.
    map_only
        Draw the map's tile and image layers alone, at its own scale, on a clear ground.
    at
        Draw a saved battle after this many actions: 0 is the start. The default is its end.
    """
    if out.suffix.lower() not in _FORMATS:
        raise SkirmishError(f"--out {out}: that is not a picture's name. End it with .png.")
    state = _saved_state(file, at) if is_save(file) else _first_state(file, at)
    if not is_folder(out.parent):
        raise SkirmishError(f"--out {out}: there is no such folder. Name a folder that exists.")
    require_writable("--out", out)

    import pygame

    from skirmish.draw.ground import map_picture
    from skirmish.draw.scene import picture

    scenario = state.scenario
    drawn = map_picture(scenario.board, scenario.art) if map_only else picture(state)
    # pygame does not notice when its own write to a file fails.
    file_in_memory = BytesIO()
    pygame.image.save(drawn, file_in_memory, f"picture{out.suffix.lower()}")
    with explaining(out, "the picture"):
        write_atomically(out, file_in_memory.getvalue())
    say(f"Wrote {out} ({drawn.width} x {drawn.height}).")


def _first_state(file: str, at: int | None) -> State:
    if at:
        raise SkirmishError(
            f"{file}: --at {at} needs a saved battle, and this is one that has not begun. "
            "Leave out --at, or name a .skirmish file."
        )
    return opening_state(examine(document_argument(file)).scenario)


def _saved_state(file: str, at: int | None) -> State:
    timeline = Timeline(record_argument(file, at))
    return timeline.end if at is None else timeline.state_at(at)
