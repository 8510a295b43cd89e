"""Writing values as TOML."""

import json
import re
from collections.abc import Mapping

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def toml_value(value: object) -> str:
    """On one line. Strings, numbers and booleans are written the same as in JSON."""
    if isinstance(value, Mapping):
        return f"{{ {', '.join(toml_entry(key, part) for key, part in value.items())} }}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    return json.dumps(value, ensure_ascii=False)


def toml_entry(key: str, value: object) -> str:
    return f"{key if _BARE_KEY.fullmatch(key) else toml_value(key)} = {toml_value(value)}"
