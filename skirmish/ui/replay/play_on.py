"""Taking over a replay: who sits where, and whether the dice are the same."""

from functools import partial

from msgspec.structs import replace
from pygame import Rect

from skirmish.draw.palette import side_styles
from skirmish.engine.junctures import Juncture, cut_at, last_asked
from skirmish.engine.stream import fresh_seed
from skirmish.engine.tabletop.battle import played_on
from skirmish.errors import SkirmishError
from skirmish.model.record import Record
from skirmish.model.scenario import HUMAN, STAND_IN
from skirmish.ui import forms
from skirmish.ui.canvas import Canvas
from skirmish.ui.dialogs import Dialog
from skirmish.ui.layout import take_top
from skirmish.ui.screen import ScreenHost
from skirmish.ui.seats import draw_seat
from skirmish.ui.widgets import GAP, ROW

_DICE = {False: "The same dice", True: "New dice"}
_DICE_TIP = "With the same dice, the same answers bring the same rolls."


class PlayOnDialog(Dialog):
    """By default the human plays `side`. `where` names the juncture."""

    def __init__(
        self, app: ScreenHost, record: Record, juncture: Juncture, where: str, side: str | None
    ) -> None:
        message = f"A new battle starts from {where}. This replay stays as it is."
        super().__init__(app, "Play on from here", message, {"Play": self._play, "Cancel": None})
        self._record, self._juncture = record, juncture
        self._seats = {each.name: each.player for each in self._record.scenario.sides}
        if side and self._seats[side] != HUMAN:
            self._seats = {name: _computer(player) for name, player in self._seats.items()}
        if HUMAN not in self._seats.values():
            self._seats[side or next(iter(self._seats))] = HUMAN
        self._new_dice = record.pledge is not None  # a server's dice serve for one battle only
        self.extra_height = GAP + ROW * (len(self._seats) + (record.pledge is None))

    def draw_extra(self, canvas: Canvas, rect: Rect) -> None:
        styles = side_styles(list(self._seats), canvas.palette)
        take_top(rect, canvas.px(GAP))
        for side, player in self._seats.items():
            row, seat = take_top(rect, canvas.px(ROW)), partial(self._seats.__setitem__, side)
            draw_seat(canvas, row, side, styles[side], player, seat)
        if self._record.pledge:
            return
        row = take_top(rect, canvas.px(ROW))
        forms.choice(
            canvas, row, "Dice", _DICE, self._new_dice, self._choose_dice, id="dice", tip=_DICE_TIP
        )

    def _choose_dice(self, new: bool) -> None:
        self._new_dice = new

    def _play(self) -> None:
        record = self._record
        record = replace(record, scenario=record.scenario.seated([*self._seats.values()]))
        seed = fresh_seed() if self._new_dice else None
        if self._juncture.at <= len(record.actions):  # else it is where the battle was saved
            record, seed = cut_at(record, self._juncture, seed), None
        battle = played_on(record, seed)
        if battle.state.verdict:
            raise SkirmishError(
                "From here the battle ends with nothing left to decide. "
                f"Step back to action {last_asked(self._record)} or earlier to play on."
            )
        self.app.navigator.play_on(battle)


def _computer(player: str) -> str:
    return STAND_IN if player == HUMAN else player
