"""What each request does to one battle, and what each side is then told. It does no I/O."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from skirmish import words
from skirmish.engine.battle import Battle
from skirmish.engine.fair import fresh_secret
from skirmish.match import Match, Update
from skirmish.match.orders import Assault, FigureOrders, March
from skirmish.model.decisions import Refusal, RefusedError
from skirmish.model.scenario import HUMAN
from skirmish.online import messages as say
from skirmish.online.messages import Denial, Phase, Remedy
from skirmish.online.server.keeping import Dossier
from skirmish.online.server.limits import DeniedError
from skirmish.online.server.thinking import Thought
from skirmish.online.server.warbands import within_budget

LEAST_EXTRA_SECONDS = 60
EXTRA_SHARE = 1 / 4  # of the whole clock, for a side that is given more time


class _Game(NamedTuple):
    battle: Battle
    match: Match


class Umpire:
    """Call `settle` after each change. After any error but the two below, throw it away.

    DeniedError and RefusedError mean that nothing has changed. `now` is the server's uptime.
    """

    def __init__(self, dossier: Dossier) -> None:
        self.dossier, self.docket = dossier, dossier.docket
        self._game: _Game | None = None
        self._events = 0  # how many there were when it last settled
        self._told: dict[str | None, say.Told] = {}  # the last to each side, without its events
        if record := dossier.record:
            battle = Battle.resume(record, secret=self.docket.secret)
            self._events = len(record.events)
            if list(battle.events) != record.events:  # a new release's rules redo the last action
                self._rewrite()
            self._seat_players(battle)

    @property
    def _playing(self) -> _Game:
        if self._game is None:
            raise RefusedError("The battle has not begun: not everyone has sat down.")
        return self._game

    def sit(self, side: str, sit: say.Sit) -> None:
        seat, budget = self.docket.seats[side], self.docket.terms.budget
        if seat.contribution is None:
            if sit.contribution is None:
                raise DeniedError(Denial.MALFORMED, "A player must add something to the dice.")
            if sit.warband and budget is None:
                raise DeniedError(Denial.WARBAND, "No warbands are brought here. Join without one.")
            if budget:
                own, seed = self.dossier.scenario, int(sit.contribution, 16)
                self.dossier.scenario = within_budget(own, side, sit.warband, budget, seed)
                self.docket.mustered |= self.dossier.scenario is not own
            seat.contribution = sit.contribution
        seat.name, seat.standing_orders = say.one_line(sit.name) or seat.name, sit.orders

    def handle(self, side: str, request: say.AnyRequest, now: float) -> None:
        seat = self.docket.seats[side]
        if request.serial <= seat.handled:
            return
        match request:
            case say.Chat(text=text):
                self._remark(text, side)
            case say.Instruct(orders=orders):
                seat.standing_orders = orders
            case say.Rematch(contribution=contribution):
                if self.docket.phase is not Phase.OVER:
                    raise RefusedError("This battle is not over yet.")
                seat.rematch = seat.rematch or contribution
            case _ if seat.player != HUMAN:
                raise RefusedError("The computer has taken this seat, since its time ran out.")
            case say.Answer():
                self._answer(side, request)
            case say.GiveOrders(orders=orders):
                self._require_possible(orders)
                self._playing.match.order(side, orders)
            case say.Cancel(names=names):
                self._playing.match.cancel(side, names)
            case say.Undo():
                if self.docket.asked != side:
                    raise RefusedError(words.NO_UNDO)
                self._playing.match.undo(side)
            case say.Concede():
                self._concede(side)
            case say.Overtime():
                self._overtime(side, request, now)
        seat.handled = request.serial

    def settle(self, now: float) -> dict[str | None, say.Told]:
        """Brings the docket up to date. Returns the news for each side that has any."""
        docket = self.docket
        if docket.phase is Phase.GATHERING and all(s.contribution for s in docket.people.values()):
            self._begin()
        elif docket.people and all(seat.rematch for seat in docket.people.values()):
            docket.game, docket.secret = docket.game + 1, docket.next_secret
            docket.next_secret = fresh_secret()
            for seat in docket.people.values():
                seat.contribution, seat.rematch = seat.rematch, None
            self._begin()
        if self._game is None:
            return {}
        battle, match = self._game
        for side in match.humans:
            match.restore(side, docket.seats[side].standing_orders)
            docket.seats[side].figure_orders = match.update_for(side, self._events).orders
        held, self._events = self._events, battle.view(None).event_count
        docket.number += self._events != held
        if self._events < held:
            docket.rewritten = docket.number
        self._pass_turn(now)
        return dict(self._news(held))

    def catch_up(self, side: str | None, sit: say.Sit) -> say.Told:
        """What it holds still stands, unless an answer has been taken back in the meantime."""
        stands = sit.game == self.docket.game and sit.events <= self._events
        stands &= self.docket.rewritten <= sit.number <= self.docket.number
        return self._telling(side, sit.events if stands else 0)

    # The computer

    def thought(self) -> Thought | None:
        """None if a standing order answers, which is quick: `follow_standing_order`, then."""
        (battle, match), docket = self._playing, self.docket
        side = docket.asked
        assert side and docket.computer_is_asked
        if match.players[side] == HUMAN and match.order_in_force is None:
            return None
        history, seat = (battle.seed, docket.rewritten), list(docket.seats).index(side)
        return Thought(
            history,
            docket.number,
            side,
            seat,
            match.players[side],
            docket.seats[side].figure_orders,
        )

    def seen_by(self, side: str) -> Update:
        return self._playing.match.update_for(side, 0)

    def follow_standing_order(self) -> None:
        self._playing.match.step()

    def give(self, place: int) -> None:
        battle, match = self._playing
        assert battle.decision
        match.give(tuple(battle.decision.options)[place])

    # Requests

    def _answer(self, side: str, answer: say.Answer) -> None:
        match = self._playing.match
        decision = match.seats[side].view.decision
        if decision is None:
            raise RefusedError(words.refusal(Refusal.BATTLE_OVER), Refusal.BATTLE_OVER)
        if answer.number != self.docket.number or self.docket.waits_for != side:
            raise RefusedError("That question is not open: the battle has moved on.")
        if answer.options[0] not in decision.options:  # the rules expect no nonsense in `why_not`
            raise RefusedError(words.refusal(Refusal.NOT_OFFERED))
        match.answer(side, answer.options, say.one_line(answer.narration), answer.chosen)

    def _require_possible(self, orders: FigureOrders) -> None:
        state = self._playing.battle.state
        for order in orders.values():
            if isinstance(order, Assault) and order.target not in state.figures:
                raise RefusedError(words.refusal(Refusal.NOT_AN_ENEMY), Refusal.NOT_AN_ENEMY)
            cells = (order.place, order.start, order.goal) if isinstance(order, March) else ()
            if not all(map(state.board.contains, cells)):
                raise RefusedError(words.refusal(Refusal.IMPASSABLE), Refusal.IMPASSABLE)

    def _concede(self, side: str) -> None:
        if not self.docket.seats[side].conceded:
            self._playing.match.concede(side)
            self.docket.seats[side].conceded = True

    def _overtime(self, side: str, request: say.Overtime, now: float) -> None:
        docket, late, clock = self.docket, request.side, self.docket.terms.clock
        if clock is None or not docket.is_late(late, now):
            raise RefusedError("That side has not run out of time.")
        seat = docket.seats[late]
        if seat.team == docket.seats[side].team or not self._playing.match.seats[side].may_concede:
            raise RefusedError("Only an opponent who is still in the battle decides that.")
        docket.read_clocks(now)
        theirs, ours = words.side(late), words.side(side)
        match request.remedy:
            case Remedy.WAIT:
                seat.seconds = max(LEAST_EXTRA_SECONDS, clock.seconds * EXTRA_SHARE)
                self._remark(f"More time is given to {theirs} by {ours}.")
            case Remedy.BOT:
                seat.player, seat.seconds, seat.figure_orders = "normal", None, {}
                self._seat_players(self._playing.battle)
                self._remark(f"Time is up for {theirs}, and the computer takes the seat.")
            case Remedy.CLAIM:
                self._concede(late)
                self._remark(f"Time is up for {theirs}, and the win is claimed by {ours}.")

    def _remark(self, text: str, side: str | None = None) -> None:
        if line := say.one_line(text)[: say.MAX_CHAT]:
            self.docket.chat += 1
            name = self.docket.seats[side].name if side else ""
            self.dossier.chat.append(say.Heard(self.docket.chat, side, name, line))

    # Games and turns

    def _begin(self) -> None:
        docket, clock = self.docket, self.docket.terms.clock
        for seat, player in zip(docket.seats.values(), docket.terms.players, strict=True):
            seat.player, seat.conceded, seat.figure_orders = player, False, {}
            seat.seconds = clock.seconds if clock and player == HUMAN else None
        docket.round = 1
        self._rewrite()
        contributions = self.dossier.contributions
        self._seat_players(Battle.pledged(self.dossier.scenario, docket.secret, contributions))

    def _rewrite(self) -> None:
        self.docket.number = self.docket.rewritten = self.docket.number + 1
        self._events = 0

    def _seat_players(self, battle: Battle) -> None:
        seats = self.docket.seats
        match = Match(battle, [seat.player for seat in seats.values()], store=self.dossier)
        self._game, self.dossier.record = _Game(battle, match), battle.record()
        for side in match.humans:
            match.restore(side, seats[side].standing_orders, seats[side].figure_orders)
        for side in match.humans:
            if seats[side].conceded and match.seats[side].may_concede:
                match.concede(side)

    def _pass_turn(self, now: float) -> None:
        (battle, match), docket = self._playing, self.docket
        asked = battle.decision.side if battle.decision else None
        rounds = max(0, battle.state.round - docket.round)
        if asked != docket.asked or rounds:
            docket.read_clocks(now)
            for seat in docket.seats.values():
                if seat.seconds is not None and docket.terms.clock:
                    seat.seconds = min(
                        say.MAX_SECONDS, seat.seconds + rounds * docket.terms.clock.per_round
                    )
        docket.round += rounds
        docket.asked, docket.waits_for = asked, asked if match.waits_for_human else None
        docket.phase = Phase.PLAYING if asked else Phase.OVER

    def _news(self, held: int) -> Iterator[tuple[str | None, say.Told]]:
        """A side with no news hears nothing, or it could count another's orders."""
        for side in (*self.docket.people, None):
            told = self._telling(side, held)
            gist = replace(told, update=replace(told.update, start=0, events=()))
            if gist != self._told.get(side):
                self._told[side] = gist
                yield side, told

    def _telling(self, side: str | None, held: int) -> say.Told:
        """Once another side is asked there is no undo, which would snatch its question away."""
        update, docket = self._playing.match.update_for(side, held), self.docket
        update = replace(update, may_undo=update.may_undo and side == docket.asked)
        return say.Told(docket.number, update, side is not None and side == docket.waits_for)
