"""The line on which each value of a TOML file stands, which `tomli` does not tell."""

import re
from collections import Counter
from functools import cached_property

import tomli

from skirmish.files.typed.problems import KeyPath, Spot
from skirmish.files.typed.spelling import fold

# A last branch that never matches, `(?!)`, keeps Python 3.11.2 from losing its place when a
# look-ahead fails in a possessive group.
TOKEN = re.compile(
    r"""
      (?P<comment> \#[^\n]* )
    | (?P<string>
          "{3} (?: [^"\\]++ | \\. | "(?!"") | (?!) )*+ (?: "{3,5} | \\?\Z )
        | '{3} (?: [^']++ | '(?!'') | (?!) )*+ (?: '{3,5} | \Z )
        | " (?: [^"\\\n]++ | \\. )*+ "
        | ' [^'\n]*+ ' )
    | (?P<unclosed> ["'] [^\n]* )
    | (?P<mark> [\[\]{},=.\n] )
    | (?P<word> [^\s\[\]{},=.\#"']+ )
    """,
    re.VERBOSE | re.DOTALL,
)
_END = "\0"


class Lines:
    """Finds the line of a value in TOML that has parsed. It scans the text on first use."""

    def __init__(self, text: str) -> None:
        self._text = text

    def __call__(self, path: KeyPath) -> Spot | None:
        line = self._lines.get(path)
        return Spot(line, f"line {line}") if line else None

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        return _Walk(self._text).document()


class _Walk:
    def __init__(self, text: str) -> None:
        self._tokens = (found[0] for found in TOKEN.finditer(text) if not found["comment"])
        self._token = next(self._tokens, _END)
        self._line = 1
        self._lines: dict[KeyPath, int] = {}
        self._repeats: Counter[KeyPath] = Counter()  # how often each [[header]] has been seen

    def document(self) -> dict[KeyPath, int]:
        table: KeyPath = ()
        while self._token != _END:
            if self._token == "\n":
                self._take()
            elif self._token == "[":
                table = self._header()
            else:
                self._pair(table)
        return self._lines

    def _take(self) -> str:
        taken, self._token = self._token, next(self._tokens, _END)
        self._line += taken.count("\n")
        return taken

    def _note(self, path: KeyPath) -> KeyPath:
        self._lines.setdefault(path, self._line)
        return path

    def _keys(self) -> list[str]:
        keys: list[list[str]] = [[]]  # the words of each
        while self._token not in ("=", "]", _END):
            word = self._take()
            if word == ".":
                keys.append([])
            else:
                keys[-1].append(tomli.loads(f"key = {word}")["key"] if word[0] in "\"'" else word)
        return [fold(" ".join(words)) for words in keys]

    def _header(self) -> KeyPath:
        self._take()
        repeated = self._token == "["
        if repeated:
            self._take()
        path: KeyPath = ()
        for key in self._keys():
            if self._repeats[path]:
                path = (*path, self._repeats[path] - 1)
            path = self._note((*path, key))
        if repeated:
            self._repeats[path] += 1
            path = self._note((*path, self._repeats[path] - 1))
        while self._token == "]":
            self._take()
        return path

    def _pair(self, path: KeyPath) -> None:
        for key in self._keys():
            path = self._note((*path, key))
        self._take()
        self._value(path)

    def _value(self, path: KeyPath) -> None:
        while self._token == "\n":
            self._take()
        if self._token not in ("[", "{"):
            while self._token not in (",", "]", "}", "\n", _END):
                self._take()
            return
        is_table = self._take() == "{"
        index = 0
        while self._token not in ("]", "}", _END):
            if self._token in (",", "\n"):
                self._take()
            elif is_table:
                self._pair(path)
            else:
                self._value(self._note((*path, index)))
                index += 1
        self._take()
