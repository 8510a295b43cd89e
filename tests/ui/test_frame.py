"""The app, its widgets and its dialogs, tried on a screen made for the purpose."""

import weakref
from functools import partial

import pygame
import pytest

from skirmish.errors import SkirmishError
from skirmish.files.settings import load_settings
from skirmish.ui import forms, window
from skirmish.ui.canvas import Scroll
from skirmish.ui.crash import salvage
from skirmish.ui.garbage import IdleCollector
from skirmish.ui.layout import columns, take_top
from skirmish.ui.screen import Screen
from skirmish.ui.scrolling import scrolling
from skirmish.ui.sound import Sounds
from skirmish.ui.widgets import button, page


class Sample(Screen):
    def __init__(self, app):
        super().__init__(app)
        self.log, self.frames, self.scroll = [], 0, Scroll()

    def draw(self, canvas):
        self.frames += 1
        left, right = columns(page(canvas, "Sample", self.back), 2, 8)
        row, note = partial(take_top, left, canvas.px(36), 4), self.log.append
        button(canvas, row(), "One", partial(note, "one"), id="one", key="ctrl+o", tip="The first.")
        button(canvas, row(), "Barred", partial(note, "barred"), id="barred", refusal="Not now.")
        button(canvas, row(), "Faulty", self.fail, id="faulty")
        button(
            canvas,
            row(),
            "Name",
            partial(self.app.ask_text, "Name", "Who?", note),
            id="name",
            key="n",
        )
        forms.choice(canvas, row(), "Size", {1: "S", 2: "M", 3: "L"}, 2, note, id="size")
        forms.slider(canvas, row(), "Level", 0.5, note, id="level")
        with scrolling(canvas, right, self.scroll) as area:
            for number in range(40):
                rect = take_top(area, 36, 4)
                button(canvas, rect, f"Row {number}", partial(note, number), id=("row", number))

    def fail(self):
        raise SkirmishError("ford.toml, line 3: <b>no</b> such key.")

    def closed(self):
        self.log.append("closed")


@pytest.fixture
def sample(app):
    app.push(Sample(app))
    app.step()
    return app.screen


def test_a_button_answers_to_a_click_its_key_and_enter(robot, sample):
    robot.click("One")
    robot.press("ctrl+o", "o", "return")
    assert sample.log == ["one"] * 3


def test_sliding_off_a_button_takes_the_click_back(robot, sample):
    robot.send(pygame.MOUSEBUTTONDOWN, pos=robot.point("One"), button=1)
    robot.send(pygame.MOUSEBUTTONUP, pos=robot.point("Faulty"), button=1)
    assert (sample.log, robot.app.screen) == ([], sample)


def test_a_refused_button_says_why(robot, sample):
    robot.click("Barred")
    assert "Not now." in robot.proof().text
    assert sample.log == []


def test_bad_input_becomes_a_dialog_and_the_game_goes_on(robot, sample):
    robot.click("Faulty")
    assert "ford.toml, line 3: <b>no</b> such key." in robot.proof().text
    robot.press("ctrl+o", "return", "ctrl+o")
    assert sample.log == ["one"]


def test_choices_and_sliders_work_by_mouse_and_by_keys(robot, sample):
    robot.click(("size", "left"))
    robot.tab_to("Size")
    robot.press("right", "down", "left")
    robot.click(robot.control(("level", "track")).rect.move(-1, 0).midright)
    assert sample.log == [1, 3, 0.4, 1]


def test_the_focus_scrolls_a_list_and_hidden_rows_take_no_clicks(robot, sample):
    assert not robot.control("Row 39").seen
    robot.tab_to("Row 0")
    robot.press(*["down"] * 39, "space")
    assert sample.log == [39]
    assert robot.control("Row 39").seen == robot.control("Row 39").rect


def test_the_wheel_and_the_bar_scroll(robot, sample):
    robot.hover("Row 2")
    robot.wheel(-1)
    assert 0 < sample.scroll.offset < 100
    robot.click(robot.control(("scroll bar", 0)).rect.move(0, -1).midbottom)
    assert robot.control("Row 39").seen


def test_a_tooltip_waits_for_the_pointer_to_rest(robot, sample):
    robot.hover("One")
    assert "The first." not in robot.proof().text
    robot.wait(1)
    assert "The first." in robot.proof().text


def test_an_idle_window_draws_nothing(robot, sample):
    for _ in range(100):
        robot.wait(0.1)
    assert sample.frames == 1


