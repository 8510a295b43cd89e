"""Answers that differ only in their target, gathered under one line of the list."""

from collections.abc import Sequence
from typing import NamedTuple

from skirmish import words
from skirmish.model.figure import Figure
from skirmish.model.options import Option
from skirmish.model.state import State
from skirmish.rules.acts import Cast, Shoot, Trade

MOST_SHOTS_LISTED = 5


class Submenu(NamedTuple):
    label: str
    question: str
    note: str = ""
    meaning: str = ""
    options: tuple[Option, ...] = ()


def gathered(state: State, figure: Figure, options: Sequence[Option]) -> list[Option | Submenu]:
    """A submenu stands where its first answer did. One with a single answer is not made."""
    groups: dict[Option | Submenu, list[Option]] = {}
    many_shots = sum(isinstance(option, Shoot) for option in options) > MOST_SHOTS_LISTED
    for option in options:
        groups.setdefault(_heading(state, figure, option, many_shots), []).append(option)
    return [
        head._replace(options=tuple(group)) if isinstance(head, Submenu) and group[1:] else group[0]
        for head, group in groups.items()
    ]


def _heading(state: State, figure: Figure, option: Option, many_shots: bool) -> Option | Submenu:
    match option:
        case Cast(spell=name):
            spell, called = state.scenario.spells[name], words.ability(name)
            asked = f"On whom does {figure.name} cast {called}?"
            reach, meaning = words.spell_reach(spell), words.spell_meaning(spell)
            return Submenu(f"Cast {called}", asked, reach, meaning)
        case Shoot() if many_shots:
            label, hint = option.wording(state, figure)
            verb = label.partition(" ")[0]
            return Submenu(verb, f"At whom does {figure.name} {verb.lower()}?", meaning=hint)
        case Trade():
            return Submenu("Trade", f"With whom does {figure.name} trade?", meaning=option.hint)
    return option
