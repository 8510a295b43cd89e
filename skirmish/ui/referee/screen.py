"""The battle screen at a real table: it also asks for dice and cards, and takes rulings."""

from collections.abc import Callable
from functools import partial

import pygame
from msgspec.structs import replace
from pygame import Rect

from skirmish.board import Cell
from skirmish.draw.overlays import Marks
from skirmish.draw.palette import Colour
from skirmish.errors import SkirmishError
from skirmish.match.tabletop import TabletopMatch
from skirmish.match.tabletop.match import NOTHING_TO_UNDO, TABLE_ORDERS
from skirmish.model.decisions import RefusedError
from skirmish.model.effects import Ruling
from skirmish.model.events import RoundBegan
from skirmish.model.figure import Standing
from skirmish.model.record import Typed
from skirmish.model.state import State
from skirmish.ui.battle import BattleScreen, keys
from skirmish.ui.battle.answer_bar import OrderTools, Tool
from skirmish.ui.battle.display import flat_panel
from skirmish.ui.battle.privacy import NoPrivacy
from skirmish.ui.canvas import Canvas
from skirmish.ui.keyboard import key_of
from skirmish.ui.referee.entry import TableEntry
from skirmish.ui.referee.entry_bar import draw_entry_bar
from skirmish.ui.referee.pause import RefereePause
from skirmish.ui.referee.ruling_bar import draw_ruling_bar
from skirmish.ui.referee.ruling_picker import RulingPicker
from skirmish.ui.screen import ScreenHost

_RULINGS = "Move, add or remove figures; set health, conditions or terrain; end the battle."
_THE_REST = "Leave the rest of this {} to the game."


