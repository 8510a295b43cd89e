"""From `KEY=V1,V2` to a scenario for every combination of values."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from skirmish.errors import SkirmishError
from skirmish.files.scenario import Document, scenario_from
from skirmish.files.typed.spelling import fold, quoted
from skirmish.model.scenario import Scenario

MOST_VARIANTS = 64

_FORMS = "Write rules=skirmish,crt or rules.OPTION=A,B or FIGURE.FIELD=A,B."


class Variant(NamedTuple):
    settings: dict[str, str]
    scenario: Scenario

    @property
    def label(self) -> str:
        return ", ".join(f"{key}={value}" for key, value in self.settings.items())


def variants(document: Document, rules: str | None, varied: Sequence[str]) -> list[Variant]:
    """The first is the baseline. All are checked before any game is played."""
    axes: dict[str, list[str]] = {}
    for text in varied:
        key, values = _axis(text)
        if fold(key) in map(fold, axes):
            raise SkirmishError(f"--vary: {quoted(key)} is given twice. List its values once.")
        axes[key] = values
    if not axes:
        raise SkirmishError(f"--vary: there is nothing to compare. {_FORMS}")
    if (count := prod(map(len, axes.values()))) > MOST_VARIANTS:
        raise SkirmishError(
            f"--vary: that makes {count:,} variants, and the limit is {MOST_VARIANTS}. Vary less."
        )
    every = (dict(zip(axes, values, strict=True)) for values in product(*axes.values()))
    return [Variant(settings, _scenario(document, rules, settings)) for settings in every]


def _axis(text: str) -> tuple[str, list[str]]:
    key, _, listed = (part.strip() for part in text.rpartition("="))
    values = [value.strip() for value in listed.split(",")]
    if not all(values) or ("." not in key and fold(key) != "rules"):
        raise SkirmishError(f"--vary: {quoted(text)} is not a key with its values. {_FORMS}")
    return key, values


def _scenario(document: Document, preset: str | None, settings: dict[str, str]) -> Scenario:
    rules = {"preset": preset} if preset else {}
    changes: dict[str, dict[str, object]] = {}
    for key, value in settings.items():
        owner, _, field = key.rpartition(".")
        if not owner:
            rules["preset"] = value
        elif fold(owner) == "rules":
            rules[field] = value
        else:
            listed = fold(field) == "weapons"  # commas are taken, so a plus joins them
            changes.setdefault(owner, {})[field] = value.split("+") if listed else value
    try:
        return scenario_from(document, rules=rules or None, changes=changes)
    except SkirmishError as error:
        tried = " ".join(f"{key}={value}" for key, value in settings.items())
        raise SkirmishError(f"--vary {tried}: {error}") from None
