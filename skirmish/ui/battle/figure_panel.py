"""One figure in full: its body, its weapon's bands, its cards and its conditions."""

from collections import Counter

from pygame import Rect

from skirmish import words
from skirmish.board import Band
from skirmish.draw import palette, props, shapes, text
from skirmish.draw.overlays.tags import health_bar, health_colour
from skirmish.draw.scene import Scene
from skirmish.lessons import ScreenPart
from skirmish.model.body import Part
from skirmish.model.cards import HIDDEN, pips, suit
from skirmish.model.figure import Figure
from skirmish.model.state import State
from skirmish.model.weapons import FISTS, Weapon
from skirmish.rules.arms import arms_of
from skirmish.rules.condition import move_allowance
from skirmish.rules.systems import initiative_of, melee_of
from skirmish.ui.battle import abilities
from skirmish.ui.canvas import SMALL, Canvas
from skirmish.ui.layout import columns, take_bottom, take_left, take_right, take_top
from skirmish.ui.widgets import explain

_HEIGHT = 208
HAND, BANDS = "hand", "bands"  # control ids, by which the coach finds these parts

# The rulebook's heading for each badge that has none of its own name.
_TOPICS = {
    "prone": "Hindrance",
    "tangled": "Hindrance",
    "hurt": "Hindrance",
    "stuck": "Weapon effects",
    "lodged": "Weapon effects",
    "dazed": "Wounds",
    "surprised": "Surprise",
    "exhausted": "Exhaustion",
    "hunted": "Winning",
    "escorted": "Winning",
    "prize": "Prizes",
    "shaken": "Morale",
    "fleeing": "Morale",
    "unloaded": "Missiles",
}


def height_in(state: State) -> int:
    return _HEIGHT + abilities.ROW * abilities.has_a_row(state)


def draw_figure(
    canvas: Canvas, area: Rect, state: State, figure: Figure, scene: Scene, acting: bool
) -> None:
    _heading(canvas, area, figure, scene)
    if abilities.has_a_row(state):
        row = take_bottom(area, canvas.px(abilities.ROW - 3), canvas.px(3))
        abilities.draw_row(canvas, row, state, figure, scene.consult_rules)
    _badges(canvas, take_bottom(area, canvas.px(20), canvas.px(4)), state, figure, scene, acting)
    _body(canvas, take_left(area, canvas.px(76), canvas.px(10)), figure)
    carried = state.scenario.weapons[figure.held.name if figure.held else FISTS]
    if scene.consult_rules:
        arms = arms_of(state, figure)
        carried = arms.missile or arms.in_hand
    _weapon(canvas, area, figure, carried)
    _hand(canvas, area, state, figure)


def _heading(canvas: Canvas, area: Rect, figure: Figure, scene: Scene) -> None:
    surface, character, look = canvas.surface, figure.character, scene.styles[figure.side]
    row = take_top(area, canvas.px(24))
    shapes.side_mark(surface, look, take_left(row, canvas.px(16), 4).center, canvas.px(15))
    count = f"{figure.health}/{character.health}"
    text.write(surface, count, take_right(row, canvas.px(40)), canvas.style(SMALL), "right")
    bar = take_right(row, canvas.px(66), canvas.px(4)).inflate(0, -canvas.px(12))
    health_bar(surface, bar, figure.health, character.health, health_colour(figure))
    explain(canvas, bar, "Health. It is hurt at half, and out at none.", "Wounds", id="health")
    text.write(surface, figure.name, row, canvas.style(17, look.text, bold=True), may_cut=True)
    row = take_top(area, canvas.px(18), canvas.px(5))
    move = move_allowance(figure) if scene.consult_rules else character.move
    skill = character.skill_with(figure.held.name if figure.held else FISTS)
    facts = f"Level {character.level} {character.calling} · skill {skill} · move {move}"
    text.write(surface, facts, row, canvas.style(SMALL, palette.MUTED))
    scores = (
        f"str {character.strength}, dex {character.dex}, con {character.con}, will {character.will}"
    )
    kind = (
        f"{character.size} {character.profile or 'figure'}"
        + f" on a {character.mount} mount" * bool(character.mount)
    )
    tip = f"A {kind}, {character.hand}-handed: {scores}. Fatigue {figure.fatigue}."
    if character.skills:
        tip += f" Skill {words.skills(character)}."
    explain(canvas, row, tip, "Figures", id="character")


def _body(canvas: Canvas, rect: Rect, figure: Figure) -> None:
    armour, wounds = figure.worn, Counter[Part]()
    for part, damage in figure.wounds:
        wounds[part] += damage
    outline = props.body(rect.height, armour=armour, wounds=wounds, disabled=figure.disabled)
    canvas.surface.blit(outline, outline.get_rect(center=rect.center))
    lines = [
        f"{words.part(part).capitalize()}: {'no armour' if worn == 'none' else worn}"
        + f", {wounds[part]} damage" * bool(wounds[part])
        + ", disabled" * (part in figure.disabled)
        for part, worn in armour.items()
    ]
    explain(canvas, rect, "\n".join(lines), "Wounds", id="body")


