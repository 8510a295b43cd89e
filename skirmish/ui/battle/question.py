"""A decision as a player meets it: buttons, cells and enemies to click, and why the rest refuse."""

from collections import Counter
from functools import partial

from skirmish import words
from skirmish.board import Cell
from skirmish.engine.tells import tells_at
from skirmish.engine.view import View
from skirmish.model import options as o
from skirmish.model.decisions import Decision, Kind, Refusal
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.rules import legality, movement
from skirmish.rules.acts import (
    Act,
    Feat,
    Hold,
    Move,
    Strike,
)
from skirmish.rules.allowances import why_not_attack
from skirmish.rules.condition import move_allowance
from skirmish.rules.ranges import foes_within, gap
from skirmish.rules.reach import why_not_strike
from skirmish.ui.battle import forecast, previews
from skirmish.ui.battle.choice import Choice

MOST_BUTTONS = 7
_MOST_ACTS = 4  # besides holding
_TURNS = (Kind.ACT, Kind.INTENT)


class Question:
    """It knows only what is in `view`."""

    def __init__(self, view: View, decision: Decision) -> None:
        self.view, self.decision, self.state = view, decision, view.state
        self.figure = self.state.figures[decision.figure]
        pushed = decision.other if decision.kind is Kind.PUSH else None
        self.mover = self.state.figures[pushed or decision.figure]
        self.title = words.question(decision, self.state, view.action)
        self.tells = tells_at(view, decision)
        self._forecasts = forecast.within_blow(view)
        self._walk = self._way()
        self._moves: dict[Cell, Choice] = {}
        going = [option.cell for option in decision.options if isinstance(option, o.Go)]
        self.places = frozenset(going or (self._walk.ends if self._walk else ()))
        engaged = movement.Engaged(self.state, self.mover, self._foes_in_a_move())
        self.stops = frozenset(filter(engaged.__contains__, self.places))
        self.targets: dict[FigureId, Choice] = {}
        """What a click on each enemy does."""
        self.numbered: tuple[Cell, ...] = ()
        """The places of the first buttons, when there are so few that each has one."""
        self.buttons: list[Choice] = []
        self.rare: list[Choice] = []
        self._sort_out()

    @property
    def on_board(self) -> bool:
        """Whether it can be answered by pointing."""
        return bool(self.places or self.targets)

    @property
    def likeliest(self) -> forecast.Forecast | None:
        """Within a blow, the first answer's odds, to show until another is pointed at."""
        return self.buttons[0].forecast if self._forecasts else None

    def choice_at(self, cell: Cell) -> Choice | None:
        occupant = self.state.occupied.get(cell)
        if occupant in self.targets:
            return self.targets[occupant]
        if cell in self.places:
            return self._move_to(cell)
        # A big base is placed by its first cell, but any cell that it would cover may be clicked.
        footprint = self.state.board.grid.footprint
        if occupant is None and len(self.mover.cells) > 1:
            covering = [at for at in self.places if cell in footprint(at, self.mover.base)]
            return self._move_to(min(covering)) if covering else None
        return None

    def refusal_at(self, cell: Cell) -> str:
        """Why a click there would do nothing."""
        state, figure, kind = self.state, self.figure, self.decision.kind
        if not self.on_board:
            return "Pick one of the answers under the board."
        occupant = state.figures.get(state.occupied.get(cell, ""))
        if kind is Kind.ACT and occupant and occupant.team != figure.team:
            return words.why_no_strike(state, figure, occupant)
        if occupant:
            return f"{occupant.name} is not being asked: it is {figure.name}'s turn." * (
                occupant is not figure and occupant.side == figure.side
            )
        reason = Move().why_not(state, figure) if kind in _TURNS else None
        if reason is None and (kind in _TURNS or kind is Kind.WHERE):
            reason = legality.why_not_stand_at(state, figure, cell)
        return words.refusal(reason or Refusal.NOT_OFFERED)

    def choice_for(self, option: o.Option) -> Choice:
        if isinstance(option, o.Go):
            return self._move_to(option.cell)
        known = (choice for choice in (*self.buttons, *self.rare) if choice.answers == (option,))
        return next(known, None) or self._single(option)

    def _way(self) -> movement.Walk | None:
        state, figure, decision = self.state, self.figure, self.decision
        if decision.kind is Kind.INSIDE and decision.other:
            return movement.way_inside(state, figure, state.figures[decision.other])
        if decision.kind is Kind.WHERE:
            return movement.breakout(state, figure)  # with nobody inside, it is a plain walk
        return movement.walk(state, figure) if Move() in decision.options else None

    def _foes_in_a_move(self) -> list[Figure]:
        return foes_within(self.state, self.mover, move_allowance(self.mover))

    def _sort_out(self) -> None:
        options = [x for x in self.decision.options if not isinstance(x, o.Go | Move)]
        choices = [self._single(option) for option in options]
        for choice in choices:
            if choice.target and self.figure.opposes(self.state.figures[choice.target]):
                self.targets.setdefault(choice.target, choice)
        if self.decision.kind not in _TURNS:
            few = len(self.decision.options) < MOST_BUTTONS
            self.numbered = tuple(sorted(self.places)) if few else ()
            self.buttons = [*map(self._move_to, self.numbered), *choices]
            return
        *choices, hold = choices
        if self.decision.kind is Kind.ACT:
            choices += self._charges(choices)
        else:
            choices.sort(key=self._distance)
        usual = _some_of_each(
            [choice for choice in choices if not self._is_rare(choice.answers[0])]
        )
        self.buttons = [*usual, hold]
        self.rare = [choice for choice in choices if choice not in usual]

    def _is_rare(self, option: o.Option) -> bool:
        return isinstance(option, Act) and option.is_rare(self.state, self.figure)

    def _distance(self, choice: Choice) -> int:
        return gap(self.state, self.figure, self.state.figures[choice.target or self.figure.name])

    def _single(self, option: o.Option) -> Choice:
        state, name = self.state, self.figure.name
        about = (option, self.decision, state, self.view.action)
        choice = Choice((option,), words.label(*about), words.explain(*about))
        choice.target = option.target if isinstance(option, Act | o.Target) else None
        if choice.target:  # a button may be too narrow for the whole name
            choice.explanation = f"{choice.label}. {choice.explanation}"
        if isinstance(option, Act):
            choice.foresee = partial(forecast.of_act, state, name, option)
            choice.brief = ("ends its round",) * isinstance(option, Hold)
        elif isinstance(option, o.Target):
            choice.foresee = partial(self._if_it_stays, state.figures[option.target])
            choice.brief = ("out of reach", "as things stand")
        else:
            choice.foresee = partial(self._forecasts.get, option)
        return choice

    def _if_it_stays(self, foe: Figure) -> forecast.Forecast | None:
        """The strike that a declared target would meet, were nobody to move first."""
        state, figure = self.state, self.figure
        if why_not_strike(state, figure, foe):
            at = previews.best_approach(state, figure, foe, self._walk) if self._walk else None
            if at is None:
                return None
            state = previews.arrival(state, figure, at, pays=False).state
        return forecast.of_strike(state, figure.name, foe.name)

    def _move_to(self, at: Cell) -> Choice:
        if at not in self._moves:
            self._moves[at] = self._move(at)
        return self._moves[at]

    def _move(self, at: Cell) -> Choice:
        kind, go = self.decision.kind, o.Go(at)
        walks = kind in _TURNS
        pays = legality.costs_a_card(kind, Move() if walks else go)
        arrival = previews.arrival(self.state, self.mover, at, pays)
        way = words.going(kind, self.state.board.grid, self.mover.at, at)
        label = "Move" if walks else way
        choice = Choice((Move(), go) if walks else (go,), label, arrival=arrival)
        choice.path = (self.mover.at, *(self._walk.routes.path_to(at) if self._walk else (at,)))
        if kind is Kind.PRESS and (foe := self.decision.other):
            in_range = not why_not_strike(arrival.state, arrival.figure, self.state.figures[foe])
            choice.may_strike = (foe,) * in_range
        elif kind is Kind.INSIDE:  # the blow that follows is at that enemy alone
            choice.may_strike = tuple(x for x in arrival.targets() if x == self.decision.other)
        elif kind is Kind.ACT:
            choice.may_strike = tuple(arrival.targets())
        intent = kind is Kind.INTENT
        choice.explanation = "Go here in turn, and attack nobody." if intent else "Move here."
        choice.foresee = lambda: next(iter(choice.strikes.values()), None)
        return choice

    def _charges(self, at_once: list[Choice]) -> list[Choice]:
        """A move and then a strike, for each enemy that it cannot attack from where it stands."""
        state, figure, way = self.state, self.figure, self._walk
        foes = [foe for foe in self._foes_in_a_move() if not why_not_attack(state, figure, foe)]
        in_reach = {each.target for each in at_once if not isinstance(each.answers[0], Feat)}
        charges = []
        for foe in foes:
            if way is None or foe.name in in_reach:
                continue
            if at := previews.best_approach(state, figure, foe, way):
                choice = self._move(at)
                choice.answers += (Strike(foe.name),)
                choice.label, choice.may_strike = f"Charge {foe.name}", (foe.name,)
                choice.explanation = f"Move, and strike {foe.name}."
            elif at := previews.guard_of(state, figure, foe, way):
                choice = self._move(at)
                choice.label, choice.may_strike = f"Approach {foe.name}", ()
                choice.explanation = "Move up, to close in from there."
                choice.brief = ("its reach", "is longer")
            else:
                continue
            choice.target = foe.name
            self.targets.setdefault(foe.name, choice)
            charges.append(choice)
        return sorted(charges, key=lambda choice: (not choice.may_strike, len(choice.path)))


def _some_of_each(choices: list[Choice]) -> list[Choice]:
    """As many as there are buttons for, in order. Many strikes never crowd out a break away."""
    seen = Counter[type]()
    ranks = {}
    for choice in choices:
        ranks[choice] = seen[type(choice.answers[0])]
        seen[type(choice.answers[0])] += 1
    kept = sorted(choices, key=ranks.__getitem__)[:_MOST_ACTS]
    return [choice for choice in choices if choice in kept]
