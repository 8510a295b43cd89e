"""What an answer is likely to bring: its exact odds, and each modifier behind them."""

from typing import NamedTuple

from skirmish import words
from skirmish.board import Cell
from skirmish.engine.matrix_game import Number
from skirmish.engine.odds import Odds
from skirmish.engine.tables import best_strike_table, contest_odds, feat_odds, strike_table
from skirmish.engine.view import View
from skirmish.model import options as o
from skirmish.model.body import Part
from skirmish.model.decisions import Kind
from skirmish.model.dice import Purpose
from skirmish.model.events import Called, Contest, Rolled, Struck
from skirmish.model.modifiers import Modifiers, total
from skirmish.model.references import FigureId
from skirmish.model.state import State
from skirmish.rules.acts import Act, Feat, Strike
from skirmish.rules.damage import crt, dice
from skirmish.rules.damage.blow import Blow
from skirmish.rules.melee.bout import Bout
from skirmish.rules.melee.cards import PART_ON_FACE, is_guarded
from skirmish.rules.movement import dodges_freely
from skirmish.rules.systems import damage_of

_GUESSING = "A right guess makes it glance (−1), and a wrong one clean (+1)."
_VISIBLY = 0.005  # a chance that shows in whole percent


class Forecast(NamedTuple):
    title: str
    chance: str
    """Of wounding the target, or of winning a contest."""
    lines: tuple[str, str]
    """The whole in brief, for a button."""
    terms: tuple[str, ...] = ()
    odds: Odds | None = None
    health: int = 0
    """What the target has to lose."""
    lookup: crt.Lookup | None = None
    face_down: bool = False
    others: tuple[tuple[FigureId, str], ...] = ()
    """The chance for each figure besides the target that it may touch."""
    friends: tuple[FigureId, ...] = ()
    """Those of its own team that it may harm."""
    area: tuple[Cell, ...] = ()
    harmless: bool = False
    """For one without `odds`: whether its chance is of something other than a wound."""


def of_act(state: State, name: FigureId, act: Act) -> Forecast | None:
    """None for an act that has no odds to give."""
    if isinstance(act, Strike):
        return of_strike(state, name, act.target)
    if isinstance(act, Feat):
        return _of_feat(state, name, act)
    return _of_contest(state, name, act.contest, act.target) if act.contest else None


def _of_feat(state: State, name: FigureId, feat: Feat) -> Forecast:
    odds = feat_odds(state, name, feat)
    others = {victim: toll for victim, toll in odds.tolls.items() if victim != feat.target}
    return Forecast(
        title=feat.tag().replace("-", " "),
        chance=chance_in(odds),
        lines=in_brief(odds),
        terms=tuple(f"{who}: {toll}." for who, toll in words.tolls(odds).items() if who in others),
        odds=odds,
        health=state.figures[feat.target].health,
        others=tuple((who, words.percent(t.wounds or t.lands)) for who, t in others.items()),
    )


def of_strike(state: State, name: FigureId, target: FigureId) -> Forecast:
    """With its best weapon and motion, when both sides play their best mix."""
    best, health = best_strike_table(state, name, target), state.figures[target].health
    attack = best.bout.attack
    title = f"{attack.motion} {words.weapon(attack.weapon.name)} at {attack.band}"
    return _foreseen(_of_blow(title, best.overall, health, best.bout), best.bout)


def _of_contest(
    state: State, name: FigureId, contest: Contest, target: FigureId | None
) -> Forecast:
    odds = contest_odds(state, name, contest, target)
    wins, worst = words.percent(odds.wins), f"free blow {words.percent(odds.loses_badly)}"
    if contest is Contest.ATTACK_WEAPON:
        worst = f"disarms {words.percent(odds.wins_well)}"
    terms = (
        f"Wins {wins}; {worst}.",
        _d20(name, odds.terms.modifiers),
        _d20(odds.terms.opponent, odds.terms.opposing),
    )
    return Forecast(contest.replace("-", " "), wins, (f"wins {wins}", worst), terms)


