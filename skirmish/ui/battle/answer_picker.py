"""A player's input to one question: the cursor, the previewed choice, the hint and narration."""

from collections.abc import Callable
from functools import partial

import pygame

from skirmish.board import Cell
from skirmish.draw import palette
from skirmish.draw.overlays import Marks
from skirmish.draw.palette import Colour
from skirmish.model.decisions import Kind
from skirmish.rules.systems import melee_of
from skirmish.ui.battle import keys, pointing
from skirmish.ui.battle.board import BoardView
from skirmish.ui.battle.choice import Choice, Matter
from skirmish.ui.battle.narrowed import NarrowedQuestion, matter_of
from skirmish.ui.battle.question import Question
from skirmish.ui.canvas import Canvas, ControlId
from skirmish.ui.controls import Controls
from skirmish.ui.dialogs import ListDialog
from skirmish.ui.keys import ARROWS
from skirmish.ui.screen import ScreenHost


class AnswerPicker:
    def __init__(
        self,
        app: ScreenHost,
        question: Question,
        board: BoardView,
        controls: Controls,
        choose: Callable[[Choice], None],
    ) -> None:
        self.turn = self.question = question
        """The decision as a whole, and the part of it that is being asked."""
        self._answer = choose
        self._matters: list[Matter] = []
        self.hinted: Choice | None = None
        self.narration = ""
        self.cursor: Cell | None = None
        """The keyboard's cell. While there is one, no button has the focus."""
        self._app, self._board, self._controls = app, board, controls
        self._selected: Marks | None = None
        self._pricing = False
        controls.focus = None  # so that an Enter meant to skip an animation answers nothing
        # The pointer may still rest on the figure that just moved. That is not a hover.
        cell = board.cell_under(app.pointer)
        if cell and cell in question.state.occupied and not question.choice_at(cell):
            board.ignored_pointer = app.pointer

    @property
    def may_narrate(self) -> bool:
        opposed = melee_of(self.question.state.scenario.rules).calls_shots
        return opposed and self.question.decision.kind in (Kind.AIM, Kind.DEFENCE)

    @property
    def advice(self) -> str:
        return pointing.advice(self.question, self._app.using_keys)

    @property
    def is_pricing(self) -> bool:
        """Whether the last frame left some targets' odds for the next."""
        return self._pricing and bool(pointing.unpriced(self.question))

    def choose(self, choice: Choice) -> None:
        if choice.refusal:
            self._app.toast(choice.refusal)
        elif choice.leads_to:
            self._narrow([*self._matters, choice.leads_to])
        else:
            self._answer(choice)

    def back(self) -> None:
        """To the question before, if the turn has been narrowed."""
        self._narrow(self._matters[:-1])

    def _narrow(self, matters: list[Matter]) -> None:
        self._matters, self.hinted, self._selected = matters, None, None
        self.question = NarrowedQuestion(self.turn, matters[-1]) if matters else self.turn
        self.cursor = self._controls.focus = None
        if self.question.matter and self.question.targets:
            self._board.watch(pointing.needed_for(self.question))

    def look(self, canvas: Canvas) -> tuple[Choice | None, Marks, str, Colour]:
        """The choice to preview, the marks for the board, and a note with its colour."""
        question, cell = self.question, self._cell(canvas)
        choice = question.choice_at(cell) if cell else self._lit_button(canvas)
        if self._selected and cell in question.state.figures[self._selected.selected or ""].cells:
            marks = self._selected
        else:
            self._selected = None
            choice = choice or self.hinted
            marks = pointing.marks_for(question, choice, cell)
        self._pricing = choice is None and self._selected is None
        if choice:
            return (
                choice,
                marks,
                _as_hint(choice) if choice is self.hinted else choice.note,
                palette.TEXT,
            )
        if cell and question.points_at_cells and (refusal := question.refusal_at(cell)):
            if cell in question.state.occupied:
                return None, marks, refusal, palette.BAD
            return (
                None,
                marks,
                f"{pointing.ground_at(question.state, cell)} {refusal}",
                palette.MUTED,
            )
        return None, marks, "", palette.TEXT

    def click(self, cell: Cell) -> None:
        state = self.question.state
        if choice := self.question.choice_at(cell):
            self.choose(choice)
        elif cell in state.occupied:
            self._selected = pointing.marks_of(state, state.figures[state.occupied[cell]])
        else:
            self._app.play_sound("refuse")
            self._app.toast(self.question.refusal_at(cell))

    def key(self, event: pygame.Event, key: str) -> bool:
        unfocused = self._controls.focused is None
        on_board = self.question.on_board and unfocused and not self._lists_spells
        if key in ARROWS and on_board:
            start = self.cursor or self.question.mover.at
            self._point_at(self._board.scene.layout.beside(start, ARROWS[key]))
        elif key in ("return", "space") and on_board and self.cursor:
            self.click(self.cursor)
        elif key in ("return", "space") and unfocused and self.hinted:
            self.choose(self.hinted)
        elif (
            key == "up"
            and self.question.on_board
            and not self._lists_spells
            and self._focus_may_leave_for_board()
        ):
            self._point_at(self.question.mover.at)
        elif self._app.pressed(event, keys.NEXT_TARGET):
            self._next_enemy()
        elif self._app.pressed(event, keys.CAST) and (spells := self._spell_list()):
            self._narrow([spells])
        elif key in (*ARROWS, "tab", "shift+tab") and unfocused and self.question.buttons:
            self.cursor, self._controls.focus = None, self.question.buttons[0].id
        else:
            return False
        return True

    def reword(self, question: Question) -> None:
        """The same decision from another view, with more secrets or fewer. The cursor stays."""
        cursor, focus, self.turn = self.cursor, self._controls.focus, question
        self._narrow(self._matters)
        self.cursor, self._controls.focus = cursor, focus

    def suggest(self, choice: Choice) -> None:
        """A spell or a trade is shown where it is offered, with the way back to the turn."""
        matter = matter_of(choice)
        self._narrow([] if matter is None else [Matter(), matter] if matter.spell else [matter])
        if matter:
            choice = self.question.choice_for(choice.answers[0])
        self.hinted, self.cursor = choice, None
        self._controls.focus = choice.id if choice in self.question.buttons else None

    def more(self) -> None:
        rare, title = self.question.rare, f"More for {self.question.figure.name}"
        choices = [(choice.label, partial(self.choose, choice)) for choice in rare]
        self._app.push(ListDialog(self._app, title, choices, lambda place: _brief(rare[place])))

    def narrate(self) -> None:
        def keep(line: str) -> None:
            self.narration = line

        message = "Describe it in a line. The log keeps it with your answer."
        self._app.ask_text("Narration", message, keep, self.narration)

    @property
    def _lists_spells(self) -> bool:
        """Then the arrows walk the buttons, for there is nothing to pick on the board."""
        return bool(self.question.matter and not self.question.targets)

    def _spell_list(self) -> Matter | None:
        leads = (choice.leads_to for choice in (*self.turn.buttons, *self.turn.rare))
        return Matter() if Matter() in leads else None

    def _cell(self, canvas: Canvas) -> Cell | None:
        if self._app.using_keys:
            return None if self._controls.focused else self.cursor
        return None if self._controls.at(canvas.pointer) else self._board.pointed(canvas.pointer)

    def _focus_may_leave_for_board(self) -> bool:
        focus = self._controls.focus
        return focus is None or self._button_with_id(focus) is not None

    def _lit_button(self, canvas: Canvas) -> Choice | None:
        hovered = self._controls.at(canvas.pointer)
        return self._button_with_id(hovered.id if hovered else canvas.focus)

    def _button_with_id(self, id: ControlId | None) -> Choice | None:
        return next((choice for choice in self.question.buttons if choice.id == id), None)

    def _point_at(self, cell: Cell) -> None:
        if self.question.state.board.contains(cell):
            self.cursor, self._controls.focus = cell, None
            self._board.watch([cell])

    def _next_enemy(self) -> None:
        """Moves the cursor to the next enemy that can be attacked, or to any if none can."""
        state, question = self.question.state, self.question
        names = list(question.targets) or [foe.name for foe in state.enemies(question.figure)]
        now = state.occupied.get(self.cursor) if self.cursor else None
        if names and question.on_board:
            place = names.index(now) + 1 if now in names else 0
            self._point_at(state.figures[names[place % len(names)]].at)


def _brief(choice: Choice) -> str:
    return ", ".join(filter(None, choice.lines))


def _as_hint(choice: Choice) -> str:
    named = (
        choice.arrival or choice.target or choice.leads_to
    )  # the note already names such a choice
    return f"Hint (Enter takes it): {'' if named else f'{choice.label}. '}{choice.note}"
