"""A campaign file once it has been read and checked."""

from dataclasses import dataclass, field
from pathlib import Path

from skirmish.files.definitions.library import Definitions
from skirmish.files.references import Reference
from skirmish.model.character import Character


@dataclass(frozen=True)
class Branch:
    """What follows a battle, or an answer. With `options`, the chosen one says where to go."""

    next: str | None = None  # a chapter's name; None for the end
    text: str = ""
    joins: tuple[Character, ...] = ()
    question: str = ""
    options: tuple["Branch", ...] = ()
    answer: str = ""  # what an option is called

    @property
    def ways(self) -> tuple["Branch", ...]:
        """The branches whose `next` counts."""
        return self.options or (self,)


@dataclass(frozen=True)
class Chapter:
    """One battle of a story. It may be fought more than once, but nobody joins twice."""

    name: str
    scenario: Path
    title: str = ""
    intro: str = ""
    joins: tuple[Character, ...] = ()  # before the battle
    won: Branch = Branch()
    lost: Branch = Branch()  # or drawn


@dataclass(frozen=True)
class Story:
    """Every member, whenever it joins, has an id and a name that no other has."""

    path: Path
    title: str
    side: str
    company: tuple[Character, ...]
    chapters: tuple[Chapter, ...]  # it begins with the first
    intro: str = ""
    difficulty: str | None = None
    heroes: frozenset[str] = frozenset()  # the ids of those who may be put out, but never die
    victory: str = ""  # the ending, if the last battle was won
    defeat: str = ""
    files: tuple[Path, ...] = ()  # itself, and all that it names, directly or not
    references: tuple[Reference, ...] = field(default=(), repr=False, compare=False)
    warnings: tuple[str, ...] = ()
    # What members may carry from one battle to the next.
    known: Definitions = field(default_factory=Definitions, repr=False)

    @property
    def name(self) -> str:
        return self.path.stem

    def chapter(self, name: str) -> Chapter:
        return {chapter.name: chapter for chapter in self.chapters}[name]

    @property
    def cast(self) -> tuple[Character, ...]:
        """Everyone who may ever serve, as they are when they join."""
        cast = list(self.company)
        for chapter in self.chapters:
            cast += chapter.joins
            for branch in (chapter.won, chapter.lost):
                cast += [*branch.joins, *(one for way in branch.options for one in way.joins)]
        return tuple(cast)
