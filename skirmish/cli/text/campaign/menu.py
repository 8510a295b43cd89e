"""A question with numbered answers."""

from collections.abc import Callable, Sequence

from skirmish.cli.output import named
from skirmish.cli.text.commands import ALIASES
from skirmish.cli.text.terminal import Terminal
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import quoted

Command = Callable[[str], bool]  # carries out a line, if it is a command


def pick(
    terminal: Terminal,
    question: str,
    rows: Sequence[tuple[str, str]],
    command: Command | None = None,
    default: int | None = None,
) -> int | None:
    """The index of the row that is picked, by its number or its label. Quitting raises EOFError.

    None after a command, which may have changed the question, or when it is asked for again.
    """
    terminal.say()
    terminal.say(question, "bold")
    terminal.table((str(number), *row) for number, row in enumerate(rows, 1))
    labels = [label for label, _ in rows]
    numbers = [str(number) for number in range(1, len(rows) + 1)]
    while typed := terminal.ask("> " if default is None else f"[{default + 1}]> "):
        if typed in numbers:
            return numbers.index(typed)
        if label := named(typed, labels):
            return labels.index(label)
        if ALIASES.get(typed.lower(), typed.lower()) == "quit":
            raise EOFError
        try:
            if command and command(typed):
                return None
            terminal.say(
                f"{quoted(typed)} is no answer. Type a number, {'help, ' * bool(command)}or quit."
            )
        except SkirmishError as refusal:
            terminal.say(str(refusal))
    return default