def within_blow(view: View) -> dict[o.Option, Forecast]:
    """For each answer to a question that is asked in the middle of a blow."""
    decision, prospects = view.decision, view.prospects()
    if decision is None or decision.other is None or not prospects:
        return {}
    state, table = view.state, view.strike_table()
    strikes = (event.defender for event in view.action if isinstance(event, Struck))
    victim = next(strikes, decision.other)
    mix: dict[object, Number] = {}
    if table and table.bout.face_down and decision.kind in (Kind.AIM, Kind.DEFENCE):
        mix.update([*table.aim_mix.items(), *table.defence_mix.items()])
    steadied = any(isinstance(x, Rolled) and x.purpose is Purpose.HINDRANCE for x in view.action)
    forecasts, rolled = {}, steadied or decision.kind in (Kind.NUDGE, Kind.EFFECT)
    for option, odds in prospects.items():
        bout = table.bout if table else None
        if isinstance(option, o.Use) and decision.kind is Kind.MOTION:
            bout = strike_table(state, decision.figure, victim, option).bout
        part = _part_at_stake(view, option)
        title = words.label(option, decision, state, view.action)
        if isinstance(option, o.Aim | o.Call):
            title = f"Aim {title.lower()}"  # alone, "low" would seem to be said of the odds
        guarded = _is_guarded(view, option)
        health = state.figures[victim].health
        forecast = _of_blow(title, odds, health, bout, part, rolled, guarded)
        if decision.kind in (Kind.AIM, Kind.MOTION):
            forecast = _foreseen(forecast, bout)
        if victim == decision.figure:
            forecast = forecast._replace(lines=in_brief(odds, suffered=True))
        if bout and option == o.Defend(o.Defence.DODGE) and option not in bout.free_defences:
            spent = state.figures[victim].turn.attack_spent
            price = "gives ground" if spent else "loses its attack"
            price = "costs a card" if dodges_freely(state.scenario.rules) else price
            forecast = forecast._replace(lines=(forecast.lines[0], price))
        roll = bout.defence_roll(option.defence) if bout and isinstance(option, o.Defend) else None
        if roll and roll.modifiers:
            forecast = forecast._replace(terms=(_d20("Defence", roll.modifiers), *forecast.terms))
        if option in mix:
            share = f"The best mix picks this {words.percent(mix[option])} of the time."
            forecast = forecast._replace(terms=(share, *forecast.terms))
        forecasts[option] = forecast
    return forecasts


def _is_guarded(view: View, option: o.Option) -> bool | None:
    """Whether the blow would meet a guard in its zone, once that can be told."""
    strike = view.strike_under_way()
    if strike is None:
        return None
    defence = option if isinstance(option, o.Defend) else strike.defence
    if isinstance(defence, o.Defend) and defence.defence not in o.GUARDED_ZONE:
        return False
    return is_guarded(strike.aim, defence)


def _part_at_stake(view: View, option: o.Option) -> Part:
    """Where the blow would land, once that is known. Until then, the torso serves as an example."""
    if isinstance(option, o.Call):
        return option.part
    if isinstance(option, o.Nudge) and view.decision:
        (attacker, face), *_ = words.dice_read(view.action).items()
        face += option.by * (attacker == view.decision.figure)
        return PART_ON_FACE[view.state.figures[str(attacker)].character.hand][face - 1]
    return next((event.part for event in view.action if isinstance(event, Called)), Part.TORSO)


def chance_in(odds: Odds) -> str:
    return words.percent(odds.lands if _is_harmless(odds) else odds.wounds)


def _is_harmless(odds: Odds) -> bool:
    """A net does no damage, so for it the chance that matters is that of landing."""
    return bool(odds.lands and not odds.mean_damage)


