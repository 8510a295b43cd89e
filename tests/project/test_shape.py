"""Promises about the shape of the code that no other test would notice breaking."""

import ast
import inspect
from collections import Counter
from enum import Enum
from functools import cache
from pathlib import Path
from typing import get_args

import pytest
from msgspec import Struct, structs

import skirmish
from skirmish.files.saves.header import Header
from skirmish.files.saves.reading import SavedBattle
from skirmish.files.saves.value_checks import field_checks
from skirmish.files.settings import Settings
from skirmish.model.effects import Effect
from skirmish.model.events import EVENT_TYPES, Public
from skirmish.model.options import PLAIN_OPTIONS
from skirmish.model.scenario import Scenario
from skirmish.rules.acts import ACTS

PACKAGE = Path(skirmish.__file__).parent


@cache
def modules():
    return {path: ast.parse(path.read_text(encoding="utf-8")) for path in PACKAGE.rglob("*.py")}


def saved_types():
    """Every struct and enum that a saved battle, or the settings, can hold."""
    found, waiting = {}, [Header, SavedBattle, Scenario, Settings, *PLAIN_OPTIONS, *ACTS]
    while waiting:
        hint = waiting.pop()
        if not (isinstance(hint, type) and issubclass(hint, Struct | Enum)):
            waiting += get_args(hint)
        elif hint not in found:
            found[hint] = None
            waiting += [each.type for each in structs.fields(hint)] if is_struct(hint) else []
    return list(found)


def is_struct(hint):
    return issubclass(hint, Struct)


def definition(kind):
    body = modules()[Path(inspect.getfile(kind))].body
    return next(node for node in body if getattr(node, "name", "") == kind.__name__)


def keywords(node):
    return {keyword.arg for keyword in getattr(node, "keywords", ())}


def test_every_saved_tag_field_and_value_is_spelt_out():
    """So that renaming a class, a field or a member changes no file."""
    kinds, unnamed = saved_types(), []
    assert {*EVENT_TYPES, *get_args(Effect)} <= set(kinds)
    for kind in kinds:
        node = definition(kind)
        if not is_struct(kind):
            values = [line.value for line in node.body if isinstance(line, ast.Assign)]
            unnamed += [kind for value in values if not isinstance(value, ast.Constant)]
            continue
        if kind.__struct_config__.tag and "tag" not in keywords(node):
            unnamed.append(kind)
        for line in node.body if not kind.__struct_config__.array_like else ():
            is_field = isinstance(line, ast.AnnAssign) and line.target.id in kind.__struct_fields__
            if is_field and "name" not in keywords(line.value):
                unnamed.append((kind, line.target.id))
    assert unnamed == []


@pytest.mark.parametrize("kind", [*EVENT_TYPES, *get_args(Effect), *PLAIN_OPTIONS, *ACTS])
def test_every_field_of_an_event_has_a_type_that_says_how_to_check_it(kind):
    assert all(callable(check) for _, _, check in field_checks(kind))


def test_a_bare_text_field_cannot_escape_the_checks():
    class Taunted(Public, frozen=True):
        rival: str

    with pytest.raises(TypeError, match=r"references\.py"):
        field_checks(Taunted)


def test_no_two_classes_share_a_name():
    classes = (node for tree in modules().values() for node in tree.body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def asks_by_name(node):
    """As in `rules.melee == "cards"`, or `TABLE[rules.melee]`."""
    parts = []
    if isinstance(node, ast.Compare) and any(
        isinstance(part, ast.Constant | ast.Tuple) for part in (node.left, *node.comparators)
    ):
        parts = list(ast.walk(node))
    elif isinstance(node, ast.Subscript):
        parts = [node.slice]
    elif isinstance(node, ast.Match):
        parts = [node.subject]
    elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") == "get":
        parts = node.args
    systems = ("rules.initiative", "rules.melee", "rules.damage")
    return any(isinstance(p, ast.Attribute) and ast.unparse(p).endswith(systems) for p in parts)


def test_nothing_outside_the_rules_asks_for_a_system_by_name():
    asking = {
        path.relative_to(PACKAGE).parts[0]
        for path, tree in modules().items()
        if any(map(asks_by_name, ast.walk(tree)))
    }
    assert asking == {"rules"}
