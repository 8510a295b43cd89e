"""From `KEY=V1,V2` to a scenario for every combination of values."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from skirmish.errors import SkirmishError
from skirmish.files.scenario import Document, scenario_from
from skirmish.files.typed.spelling import fold, match, quoted
from skirmish.model.ruleset import RuleSet
from skirmish.model.scenario import Scenario

MOST_VARIANTS = 64

_FORMS = "Write rules=skirmish,crt or rules.OPTION=A,B or FIGURE.FIELD=A,B."
_LISTS = ("weapons", "at")  # commas are taken, so a plus joins their parts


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
        if _meaning(key) in map(_meaning, axes):
            raise SkirmishError(f"--vary: {quoted(key)} is given twice. List its values once.")
        if rules and _meaning(key) == "rules":
            raise SkirmishError("--rules and --vary both choose the preset. Leave out --rules.")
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
    if not key or not listed:
        cause = f"is not a key with its values. {_FORMS}"
    elif "." not in key and fold(key) != "rules":
        option = match(key, RuleSet.__struct_fields__)
        mend = f"Write rules.{key}={listed}" if option else _FORMS
        cause = f"does not say whose {quoted(key)} to vary. {mend}"
    elif not all(values):
        cause = "has an empty value. Join the values with commas and no spaces."
    elif len(set(map(fold, values))) < len(values):
        cause = "has a value twice. List each once."
    else:
        return key, values
    raise SkirmishError(f"--vary: {quoted(text)} {cause}")


def _meaning(key: str) -> str:
    """The same for every way to write one key."""
    return "rules" if fold(key) == "rules.preset" else fold(key)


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
            listed = fold(field) in _LISTS
            changes.setdefault(owner, {})[field] = value.split("+") if listed else value
    try:
        return scenario_from(document, rules=rules or None, changes=changes)
    except SkirmishError as error:
        tried = " ".join(f"{key}={value}" for key, value in settings.items())
        raise SkirmishError(f"--vary {tried}: {error}") from None
