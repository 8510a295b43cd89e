"""Chances of winning and costly decisions in words, for the screen, the terminal and chronicles."""

from itertools import accumulate, chain, pairwise

from skirmish import words
from skirmish.bots.search import Answers
from skirmish.engine.timeline import Timeline
from skirmish.lab.review.hindsight import Hindsight
from skirmish.lab.review.regrets import LEAST_COST, Regret
from skirmish.lab.review.swings import Mover, Swing, movers_of
from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.decisions import Kind
from skirmish.model.references import SideName, TeamName
from skirmish.words import Topic, names
from skirmish.words.grammar import counted

_MOST_SENTENCES = 2
_STEPS = {
    Kind.DODGE: "dodge",
    Kind.PRESS: "press",
    Kind.PUSH: "push the enemy",
    Kind.INSIDE: "stand",
}
_TRIES = {
    e.Contest.CLOSE_IN: "close in on",
    e.Contest.ATTACK_WEAPON: "knock aside the weapon of",
    e.Contest.BREAK_AWAY: "break away from",
}


def points(chance: float) -> int:
    return round(chance * 100)


def ledger(hindsight: Hindsight) -> tuple[list[str], dict[TeamName, list[str]]]:
    """A table's headings, and each team's row. Running sums are rounded, so that a row adds up."""
    first, last = hindsight.swings[0], hindsight.swings[-1]
    movers = movers_of(hindsight.swings)
    rows = {}
    for team, opening in first.after.items():
        gains = map(hindsight.totals(team).__getitem__, movers)
        *sums, _ = map(points, accumulate(gains, initial=opening))
        sums.append(points(last.after[team]))
        parts = [words.signed(after - before) for before, after in pairwise(sums)]
        rows[team] = [f"{sums[0]}%", *parts, f"{sums[-1]}%"]
    end = "Result" if hindsight.timeline.end.verdict else "Now"
    return ["Opening", *(mover.capitalize() for mover in movers), end], rows


def tables(hindsight: Hindsight) -> dict[str, list[list[str]]]:
    """In place of the chart: by title, each table's headings and then its rows."""
    headings, totals = ledger(hindsight)
    names = [words.side(team) for team in totals]
    rounds = {max(swing.round, 1): swing.after.values() for swing in reversed(hindsight.swings)}
    return {
        "The chance of winning": [
            ["Side", *headings],
            *([name, *row] for name, row in zip(names, totals.values(), strict=True)),
        ],
        "As each round began": [
            ["Round", *names],
            *([str(number), *map(words.percent, rounds[number])] for number in sorted(rounds)),
        ],
    }


def shift(swing: Swing, team: TeamName) -> str:
    """`Round 3, luck: Red 41% → 55%`."""
    before, after = (words.percent(chances[team]) for chances in (swing.before, swing.after))
    if swing.mover is None:
        return f"The opening: {words.side(team)} {after}"
    return f"Round {max(swing.round, 1)}, {swing.mover}: {words.side(team)} {before} → {after}"


def happening(timeline: Timeline, swing: Swing) -> str:
    """Its action as far as the swing goes, so that a choice is not told with its dice."""
    start = timeline.moment_of(swing.span.start)
    events = list(chain(*timeline.actions[start : swing.moment + 1]))
    offset = timeline.events_before[start]
    events = events[: swing.span.stop - offset]
    own = events[swing.span.start - offset :]
    if swing.mover is Mover.LUCK and not any(isinstance(x, e.Rolled | e.Ranked) for x in own):
        for event in own:
            if isinstance(event, e.Discarded) and event.bared is not None:
                return f"{event.figure} pays a card, and turns up the {words.card(event.bared)}."
    entries = [x for x in words.narrate(events, timeline.state_at(start)) if x.topic != Topic.ROUND]
    weightiest = sorted(entries, key=lambda entry: -entry.weight)[:_MOST_SENTENCES]
    told = [entry.quoted for entry in entries if entry in weightiest]
    if any(isinstance(event, e.Ranked) for event in own):
        told.append("A new round: the order of play is drawn.")
    return " ".join(told or filter(None, map(_left_out_of_the_log, own)))


def _left_out_of_the_log(event: e.Event) -> str:
    match event:
        case e.Tried(figure, opponent, contest):
            return f"{figure} tries to {_TRIES[contest]} {opponent}…"
        case e.Finished(figure):
            return f"{figure} does no more this round."
        case e.Answered(figure=figure, option=o.Decline()):
            return f"{figure} passes up a blow."
    return ""


def cost(regret: Regret) -> str:
    """`Round 2, Wat: 7 points (41%, not 48%)`."""
    given, better = map(points, regret.chances)
    who = f"Round {regret.state.round}, {regret.decision.figure}"
    return f"{who}: {counted(better - given, 'point')} ({given}%, not {better}%)"


def advice(regret: Regret, with_cells: bool = False) -> str:
    """`Chose to hold. Better: strike Grak.`"""
    given, better = (answer(regret, each, with_cells) for each in (regret.given, regret.better))
    if given == better:
        better = "a different place that way"
    attacked = regret.decision.kind is Kind.DEFENCE
    chose = f"Against {regret.decision.other}, chose" if attacked else "Chose"
    return f"{chose} to {given}. Better: {better}."


def answer(regret: Regret, answers: Answers, with_cell: bool = False) -> str:
    """`strike Grak`, `move 3 cells north-east`."""
    state, decision, first, last = regret.state, regret.decision, answers[0], answers[-1]
    if isinstance(last, o.Go):
        verb = "dodge" if isinstance(first, o.Defend) else _STEPS.get(decision.kind, "move")
        start = regret.stepper.at
        if start == last.cell:
            return f"{verb} on the spot"
        far = counted(state.board.grid.distance(start, last.cell), "cell")
        way = f"{verb} {far} {names.bearing(state.scenario, start, last.cell)}"
        return f"{way}, to {words.cell(last.cell)}" if with_cell else way
    if isinstance(first, o.Decline) and decision.kind is Kind.FOLLOW_UP:
        return "wait"
    label = words.label(first, decision, state)
    return label[0].lower() + label[1:]


def search_note(hindsight: Hindsight, side: SideName) -> str:
    """How far the search went, and that it found nothing if so."""
    searched, unfit, every = (
        count[side] for count in (hindsight.searched, hindsight.unfit, hindsight.decisions)
    )
    notes = []
    if not every:
        return "It has made no decision that can be judged."
    if searched and not hindsight.regrets[side]:
        notes.append(f"No decision was found to cost {points(LEAST_COST)} points or more.")
    if searched + unfit < every:
        notes.append(
            f"Searched {searched + unfit} of {every} decisions, where the chance fell most."
        )
    if unfit:
        notes.append(f"Left out: {counted(unfit, 'decision')} that today's rules do not fit.")
    if not hindsight.timeline.record.finished:
        notes.append("Until the battle is over, hidden cards are guessed.")
    return " ".join(notes)
