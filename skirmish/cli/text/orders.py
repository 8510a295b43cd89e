"""Orders to several figures, as they are typed."""

import re
from collections.abc import Callable
from typing import NamedTuple

from skirmish import words
from skirmish.cli.text.choices import typed_cell
from skirmish.cli.text.context import GameContext, Prompt
from skirmish.cli.text.tags import Tags
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import fold, quoted, suggestion
from skirmish.match import Seat
from skirmish.match.orders import FigureOrders, March, giving, telling
from skirmish.model.references import FigureId

WHO = "WHO is all, rest (those with no order), or a list such as: r1 r4-r8 spearman"
_RANGE = re.compile(r"([a-z])(\d{1,4})-\1?(\d{1,4})", re.IGNORECASE)


class TypedOrder(NamedTuple):
    usage: str
    summary: str
    pattern: str  # its groups follow the first two arguments of `run`
    run: Callable[..., None]


def obey(game: GameContext, prompt: Prompt, typed: str) -> bool:
    """False if the line is no order. `hold` and `attack b1` are answers for the asked figure."""
    for order in ORDERS:
        if found := re.fullmatch(order.pattern, " ".join(typed.split()), re.IGNORECASE):
            order.run(game, prompt, *found.groups(""))
            return True
    return False


def tell_orders(game: GameContext, seat: Seat) -> None:
    for doing, names in telling.grouped(seat.orders).items():
        game.terminal.say(f"{' '.join(map(game.tags.of.__getitem__, names))}: {doing}.")


def _seat(game: GameContext, prompt: Prompt) -> Seat:
    return game.match.seats[prompt.view.side]


def _give(game: GameContext, prompt: Prompt, orders: FigureOrders) -> None:
    game.terminal.say(telling.promise(prompt.view.state, orders))
    _seat(game, prompt).order(orders)


def _hold_all(game: GameContext, prompt: Prompt) -> None:
    orders = giving.hold_all(prompt.view.state, prompt.decision, _seat(game, prompt).orders)
    if not orders:
        raise SkirmishError("Every figure that has yet to act has an order already.")
    _give(game, prompt, orders)


def _march(game: GameContext, prompt: Prompt, line: str) -> None:
    seat, state = _seat(game, prompt), prompt.view.state
    who, _, where = f" {line}".lower().rpartition(" to ")
    if (goal := typed_cell(where.strip())) is None:
        raise SkirmishError("Say who marches, and where, as in: march all to 12,9")
    if not state.board.contains(goal):
        corner = words.cell((state.board.width - 1, state.board.height - 1))
        raise SkirmishError(
            f"{words.cell(goal)} is off the board, which runs from 0,0 to {corner}."
        )
    orders = giving.march(state, _named(game.tags, seat, who.strip() or "rest"), goal, seat.orders)
    places = {order.place for order in orders.values() if isinstance(order, March)}
    game.display.board(state, goal, places)
    game.terminal.say(telling.promise(state, orders))
    if game.terminal.ask("March to the places marked *? (Y/n) ").lower() in ("", "y", "yes"):
        seat.order(orders)
    else:
        game.terminal.say("No order was given.")


def _attack(game: GameContext, prompt: Prompt, whom: str, who: str) -> None:
    state = prompt.view.state
    if (target := game.tags.figure(whom)) is None:
        raise SkirmishError(f"No figure is {quoted(whom)}. {suggestion(whom, state.figures)}")
    _give(game, prompt, giving.attack(state, _named(game.tags, _seat(game, prompt), who), target))


def _delegate(game: GameContext, prompt: Prompt, who: str) -> None:
    if not who:
        raise SkirmishError(f"Say whom the computer is to play, as in: computer all. {WHO}")
    names = _named(game.tags, _seat(game, prompt), who)
    _give(game, prompt, giving.delegate(prompt.view.state, names))


def _cancel(game: GameContext, prompt: Prompt, who: str) -> None:
    seat = _seat(game, prompt)
    names = [name for name in _named(game.tags, seat, who or "all") if name in seat.orders]
    if not names:
        raise SkirmishError("There is no such order to cancel.")
    seat.cancel(names)
    game.terminal.say(f"You will be asked for {telling.who(names)} again.")


def _list(game: GameContext, prompt: Prompt) -> None:
    seat = _seat(game, prompt)
    tell_orders(game, seat)
    if not seat.orders:
        game.terminal.say("No figure has an order. Type help to see how to give one.")


def _named(tags: Tags, seat: Seat, typed: str) -> list[FigureId]:
    own = giving.figures_of(seat.view.state, seat.side)
    groups = {"all": own, "rest": [name for name in own if name not in seat.orders] or own}

    def meant_by(word: str) -> list[FigureId]:
        if span := _RANGE.fullmatch(word):
            first, last = sorted(map(int, span.groups()[1:]))
            wanted = {f"{span[1].upper()}{number}" for number in range(first, last + 1)}
            return [name for name in own if tags.of[name] in wanted]
        alike = [name for name in own if f"-{fold(word)}-" in f"-{fold(name)}-"]
        one = [name for name in own if name == tags.figure(word)]
        return groups.get(word.lower()) or ([] if word.isdecimal() else alike) or one

    names: list[FigureId] = []
    for part in filter(None, map(str.strip, typed.split(","))):
        for word in [part] if meant_by(part) else part.split():
            if not meant_by(word):
                raise SkirmishError(f"{quoted(word)} is none of your figures on the board. {WHO}")
            names += meant_by(word)
    return list(dict.fromkeys(names))


ORDERS = (
    TypedOrder("hold all", "all that have no order hold, this round", "hold all", _hold_all),
    TypedOrder(
        "march WHO to CELL", "in formation, until an enemy is near", "march(?: (.*))?", _march
    ),
    TypedOrder(
        "attack TAG with WHO",
        "round after round, until it is out",
        "attack (.+) with (.+)",
        _attack,
    ),
    TypedOrder("computer WHO", "hand them to the computer", "computer(?: (.*))?", _delegate),
    TypedOrder("cancel [WHO]", "cancel orders, and be asked again", "cancel(?: (.*))?", _cancel),
    TypedOrder("orders", "list your figures' orders", "orders", _list),
)
NAMES = ("hold all", "march", "computer", "cancel", "orders")  # to suggest for a misspelling
