"""The terminal game's loop at a real table: it also asks for dice, and takes rulings."""

from skirmish import words
from skirmish.cli.text.choices import Choices
from skirmish.cli.text.commands import ALIASES, COMMANDS
from skirmish.cli.text.context import Prompt
from skirmish.cli.text.game import TerminalGame
from skirmish.cli.text.news import News
from skirmish.cli.text.referee import dice, rulings
from skirmish.cli.text.terminal import Terminal
from skirmish.engine.tabletop.wanted import HandWanted, Wanted
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import did_you_mean, quoted
from skirmish.match.tabletop import TabletopMatch
from skirmish.match.tabletop.match import TABLE_ORDERS
from skirmish.match.tabletop.rulings import stock_of
from skirmish.model.decisions import Decision, Kind
from skirmish.model.effects import Plight
from skirmish.model.record import Typed
from skirmish.words.tabletop import asked_for, how_it_is_read

_WELCOME = (
    "You are the referee. Type the dice as they fall (253) and the cards (7h 10s); "
    "Enter alone lets the game roll. help lists the rulings."
)
_OWN_COMMANDS = [
    ("253, 17 4, 7h 10s", "the dice that fell, or a hand; Enter alone leaves it to the game"),
    ("rest", "leave the rest of this blow's dice, or of this deal, to the game"),
    ("dice game, dice typed", "have the game roll everything, or ask again"),
    ("stock", "the profiles, conditions and terrain that a ruling may name"),
]
_WHILE_DICE_ARE_WANTED = (
    "undo",
    "look",
    "board",
    "figures",
    "goals",
    "log",
    "save",
    "help",
    "quit",
)


class RefereedGame(TerminalGame):
    match: TabletopMatch

    def __init__(self, match: TabletopMatch, terminal: Terminal | None = None) -> None:
        super().__init__(match, terminal)
        match.orders = TABLE_ORDERS
        self._viewer, self._news = match.humans[0], News(match.scenario)
        self.news = dict.fromkeys(match.humans, self._news)
        self._so_far: Typed = ()  # of a roll or hand that is typed over several lines

    def run(self) -> None:
        self._open(self.match.players)
        self.terminal.say(_WELCOME)
        while True:
            self._tell_notices()
            if wanted := self.match.wanted:
                self._ask_for(wanted)
            elif decision := self._view(None).decision:
                self._attend_to(decision)
            elif self._accepts_the_end():
                return

    def undo(self, side: str | None) -> None:
        super().undo(self._viewer)

    def _hand_over(self, side: str) -> bool:
        return True

    def _accepts_the_end(self) -> bool:
        """A mistyped die may have ended the battle."""
        self._tell_the_end()
        while typed := self.terminal.ask("Enter to finish, or undo. ").lower():
            word = ALIASES.get(typed, typed)
            if word == "undo" and self.match.seats[None].may_undo:
                self.undo(None)
                return False
            if word == "quit":
                break
        return True

    def _ask_for(self, wanted: Wanted) -> None:
        view = self._view(None)
        self.display.entries(entry for entry in self._news.fresh(view) if not entry.under_way)
        asked = asked_for(wanted, view.state, view.action)
        note = how_it_is_read(wanted, view.state, view.action)
        figure = view.state.figures.get(wanted.figure or "")
        colour = self.tags.colours[figure.side] if figure else ""
        self.terminal.say(f"{asked}. {note}", f"bold {colour}")
        noun = "cards" if isinstance(wanted, HandWanted) else "dice"
        lead = f"{self.tags.of[figure.name]} {noun}" if figure else noun
        self._so_far = ()
        while self._view(None) is view:
            begun = f" {dice.written(wanted, self._so_far)} and" * bool(self._so_far)
            try:
                self._enter(wanted, self.terminal.ask(f"{lead}>{begun} "))
            except SkirmishError as refusal:
                self.terminal.say(str(refusal))

    def _enter(self, wanted: Wanted, typed: str) -> None:
        word = typed.partition(" ")[0].lower()
        word = ALIASES.get(word, word)
        if self._so_far and word == "undo":
            self._so_far = ()
        elif self._so_far and typed.lower() in ("", "rest"):
            left = wanted.size - len(self._so_far)
            raise SkirmishError(f"Type {left} more, or undo to start this one again.")
        elif not typed or typed.lower() == "rest":
            self.match.enter(and_the_rest=bool(typed))
        elif word in _WHILE_DICE_ARE_WANTED:
            self._command(self._bystander(wanted), typed)
        elif not self._own_command(typed):
            known = [*_WHILE_DICE_ARE_WANTED, *rulings.RULINGS, "rest", "dice", "stock"]
            if word.isalpha() and (guess := did_you_mean(word, known)):
                raise SkirmishError(f"{quoted(word)} is no command here.{guess}")
            self._so_far = dice.read(wanted, typed, self._so_far)
            if len(self._so_far) == wanted.size:
                whole, self._so_far = self._so_far, ()
                self.match.enter(whole)

    def _bystander(self, wanted: Wanted) -> Prompt:
        """A question with no answers, for the commands that only look at the battle."""
        view = self._view(self._viewer)
        figure = view.state.figures[wanted.figure or next(iter(view.state.figures))]
        decision = Decision(Kind.PRESS, figure.side, figure.name, ())
        return Prompt(view, decision, Choices(view, decision, self.tags), None)

    def _command(self, prompt: Prompt, typed: str) -> bool:
        word = typed.partition(" ")[0].lower()
        command = COMMANDS.get(ALIASES.get(word, word))
        if command is COMMANDS["concede"]:
            raise SkirmishError("The referee ends the battle: type end and the winning side.")
        obeyed = self._own_command(typed) or super()._command(prompt, typed)
        if command is COMMANDS["help"]:
            self.terminal.say("For the referee, who makes rulings between actions:", "bold")
            own = [(ruling.usage, ruling.summary) for ruling in rulings.RULINGS.values()]
            self.terminal.table(_OWN_COMMANDS + own)
        return obeyed

    def _own_command(self, typed: str) -> bool:
        word, _, rest = typed.partition(" ")
        word = word.lower()
        if word in rulings.RULINGS:
            self.match.rule(rulings.read(word, rest, self.match.state_to_rule_on(), self.tags))
            self._news.read_again(self.match.scenario)
        elif word == "dice":
            self._switch_dice(rest.strip().lower())
        elif word == "stock":
            self._list_stock()
        else:
            return False
        return True

    def _switch_dice(self, how: str) -> None:
        if how not in ("game", "typed"):
            raise SkirmishError("Type dice game to have the game roll everything, or dice typed.")
        self.match.let_the_game_roll(how == "game")
        self.terminal.say("The game rolls." if how == "game" else "You are asked for the dice.")

    def _list_stock(self) -> None:
        stock = stock_of(self._view(None).state)
        names = {
            "profiles": list(stock.profiles),
            "conditions": [*Plight, *stock.statuses],
            "terrain": list(stock.terrains),
        }
        self.terminal.table((words.capital(kind), ", ".join(names[kind])) for kind in names)
