"""One line for a spell, a trait or a status: its own `meaning`, or else one made from its data."""

from collections.abc import Sequence

from msgspec.structs import asdict

from skirmish.engine import spell_odds
from skirmish.model import effects as fx
from skirmish.model.figure import Figure
from skirmish.model.spells import CastOn, Spell
from skirmish.model.traits import Circumstance, FigureTrait, Power
from skirmish.words import goals, names
from skirmish.words.grammar import capital, counted, either, full_stop, listed
from skirmish.words.numbers import signed

_TARGETS = {CastOn.ENEMY: "an enemy", CastOn.FRIEND: "a friend", CastOn.ANYONE: "any figure"}
_POWERS = {
    Power.NO_BLEEDING: "does not bleed",
    Power.NO_POISON: "cannot be poisoned",
    Power.NO_FATIGUE: "does not tire",
    Power.NO_MORALE: "never tests its nerve",
    Power.LEADS: "leads the friends near it",
    Power.FRIGHTENS: "frightens the enemies that it engages",
    Power.DODGE_KEEPS_ATTACK: "keeps its attack when it dodges",
    Power.SURE_FOOTING: "keeps its footing on any ground",
    Power.SEES_IN_THE_DARK: "sees in the dark",
    Power.SHOOTS_ON_THE_MOVE: "shoots unhindered after a move",
}
_CIRCUMSTANCES: dict[str, str] = {
    Circumstance.MOVED: "it has moved this round",
    Circumstance.IN_LINE: "it stands shield to shield with another of its kind",
}


def spell_meaning(spell: Spell) -> str:
    if spell.meaning:
        return full_stop(spell.meaning)
    whom = _TARGETS[spell.on] if spell.range else "the caster"
    if spell.area:
        others = "friend" if spell.on is CastOn.FRIEND else "figure"
        whom += f", and each {others} within {counted(spell.area, 'cell')} of it,"
    return f"{capital(_happenings(whom, spell.effects)) or 'It does nothing'}."


def spell_reach(spell: Spell) -> str:
    """`range 6, area 1`."""
    reach = {0: "the caster", 1: "contact"}.get(spell.range, f"range {spell.range}")
    return reach + f", area {spell.area}" * bool(spell.area)


def status_meaning(status: fx.Status) -> str:
    if status.meaning:
        return full_stop(status.meaning)
    way = "farther" if status.move > 0 else "less"
    moves = [f"it moves {counted(abs(status.move), 'cell')} {way}"] * bool(status.move)
    return f"{capital('; '.join(moves + _numbers(status))) or 'It does nothing by itself'}."


def trait_meaning(trait: FigureTrait) -> str:
    if trait.meaning:
        return full_stop(trait.meaning)
    lines = [f"It {listed([_POWERS[power] for power in trait.powers])}."] if trait.powers else []
    nerve = [f"it tests its nerve at {signed(trait.morale)}"] * bool(trait.morale)
    if numbers := "; ".join(_numbers(trait) + nerve):
        when = f"while {_circumstance(trait.when)}, " * bool(trait.when)
        unless = f", unless {_circumstance(trait.unless)}" * bool(trait.unless)
        lines.append(f"{capital(when + numbers)}{unless}.")
    return " ".join(lines) or "It does nothing by itself."


def _circumstance(name: str) -> str:
    return _CIRCUMSTANCES.get(name, f"it is {name}")


def _numbers(source: fx.Status | FigureTrait) -> list[str]:
    def edge(points: int) -> str:
        return f"{counted(abs(points), 'column')} {'stronger' if points > 0 else 'weaker'}"

    steps = counted(abs(source.hindrance), "step")
    said = {
        f"it has {steps} {'of' if source.hindrance > 0 else 'less'} hindrance": source.hindrance,
        f"its attacks are {edge(source.dealt)}": source.dealt,
        f"attacks at it are {edge(source.taken)}": source.taken,
        f"as each round ends {_happenings('it', source.each_round)}": source.each_round,
    }
    return [words for words, applies in said.items() if applies]


def _happenings(whom: str, effects: Sequence[fx.Effect]) -> str:
    own = [_on_a_figure(effect) for effect in effects if isinstance(effect, fx.FigureEffect)]
    others = [_on_the_battle(x) for x in effects if not isinstance(x, fx.FigureEffect)]
    return "; ".join([f"{whom} {listed(own)}"] * bool(own) + others)


def _amount(effect: fx.Harm | fx.Heal) -> str:
    if (dice := effect.dice) is None:
        return str(effect.amount)
    plus = f" {'+' if effect.amount > 0 else '−'} {abs(effect.amount)}" * bool(effect.amount)
    return f"{dice.count if dice.count > 1 else ''}d{dice.sides}{plus}"


def _on_a_figure(effect: fx.FigureEffect) -> str:
    match effect:
        case fx.Harm():
            return f"takes {_amount(effect)} damage"
        case fx.Heal():
            return f"regains {_amount(effect)} health"
        case fx.Give(status, rounds):
            return f"is {names.ability(status.name)} {names.lasting(rounds)}"
        case fx.Lift(status):
            return f"is no longer {status}"
        case fx.Staunch():
            return "stops bleeding"
        case fx.Tangle():
            return "is tangled"
        case fx.Frighten():
            return "is shaken (or flees, if it already was)"
        case fx.SetPlight(plight, on):
            return f"is {'' if on else 'no longer '}{plight}"
        case fx.Alter():
            return names.alteration({k: v for k, v in asdict(effect).items() if v is not None})
        case fx.ChangeSide(side):
            return f"goes over to {names.side(side)}"
        case fx.MoveTo(cell, zone):
            return f"is moved to {goals.zone(zone) if zone else names.cell(cell)}"
        case fx.Leave():
            return "leaves the field"
        case fx.Return(_, health):
            return f"is back in the fight with {health} health"
        case fx.Mend():
            return "is no longer disabled"
        case fx.Draw():
            return "draws a card"
        case fx.Discard():
            return "loses its best card"


def _on_the_battle(
    effect: fx.Enter
    | fx.ChangeTerrain
    | fx.RaiseMist
    | fx.Say
    | fx.SetFlag
    | fx.SetObjectives
    | fx.End,
) -> str:
    match effect:
        case fx.Enter(placement):
            return f"{placement.name} joins {names.side(placement.side)}"
        case fx.ChangeTerrain(terrain):
            return f"the ground there becomes {names.terrain(terrain)}"
        case fx.RaiseMist(rounds):
            return f"mist hides the place {names.lasting(rounds)}"
        case fx.Say():
            return "words are spoken"
        case fx.SetFlag(flag, on):
            return f"the flag {flag} is {'set' if on else 'cleared'}"
        case fx.SetObjectives(side, objectives):
            orders = either([goals.objective(aim) for aim in objectives]) or "none"
            return f"new orders arrive for {names.side(side)} ({orders})"
        case fx.End(winner):
            return f"victory goes to {names.side(winner)}" if winner else "the battle is drawn"


def spell_sequel(spell: Spell, target: Figure) -> str:
    """What its odds leave out, if anything, such as "heals 2 to 5, 3.5 on average"."""
    parts = []
    if any(regained := spell_odds.healing(spell, target)):
        least, most, usual = min(regained), max(regained), float(spell_odds.mean(regained))
        parts.append(
            f"heals {most}" if least == most else f"heals {least} to {most}, {usual:.1f} on average"
        )
    if later := spell_odds.later_damage(spell):
        parts.append(f"does {float(later):g} more damage as the rounds end")
    return " and ".join(parts)
