"""What a script may say of a moment: the facts that pick a step, and the blanks that fill it in."""

from collections.abc import Callable, Sequence
from string import Formatter

from skirmish import words
from skirmish.board import Cell
from skirmish.lessons import from_afar
from skirmish.lessons.moment import Moment
from skirmish.model import events as e
from skirmish.model import options as o
from skirmish.model.decisions import Kind
from skirmish.model.figure import Nerve
from skirmish.model.modifiers import Cause
from skirmish.model.ruleset import ratio
from skirmish.model.spells import Spell
from skirmish.model.traits import Power
from skirmish.rules.acts import (
    Cast,
    CloseIn,
    OpenDoor,
    Ready,
    Reload,
    Shoot,
    Strike,
    TakePrize,
    Trade,
)
from skirmish.rules.attack import attacks
from skirmish.rules.casting import castings_left
from skirmish.rules.damage import crt
from skirmish.rules.damage.blow import Blow
from skirmish.rules.flanks import extra_attackers
from skirmish.rules.reach import enemies_inside, holders, holds_at_bay
from skirmish.rules.shots import Shot
from skirmish.rules.sight import distance, figures_in_the_way, is_engaged, lines_of_sight


def holds(fact: str, moment: Moment) -> bool:
    """A fact is a kind of decision, an option such as `melee=d20`, or one of `FACTS`."""
    if fact.startswith("not "):
        return not holds(fact.removeprefix("not "), moment)
    if fact in FACTS:
        return bool(FACTS[fact](moment))
    option, is_rule, value = fact.partition("=")
    if is_rule:
        return bool(getattr(moment.state.scenario.rules, option) == value)
    return moment.kind is Kind(fact)


def blanks_in(sentence: str) -> set[str]:
    return {blank for _, blank, _, _ in Formatter().parse(sentence) if blank}


def filled_in(sentence: str, moment: Moment) -> str:
    return sentence.format_map({blank: BLANKS[blank](moment) for blank in blanks_in(sentence)})


def _face_down(moment: Moment) -> bool:
    aimed = moment.last(e.Aimed)
    return aimed.face_down if aimed and moment.kind is Kind.DEFENCE else moment.secret


def _pressing(moment: Moment) -> bool:
    step = moment.last(e.Moved, e.Aimed, e.Missed)
    return isinstance(step, e.Moved) and step.gait is e.Gait.PRESS


def _own_bluffs(moment: Moment) -> list[str]:
    aims = (event for event in moment.past if isinstance(event, e.Aimed) and event.face_down)
    return [aim.zone for aim in aims if aim.zone and aim.attacker == moment.figure.name]


def _helpers(moment: Moment) -> int:
    return extra_attackers(moment.state, moment.figure, moment.foe)


def _lookup(moment: Moment) -> crt.Lookup:
    return crt.lookup(Blow(attacks(moment.state, moment.figure, moment.foe)[0]))


def _shot(moment: Moment) -> Shot:
    assert moment.shoot, "the step asks for `can-shoot`"
    return moment.shoot.shot(moment.state, moment.figure)


def _shot_suffers(moment: Moment, cause: Cause) -> bool:
    hindrance = _shot(moment).attack.hindrance if moment.shoot else ()
    return any(step.cause is cause for step in hindrance)


def _risky_shot(moment: Moment) -> tuple[str, str] | None:
    """The target of a shot that may stray, and the friend that it would hit."""
    state, figure = moment.state, moment.figure
    for shoot in moment.can(Shoot):
        stray = shoot.shot(state, figure).stray
        if stray and from_afar.may_stray(state, figure, shoot):
            return shoot.target, stray.defender.name
    return None


def _spell(moment: Moment) -> Spell | None:
    return moment.state.scenario.spells[moment.cast.spell] if moment.cast else None


def _risky_cast(moment: Moment) -> tuple[str, str] | None:
    """A target on whom the advised spell would catch a friend too, and that friend."""
    for cast in moment.can(Cast):
        is_advised = moment.cast and cast.spell == moment.cast.spell
        if is_advised and (friends := from_afar.friends_harmed(moment.state, moment.figure, cast)):
            return cast.target, friends[0].name
    return None


