"""The answers to a decision: listed with their odds, and read from what is typed."""

import re
from collections.abc import Callable
from typing import Any

from skirmish import words
from skirmish.board import Cell
from skirmish.cli.text.tags import Tags
from skirmish.engine.tables import best_strike_table, contest_odds, feat_odds
from skirmish.engine.view import View
from skirmish.files.typed.spelling import fold
from skirmish.model import options as o
from skirmish.model.apply import placed
from skirmish.model.decisions import Decision, Kind, RefusedError
from skirmish.model.events import Contest
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import ACTS, MOVE, Act, Feat, Strike
from skirmish.rules.legality import why_not_stand_at
from skirmish.rules.movement import walk
from skirmish.rules.ranges import foes_near
from skirmish.rules.reach import holders, why_not_strike

MOST_CELLS_LISTED = 9

_CELL = re.compile(
    r"(?:(?:go|move)(?: to)? )?[(\[]?(\d{1,6}) *[, ] *(\d{1,6})[)\]]?", re.IGNORECASE
)


def typed_cell(typed: str) -> Cell | None:
    found = _CELL.fullmatch(typed)
    return (int(found[1]), int(found[2])) if found else None


def _aimed_acts() -> dict[str, Callable[[FigureId], Act]]:
    """The kinds that need only a target, by the first word of their tags."""
    aimed: list[Any] = [kind for kind in reversed(ACTS) if kind.__struct_fields__ == ("target",)]
    return {kind.tag().partition("-")[0]: kind for kind in aimed}


class Choices:
    """All of it comes from the view of the side that is asked."""

    def __init__(self, view: View, decision: Decision, tags: Tags) -> None:
        self._view, self._decision, self._tags = view, decision, tags
        self._figure = view.state.figures[decision.figure]
        self.cells = {option.cell for option in decision.options if isinstance(option, o.Go)}
        self.listed = list(decision.options)
        if len(self.cells) > MOST_CELLS_LISTED:  # the others are on the board, to be typed
            telling = [option for option in self.listed if self._note(option)]
            self.listed = telling[:MOST_CELLS_LISTED]
        if MOVE in decision.options:
            self.cells = set(walk(view.state, self._figure).ends)

    def label(self, option: o.Option) -> str:
        return words.label(option, self._decision, self._view.state, self._view.action)

    def rows(self) -> list[tuple[str, str, str, str]]:
        """Each listed answer's number, name, odds, and what it does."""
        view, prospects = self._view, self._view.prospects()
        rows, explained = [], set()
        for number, option in enumerate(self.listed, start=1):
            odds = words.odds(prospects[option]) if option in prospects else self._note(option)
            explanation = words.explain(option, self._decision, view.state, view.action)
            said = "" if explanation in explained else explanation
            explained.add(explanation)
            target = option.target if isinstance(option, Act | o.Target) else None
            label = self.label(option) + (f" ({self._tags.of[target]})" if target else "")
            rows.append((f"{number:>3}", label, odds, said))
        return rows

    def read(self, typed: str) -> list[o.Option]:
        """The answers that a line stands for, which may yet be refused; none if it is no answer.

        A cell, when a figure may move, is two answers: to move, and to go there.
        """
        if typed.isdecimal():
            return self._numbered(typed)
        if cell := typed_cell(typed):
            return self._going(cell)
        wanted = fold(typed)
        for option in self._decision.options:
            notation = fold(str(option))
            if wanted in (notation, notation.partition("-")[2], fold(self.label(option))):
                return [option]
        verb, _, rest = wanted.partition("-")
        target = self._tags.figure(typed) or self._tags.figure(rest.removeprefix("in-"))
        if target and self._decision.kind is Kind.INTENT:
            return [o.Target(target)]
        if target and (verb in _aimed_acts() or self._tags.figure(typed)):
            return [self._aiming(_aimed_acts().get(verb, Strike)(target))]
        return [MOVE] if wanted == "move" else []

    def _aiming(self, act: Act) -> Act:
        """Refuses a strike that is not offered, since the battle would not say what hinders it."""
        state, decision = self._view.state, self._decision
        if isinstance(act, Strike) and decision.kind is Kind.ACT and act not in decision.options:
            foe = state.figures[act.target]
            if foe.fate is None and foe.opposes(self._figure):
                raise RefusedError(words.why_no_strike(state, self._figure, foe))
        return act

    def _numbered(self, typed: str) -> list[o.Option]:
        by_number = {str(number): option for number, option in enumerate(self.listed, start=1)}
        if typed not in by_number:
            mend = f"a number from 1 to {len(by_number)}" if by_number else "a cell, as column,row"
            raise RefusedError(f"No answer has that number. Type {mend}.")
        return [by_number[typed]]

    def _going(self, cell: Cell) -> list[o.Option]:
        if self._decision.kind not in (Kind.ACT, Kind.INTENT):
            return [o.Go(cell)]
        if MOVE not in self._decision.options:
            return [MOVE]
        if cell not in self.cells:
            reason = why_not_stand_at(self._view.state, self._figure, cell)
            raise RefusedError(words.refusal(reason), reason)
        return [MOVE, o.Go(cell)] if len(self.cells) > 1 else [MOVE]

    def _note(self, option: o.Option) -> str:
        """The odds of an answer outside a blow, or what a place is good for."""
        state, name = self._view.state, self._decision.figure
        match option:
            case Strike(target):
                return words.odds(best_strike_table(state, name, target).overall)
            case Feat():
                tolls = words.tolls(feat_odds(state, name, option)).items()
                return "; ".join(f"{self._tags.of[victim]} {odds}" for victim, odds in tolls)
            case Act(contest=Contest() as contest):
                return self._chances(contest, option.target)
            case o.Go(cell) if self._decision.kind is not Kind.PUSH:
                return self._outlook(placed(state, {name: cell}))
        return ""

    def _chances(self, contest: Contest, target: FigureId | None) -> str:
        odds = contest_odds(self._view.state, self._decision.figure, contest, target)
        if contest is Contest.ATTACK_WEAPON:
            return f"wins {words.percent(odds.wins)}, disarms {words.percent(odds.wins_well)}"
        return f"wins {words.percent(odds.wins)}, loses badly {words.percent(odds.loses_badly)}"

    def _outlook(self, there: State) -> str:
        figure, tags = there.figures[self._decision.figure], self._tags.of
        near = foes_near(there, figure)
        targets = [tags[foe.name] for foe in near if not why_not_strike(there, figure, foe)]
        held_by = [tags[foe.name] for foe in holders(there, figure)]
        notes = {"in range of": targets, "held at bay by": held_by}
        return "; ".join(f"{note} {' '.join(foes)}" for note, foes in notes.items() if foes)
