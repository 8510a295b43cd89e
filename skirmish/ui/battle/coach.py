"""A lesson's coach on the battle screen: a strip above the board, and rings round controls."""

from collections.abc import Callable, Sequence

from pygame import Rect

from skirmish import lessons
from skirmish.draw import miniatures, palette, shapes, text
from skirmish.draw.overlays import strokes
from skirmish.engine.view import View
from skirmish.files import catalogue
from skirmish.lessons import Lesson, ScreenPart
from skirmish.ui.battle import figure_panel, forecast_panel, top_bar
from skirmish.ui.battle.answer_bar import MORE, Tool
from skirmish.ui.battle.answer_picker import AnswerPicker
from skirmish.ui.battle.board import BoardView
from skirmish.ui.battle.choice import Choice, Matter
from skirmish.ui.battle.hints import hinted_choice
from skirmish.ui.battle.narrowed import matter_of
from skirmish.ui.battle.question import Question
from skirmish.ui.canvas import Canvas, ControlId
from skirmish.ui.layout import columns, take_bottom, take_left, take_top
from skirmish.ui.widgets import RADIUS, button

_PORTRAIT, _WIDEST_BUTTON = 60, 190
_TEXT_SIZES = (15, 14, 13, 12)  # the first that fits
_MOST_NAMED = 3
_BACK = "Back"
_GO_BACK = f"Click “{_BACK}” to follow my advice."
_LOOK = "veteran"
_ARROW: palette.Colour = (226, 58, 40)
_SPOTS: dict[ScreenPart, Callable[[ControlId], bool]] = {
    ScreenPart.ORDER: lambda id: isinstance(id, top_bar.ChipId),
    ScreenPart.HAND: lambda id: id == figure_panel.HAND,
    ScreenPart.BANDS: lambda id: id == figure_panel.BANDS,
    ScreenPart.TABLE: lambda id: id == forecast_panel.TABLE,
}


class Coach:
    """`onward` has the buttons to offer when the lesson is over, the likeliest first."""

    HEIGHT = 100

    def __init__(self, lesson: Lesson, onward: Sequence[Tool]) -> None:
        self.lesson, self.onward = lesson, onward
        self.remark: lessons.Remark | None = None
        self.choices: Sequence[Choice] = ()
        """What it tells the player to click: any one of these."""
        self._text, self.order = "Let us begin.", ""
        self._advised: Sequence[Choice] = ()
        self._pointed_in: Question | None = None

    def speak(self, picker: AnswerPicker) -> None:
        """Comments on a question. The advice becomes the hint, so Enter follows it."""
        question = picker.question
        self.remark = lessons.remark(self.lesson, question.view, question.decision)
        advised = [question.choice_for(option) for option in self.remark.advice]
        self._advised = advised or [hinted_choice(question, question.view)]
        self._text = f"{self.remark.text} {self.remark.on_screen}".rstrip()
        self.keep_up(picker)

    def keep_up(self, picker: AnswerPicker) -> None:
        """A spell or a trade takes several clicks, and the coach points at each in its turn."""
        question = picker.question
        if question is self._pointed_in:
            return
        self._pointed_in = question
        steps = (_towards(goal, question) for goal in self._advised)
        self.choices = list(dict.fromkeys(filter(None, steps)))
        if not self.choices:
            self.choices, self.order = self._advised, _GO_BACK
            return
        self.order = _order(self.choices, question.buttons, question.rare)
        if question.matter:
            picker.hinted = self.choices[0]  # `suggest` would go back to the turn
        elif len(self.choices) == 1:
            picker.suggest(self.choices[0])

    def say_farewell(self, view: View) -> None:
        self.remark, self.choices = None, ()
        self._text = lessons.farewell(self.lesson, view)
        self.order = f"Click “{self.onward[0].label}”, or press Enter, to go on."

    def draw(self, canvas: Canvas, board: BoardView, picker: AnswerPicker | None) -> None:
        """Draw it last: it finds what to ring among the controls of the frame."""
        strip = board.rect.move_to(height=canvas.px(self.HEIGHT), bottom=board.rect.top)
        canvas.surface.fill(palette.PARCHMENT, strip)
        room = strip.inflate(-2 * canvas.px(10), -2 * canvas.px(4))
        self._draw_portrait(canvas, take_left(room, canvas.px(_PORTRAIT), canvas.px(12)))
        watching = self.remark is not None and picker is None
        order = "Watch what happens…" if watching else self.order
        style = canvas.style(15, palette.RED_INK, bold=True)
        text.write(canvas.surface, order, take_bottom(room, text.line_height(style)), style)
        _draw_words(canvas, room, self.remark.news if picker and self.remark else "", self._text)
        if picker and self.remark:
            self._point(canvas, board, picker, self.remark.step.show)

    def draw_onward(self, canvas: Canvas, area: Rect, last: Tool) -> None:
        tools = [*self.onward, last]
        area.width = min(area.width, canvas.px(_WIDEST_BUTTON) * len(tools))
        for place, rect in enumerate(columns(area, len(tools), canvas.px(5))):
            id, label, press, *_ = tools[place]
            button(canvas, rect, label, press, id=id, look="plain" if place else "primary")

    def _draw_portrait(self, canvas: Canvas, box: Rect) -> None:
        count = f"Lesson {lessons.course().index(self.lesson) + 1}"
        style = canvas.style(12, palette.INK, bold=True)
        text.write(canvas.surface, count, take_bottom(box, canvas.px(22)), style, "centre")
        bust = miniatures.portrait(catalogue.profiles()[_LOOK], palette.BRASS, box.width)
        canvas.surface.blit(bust, bust.get_rect(midbottom=box.midbottom))

    def _point(
        self, canvas: Canvas, board: BoardView, picker: AnswerPicker, spots: Sequence[ScreenPart]
    ) -> None:
        for spot in spots:
            if rects := [control.rect for control in canvas.controls if _SPOTS[spot](control.id)]:
                _ring(canvas, rects[0].unionall(rects), palette.PARCHMENT)
        question = picker.question
        advised = {MORE if choice in question.rare else choice.id for choice in self.choices}
        for control in canvas.controls:
            if control.id in advised or (self.order == _GO_BACK and control.label == _BACK):
                _ring(canvas, control.rect, palette.BAD)
        choice = self.choices[0]
        if choice.path and choice not in question.buttons and not question.matter:
            _point_at_cell(canvas, board, board.point_of(choice.path[-1]))


