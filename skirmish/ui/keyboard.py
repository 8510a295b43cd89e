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
_WITH_ALT_GR = {"8": "[", "9": "]", "5": "[", ")": "]"}
_WITH_SHIFT = {";": "."}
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
    freed = {name: place for place, name in pans.items()}
    while usual in freed:
        usual = freed[usual]
    return usual


def as_named_now(stored: str) -> str:
    """A key from the settings, which may have been chosen on another layout or by its symbol."""
    held, symbol = stored[:-1], stored[-1:]
    place = _place_of(symbol) if symbol and held[-1:] in ("", "+") else None
    return held + _name(symbol, place) if place else stored


def _is_modifier(code: int) -> bool:
    return pygame.K_LCTRL <= code <= pygame.K_RGUI or code == pygame.K_MODE


def _typed_with_a_modifier(name: str, symbol: str, held: int) -> str | None:
    """A shortcut's symbol or a digit, where the layout has it only as a key's second or third."""
    typed = None
    if held & _ALT_GR:
        typed = _WITH_ALT_GR.get(name) or _WITH_ALT_GR.get(symbol)
    elif held & pygame.KMOD_SHIFT and not held & pygame.KMOD_CTRL:
        # SDL calls a French keyboard's top row digits. Its full stop needs Shift as they do.
        if name.isdecimal() and len(symbol) == 1 and (name != symbol or not _place_of(".")):
            return name
        typed = _WITH_SHIFT.get(symbol)
    return typed if typed and not _place_of(typed) else None


def _name(symbol: str, place: str) -> str:
    if place in digits:  # on a French keyboard they need Shift
        return place
    foreign = not (symbol and symbol.isascii())
    by_place = symbol not in _SHORTCUT_SYMBOLS and (foreign or not _place_of(place))
    return place if by_place else symbol


def _name_at(place: str) -> str:
    symbols = (symbol for symbol in _PLACES.values() if _place_of(symbol) == place)
    return _name(next(symbols, ""), place) if _place_of(place) != place else place


def _place_of(symbol: str) -> str | None:
    """None if the layout has no key that gives the symbol by itself."""
    return _PLACES.get(_SCANCODES[ord(symbol)])


def _on_the_keypad(symbol: str, held: int) -> str:
    """It counts as the main keys. A Mac has no Num Lock, and its keypad always gives digits."""
    if held & pygame.KMOD_NUM or sys.platform == "darwin":
        return symbol
    return _KEYPAD_WITHOUT_NUM_LOCK.get(symbol, symbol)
