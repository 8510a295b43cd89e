"""From bytes to text. Any code page but Unicode would be a guess, so it is refused."""

import webencodings

from skirmish.errors import SkirmishError

SAVE_AS_UTF8 = "Save it as UTF-8, which an editor offers under Save As."


def decode_text(content: bytes) -> str:
    """UTF-8, or UTF-16 with its mark. A refusal starts with the line, for the caller to place."""
    try:
        text: str = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SkirmishError(f"line {line}: this is not UTF-8 text. {SAVE_AS_UTF8}") from None
    return text