def _risk(moment: Moment) -> tuple[str, str]:
    risk = _risky_shot(moment) or _risky_cast(moment)
    assert risk, "the step asks for `friend-at-risk`"
    return risk


def _caught(moment: Moment) -> list[str]:
    figures = from_afar.caught(moment.state, moment.figure, moment.cast) if moment.cast else []
    return [figure.name for figure in figures]


def _to_hurry(moment: Moment) -> str | None:
    """A caster who has yet to cast at the enemy, and whom a trade would let do so sooner."""
    for trade in moment.can(Trade):
        friend = moment.state.figures[trade.target]
        waits = (
            not friend.turn.attack_spent and friend.standing.score < moment.figure.standing.score
        )
        if waits and from_afar.spell_range(moment.state, friend):
            return friend.name
    return None


def _to_draw(moment: Moment, for_melee: bool) -> Ready | None:
    weapons = moment.state.scenario.weapons
    fit = (act for act in moment.can(Ready) if act.gear.name in weapons)
    return next((act for act in fit if weapons[act.gear.name].strikes == for_melee), None)


def _owns_a_bow(moment: Moment) -> bool:
    weapons = moment.state.scenario.weapons
    return any(not weapons[name].strikes for name in moment.figure.character.weapons)


def _sees_nobody(moment: Moment) -> bool:
    state, figure = moment.state, moment.figure
    return not any(lines_of_sight(state, figure.cells, foe.cells) for foe in state.enemies(figure))


def _height_over(moment: Moment, cells: tuple[Cell, ...]) -> int:
    """Of those cells, over the figure's own."""
    board = moment.state.board
    return board.height_of(cells) - board.height_of(moment.figure.cells)


def _foes_who_are(moment: Moment, nerve: Nerve) -> list[str]:
    return [foe.name for foe in moment.state.enemies(moment.figure) if foe.nerve is nerve]


def _who_is(names: Sequence[str]) -> str:
    return f"{words.listed(names)} {'is' if len(names) == 1 else 'are'}"


def _fallen_leader(moment: Moment) -> str | None:
    foes = (other for other in moment.state.figures.values() if other.team != moment.figure.team)
    return next((foe.name for foe in foes if foe.beaten and Power.LEADS in foe.powers), None)


