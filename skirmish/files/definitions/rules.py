"""How a rule set is written."""

from collections.abc import Mapping
from typing import Any, get_args, get_type_hints

from skirmish.files.typed.shapes import FileName, Flag, Key, Keys, Named, OneOf, Shorthand, Text
from skirmish.model.ruleset import RuleSet, Table
from skirmish.rules import melee

DEFAULT_PRESET = "skirmish"
DEFAULT_TABLE = "standard"


def _choice(option: str, about: str) -> Key:
    """The model says which values an option has, so that a new system is listed only there."""
    return Key(OneOf(option, get_args(get_type_hints(RuleSet)[option])), about)


OPTIONS = {
    "initiative": _choice("initiative", "who acts when"),
    "melee": _choice("melee", "whether and where a blow lands"),
    "damage": _choice("damage", "how badly a blow hurts"),
    "table": Key(FileName(), "standard, extended, or the path of a table file"),
    "shield": _choice("shield", "what a shield does on the combat results table"),
    "exhaustion": _choice("exhaustion", "what a step of exhaustion does"),
    "weapon_effects": Key(Flag(), "second dice, bleeding, poison and the effects of a 5 or 6"),
    "counter": _choice("counter", "when a defender may counter"),
    "glancing": Key(Flag(), "whether the zone that was guarded shifts a blow's damage"),
    "dodges": _choice("dodges", "how often a figure may dodge in a round"),
    "morale": Key(Flag(), "whether figures test their nerve, and may flee"),
}
PRESETS = Named(Keys(OPTIONS))
RULES = Shorthand(
    Keys({"preset": Key(Text(), "the built-in rule set to start from"), **OPTIONS}), ("preset",)
)

_USUAL = {
    "exhaustion": "column",
    "weapon_effects": True,
    "counter": "tie",
    "glancing": True,
    "dodges": "once",
}


def completed(options: Mapping[str, Any], table: Table) -> RuleSet:
    """The rule set, with its usual value for each option that is left out."""
    # Every other melee system has already counted the shield, in the defence.
    shield = "none" if melee.SYSTEMS[options["melee"]].meets_shields else "column"
    values: dict[str, Any] = {**_USUAL, "shield": shield, **options, "table": table}
    return RuleSet(**values)
