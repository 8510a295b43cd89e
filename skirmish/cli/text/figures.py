"""The figures: a line for each, or all that is known of one."""

from collections.abc import Iterable

from rich.text import Text

from skirmish import words
from skirmish.board import Band
from skirmish.cli.text.tags import Tags
from skirmish.cli.text.terminal import plain
from skirmish.model.body import Part
from skirmish.model.figure import Figure
from skirmish.model.modifiers import total
from skirmish.model.state import State
from skirmish.model.weapons import Weapon
from skirmish.rules.arms import arms_of
from skirmish.rules.condition import move_allowance
from skirmish.rules.morale import MORALE_NEEDS, can_be_frightened, morale_modifiers


def roster(state: State, tags: Tags, figures: Iterable[Figure]) -> list[list[str | Text]]:
    """In the order of play. Those whose round has ended follow, with their scores in brackets."""
    order = {name: place for place, name in enumerate(state.order_of_play())}
    rows: list[list[str | Text]] = []
    for figure in sorted(figures, key=lambda figure: order.get(figure.name, len(order))):
        colour, score = tags.colours[figure.side], _initiative(figure)
        score = score if figure.name in order else f"({score})"
        rows.append(
            [
                plain(tags.of[figure.name], f"bold {colour}"),
                plain(figure.name, colour),
                "" if figure.fate else words.cell(figure.at),
                "" if figure.fate or state.verdict else score,
                f"{figure.health}/{figure.character.health}",
                words.weapon(_wielded(state, figure).name) + (", shield" if figure.shield else ""),
                ", ".join(words.conditions(state, figure) + _intent(state, figure)),
            ]
        )
    return rows


def _wielded(state: State, figure: Figure) -> Weapon:
    """An archer would strike with its fists, but it is known by its bow."""
    arms = arms_of(state, figure)
    return arms.missile or arms.in_hand


def _initiative(figure: Figure) -> str:
    standing = figure.standing
    return " ".join(map(words.card, standing.cards)) or str(standing.score)


def _intent(state: State, figure: Figure) -> list[str]:
    intent = figure.turn.intent
    return [words.intent(intent)] if intent and figure.name in state.waiting else []


def sheet(state: State, figure: Figure) -> list[tuple[str, str]]:
    """Only the rows that have something to say."""
    page, weapon = figure.character, _wielded(state, figure)
    build = f"on a {page.mount} mount" if page.mount else page.size
    ranges = ", ".join(map(" ".join, zip(Band, words.bands(weapon), strict=True)))
    shots = f"a shot carries {weapon.range} cells, and is hindered beyond {weapon.range // 2}"
    spells = {name: state.scenario.spells[name] for name in page.spells}
    armour = zip(map(words.part, Part), figure.armour, strict=True)
    carried = [*figure.stowed, *filter(None, [figure.shield])]
    skills, move = words.skills(page), move_allowance(figure)
    rows = [
        ("Figure", f"{figure.name} of {words.side(figure.side)}, {build}, {page.hand}-handed"),
        ("Training", f"level {page.level} {page.calling}{' hero' * page.hero}, skill {skills}"),
        ("Scores", f"str {page.strength}, dex {page.dex}, con {page.con}, will {page.will}"),
        ("Health", f"{figure.health} of {page.health}; move {move}; fatigue {figure.fatigue}"),
        ("Wounds", ", ".join(f"{words.part(part)} {lost}" for part, lost in figure.wounds)),
        ("In hand", words.gear(figure.held) if figure.held else words.weapon(weapon.name)),
        ("Range", "; ".join([ranges] * weapon.strikes + [shots] * bool(weapon.range))),
        ("Weapon", ", ".join(words.traits(weapon))),
        ("Carries", ", ".join(map(words.gear, carried))),
        ("Armour", figure.armour[0] if len(set(figure.armour)) == 1 else _by_part(armour)),
        ("Initiative", _initiative(figure)),
        ("Nerve", _nerve(state, figure)),
        *[(trait.name, words.trait_meaning(trait)) for trait in figure.traits],
        ("Spells", words.castings(figure)),
        *[
            (f"  {words.ability(name)}", f"({words.spell_reach(x)}) {words.spell_meaning(x)}")
            for name, x in spells.items()
        ],
        *[(name, words.meaning(name, figure)) for name in words.conditions(state, figure)],
    ]
    return [(title, text) for title, text in rows if text]


def _nerve(state: State, figure: Figure) -> str:
    """Empty where nothing tests it."""
    if figure.fate or not (state.scenario.rules.morale or figure.shaken):
        return ""
    if not can_be_frightened(figure):
        return figure.nerve if figure.shaken else "never tested"
    terms = morale_modifiers(state, figure)
    sums = f" ({words.modifiers(terms)})" * bool(terms)
    least = MORALE_NEEDS - total(terms)
    test = f"a test needs {least} on a d20" if least > 1 else "it cannot fail a test"
    return f"{figure.nerve}; {test}{sums}"


def _by_part(armour: Iterable[tuple[str, str]]) -> str:
    return ", ".join(f"{part} {piece}" for part, piece in armour)
