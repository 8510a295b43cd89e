"""The review: was it luck, or the play?"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from functools import partial

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, text
from skirmish.draw.palette import SideStyle, side_styles
from skirmish.engine.timeline import Timeline
from skirmish.lab.review import causes, telling
from skirmish.lab.review.blows import ReviewedBlow
from skirmish.lab.review.hindsight import Hindsight
from skirmish.lab.review.regrets import Regret
from skirmish.lab.review.review import Finding, Review, findings
from skirmish.model.decisions import Kind
from skirmish.model.record import Record
from skirmish.rules.systems import melee_of
from skirmish.ui.canvas import SMALL, Canvas, Control, Scroll
from skirmish.ui.layout import columns, inset, take_left, take_top
from skirmish.ui.replay.play_on import PlayOnDialog
from skirmish.ui.report import charts
from skirmish.ui.report.chances import ChancesTab
from skirmish.ui.screen import Screen, ScreenHost
from skirmish.ui.scrolling import scrolling
from skirmish.ui.seats import side_name
from skirmish.ui.widgets import GAP, ROW, ButtonLook, button, face, heading, page, panel, prose

_WORK_A_FRAME = 0.012  # seconds of working out odds, so that the window stays alive
_LINE, _DECIDED_MARGIN = 26, 10
_HABITS = {Kind.AIM: "Aims", Kind.DEFENCE: "Defences"}
_ABOUT_DAMAGE = (
    "The bar is the damage dealt. The tick is what those blows, shots and spells do on average, "
    "with the aims and defences that were chosen. The difference is the luck of the dice."
)
_ABOUT_HABITS = (
    "The bar is how often each was chosen. The tick is how often the best mix would choose it, in "
    "the same blows. An opponent who sees a wide gap can punish it."
)
_ABOUT_CAUSES = (
    "The damage that each side dealt, less what it took, by cause. All damage counts alike, "
    "whether or not it fells, so Chances may tell another story. A choice is judged "
    "against the enemy's best play. Position and strength is the rest: who could strike whom, how "
    "often and how hard."
)
_ABOUT_CARDS = " Only face-down aims count; a dodge or a counter costs the attack, and is left out."

DrawRows = Callable[[Canvas, Rect], None]
DrawSide = Callable[[Canvas, Rect, str, SideStyle], None]


class ReviewScreen(Screen):
    """It fills in as it is worked out. `watch` shows the battle from a moment.

    Of an unfinished battle, it shows what the `timeline` holds, and plays on from the `record`.
    """

    def __init__(
        self, app: ScreenHost, record: Record, timeline: Timeline, watch: Callable[[int], object]
    ) -> None:
        super().__init__(app)
        self.review, self.hindsight = Review(timeline.end), Hindsight(timeline)
        self._record, self._timeline, self._watch = record, timeline, watch
        self._to_judge: Iterator[Finding] | None = findings(timeline)
        self._progress = self._shown = 0.0
        self._wanted = True
        # One search can take several frames, so the chances are worked out on another thread.
        self._worker, self._work = ThreadPoolExecutor(1, "review"), self.hindsight.work()
        self._job: Future[None] | None = self._worker.submit(self._look_back)
        self.chances = ChancesTab(self.hindsight, watch, self._play_on)
        self._tabs = (
            ("Chances", self._draw_chances),
            ("Damage", self._draw_damage),
            ("Habits", self._draw_habits),
            ("Causes", self._draw_causes),
        )
        self._turn_to(0)

    @property
    def busy(self) -> bool:
        return bool(self._job or self._to_judge)

    def _look_back(self) -> None:
        while self._wanted and (done := next(self._work, None)) is not None:
            self._progress = done

    def shown(self) -> None:
        """If it was closed with work to do, that goes on."""
        if self._job and not self._wanted:
            self._wanted, self._job = True, self._worker.submit(self._look_back)
        self._wanted = True

    def closed(self) -> None:
        self._wanted = False

    def update(self, seconds: float) -> bool:
        if not self.busy:
            return False
        if self._to_judge and (self._tab or not self._job):
            self._judge_blows(self._to_judge)
            return bool(self._tab) or not self.busy
        shown = round(self._progress, 2)
        if self._job and wait([self._job], _WORK_A_FRAME).done:
            self._job.result()
            self._job = None
        changed, self._shown = shown != self._shown, shown
        return changed or not self._job

    def _judge_blows(self, to_judge: Iterator[Finding]) -> None:
        until = time.perf_counter() + _WORK_A_FRAME
        for finding in to_judge:
            self.review.add(finding)
            if time.perf_counter() > until:
                return
        self._to_judge = None

    def draw(self, canvas: Canvas) -> None:
        area = page(canvas, f"Review: {self.review.scenario.title}", self.back)
        row = take_top(area, canvas.px(ROW), canvas.px(GAP))
        for tab, (label, _) in enumerate(self._tabs):
            box, turn = take_left(row, canvas.px(136), canvas.px(GAP)), partial(self._turn_to, tab)
            look: ButtonLook = "chosen" if tab == self._tab else "plain"
            button(canvas, box, label, turn, id=("tab", tab), key=str(tab + 1), look=look)
        note = telling.caveat(self.review, self._timeline.record.release)
        if self._job and not self._tab:
            note = f"Working it out: {self._progress:.0%}"
        elif self._to_judge and self._tab:
            note = "Working out the odds…"
        style = canvas.style(SMALL, palette.MUTED)
        text.paragraph(canvas.surface, note, row, style, "right", may_cut=True)
        _, draw_tab = self._tabs[self._tab]
        draw_tab(canvas, area)

    def _draw_chances(self, canvas: Canvas, area: Rect) -> None:
        self.chances.draw(canvas, area, done=self._job is None)

    def _play_on(self, regret: Regret) -> None:
        where = f"{regret.decision.figure}'s decision, in round {regret.state.round}"
        side = regret.decision.side
        self.app.push(PlayOnDialog(self.app, self._record, regret.juncture, where, side))

    def _draw_decided(self, canvas: Canvas, area: Rect) -> None:
        """It keeps room for two lines while it waits, so that what is below stays in its place."""
        told, margin = (
            "" if self._to_judge else causes.decided(self.review),
            canvas.px(_DECIDED_MARGIN),
        )
        style = canvas.style(14, palette.PARCHMENT, bold=True)
        needed = text.height(told, area.width - 2 * margin, style)
        height = max(needed, 2 * text.line_height(style)) + 2 * margin
        room = panel(canvas, take_top(area, height, canvas.px(GAP)), margin=_DECIDED_MARGIN)
        text.paragraph(canvas.surface, told, room, style)

    def _turn_to(self, tab: int) -> None:
        self._tab, self._scroll, self.controls.focus = tab, Scroll(), ("tab", tab)

    def _styles(self, canvas: Canvas) -> dict[str, SideStyle]:
        return side_styles(list(self.review.sides), canvas.palette)

    def _draw_turning_points(self, canvas: Canvas, rows: Rect) -> None:
        heading(canvas, rows, "Turning points: pick one to watch it")
        points = [] if self._to_judge else self.review.turning_points()
        for number, blow in enumerate(points, 1):
            self._draw_turning_point(canvas, rows, number, blow)
        if not (points or self._to_judge):
            prose(canvas, rows, "No blow stands out.", canvas.style(14, palette.MUTED))

    def _draw_turning_point(
        self, canvas: Canvas, rows: Rect, number: int, blow: ReviewedBlow
    ) -> None:
        style, margin = canvas.style(14), canvas.px(4)
        told = f"Round {blow.round}: {telling.turning_point(blow)}"
        height = text.height(told, rows.width - 2 * margin, style)
        row = take_top(rows, height + 2 * margin, canvas.px(1))
        watch = partial(self._watch, blow.moment)
        face(canvas, Control(("turning point", number), row, watch), "quiet")
        text.paragraph(canvas.surface, told, inset(row, margin), style)

    def _draw_sides(
        self, canvas: Canvas, area: Rect, about: str, paint: DrawSide, below: DrawRows | None = None
    ) -> None:
        """Draws the sides in two columns."""
        room, styles = panel(canvas, area), list(self._styles(canvas).items())
        prose(canvas, room, about, canvas.style(14, palette.MUTED), gap=12)
        with scrolling(canvas, room, self._scroll) as rows:
            for pair in (styles[:2], styles[2:]):
                halves = columns(rows, 2, canvas.px(32))
                for half, (side, style) in zip(halves, pair, strict=False):
                    paint(canvas, half, side, style)
                    take_top(half, canvas.px(12))
                take_top(rows, max(half.top for half in halves) - rows.top)
            if below:
                below(canvas, rows)

    def _draw_damage(self, canvas: Canvas, area: Rect) -> None:
        self._draw_sides(canvas, area, _ABOUT_DAMAGE, self._draw_side_damage)

    def _draw_side_damage(self, canvas: Canvas, rows: Rect, side: str, style: SideStyle) -> None:
        review, line = self.review, canvas.px(_LINE + 4)
        row = take_top(rows, line)
        charts.figures(canvas, row, ("Dealt", "Expected", "Luck"), palette.MUTED)
        side_name(canvas, row, side, style)
        everyone = {f"All of {words.side(side)}": review.sides[side]}
        own = {name: a for name, a in review.figures.items() if review.side_of[name] == side}
        for accounts, peers in ((everyone, review.sides), (own, review.figures)):
            most = max(1, *(max(peer.dealt, peer.expected) for peer in peers.values()))
            for name, account in accounts.items():
                row = take_top(rows, line)
                if row.colliderect(self._scroll.view):
                    told = str(account.dealt), telling.expected(account)
                    charts.figures(canvas, row, (*told, telling.signed(account.luck)))
                    shares = account.dealt / most, account.expected / most
                    charts.bar(canvas, row, name, *shares, style.text)
            if accounts is everyone and not self._to_judge:  # totals so far are no verdict
                prose(canvas, rows, telling.verdict(review, side), canvas.style(SMALL, style.text))
            take_top(rows, canvas.px(GAP))

    def _draw_causes(self, canvas: Canvas, area: Rect) -> None:
        self._draw_decided(canvas, area)
        self._draw_sides(
            canvas, area, _ABOUT_CAUSES, self._draw_side_causes, self._draw_turning_points
        )

    def _draw_side_causes(self, canvas: Canvas, rows: Rect, side: str, style: SideStyle) -> None:
        review, line = self.review, canvas.px(_LINE)
        most = max(1, *(abs(gain) for each in review.margins.values() for gain in each.values()))
        row = take_top(rows, line)
        charts.figures(canvas, row, [words.signed(review.sides[side].dealt - review.taken[side])])
        side_name(canvas, row, side, style)
        for factor, name in causes.factors(review).items():
            row, gain = take_top(rows, line), review.margins[side][factor]
            charts.figures(canvas, row, [telling.signed(gain)])
            charts.signed_bar(canvas, row, name, gain / most, style.text)
        take_top(rows, canvas.px(GAP))
        prose(canvas, rows, telling.face_down(review.upper_hands[side]), canvas.style(14))

    def _draw_habits(self, canvas: Canvas, area: Rect) -> None:
        with_cards = melee_of(self.review.scenario.rules).hides_aims
        self._draw_sides(
            canvas, area, _ABOUT_HABITS + _ABOUT_CARDS * with_cards, self._draw_side_habits
        )

    def _draw_side_habits(self, canvas: Canvas, rows: Rect, side: str, style: SideStyle) -> None:
        line, habits = canvas.px(_LINE), self.review.habits(side)
        side_name(canvas, take_top(rows, line), side, style)
        if not habits:
            none = "It had no aim or defence to choose that could be judged."
            prose(canvas, rows, none, canvas.style(14, palette.MUTED))
        for kind, habit in habits.items():
            row = take_top(rows, line)
            charts.figures(canvas, row, ("Chosen", "Best mix"), palette.MUTED)
            title = f"{_HABITS[kind]} ({habit.count})"
            text.write(canvas.surface, title, row, canvas.style(14, palette.BRASS, bold=True))
            for option, shares in habit.shares().items():
                row = take_top(rows, line)
                charts.figures(canvas, row, [words.percent(share) for share in shares])
                charts.bar(canvas, row, telling.option_name(option), *shares, style.text)
            take_top(rows, canvas.px(GAP))
