"""What to call a key on the player's own layout, so that every shortcut can be pressed on it.

A key has a symbol, which the layout prints on it, and a place, which is named here by its symbol
on a US keyboard. It goes by its symbol, unless only its place could be a shortcut: the Russian
`ц` is `w`, and the German `ü` is `[`.
"""

import sys
from string import ascii_lowercase, digits

import pygame

PAN_PLACES = "wasd"

# By scancode, which SDL numbers in runs.
_PLACES = {
    **dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
}
_SHORTCUT_SYMBOLS = frozenset(ascii_lowercase + ",.[]-=")
_KEYPAD_WITHOUT_NUM_LOCK = dict(
    zip(
        "0123456789.",
        (
            "insert",
            "end",
            "down",
            "page down",
            "left",
            "",
            "right",
            "home",
            "up",
            "page up",
            "delete",
        ),
        strict=True,
    )
)
# How German, French and their neighbours' layouts type the symbols that have no key of their own.
_WITH_ALT_GR = {"8": "[", "9": "]"}
_WITH_FRENCH_ALT_GR = {"5": "[", "-": "]"}
_WITH_SHIFT = {";": "."}
_WHERE_A_LETTER_HAS_THE_PLACE = {"[": "shift+left", "]": "shift+right"}
_LATIN = [chr(code) for code in (*range(0x21, 0x7F), *range(0xA1, 0x180))]
_ALT_GR = pygame.KMOD_RALT | pygame.KMOD_MODE
_MODIFIERS = (
    ("ctrl", pygame.KMOD_CTRL | pygame.KMOD_GUI),
    ("alt", pygame.KMOD_ALT | pygame.KMOD_MODE),
    ("shift", pygame.KMOD_SHIFT),
)
# Indexed by a symbol's code, it gives the place that has that symbol in the layout now in use.
_SCANCODES = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]


def key_of(event: pygame.Event) -> str:
    """The key that an event presses, or "" for any other event or a modifier alone."""
    if event.type != pygame.KEYDOWN or _is_modifier(event.key):
        return ""
    held, place = getattr(event, "mod", 0), _PLACES.get(getattr(event, "scancode", 0))
    symbol = pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()
    if len(symbol) == len("[1]") and symbol.startswith("["):
        name = _on_the_keypad(symbol[1], held)
    else:
        name = _name(symbol, place) if place else "return" if symbol == "enter" else symbol
    if typed := _typed_with_a_modifier(name, symbol, held):
        return typed
    return name and "+".join([*(word for word, mask in _MODIFIERS if held & mask), name])


def on_this_layout(usual: str) -> str:
    """The key for a shortcut that a US keyboard has at `usual`.

    The pan keys keep their places. A shortcut that the layout prints on one of those takes a
    letter that they have left free: on a French keyboard, Z pans up and W does what Z did.
    """
    pans = {place: _name_at(place) for place in PAN_PLACES}
    if usual in pans:
        return pans[usual]
    if usual in _WHERE_A_LETTER_HAS_THE_PLACE and not _place_of(usual) and _name_at(usual) != usual:
        return _WHERE_A_LETTER_HAS_THE_PLACE[usual]
    freed = {name: place for place, name in pans.items()}
    while usual in freed:
        usual = freed[usual]
    return usual


def as_named_now(stored: str) -> str:
    """A key from the settings, which may have been chosen on another layout or by its symbol."""
    held, symbol = _parts(stored)
    place = _place_of(symbol) if symbol else None
    return held + _name(symbol, place) if place else stored


def as_printed(key: str) -> str:
    """With the symbol that the player sees on it, if it goes by its place: `ü` for a German `[`."""
    held, name = _parts(key)
    by_place = name in _PLACES.values() and name not in digits and not _place_of(name)
    return held + (_symbol_at(name) or name) if by_place else key


def _parts(key: str) -> tuple[str, str]:
    """`ctrl+` and `s`; or for a key with a longer name, such as `f5`, no name."""
    held, symbol = key[:-1], key[-1:]
    return (held, symbol) if held[-1:] in ("", "+") else (key, "")


def _is_modifier(code: int) -> bool:
    return pygame.K_LCTRL <= code <= pygame.K_RGUI or code == pygame.K_MODE


def _typed_with_a_modifier(name: str, symbol: str, held: int) -> str | None:
    """A shortcut's symbol or a digit, where the layout has it only as a key's second or third."""
    typed = None
    if held & _ALT_GR:
        typed = (_WITH_FRENCH_ALT_GR if _place_of("a") == "q" else _WITH_ALT_GR).get(name)
    elif held & pygame.KMOD_SHIFT and not held & pygame.KMOD_CTRL:
        # SDL calls a French keyboard's top row digits. Its full stop needs Shift as they do.
        if name.isdecimal() and len(symbol) == 1 and (name != symbol or not _place_of(".")):
            return name
        typed = _WITH_SHIFT.get(symbol)
    return typed if typed and not _place_of(typed) else None


def _name(symbol: str, place: str) -> str:
    if place in digits:  # on a French keyboard they need Shift
        return place
    latin = bool(symbol) and symbol <= _LATIN[-1]
    by_place = symbol not in _SHORTCUT_SYMBOLS and not (latin and _place_of(place))
    return place if by_place else symbol


def _name_at(place: str) -> str:
    return place if _place_of(place) == place else _name(_symbol_at(place), place)


def _symbol_at(place: str) -> str:
    """Empty for an accent that waits for its letter, and for a letter of another script."""
    return next((symbol for symbol in _LATIN if _place_of(symbol) == place), "")


def _place_of(symbol: str) -> str | None:
    """None if the layout has no key that gives the symbol by itself."""
    return _PLACES.get(_SCANCODES[ord(symbol)])


def _on_the_keypad(symbol: str, held: int) -> str:
    """It counts as the main keys. A Mac has no Num Lock, and its keypad always gives digits."""
    if held & pygame.KMOD_NUM or sys.platform == "darwin":
        return symbol
    return _KEYPAD_WITHOUT_NUM_LOCK.get(symbol, symbol)
