"""How objectives are written, and whether they can be met."""

from collections.abc import Collection

from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import (
    Key,
    Keys,
    ListOf,
    OneOf,
    Schema,
    Section,
    Shape,
    Text,
    Whole,
    whole_number,
)
from skirmish.files.typed.spelling import match, quoted
from skirmish.limits import MAX_FIGURES
from skirmish.model.objectives import Goal, Objective

ROUNDS = Whole(1, 10_000)
MOST_PRIZES = 100

_TABLE = Keys(
    {
        "kind": Key(OneOf("objective", tuple(Goal)), f"one of {', '.join(Goal)}", required=True),
        "figure": Key(Text(), "the enemy to slay, or the friend to escort"),
        "zone": Key(Text(), "the zone to hold, to escape through or to reach"),
        "rounds": Key(ROUNDS, "the number of rounds to hold or survive"),
        "figures": Key(Whole(1, MAX_FIGURES), "how many must escape"),
        "prizes": Key(Whole(1, MOST_PRIZES), "how many must be fetched"),
    }
)
# The keys of each kind, in the order of its phrase. Only a number after a zone may be left out.
_TAKES: dict[str, tuple[str, ...]] = {
    Goal.SLAY: ("figure",),
    Goal.HOLD: ("zone", "rounds"),
    Goal.ESCAPE: ("zone", "figures"),
    Goal.SURVIVE: ("rounds",),
    Goal.FETCH: ("zone", "prizes"),
    Goal.ESCORT: ("figure", "zone"),
}


class _Objective(Shape):
    """A table, or a phrase such as `hold the ford 3`, which is easier to type into Tiled."""

    def read(self, value: object, place: Place) -> Section | None:
        return _TABLE.read(self.opened(value)[1], place)

    def opened(self, value: object) -> tuple[Shape, object]:
        return _TABLE, _from_phrase(value) if isinstance(value, str) else value

    def schema(self) -> Schema:
        return {"anyOf": [{"type": "string", "pattern": f"^({'|'.join(Goal)})"}, _TABLE.schema()]}


OBJECTIVE = _Objective()
OBJECTIVES = Key(ListOf(OBJECTIVE, 20, "[;\n]", or_one=True), "the side wins on meeting any one")


def _from_phrase(phrase: str) -> dict[str, str]:
    kind, *words = phrase.split() or [""]
    takes = _TAKES.get(match(kind, Goal) or "", ())
    table = {"kind": kind if takes else phrase}
    lowered = [word.lower() for word in words]
    if takes == _TAKES[Goal.ESCORT]:  # escort Ivo to the gate
        split = lowered.index("to") if "to" in lowered else len(words)
        table |= {"zone": " ".join(words[split + 1 :])} if words[split + 1 :] else {}
        words = words[:split]
    elif len(takes) == 2 and len(words) > 1 and whole_number(words[-1]) is not None:
        table[takes[1]] = words.pop()
    if takes and words:
        table[takes[0]] = " ".join(words)
    return table


def objective_from(
    entry: Section,
    zones: Collection[str] | None,
    friends: Collection[str],
    enemies: Collection[str],
    prizes: int,
) -> Objective:
    """`zones` is None when the board could not be read, so that none can be checked."""
    if "kind" not in entry:
        return Objective(Goal.ROUT)
    kind, place = entry["kind"], entry.place
    takes = _TAKES.get(kind, ())
    for key in entry:
        if key not in ("kind", *takes):
            fix = f"It takes {' and '.join(takes)}." if takes else "Remove it."
            (place / key).error(f"a {kind} objective has no `{key}`. {fix}")
    for key in takes if kind is Goal.ESCORT else takes[:1]:
        if entry.lacks(key):
            place.error(f"this objective needs `{key}`: {_TABLE.keys[key].about}.")
    values = {key: entry[key] for key in takes if key in entry}
    if "zone" in values and zones is not None:
        values["zone"] = zone_named(values["zone"], zones, place / "zone")
    if kind is Goal.FETCH and prizes < values.get("prizes", 1):
        there = f"the board has only {prizes}" if prizes else "the board has no prizes"
        place.error(f"{there}. Add one to fetch, as in prizes = {{ idol = [4, 2] }}.")
    if "figure" in values and kind is Goal.ESCORT:
        values["figure"] = (place / "figure").choose(values["figure"], friends, "friend")
    elif "figure" in values:
        values["figure"] = _slay_target(values["figure"], friends, enemies, place / "figure")
    if 0 < len(friends) < values.get("figures", 0):
        (place / "figures").error(f"there are only {len(friends)} to escape. Ask for fewer.")
    return Objective(kind, **values)


def zone_named(name: str, zones: Collection[str], place: Place) -> str | None:
    if zones:
        return place.choose(name, zones, "zone")
    place.error(
        f"there is no zone {quoted(name)}. Add it under [zones], or as an object of class "
        "`zone` in the map."
    )
    return None


def _slay_target(
    name: str, friends: Collection[str], enemies: Collection[str], place: Place
) -> str | None:
    if name not in enemies and (
        name in friends or (match(name, friends) and not match(name, enemies))
    ):
        place.error(f"{quoted(name)} is on this side's own team. Name an enemy.")
        return None
    return place.choose(name, enemies, "enemy")
