"""Short ways to strike a blow in a test, and to read what came of it.

`A` attacks `d` unless a test says otherwise. Both are plain figures: level 1, skill 2, medium,
with 10 in every score and no armour.
"""

from skirmish.engine.battle import Battle
from skirmish.engine.stream import LoadedStream
from skirmish.model import events as e
from skirmish.model.body import Part
from skirmish.model.decisions import Kind
from skirmish.model.options import Go
from skirmish.model.state import opening_state
from skirmish.rules.acts import Move
from tests.staging import battle_on, only, play, scenario_on

STURDY = {"health": 30}  # outlasts any one blow, short of a kill
FACE_OF_PART = {"left-leg": 1, "right-leg": 2, "torso": 3, "head": 4, "right-arm": 5, "left-arm": 6}
TIED = {"A": "7S 1C", "d": "7H 1D"}
MATCHED = [3] * 6  # both read a 3, whatever their zones
DIRECT_DICE = {"preset": "classic", "melee": "direct"}


def armed(*weapons, **fields):
    return {"weapons": list(weapons), **fields}


SWORD, MACE, SPEAR, PIKE = (armed(name) for name in ("sword", "mace", "spear", "pike"))


def apart(gap):
    """`A` and `d` in a corridor with this gap, and with room behind each."""
    return f"..A{'.' * gap}d.."


def duel(dice=(), picture="..A.d..", **setup):
    """Two maces at their ideal range."""
    return battle_on(picture, dice=dice, **{"A": MACE, "d": MACE | STURDY} | setup)


def begun(picture, initiative, dice=(), seed=0, **setup):
    """A battle that rolls its own first initiative, with these dice."""
    scenario = scenario_on(picture, rules={"preset": "crt", "initiative": initiative}, **setup)
    return Battle.at(opening_state(scenario), LoadedStream(seed, dice))


def defences(battle):
    """What `d` is offered against a blow of the card melee."""
    play(battle, "strike d", "aim body")
    return set(offered(battle)) if battle.decision.kind is Kind.DEFENCE else {"defend sustain"}


def offered(battle):
    return [str(option) for option in battle.decision.options]


def cells_offered(battle):
    return {option.cell for option in battle.decision.options if isinstance(option, Go)}


def destinations(battle):
    """Where the figure whose turn it is may walk. The battle is left at that question."""
    if Move() not in battle.decision.options:
        return set()
    moved = only(e.Moved, play(battle, "move"))
    return {moved[0].path[-1]} if moved else cells_offered(battle)


def strike(battle, target="d", use=None, aim=None, defence=None, nudge=0, effects=()):
    """Strike, and answer the questions within the blow. Returns the events that this adds.

    Unless told, it uses the first weapon and motion, aims at the body and meets no defence.
    """
    opposed = battle.scenario.rules.melee == "opposed"
    picks = [f"pick {effect}" for effect in effects]
    answers = {
        Kind.AIM: f"call {aim or 'torso'}" if opposed else f"aim {aim or 'body'}",
        Kind.DEFENCE: f"defend {defence or ('ignore' if opposed else 'sustain')}",
        Kind.NUDGE: f"nudge {nudge}",
    }
    events = play(battle, f"strike {target}")
    while decision := battle.decision:
        if decision.kind is Kind.MOTION:
            events += play(battle, f"use {use}" if use else offered(battle)[0])
        elif decision.kind in answers and not only(e.Struck, events)[1:]:
            events += play(battle, answers[decision.kind])
        elif decision.kind is Kind.EFFECT and picks:
            events += play(battle, picks.pop(0))
        else:
            break
    return events


def blow_on(part, dice, A=MACE, d=STURDY, gap=1, use=None, rules="cards", **setup):  # noqa: N803
    """An undefended blow on this part, with `dice` for the damage. Returns the battle."""
    dice = [FACE_OF_PART[part]] * 3 + list(dice)
    battle = battle_on(apart(gap), dice=dice, rules=rules, A=A, d=d, **setup)
    strike(battle, use=use)
    return battle


def the(kind, events):
    """The one event of this kind."""
    (event,) = only(kind, events)
    return event


def rolls(purpose, events):
    return [roll for roll in only(e.Rolled, events) if roll.purpose == purpose]


def damage_to(name, events):
    return sum(wound.damage for wound in only(e.Wounded, events) if wound.figure == name)


def amounts(modifiers):
    return {modifier.cause.value: modifier.amount for modifier in modifiers}


def armour_on(figure, part):
    return dict(zip(Part, figure.armour, strict=True))[part]


def hold_until_round(battle, number):
    """Everyone holds until that round has begun, or the battle is over."""
    while battle.decision and battle.state.round < number:
        play(battle, "hold")