class RefereeScreen(BattleScreen):
    match: TabletopMatch

    def __init__(self, app: ScreenHost, match: TabletopMatch) -> None:
        super().__init__(app, match)
        self.asker.privacy = NoPrivacy(match.humans)
        self.pause = RefereePause(app, match, self.open_rulings, self._switch_dice)
        self.entry: TableEntry | None = None
        self.rulings: RulingPicker | None = None

    def shown(self) -> None:
        self._guard.forget()
        self.match.orders = TABLE_ORDERS

    def back(self) -> None:
        if self.rulings and self.rulings.lifted:
            self.rulings.lifted = None
        elif self.rulings:
            self._close_rulings()
        else:
            super().back()

    @property
    def is_held(self) -> bool:
        return bool(self.rulings or self.match.wanted)

    def update(self, seconds: float) -> bool:
        moved = super().update(seconds)
        is_free = not (self.entry or self.rulings or self.display.busy)
        return (is_free and self._ask_for_dice() is not None) or moved

    def undo(self) -> None:
        """A roll or hand that is half typed is the first thing to go."""
        if self.entry and self.entry.is_begun:
            self.entry = TableEntry(self.entry.wanted, self._enter)
        elif self.match.seats[None].may_undo:
            self._put_away()
            self.match.undo()
            self._start_afresh()

    def onward(self) -> list[Tool]:
        return [*super().onward(), self._undo_tool()]

    # Dice and cards

    def _ask_for_dice(self) -> TableEntry | None:
        display = self.display
        if wanted := self.match.wanted:
            self.entry, display.dice_in_panel = TableEntry(wanted, self._enter), True
            self._skipping = False
            is_ranking = any(isinstance(event, RoundBegan) for event in self.view.action)
            if is_ranking:
                display.playback.state = _unranked(self.view.state)
            if wanted.figure:
                display.subject, display.marks = wanted.figure, Marks(wanted.figure, not is_ranking)
                display.board.watch(self.view.state.figures[wanted.figure].cells)
        return self.entry

    def _enter(self, typed: Typed = (), and_the_rest: bool = False) -> None:
        self._tell_the_match(partial(self.match.enter, typed, and_the_rest))

    def _switch_dice(self) -> None:
        self._close_rulings()
        self._tell_the_match(partial(self.match.let_the_game_roll, not self.match.game_rolls))

    def _tell_the_match(self, tell: Callable[[], None]) -> None:
        self._put_away()
        try:
            tell()
        except SkirmishError as error:  # from the scenario's events
            self.app.tell("That cannot be played", str(error))
        self.catch_up()

    def _put_away(self) -> None:
        """Takes any question off the screen. It is asked afresh if it still stands."""
        self.asker.stop()
        if self.entry:
            self.display.playback.state = self.view.state
        self.entry = self.post.picker = None

    # Rulings

    def open_rulings(self) -> None:
        try:
            state = self.match.state_to_rule_on()
        except RefusedError as refusal:
            self.app.play_sound("refuse")
            self.app.toast(str(refusal))
            return
        self._put_away()
        self.rulings = RulingPicker(self.app, state, self.display.board, self.controls, self._rule)
        self._start_afresh()

    def _close_rulings(self) -> None:
        self._put_away()
        self.rulings = None
        self._start_afresh()

    def _rule(self, ruling: Ruling) -> None:
        self.match.rule(ruling)
        self._start_afresh()

    def _start_afresh(self) -> None:
        """After the past has changed. Rulings stay open for as long as one can be made."""
        self.ended = self.halted = self._skipping = False
        self.display.headline = ""
        self.show_from_scratch()
        if picker := self.rulings:
            try:
                picker.state, picker.lifted = self.match.state_to_rule_on(), None
                self.display.playback.jump(picker.state)
            except RefusedError:
                self._close_rulings()

    # Input

    def handle(self, event: pygame.Event) -> bool:
        key = key_of(event)
        if self.entry and self.entry.begun is not None and key in ("return", "space"):
            self._guard.spend(event)
            self.entry.key(key)  # it ends a number, however lately an animation did
            return True
        if key and not self._guard.swallows(event) and self._own_key(event, key):
            return True
        return super().handle(event)

    def _own_key(self, event: pygame.Event, key: str) -> bool:
        if self.app.pressed(event, keys.RULINGS):
            self._guard.spend(event)
            (self._close_rulings if self.rulings else self.open_rulings)()
            return True
        if self.rulings:
            return self.rulings.key(event, key)
        return self._dice_key(event, key)

    def _dice_key(self, event: pygame.Event, key: str) -> bool:
        """Dice may be typed ahead: the key skips any animation, and still counts."""
        if (wanted := self.match.wanted) is None or self.display.playback.speech:
            return False
        rest = self.app.pressed(event, keys.ROLL_THE_REST)
        by_enter = key == "return" and self.entry and not self.controls.focused
        types = (self.entry or TableEntry(wanted, self._enter)).takes(key)
        if not (types or rest or by_enter or self.app.pressed(event, keys.ROLL)):
            return False
        if key in ("return", "space") and self.controls.focused:
            return False
        self._guard.spend(event)
        self.display.skip()
        if not types:
            self._enter(and_the_rest=rest)
        elif entry := self.entry or self._ask_for_dice():
            entry.key(key)
        return True

    def _click(self, cell: Cell) -> None:
        if self.rulings:
            self.rulings.click(cell)
        else:
            super()._click(cell)

    # Drawing

    def draw(self, canvas: Canvas) -> None:
        if self.rulings:
            self.display.marks = self.rulings.marks(canvas)
        super().draw(canvas)

    def draw_strip(self, canvas: Canvas, rect: Rect, note: tuple[str, Colour]) -> None:
        if picker := self.rulings:
            tools = [
                self._undo_tool(),
                Tool("close rulings", "Done", self._close_rulings, "escape"),
            ]
            draw_ruling_bar(canvas, flat_panel(canvas, rect), picker, tools, self.app.using_keys)
        elif entry := self.entry:
            figure = self.view.state.figures.get(entry.wanted.figure or "")
            look = self.display.board.scene.styles[figure.side] if figure else None
            tools, area = [self._rulings_tool(), self._undo_tool()], flat_panel(canvas, rect)
            draw_entry_bar(canvas, area, entry, self.view, look, tools, self._leaving(entry))
        else:
            super().draw_strip(canvas, rect, note)

    def _order_tools(self) -> OrderTools:
        if self.is_held:
            return OrderTools()
        take_back, give = super()._order_tools()
        return OrderTools((*take_back, *[self._rulings_tool()] * bool(self.picker)), give)

    def _leaving(self, entry: TableEntry) -> list[Tool]:
        verb, whole = ("Deal", "deal") if entry.is_a_hand else ("Roll", "action's dice")
        rest = partial(self._enter, and_the_rest=True)
        return [
            Tool("roll", f"{verb} for me", self._enter, keys.ROLL, tip="Enter does this too."),
            Tool("rest", f"{verb} the rest", rest, keys.ROLL_THE_REST, tip=_THE_REST.format(whole)),
        ]

    def _rulings_tool(self) -> Tool:
        try:
            self.match.state_to_rule_on()
        except RefusedError as refusal:
            return Tool("rulings", "Rulings", self.open_rulings, keys.RULINGS, str(refusal))
        return Tool("rulings", "Rulings", self.open_rulings, keys.RULINGS, tip=_RULINGS)

    def _undo_tool(self) -> Tool:
        may_undo = self.match.seats[None].may_undo or (self.entry and self.entry.is_begun)
        refusal = "" if may_undo else NOTHING_TO_UNDO
        return Tool("undo", "Undo", self.undo, keys.UNDO, refusal)


def _unranked(state: State) -> State:
    """Without the last round's cards and scores, which would pass for the new ones."""
    figures = {name: replace(each, standing=Standing()) for name, each in state.figures.items()}
    return replace(state, figures=figures)
