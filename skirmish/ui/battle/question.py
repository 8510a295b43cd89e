"""A decision as a player meets it: buttons, cells and enemies to click, and why the rest refuse."""

from collections import Counter
from functools import partial

from skirmish import words
from skirmish.board import Cell
from skirmish.engine.tells import tells_at
from skirmish.engine.view import View
from skirmish.model import options as o
from skirmish.model.character import Calling
from skirmish.model.decisions import Decision, Kind
from skirmish.model.figure import Figure
from skirmish.model.references import FigureId
from skirmish.rules.acts import (
    Act,
    Cast,
    Feat,
    Hold,
    Move,
    OpenDoor,
    Ready,
    Shoot,
    Strike,
    SwingDoor,
    TakePrize,
    Trade,
)
from skirmish.rules.allowances import why_no_attack_left, why_not_attack
from skirmish.rules.casting import castings_left
from skirmish.rules.condition import move_allowance
from skirmish.rules.ranges import gap
from skirmish.rules.reach import why_not_strike
from skirmish.ui.battle import feats, forecast, previews, refusals, run_ups, shooting
from skirmish.ui.battle.choice import Choice, Matter
from skirmish.ui.battle.moves import TURNS, Moves
from skirmish.words.grammar import either

MOST_BUTTONS = 7
_MOST_ACTS = 4  # besides holding
_MOST_RUN_UPS = 8  # to shoot at, that are sought before the enemy is pointed at


