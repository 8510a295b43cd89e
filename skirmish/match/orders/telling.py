"""Orders in words, for the window and the terminal alike."""

from collections.abc import Collection

from skirmish import words
from skirmish.match.orders.formation import distances_to
from skirmish.match.orders.kinds import Assault, Delegate, FigureOrder, FigureOrders, March, Wait
from skirmish.model.references import FigureId
from skirmish.model.state import State


def who(names: Collection[FigureId]) -> str:
    return next(iter(names)) if len(names) == 1 else f"{len(names)} figures"


def doing(order: FigureOrder) -> str:
    match order:
        case Wait():
            return "holding this round"
        case March():
            return f"marching to {words.cell(order.goal)}"
        case Assault(target):
            return f"attacking {target}"
        case Delegate():
            return "played by the computer"


def grouped(orders: FigureOrders) -> dict[str, list[FigureId]]:
    """The figures, by what they are `doing`."""
    groups: dict[str, list[FigureId]] = {}
    for name, order in orders.items():
        groups.setdefault(doing(order), []).append(name)
    return groups


def promise(state: State, orders: FigureOrders) -> str:
    """What one order, given to several figures, will come to."""
    subject = who(orders)
    match order := next(iter(orders.values())):
        case Wait():
            return f"{subject} will hold this round."
        case March():
            rounds = words.counted(_rounds_to_march(state, orders), "round")
            stop = (
                "You are asked again if an enemy comes near, or can shoot."
                if order.wary
                else "An enemy is near already, so only one in range stops a figure."
            )
            return f"{subject} will march to {words.cell(order.goal)}, in about {rounds}. {stop}"
        case Assault(target):
            return (
                f"{subject} will attack {target} until it is out, and fight whoever is in the way. "
                "The computer aims and defends meanwhile."
            )
        case Delegate():
            return f"The computer will play {subject} until you cancel the order."


def _rounds_to_march(state: State, orders: FigureOrders) -> int:
    figures = [state.figures[name] for name in orders]
    longest = max(
        distances_to(state.board, order.place, figure.base)(figure.at)
        for figure, order in zip(figures, orders.values(), strict=True)
        if isinstance(order, March)
    )
    return -(-longest // max(min(figure.character.move for figure in figures), 1))
