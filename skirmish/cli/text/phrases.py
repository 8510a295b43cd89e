"""Spells, doors and prizes as they are typed: `cast bolt Grak`, `open north`, `take idol`."""

from collections.abc import Mapping

from skirmish import words
from skirmish.cli.text.tags import Tags
from skirmish.files.typed.spelling import fold, quoted, suggestion
from skirmish.model.decisions import Refusal, RefusedError
from skirmish.model.figure import Figure
from skirmish.model.options import Option
from skirmish.model.spells import CastOn
from skirmish.model.state import State
from skirmish.rules.acts import Act, Cast, OpenDoor, Reload, ShutDoor, TakePrize

ITSELF = ("me", "myself", "self", "itself")
_FILLERS = {"the", "to", "at", "door"}
_NOT_HERE = (Refusal.NOTHING_TO_DO, Refusal.OUT_OF_RANGE)
_VERBS: dict[str, tuple[type[Act], str]] = {
    "open": (OpenDoor, "There is no shut door in contact, within a step up or down."),
    "shut": (ShutDoor, "There is no open door in contact, within a step up or down."),
    "take": (TakePrize, "There is no prize in reach."),
    "reload": (Reload, "There is nothing to reload."),
}


def spell_in(wanted: str, caster: Figure) -> tuple[str, str] | None:
    """The spell that a folded line begins with, after any `cast`, and the rest of the line."""
    verb, _, rest = wanted.partition("-")
    line, known = rest if verb == "cast" else wanted, caster.character.spells
    for spell in sorted(known, key=len, reverse=True):
        if f"{line}-".startswith(f"{fold(spell)}-"):
            return spell, line[len(fold(spell)) + 1 :]
    if verb != "cast":
        return None
    if not known:
        raise RefusedError(f"{caster.name} knows no spells.")
    spells = words.listed([words.ability(spell) for spell in known])
    raise RefusedError(f"{caster.name} knows {spells}. Type, say: cast {known[0]}")


def cast_at(state: State, caster: Figure, spell: str, whom: str, tags: Tags) -> Cast:
    """Refuses with the true reason. With no `whom`, that is the likeliest target's."""
    bare = whom.removeprefix("at-").removeprefix("on-")
    name = tags.figure(whom) or tags.figure(bare) or (caster.name if bare in ITSELF else None)
    if whom and name is None:
        raise RefusedError(f"No figure is {quoted(bare)}. {suggestion(bare, state.figures)}")
    target = state.figures[name] if name else likeliest(state, caster, spell)
    if target.fate:
        raise RefusedError(f"{target.name} is no longer on the board.")
    if reason := words.why_no_cast(state, caster, target, spell):
        raise RefusedError(reason)
    return Cast(target.name, spell)


def likeliest(state: State, caster: Figure, spell: str) -> Figure:
    """One that it can be cast on, or else the nearest of those that it is meant for."""
    legal = (x for x in state.on_board() if not Cast(x.name, spell).why_not(state, caster))
    hostile = state.scenario.spells[spell].on is CastOn.ENEMY
    return next(legal, (nearest_enemy(state, caster) if hostile else None) or caster)


def nearest_enemy(state: State, figure: Figure) -> Figure | None:
    gap = state.board.gap
    return min(state.enemies(figure), key=lambda foe: gap(figure.cells, foe.cells), default=None)


def manoeuvre(
    wanted: str, state: State, figure: Figure, labels: Mapping[Option, str]
) -> Option | None:
    """The one that a verb means, with any words that tell it from others of its kind."""
    verb, *rest = ("shut" if wanted == "close" else wanted.replace("close-door", "shut")).split("-")
    if verb not in _VERBS:
        return None
    kind, lacking = _VERBS[verb]
    offered = {option: label for option, label in labels.items() if isinstance(option, kind)}
    if not offered:
        reasons = [act.why_not(state, figure) for act in kind.candidates(state, figure)]
        telling = [x for x in reasons if x and x not in _NOT_HERE]
        raise RefusedError(words.refusal(telling[0]) if telling else lacking)
    fitting = [x for x in offered if set(rest) - _FILLERS <= set(fold(offered[x]).split("-"))]
    if len(fitting) != 1:
        raise RefusedError(f"Say which: {' or '.join(map(quoted, offered.values()))}.")
    return fitting[0]
