"""A referee who does anything at all, at random."""

from contextlib import suppress

from skirmish.engine.tabletop.wanted import HandWanted
from skirmish.match.tabletop import rulings
from skirmish.model.decisions import RefusedError
from skirmish.model.effects import Ruling, Say
from skirmish.rules.acts import HOLD


def any_ruling(rng, state):
    """Mostly close to some figure, so that blows are struck and figures are hemmed in."""
    stock, name = state.scenario.stock, rng.choice(list(state.figures))
    column, row = rng.choice(list(state.figures.values())).at
    cell = column + rng.randint(-1, 1), row + rng.randint(-1, 1)
    match rng.choices("mahctrse", (8, 2, 3, 4, 3, 1, 1, 0.15))[0]:
        case "m":
            return rulings.move(state, name, cell)
        case "a":
            side = rng.choice(state.sides).name
            return rulings.add(state, rng.choice(list(stock.profiles)), side, cell)
        case "h":
            return rulings.set_health(state, name, rng.randint(0, 9))
        case "c":
            condition, is_in = rng.choice(list(rulings.conditions(state, name).items()))
            return rulings.set_condition(state, name, condition, not is_in)
        case "t":
            return rulings.set_terrain(state, rng.choice(list(stock.terrains)), [cell])
        case "r":
            return rulings.remove(state, name)
        case "s":
            return Ruling(Say("A *crow* <b>calls</b>."))
    return rulings.end(rng.choice([None, *state.scenario.teams]))


def any_typed(rng, wanted):
    if isinstance(wanted, HandWanted):
        return tuple(rng.sample(list(wanted.left.elements()), wanted.size))
    return tuple(rng.randint(1, wanted.dice.sides) for _ in range(wanted.size))


def is_over(match):
    return not (match.wanted or match.seats[None].view.decision)


def act_on_a_whim(rng, match):
    """One ruling, entry or answer, and then all that the game answers itself.

    False if it was a ruling, and was refused.
    """
    decision = match.seats[None].view.decision
    if rng.random() < 0.3:
        with suppress(RefusedError):
            match.rule(any_ruling(rng, match.state_to_rule_on()))
            return settled(match)
        return False
    if match.wanted:
        typed = any_typed(rng, match.wanted) if rng.random() < 0.7 else ()
        match.enter(typed, and_the_rest=not typed and rng.random() < 0.6)
    else:
        lively = [option for option in decision.options if hasattr(option, "target")]
        options = lively if lively and rng.random() < 0.8 else [*decision.options]
        holds = not lively and HOLD in options and rng.random() < 0.6
        match.seats[decision.side].answer([HOLD if holds else rng.choice(options)])
    return settled(match)


def settled(match):
    while match.step():
        pass
    return True
