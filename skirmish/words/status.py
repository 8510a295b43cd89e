"""How things stand now. Unlike the log, this asks the rules."""

from skirmish.engine.odds import Odds
from skirmish.model.effects import UNTIL_LIFTED
from skirmish.model.figure import Figure, Nerve
from skirmish.model.objectives import Objective
from skirmish.model.references import FigureId
from skirmish.model.scenario import Side
from skirmish.model.state import State
from skirmish.rules import casting, objectives
from skirmish.rules.condition import exhaustion
from skirmish.rules.flanks import is_outnumbered
from skirmish.rules.reach import holders, is_inside_any
from skirmish.rules.sight import misted
from skirmish.words import abilities, goals, names
from skirmish.words.grammar import counted, either, listed
from skirmish.words.numbers import percent

_MEANINGS = {
    "hurt": "At half health or less: one step of hindrance.",
    "prone": "Cannot move or dodge, and has two steps of hindrance, until it stands up.",
    "tangled": "Cannot move or dodge, and has two steps of hindrance, until it works free.",
    "dazed": "Loses its next attack.",
    "bleeding": "May lose d6 health after the battle, and die of it. The result stands.",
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
    "shaken": "One step of hindrance, and it will not move nearer the enemy. "
    "As the round ends it rallies, or else flees.",
    "fleeing": "It runs for the board's edge by itself, and is gone when it gets there.",
    "unloaded": "It cannot shoot until it reloads, which is a manoeuvre.",
    "bearing": "It carries a prize, and drops it if it falls.",
    "prize": "It carries a prize, and drops it if it falls.",
    "high ground": "Its blows and shots at anyone lower are a column stronger, or 2 more on a d20.",
    "mist": "It can neither see nor be seen for a shot or a spell, except from contact.",
    "escorted": "Its side wins by bringing it to the zone, and loses if it falls.",
    "hunted": "A side wins by slaying this figure.",
    "only defends": "May not move, manoeuvre or attack until the round ends.",
    "surprised": "May not move, manoeuvre or attack until the round ends.",
}


def meaning(condition: str, figure: Figure | None = None) -> str:
    """One line on any of `conditions`, or on a badge of that name. Empty if there is none."""
    for timed in figure.statuses if figure else ():
        if timed.status.name == condition:
            lasts = timed.last_round < UNTIL_LIFTED - 1
            until = f"round {timed.last_round} ends" if lasts else "the referee lifts it"
            return f"{abilities.status_meaning(timed.status)} Until {until}."
    for trait in figure.traits if figure else ():
        if trait.name == condition:
            return abilities.trait_meaning(trait)
    name = "bearing" if condition.startswith("bearing ") else condition.replace("-", " ")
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
        figure.nerve.value: figure.nerve is not Nerve.STEADY,
        "hurt": figure.hurt,
        "prone": figure.prone,
        "tangled": figure.tangled,
        "dazed": figure.dazed,
        "bleeding": figure.bleeding,
        **{f"{names.part(part)} disabled": True for part in figure.disabled},
        "weapon stuck": figure.stuck_in,
        **{f"{names.weapon(gear.name)} lodged": True for gear in figure.lodged},
        "unloaded": figure.held and not figure.held.loaded,
        **{f"bearing {prize}": True for prize in figure.prizes},
        "on high ground": not state.board.is_flat and state.board.height_of(figure.cells),
        "in mist": state.mists and misted(state).issuperset(figure.cells),
        "close grip": figure.close_grip,
        f"exhausted {steps}": steps,
        "at bay": holders(state, figure),
        "inside": is_inside_any(state, figure),
        "outnumbered": is_outnumbered(state, figure),
        "only defends": figure.turn.only_defends,
        **{timed.status.name: True for timed in figure.statuses},
    }
    return [condition for condition, true in holds.items() if true]


def castings(figure: Figure) -> str:
    """`2 of 3 castings left`. Empty for a figure with no spells."""
    if not figure.character.spells:
        return ""
    full = counted(casting.castings(figure.character), "casting")
    return f"{casting.castings_left(figure)} of {full} left"


def time_limit(state: State) -> str:
    """What happens if nobody has met an objective by the last round."""
    teams = [names.side(team) for team in objectives.counted_at_the_limit(state)]
    opening = f"After round {state.scenario.rounds},"
    if len(teams) == 1:
        return f"{opening} victory goes to {teams[0]}."
    among = f", between {listed(teams)}" * (len(teams) < len(objectives.teams_left(state)))
    return f"{opening} the larger share of health left wins{among}."
