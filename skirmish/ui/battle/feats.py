"""The forecast of a shot, a spell or a trade: each term of its roll, and whom else it touches."""

from skirmish import words
from skirmish.engine.odds import Odds
from skirmish.engine.spell_odds import healing, mean
from skirmish.engine.tables import feat_odds
from skirmish.model.apply import apply
from skirmish.model.figure import Figure
from skirmish.model.modifiers import Modifiers, total
from skirmish.model.references import FigureId
from skirmish.model.spells import CastOn
from skirmish.model.state import State
from skirmish.rules import casting
from skirmish.rules.acts import Act, Cast, Shoot, Trade
from skirmish.rules.damage.blow import Blow
from skirmish.rules.hands import pays_blind
from skirmish.rules.shots import SHOT_NEEDS, STRAYS_BY
from skirmish.ui.battle import forecast
from skirmish.ui.battle.forecast import Forecast

_MOST_LISTED = 7  # the board shows the chance of every one


def forecast_of(state: State, name: FigureId, act: Act) -> Forecast | None:
    """For any act. None if it has no odds to give."""
    figure = state.figures[name]
    match act:
        case Shoot():
            return of_shot(state, figure, act)
        case Cast():
            return _of_spell(state, figure, act)
        case Trade():
            return _of_trade(state, figure, act)
    return forecast.of_act(state, name, act)


def of_shot(state: State, figure: Figure, act: Shoot) -> Forecast:
    odds, shot = feat_odds(state, figure.name, act), act.shot(state, figure)
    terms = [_roll(shot.modifiers, SHOT_NEEDS)]
    others: tuple[tuple[FigureId, str], ...] = ()
    lines = forecast.in_brief(odds)
    if shot.stray and (toll := odds.of(friend := shot.stray.defender.name)).lands:
        strays = shot.least_face - STRAYS_BY
        terms.append(f"A roll of {strays} or less hits your {friend}: {words.tolls(odds)[friend]}.")
        others = ((friend, words.percent(toll.lands)),)
        lines = lines[0], f"hits a friend {words.percent(toll.lands)}"
    lookup, damage = forecast.damage_terms(Blow(shot.attack, numbers_counted=True))
    return Forecast(
        title=f"shot at {act.target}",
        chance=forecast.chance_in(odds),
        lines=lines,
        terms=(*terms, *damage),
        odds=odds,
        health=state.figures[act.target].health,
        lookup=lookup,
        others=others,
        friends=tuple(name for name, _ in others),
    )


def chance_alone(state: State, name: FigureId, cast: Cast) -> Forecast:
    """That a spell takes hold of its target, for before the spell is chosen."""
    figure, target = state.figures[name], state.figures[cast.target]
    chance = words.percent(feat_odds(state, name, cast).lands)
    terms = (f"Takes hold {chance}.", _against(state, figure, target))
    return Forecast(f"a spell at {target.name}", chance, ("", ""), terms, harmless=True)


def _of_spell(state: State, figure: Figure, cast: Cast) -> Forecast:
    spell, target = state.scenario.spells[cast.spell], state.figures[cast.target]
    title = f"{words.ability(cast.spell)} on {target.name}"
    area = casting.area_of(state, spell, target)
    caught = casting.taken_in(state, spell, figure, target)
    if not caught:  # it acts on the place, as a mist does
        inside = [*dict.fromkeys(state.occupied[at] for at in area if at in state.occupied)]
        lines = "no roll", _count(figure, [state.figures[name] for name in inside])
        return Forecast(title, "", lines, ("No roll.", f"It covers {_named(inside)}."), area=area)
    odds = feat_odds(state, figure.name, cast)
    hostile = spell.on is CastOn.ENEMY or any(toll.wounds for toll in odds.tolls.values())
    friends = tuple(each.name for each in caught if hostile and each.team == figure.team)
    terms = [_against(state, figure, target)] * casting.resists(spell, figure, target)
    if sequel := words.spell_sequel(spell, target):
        terms.insert(0, f"{'If it lands, it' if terms else 'It'} {sequel}.")
    if len(caught) > 1:
        terms += _each(odds, caught, friends)
    first, second = forecast.in_brief(odds)
    if len(caught) > 1:
        first, second = f"lands {words.percent(odds.lands)}", _count(figure, caught)
    elif not odds.wounds:
        if regained := mean(healing(spell, target)):
            first = f"heals {float(regained):.1f}" if odds.lands == 1 else first
        second = f"has {target.health}/{target.character.health}" * (not hostile)
    return Forecast(
        title=title,
        chance=forecast.chance_in(odds),
        lines=(first, second),
        terms=tuple(terms) or ("No roll.",),
        odds=odds,
        health=target.health,
        others=tuple((x.name, words.percent(odds.of(x.name).lands)) for x in caught[1:]),
        friends=friends,
        area=area if spell.area else (),
    )


def _each(odds: Odds, caught: list[Figure], friends: tuple[FigureId, ...]) -> list[str]:
    """Friends first, so that none is left off the end."""
    tolls = words.tolls(odds)
    names = sorted((each.name for each in caught), key=lambda name: name not in friends)
    lines = [f"{'Your ' * (x in friends)}{x}: {tolls.get(x, 'no effect')}." for x in names]
    rest = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], *[f"And {rest} more."] * (rest > 0)]


def _count(figure: Figure, caught: list[Figure]) -> str:
    foes = sum(map(figure.opposes, caught))
    counts = {"foe": foes, "friend": len(caught) - foes}
    return ", ".join(words.counted(count, noun) for noun, count in counts.items() if count)


def _named(names: list[FigureId]) -> str:
    rest = len(names) - _MOST_LISTED
    return words.listed([*names[:_MOST_LISTED], *[f"{rest} more"] * (rest > 0)])


def _against(state: State, caster: Figure, target: Figure) -> str:
    opposing = casting.resistance(target)
    base = f" ({casting.SPELL_NEEDS}, {words.modifiers(opposing)})" * bool(opposing)
    return _roll(
        casting.spell_modifiers(state, caster), casting.SPELL_NEEDS + total(opposing), base
    )


def _roll(modifiers: Modifiers, needs: int, why: str = "") -> str:
    terms, least = ", ".join(["d20", *map(words.modifier, modifiers)]), needs - total(modifiers)
    face = "no roll" if least > 20 else "any roll" if least <= 1 else f"a roll of {least} or more"
    return f"Needs {needs}{why} from {terms}: {face} will do."


def _of_trade(state: State, figure: Figure, trade: Trade) -> Forecast:
    friend = state.figures[trade.target]
    lines = f"gives {_stake(figure)}", f"gets {_stake(friend)}"
    terms = [f"{figure.name} {lines[0]}, and {lines[1]} from {friend.name}."]
    if pays_blind(figure) or pays_blind(friend):
        terms.append("The new order depends on lower cards: peek to see it.")
    else:
        after = apply(state, trade.outcome(state, figure))
        order = after.order_of_play()
        last = max(order.index(name) for name in (figure.name, friend.name) if name in order)
        shown = [
            f"{place}. {name}, at {words.number(after.figures[name].standing.score)}"
            for place, name in enumerate(order[: last + 2], 1)
            if place <= _MOST_LISTED or name in (figure.name, friend.name)
        ]
        done = [f"{friend.name} has already had its turn."] * (friend.name not in order)
        terms += [*done, "The order would be:", *shown]
    return Forecast(f"trade with {friend.name}", "", lines, tuple(terms), harmless=True)


def _stake(figure: Figure) -> str:
    standing = figure.standing
    return words.card(standing.cards[0]) if standing.cards else words.number(standing.score)
