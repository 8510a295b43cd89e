"""A figure's spells, traits and burdens: by name in its panel, and in full on pointing."""

from typing import NamedTuple

from pygame import Rect

from skirmish import words
from skirmish.draw import palette, shapes, text
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.state import State
from skirmish.rules.casting import castings, castings_left
from skirmish.rules.morale import MORALE_NEEDS, can_be_frightened, morale_modifiers
from skirmish.ui.canvas import Canvas
from skirmish.ui.layout import take_left, take_top
from skirmish.ui.widgets import explain, heading, prose

ROW = 22
_COUNT = 28  # room for the `+2` of those that do not fit


class Ability(NamedTuple):
    name: str
    meaning: str
    topic: str  # of the rulebook


def has_a_row(state: State) -> bool:
    """It is there for every figure or for none, so that pointing does not move what is below."""
    anyone = any(each.traits or each.character.spells or each.prizes for each in state.on_board())
    return anyone or bool(state.prizes) or state.scenario.rules.morale


def draw_row(canvas: Canvas, row: Rect, state: State, figure: Figure, consult_rules: bool) -> None:
    chips = [*_prizes(figure), *_traits(figure)]
    if consult_rules:
        chips = [*_castings(state, figure), *chips, *_nerve(state, figure)]
    style = canvas.style(12, palette.DARK_PARCHMENT)
    for place, chip in enumerate(chips):
        width, rest = text.width(chip.name, style) + canvas.px(12), chips[place:]
        room = row.width - canvas.px(_COUNT) * (len(rest) > 1)
        crowded = width > room and place > 0
        if crowded:
            chip = Ability(f"+{len(rest)}", "\n".join(map(_line, rest)), chip.topic)
            width = room = min(canvas.px(_COUNT), row.width)
        box = take_left(row, min(width, room), canvas.px(3))
        shapes.plate(canvas.surface, box, palette.RAISED, radius=canvas.px(4))
        text.write(canvas.surface, chip.name, box, style, "centre", may_cut=True)
        explain(canvas, box, chip.meaning, chip.topic, id=("ability", place))
        if crowded:
            break


def draw_meanings(canvas: Canvas, area: Rect, state: State, figure: Figure) -> None:
    """Takes its room off the top of `area`. With too little, the spells go by name alone."""
    known = [*_conditions(figure), *_prizes(figure), *_traits(figure)]
    spells, style = _spells(state, figure), canvas.style(12, palette.DARK_PARCHMENT)
    lines = [*map(_line, (*known, *spells))]
    needed = sum(text.height(line, area.width, style) + canvas.px(2) for line in lines)
    if spells and needed > area.height - canvas.px(32):
        names = words.listed([words.ability(name) for name in figure.character.spells])
        lines = [*map(_line, known), f"Spells: {names}."]
    if not lines or area.height < canvas.px(32) + text.height(lines[0], area.width, style):
        return
    heading(
        canvas, take_top(area, canvas.px(26)), "Traits and spells" if spells else "What it means"
    )
    for line in lines:
        if text.height(line, area.width, style) <= area.height:
            prose(canvas, area, line, style, gap=2)


def _line(ability: Ability) -> str:
    return f"{words.capital(ability.name)}: {ability.meaning}"


def _traits(figure: Figure) -> list[Ability]:
    return [Ability(words.ability(x.name), words.trait_meaning(x), "Traits") for x in figure.traits]


def _prizes(figure: Figure) -> list[Ability]:
    return [Ability(f"bears {x}", words.meaning("prize"), "Prizes") for x in figure.prizes]


def _conditions(figure: Figure) -> list[Ability]:
    names = [figure.nerve.value] * figure.shaken + [timed.status.name for timed in figure.statuses]
    return [Ability(name, words.meaning(name, figure), "") for name in names]


def _spells(state: State, figure: Figure) -> list[Ability]:
    spells = [state.scenario.spells[name] for name in figure.character.spells]
    return [
        Ability(
            f"{words.ability(x.name)} ({words.spell_reach(x)})", words.spell_meaning(x), "Spells"
        )
        for x in spells
    ]


def _castings(state: State, figure: Figure) -> list[Ability]:
    if not (spells := _spells(state, figure)):
        return []
    count = f"castings {castings_left(figure)}/{castings(figure.character)}"
    return [Ability(count, "\n".join(map(_line, spells)), "Spells")]


def _nerve(state: State, figure: Figure) -> list[Ability]:
    if figure.fate or not (
        can_be_frightened(figure) and (state.scenario.rules.morale or figure.shaken)
    ):
        return []
    modifiers = morale_modifiers(state, figure)
    terms = ", ".join(["d20", *map(words.modifier, modifiers)])
    meaning = f"A test of morale is {terms}, and needs {MORALE_NEEDS}."
    return [Ability(f"nerve {max(MORALE_NEEDS - total(modifiers), 1)}+", meaning, "Morale")]
