"""Shortcuts on other layouts. The symbols are those that SDL reports under X11 for each."""

from collections import defaultdict

import pygame
import pytest

from skirmish.files.settings import Settings
from skirmish.ui import keyboard, keys
from skirmish.ui.app import App
from skirmish.ui.battle import keys as battle_keys
from skirmish.ui.keyboard import key_of
from skirmish.ui.menus.settings import SHORTCUTS
from skirmish.ui.replay import keys as replay_keys
from tests.ui.battle.player import Player, duel

DEAD = "\0"  # an accent that waits for its letter
US = "1234567890-= qwertyuiop[] asdfghjkl;' zxcvbnm,./"
LAYOUTS = {
    "us": US,
    "ru": "1234567890-= йцукенгшщзхъ фывапролджэ ячсмитьбю.",
    "de": f"1234567890ß{DEAD} qwertzuiopü+ asdfghjklöä yxcvbnm,.-",
    "fr": f"1234567890)= azertyuiop{DEAD}$ qsdfghjklmù wxcvbn,;:!",
    "fr with symbols for digits": f"&é\"'(-è_çà)= azertyuiop{DEAD}$ qsdfghjklmù wxcvbn,;:!",
    "il": "1234567890-= /'קראטוןםפ][ שדגכעיחלךף, זסבהנמצתץ.",
    "dvorak": "1234567890[] ',.pyfgcrl/= aoeuidhtns- ;qjkxbmwvz",
    "bépo": f"\"«»()@+-/*=% bépoè{DEAD}vdljzw auie,ctsrnm àyx.k'qghf",
    "colemak": "1234567890-= qwfpgjluy;[] arstdhneio' zxcvbkm,./",
}
SCANCODES = {place: code for code, place in keyboard._PLACES.items()}


@pytest.fixture
def layout(app, monkeypatch):
    """Plugs in a keyboard, and gives the event for the key that a US one has in a given place."""

    def plug_in(name):
        symbols = {at: symbol for at, symbol in zip(US, LAYOUTS[name], strict=True) if at != " "}
        found = {ord(symbol): SCANCODES[at] for at, symbol in symbols.items()}
        monkeypatch.setattr(keyboard, "_SCANCODES", defaultdict(int, found))

        def key_at(place, mod=0):
            code = 2**30 if symbols[place] == DEAD else ord(symbols[place])
            return pygame.Event(pygame.KEYDOWN, key=code, scancode=SCANCODES[place], mod=mod)

        return key_at

    return plug_in


@pytest.mark.parametrize("name", LAYOUTS)
def test_every_shortcut_has_a_key_of_its_own_and_the_pans_and_digits_keep_their_places(
    layout, name
):
    key_at, usual = layout(name), Settings()
    pressable = {key_of(key_at(place)) for place in US.replace(" ", "")}
    for screen in ("in a battle", "in a replay"):
        wanted = [each.key(usual) for each in (*SHORTCUTS[screen], *SHORTCUTS["the board"])]
        assert len(set(wanted)) == len(wanted)
        assert {key for key in wanted if len(key) == 1} <= pressable
    assert [key_of(key_at(place)) for place in "wasd"] == [
        pan.key(usual) for pan in battle_keys.CAMERA[:4]
    ]
    assert "".join(key_of(key_at(digit)) for digit in "123456789") == "123456789"
    assert set("cdfmnrwx") <= pressable  # on the menus' buttons


@pytest.mark.parametrize(
    ("name", "place", "mod", "key"),
    [
        ("ru", "h", 0, "h"),
        ("ru", "s", pygame.KMOD_LCTRL, "ctrl+s"),
        ("de", "y", 0, "z"),
        ("de", "[", 0, "["),
        ("de", "]", 0, "]"),
        ("de", "8", pygame.KMOD_RALT, "["),
        ("de", "9", pygame.KMOD_RALT | pygame.KMOD_LCTRL, "]"),  # as Windows reports AltGr
        ("de", "7", pygame.KMOD_MODE, "alt+7"),
        ("fr", ";", 0, "m"),
        ("fr", "m", 0, ","),
        ("fr", ",", pygame.KMOD_LSHIFT, "."),
        ("fr", "5", pygame.KMOD_MODE, "["),
        ("fr with symbols for digits", "5", pygame.KMOD_RALT, "["),
        ("fr", "-", pygame.KMOD_MODE, "]"),
        ("bépo", "5", pygame.KMOD_MODE, "alt+5"),
        ("fr", "1", pygame.KMOD_LSHIFT, "1"),
        ("us", "1", pygame.KMOD_LSHIFT, "shift+1"),
        ("us", ";", pygame.KMOD_LSHIFT, "shift+;"),
        ("us", "8", pygame.KMOD_RALT, "alt+8"),
    ],
)
def test_a_key_goes_by_its_symbol_where_that_is_a_shortcut(layout, name, place, mod, key):
    assert key_of(layout(name)(place, mod)) == key


