"""TOML syntax errors: correcting those that have one clear meaning, and explaining the rest."""

import re

from skirmish.files.typed.positions import TOKEN

_ODD_SPACE = re.compile(r"[^\S\n\t]")
_REST_OF_KEY = re.compile(r"[\w \t-]{0,80}(?:=|\][ \t]*(?:#|\n|\Z))")
_EQUALS = re.compile(r"[ \t]*=(?!=)")
_ADVICE = (
    (r"^```", "Remove the lines of backticks: they only frame an example."),
    (r"[“”‘’„]", 'Use straight quotes ("), not the curly ones of a word processor.'),
    (r'"[^"]*\\[^"nt\\]', "Write / between folders, not \\."),
    (r"(^|[{,])\s*[\w-]+\s*:", "Write `key = value`, with = and not a colon."),
    (r"=\s*\(", "Write a cell or a list in square brackets, such as [0, 2]."),
    (r"^\s*(//|;)", "Start a comment with #."),
    (r"=\s*(#.*)?$", "Give this key a value, or remove it."),
    (r"[=\[,]\s*(?!true\b|false\b)[^\W\d][^=\"]*($|[,\]}])", 'Put text in quotes, "like this".'),
    (r"[=\[,]\s*(0\d|[−–]\d)", "Write the number plainly, such as 3 or -1."),
)


def fix_typos(text: str) -> str:
    """Corrects `True`, a key with spaces, unusual spaces, and a line break next to `=`.

    A line break that is taken out is put back after that line, so later lines keep their numbers.
    """
    out: list[str] = []
    last, end, removed_breaks = "", 0, 0
    for found in TOKEN.finditer(text):
        token, space = found[0], _ODD_SPACE.sub(" ", text[end : found.start()])
        end = found.end()
        after_key = last[:1].isalpha()
        if found["comment"]:
            continue
        if token == "\n" and (last == "=" or (after_key and _EQUALS.match(text, end))):
            removed_breaks += 1
            continue
        if found["word"] and token.lower() in ("true", "false") and last == "=":
            token = token.lower()
        elif found["word"] and after_key and _REST_OF_KEY.match(text, end):
            space = "-"
        elif token == "\n":
            token, removed_breaks = "\n" * (1 + removed_breaks), 0
        last = token
        out.append(space + token)
    return "".join(out)


def advice(complaint: str, line: str) -> str:
    """The likeliest fix for a line that `tomli` rejects."""
    if complaint.startswith(("Cannot overwrite", "Cannot declare", "Duplicate")):
        return (
            "This is given twice: remove one. (Each side starts with [[sides]], in two brackets.)"
        )
    if complaint.startswith("Cannot mutate"):
        return "This was already given above, after an =. Add to it there, and remove this."
    known = (fix for pattern, fix in _ADVICE if re.search(pattern, line[:200]))
    return next(known, "Check the quotes, commas and brackets on this line and the one before.")
