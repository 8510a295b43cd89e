"""The choices within a blow: its motion, nudges and effects."""

from typing import NamedTuple

from skirmish.bots.bluffs import Bluff
from skirmish.bots.estimates import Situation
from skirmish.bots.ground import edge_of_place, has_brinks, is_on_the_brink
from skirmish.bots.harm import denoised
from skirmish.bots.prices import Prices, with_shifts
from skirmish.engine.prospects import StrikeUnderWay
from skirmish.engine.tables import stakes_of
from skirmish.engine.view import View
from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.decisions import Decision, Kind
from skirmish.model.dice import Purpose
from skirmish.model.figure import Figure
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.ranges import gap

# What the odds, which count only damage, leave out. In points of health.
_EFFECTS = {
    o.CombatEffect.TRIP: 1.3,
    o.CombatEffect.DISARM: 1.2,
    o.CombatEffect.STEP_INSIDE: 1.5,
    o.CombatEffect.REGAIN_DISTANCE: 1.0,
    o.CombatEffect.PUSH_BACK: 0.1,
}
_KILL = 3.0  # in points of health, on top of the damage


class CurrentStrike(NamedTuple):
    """The strike under way."""

    attacker: Figure
    defender: Figure
    use: o.Use
    gap: int
    aim: o.Aim | o.Call | None  # where it has been shown
    bluff: Bluff


def strike_in(view: View, prices: Prices) -> CurrentStrike:
    """Only until a blow has landed: that can take away the weapon that it was struck with."""
    state = view.state
    aim: o.Aim | o.Call | None = None
    struck = next(event for event in view.action if isinstance(event, e.Struck))
    for event in view.action:
        if isinstance(event, e.Aimed | e.AimShown) and event.zone:
            aim = o.Aim(event.zone)
        elif isinstance(event, e.Called):
            aim = o.Call(event.part)
    attacker, defender = state.figures[struck.attacker], state.figures[struck.defender]
    use, cells = o.Use(struck.weapon, struck.motion), gap(state, attacker, defender)
    forms = prices.form(attacker), prices.form(defender)
    odds = prices.matchups.at_gap[forms[0].kit, forms[1].kit, cells].by_use[use]
    extra = extra_attackers(state, attacker, defender)
    extra = with_shifts(extra + edge_of_place(state, attacker, defender, prices), *forms)
    bluff = odds.bluff(Situation(extra, defender.armour), attacker.health, defender.health)
    return CurrentStrike(attacker, defender, use, cells, aim, bluff)


def motion(view: View, decision: Decision, prices: Prices) -> o.Option:
    state = view.state
    attacker, defender = state.figures[decision.figure], state.figures[decision.other or ""]
    forms, cells = (prices.form(attacker), prices.form(defender)), gap(state, attacker, defender)
    best = prices.matchups.at_gap[forms[0].kit, forms[1].kit, cells].use
    uses = [use for use in decision.options if isinstance(use, o.Use)]
    motions = [use for use in uses if best and use.weapon == best.weapon]
    extra = extra_attackers(state, attacker, defender)
    extra += edge_of_place(state, attacker, defender, prices)

    def worth(use: o.Use) -> float:
        price = prices.strike(*forms, cells, extra, use)
        return price.now(attacker, defender) if decision.kind is Kind.MOTION else price.undefended

    return max(motions or uses, key=worth)


def nudge(view: View, decision: Decision, prices: Prices) -> o.Option:
    """By the odds between the two when fresh, which many strikes share."""
    defence = next(o.Defend(x.defence) for x in view.action if isinstance(x, e.Defended))
    rolls = [event for event in view.action if isinstance(event, e.Rolled)]
    # The shared odds know nothing of a blow that has already landed, or of a will check.
    if defence.defence is o.Defence.COUNTER or any(x.purpose is Purpose.WILL for x in rolls):
        return by_odds(view, decision)
    strike = strike_in(view, prices)
    faces = tuple(roll.outcome for roll in rolls if roll.purpose is not Purpose.HINDRANCE)
    healths = strike.attacker.character.health, strike.defender.character.health
    stakes = stakes_of(*healths, exact=False)
    under_way = StrikeUnderWay(strike.bluff.table.bout, stakes, strike.aim, defence, faces)
    sign = 1 if decision.figure == strike.attacker.name else -1
    worth = strike.bluff.worth
    return max(decision.options, key=lambda x: sign * worth(under_way.after(x, exact=False)))


def by_odds(view: View, decision: Decision) -> o.Option:
    """A choice that is no bluff, such as an effect, by the odds of what follows from each."""
    struck = next(event for event in view.action if isinstance(event, e.Struck))
    attacker, defender = view.state.figures[struck.attacker], view.state.figures[struck.defender]
    sign = 1 if decision.figure == attacker.name else -1
    prospects = view.prospects()
    me, foe = (attacker, defender) if sign > 0 else (defender, attacker)
    push = o.Pick(o.CombatEffect.PUSH_BACK)
    if push in decision.options and has_brinks(view.state) and is_on_the_brink(view.state, foe, me):
        return push

    def worth(option: o.Option) -> tuple[float, float]:
        odds = prospects[option]
        kills = sum(p for amount, p in odds.damage.items() if amount >= defender.health)
        dies = sum(p for amount, p in odds.backlash.items() if amount >= attacker.health)
        value = sign * float(odds.balance + _KILL * (kills - dies))
        if isinstance(option, o.Pick):
            value += _EFFECTS.get(option.effect, 0) * float(1 - (kills if sign > 0 else dies))
        return denoised(value), sign * denoised(odds.lands)

    return max(prospects, key=worth, default=decision.options[0])
