"""Objectives and results."""

from collections.abc import Collection

from skirmish.board import Cell
from skirmish.model.figure import Fate
from skirmish.model.objectives import Goal, Objective
from skirmish.model.scenario import Side
from skirmish.model.state import Ending, State, Verdict
from skirmish.words import names
from skirmish.words.grammar import counted, either

_ENEMY = "the enemy"
# For a table of how games were won.
ENDINGS: dict[str, str] = {
    Ending.OBJECTIVE: "objectives at once",
    Ending.LAST_TEAM: "last team",
    Ending.ROUND_LIMIT: "round limit",
    Ending.EFFECT: "event",
    Ending.ESCORT_LOST: "enemy's escort lost",
    Ending.CONCEDED: "concession",
    Ending.RULING: "ruling",
}


def zone(name: str | None) -> str:
    """With its article, unless the name brings one."""
    text = (name or "zone").replace("-", " ").replace("_", " ")
    return text if text.lower().startswith("the ") else f"the {text}"


def zone_around(state: State, cells: Collection[Cell]) -> str:
    """The smallest zone that holds all these cells, with its article. Empty if there is none."""
    zones = state.scenario.zones
    around = [name for name in zones if set(cells) <= set(zones[name])]
    return zone(min(around, key=lambda name: len(zones[name]))) if around else ""


def objective(aim: Objective) -> str:
    match aim.kind:
        case Goal.ROUT:
            return "Rout the enemy"
        case Goal.DESTROY:
            return "Destroy the enemy"
        case Goal.SLAY:
            return f"Slay {aim.figure}"
        case Goal.HOLD:
            return f"Hold {zone(aim.zone)} for {counted(aim.rounds, 'round')}"
        case Goal.ESCAPE:
            return f"Escape by {zone(aim.zone)} with {counted(aim.figures, 'figure')}"
        case Goal.SURVIVE:
            return f"Survive {counted(aim.rounds, 'round')}"
        case Goal.FETCH:
            return f"Carry {counted(aim.prizes, 'prize')} to {zone(aim.zone)}"
        case Goal.ESCORT:
            return f"Bring {aim.figure} safely to {zone(aim.zone)}"


def tally(state: State, side: Side, brief: bool = False) -> str:
    """A side's objectives, or in `brief` its first, with what the events alone tell of each."""
    counts = {aim: _count(state, side, aim) for aim in side.objectives}
    if brief and counts:
        aim, count = next(iter(counts.items()))
        return aim.kind.capitalize() + f" ({count})" * bool(count)
    return either([objective(aim) + f" ({n})" * bool(n) for aim, n in counts.items()])


def _count(state: State, side: Side, aim: Objective) -> str:
    """How many it takes to rout an enemy is a rule, so for that only the fallen are counted."""
    figures = state.counted()
    match aim.kind:
        case Goal.ROUT | Goal.DESTROY:
            beaten = [each.beaten for each in figures if each.team != side.team]
            return f"{sum(beaten)} out" if aim.kind is Goal.ROUT else f"{sum(beaten)}/{len(beaten)}"
        case Goal.HOLD:
            return f"{state.holds.get(side.name, {}).get(aim.zone or '', 0)}/{aim.rounds}"
        case Goal.ESCAPE:
            fates = [each.fate for each in figures if each.side == side.name]
            return f"{fates.count(Fate.ESCAPED)}/{aim.figures}"
        case Goal.FETCH:
            return f"{list(state.fetched.values()).count(side.name)}/{aim.prizes}"
        case Goal.SLAY | Goal.SURVIVE | Goal.ESCORT:
            return ""


def headline(outcome: Verdict, ours: Collection[str] = ()) -> str:
    """`ours` are the teams at the screen. If there is just one, it is told as they see it."""
    if len(ours) == 1 and outcome.winner:
        return "Victory" if outcome.winner in ours else "Defeat"
    return "A draw" if outcome.winner is None else f"Victory for {names.side(outcome.winner)}"


