"""The lessons, as written under `assets/lessons`. Each goes with the scenario of its name."""

from enum import StrEnum
from functools import cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from skirmish.bots.orders import Orders
from skirmish.model.scenario import HUMAN, Scenario
from skirmish.resources import data_dir

PREFIX = "lesson-"


class ScreenPart(StrEnum):
    """A part of the screen that a step talks about, or that a lesson hides."""

    ORDER = "order"
    HAND = "hand"
    BANDS = "bands"
    TABLE = "table"
    BLUFF = "bluff"


class LessonStep(Struct, frozen=True, forbid_unknown_fields=True):
    """Said at a question where every fact in `when` holds; `not FACT` asks for the opposite."""

    when: tuple[str, ...]
    say: str
    advise: str = ""
    """How the notation of the answers to recommend begins, as in `strike` or `defend block`."""
    show: tuple[ScreenPart, ...] = ()
    on_screen: str = ""
    """Added in the window alone: `say` must make sense in the terminal too."""
    in_terminal: str = ""
    """Added in the terminal alone."""
    then_aside: bool = False
    """For a step that only tells: the first aside that fits follows it, and gives the advice."""


class CommonWords(Struct, frozen=True, forbid_unknown_fields=True):
    """For whatever a lesson has no words of its own."""

    asides: tuple[LessonStep, ...]
    """The last one fits any question."""
    warning: LessonStep
    """Said in place of any step whose defence would put the figure in needless danger."""


class Lesson(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: str
    seed: int
    idea: str
    """What to remember, said at the end."""
    steps: tuple[LessonStep, ...]
    """Each is said until the player has once done as it advises. The first that fits is taken."""
    asides: tuple[LessonStep, ...] = ()
    """Said as often as they fit, when no step does."""
    hides: frozenset[ScreenPart] = frozenset()
    """What a later lesson teaches: any of the bluff, the bands and the table."""
    rules: dict[str, str] = {}
    """The options that its words take for granted."""
    encores: tuple[str, ...] = ()
    """Presets under which to fight it again."""


@cache
def course() -> tuple[Lesson, ...]:
    """In the order in which they are taken."""
    paths = sorted((data_dir("assets") / "lessons").glob(f"{PREFIX}*.toml"))
    documents = ({"name": path.stem, **msgspec.toml.decode(path.read_bytes())} for path in paths)
    return tuple(msgspec.convert(document, Lesson) for document in documents)


@cache
def common_words() -> CommonWords:
    path = data_dir("assets") / "lessons" / "asides.toml"
    return msgspec.toml.decode(path.read_bytes(), type=CommonWords)


def lesson_of(scenario: Scenario) -> Lesson | None:
    """None too for a lesson with other seats or rules, where the coach would talk nonsense."""
    pupil, *others = (side.player for side in scenario.sides)
    if not scenario.name.startswith(PREFIX) or pupil != HUMAN or HUMAN in others:
        return None
    for lesson in course():
        suits = all(getattr(scenario.rules, key) == value for key, value in lesson.rules.items())
        if lesson.name == scenario.name and suits:
            return lesson
    return None


def seed_for(scenario: Scenario, chosen: int | None = None) -> int | None:
    """A lesson brings the dice that make its point, unless the player has chosen others."""
    lesson = lesson_of(scenario)
    return lesson.seed if lesson and chosen is None else chosen


def orders_for(scenario: Scenario, chosen: Orders) -> Orders:
    """A lesson asks even what is no real choice, or the coach could not explain it."""
    if lesson_of(scenario) is None:
        return chosen
    return replace(chosen, open_aims=False, open_defences=False, defences=False, foregone=False)


def after(lesson: Lesson) -> Lesson | None:
    return next(iter(course()[course().index(lesson) + 1 :]), None)