def test_a_shortcut_that_gives_way_to_a_pan_key_shows_its_new_letter(layout):
    layout("fr")
    moved = (battle_keys.PAN_UP, battle_keys.ZOOM_OUT, replay_keys.SLOWER)
    assert [keys.caption(each.key(Settings())) for each in moved] == ["Z", "A", "W"]


@pytest.mark.parametrize(
    ("name", "captions"),
    [
        ("us", ["W", "[", "]"]),
        ("ru", ["W", "[", "]"]),
        ("de", ["W", "Ü", "+"]),
        ("bépo", ["É", "Shift+Left", "Shift+Right"]),
    ],
)
def test_a_key_is_shown_as_the_players_keyboard_prints_it(layout, name, captions):
    layout(name)
    shortcuts = (battle_keys.PAN_UP, replay_keys.ROUND_BACK, replay_keys.ROUND_ON)
    assert [keys.caption(each.key(Settings())) for each in shortcuts] == captions


@pytest.mark.parametrize(
    ("name", "stored", "place", "mod"),
    [("ru", "ж", ";", 0), ("de", "+", "]", 0), ("de", "ctrl+ü", "[", pygame.KMOD_LCTRL)],
)
def test_a_key_that_was_stored_by_its_symbol_still_works(layout, name, stored, place, mod):
    event = layout(name)(place, mod)
    assert battle_keys.HOLD.key(Settings(keys={"battle.hold": stored})) == key_of(event)


@pytest.mark.parametrize(
    ("platform", "mod", "key"),
    [
        ("linux", 0, "left"),
        ("win32", 0, "left"),
        ("linux", pygame.KMOD_NUM, "4"),
        ("darwin", 0, "4"),
    ],
)
def test_the_keypad_follows_num_lock(app, monkeypatch, platform, mod, key):
    monkeypatch.setattr("sys.platform", platform)
    event = pygame.Event(pygame.KEYDOWN, key=pygame.K_KP4, scancode=pygame.KSCAN_KP_4, mod=mod)
    assert key_of(event) == key


def test_a_russian_keyboard_plays(app, layout):
    key_at, player, battle = layout("ru"), Player(app), duel()
    player.sit(battle)
    player.await_turn()
    app.step([key_at("h")])
    assert "S" not in battle.state.waiting


@pytest.fixture
def typing(app, monkeypatch):
    """A battle on screen, and a list of the calls that turn the system's text input on and off."""
    calls = []
    monkeypatch.setattr(pygame.key, "start_text_input", lambda: calls.append("on"))
    monkeypatch.setattr(pygame.key, "stop_text_input", lambda: calls.append("off"))
    monkeypatch.setattr(pygame.key, "set_text_input_rect", calls.append)
    player = Player(app)
    player.sit(duel())
    player.await_turn()
    return player, calls


def test_text_input_is_on_only_while_a_field_has_the_focus(typing):
    player, calls = typing
    App((1024, 640)).window.destroy()
    assert calls.pop() == "off"
    assert calls == []
    player.press("ctrl+s")
    caret, state = calls
    assert state == "on"
    assert player.control("text").rect.contains(caret)
    for key, state in (("tab", "off"), ("shift+tab", "on"), ("escape", "off")):
        player.press(key)
        assert calls[-1] == state


def test_a_composition_shows_in_the_field_and_keeps_enter_and_escape_to_itself(typing, app):
    player, calls = typing
    player.press("ctrl+s")
    dialog = app.screen
    player.type("A ")
    player.send(pygame.TEXTEDITING, text="にほ", start=2, length=0)
    player.press("return", "escape", "backspace")
    assert app.screen is dialog
    assert calls.count("on") == 1
    assert "A にほ" in player.proof().text
    player.type("日本")
    player.press("return")
    player.finish_jobs()
    assert "Saved as A 日本." in player.proof().text


def test_a_ctrl_shortcut_in_a_field_does_not_type_its_russian_letter(typing, app, layout):
    player, _ = typing
    player.press("ctrl+s")
    player.type("брод")
    app.step([layout("ru")("a", pygame.KMOD_LCTRL)])
    player.type("ф")
    assert "брод" in player.proof().text
    player.type("форт")
    assert "форт" in player.proof().text