FACTS: dict[str, Callable[[Moment], object]] = {
    "first-round": lambda m: m.state.round == 1,
    "untouched": lambda m: not m.last(e.Moved) and not m.last(e.Struck),
    "moved": lambda m: m.figure.turn.moved,
    "someone-paid": lambda m: m.last(e.Discarded),
    "ahead": lambda m: m.figure.standing.score > m.foe.standing.score,
    "behind": lambda m: m.figure.standing.score < m.foe.standing.score,
    "can-strike": lambda m: m.can(Strike),
    "can-reach": lambda m: not m.can(Strike) and m.approach,
    "can-close-in": lambda m: m.can(CloseIn),
    "unarmed": lambda m: m.figure.held is None,
    "face-down": _face_down,
    "pressing": _pressing,
    "has-bluffed": _own_bluffs,
    "at-bay": lambda m: holders(m.state, m.figure),
    "holds-at-bay": lambda m: holds_at_bay(m.state, m.figure, m.foe),
    "enemy-inside": lambda m: enemies_inside(m.state, m.figure),
    "alone": lambda m: _helpers(m) == 0,
    "one-helper": lambda m: _helpers(m) == 1,
    "two-helpers": lambda m: _helpers(m) == 2,
    "engaged": lambda m: is_engaged(m.state, m.figure),
    "sees-nobody": _sees_nobody,
    "has-vantage": lambda m: m.vantage,
    "can-climb": lambda m: m.vantage and _height_over(m, (m.vantage,)) > 0,
    "can-open": lambda m: m.can(OpenDoor),
    "can-take-prize": lambda m: m.can(TakePrize),
    "archer": lambda m: from_afar.holds_a_bow(m.state, m.figure),
    "owns-bow": _owns_a_bow,
    "can-reload": lambda m: m.can(Reload),
    "can-draw-sidearm": lambda m: _to_draw(m, for_melee=True),
    "can-draw-bow": lambda m: _to_draw(m, for_melee=False),
    "can-shoot": lambda m: m.shoot,
    "long-shot": lambda m: _shot_suffers(m, Cause.RANGE),
    "screened": lambda m: _shot_suffers(m, Cause.IN_THE_WAY),
    "above": lambda m: _height_over(m, m.foe.cells) < 0,
    "may-stray": lambda m: m.shoot and from_afar.may_stray(m.state, m.figure, m.shoot),
    "friend-at-risk": lambda m: _risky_shot(m) or _risky_cast(m),
    "caster": lambda m: m.figure.character.spells,
    "has-castings": lambda m: castings_left(m.figure),
    "can-cast": lambda m: m.cast,
    "healing": lambda m: (spell := _spell(m)) and from_afar.heals(spell),
    "area": lambda m: (spell := _spell(m)) and spell.area,
    "can-hurry": _to_hurry,
    "foe-leads": lambda m: Power.LEADS in m.foe.powers,
    "foe-flees": lambda m: m.foe.nerve is Nerve.FLEEING,
    "leader-fell": _fallen_leader,
    "shaken": lambda m: m.figure.shaken,
    "enemy-shaken": lambda m: _foes_who_are(m, Nerve.SHAKEN),
    "enemy-fleeing": lambda m: _foes_who_are(m, Nerve.FLEEING),
}

# A step's facts must vouch for its blanks: `column` needs `can-strike`, and `aim` a face-up aim.
# `screen`, `shaken` and `fleeing` bring their own verb: "Wat is", or "Nib and Mog are".
BLANKS: dict[str, Callable[[Moment], object]] = {
    "figure": lambda m: m.figure.name,
    "foe": lambda m: m.foe.name,
    "score": lambda m: m.figure.standing.score,
    "foe_score": lambda m: m.foe.standing.score,
    "level": lambda m: m.figure.character.level,
    "foe_level": lambda m: m.foe.character.level,
    "payer": lambda m: (paid := m.last(e.Discarded)) and paid.figure,
    "paid": lambda m: (paid := m.last(e.Discarded)) and words.card(paid.card),
    "left": lambda m: (paid := m.last(e.Discarded)) and paid.score,
    "aim": lambda m: (aimed := m.last(e.Aimed)) and aimed.zone,
    "last_bluff": lambda m: _own_bluffs(m)[-1],
    "start": lambda m: ratio(_lookup(m).start),
    "column": lambda m: ratio(_lookup(m).column),
    "distance": lambda m: distance(m.state, m.figure, m.foe),
    "skill": lambda m: _shot(m).attack.skill,
    "needs": lambda m: _shot(m).least_face,
    "screen": lambda m: _who_is(figures_in_the_way(m.state, m.figure, m.foe)),
    "risky_foe": lambda m: _risk(m)[0],
    "friend": lambda m: _risk(m)[1],
    "sidearm": lambda m: (draw := _to_draw(m, for_melee=True)) and o.notation(draw.gear),
    "bow": lambda m: (draw := _to_draw(m, for_melee=False)) and o.notation(draw.gear),
    "cast": lambda m: m.cast,
    "spell": lambda m: m.cast and words.ability(m.cast.spell),
    "target": lambda m: m.cast and m.cast.target,
    "caught": lambda m: words.listed(_caught(m)),
    "castings": lambda m: words.counted(castings_left(m.figure), "casting"),
    "caster": _to_hurry,
    "leader": _fallen_leader,
    "shaken": lambda m: _who_is(_foes_who_are(m, Nerve.SHAKEN)),
    "fleeing": lambda m: _who_is(_foes_who_are(m, Nerve.FLEEING)),
}
