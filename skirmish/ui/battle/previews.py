"""What a move would lead to, worked out by the rules themselves on a state that is only tried."""

from collections.abc import Iterable
from typing import NamedTuple

from skirmish import words
from skirmish.board import Cell
from skirmish.model.apply import placed
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import Strike
from skirmish.rules.attack import attacks
from skirmish.rules.hands import after_paying, pays_blind
from skirmish.rules.movement import Walk
from skirmish.rules.objectives import at_exit
from skirmish.rules.ranges import foes_near, standing_at
from skirmish.rules.reach import engages, holders, holds_at_bay, why_not_strike


class Arrival(NamedTuple):
    """A figure as it would stand after a move."""

    before: Figure
    figure: Figure
    state: State
    blind: bool = False
    """Whether the move bares a card that the view hides. The lowest of all stands in for it."""

    def targets(self) -> list[FigureId]:
        foes = [] if at_exit(self.state, self.figure) else foes_near(self.state, self.figure)
        return [foe.name for foe in foes if not Strike(foe.name).why_not(self.state, self.figure)]

    def overtakers(self) -> list[FigureId]:
        """Those who would act before it does again."""
        order, name = self.state.order_of_play(), self.figure.name
        return order[: order.index(name)] if name in order else []

    def cost(self) -> str:
        """The start of a sentence on what the move does to its score; empty if nothing."""
        before, after = self.before.standing, self.figure.standing
        if before.cards == after.cards:
            return ""
        if self.blind:
            return f"It costs the {words.card(before.cards[0])}, and bares the next card"
        change = f"drops from {before.score} to" if after.score < before.score else "stays at"
        return f"It costs the {words.card(before.cards[0])}: the score {change} {after.score}"

    def remarks(self) -> list[str]:
        """What is worth knowing about the place."""
        state, figure = self.state, self.figure
        if at_exit(state, figure):
            return ["It escapes from here."]
        if longer := holders(state, figure):
            return [f"{longer[0].name} holds it at bay there."]
        ground = [state.board.terrain(cell) for cell in figure.cells]
        foes = [foe.name for foe in foes_near(state, figure) if engages(state, foe, figure)]
        remarks = {
            f"{some_of(foes)} would engage it there.": foes,
            "The footing is unstable.": any(terrain.unstable for terrain in ground),
            "It is in cover.": any(terrain.cover for terrain in ground),
        }
        return [remark for remark, holds in remarks.items() if holds]


def arrival(state: State, figure: Figure, at: Cell, pays: bool) -> Arrival:
    after = placed(after_paying(state, figure.name) if pays else state, {figure.name: at})
    return Arrival(figure, after.figures[figure.name], after, pays and pays_blind(figure))


def best_approach(state: State, figure: Figure, foe: Figure, way: Walk) -> Cell | None:
    """Where to stand to strike a foe: unhindered, facing the fewest enemies, and nearest."""

    def drawbacks(at: Cell) -> tuple[int, bool, int, bool, int]:
        there = standing_at(state, figure, at)
        attack = attacks(state, there, foe)[0]
        exposure = sum(engages(state, other, there) for other in foes_near(state, there))
        loose = attack.band is not attack.weapon.ideal
        return (
            total(attack.hindrance),
            attack.slot != "weapon",
            exposure,
            loose,
            way.routes.cost[at],
        )

    places = (
        at for at, there in _tried(state, figure, way) if not why_not_strike(state, there, foe)
    )
    return min(places, key=drawbacks, default=None)


def guard_of(state: State, figure: Figure, foe: Figure, way: Walk) -> Cell | None:
    """The nearest place where a longer foe would hold it at bay, from which it can close in."""
    places = (at for at, there in _tried(state, figure, way) if holds_at_bay(state, foe, there))
    return min(places, key=way.routes.cost.__getitem__, default=None)


def some_of(names: list[FigureId]) -> str:
    return " and ".join(names) if len(names) <= 2 else f"{names[0]} and {len(names) - 1} more"


def _tried(state: State, figure: Figure, way: Walk) -> Iterable[tuple[Cell, Figure]]:
    places = ((at, standing_at(state, figure, at)) for at in way.ends)
    return ((at, there) for at, there in places if not at_exit(state, there))
