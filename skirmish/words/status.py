"""How things stand now. Unlike the log, this asks the rules."""

from skirmish.engine.odds import Odds
from skirmish.model.figure import Figure
from skirmish.model.objectives import Objective
from skirmish.model.references import FigureId
from skirmish.model.scenario import Side
from skirmish.model.state import State
from skirmish.rules import objectives
from skirmish.rules.condition import exhaustion
from skirmish.rules.flanks import is_outnumbered
from skirmish.rules.reach import holders, is_inside_any
from skirmish.words import goals, names
from skirmish.words.grammar import either, listed
from skirmish.words.numbers import percent

_MEANINGS = {
    "hurt": "At half health or less: one step of hindrance.",
    "prone": "Cannot move or dodge, and has two steps of hindrance, until it stands up.",
    "tangled": "Cannot move or dodge, and has two steps of hindrance, until it works free.",
    "dazed": "Loses its next attack.",
    "bleeding": "May lose more health after the battle, which never changes the result.",
    "leg disabled": "Moves at half speed, and cannot dodge.",
    "arm disabled": "The weapon arm fights hindered; the other holds no shield or two-hander.",
    "head disabled": "The blow cost it an attack.",
    "stuck": "The weapon cannot strike or block until it is pulled free.",
    "lodged": "It stays in this figure until the figure is out, or someone wrenches it free.",
    "close grip": "The weapon has a sword's reach.",
    "exhausted": "Fights worse, and is easier to hurt, until it rests.",
    "at bay": "Cannot strike the longer reach: close in, or attack the weapon.",
    "inside": "Too near for the longer weapon to block, and that enemy cannot walk away.",
    "outnumbered": "Each extra enemy that no friend keeps busy makes blows at it worse.",
    "hunted": "A side wins by slaying this figure.",
    "only defends": "May not move, manoeuvre or attack until the round ends.",
    "surprised": "May not move, manoeuvre or attack until the round ends.",
}


def meaning(condition: str, figure: Figure | None = None) -> str:
    """One line on any of `conditions`, or on a badge of that name. Empty if there is none."""
    for timed in figure.statuses if figure else ():
        if timed.status.name == condition:
            return f"{timed.status.meaning} Until round {timed.last_round} ends.".lstrip()
    name = condition.replace("-", " ")
    return next((text for known, text in _MEANINGS.items() if known in name), "")


def progress(state: State, side: Side, objective: Objective) -> str:
    done, needed = objectives.progress(state, side, objective)
    return f"{goals.objective(objective)} ({min(done, needed)}/{needed})"


def standing(state: State, side: Side, brief: bool = False) -> str:
    """How near a side is to winning: by each objective, or in `brief` by the nearest."""
    scores = {aim: objectives.progress(state, side, aim) for aim in side.objectives}
    if not scores:
        return ""
    nearest = max(scores, key=lambda aim: scores[aim][0] / max(scores[aim][1], 1))
    done, needed = scores[nearest]
    if brief:
        return f"{nearest.kind.capitalize()} {min(done, needed)}/{needed}"
    if done >= needed and state.verdict is None:
        return f"{progress(state, side, nearest)}: counts when the round ends"
    return either([progress(state, side, aim) for aim in side.objectives])


def odds(blow: Odds) -> str:
    """The chances that it puts the target out and that it lands, and the damage on average."""
    chances = f"out {percent(blow.falls)}, lands {percent(blow.lands)}"
    text = f"{chances}, {float(blow.mean_damage):.1f} damage"
    if not blow.mean_backlash:
        return text
    falls = blow.of(blow.attacker).falls
    return f"{text}, {float(blow.mean_backlash):.1f} in return" + f" (out {percent(falls)})" * bool(
        falls
    )


def tolls(feat: Odds) -> dict[FigureId, str]:
    """For each figure that it may touch: the chance of that, and any damage on average."""
    return {
        name: percent(toll.lands)
        + f", {float(toll.mean_damage):.1f} damage" * bool(toll.wounds)
        + f", out {percent(toll.falls)}" * bool(toll.falls)
        for name, toll in feat.tolls.items()
    }


def conditions(state: State, figure: Figure) -> list[str]:
    """All that ails or helps a figure, in a word or two each."""
    if figure.fate:
        return [figure.fate.value]
    steps = exhaustion(state, figure)
    holds = {
        "hurt": figure.hurt,
        "prone": figure.prone,
        "tangled": figure.tangled,
        "dazed": figure.dazed,
        "bleeding": figure.bleeding,
        **{f"{names.part(part)} disabled": True for part in figure.disabled},
        "weapon stuck": figure.stuck_in,
        **{f"{names.weapon(gear.name)} lodged": True for gear in figure.lodged},
        "close grip": figure.close_grip,
        f"exhausted {steps}": steps,
        "at bay": holders(state, figure),
        "inside": is_inside_any(state, figure),
        "outnumbered": is_outnumbered(state, figure),
        "only defends": figure.turn.only_defends,
        **{timed.status.name: True for timed in figure.statuses},
    }
    return [condition for condition, true in holds.items() if true]


def time_limit(state: State) -> str:
    """What happens if nobody has met an objective by the last round."""
    teams = [names.side(team) for team in objectives.counted_at_the_limit(state)]
    opening = f"After round {state.scenario.rounds},"
    if len(teams) == 1:
        return f"{opening} victory goes to {teams[0]}."
    among = f", between {listed(teams)}" * (len(teams) < len(objectives.teams_left(state)))
    return f"{opening} the larger share of health left wins{among}."
