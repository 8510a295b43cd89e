"""The player's lasting preferences, kept as JSON in the user folder."""

import json
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, field

from skirmish.errors import SkirmishError
from skirmish.files.atomic import write_atomically
from skirmish.files.locks import locked
from skirmish.files.typed.spelling import quoted
from skirmish.resources import user_dir

FORMAT = 1
_DAMAGED = "settings-damaged.json"


class Settings(msgspec.Struct, frozen=True):
    """Every preference. Each `auto_` field is a standing order: the game answers for the player."""

    ui_scale: Annotated[float, Meta(ge=0.5, le=4)] | None = field(name="ui_scale", default=None)
    """None follows the size of the window."""
    full_screen: bool = field(name="full_screen", default=False)
    window_size: tuple[int, int] | None = field(name="window_size", default=None)
    """As it was last left, out of full screen. None fills most of the desktop."""
    animation_speed: Annotated[float, Meta(ge=0, le=16)] = field(
        name="animation_speed", default=1.0
    )
    """A multiple of the normal speed; 0 skips animations."""
    colour_blind: bool = field(name="colour_blind", default=False)
    volume: Annotated[float, Meta(ge=0, le=1)] = field(name="volume", default=0.7)
    mute: bool = field(name="mute", default=False)
    auto_open_aims: bool = field(name="auto_open_aims", default=True)
    auto_open_defences: bool = field(name="auto_open_defences", default=True)
    auto_foregone: bool = field(name="auto_foregone", default=True)
    auto_nudges: bool = field(name="auto_nudges", default=True)
    auto_motions: bool = field(name="auto_motions", default=True)
    auto_presses: bool = field(name="auto_presses", default=True)
    auto_dodge_cells: bool = field(name="auto_dodge_cells", default=True)
    auto_defences: bool = field(name="auto_defences", default=False)
    keys: dict[str, str] = field(name="keys", default={})
    """The keys that the player has changed, by the name of their action."""

    @property
    def orders(self) -> dict[str, bool]:
        """The standing orders, named as the fields of `bots.orders.Orders` are."""
        names = (name for name in self.__struct_fields__ if name.startswith("auto_"))
        return {name.removeprefix("auto_"): getattr(self, name) for name in names}


def settings_path() -> Path:
    return user_dir() / "settings.json"


def load_settings() -> Settings:
    """The saved settings. Whatever is missing or damaged takes its default; this never raises."""
    return read_settings()[0]


def read_settings() -> tuple[Settings, list[str]]:
    """The saved settings, and what to tell the player of any that could not be used."""
    stored, notices = _stored()
    values = {}
    for entry in msgspec.structs.fields(Settings):
        if (key := entry.encode_name) not in stored:
            continue
        try:
            values[entry.name] = msgspec.convert(stored[key], entry.type, strict=False)
        except (msgspec.ValidationError, UnicodeError):
            notices.append(
                f"{settings_path()}: {key} cannot be {quoted(stored[key])}, so it "
                "takes its default. Choose it again under Settings."
            )
    return Settings(**values), notices


def save_settings(settings: Settings, before: Settings) -> None:
    """Stores only what has changed since `before`, so that two games keep each other's changes.

    It also keeps any entries that a later release wrote, and a copy of a file that was damaged.
    """
    path, now, then = settings_path(), msgspec.to_builtins(settings), msgspec.to_builtins(before)
    try:
        with locked("settings"):
            stored, damage = _stored()
            if damage:
                write_atomically(path.with_name(_DAMAGED), path.read_bytes())
            document = _merged({"format": FORMAT} | now | stored, now, then)
            write_atomically(path, json.dumps(document, indent=2).encode())
    except OSError as error:
        raise SkirmishError(
            f"{path}: the settings could not be saved ({error.strerror}), so they last until the "
            "game closes. Free some space, or set SKIRMISH_HOME to a folder that can be written."
        ) from error


def _merged(stored: dict[str, Any], now: dict[str, Any], then: dict[str, Any]) -> dict[str, Any]:
    """Applies the changes from `then` to `now` to the stored entries, nested tables included."""
    merged = {name: value for name, value in stored.items() if name in now or name not in then}
    for name, value in now.items():
        if isinstance(value, dict) and isinstance(stored.get(name), dict):
            merged[name] = _merged(stored[name], value, then[name])
        elif value != then.get(name):
            merged[name] = value
    return merged


def _stored() -> tuple[dict[str, Any], list[str]]:
    """The file's entries and any notices. A damaged file gives no entries and one notice."""
    try:
        content = settings_path().read_bytes()
    except OSError:
        return {}, []
    try:
        return msgspec.convert(json.loads(content if content.strip() else "{}"), dict), []
    except (RecursionError, ValueError, msgspec.ValidationError) as error:
        return {}, [
            f"{settings_path()}, line {getattr(error, 'lineno', 1)}: this is not plain JSON in "
            "UTF-8, so the default settings are used. Mend it; or change any setting, and it is "
            f"kept as {_DAMAGED}."
        ]