def test_typing_replaces_edits_and_is_accepted(robot, sample):
    robot.app.ask_text("Name", "What is it called?", sample.log.append, "Old")
    robot.type("Nex\x00w")
    robot.press("left", "backspace", "end", "space", "return")
    assert sample.log == ["New"]


def test_the_letter_that_opens_a_dialog_is_not_typed_into_it(robot, sample):
    robot.send(pygame.KEYDOWN, key=pygame.K_n, mod=0)
    robot.type("n")
    robot.send(pygame.KEYUP, key=pygame.K_n, mod=0)
    robot.type("Wat")
    robot.press("return")
    assert sample.log == ["Wat"]


def test_escape_cancels_a_confirmation(robot, sample):
    for key in ("escape", "return"):
        robot.app.confirm("Delete", "Sure?", "Delete", partial(sample.log.append, key))
        robot.press(key)
    assert sample.log == ["return"]


def test_a_very_long_message_scrolls_inside_the_window(robot, sample):
    robot.app.tell("Problems", "\n".join(f"Problem {number}" for number in range(200)))
    robot.press("end")
    proof = robot.proof()
    assert "Problem 199" in proof.text
    assert not proof.faults()


def test_closing_the_window_closes_every_screen(robot, sample):
    robot.app.tell("A", "dialog")
    robot.send(pygame.QUIT)
    assert (sample.log, robot.app.screens) == (["closed"], [])


def test_a_closed_screen_is_freed_at_the_next_idle_frame(app):
    app.push(Sample(app))
    app.step()
    screen, collector = weakref.ref(app.screen), IdleCollector()
    app.pop()
    collector.after_frame(0.01, changed_screen=True)
    collector.after_frame(0, changed_screen=False)
    assert screen() is None


def test_mute_works_everywhere_and_lasts(robot, sample):
    robot.press("ctrl+m")
    assert load_settings().mute


def test_a_held_enter_presses_once(app):
    pygame.event.clear()
    for key in (pygame.K_RETURN, pygame.K_RETURN, pygame.K_DOWN, pygame.K_DOWN):
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=key))
    keys = [event.key for event in window.live_events(set()) if event.type == pygame.KEYDOWN]
    assert keys == [pygame.K_RETURN, pygame.K_DOWN, pygame.K_DOWN]


def test_a_key_tapped_before_a_slow_frame_counts_once(app):
    def presses(*kinds):
        for kind in kinds:
            pygame.event.post(pygame.Event(kind, key=pygame.K_DOWN))
        return sum(event.type == pygame.KEYDOWN for event in window.live_events(held))

    pygame.event.clear()
    held, down, up = set(), pygame.KEYDOWN, pygame.KEYUP
    assert presses(down) == 1
    assert presses(down, down, down, up) == 0
    assert presses(down, up, down, up) == 2


@pytest.mark.parametrize(
    ("size", "chosen", "scale"),
    [
        ((1024, 640), None, 1),
        ((1920, 1080), None, 1.5),
        ((3840, 2160), None, 3),
        ((3840, 2160), 2, 2),
        ((1024, 640), 3, 1),
    ],
)
def test_the_scale_follows_the_window_and_never_outgrows_it(size, chosen, scale):
    assert window.scale_for(size, chosen) == scale


def test_an_invisible_driver_is_accepted_only_when_asked_for(monkeypatch):
    window.require_display()
    monkeypatch.delenv("SDL_VIDEODRIVER")
    with pytest.raises(SkirmishError, match=r"--text.*simulate"):
        window.require_display()


def test_plain_pygame_is_refused_with_the_mend(monkeypatch):
    monkeypatch.delattr(pygame, "IS_CE")
    with pytest.raises(SkirmishError, match="pip install pygame-ce"):
        window.require_display()


def test_no_sound_device_is_no_error(monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", "no-such-driver")
    Sounds().play("click", 1)
    assert not pygame.mixer.get_init()


def test_a_crash_saves_what_it_can_and_says_where(app, home):
    class Saving(Screen):
        def rescue(self):
            return home / "rescued.skirmish"

    class Broken(Screen):
        def rescue(self):
            raise RuntimeError("worse")

    message = salvage(ZeroDivisionError("oops"), [Broken(app), Saving(app)])
    assert str(home / "rescued.skirmish") in message
    assert str(home / "crash.txt") in message
    assert "ZeroDivisionError: oops" in (home / "crash.txt").read_text()
