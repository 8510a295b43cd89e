"""How a team stands with its objectives and the clock."""

from skirmish.bots.chances.facts import TeamFacts
from skirmish.model.objectives import Goal
from skirmish.model.state import State
from skirmish.rules.movement import dodges_freely
from skirmish.rules.objectives import (
    counted_at_the_limit,
    health_share,
    in_zone,
    progress,
    teams_left,
)
from skirmish.rules.systems import initiative_of, melee_of

_LAST_ROUNDS = 5


def team_facts(state: State, team: str) -> TeamFacts:
    rules = state.scenario.rules
    initiative, melee = initiative_of(rules), melee_of(rules)
    to_do: dict[Goal, int] = {}  # by kind, for the objective that is nearest to being met
    for side in state.sides:
        for objective in side.objectives if side.team == team else ():
            done, needed = progress(state, side, objective)
            kind = Goal.ROUT if objective.kind is Goal.DESTROY else objective.kind
            to_do[kind] = max(0, min(needed - done, to_do.get(kind, needed)))

    def nearness(kind: Goal) -> float:
        return 1 / max(1, to_do[kind]) if kind in to_do else 0

    teams = [figure.team for figure in state.on_board()]
    ours = teams.count(team)
    to_beat = to_do.get(Goal.ROUT, len(teams) - ours)
    in_zones = [
        {figure.team for figure in state.on_board() if in_zone(state, figure, objective.zone)}
        for side in state.sides
        for objective in side.objectives
        if objective.kind is Goal.HOLD
    ]
    holding = Goal.HOLD in to_do and {team} in in_zones
    near_the_limit = max(0, 1 - (state.scenario.rounds - state.round) / _LAST_ROUNDS)
    return TeamFacts(
        deals_cards=initiative.deals_cards,
        declares_intents=initiative.declares_intents,
        hides_aims=melee.hides_aims,
        calls_shots=melee.calls_shots,
        dodges_freely=dodges_freely(rules),
        morale=rules.morale,
        first_round=state.round <= 1,
        near_the_limit=near_the_limit,
        ahead_at_the_limit=near_the_limit and near_the_limit * _lead_at_the_limit(state, team),
        fights=Goal.ROUT in to_do,
        to_beat=min(to_beat, 6) / 4,
        share_to_beat=to_beat / max(1, len(teams) - ours),
        slays=Goal.SLAY in to_do,
        holds=Goal.HOLD in to_do,
        held=nearness(Goal.HOLD),
        holding=holding,
        holding_to_win=holding * nearness(Goal.HOLD) ** 2,
        contesting=any(team in each and len(each) > 1 for each in in_zones),
        escapes=Goal.ESCAPE in to_do,
        share_to_escape=min(1.5, to_do.get(Goal.ESCAPE, 0) / max(1, ours)),
        survives=Goal.SURVIVE in to_do,
        survived=nearness(Goal.SURVIVE),
        fetches=Goal.FETCH in to_do,
        fetched=nearness(Goal.FETCH),
        escorts=Goal.ESCORT in to_do,
        has_won=0 in to_do.values(),
        has_lost=team not in teams_left(state),
    )


def _lead_at_the_limit(state: State, team: str) -> float:
    """From -1, if time running out would surely lose it the battle, to 1."""
    counted = counted_at_the_limit(state)
    if team not in counted:
        return -1
    rivals = [health_share(state, other) for other in counted if other != team]
    return max(-1, min(1, 4 * float(health_share(state, team) - max(rivals, default=0))))
