"""Decoding text files. Only Unicode is read, since any other encoding would be a guess."""

import webencodings

from skirmish.errors import SkirmishError

SAVE_AS_UTF8 = "Save it as UTF-8, which an editor offers under Save As."


def decode_text(content: bytes) -> str:
    """Decodes UTF-8, or UTF-16 with a byte order mark.

    An error's message starts with the line number. The caller adds the file's name.
    """
    try:
        text: str = webencodings.decode(content, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise SkirmishError(f"line {line}: this is not UTF-8 text. {SAVE_AS_UTF8}") from None
    return text
