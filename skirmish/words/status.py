"""How things stand now. Unlike the log, this asks the rules."""

from skirmish.engine.odds import Odds
from skirmish.model.figure import Figure
from skirmish.model.scenario import Objective, Side
from skirmish.model.state import State
from skirmish.rules import objectives
from skirmish.rules.condition import exhaustion
from skirmish.rules.flanks import uncovered_enemies
from skirmish.rules.ranges import foes_near
from skirmish.rules.reach import holders, is_inside
from skirmish.words import goals, names
from skirmish.words.numbers import percent


def progress(state: State, side: Side, objective: Objective) -> str:
    done, needed = objectives.progress(state, side, objective)
    return f"{goals.objective(objective)} ({min(done, needed)}/{needed})"


def odds(blow: Odds) -> str:
    """The chance that it lands, and the damage on average."""
    text = f"lands {percent(blow.lands)}, {float(blow.mean_damage):.1f} damage"
    return f"{text}, {float(blow.mean_backlash):.1f} in return" if blow.mean_backlash else text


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
        "close grip": figure.close_grip,
        f"exhausted {steps}": steps,
        "at bay": holders(state, figure),
        "inside": any(is_inside(state, figure, foe) for foe in foes_near(state, figure)),
        "outnumbered": len(uncovered_enemies(state, figure)) > 1,
        "only defends": figure.turn.only_defends,
    }
    return [condition for condition, true in holds.items() if true]
