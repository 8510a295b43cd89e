"""A table that says what to do, such as `{ heal = 2 }` or `{ say = "Halt!", by = "Ivo" }`."""

from collections.abc import Mapping
from dataclasses import dataclass

from skirmish.files.typed.problems import Place
from skirmish.files.typed.shapes import Keys, Schema, Section, Shape
from skirmish.files.typed.spelling import fold, match, quoted, suggestion


class Order(Section):
    """A table that has been read, and which of its keys is the verb."""

    def __init__(self, verb: str, entry: Section) -> None:
        super().__init__(entry.place, entry)
        self.verb = verb


def from_phrase(phrase: str) -> dict[str, str | bool]:
    word, *rest = phrase.split(maxsplit=1) or [""]
    return {word.removesuffix(":"): rest[0] if rest else True}


@dataclass(frozen=True)
class Verbs(Shape):
    """Each verb has keys of its own, itself first. If a table holds two, the earlier verb counts.

    A phrase stands for a table: "heal 2" is `{ heal = 2 }`, and "staunch" is `{ staunch = true }`.
    """

    noun: str
    verbs: Mapping[str, Keys]

    def read(self, value: object, place: Place) -> Order | None:
        if isinstance(value, str):
            value = from_phrase(value)
        if not isinstance(value, Mapping):
            place.error(
                f"{quoted(value)} is not a table. Write {{ {next(iter(self.verbs))} = ... }}."
            )
            return None
        typed = {fold(str(key)) for key in value}
        verb = next((verb for verb in self.verbs if fold(verb) in typed), None)
        if verb is None:
            known = {key for keys in self.verbs.values() for key in keys.keys}
            word = next((str(key) for key in value if not match(str(key), known)), "")
            cause = f"unknown {self.noun} {quoted(word)}" if word else f"this names no {self.noun}"
            place.error(f"{cause}. {suggestion(word, self.verbs)}")
            return None
        own = self.verbs[verb].by_fold
        if other := next((v for v in self.verbs if fold(v) in typed and fold(v) not in own), None):
            place.error(f"`{verb}` and `{other}` share one table. Give each its own {{ }}.")
            return None
        entry = self.verbs[verb].read(value, place)
        return Order(verb, entry) if entry is not None and not place.failed else None

    def opened(self, value: object) -> tuple[Shape, object]:
        table = from_phrase(value) if isinstance(value, str) else value
        keys = [str(key) for key in table] if isinstance(table, Mapping) else []
        return next((self.verbs[verb] for verb in self.verbs if match(verb, keys)), self), table

    def schema(self) -> Schema:
        tables = [keys.schema() | {"required": [verb]} for verb, keys in self.verbs.items()]
        return {"anyOf": [{"type": "string", "pattern": f"^({'|'.join(self.verbs)})"}, *tables]}
