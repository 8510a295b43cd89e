"""A lesson's coach in the terminal. The log above it already tells what has happened."""

from skirmish import lessons, words
from skirmish.cli.text.choices import Choices
from skirmish.cli.text.terminal import Terminal
from skirmish.engine.view import View
from skirmish.files.catalogue import FIRST_BATTLE
from skirmish.model.options import Go, Option

_STYLE = "yellow"


def speak(terminal: Terminal, remark: lessons.Remark, choices: Choices) -> None:
    typed = [_to_type(option, choices) for option in remark.advice]
    order = f"Type {' or '.join(typed)}." if typed else "Type hint for my advice."
    said = filter(None, [remark.text, remark.in_terminal, order])
    terminal.say(f"Coach: {' '.join(said)}", _STYLE)


def _to_type(option: Option, choices: Choices) -> str:
    if isinstance(option, Go):
        return words.cell(option.cell)
    if option in choices.listed:
        return str(choices.listed.index(option) + 1)
    return f'"{choices.label(option)}"'  # it lies in a submenu


def take_leave(terminal: Terminal, lesson: lessons.Lesson, view: View) -> None:
    terminal.say(f"Coach: {lessons.farewell(lesson, view)}", _STYLE)
    if following := lessons.after(lesson):
        terminal.path("Next lesson:", f"skirmish play --text {following.name}")
    else:
        terminal.path("A real battle:", f"skirmish play --text {FIRST_BATTLE}")
    for preset in lesson.encores:
        terminal.path("Try:", f"skirmish play --text {lesson.name} --rules {preset}")