class Question:
    """It knows only what is in `view`."""

    matter: Matter | None = None
    """What a turn has been narrowed to."""

    def __init__(self, view: View, decision: Decision) -> None:
        self.view, self.decision, self.state = view, decision, view.state
        self.figure = self.state.figures[decision.figure]
        self.title = words.question(decision, self.state, view.action)
        self.tells = tells_at(view, decision)
        self._forecasts = forecast.within_blow(view)
        self._moves = Moves(self.state, decision)
        self.mover, self.places = self._moves.mover, self._moves.places
        self.stops = self._moves.stops
        self.targets: dict[FigureId, Choice] = {}
        """What a click on each marked figure does."""
        self.things: dict[Cell, Choice] = {}
        """What a click does on each door and prize that the figure touches."""
        self.numbered: tuple[Cell, ...] = ()
        """The places of the first buttons, when there are so few that each has one."""
        self.buttons: list[Choice] = []
        self.rare: list[Choice] = []
        self.without_spells: dict[FigureId, Choice] = {}
        """What a click on an enemy would do, did it not bring up the spells."""
        self.casts = [option for option in decision.options if isinstance(option, Cast)]
        self.trades = [option for option in decision.options if isinstance(option, Trade)]
        self._unmarked: dict[Cell, Choice | None] = {}
        self._sort_out()

    @property
    def on_board(self) -> bool:
        """Whether it can be answered by pointing."""
        return bool(self.places or self.targets or self.things or self.casts or self.trades)

    @property
    def points_at_cells(self) -> bool:
        """Whether pointing tells about the board. In a turn it does, even with nothing to pick."""
        return self.on_board or self.decision.kind is Kind.ACT

    @property
    def likeliest(self) -> forecast.Forecast | None:
        """Within a blow, the first answer's odds, to show until another is pointed at."""
        return self.buttons[0].forecast if self._forecasts else None

    def choice_at(self, cell: Cell) -> Choice | None:
        occupant = self.state.occupied.get(cell)
        if occupant in self.targets:
            return self.targets[occupant]
        if self.decision.kind is Kind.ACT:
            if cell not in self._unmarked:
                self._unmarked[cell] = self.things.get(cell) or self._sought_at(cell)
            if choice := self._unmarked[cell]:
                return choice
        if cell in self.places:
            return self._moves.to(cell)
        # A big base is placed by its first cell, but any cell that it would cover may be clicked.
        footprint = self.state.board.grid.footprint
        if occupant is None and len(self.mover.cells) > 1:
            covering = [at for at in self.places if cell in footprint(at, self.mover.base)]
            return self._moves.to(min(covering)) if covering else None
        return None

    def refusal_at(self, cell: Cell) -> str:
        """Why a click there would do nothing."""
        if not self.points_at_cells:
            return "Pick one of the answers under the board."
        return refusals.at_cell(self.state, self.figure, self.decision.kind, cell)

    def choice_for(self, option: o.Option) -> Choice:
        if isinstance(option, o.Go):
            return self._moves.to(option.cell)
        offered = (*self.buttons, *self.rare, *self.targets.values())
        known = (choice for choice in offered if choice.answers == (option,))
        return next(known, None) or self.single(option)

    def single(self, option: o.Option) -> Choice:
        """A new choice of this answer alone."""
        state, name = self.state, self.figure.name
        about = (option, self.decision, state, self.view.action)
        choice = Choice((option,), words.label(*about), words.explain(*about))
        choice.target = option.target if isinstance(option, Act | o.Target) else None
        if choice.target:  # a button may be too narrow for the whole name
            choice.explanation = f"{choice.label}. {choice.explanation}"
        if isinstance(option, Act):
            choice.foresee = partial(feats.forecast_of, state, name, option)
            pays = option.costs_a_card and bool(self.figure.standing.cards)
            choice.brief = (
                ("ends its round",) if isinstance(option, Hold) else ("costs a card",) * pays
            )
            choice.touches = self._touched_by(option)
        elif isinstance(option, o.Target):
            choice.foresee = partial(self._if_it_stays, state.figures[option.target])
            choice.brief = ("out of reach", "as things stand")
        else:
            choice.foresee = partial(self._forecasts.get, option)
        return choice

    def _sort_out(self) -> None:
        apart = o.Go | Move | Cast | Trade
        choices = [self.single(x) for x in self.decision.options if not isinstance(x, apart)]
        for choice in choices:
            hostile = choice.target and self.figure.opposes(self.state.figures[choice.target])
            if choice.target and hostile and not self._is_a_reluctant_throw(choice):
                self.targets.setdefault(choice.target, choice)
        if self.decision.kind not in TURNS:
            few = len(self.decision.options) < MOST_BUTTONS
            self.numbered = tuple(sorted(self.places)) if few else ()
            self.buttons = [*map(self._moves.to, self.numbered), *choices]
            return
        *choices, hold = choices
        if self.decision.kind is Kind.ACT:
            choices = self._whole_turn(choices)
        else:
            choices.sort(key=self._distance)
        usual = _some_of_each([choice for choice in choices if not self._is_rare(choice)])
        self.buttons = [*usual, hold]
        self.rare = [choice for choice in choices if choice not in usual]

    def _whole_turn(self, singles: list[Choice]) -> list[Choice]:
        """With the choices of two acts, and those that lead to another question."""
        strikes, shots = (
            sorted((x for x in singles if isinstance(x.answers[0], kind)), key=self._distance)
            for kind in (Strike, Shoot)
        )
        attacks = [*strikes, *shots]  # the nearest get the buttons
        singles = [*attacks, *(choice for choice in singles if choice not in attacks)]
        armed, charges = self._armed_attacks(), self._charges(singles)
        self.targets |= {choice.target: choice for choice in armed if choice.target}
        throws = [shot for shot in shots if not self._is_rare(shot)]
        for choice in (*filter(self._is_meant_by_a_click, charges), *throws):
            self.targets.setdefault(choice.target or "", choice)
        vantages = self._vantages({shot.target for shot in shots})
        for choice in vantages:
            self.targets.setdefault(choice.target or "", choice)
        for choice in singles:
            self.things |= {at: choice for at in choice.touches if not self._is_a_way(at, choice)}
        for name in dict.fromkeys(cast.target for cast in self.casts):
            if self.figure.opposes(self.state.figures[name]):
                if name in self.targets:
                    self.without_spells[name] = self.targets[name]
                self.targets[name] = self._about(name)
        spells, trade = self._spell_button(), self._trade_button()
        acts = [*armed, *singles, *charges, *vantages]
        return [*spells, *acts, *trade] if self.casts else [*acts, *spells, *trade]

    def _is_a_reluctant_throw(self, choice: Choice) -> bool:
        """A click on the enemy is more likely to mean a charge."""
        is_a_shot = isinstance(choice.answers[0], Shoot)
        return is_a_shot and not shooting.prefers_to_shoot(self.state, self.figure)

    def _is_meant_by_a_click(self, charge: Choice) -> bool:
        """A wizard's player who clicks an enemy out of sight wants a spell, and not a brawl."""
        wizard = self.figure.character.calling is Calling.MAGIC_USER
        if not (wizard and shooting.longest_spell(self.state, self.figure)):
            return True
        return any(cast.target == charge.target for cast in self.casts)

    def _is_a_way(self, cell: Cell, choice: Choice) -> bool:
        """A click on an open door goes through it. Its button shuts it."""
        return cell in self.places and isinstance(choice.answers[0], SwingDoor)

    def _is_rare(self, choice: Choice) -> bool:
        option = choice.answers[0] if choice.answers else None
        state, figure = self.state, self.figure
        if isinstance(option, Ready) and shooting.only_shoots(state, figure):
            foes = state.enemies(figure)  # an archer wants its sidearm once one of them is near
            return all(gap(state, figure, foe) > move_allowance(foe) for foe in foes)
        return isinstance(option, Act) and option.is_rare(state, figure)

    def _distance(self, choice: Choice) -> int:
        return gap(self.state, self.figure, self.state.figures[choice.target or self.figure.name])

    def _touched_by(self, act: Act) -> tuple[Cell, ...]:
        if isinstance(act, SwingDoor):
            return self.state.board.door_at(act.cell)
        return (self.state.prizes[act.prize],) if isinstance(act, TakePrize) else ()

    def _if_it_stays(self, foe: Figure) -> forecast.Forecast | None:
        """The attack that a declared target would meet, were nobody to move first."""
        state, figure, way = self.state, self.figure, self._moves.walk
        ranged: list[Feat] = [Cast(foe.name, spell) for spell in figure.character.spells]
        ranged += [Shoot(foe.name)] * shooting.prefers_to_shoot(state, figure)
        if feat := next((feat for feat in ranged if not feat.why_not(state, figure)), None):
            return feats.forecast_of(state, figure.name, feat)
        if why_not_strike(state, figure, foe):
            if shooting.only_shoots(state, figure):
                run_up = run_ups.move_and_shoot(self._moves, foe)
                return run_up.forecast if run_up else None
            at = previews.best_approach(state, figure, foe, way) if way else None
            if at is None:
                return None
            state = previews.arrival(state, figure, at, pays=False, walks=True).state
        return forecast.of_strike(state, figure.name, foe.name)

    # Two acts in a row

    def _charges(self, at_once: list[Choice]) -> list[Choice]:
        """For each enemy that it cannot strike from where it stands. Nobody charges with a bow."""
        state, figure = self.state, self.figure
        if shooting.only_shoots(state, figure):
            return []
        in_reach = {each.target for each in at_once if not isinstance(each.answers[0], Feat)}
        foes = [foe for foe in self._moves.foes if not why_not_attack(state, figure, foe)]
        found = (run_ups.charge(self._moves, foe) for foe in foes if foe.name not in in_reach)
        return sorted(filter(None, found), key=lambda each: (not each.may_strike, len(each.path)))

    def _armed_attacks(self) -> list[Choice]:
        state, figure = self.state, self.figure
        if figure.held and not shooting.only_shoots(state, figure):
            return []
        foes = sorted(state.enemies(figure), key=partial(gap, state, figure))[:_MOST_RUN_UPS]
        found = (run_ups.arm_and_attack(self._moves, self.decision, foe) for foe in foes)
        return list(filter(None, found))

    def _vantages(self, shot_at: set[FigureId | None]) -> list[Choice]:
        """A move and then a shot, for the nearest enemies that it cannot shoot from here."""
        state, figure = self.state, self.figure
        if not shooting.prefers_to_shoot(state, figure):
            return []
        reach = shooting.range_of(state, figure) + move_allowance(figure)
        gaps = {foe.name: gap(state, figure, foe) for foe in state.enemies(figure)}
        names = [name for name in gaps if name not in shot_at and gaps[name] < reach]
        foes = map(state.figures.__getitem__, sorted(names, key=gaps.__getitem__)[:_MOST_RUN_UPS])
        return list(filter(None, (run_ups.move_and_shoot(self._moves, foe) for foe in foes)))

    def _sought_at(self, cell: Cell) -> Choice | None:
        """For a figure or a thing that wears no mark, worked out when it is pointed at."""
        state, figure, moves = self.state, self.figure, self._moves
        if other := state.figures.get(state.occupied.get(cell, "")):
            if not figure.opposes(other):
                helps = any(act.target == other.name for act in (*self.casts, *self.trades))
                return self._about(other.name) if helps else None
            choice = run_ups.arm_and_attack(moves, self.decision, other)
            if not choice and shooting.prefers_to_shoot(state, figure):
                return run_ups.move_and_shoot(moves, other)
            return choice
        act = refusals.act_on(state, cell)
        if isinstance(act, OpenDoor | TakePrize):
            return run_ups.move_and_touch(moves, self.decision, act, self._touched_by(act))
        return None

    # Choices that lead to another question

    def _about(self, name: FigureId) -> Choice:
        """A figure's spells have one chance of taking hold, so the first stands for them all."""
        casts = [cast for cast in self.casts if cast.target == name]
        if not casts:
            return self.single(Trade(name))
        ways = [f"cast {either([words.ability(cast.spell) for cast in casts])}"]
        ways += ["trade"] * (Trade(name) in self.trades)
        if usual := self.without_spells.get(name):
            ways.append("strike" if isinstance(usual.answers[-1], Strike) else "attack")
        note = f"Pick {name} to see the odds of each choice: {', or '.join(ways)}."
        choice = Choice((), name, note)
        choice.leads_to, choice.target = Matter(target=name), name
        if self.figure.opposes(self.state.figures[name]):
            choice.foresee = partial(feats.chance_alone, self.state, self.figure.name, casts[0])
        return choice

    def _spell_button(self) -> list[Choice]:
        figure = self.figure
        if not (figure.character.spells and castings_left(figure)) or why_no_attack_left(figure):
            return []
        names = words.listed([words.ability(spell) for spell in figure.character.spells])
        note = f"{words.castings(figure)}. It knows {names}."
        brief = (f"{castings_left(figure)} left", "" if self.casts else "no target now")
        return [Choice((), "Cast a spell", note, brief, leads_to=Matter())]

    def _trade_button(self) -> list[Choice]:
        if not self.trades:
            return []
        what = "cards" if self.figure.standing.cards else "scores"
        note = (
            f"Swap {what} with a friend nearby, so that it acts sooner. It is free, once a round."
        )
        return [Choice((), f"Trade {what}", note, ("free",), leads_to=Matter(trade=True))]


def _some_of_each(choices: list[Choice]) -> list[Choice]:
    """As many as there are buttons for, in order. Many strikes never crowd out a break away."""
    seen = Counter[object]()
    ranks = {}
    for choice in choices:
        kind = choice.leads_to or (type(choice.answers[0]), choice.path == ())
        ranks[choice] = seen[kind]
        seen[kind] += 1
    kept = sorted(choices, key=ranks.__getitem__)[:_MOST_ACTS]
    return [choice for choice in choices if choice in kept]
