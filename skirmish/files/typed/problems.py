"""Collecting what is wrong with a file, so that one reading reports all of it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self

from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import fold, match, printable, quoted, suggestion

MOST_PROBLEMS = 50
WARNING = "Warning: "

KeyPath = tuple[str | int, ...]  # folded keys and list positions, from the top of a document


class Spot(NamedTuple):
    """Where a value stands in its file."""

    order: int
    label: str  # such as `line 12`


Locator = Callable[[KeyPath], Spot | None]


def unlocated(path: KeyPath) -> None:
    """The locator for values that come from no file."""


@dataclass
class Problems:
    errors: dict[str, int] = field(default_factory=dict)  # each message, with its spot's order
    warnings: list[str] = field(default_factory=list)
    failed: set[tuple[str, KeyPath]] = field(default_factory=set)
    pixels: dict[Path, int] = field(default_factory=dict)  # of each token, which share one limit

    def add(self, message: str, order: int = 0) -> None:
        """Records an error. Raises SkirmishError when there are `MOST_PROBLEMS` of them."""
        self.errors[printable(message)] = order
        if len(self.errors) >= MOST_PROBLEMS:
            raise SkirmishError(f"{self._listed()}\nMend these first: there may be more.")

    @property
    def takes_warnings(self) -> bool:
        return len(self.warnings) < MOST_PROBLEMS

    def raise_errors(self) -> None:
        if self.errors:
            raise self.as_error()

    def as_error(self) -> SkirmishError:
        warnings = (f"{WARNING}{warning}" for warning in self.warnings)
        return SkirmishError("\n".join([self._listed(), *warnings]))

    def _listed(self) -> str:
        return "\n".join(sorted(self.errors, key=self.errors.__getitem__))


@dataclass(frozen=True)
class Place:
    """A value's place in a document. `place / key` is the place of one of its parts."""

    file: str
    problems: Problems = field(default_factory=Problems)
    locate: Locator = unlocated
    keys: KeyPath = ()  # in their documented spelling, for messages
    top_keys: Collection[str] = ()  # the keys allowed at the top of the document
    folder: Path | None = None  # where the files that it names lie, if not beside `file`

    def __truediv__(self, key: str | int) -> Self:
        return replace(self, keys=(*self.keys, key))

    @property
    def path(self) -> KeyPath:
        return tuple(fold(key) if isinstance(key, str) else key for key in self.keys)

    @property
    def failed(self) -> bool:
        """Whether this value or a part of it has an error. Check it to avoid follow-on errors."""
        return bool(self.problems.failed) and (self.file, self.path) in self.problems.failed

    def error(self, cause: str) -> None:
        path = self.path
        self.problems.failed.update((self.file, path[:end]) for end in range(len(path) + 1))
        spot = self._spot()
        self.problems.add(f"{self}: {cause}", spot.order if spot else 0)

    def warn(self, cause: str) -> None:
        if self.problems.takes_warnings:
            self.problems.warnings.append(printable(f"{self}: {cause}"))

    def choose(self, word: str, choices: Iterable[str], noun: str) -> str | None:
        """The choice that a word means. If there is none, reports an error and returns None."""
        choices = choices if isinstance(choices, Collection) else list(choices)
        found = match(word, choices)
        if found is None:
            self.error(f"unknown {noun} {quoted(word)}. {suggestion(word, choices)}")
        return found

    def _spot(self) -> Spot | None:
        """Where the value is in the file. For a missing value, where its enclosing table is."""
        path = self.path
        spots = (self.locate(path[:end]) for end in range(len(path), 0, -1))
        return next((spot for spot in spots if spot), None)

    def __str__(self) -> str:
        if spot := self._spot():
            words = [key for key in self.keys if isinstance(key, str)]
            return ", ".join([self.file, spot.label, *(word[:40] for word in words[-1:])])
        steps = (f" #{key + 1}" if isinstance(key, int) else f", {key[:40]}" for key in self.keys)
        return self.file + "".join(steps)
