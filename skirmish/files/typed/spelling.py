"""Matching typed words loosely, suggesting corrections, and quoting values in messages."""

import json
import re
from collections.abc import Collection, Iterable, Iterator
from difflib import get_close_matches
from functools import lru_cache
from unicodedata import normalize

_JOINERS = re.compile(r"[\s_\-\u2010-\u2015\u2212]+")
_AMERICAN = re.compile(r"\b(?:armor|defense)\b")
_BRITISH = {"armor": "armour", "defense": "defence"}
# Other games' words for ours, which similarity of spelling would miss or mistake.
_OTHER_WORDS = {
    "strength": "str",
    "dexterity": "dex",
    "constitution": "con",
    "hp": "health",
    "hit-points": "health",
    "speed": "move",
    "position": "at",
    "body": "torso",
    "chain": "mail",
    "horse": "large",
    "burnt": "burning",
    "burned": "burning",
}
_INVISIBLE = re.compile("[\u200b\ufeff]")
# Control codes but the newline and tab, lone surrogates, and overrides of the text's direction.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]")

LONGEST_QUOTE = 80
MOST_CHOICES_SHOWN = 16
_SIMILARITY = 0.6  # enough for a guess
TYPO_SIMILARITY = 0.75  # two words this alike are surely one word, mistyped


@lru_cache(maxsize=10_000)
def fold(word: str) -> str:
    """One spelling for all the ways to type a word: `" Hand_Axe"` is `"hand-axe"`."""
    joined = _JOINERS.sub("-", _INVISIBLE.sub("", normalize("NFKC", word)).strip().lower())
    return _AMERICAN.sub(lambda found: _BRITISH[found[0]], joined)


def printable(text: str) -> str:
    """The text without control codes, which a terminal would act on."""
    return _UNPRINTABLE.sub("", text)


class NameIndex(Collection[str]):
    """Names that are matched again and again, indexed so that each match is quick."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = dict.fromkeys(names)
        self.by_fold = {fold(name): name for name in reversed(self._names)}

    def __contains__(self, name: object) -> bool:
        return name in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)


def match(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a word means. One typed exactly wins over one that only folds alike."""
    choices = choices if isinstance(choices, NameIndex | dict) else list(choices)
    if word in choices:
        return word
    folded = fold(word)
    if isinstance(choices, NameIndex):
        return choices.by_fold.get(folded)
    return next((choice for choice in choices if fold(choice) == folded), None)


def nearest(word: str, choices: Iterable[str], similarity: float = _SIMILARITY) -> str | None:
    by_fold = {fold(choice): choice for choice in choices}
    if (meant := _OTHER_WORDS.get(fold(word))) in by_fold:
        return by_fold[meant]
    close = get_close_matches(fold(word[:LONGEST_QUOTE]), by_fold, n=1, cutoff=similarity)
    return by_fold[close[0]] if close else None


def intended_word(word: str, choices: Iterable[str]) -> str | None:
    """The choice that the word is clearly a typo of. None if it is correct, or close to none."""
    choices = list(choices)
    return None if match(word, choices) else nearest(word, choices, TYPO_SIMILARITY)


def did_you_mean(word: str, choices: Iterable[str], similarity: float = TYPO_SIMILARITY) -> str:
    """A "Did you mean" sentence with a leading space, or "" if no choice is close enough."""
    close = nearest(word, choices, similarity)
    return f" Did you mean {quoted(close)}?" if close else ""


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Advice for an unknown word: the closest choice, or else a list of the choices."""
    choices = list(choices)
    if guess := did_you_mean(word, choices, _SIMILARITY):
        return guess.lstrip()
    if not choices:
        return "There are none to choose from."
    more = ", ..." if len(choices) > MOST_CHOICES_SHOWN else "."
    return f"Choose from: {', '.join(choices[:MOST_CHOICES_SHOWN])}{more}"


def quoted(value: object) -> str:
    """A value as a file would spell it, short and safe enough for a message.

    Long text loses its middle, so that a path keeps its name.
    """
    match value:
        case str():
            half = LONGEST_QUOTE // 2
            cut = value if len(value) <= LONGEST_QUOTE else f"{value[:half]}...{value[-half:]}"
            return printable(json.dumps(cut, ensure_ascii=False))
        case bool():
            return str(value).lower()
        case int() if abs(value) > 10**LONGEST_QUOTE:
            return "a huge number"
        case dict():
            return "a table"
        case list() | tuple():
            short = len(value) <= 4 and not any(isinstance(item, list | tuple) for item in value)
            return f"[{', '.join(map(quoted, value))}]" if short else "a list"
    return str(value)
