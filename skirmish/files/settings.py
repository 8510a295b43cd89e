"""The player's lasting preferences, kept as JSON in the user folder."""

from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from skirmish.errors import SkirmishError
from skirmish.resources import user_dir

FORMAT = 1


class Settings(msgspec.Struct, frozen=True):
    """Every preference. Each `auto_` field is a standing order: the game answers for the player."""

    ui_scale: Annotated[float, Meta(ge=0.5, le=4)] | None = None
    """None follows the size of the window."""
    full_screen: bool = False
    animation_speed: Annotated[float, Meta(ge=0, le=16)] = 1.0
    """A multiple of the normal speed; 0 skips animations."""
    colour_blind: bool = False
    volume: Annotated[float, Meta(ge=0, le=1)] = 0.7
    mute: bool = False
    auto_nudges: bool = True
    auto_motions: bool = True
    auto_presses: bool = True
    auto_dodge_cells: bool = True
    auto_defences: bool = False
    keys: dict[str, str] = {}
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
    stored = _stored()
    settings = Settings()
    for field in msgspec.structs.fields(Settings):
        try:
            value = msgspec.convert(stored[field.name], field.type)
        except (KeyError, msgspec.ValidationError):
            continue
        settings = msgspec.structs.replace(settings, **{field.name: value})
    return settings


def save_settings(settings: Settings) -> None:
    """Replaces the file in one step, keeping any entries that a later release wrote there."""
    path = settings_path()
    document = _stored() | {"format": FORMAT} | msgspec.structs.asdict(settings)
    draft = path.with_suffix(".part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.write_bytes(msgspec.json.format(msgspec.json.encode(document)))
        draft.replace(path)
    except OSError as error:
        raise SkirmishError(
            f"{path}: the settings could not be saved ({error.strerror}), so they last until the "
            "game closes. Free some space, or set SKIRMISH_HOME to a folder that can be written."
        ) from error


def _stored() -> dict[str, Any]:
    try:
        return msgspec.json.decode(settings_path().read_text("utf-8-sig"), type=dict[str, Any])
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return {}
