"""Winning."""

from fractions import Fraction

from skirmish.model.events import Finished, ZoneHeld
from skirmish.model.figure import Fate, Figure
from skirmish.model.objectives import Goal, Objective
from skirmish.model.scenario import Side
from skirmish.model.state import Ending, State, Verdict
from skirmish.rules.referee import Referee

_NEEDING_GROUND = {Goal.HOLD, Goal.ESCAPE, Goal.FETCH, Goal.ESCORT}


def in_zone(state: State, figure: Figure, zone: str | None) -> bool:
    return not state.scenario.zone_cells[zone or ""].isdisjoint(figure.cells)


def at_exit(state: State, figure: Figure) -> bool:
    """Whether it stands in a zone that it is to escape through, or to be escorted to."""
    for side in state.sides:
        for objective in side.objectives:
            escapes = objective.kind is Goal.ESCAPE and side.name == figure.side
            escorted = objective.kind is Goal.ESCORT and objective.figure == figure.name
            if (escapes or escorted) and in_zone(state, figure, objective.zone):
                return True
    return False


def count_holds(referee: Referee) -> None:
    state = referee.state
    for side in state.sides:
        zones = (goal.zone for goal in side.objectives if goal.kind is Goal.HOLD and goal.zone)
        for zone in dict.fromkeys(zones):
            teams = {figure.team for figure in state.on_board() if in_zone(state, figure, zone)}
            before = state.holds.get(side.name, {}).get(zone, 0)
            rounds = before + 1 if teams == {side.team} else 0
            if rounds != before:
                referee.announce(ZoneHeld(side.name, zone, rounds))


def progress(state: State, side: Side, objective: Objective) -> tuple[int, int]:
    """How much of an objective is done, and how much it takes. It is judged as a round ends."""
    figures = state.counted()
    match objective.kind:
        case Goal.ROUT | Goal.DESTROY:
            beaten = [figure.beaten for figure in figures if figure.team != side.team]
            two_thirds = -(-2 * len(beaten) // 3)
            return sum(beaten), max(1, two_thirds if objective.kind is Goal.ROUT else len(beaten))
        case Goal.SLAY:
            return int(_is_beaten(state, objective.figure)), 1
        case Goal.FETCH:
            return list(state.fetched.values()).count(side.name), objective.prizes
        case Goal.ESCORT:
            ward = state.figures.get(objective.figure or "")
            there = (
                ward and ward.fate in (None, Fate.ESCAPED) and in_zone(state, ward, objective.zone)
            )
            return int(bool(there)), 1
        case Goal.HOLD:
            return state.holds.get(side.name, {}).get(objective.zone or "", 0), objective.rounds
        case Goal.ESCAPE:
            gone = [f for f in figures if f.side == side.name and f.fate is Fate.ESCAPED]
            return sum(in_zone(state, f, objective.zone) for f in gone), objective.figures
        case Goal.SURVIVE:
            alive = any(f.side == side.name and not f.beaten for f in figures)
            return (state.round - state.round_open) * alive, objective.rounds


def _is_beaten(state: State, name: str | None) -> bool:
    """One that has yet to arrive is not."""
    return name in state.figures and state.figures[name].beaten


def lost_their_escort(state: State) -> list[str]:
    """The teams that have lost the battle, since the figure that they were to escort is beaten."""
    return [
        side.team
        for side in state.sides
        for objective in side.objectives
        if objective.kind is Goal.ESCORT and _is_beaten(state, objective.figure)
    ]


def health_share(state: State, team: str) -> Fraction:
    figures = [figure for figure in state.counted() if figure.team == team]
    left = sum(figure.health for figure in figures if not figure.beaten)
    return Fraction(left, sum(f.character.health for f in figures) or 1)


def teams_left(state: State) -> list[str]:
    """Those with a figure that is not beaten, and no lost escort. To escape is not to be beaten."""
    standing, lost = (f.team for f in state.counted() if not f.beaten), lost_their_escort(state)
    return [team for team in dict.fromkeys(standing) if team not in lost]


def verdict(state: State) -> Verdict | None:
    """The result once a round has ended, or None if the battle goes on."""
    left = teams_left(state)
    met: dict[str, Objective] = {}
    for side in state.sides:
        for objective in side.objectives if side.team in left else ():
            done, needed = progress(state, side, objective)
            if done >= needed:
                met.setdefault(side.team, objective)
    if len(met) == 1:
        ((team, objective),) = met.items()
        return Verdict(team, Ending.OBJECTIVE, objective)
    if met:
        return Verdict(None, Ending.OBJECTIVE)
    if len(left) <= 1:
        ending = Ending.ESCORT_LOST if left and lost_their_escort(state) else Ending.LAST_TEAM
        return Verdict(left[0] if left else None, ending)
    if state.round >= state.scenario.rounds:
        return Verdict(_winner_on_time(state), Ending.ROUND_LIMIT)
    return None


def counted_at_the_limit(state: State) -> list[str]:
    """The teams whose health is compared when time runs out.

    A team that came only for some task has failed by then. If that goes for every team,
    the defender is left alone in the count; and without one, all are counted.
    """
    left, scenario = teams_left(state), state.scenario
    fighting = [team for team in state.fighting_teams if team in left]
    return fighting or [team for team in left if team == scenario.defending_team] or left


def _winner_on_time(state: State) -> str | None:
    shares = {team: health_share(state, team) for team in counted_at_the_limit(state)}
    ahead = [team for team in shares if shares[team] == max(shares.values())]
    if len(ahead) == 1:
        return ahead[0]
    defender = state.scenario.defending_team
    return defender if defender in ahead else None


def call_off_if_decided(referee: Referee) -> None:
    """End everyone's round when no enemy is left to fight and no ground is worth taking."""
    state = referee.state
    present = {figure.team for figure in state.figures.values() if figure.fate is None}
    if len(present) > 1:
        return
    goals = {o.kind for side in state.sides if side.team in present for o in side.objectives}
    if len(teams_left(state)) > 1 and goals & _NEEDING_GROUND:
        return
    for name in state.waiting:
        referee.announce(Finished(name))
