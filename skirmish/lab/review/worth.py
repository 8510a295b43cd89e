"""What a blow was worth, and how each side's choices changed that.

A blow's worth starts as the mean damage under both sides' best play. Each choice then moves it,
and whatever is left between that and the damage done is luck, which averages zero whoever plays.
A choice is judged against the other side's best play, so that neither answers for the other's.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from skirmish.engine.matrix_game import Number
from skirmish.engine.odds import Odds, Spread
from skirmish.engine.prospects import StrikeUnderWay, strike_under_way
from skirmish.engine.tables import StrikeTable, best_strike_table, table_of
from skirmish.model import events as e
from skirmish.model.decisions import Kind
from skirmish.model.options import Defence, Defend, Option
from skirmish.model.state import State
from skirmish.rules.allowances import why_not_attack
from skirmish.rules.initiative.order import lead, slowness
from skirmish.rules.movement import dodges_freely
from skirmish.rules.reach import why_not_strike
from skirmish.rules.systems import melee_of

_GUESSES = (Kind.AIM, Kind.DEFENCE)


class Guess(NamedTuple):
    """An aim or a defence that was chosen, and how often the best mix would choose each."""

    side: str
    kind: Kind
    option: Option
    best: dict[Option, float]


class Worth(NamedTuple):
    """Mean damage. The first two pairs are to the defender, then to the attacker."""

    at_best: tuple[float, float]
    as_played: tuple[float, float]
    odds: Odds  # once aim and defence were chosen
    guesses: tuple[Guess, ...] = ()
    gains: tuple[float, float] = (0, 0)  # from the attacker's own choices, and the defender's
    outguessed: float = 0  # the attacker's gain from how a face-down aim and its guard met
    face_down: bool | None = None  # None where the melee system hides no aims
    # The attacker's gain where cards spent since the deal turned its aim face up or face down.
    turned: float | None = None

    @classmethod
    def without_choices(cls, odds: Odds) -> "Worth":
        return cls(_means(odds), _means(odds), odds)


def variance(spread: Spread) -> float:
    mean = sum(amount * chance for amount, chance in spread.items())
    return float(sum((amount - mean) ** 2 * chance for amount, chance in spread.items()))


def worth_of_strike(dealt: State, before: State, events: Sequence[e.Event]) -> Worth:
    """`dealt` is the state as the round began. The first of the `events` opens the strike."""

    def up_to(index: int) -> StrikeUnderWay:
        strike = strike_under_way(before, events[:index])
        assert strike, "the first event opens a strike"
        return strike

    struck, whole = events[0], up_to(len(events))
    assert isinstance(struck, e.Struck)
    answers = {index: event for index, event in enumerate(events) if isinstance(event, e.Answered)}
    odds = at_best = up_to(1).table(exact=False).overall
    changes: list[tuple[Odds, Odds]] = []  # the odds before and after each choice
    guesses: tuple[Guess, ...] = ()
    attacker = defender = outguessed = 0.0
    if asked := {i: answer for i, answer in answers.items() if answer.kind in _GUESSES}:
        table = up_to(min(asked)).table(exact=False)
        assert whole.defence is None or isinstance(whole.defence, Defend)
        odds = table.cells[whole.aim, whole.defence]
        changes.append((table.overall, odds))
        aimed = table.odds_of_aim(whole.aim)
        attacker, defender = _gain(table.overall, aimed), -_gain(aimed, odds)
        if table.bout.face_down:
            defender = -_gain(table.overall, table.odds_of_defence(whole.defence))
        outguessed = _gain(table.overall, odds) - attacker + defender
        if whole.defence and whole.defence not in table.bout.free_defences:
            defender -= _attack_given_up(before, struck, whole.defence)
        if table.bout.face_down or not melee_of(before.scenario.rules).hides_aims:
            guesses = tuple(_guess(answer, whole, table) for answer in asked.values())
    for index in sorted(answers.keys() - asked.keys()):
        changes.append((up_to(index).odds(), up_to(index + 1).odds()))
        if answers[index].figure == struck.attacker:
            attacker += _gain(*changes[-1])
        else:
            defender -= _gain(*changes[-1])
    damage = at_best.mean_damage + sum(new.mean_damage - old.mean_damage for old, new in changes)
    back = at_best.mean_backlash + sum(b.mean_backlash - a.mean_backlash for a, b in changes)
    as_played = float(damage), float(back)
    worth = Worth(_means(at_best), as_played, odds, guesses, (attacker, defender), outguessed)
    if not melee_of(before.scenario.rules).hides_aims:
        return worth
    if whole.bout.face_down != (_lead(dealt, before, struck) > 0):
        as_dealt = replace(whole.bout, face_down=not whole.bout.face_down)
        worth = worth._replace(turned=_gain(table_of(as_dealt, whole.stakes, ()).overall, at_best))
    return worth._replace(face_down=whole.bout.face_down)


def _gain(old: Odds, new: Odds) -> float:
    """To the attacker."""
    return float(new.balance - old.balance)


def _attack_given_up(state: State, struck: e.Struck, defence: Defend) -> float:
    """What a dodge or a counter costs: the blow that the defender could have struck back.

    At equal scores a block gives that blow up too, so neither costs any more.
    """
    attacker, defender = (state.figures[name] for name in struck.parties)
    keeps_it = defence.defence is Defence.DODGE and dodges_freely(state.scenario.rules)
    had_none = (
        defender.name not in state.waiting
        or why_not_attack(state, defender, attacker)
        or why_not_strike(state, defender, attacker)
    )
    if keeps_it or had_none or _lead(state, state, struck) == 0:
        return 0
    return float(best_strike_table(state, defender.name, attacker.name).overall.balance)


def _lead(scored: State, before: State, struck: e.Struck) -> int:
    """The attacker's, by the scores of one state and the places of the other."""
    attacker, defender = (before.figures[name] for name in struck.parties)
    slow = slowness(before, attacker, before.scenario.weapons[struck.weapon], defender)
    # One that has entered since the deal is judged as it stands.
    first, second = (scored.figures.get(each.name, each) for each in (attacker, defender))
    return lead(first, second, slow)


def _guess(answer: e.Answered, strike: StrikeUnderWay, table: StrikeTable) -> Guess:
    """The choice is read from the `strike` as it was shown: the answer may have been face down."""
    mix: Iterable[tuple[Option | None, Number]] = table.aim_mix.items()
    chosen = strike.aim if answer.kind is Kind.AIM else strike.defence
    if answer.kind is Kind.DEFENCE:
        seen = {reply: float(reply == table.best_reply[strike.aim]) for reply in table.defence_mix}
        mix = (table.defence_mix if table.bout.face_down else seen).items()
    assert chosen is not None, "a blow that is over has shown both"
    best = {option: float(share) for option, share in mix if option is not None}
    return Guess(answer.side, answer.kind, chosen, best)


def _means(odds: Odds) -> tuple[float, float]:
    return float(odds.mean_damage), float(odds.mean_backlash)
