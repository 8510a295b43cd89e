"""The answers to a decision: listed with their odds, and read from what is typed."""

import re
from collections.abc import Callable
from typing import Any

from skirmish import words
from skirmish.board import Cell
from skirmish.cli.text import phrases
from skirmish.cli.text.submenus import Submenu, gathered
from skirmish.cli.text.tags import Tags
from skirmish.engine.tables import best_strike_table, contest_odds, feat_odds
from skirmish.engine.view import View
from skirmish.files.typed.spelling import fold
from skirmish.model import options as o
from skirmish.model.apply import placed
from skirmish.model.decisions import Decision, Kind, RefusedError
from skirmish.model.events import Contest
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import ACTS, MOVE, Act, Cast, Feat, Shoot, Strike
from skirmish.rules.arms import arms_of
from skirmish.rules.casting import area_of, castings_left, taken_in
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
    return {"throw": Shoot} | {kind.tag().partition("-")[0]: kind for kind in aimed}


def _only_shoots(state: State, figure: Figure) -> bool:
    weapon = arms_of(state, figure).missile
    return weapon is not None and not weapon.strikes


class Choices:
    """All of it comes from the view of the side that is asked."""

    def __init__(self, view: View, decision: Decision, tags: Tags) -> None:
        self._view, self._decision, self._tags = view, decision, tags
        self._figure = view.state.figures[decision.figure]
        self.cells = {option.cell for option in decision.options if isinstance(option, o.Go)}
        self.submenu: Submenu | None = None  # the one that is open
        options = decision.options
        if len(self.cells) > MOST_CELLS_LISTED:  # the others are on the board, to be typed
            options = [option for option in options if self._note(option)][:MOST_CELLS_LISTED]
        self._first = gathered(view.state, self._figure, options)
        if MOVE in decision.options:
            self.cells = set(walk(view.state, self._figure).ends)

    @property
    def listed(self) -> list[o.Option | Submenu]:
        """What the numbers stand for just now."""
        return [*self.submenu.options] if self.submenu else self._first

    def label(self, option: o.Option | Submenu) -> str:
        if isinstance(option, Submenu):
            return option.label
        return words.label(option, self._decision, self._view.state, self._view.action)

    def shared_meaning(self) -> str:
        """What all the answers of an open submenu do, if that is the same."""
        options = self.submenu.options if self.submenu else ()
        meanings = {words.explain(x, self._decision, self._view.state) for x in options}
        return meanings.pop() if len(meanings) == 1 else ""

    def at_range(self) -> str:
        """A caster's castings, and why an archer is offered no shot or a caster no spell."""
        state, figure, options = self._view.state, self._figure, self._decision.options
        if self._decision.kind is not Kind.ACT:
            return ""
        told = [f"{left}."] if (left := words.castings(figure)) else []
        if left and castings_left(figure) and not any(isinstance(x, Cast) for x in options):
            spell = figure.character.spells[0]
            target = phrases.likeliest(state, figure, spell)
            told.append(f"No spell: {words.why_no_cast(state, figure, target, spell)}")
        foe = phrases.nearest_enemy(state, figure)
        if foe and _only_shoots(state, figure) and not any(isinstance(x, Shoot) for x in options):
            told.append(f"No shot: {words.why_no_shot(state, figure, foe)}")
        return " ".join(told)

    def rows(self) -> list[tuple[str, str, str, str]]:
        """Each listed answer's number, name, odds, and what it does."""
        view, prospects = self._view, self._view.prospects()
        rows, explained = [], {self.shared_meaning()}
        for number, option in enumerate(self.listed, start=1):
            if isinstance(option, Submenu):
                note = ", ".join(filter(None, [option.note, f"{len(option.options)} targets"]))
                rows.append((f"{number:>3}", f"{option.label}…", note, option.meaning))
                continue
            odds = words.odds(prospects[option]) if option in prospects else self._note(option)
            explanation = words.explain(option, self._decision, view.state, view.action)
            said = "" if explanation in explained else explanation
            explained.add(explanation)
            target = option.target if isinstance(option, Act | o.Target) else None
            label = self.label(option) + (f" ({self._tags.of[target]})" if target else "")
            rows.append((f"{number:>3}", label, odds, said))
        return rows

    def submenu_for(self, typed: str) -> Submenu | None:
        """The one that a line opens, by its number, its label or the name of its spell."""
        if typed.isdecimal():
            chosen = self._numbered(typed)
            return chosen if isinstance(chosen, Submenu) else None
        named = (fold(typed), f"cast-{fold(typed)}")
        return next(
            (x for x in self._first if isinstance(x, Submenu) and fold(x.label) in named), None
        )

    def read(self, typed: str) -> list[o.Option]:
        """The answers that a line stands for, which may yet be refused; none if it is no answer.

        A cell, when a figure may move, is two answers: to move, and to go there.
        """
        if typed.isdecimal():
            chosen = self._numbered(typed)
            return [] if isinstance(chosen, Submenu) else [chosen]
        if cell := typed_cell(typed):
            return self._going(cell)
        wanted, named = fold(typed), self._tags.figure(typed)
        if self.submenu and (named or wanted in phrases.ITSELF):
            wanted, named = f"{fold(self.submenu.label)}-{wanted}", None
        for option in self._decision.options:
            notation = fold(str(option))
            if wanted in (notation, notation.partition("-")[2], fold(self.label(option))):
                return [option]
        verb, _, rest = wanted.partition("-")
        bare = rest.removeprefix("in-").removeprefix("at-").removeprefix("with-")
        target = named or self._tags.figure(rest) or self._tags.figure(bare)
        if target and self._decision.kind is Kind.INTENT:
            return [o.Target(target)]
        if named:
            return [self._aiming(self._plain_attack(named))]
        if target and verb in _aimed_acts():
            return [self._aiming(_aimed_acts()[verb](target))]
        if self._decision.kind is Kind.ACT and (act := self._phrase(wanted)):
            return [act]
        return [MOVE] if wanted == "move" else []

    def _phrase(self, wanted: str) -> o.Option | None:
        state, figure = self._view.state, self._figure
        if spell := phrases.spell_in(wanted, figure):
            return phrases.cast_at(state, figure, *spell, self._tags)
        if wanted in ("shoot", "throw"):
            return self._only_shot()
        labels = {option: self.label(option) for option in self._decision.options}
        return phrases.manoeuvre(wanted, state, figure, labels)

    def _only_shot(self) -> Act | None:
        shots = [option for option in self._decision.options if isinstance(option, Shoot)]
        if shots[1:]:
            raise RefusedError(f"Say at whom, as in: shoot {self._tags.of[shots[0].target]}")
        foe = phrases.nearest_enemy(self._view.state, self._figure)
        return shots[0] if shots else self._aiming(Shoot(foe.name)) if foe else None

    def _plain_attack(self, target: FigureId) -> Act:
        """What a bare tag means. A weapon is thrown only when that is asked for by name."""
        shoots = _only_shoots(self._view.state, self._figure)
        return (
            Shoot(target)
            if shoots and Strike(target) not in self._decision.options
            else Strike(target)
        )

    def _aiming(self, act: Act) -> Act:
        """Refuses an attack that is not offered, since the battle would not say what hinders it."""
        state, decision = self._view.state, self._decision
        if isinstance(act, Strike | Shoot) and decision.kind is Kind.ACT:
            foe = state.figures[act.target]
            if act not in decision.options and self._figure.opposes(foe):
                why = words.why_no_shot if isinstance(act, Shoot) else words.why_no_strike
                raise RefusedError(why(state, self._figure, foe))
        return act

    def _numbered(self, typed: str) -> o.Option | Submenu:
        by_number = {str(number): option for number, option in enumerate(self.listed, start=1)}
        if typed not in by_number:
            mend = f"a number from 1 to {len(by_number)}" if by_number else "a cell, as column,row"
            raise RefusedError(f"No answer has that number. Type {mend}.")
        return by_number[typed]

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
                return self._feat(option)
            case Act(contest=Contest() as contest):
                return self._chances(contest, option.target)
            case o.Go(cell) if self._decision.kind is not Kind.PUSH:
                return self._outlook(placed(state, {name: cell}))
        return ""

    def _feat(self, feat: Feat) -> str:
        """For each figure that it may touch. A friend that would resist it is pointed out."""
        state = self._view.state
        odds = feat_odds(state, self._figure.name, feat)
        if isinstance(feat, Cast):
            spell, target = state.scenario.spells[feat.spell], state.figures[feat.target]
            if not taken_in(state, spell, self._figure, target):  # it works on the ground
                there = dict.fromkeys(map(state.occupied.get, area_of(state, spell, target)))
                return f"covers {' '.join(self._tags.of[name] for name in there if name)}"
        notes = []
        for name, toll in words.tolls(odds).items():
            tag, friendly = self._tags.of[name], state.figures[name].team == self._figure.team
            if isinstance(feat, Shoot):
                notes.append(f"strays to {tag} {toll}" if friendly else words.odds(odds))
            else:
                notes.append(f"{'friend ' * (friendly and odds.of(name).lands < 1)}{tag} {toll}")
        if isinstance(feat, Cast) and (sequel := words.spell_sequel(spell, target)):
            notes.append(sequel)
        return "; ".join(sorted(notes, key=lambda note: note.startswith("strays")))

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
        foes = there.enemies(figure) if _only_shoots(there, figure) else []
        shots = [tags[foe.name] for foe in foes if not Shoot(foe.name).why_not(there, figure)]
        notes = {"in range of": targets, "a shot at": shots, "held at bay by": held_by}
        return "; ".join(f"{note} {' '.join(foes)}" for note, foes in notes.items() if foes)
