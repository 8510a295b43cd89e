"""What the terminal shows of a battle."""

from collections.abc import Collection, Iterable, Mapping

from rich.padding import Padding

from skirmish import words
from skirmish.board import Cell
from skirmish.cli.text.board import draw_board, legend_in_use
from skirmish.cli.text.figures import roster
from skirmish.cli.text.tags import Tags
from skirmish.cli.text.terminal import Terminal, plain
from skirmish.lessons import lesson_of
from skirmish.model.figure import Figure
from skirmish.model.state import State

MOST_FIGURES_LISTED = 12

_STYLES = {words.Weight.ROUTINE: "dim", words.Weight.DECISIVE: "bold"}


class Display:
    def __init__(self, terminal: Terminal, tags: Tags) -> None:
        self.terminal, self.tags = terminal, tags

    def briefing(self, state: State, players: Mapping[str, str]) -> None:
        scenario, say = state.scenario, self.terminal.say
        rules = scenario.rules
        say(scenario.title, "bold")
        if scenario.briefing:
            say(" ".join(scenario.briefing.split()))
        lesson = lesson_of(scenario)
        if not (lesson and lesson.hides):  # the systems' names mean nothing to a beginner
            say(
                f"Rules: {rules.initiative} initiative, {rules.melee} melee, {rules.damage} damage."
            )
        self.terminal.table(
            [
                plain(
                    f"{words.side(side.name)} ({players[side.name]})", self.tags.colours[side.name]
                ),
                self._goals(state, side.name),
            ]
            for side in state.sides
        )
        say(words.time_limit(state))

    def field(self, state: State, figure: Figure, offered: Collection[Cell] = ()) -> None:
        """The figures nearest to one, then the board: last, so that a short terminal keeps it."""
        self.terminal.say()
        heading = f"Round {state.round} of {state.scenario.rounds}"
        self.terminal.say(f"{heading}. {self._goals(state, figure.side)}", "bold")
        gap = state.board.gap
        nearest = sorted(state.on_board(), key=lambda other: gap(figure.cells, other.cells))
        self.figures(state, nearest[:MOST_FIGURES_LISTED])
        if len(nearest) > MOST_FIGURES_LISTED:
            self.terminal.say(f"These are the nearest: figures lists all {len(nearest)}.", "dim")
        self.board(state, figure.at, offered)

    def board(self, state: State, centre: Cell, offered: Collection[Cell] = ()) -> None:
        self.terminal.show(draw_board(state, self.tags, self.terminal.width, centre, offered))
        if legend := legend_in_use(state):
            self.terminal.say(legend, "dim")

    def figures(self, state: State, figures: Iterable[Figure]) -> None:
        self.terminal.table(roster(state, self.tags, figures))

    def entries(self, entries: Iterable[words.Entry], details: bool = False) -> None:
        for entry in entries:
            text = entry.text
            if entry.topic is words.Topic.ROUND:
                text = f"-- {text} --"
            elif entry.topic is words.Topic.SPEECH:
                text = f'{entry.figures[0]}: "{text}"' if entry.figures else f"~ {text}"
            self.terminal.say(text, _STYLES.get(entry.weight, ""))
            for line in entry.details if details else ():
                self.terminal.show(Padding.indent(plain(line, "dim"), 4))

    def _goals(self, state: State, name: str) -> str:
        side = state.side(name)
        return words.standing(state, side)
