"""A campaign's battle and its report. Neither offers a way to fight it twice."""

from functools import partial
from pathlib import Path

from pygame import Rect

from skirmish import words
from skirmish.campaign import contracts, rewards, stories
from skirmish.campaign.campaign import Campaign
from skirmish.match import Match
from skirmish.model.record import Record
from skirmish.ui.battle import BattleScreen
from skirmish.ui.battle.answer_bar import Tool
from skirmish.ui.battle.pause import PauseMenu
from skirmish.ui.canvas import Callback, Canvas
from skirmish.ui.dialogs import Dialog
from skirmish.ui.layout import columns
from skirmish.ui.report import ReportScreen
from skirmish.ui.screen import ScreenHost
from skirmish.ui.widgets import GAP, button

_NO_RELOAD = "A campaign's battle is fought once. It saves itself after every answer."


class CampaignBattle(BattleScreen):
    """It lies on top of its run's screen. `depart` closes that too, once the player has left."""

    def __init__(self, app: ScreenHost, campaign: Campaign, match: Match, depart: Callback) -> None:
        super().__init__(app, match)
        self._settle = partial(campaign.leave, match)
        self._campaign = campaign
        self.pause = CampaignPause(self, retreat_cost(campaign), depart)
        self.reload = partial(app.toast, _NO_RELOAD)

    def rescue(self) -> Path | None:
        self._settle()
        return super().rescue()

    def onward(self) -> list[Tool]:
        return [Tool("onward", "To camp", self._to_camp), *super().onward()]

    def report(self) -> None:
        self._settle()
        self.app.replace(CampaignReport(self.app, self.match.replay()))

    def _to_camp(self) -> None:
        self._settle()  # here a failure is shown, and the player may try again
        self.app.pop()


class CampaignPause(PauseMenu):
    def __init__(self, battle: BattleScreen, cost: str, depart: Callback) -> None:
        super().__init__(battle.app, battle.match, battle.concede)
        self._battle, self._cost, self._depart = battle, cost, depart

    def savings(self) -> dict[str, Callback]:
        return {}

    def concessions(self) -> dict[str, Callback]:
        sides = [side for side in self._match.humans if self._match.seats[side].may_concede]
        return {"Retreat…": partial(self._ask_retreat, sides[0])} if sides else {}

    def leave(self) -> None:
        super().leave()
        self._depart()

    def _ask_retreat(self, side: str) -> None:
        answers = {"Fight on": None, "Retreat": partial(self._concede, side)}
        self._app.push(Dialog(self._app, "Retreat", self._cost, answers))


class CampaignReport(ReportScreen):
    """The run keeps the replay, so it needs no name."""

    def __init__(self, app: ScreenHost, record: Record) -> None:
        super().__init__(app, record, lambda: None)
        self.controls.focus = "onward"

    def draw_buttons(self, canvas: Canvas, row: Rect) -> None:
        watch, review, onward = columns(row, 3, canvas.px(GAP))
        button(canvas, watch, "Watch the replay", self.watch, id="watch", key="w")
        button(canvas, review, "Review", self.review, id="review", key="r")
        button(canvas, onward, "To camp", self.back, id="onward", key="c", look="primary")


def retreat_cost(campaign: Campaign) -> str:
    run = campaign.run
    saved = (
        "Everyone who still stands gets away, though one who is bleeding may yet fall. "
        "Those who are down are likelier to die."
    )
    if campaign.story:
        lost = stories.chapter_of(run, campaign.story).lost
        ends = all(way.next is None for way in lost.ways)
        return f"{saved}\n\nThe battle is lost, and the story {'ends' if ends else 'goes on'}."
    assert run.engagement, "a battle is under way"
    reward = run.engagement.contract and run.engagement.contract.reward
    left = contracts.defeats_left(run) - 1
    if not reward or not left:
        return f"{saved}\n\nThe contract is lost, and that ends the run in defeat."
    return (
        f"{saved}\n\nThe contract is lost, with its reward ({rewards.described(reward).lower()}). "
        f"{words.counted(left, 'more lost contract')} would end the run."
    )