def result(state: State, ours: Collection[str] = ()) -> str:
    """Who won, when and why; or that the battle is not over. `ours` is as for `headline`."""
    outcome = state.verdict
    if outcome is None:
        return f"The battle goes on, in round {state.round}."
    winner, loser = "that side", "the losing side"
    if len(ours) == 1:
        winner, loser = _as_told_by(outcome, next(iter(ours)), "your side")
    reason = _reason(outcome, state, winner, loser)
    return f"{headline(outcome, ours)} in round {state.round}: {reason}."


def result_for(state: State, team: str, called: str) -> str:
    """When and why a finished battle ended, as one team tells it. It is `called` "the company"."""
    outcome = state.verdict
    assert outcome, "the battle is over"
    winner, loser = _as_told_by(outcome, team, called)
    when = "In round" if outcome.winner else "A draw: in round"
    return f"{when} {state.round}, {_reason(outcome, state, winner, loser)}."


def _as_told_by(outcome: Verdict, team: str, called: str) -> tuple[str, str]:
    """What that team calls the winner and the loser."""
    return (called, _ENEMY) if outcome.winner == team else (_ENEMY, called)


def _reason(outcome: Verdict, state: State, winner: str, loser: str) -> str:
    drawn = outcome.winner is None
    match outcome.ending:
        case Ending.OBJECTIVE if outcome.objective:
            return _achievement(outcome.objective, state, winner, loser)
        case Ending.OBJECTIVE:
            return "rival sides meet their objectives at once"
        case Ending.LAST_TEAM if drawn:
            return "nobody is left standing"
        case Ending.LAST_TEAM:
            return f"{'no enemy' if loser == _ENEMY else f'none of {loser}'} is left standing"
        case Ending.CONCEDED:
            return f"{loser} has given up"
        case Ending.ESCORT_LOST:
            aims = [aim for side in state.sides for aim in side.objectives]
            wards = [state.figures.get(x.figure or "") for x in aims if x.kind is Goal.ESCORT]
            lost = [ward.name for ward in wards if ward and ward.beaten]
            return f"{lost[0] if lost else 'a figure'} is lost while under escort"
        case Ending.RULING:
            return "the referee has so ruled"
        case Ending.EFFECT:
            return "events have decided it"
        case Ending.ROUND_LIMIT if drawn:
            return "time runs out, with equal shares of health left"
        case Ending.ROUND_LIMIT if _holds_out(outcome.winner, state):
            return f"time runs out, and {winner} has held out"
        case Ending.ROUND_LIMIT if outcome.winner == state.scenario.defending_team:  # it wins a tie
            return f"time runs out, and {winner} is no more hurt than {loser}"
        case Ending.ROUND_LIMIT:
            return f"time runs out, and {winner} is the least hurt"


def _holds_out(team: str | None, state: State) -> bool:
    """Whether it can win without being the least hurt, since an enemy came only for some task."""
    if fighting := state.fighting_teams:
        return fighting != state.scenario.teams
    return team == state.scenario.defending_team


def _achievement(aim: Objective, state: State, winner: str, loser: str) -> str:
    match aim.kind:
        case Goal.ROUT:
            return f"{loser} is routed"
        case Goal.DESTROY:
            return f"{loser} is destroyed"
        case Goal.SLAY:
            victim = state.figures.get(aim.figure or "")
            return f"{aim.figure} has {'fled' if victim and victim.fate is Fate.FLED else 'fallen'}"
        case Goal.HOLD:
            return f"{winner} has held {zone(aim.zone)} for {counted(aim.rounds, 'round')}"
        case Goal.ESCAPE:
            return f"{counted(aim.figures, 'figure')} got away by {zone(aim.zone)}"
        case Goal.SURVIVE:
            return f"{winner} has survived {counted(aim.rounds, 'round')}"
        case Goal.FETCH:
            return f"{winner} has carried {counted(aim.prizes, 'prize')} to {zone(aim.zone)}"
        case Goal.ESCORT:
            return f"{aim.figure} has reached {zone(aim.zone)}"
