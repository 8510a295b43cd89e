"""From `KEY=V1,V2` to a scenario for every combination of values."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from math import prod
from typing import NamedTuple

from skirmish.errors import SkirmishError
from skirmish.files.scenario import Document
from skirmish.files.typed.spelling import fold, printable, quoted
from skirmish.lab.comparison.keys import FORMS, Original, VariedKey
from skirmish.lab.comparison.rewriting import rewritten
from skirmish.model.scenario import Scenario

MOST_VARIANTS = 64

# A name may hold an equals sign, and so may a value, after a bracket or a quote.
_KEY_AND_VALUES = re.compile(r'(.+?)=([^=]*|[^=]*?[\[{"].*)', re.DOTALL)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|.', re.DOTALL)


class Variant(NamedTuple):
    settings: dict[str, str]
    scenario: Scenario

    @property
    def label(self) -> str:
        return ", ".join(f"{key}={value}" for key, value in self.settings.items())


def variants(document: Document, rules: str | None, varied: Sequence[str]) -> list[Variant]:
    """The first is the baseline. All are checked before any game is played."""
    original = Original(document, rules)
    axes: dict[str, list[str]] = {}
    keys: list[VariedKey] = []
    for text in varied:
        name, values = _axis(text)
        with _blaming(name):
            key = original.meaning(name, ",".join(values))
        if key in keys:
            raise SkirmishError(f"--vary: {quoted(name)} is given twice. List its values once.")
        if rules and key.path == ("rules", "preset"):
            raise SkirmishError("--rules and --vary both choose the preset. Leave out --rules.")
        axes[name] = values
        keys.append(key)
    if not axes:
        raise SkirmishError(f"--vary: there is nothing to compare. {FORMS}")
    if (count := prod(map(len, axes.values()))) > MOST_VARIANTS:
        raise SkirmishError(
            f"--vary: that makes {count:,} variants, and the limit is {MOST_VARIANTS}. Vary less."
        )
    made: list[Variant] = []
    for chosen in product(*axes.values()):
        settings = dict(zip(axes, chosen, strict=True))
        with _blaming(" ".join(f"{name}={value}" for name, value in settings.items())):
            meant = dict(zip(keys, chosen, strict=True))
            made.append(Variant(settings, rewritten(document, original.known, rules, meant)))
            _require_same_teams(made[0].scenario, made[-1].scenario)
    for name in (name for name in axes if len(axes[name]) > 1):
        _require_a_difference(made, name)
    return made


@contextmanager
def _blaming(what: str) -> Iterator[None]:
    """A value has one fault, however many figures it is given to."""
    try:
        yield
    except SkirmishError as error:
        raise SkirmishError(printable(f"--vary {what}: {str(error).splitlines()[0]}")) from None


def _axis(text: str) -> tuple[str, list[str]]:
    found = _KEY_AND_VALUES.fullmatch(text)
    values = _values(found[2]) if found else []
    if not (found and found[1].strip() and any(values)):
        cause = f"is not a key with its values. {FORMS}"
    elif not all(values):
        cause = "has an empty value. Join the values with commas and no spaces."
    elif len(set(map(fold, values))) < len(values):
        cause = "has a value twice. List each once."
    else:
        return found[1].strip(), values
    raise SkirmishError(f"--vary: {quoted(text)} {cause}")


def _values(listed: str) -> list[str]:
    """A comma within brackets or quotes belongs to its value."""
    values, depth = [""], 0
    for token in _TOKEN.findall(listed):
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if token == "," and depth <= 0:
            values.append("")
        else:
            values[-1] += token
    return [value.strip() for value in values]


def _require_same_teams(baseline: Scenario, other: Scenario) -> None:
    if [(s.name, s.team) for s in baseline.sides] != [(s.name, s.team) for s in other.sides]:
        raise SkirmishError(
            "its sides or teams are not the baseline's, so their wins cannot be compared. "
            "Simulate each on its own."
        )


def _require_a_difference(made: Sequence[Variant], name: str) -> None:
    """Or the result would say that something makes no difference, which was never in play."""
    alike: dict[tuple[str, ...], list[Scenario]] = defaultdict(list)
    for variant in made:
        others = tuple(value for key, value in variant.settings.items() if key != name)
        alike[others].append(variant.scenario)
    if all(each == first for first, *rest in alike.values() for each in rest):
        raise SkirmishError(
            f"--vary: every value of {quoted(name)} gives the same battle. Vary something that "
            "is in it, and that no figure overrides: `skirmish check` lists it all."
        )
