"""Putting a battle's questions to its computer players, in a window, a terminal or a batch."""

from collections.abc import Callable, Sequence
from functools import partial
from hashlib import sha256

from skirmish.bots.bot import Bot
from skirmish.bots.orders import NO_ORDERS, Deputy, Orders
from skirmish.bots.roster import make_bot
from skirmish.engine.battle import Battle
from skirmish.engine.stream import SECRET_BITS
from skirmish.errors import SkirmishError
from skirmish.model.decisions import Decision
from skirmish.model.options import Option
from skirmish.model.players import PLAYERS
from skirmish.model.scenario import HUMAN, STAND_IN

_NUMPY_BITS = 32  # a user's bot may pass its seed to NumPy, whose old generator takes no more


class Driver:
    """Answers for the computer's sides, and for humans where they have standing `orders`.

    `players` names one player for each side, in order, and defaults to the scenario's. A
    `module:Class` in the scenario is replaced by `normal`, because a scenario may come from a save
    and opening a file must never run code.
    """

    def __init__(
        self, battle: Battle, players: Sequence[str] | None = None, orders: Orders = NO_ORDERS
    ) -> None:
        sides = battle.scenario.sides
        if players is None:
            players = [s.player if s.player in PLAYERS else STAND_IN for s in sides]
        if len(players) != len(sides):
            raise SkirmishError(
                f"{len(players)} players are named for {len(sides)} sides. Name one for each."
            )
        self.battle = battle
        self.orders = orders  # may be changed at any time
        self.own_orders: dict[str, Orders] = {}  # by side, in place of `orders`
        self.reserved: Decision | None = None  # a question that no standing order answers
        self._covered: tuple[Decision, Orders, bool] | None = None
        self.players = {side.name: player for side, player in zip(sides, players, strict=True)}
        self._bots: dict[str, Bot] = {
            side: bot_for_seat(player, battle.seed, seat)
            for seat, (side, player) in enumerate(self.players.items())
        }

    @property
    def humans(self) -> tuple[str, ...]:
        """The sides that people play."""
        return tuple(side for side, player in self.players.items() if player == HUMAN)

    @property
    def waits_for_human(self) -> bool:
        decision = self.battle.decision
        if decision is None:
            return False
        return self.players[decision.side] == HUMAN and not self._is_covered(decision)

    def _is_covered(self, decision: Decision) -> bool:
        """By the standing orders. It can take odds to tell, and a window asks in every frame."""
        if decision is self.reserved:
            return False
        known, orders = self._covered, self.own_orders.get(decision.side, self.orders)
        if known is None or known[0] is not decision or known[1] != orders:
            covered = orders.cover(self.battle.view(decision.side), decision)
            known = self._covered = decision, orders, covered
        return known[2]

    def thinking(self) -> Callable[[], Option] | None:
        """A function that finds the next answer. None at a human's turn, or after the battle.

        The function never touches the battle, so a thread may run it, but only one at a time. Give
        its result to the battle only if `battle.decision` is still the same object.
        """
        decision = self.battle.decision
        if decision is None or self.waits_for_human:
            return None
        return partial(self._bots[decision.side].choose, self.battle.view(decision.side), decision)

    def step(self) -> bool:
        """Give one answer. False if there was none for the computer to give."""
        think = self.thinking()
        if think is None:
            return False
        self.battle.answer(think())
        return True

    def run(self) -> int:
        """Play on to a human's decision or the end. Returns how many answers that took."""
        answers = 0
        while self.step():
            answers += 1
        return answers


def bot_for_seat(player: str, battle_seed: int, seat: int) -> Bot:
    # In a battle with a secret seed, a bot gets a long one too. A short one could be found by
    # brute force, and would reveal the bot's face-down aims.
    is_secret = battle_seed.bit_length() > SECRET_BITS // 2 and player in PLAYERS
    seed = seat_seed(battle_seed, seat, SECRET_BITS if is_secret else _NUMPY_BITS)
    return Deputy(seed) if player == HUMAN else make_bot(player, seed)


def seat_seed(battle_seed: int, seat: int, bits: int = _NUMPY_BITS) -> int:
    """A bot's own seed, unrelated to the dice and the other seats."""
    return int.from_bytes(sha256(f"{battle_seed} {seat}".encode()).digest()[: bits // 8])
