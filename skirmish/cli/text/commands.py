"""What can be typed at any question, besides its answers."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import asdict, replace

from skirmish import lessons, words
from skirmish.board import Cell
from skirmish.bots import placed_hint
from skirmish.cli.text import coaching
from skirmish.cli.text.board import LEGEND
from skirmish.cli.text.choices import typed_cell
from skirmish.cli.text.context import GameContext, Prompt
from skirmish.cli.text.figures import sheet
from skirmish.cli.text.orders import ORDERS, WHO
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.files.paths import expanded, is_file
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.model.state import State
from skirmish.rules.sight import misted

LOG_LINES = 5


class Command(NamedTuple):
    usage: str
    summary: str
    run: Callable[[GameContext, Prompt, str], None]


def _help(game: GameContext, prompt: Prompt, _: str) -> None:
    answers = [
        ("1, 2, ...", "give that answer; its name does as well, such as hold or low"),
        ("COLUMN,ROW", "move to that cell, or choose it"),
        ("TAG", "strike that figure, or shoot it with a bow or sling: its name does as well"),
        ("shoot TAG, throw TAG", "shoot, or throw the weapon in hand"),
        ("cast SPELL [TAG]", "cast it; with no TAG, list its targets with their odds"),
        ("open, shut, take", "a door or a prize in contact; add north, say, if there are two"),
        ("Enter", "show the question again"),
    ]
    answers += [(order.usage, order.summary) for order in ORDERS]
    game.terminal.table(answers + [(known.usage, known.summary) for known in COMMANDS.values()])
    game.terminal.say(WHO)
    game.terminal.say("On the board: " + "  ".join(map(" ".join, LEGEND)))
    game.terminal.say(
        "A figure's line gives its cell, its cards or score, its health and its arms."
    )


def _hint(game: GameContext, prompt: Prompt, _: str) -> None:
    if prompt.remark and prompt.remark.advice:
        coaching.speak(game.terminal, prompt.remark, prompt.choices)
        return
    (option, place), choices = placed_hint(prompt.view, prompt.decision), prompt.choices
    number = f" ({choices.listed.index(option) + 1})" if option in choices.listed else ""
    where = f", to {words.cell(place)}" if place and len(choices.cells) > 1 else ""
    game.terminal.say(f"Hint: {choices.label(option)}{number}{where}.")


def _look(game: GameContext, prompt: Prompt, typed: str) -> None:
    state, cell = prompt.view.state, typed_cell(typed)
    name = state.occupied.get(cell) if cell else game.tags.figure(typed or prompt.decision.figure)
    if cell:
        lying = [words.gear(thing.gear) for thing in state.ground if thing.cell == cell]
        zones = [zone for zone, cells in state.scenario.zone_cells.items() if cell in cells]
        lying += [prize for prize, at in state.prizes.items() if at == cell]
        ground = [*_ground(state, cell), *zones, *lying]
        game.terminal.say(f"{words.cell(cell)}: {', '.join(ground)}")
    elif name is None:
        raise SkirmishError(f"No figure is {quoted(typed)}. {suggestion(typed, state.figures)}")
    if name:
        game.terminal.table(sheet(state, state.figures[name]))


def _ground(state: State, cell: Cell) -> list[str]:
    terrain = state.board.terrain(cell)
    name = words.terrain(terrain)
    if terrain.door:
        name = f"{'shut' if terrain.cost is None else 'open'} {words.door(terrain)}"
    height = [f"height {terrain.height}"] * bool(terrain.height)
    return [*dict.fromkeys([name, *height, *["mist"] * (cell in misted(state))])]


def _board(game: GameContext, prompt: Prompt, typed: str) -> None:
    state = prompt.view.state
    figure = state.figures[game.tags.figure(typed) or prompt.decision.figure]
    game.display.board(state, typed_cell(typed) or figure.at, prompt.choices.cells)


def _figures(game: GameContext, prompt: Prompt, _: str) -> None:
    game.display.figures(prompt.view.state, prompt.view.state.figures.values())


def _goals(game: GameContext, prompt: Prompt, _: str) -> None:
    game.display.briefing(prompt.view.state, game.match.players)


def _log(game: GameContext, prompt: Prompt, typed: str) -> None:
    count = int(typed[:6]) if typed.isdecimal() else LOG_LINES
    game.display.entries(game.news[prompt.view.side].log[-max(count, 1) :], details=True)


def _say(game: GameContext, prompt: Prompt, line: str) -> None:
    if not line:
        raise SkirmishError("Put the line after the word, as in: say For the king!")
    game.narration = line
    game.terminal.say("That goes into the log with your next answer.")


def _auto(game: GameContext, prompt: Prompt, typed: str) -> None:
    orders = asdict(game.match.orders)
    if typed:
        order = match(typed, orders)
        if order is None:
            spelt = [name.replace("_", " ") for name in orders]
            raise SkirmishError(f"No order is {quoted(typed)}. {suggestion(typed, spelt)}")
        orders[order] = not orders[order]
        wanted = replace(game.match.orders, **orders)
        if lessons.orders_for(game.match.scenario, wanted) != wanted:
            raise SkirmishError("A lesson always asks that. Switch it in another battle.")
        game.match.orders = wanted
    game.terminal.table(
        (order.replace("_", " "), "answered for you" if on else "asked")
        for order, on in orders.items()
    )


def _save(game: GameContext, prompt: Prompt, name: str) -> None:
    if not name:
        path = game.match.save().result()
    else:
        path = expanded(name) if name.lower().endswith(saves.SUFFIX) else saves.path_for(name)
        if is_file(path) and not game.agrees(f"{path} is there already. Replace it?"):
            game.terminal.say("Not saved.")
            return
        game.match.save(path).result()
    game.terminal.path("Saved as", str(path))


def _concede(game: GameContext, prompt: Prompt, _: str) -> None:
    side = prompt.view.side or prompt.decision.side
    if game.agrees(f"Give up the battle for {words.side(side)}? That cannot be undone."):
        game.match.seats[side].concede()
    else:
        game.terminal.say("The battle goes on.")


def _quit(game: GameContext, prompt: Prompt, _: str) -> None:
    raise EOFError


COMMANDS = {
    "hint": Command("hint", "what the computer would answer", _hint),
    "undo": Command(
        "undo", "take back your last answer", lambda game, asked, _: game.undo(asked.view.side)
    ),
    "look": Command("look [TAG or CELL]", "all about a figure or a cell", _look),
    "board": Command("board [TAG or CELL]", "the board, round that place", _board),
    "figures": Command("figures", "every figure, in the order of play", _figures),
    "goals": Command("goals", "the briefing, and each side's objectives", _goals),
    "log": Command("log [N]", "the last entries, with their dice and modifiers", _log),
    "say": Command("say LINE", "add a line of narration to your next answer", _say),
    "auto": Command("auto [ORDER]", "list the standing orders, or switch one", _auto),
    "save": Command("save [NAME]", f"to the library, or to a file NAME{saves.SUFFIX}", _save),
    "concede": Command("concede", "give up the battle", _concede),
    "help": Command("help", "this list", _help),
    "quit": Command("quit", "stop; the battle is saved after every answer", _quit),
}
ALIASES = {
    "retreat": "concede",
    "?": "help",
    "h": "help",
    "q": "quit",
    "exit": "quit",
    "u": "undo",
    "back": "undo",
}
