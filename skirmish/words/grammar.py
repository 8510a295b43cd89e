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
