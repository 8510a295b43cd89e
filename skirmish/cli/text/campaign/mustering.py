"""From a contract to the first round: who fights, and where they stand."""

from skirmish.board import Cell
from skirmish.campaign import book, lineup, progress
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.run import Contract
from skirmish.cli.text.campaign.ledger import Ledger, leading_name
from skirmish.cli.text.campaign.menu import pick
from skirmish.cli.text.choices import typed_cell
from skirmish.cli.text.commands import ALIASES
from skirmish.cli.text.display import Display
from skirmish.cli.text.tags import Tags
from skirmish.cli.text.terminal import Terminal
from skirmish.errors import SkirmishError
from skirmish.files.scenario.quick import deployment_cells
from skirmish.model.scenario import Scenario
from skirmish.model.state import opening_state

_STEPS = (
    ("March", "sign the contract, and fight"),
    ("Pick who fights", ""),
    ("Deploy", "see the ground, and move your figures on it"),
    ("Back", "to the contracts"),
)
_DEPLOYING = (
    ("NAME COLUMN,ROW", "move a figure, by its name or its tag, to a cell marked *"),
    ("board [COLUMN,ROW]", "show the ground, around that cell"),
    ("done", "go back to the muster, as Enter does"),
    ("quit", "stop"),
)


class Mustering:
    def __init__(
        self, terminal: Terminal, campaign: Campaign, ledger: Ledger, contract: Contract
    ) -> None:
        self._terminal, self._campaign, self._ledger = terminal, campaign, ledger
        self._contract = contract
        self._fighters = list(lineup.best_lineup(campaign.run))
        self._cells: dict[str, Cell] = {}

    def run(self) -> None:
        """Returns once the company is engaged, or the player has gone back."""
        self._terminal.say()
        self._terminal.say(book.orders(self._scenario({})))
        self._terminal.say(book.odds(self._campaign.run, self._contract))
        while True:
            step = pick(self._terminal, self._summary(), _STEPS, self._ledger.obey)
            try:
                if step == 0:
                    self._campaign.engage(self._contract, self._fighters, self._cells)
                if step in (0, 3):
                    return
                if step is not None:
                    (self._pick_fighters if step == 1 else self._deploy)()
            except SkirmishError as refusal:
                self._terminal.say(str(refusal))

    def _summary(self) -> str:
        run = self._campaign.run
        names = ", ".join(run.member(id).name for id in self._fighters) or "nobody"
        strength = lineup.strength(run, self._fighters)
        return f"Fighting: {names}. {strength} of {lineup.cap(run)} points."

    def _pick_fighters(self) -> None:
        while True:
            serving = self._campaign.run.serving
            where = {each.id: "in camp" for each in serving} | dict.fromkeys(
                self._fighters, "fights"
            )
            about = {each.id: ", ".join(self._ledger.row(each)[1:-1]) for each in serving}
            rows = [(each.name, f"{where[each.id]}: {about[each.id]}") for each in serving]
            question = f"{self._summary()} Who changes places?"
            index = pick(self._terminal, question, [("Done", ""), *rows], default=0)
            if not index:
                return
            changed = {serving[index - 1].id}.symmetric_difference(self._fighters)
            self._fighters, self._cells = [each.id for each in serving if each.id in changed], {}

    def _deploy(self) -> None:
        self._show(self._scenario(self._cells))
        while typed := self._terminal.ask("NAME COLUMN,ROW moves one to a *. Enter is done. "):
            word, _, rest = typed.lower().partition(" ")
            try:
                match ALIASES.get(word, word), rest:
                    case "done", "":
                        return
                    case "quit", "":
                        raise EOFError
                    case "help", "":
                        self._terminal.table(_DEPLOYING)
                    case "board", _:
                        self._show(self._scenario(self._cells), typed_cell(rest.strip()))
                    case _:
                        self._move(typed)
            except SkirmishError as refusal:
                self._terminal.say(str(refusal))

    def _move(self, typed: str) -> None:
        run, tags = self._campaign.run, Tags(opening_state(self._scenario(self._cells)))
        members = {run.member(id).name: run.member(id) for id in self._fighters}
        first, _, rest = typed.partition(" ")
        tagged = {tags.of[name]: name for name in members}
        member, place = leading_name(f"{tagged.get(first.upper(), first)} {rest}", members)
        if (cell := typed_cell(place)) is None:
            raise SkirmishError(f"Give the cell after the name, as in: {member.name} 2,5")
        cells = {id: at for id, at in self._cells.items() if at != cell} | {member.id: cell}
        self._show(self._scenario(cells))
        self._cells = cells

    def _scenario(self, cells: dict[str, Cell]) -> Scenario:
        run = progress.engaged(self._campaign.run, self._contract, self._fighters, cells)
        return progress.battle_of(run, None)

    def _show(self, scenario: Scenario, centre: Cell | None = None) -> None:
        state = opening_state(scenario)
        display = Display(self._terminal, Tags(state))
        free = deployment_cells(scenario, self._campaign.run.side).difference(state.occupied)
        display.figures(state, state.figures.values())
        display.board(state, centre or scenario.figures[0].at, free)
