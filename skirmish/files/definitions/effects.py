"""How the effects of spells, traits and statuses are written. A scenario's events have more."""

import re
from collections.abc import Mapping

from skirmish.board import Terrain
from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import (
    Flag,
    Key,
    Keys,
    ListOf,
    Schema,
    Section,
    Shape,
    Text,
    Whole,
    whole_number,
)
from skirmish.files.typed.spelling import fold, quoted
from skirmish.files.typed.verbs import Order, Verbs
from skirmish.model import effects as fx
from skirmish.model.dice import Dice

MOST_EFFECTS = 20
MOST_AMOUNT = 999
MOST_DICE, SIDES = 3, (4, 6, 8, 10, 12, 20)  # the odds go through every way that they can fall

_ROLL = re.compile(r"(\d?)d(\d{1,3})(?:([-+])(\d{1,3}))?")


class _Amount(Shape):
    """A number, or a roll such as `2d6+1`. It reads as the number and the dice."""

    def read(self, value: object, place: Place) -> tuple[int, Dice | None] | None:
        number = whole_number(value)
        if number is not None and 0 < number <= MOST_AMOUNT:
            return number, None
        text = "".join(str(value).lower().replace("\u2212", "-").split())
        if found := _ROLL.fullmatch(text):
            dice = Dice(int(found[1] or 1), int(found[2]))
            if 0 < dice.count <= MOST_DICE and dice.sides in SIDES:
                return int(f"{found[3]}{found[4]}" if found[3] else 0), dice
        place.error(
            f"{quoted(value)} is not an amount. Write a number from 1 to {MOST_AMOUNT}, or a roll "
            f'such as "d6" or "2d4+1", of up to {MOST_DICE} dice with 4, 6, 8, 10, 12 or 20 sides.'
        )
        return None

    def schema(self) -> Schema:
        roll = {"type": "string", "pattern": r"^[1-3]?d(4|6|8|10|12|20)([-+]\d+)?$"}
        return {"anyOf": [Whole(1, MOST_AMOUNT).schema(), roll]}


class Yes(Flag):
    """For a verb that takes nothing, as in `{ staunch = true }`."""

    def read(self, value: object, place: Place) -> bool | None:
        if (meant := super().read(value, place)) is False:
            place.error("this would do nothing. Write true, or take it out.")
        return meant or None


LASTS = Whole(1, 10_000)
ON_A_FIGURE = {
    "harm": {"harm": Key(_Amount(), "damage, which armour does not lessen")},
    "heal": {"heal": Key(_Amount(), "health regained")},
    "give": {
        "give": Key(Text(), "a status"),
        "rounds": Key(LASTS, "how long it lasts, counting this round; 3 unless stated"),
    },
    "lift": {"lift": Key(Text(), "a status, which ends")},
    "staunch": {"staunch": Key(Yes(), "bleeding stops")},
    "tangle": {"tangle": Key(Yes(), "as by a net")},
    "frighten": {"frighten": Key(Yes(), "it is shaken or, if it already was, it flees")},
    "draw": {"draw": Key(Yes(), "one more card")},
    "discard": {"discard": Key(Yes(), "its best card")},
}
ON_THE_GROUND = {
    "mist": {"mist": Key(LASTS, "mist for so many rounds, counting this one")},
    "terrain": {"terrain": Key(Text(), "what the ground becomes")},
}
FLAGS = {
    "set": {"set": Key(Text(), "a flag, for an event's `if`")},
    "clear": {"clear": Key(Text(), "a flag")},
}
LINE = Key(Text(longest=500), "a line of speech")
_VERBS = ON_A_FIGURE | ON_THE_GROUND | FLAGS | {"say": {"say": LINE}}
_EFFECT = Verbs("effect", {verb: Keys(keys) for verb, keys in _VERBS.items()})
EFFECTS = ListOf(_EFFECT, MOST_EFFECTS, "\n", or_one=True)

USUAL_ROUNDS = 3
NOT = "not-"  # before a flag, once it is folded
_PLAIN: dict[str, fx.Effect] = {
    "staunch": fx.Staunch(),
    "tangle": fx.Tangle(),
    "frighten": fx.Frighten(),
    "draw": fx.Draw(),
    "discard": fx.Discard(),
}


def effects_from(
    entry: Section, key: str, statuses: Mapping[str, fx.Status], terrains: Mapping[str, Terrain]
) -> tuple[fx.Effect, ...]:
    effects = (effect_from(order, statuses, terrains) for order in entry.get(key, []))
    return tuple(effect for effect in effects if effect is not None)


def effect_from(
    order: Order, statuses: Mapping[str, fx.Status], terrains: Mapping[str, Terrain]
) -> fx.Effect | None:
    """None if it names something unknown, which is then reported."""
    value, place = order[order.verb], order.place / order.verb
    match order.verb:
        case "harm":
            return fx.Harm(*value)
        case "heal":
            return fx.Heal(*value)
        case "give":
            name = place.choose(value, statuses, "status")
            return fx.Give(statuses[name], order.get("rounds", USUAL_ROUNDS)) if name else None
        case "lift":
            name = place.choose(value, statuses, "status")
            return fx.Lift(name) if name else None
        case "mist":
            return fx.RaiseMist(value)
        case "terrain":
            name = place.choose(value, terrains, "terrain")
            return fx.ChangeTerrain(terrains[name]) if name else None
        case "set" | "clear" if fold(value).startswith(NOT):
            place.error('`if` reads "not" as the opposite of a flag. Choose another name.')
            return None
        case "set" | "clear":
            return fx.SetFlag(fold(value), on=order.verb == "set")
        case "say":
            return fx.Say(value)
    return _PLAIN[order.verb]