def _weapon(canvas: Canvas, area: Rect, figure: Figure, weapon: Weapon) -> None:
    surface = canvas.surface
    held = figure.held if figure.held and not figure.stuck_in else None
    name = (words.gear(held) if held else words.weapon(weapon.name)).capitalize()
    shield = f", {words.gear(figure.shield)}" if figure.shield else ""
    if weapon.range and weapon.strikes:
        alike = sum(gear.name == weapon.name for gear in figure.stowed)
        name += f"{f' ×{alike + 1}' * bool(alike)} (throws {weapon.range})"
    row = take_top(area, canvas.px(18), canvas.px(3))
    text.write(surface, name + shield, row, canvas.style(SMALL, bold=True), may_cut=True)
    tip = f"{name}: {', '.join(words.traits(weapon))}." if weapon.traits else f"{name}."
    if figure.shield:
        tip += f" {words.capital(words.gear(figure.shield))}."
    if figure.stowed:
        tip += f" Also carries: {', '.join(map(words.gear, figure.stowed))}."
    explain(canvas, row, tip, "Weapons", id="weapon")
    if ScreenPart.BANDS in canvas.untaught:
        take_top(area, canvas.px(34), canvas.px(6))  # so the cards keep their size and place
        return
    row = take_top(area, canvas.px(34), canvas.px(6))
    if not weapon.strikes:
        _range(canvas, row, weapon)
        return
    tip = "How the weapon works in each ring round the figure."
    explain(canvas, row, tip, "Strike range", id=BANDS)
    boxes = columns(row, len(Band), canvas.px(3))
    for box, band, worth in zip(boxes, Band, words.bands(weapon), strict=True):
        ink, fill = palette.TEXT, palette.RAISED
        if band is weapon.ideal:
            ink, fill = palette.INK, canvas.palette.ideal
        elif weapon.penalty(band) is None:
            ink, fill = palette.DISABLED, palette.WELL
        shapes.plate(surface, box, fill, radius=canvas.px(4))
        top = take_top(box, box.height // 2)
        text.write(surface, band.value, top, canvas.style(12, ink, bold=True), "centre")
        brief = worth.replace("initiative", "init")
        text.write(surface, brief, box, canvas.style(11, ink), "centre", may_cut=True)


def _range(canvas: Canvas, row: Rect, weapon: Weapon) -> None:
    tip = "In cells. A shot beyond half its range is a step of hindrance."
    explain(canvas, row, tip, "Shooting", id=BANDS)
    half = weapon.range // 2
    for box, title, worth, ink, fill in zip(
        columns(row, 2, canvas.px(3)),
        (f"up to {half}", f"up to {weapon.range}"),
        ("short range", "long, −10%"),
        (palette.INK, palette.TEXT),
        (canvas.palette.ideal, palette.RAISED),
        strict=True,
    ):
        shapes.plate(canvas.surface, box, fill, radius=canvas.px(4))
        top = take_top(box, box.height // 2)
        text.write(canvas.surface, title, top, canvas.style(12, ink, bold=True), "centre")
        text.write(canvas.surface, worth, box, canvas.style(11, ink), "centre")


def _hand(canvas: Canvas, area: Rect, state: State, figure: Figure) -> None:
    standing = figure.standing
    if not initiative_of(state.scenario.rules).deals_cards or not standing.cards:
        lines = f"Score {standing.score}"
        if standing.modifiers:
            lines += f": {words.modifiers(standing.modifiers)}"
        if melee_of(state.scenario.rules).hides_aims:
            by_cards = initiative_of(state.scenario.rules).deals_cards
            lines += ". No cards left." if by_cards else f". Tokens: {standing.tokens}"
        if standing.place:
            text.paragraph(canvas.surface, lines, area, canvas.style(SMALL), may_cut=True)
        return
    tip = "The best card is the score. A move, a manoeuvre or a dodge throws it away."
    explain(canvas, area, tip, "Initiative", id=HAND)
    back = props.card_back(area.height)
    step = min(
        back.width + canvas.px(3), (area.width - back.width) / max(len(standing.cards) - 1, 1)
    )
    for place, card in reversed(list(enumerate(standing.cards))):
        shown = back if card == HIDDEN else props.card(pips(card), suit(card).name.lower(), area.h)
        canvas.surface.blit(shown, (area.left + place * step, area.top))


def _badges(
    canvas: Canvas, row: Rect, state: State, figure: Figure, scene: Scene, acting: bool
) -> None:
    """Draws each badge with its name, which explains the same badges on the board."""
    badges, style = scene.badges(state, figure), canvas.style(12)
    if not badges:
        muted = canvas.style(12, palette.MUTED)
        text.write(canvas.surface, _round_so_far(state, figure, acting), row, muted, may_cut=True)
    for place, name in enumerate(badges):
        word, start = _badge_name(name, figure), row.copy()
        sign = props.badge(props.sign_of(name, figure), row.height)
        canvas.surface.blit(sign, take_left(row, row.height, 2))
        width = text.width(word, style) + canvas.px(8)
        if width + (len(badges) - place - 1) * (row.height + 2) <= row.width:
            text.write(canvas.surface, word, take_left(row, width), style)
        start.width = row.left - start.left
        tip = f"{word.capitalize()}. {words.meaning(name, figure)}"
        explain(
            canvas,
            start,
            tip,
            _TOPICS.get(name, word if name in props.BADGES else "Spells"),
            id=("badge", name),
        )


def _badge_name(badge: str, figure: Figure) -> str:
    if badge == "lodged":
        return f"{', '.join(words.weapon(gear.name) for gear in figure.lodged)} lodged"
    return badge.replace("-", " ")


def _round_so_far(state: State, figure: Figure, acting: bool) -> str:
    turn = figure.turn
    if figure.fate:
        return f"{figure.fate.capitalize()}."
    if not figure.standing.place:
        return "Has no place in the order of play yet." * state.round_open
    if figure.name not in state.waiting:
        return "Is acting now." if acting else "Has had its turn this round." * state.round_open
    if turn.intent and turn.intent.target:
        return f"Goes for {turn.intent.target}."
    left = {
        "move": not turn.moved,
        "manoeuvre": not turn.manoeuvred,
        "attack": not turn.attack_spent,
    }
    return f"Still has its {words.listed([name for name, has in left.items() if has]) or 'turn'}."