def _towards(goal: Choice, question: Question) -> Choice | None:
    """What to click next. None if the player has opened a list that does not lead there."""
    matter = matter_of(goal)
    if matter is None and question.matter is None:
        return goal
    offered = (*question.buttons, *question.rare)
    if same := next((choice for choice in offered if choice.answers == goal.answers), None):
        return same
    ways = [matter, Matter()] if matter and matter.spell else [matter]
    return next((choice for choice in offered if matter and choice.leads_to in ways), None)


def _order(choices: Sequence[Choice], buttons: Sequence[Choice], rare: Sequence[Choice]) -> str:
    if choices[0] in rare:
        return f"Click “More”, and then “{choices[0].label}”."
    if choices[0] not in buttons:
        return "Click the cell under the red arrow."
    if len(choices) > _MOST_NAMED:
        return "Click any of the ringed buttons below."
    *others, last = (f"“{choice.label}”" for choice in choices)
    return f"Click {', '.join(others)} or {last} below." if others else f"Click {last} below."


def _draw_words(canvas: Canvas, room: Rect, news: str, words: str) -> None:
    for size in _TEXT_SIZES:
        passages = [(news, canvas.style(size, palette.INK, italic=True))] if news else []
        passages.append((words, canvas.style(size, palette.INK)))
        if sum(text.height(said, room.width, style) for said, style in passages) <= room.height:
            break
    for said, style in passages:
        take_top(room, text.paragraph(canvas.surface, said, room, style))


def _ring(canvas: Canvas, rect: Rect, colour: palette.Colour) -> None:
    around = rect.inflate(canvas.px(4), canvas.px(4))
    shapes.plate(canvas.surface, around, None, colour, canvas.px(RADIUS + 2), canvas.px(2))


def _point_at_cell(canvas: Canvas, board: BoardView, centre: tuple[int, int]) -> None:
    """Only on the board's own part of the window, since the player may have panned it away."""
    window, cell = canvas.surface.subsurface(board.rect), round(board.camera.cell)
    box = Rect(0, 0, cell, cell).move_to(center=centre).move(-board.rect.left, -board.rect.top)
    shapes.plate(window, box, None, palette.FOCUS, canvas.px(RADIUS), canvas.px(3))
    tip = (box.centerx, box.top + cell // 5)
    strokes.arrow(window, _ARROW, [(tip[0], tip[1] - canvas.px(42)), tip], canvas.px(7))
