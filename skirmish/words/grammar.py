"""Articles, plurals and lists."""

from collections.abc import Sequence


def capital(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the later letters alone."""
    return text[:1].upper() + text[1:]


def a(noun: str) -> str:
    return f"an {noun}" if noun[:1].lower() in tuple("aeiou") else f"a {noun}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(items: Sequence[str]) -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def either(orders: Sequence[str]) -> str:
    """`Hold the ford or rout the enemy`. Each begins with a verb."""
    return " or ".join([*orders[:1], *(order[:1].lower() + order[1:] for order in orders[1:])])


def full_stop(text: str) -> str:
    """For a user's line, which other sentences may follow."""
    return text if text.rstrip().endswith((".", "!", "?", "…")) else f"{text}."


def all_of(subjects: Sequence[str], predicates: Sequence[str]) -> str:
    """`A and B take 1 damage and are shaken`. Each predicate is given in the singular."""
    agreeing = [_plural(predicate) if subjects[1:] else predicate for predicate in predicates]
    return f"{listed(subjects)} {listed(agreeing)}"


def _plural(predicate: str) -> str:
    verb, space, rest = predicate.partition(" ")
    irregular = {"is": "are", "has": "have", "goes": "go", "rallies": "rally"}
    return f"{irregular.get(verb, verb.removesuffix('s'))}{space}{rest}"
