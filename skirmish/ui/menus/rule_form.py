"""The form that picks a preset and changes any of its options."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from msgspec.structs import replace
from pygame import Rect

from skirmish.files import catalogue
from skirmish.model.ruleset import RuleSet
from skirmish.rules import damage, initiative, melee
from skirmish.ui import forms
from skirmish.ui.canvas import Canvas
from skirmish.ui.layout import take_top
from skirmish.ui.widgets import ROW

Change = Callable[[RuleSet], object]


class RuleOption(NamedTuple):
    label: str
    topic: str
    captions: dict[Any, tuple[str, str]]
    """For each value, its name and what it does. A value missing here shows as it is written."""


PRESETS = {
    "skirmish": ("Skirmish", "Cards settle where a blow lands, and the table how badly."),
    "cards": ("Cards", "The duel of bluffs, with damage read straight from the die."),
    "opposed": ("Opposed", "Call your shot, roll d20 against d20, and spend the margin."),
    "crt": ("Table", "A single roll on the table for each blow: quick enough for armies."),
    "classic": ("Classic", "Roll a d20 to hit and a d6 to hurt."),
}
OPTIONS = {
    "initiative": RuleOption(
        "Initiative",
        "initiative",
        {name: (each.title, each.summary) for name, each in initiative.SYSTEMS.items()},
    ),
    "melee": RuleOption(
        "Melee",
        "melee",
        {name: (each.title, each.summary) for name, each in melee.SYSTEMS.items()},
    ),
    "damage": RuleOption(
        "Damage",
        "damage",
        {name: (each.title, each.summary) for name, each in damage.SYSTEMS.items()},
    ),
    "shield": RuleOption(
        "Shields on the table",
        "combat results table",
        {
            "column": ("Shift a column", "A shield moves the blow one column left."),
            "die": ("Lower the die", "A shield takes 1 from the damage die."),
            "none": ("Nothing", "A shield counts only in the defence."),
        },
    ),
    "exhaustion": RuleOption(
        "Exhaustion",
        "exhaustion",
        {
            "column": ("Shifts columns", "The tired strike worse, and are struck harder."),
            "level": ("Lowers level", "Each step of exhaustion costs a level."),
            "die": ("Lowers the die", "Each step takes 1 from the figure's damage die."),
            "off": ("Off", "Nobody tires."),
        },
    ),
    "counter": RuleOption(
        "Counters",
        "counter",
        {
            "tie": ("At equal scores", "A defender may trade blows when the scores are equal."),
            "always": ("Always", "A defender may trade blows at any scores."),
        },
    ),
    "dodges": RuleOption(
        "Dodges",
        "dodge",
        {
            "once": ("Once a round", "A figure may dodge one blow in each round."),
            "any": ("Any number", "A figure may dodge while it can pay and has room."),
        },
    ),
    "weapon_effects": RuleOption(
        "Weapon effects",
        "weapon effects",
        {
            True: ("On", "Weapons stick, impale, tangle, poison and draw blood."),
            False: ("Off", "Weapons differ only in range and size."),
        },
    ),
    "glancing": RuleOption(
        "Glancing blows",
        "glancing",
        {
            True: ("On", "A blow in the guarded zone is a step weaker, and any other stronger."),
            False: ("Off", "The zone that was guarded makes no difference to the damage."),
        },
    ),
    "morale": RuleOption(
        "Morale",
        "morale",
        {
            True: ("On", "Losses and dreadful enemies shake figures, and the shaken may flee."),
            False: ("Off", "Everyone fights to the end, unless a spell frightens it."),
        },
    ),
}


def preset_name(rules: RuleSet) -> str:
    name = PRESETS.get(rules.preset, (rules.preset,))[0]
    return name if rules == catalogue.presets().get(rules.preset) else f"{name}, changed"


def draw_preset(canvas: Canvas, row: Rect, rules: RuleSet, change: Change) -> None:
    presets = catalogue.presets()
    captions = {name: preset_name(each) for name, each in presets.items()}
    captions[rules.preset] = preset_name(rules)
    tip = PRESETS.get(rules.preset, ("", ""))[1]

    def choose(name: str) -> None:
        change(presets[name])

    forms.choice(
        canvas,
        row,
        "Preset",
        captions,
        rules.preset,
        choose,
        id="preset",
        tip=tip,
        topic="rule sets",
    )


def draw_options(canvas: Canvas, area: Rect, rules: RuleSet, change: Change) -> None:
    """Takes a row off the top of `area` for every option."""
    for field, values in catalogue.RULE_OPTIONS.items():
        option, value = OPTIONS.get(field, RuleOption(field, field, {})), getattr(rules, field)
        captions = {each: option.captions.get(each, (str(each),))[0] for each in values}
        forms.choice(
            canvas,
            take_top(area, canvas.px(ROW)),
            option.label,
            captions,
            value,
            partial(_set_option, rules, change, field),
            id=("rule", field),
            tip=option.captions.get(value, ("", ""))[1],
            topic=option.topic,
        )


def _set_option(rules: RuleSet, change: Change, field: str, value: object) -> None:
    changed = replace(rules, **{field: value})
    # What a shield usually does depends on the melee system, so it follows unless it was chosen.
    if field == "melee" and rules.shield == catalogue.rule_set({field: rules.melee}).shield:
        changed = replace(changed, shield=catalogue.rule_set({field: value}).shield)
    change(changed)
