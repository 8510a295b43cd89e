"""The road of the generated campaign: its map, over the contracts on offer."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from skirmish import words
from skirmish.campaign import book, contracts, progress
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.founding import THEIR_SIDE
from skirmish.campaign.run import Boon, Contract, Run
from skirmish.draw import palette, text
from skirmish.model.scenario import Scenario
from skirmish.ui.campaign import parchment
from skirmish.ui.campaign.chart import stamp
from skirmish.ui.campaign.figures import Livery, as_one_button
from skirmish.ui.campaign.ground import GroundPicture
from skirmish.ui.campaign.road_map import draw_road_map
from skirmish.ui.canvas import SMALL, Canvas, Control, ControlId
from skirmish.ui.layout import columns, inset, take_bottom, take_left, take_top
from skirmish.ui.screen import ScreenHost
from skirmish.ui.widgets import explain, key_cap
from skirmish.words import wares

_CARD = 372  # the least height of a contract
_WORDS = 252  # of which this much is not its picture


class RoadPage:
    """For one set of contracts. Their maps are made while the company is still in camp."""

    first: ControlId = ("contract", 0)

    def __init__(
        self, app: ScreenHost, campaign: Campaign, take: Callable[[Contract], object]
    ) -> None:
        self._campaign, self._take = campaign, take
        run = campaign.run
        self._grounds = [GroundPicture(app, partial(_battle, run, c)) for c in run.contracts]
        self._terms: dict[int, dict[str, str]] = {}
        self._revision = run.revision

    def update(self) -> bool:
        return any(ground.update() for ground in self._grounds)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        run, gap = self._campaign.run, canvas.px(10)
        if run.revision != self._revision:  # camp has changed the company's strength
            self._terms, self._revision = {}, run.revision
        row = take_bottom(area, max(canvas.px(_CARD), area.height * 13 // 20), gap)
        lit = None
        for place, rect in enumerate(columns(row, len(run.contracts), gap)):
            card = Control(("contract", place), rect, partial(self._choose, place))
            card.key, card.label = str(place + 1), f"Contract {place + 1}"
            canvas.add(card)
            has_focus = canvas.focus in (card.id, ("enemy", place), ("reward", place))
            is_lit = canvas.hovered(card) if canvas.pointer else has_focus
            lit = place if is_lit else lit
            with as_one_button(canvas, card):
                self._draw_contract(canvas, parchment.sheet(canvas, rect, 12, lit=is_lit), place)
        draw_road_map(canvas, area, run, lit, self._choose)

    def _choose(self, place: int) -> None:
        self._take(self._campaign.run.contracts[place])

    def _draw_contract(self, canvas: Canvas, room: Rect, place: int) -> None:
        run, ground = self._campaign.run, self._grounds[place]
        contract, alone = run.contracts[place], len(run.contracts) == 1
        if alone:
            ground.draw(canvas, take_left(room, room.width // 2, canvas.px(16)))
        else:
            height = room.height - canvas.px(_WORDS)
            ground.draw(canvas, inset(take_top(room, height, canvas.px(4)), canvas.px(2)))
        if ground.scenario is None:
            return
        if place not in self._terms:
            self._terms[place] = dict(book.terms(contract), Odds=book.odds(run, contract))
        terms, mission = self._terms[place], contracts.mission_of(contract)
        title = take_top(room, canvas.px(26))
        key_cap(canvas, title, str(place + 1), parchment.FADED_INK)
        parchment.headline(canvas, title, ground.scenario.title, 19)
        faint = canvas.style(SMALL, parchment.FADED_INK, italic=True)
        text.write(canvas.surface, terms["Ground"], take_top(room, canvas.px(18), 2), faint)
        if reward := terms.get("Reward"):
            self._draw_reward(canvas, take_bottom(room, canvas.px(22)), place, reward)
        danger = take_bottom(room, canvas.px(22))
        odds = terms["Odds"]
        explain(canvas, danger, odds, id=("danger", place))
        _draw_danger(canvas, danger, contract)
        bold = canvas.style(15, palette.RED_INK, bold=True)
        text.write(canvas.surface, mission.title, take_top(room, canvas.px(21)), bold)
        orders = ground.scenario.briefing if alone else mission.summary
        lines = take_top(room, room.height // 2 if alone else canvas.px(38))
        text.paragraph(
            canvas.surface, orders, lines, canvas.style(SMALL, palette.INK), may_cut=True
        )
        self._draw_enemy(canvas, room, place, f"{terms['Enemy']}.\n{odds}")

    def _draw_enemy(self, canvas: Canvas, room: Rect, place: int, in_full: str) -> None:
        contract = self._campaign.run.contracts[place]
        captain, line = contract.captain, take_bottom(room, canvas.px(20), canvas.px(1))
        at_large = {each.character.id for each in self._campaign.run.at_large}
        names = [captain.character.name + ", who got away," * bool(captain.escapes)]
        names += [each.name for each in contract.troops if each.id in at_large]
        who = words.listed([*names, f"{len(contract.enemy) - len(names)} more"])
        style = canvas.style(SMALL, palette.INK, bold=True)
        text.write(canvas.surface, who, line, style, "centre", may_cut=True)
        theirs = Livery.of(canvas, THEIR_SIDE, self._campaign.known, enemy=True)
        room = take_bottom(room, min(room.height * 9 // 10, canvas.px(84)))  # a banner is taller
        theirs.parade(canvas, room, contract.enemy, id=("enemy", place))
        explain(canvas, line, in_full, id=("enemy", place)).focusable = True

    def _draw_reward(self, canvas: Canvas, row: Rect, place: int, described: str) -> None:
        run = self._campaign.run
        if (reward := run.contracts[place].reward) and reward.kind is Boon.ARMS:
            weapon = self._campaign.known.weapons[reward.what]
            tip = " ".join(wares.weapon(weapon, run.serving[0].character))
            explain(canvas, row, tip, id=("reward", place)).focusable = True
        label = canvas.style(SMALL, palette.RED_INK, bold=True)
        text.write(canvas.surface, "Reward", take_left(row, canvas.px(57)), label)
        text.write(canvas.surface, described, row, canvas.style(SMALL, palette.INK))


def _draw_danger(canvas: Canvas, row: Rect, contract: Contract) -> None:
    label = canvas.style(SMALL, palette.RED_INK, bold=True)
    text.write(canvas.surface, "Danger", take_left(row, canvas.px(57)), label)
    word, ink = book.DANGERS[contract.danger], canvas.style(SMALL, palette.INK)
    text.write(canvas.surface, word, take_left(row, canvas.px(40)), ink)
    for _ in range(contract.danger):
        stamp(canvas.surface, "skull", take_left(row, canvas.px(18)).center, canvas.scale * 0.3)


def _battle(run: Run, contract: Contract) -> Scenario:
    return progress.battle_of(progress.engaged(run, contract), None)
