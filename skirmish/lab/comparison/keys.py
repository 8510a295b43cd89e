"""What a `--vary` key means in one scenario."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from skirmish.errors import SkirmishError
from skirmish.files import catalogue
from skirmish.files.definitions.figures import FIGURE
from skirmish.files.definitions.library import DEFINITIONS
from skirmish.files.definitions.rules import RULES
from skirmish.files.scenario import Document, scenario_from
from skirmish.files.scenario.document import SCENARIO, SIDE
from skirmish.files.scenario.including import with_included
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import Keys, Named
from skirmish.files.typed.spelling import did_you_mean, fold, match, quoted, suggestion
from skirmish.lab.comparison.groups import entries_of, figures_of, named

FORMS = (
    "Write KEY=A,B with a key of the scenario, such as rounds or weapons.spear.size, or with "
    "rules, rules.OPTION or FIGURE.FIELD."
)


class VariedKey(NamedTuple):
    """Equal for every way to write one key."""

    path: tuple[str, ...]  # of folded words: from the top of the file, or among a figure's fields
    figures: str | None = None  # the name of the figures whose field it is


class Original:
    """The scenario as it is written, which gives each key its meaning."""

    def __init__(self, document: Document, preset: str | None) -> None:
        self.scenario = scenario_from(document, rules=preset)
        self.sides = [side.name for side in self.scenario.sides]
        self._figures = figures_of(self.scenario)
        entry = SCENARIO.read(document.data, Place(document.file))
        assert entry is not None, "it has been read once already"
        self.known = catalogue.definitions().under(with_included(entry, document.folder))
        self._entries = list(entries_of(entry, self.sides))

    def meaning(self, key: str, values: str) -> VariedKey:
        """A name may hold dots, so each dot is tried as the end of one, the last first.

        The `values` are only for the mend in a message.
        """
        words = [word.strip() for word in key.split(".")]
        if not all(words):
            raise SkirmishError(f"this is not a key. {FORMS}")
        path = tuple(map(fold, words))
        if path[0] == "rules":
            return VariedKey(("rules", "preset") if path == ("rules",) else path)
        lacking: str | None = None
        for end in range(len(words) - 1, 0, -1):
            name, rest = ".".join(key.split(".")[:end]).strip(), path[end:]
            owners = list(self._owners(name))
            for start, keys in owners:
                if match(rest[0], keys.keys):
                    return VariedKey((*start, *rest)) if start else self._of_figures(name, rest)
            if owners and not lacking:
                mend = suggestion(words[end], (k for _, keys in owners for k in keys.keys))
                lacking = f"{name} has no field {quoted(words[end])}. {mend}"
        if match(path[0], SCENARIO.keys):
            return VariedKey(self._from_the_top(path))
        raise SkirmishError(lacking or self._unknown(words, values))

    def _owners(self, name: str) -> Iterator[tuple[tuple[str, ...], Keys]]:
        """All that has this name, with its path and its keys. Figures have no path."""
        if side := match(name, self.sides):
            yield ("sides", str(self.sides.index(side) + 1)), SIDE
        if named(name, self._figures):
            yield (), FIGURE
        for kind, key in DEFINITIONS.items():
            assert isinstance(key.shape, Named) and isinstance(key.shape.item, Keys)
            if match(name, getattr(self.known, kind)):
                yield (kind, fold(name)), key.shape.item

    def _of_figures(self, name: str, path: tuple[str, ...]) -> VariedKey:
        """Only its entry in the file says how many a group has, or where it gathers."""
        if path[0] == "name":
            raise SkirmishError("a name changes nothing in a battle. Vary another field.")
        if path[0] != "count" and (path[0] != "at" or len(named(name, self._figures)) == 1):
            figure = match(name, (each.key for each in self._figures))
            return VariedKey(path, figure or fold(name))
        entries = [entry.key for entry in named(name, self._entries)]
        if not entries:
            raise SkirmishError(
                f"no entry of the file's `figures` is called {quoted(name)}. Name a group that "
                "it lists itself, and not in a warband, a budget or a map."
            )
        if len(entries) > 1:
            choices = ", ".join(f"{entry}.{path[0]}" for entry in entries[:8])
            raise SkirmishError(
                f"{quoted(name)} stands for {len(entries)} entries. Choose from: {choices}"
                f"{', ...' if entries[8:] else '.'}"
            )
        return VariedKey((*entries[0].split("."), *path))

    def _from_the_top(self, path: tuple[str, ...]) -> tuple[str, ...]:
        top, *rest = path
        if top == "sides" and rest and (side := match(rest[0], self.sides)):
            return (top, str(self.sides.index(side) + 1), *rest[1:])
        if top in DEFINITIONS and rest and not match(rest[0], known := getattr(self.known, top)):
            raise SkirmishError(
                f"none of the {top} is named {quoted(rest[0])}. {suggestion(rest[0], known)}"
            )
        return path

    def _unknown(self, words: Sequence[str], values: str) -> str:
        if len(words) > 1:
            figures = [each.key for each in self._figures]
            defined = (name for kind in DEFINITIONS for name in getattr(self.known, kind))
            names = [*defined, *SCENARIO.keys, *self.sides, *figures]
            name = ".".join(words[:-1])
            guess = did_you_mean(name, names) or did_you_mean(words[0], names)
            mend = guess.lstrip() or suggestion(name, figures)
            return f"there is no figure, group, side or definition {quoted(name)}. {mend}"
        (word,) = words
        if match(word, RULES.table.keys):
            return f"this is an option of the rules. Write rules.{word}={values}"
        if match(word, FIGURE.keys):
            example = f"{self._figures[0].key}.{word}={values}"
            return f"this does not say whose {quoted(word)}. Write FIGURE.FIELD, such as {example}"
        keys = [*SCENARIO.keys, *(f"rules.{option}" for option in RULES.table.keys)]
        return f"unknown key {quoted(word)}.{did_you_mean(word, keys, 0.6) or f' {FORMS}'}"