def in_brief(odds: Odds, suffered: bool = False) -> tuple[str, str]:
    """As the attacker sees it, or else the one by whom it is `suffered`. Being put out is first."""
    out, wounds, there, back = (
        ("falls", "wounded", "takes", "deals")
        if suffered
        else ("fells", "wounds", "deals", "takes")
    )
    damage, backlash = (f"{float(mean):.1f}" for mean in (odds.mean_damage, odds.mean_backlash))
    if not (odds.lands or odds.wounds):
        return "unharmed" if suffered else "cannot land", f"{back} {backlash}" * bool(
            odds.mean_backlash
        )
    if _is_harmless(odds):
        return f"lands {chance_in(odds)}", "no damage"
    fall = f"{out} {words.percent(odds.falls)}"
    if odds.mean_backlash:
        return fall, f"{there} {damage}, {back} {backlash}"
    return fall, f"{wounds} {chance_in(odds)} · {damage}"


def _of_blow(
    title: str,
    odds: Odds,
    health: int,
    bout: Bout | None,
    part: Part = Part.TORSO,
    rolled: bool = False,
    guarded: bool | None = None,
) -> Forecast:
    """Once the melee's dice are `rolled`, what bore on them is no longer named."""
    chance, lines = chance_in(odds), in_brief(odds)
    if bout is None:
        return Forecast(title, chance, lines, (), odds, health)
    terms = [] if rolled else _melee_terms(bout, part)
    if not (odds.lands or odds.wounds):  # so the table has nothing to say of it
        return Forecast(title, chance, lines, tuple(terms), odds, health, None, bout.face_down)
    if odds.wounds > odds.lands + _VISIBLY:
        terms.append("A blocked blow can still graze.")
    if guarded is None and bout.blow_on(part, guarded=False).clean:
        guarded = None if bout.face_down and bout.glances_off_a_guard else bout.glances_off_a_guard
        terms += [_GUESSING] * (guarded is None)
    lookup, damage = damage_terms(bout.blow_on(part, guarded))
    return Forecast(title, chance, lines, (*terms, *damage), odds, health, lookup, bout.face_down)


def damage_terms(blow: Blow) -> tuple[crt.Lookup | None, list[str]]:
    """Its place on the table, where there is one, and a line on what bears on its damage."""
    part = words.part(blow.part)
    if damage_of(blow.attack.rules).reads_table:
        lookup = crt.lookup(blow)
        shifts = words.column_terms(lookup.start, lookup.shifts, lookup.die_modifiers)
        return lookup, [f"On the {part}: {shifts}."]
    added = dice.modifiers(blow)
    return None, [f"Damage to the {part}: {words.modifiers(added)}."] * bool(added)


def _melee_terms(bout: Bout, part: Part) -> list[str]:
    attack = bout.attack
    if attack.too_slow:
        return ["It would strike at a score below 0, and miss."]
    if roll := bout.attack_roll(part):
        terms = [_d20("Attack", roll.modifiers)]
        if (needed := bout.number_needed()) and needed.flat:
            parts = ", ".join([f"base {needed.flat}", *map(words.modifier, needed.modifiers)])
            terms.append(f"Needs {needed.flat + total(needed.modifiers)}: {parts}.")
        return terms
    if attack.hindrance:
        steps = total(attack.hindrance)
        return [f"Goes astray {steps} in 10: {words.modifiers(attack.hindrance)}."]
    return []


def _foreseen(forecast: Forecast, bout: Bout | None) -> Forecast:
    """Says why an aim that the defender will see promises less than the table does."""
    if bout and bout.glances_off_a_guard and not bout.face_down:
        warning = "Face up, so it will be guarded, and only glance."
        return forecast._replace(terms=(warning, *forecast.terms))
    return forecast


def _d20(who: str, modifiers: Modifiers) -> str:
    return f"{who}: {', '.join(['d20', *map(words.modifier, modifiers)])}."
