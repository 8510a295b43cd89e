"""A turn narrowed to one matter: which spell, on whom, or with whom to trade."""

from skirmish import words
from skirmish.board import Cell
from skirmish.model.figure import Figure
from skirmish.model.references import SpellName
from skirmish.model.spells import CastOn
from skirmish.rules.acts import Cast, Trade
from skirmish.rules.casting import taken_in
from skirmish.rules.sight import distance
from skirmish.ui.battle.choice import Choice, Matter
from skirmish.ui.battle.question import MOST_BUTTONS, Question

_MOST_NAMED = MOST_BUTTONS - 2  # buttons that have to hold a figure's name and its odds


class NarrowedQuestion(Question):
    """It offers no move. Going back from it answers nothing."""

    matter: Matter

    def __init__(self, turn: Question, matter: Matter) -> None:
        self._turn, self.matter = turn, matter
        super().__init__(turn.view, turn.decision)

    @property
    def on_board(self) -> bool:
        return True

    def choice_at(self, cell: Cell) -> Choice | None:
        return self.targets.get(self.state.occupied.get(cell, ""))

    def refusal_at(self, cell: Cell) -> str:
        state, matter = self.state, self.matter
        other = state.figures.get(state.occupied.get(cell, ""))
        if other and matter.spell:
            return words.why_no_cast(state, self.figure, other, matter.spell)
        if other and matter.trade and (reason := Trade(other.name).why_not(state, self.figure)):
            return words.refusal(reason)
        return "Pick a marked figure, or go back." if self.targets else "Pick a spell, or go back."

    def _sort_out(self) -> None:
        self.places = self.stops = frozenset()
        matter, figure, most = self.matter, self.figure, _MOST_NAMED
        if matter.trade:
            self.title = f"With whom does {figure.name} trade?"
            choices = self._by_target([self.single(trade) for trade in self.trades])
        elif matter.spell:
            self.title = f"{figure.name} casts {words.ability(matter.spell)}. On whom?"
            casts = [cast for cast in self.casts if cast.spell == matter.spell]
            choices = self._by_target([*map(self.single, sorted(casts, key=self._promise))])
        elif matter.target:
            self.title = f"Which spell, for {matter.target}?"
            choices = self._for_one(self.state.figures[matter.target])
        else:
            self.title = f"Which spell? {words.castings(figure)}."
            choices, most = [*map(self._spell, figure.character.spells)], MOST_BUTTONS
        self.buttons, self.rare = choices[:most], choices[most:]

    def _by_target(self, choices: list[Choice]) -> list[Choice]:
        for choice in choices:
            choice.label = choice.target or ""
            self.targets[choice.label] = choice
        return choices

    def _promise(self, cast: Cast) -> tuple[int, int]:
        """The most that it is meant for, less any others, and then the nearest."""
        state, figure = self.state, self.figure
        spell, target = state.scenario.spells[cast.spell], state.figures[cast.target]
        meant = [
            figure.opposes(other) == (spell.on is CastOn.ENEMY)
            for other in taken_in(state, spell, figure, target)
        ]
        return meant.count(False) - meant.count(True), distance(state, figure, target)

    def _for_one(self, target: Figure) -> list[Choice]:
        choices = []
        for cast in self.casts:
            if cast.target == target.name:
                choices.append(choice := self.single(cast))
                choice.label = words.capital(words.ability(cast.spell))
        choices += [self.single(trade) for trade in self.trades if trade.target == target.name]
        usual = self._turn.without_spells.get(target.name)
        return [*choices, usual] if usual else choices

    def _spell(self, name: SpellName) -> Choice:
        spell, label = self.state.scenario.spells[name], words.capital(words.ability(name))
        count = sum(cast.spell == name for cast in self.casts)
        reach, _, area = words.spell_reach(spell).partition(", ")
        note = f"{label} ({words.spell_reach(spell)}). {words.spell_meaning(spell)}"
        choice = Choice((), label, note, (reach, area or "one figure"), leads_to=Matter(spell=name))
        if not count:
            choice.refusal = self._why_no_target(name)
            choice.explanation += f" {choice.refusal}"
        return choice

    def _why_no_target(self, name: SpellName) -> str:
        """For the nearest figure that it is meant for."""
        state, figure, on = self.state, self.figure, self.state.scenario.spells[name].on
        meant = [x for x in state.on_board() if figure.opposes(x) == (on is CastOn.ENEMY)]
        nearest = min(meant, key=lambda other: distance(state, figure, other), default=figure)
        return words.why_no_cast(state, figure, nearest, name)


def matter_of(choice: Choice) -> Matter | None:
    """Where a choice is offered, if that is not in the turn itself."""
    act = choice.answers[0] if choice.answers else None
    if isinstance(act, Cast):
        return Matter(spell=act.spell)
    return Matter(trade=True) if isinstance(act, Trade) else None
