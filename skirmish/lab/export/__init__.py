"""A battle in forms that can be shared with someone who does not have the game."""

from collections.abc import Callable
from pathlib import Path

from skirmish.engine.timeline import Timeline
from skirmish.errors import SkirmishError
from skirmish.files.atomic import explaining, write_atomically
from skirmish.files.paths import expanded
from skirmish.lab.export.chronicle import chronicle


def _gif(timeline: Timeline) -> bytes:
    from skirmish.lab.export.gif import gif  # late: a chronicle has no need of pygame

    return gif(timeline)


_FORMS: dict[str, Callable[[Timeline], bytes]] = {
    ".gif": _gif,
    ".md": lambda timeline: chronicle(timeline).encode(),
}


def export(timeline: Timeline, path: Path) -> None:
    """The path's ending chooses the form."""
    form = _FORMS.get(path.suffix.lower())
    if form is None:
        raise SkirmishError(
            f"{path}: there is no such kind of export. End the name in .gif for an animation, "
            "or in .md for a chronicle."
        )
    content = form(timeline)
    with explaining(path, "the export"):
        write_atomically(expanded(path), content)
