"""What a move would lead to, worked out by the rules themselves on a state that is only tried."""

from collections.abc import Iterable
from typing import NamedTuple

from skirmish import words
from skirmish.board import Cell
from skirmish.model.apply import apply, placed
from skirmish.model.events import Allowance, Spent
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import Handling, Shoot, Strike
from skirmish.rules.attack import attacks
from skirmish.rules.hands import after_paying, pays_blind
from skirmish.rules.movement import Walk
from skirmish.rules.objectives import at_exit, in_zone
from skirmish.rules.prizes import fetches_of
from skirmish.rules.ranges import foes_near, standing_at
from skirmish.rules.reach import engages, holders, holds_at_bay, why_not_strike
from skirmish.rules.sight import distance, misted
from skirmish.ui.battle import shooting

_MOST_SHOTS = 8  # from one place; odds are worked out for each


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

    def shots(self) -> list[FigureId]:
        """The nearest that it could shoot."""
        state, figure = self.state, self.figure
        if not shooting.shoots_readily(state, figure) or at_exit(state, figure):
            return []
        shots = [x for x in Shoot.candidates(state, figure) if not x.why_not(state, figure)]
        shots.sort(key=lambda shot: distance(state, figure, state.figures[shot.target]))
        return [shot.target for shot in shots[:_MOST_SHOTS]]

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
        height, seen_by = state.board.height_of(figure.cells), shooting.watchers(state, figure)
        zones = [goal.zone for _, goal in fetches_of(state, figure)] if figure.prizes else []
        remarks = {
            f"That brings {some_of(list(figure.prizes))} home.": any(
                in_zone(state, figure, zone) for zone in zones
            ),
            f"{some_of(foes)} would engage it there.": foes,
            "The footing is unstable.": any(terrain.unstable for terrain in ground),
            "It is in cover.": any(terrain.cover for terrain in ground),
            f"The height is {height}.": height,
            "It is in mist.": misted(state).issuperset(figure.cells),
            f"In range and sight of {some_of(seen_by or [])}.": seen_by,
            "No enemy could shoot it there.": seen_by == [],
        }
        return [remark for remark, holds in remarks.items() if holds]


def arrival(state: State, figure: Figure, at: Cell, pays: bool, walks: bool = False) -> Arrival:
    """One that `walks` has used its move, which bears on a shot and on some traits."""
    after = placed(after_paying(state, figure.name) if pays else state, {figure.name: at})
    if walks:
        after = apply(after, Spent(figure.name, Allowance.MOVE))
    return Arrival(figure, after.figures[figure.name], after, pays and pays_blind(figure))


def after_handling(state: State, figure: Figure, act: Handling) -> Arrival:
    """Where it stands, after a manoeuvre that cannot fail."""
    after = apply(after_paying(state, figure.name), act.outcome(figure))
    return Arrival(figure, after.figures[figure.name], after, pays_blind(figure))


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
