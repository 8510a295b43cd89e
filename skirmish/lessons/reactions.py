"""The coach's word on the blow, shot, spell or contest just seen: how it went, and why."""

from collections.abc import Sequence
from itertools import takewhile

from skirmish import words
from skirmish.engine.view import View
from skirmish.model import events as e
from skirmish.model.decisions import Kind
from skirmish.model.options import GUARDED_ZONE
from skirmish.model.ruleset import ratio

# Standing orders answer these unless the player asks for them.
_UNSEEN = (Kind.NUDGE, Kind.MOTION, Kind.FREE_MOTION, Kind.PRESS, Kind.DODGE)
_VERDICTS = (e.Landed, e.Blocked, e.Missed, e.Dodged, e.Contested, e.SpellCast)
_STARTS = (e.Struck, e.Loosed, e.SpellCast, e.StatusActed)
_CONTESTS = {
    e.Contest.CLOSE_IN: ("won the roll, and got inside", "lost the roll, and is still at bay"),
    e.Contest.BREAK_AWAY: ("won the roll, and broke away", "lost the roll to break away"),
    e.Contest.ATTACK_WEAPON: ("struck the weapon", "went for the weapon, and failed"),
}


def reaction(view: View, knows_table: bool = True) -> str:
    """On the first thing settled since the player's last choice, and on anyone who fell."""
    events, since = view.events, 0
    for place, event in enumerate(events):
        if isinstance(event, e.Answered) and event.side == view.side:
            since = since if event.kind in _UNSEEN else place
    verdicts = (at for at in range(since, len(events)) if isinstance(events[at], _VERDICTS))
    if (at := next(verdicts, None)) is None:
        return ""
    fallen = [event.figure for event in events[since:] if isinstance(event, e.Fell)]
    if isinstance(contest := events[at], e.Contested):
        won, lost = _CONTESTS[contest.contest]
        return f"{contest.figure} {won if contest.margin > 0 else lost}.{_on_falls(fallen)}"
    starts = [place for place, event in enumerate(events) if isinstance(event, _STARTS)]
    start = max(place for place in starts if place <= at)
    end = min((place for place in starts if place > at), default=len(events))
    if view.decision and view.decision.kind is Kind.EFFECT and end == len(events):
        return ""  # the blow is not over until the effect is picked
    felled = [event.figure for event in events[start:end] if isinstance(event, e.Fell)]
    match events[start]:
        case e.Struck():
            told = _on_blow(events[start:end], knows_table)
        case e.Loosed() as loosed:
            told = _on_shot(loosed, events[start:end])
        case e.SpellCast() as cast:
            told = _on_spell(cast, events[start:end])
        case _:
            return ""
    return told + _on_falls(fallen, felled)


def _on_falls(fallen: Sequence[str], by_this_blow: Sequence[str] = ()) -> str:
    """A later fall must not read as the outcome of the blow just told."""
    return "".join(
        f" {name} is out." if name in by_this_blow else f" A moment later, {name} fell."
        for name in fallen
    )


def _on_shot(loosed: e.Loosed, after: Sequence[e.Event]) -> str:
    shot = _until_it_ends(after)
    face = next(event.faces[0] for event in shot if isinstance(event, e.Rolled))
    damage = sum(event.damage for event in shot if isinstance(event, e.Wounded))
    harm = f"{damage} damage" if damage else "no harm done"
    rolled = f"{loosed.attacker} rolled {face}"
    if strayed := next((event for event in shot if isinstance(event, e.Strayed)), None):
        return f"{rolled}, and the shot strayed to {strayed.victim}: {harm}."
    if any(isinstance(event, e.Missed) for event in shot):
        return f"{rolled}, and missed {loosed.defender}."
    return f"{rolled}, and hit {loosed.defender}: {harm}."


def _on_spell(cast: e.SpellCast, after: Sequence[e.Event]) -> str:
    spell, events = f"{cast.figure}'s {words.ability(cast.spell)}", _until_it_ends(after)
    resisted = [event.defender for event in events if isinstance(event, e.Missed)]
    rolled_for = [event.defender for event in events if isinstance(event, e.AttackRolled)]
    held = [name for name in rolled_for if name not in resisted]
    if healed := sum(event.amount for event in events if isinstance(event, e.Healed)):
        return f"{spell} gave {cast.target} back {healed} health."
    if resisted and not held:
        return f"{words.listed(resisted)} resisted {spell}."
    damage = sum(event.damage for event in events if isinstance(event, e.Wounded))
    harm = f": {damage} damage" if damage and len(held) == 1 else ""
    rest = f" {words.listed(resisted)} resisted." if resisted else ""
    return f"{spell} took hold of {words.listed(held or [cast.target])}{harm}.{rest}"


def _until_it_ends(events: Sequence[e.Event]) -> list[e.Event]:
    return list(takewhile(lambda event: not isinstance(event, e.BlowEnded), events))


def _on_blow(blow: Sequence[e.Event], knows_table: bool) -> str:
    struck, cause, guessed, aim, landed, damage = blow[0], "", None, None, None, 0
    assert isinstance(struck, e.Struck)
    attacker, defender = struck.attacker, struck.defender
    for event in blow:
        match event:
            case e.Aimed(zone=zone) | e.AimShown(zone=zone):
                aim = zone
            case e.Defended(defence=defence):
                guessed = GUARDED_ZONE.get(defence)
            case e.Opposed(margin=margin) if margin > 0:
                cause = f"{attacker} rolled higher by {margin}"
            case e.TableRead(row=row, column=column) if aim is None and knows_table:
                cause = f"{attacker} rolled a {row} at {ratio(column)}"
            case e.Landed() if landed is None:
                landed = event
            case e.Wounded(figure=figure) if figure == defender:
                damage += event.damage
    if landed is None:
        return _foiled(blow, attacker, defender, lucky=guessed is not None and guessed is not aim)
    if landed.glancing:
        cause = f"{defender} guarded the right zone, so it only glanced"
    elif guessed and guessed is not aim:
        cause = f"{attacker} aimed {aim} and {defender} guarded {guessed}"
    harm = f"{damage} damage" if damage else "no harm done"
    if aim and not (damage or landed.glancing):
        harm = "a hit, but too low a damage roll"
    return f"{cause or f'{attacker} hit {defender}'}: {harm}."


def _foiled(blow: Sequence[e.Event], attacker: str, defender: str, lucky: bool) -> str:
    kinds = set(map(type, blow))
    if e.Blocked in kinds and lucky:
        return f"{defender} guarded the wrong zone, but the dice matched: a lucky block."
    if e.Blocked in kinds:
        return f"{defender} blocked {attacker}'s blow."
    if e.Dodged in kinds:
        return f"{defender} dodged."
    causes = [term for event in blow if isinstance(event, e.Missed) for term in event.hindrance]
    excuse = f" ({', '.join(map(words.cause, causes))})" if causes else ""
    return f"{attacker} missed{excuse}."
