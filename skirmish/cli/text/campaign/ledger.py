"""The commands between battles: the company, its kit and its book."""

from collections.abc import Callable
from typing import NamedTuple

from skirmish import words
from skirmish.campaign import book, kit, lineup
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.injuries import as_it_fights
from skirmish.campaign.run import Member
from skirmish.cli.destinations import require_writable
from skirmish.cli.output import for_the_shell, named
from skirmish.cli.text.commands import ALIASES
from skirmish.cli.text.terminal import Terminal
from skirmish.errors import SkirmishError
from skirmish.files.paths import expanded, is_file
from skirmish.files.typed.spelling import match, quoted, suggestion
from skirmish.lab.export.book import write_book
from skirmish.model.weapons import Gear, Slot
from skirmish.words import wares

_ALIASES = ALIASES | {"give": "take"}


class CampCommand(NamedTuple):
    usage: str
    summary: str
    run: Callable[[str], None]


class Ledger:
    def __init__(self, terminal: Terminal, campaign: Campaign) -> None:
        self._terminal, self._campaign = terminal, campaign
        self._commands = {
            "company": CampCommand("company", "everyone who serves, and the baggage", self.company),
            "look": CampCommand(
                "look NAME or THING", "a figure's story, or what a weapon does", self._look
            ),
            "take": CampCommand(
                "take NAME THING", "from the baggage or its belt, into its hand", self._take
            ),
            "stow": CampCommand("stow NAME THING", "put it in the baggage", self._stow),
            "book": CampCommand(
                "book [FILE.md]", "the company's book, or write it as Markdown", self.book
            ),
            "help": CampCommand("help", "this list", self._help),
        }

    def obey(self, typed: str) -> bool:
        """False if the line is no command."""
        word, _, rest = typed.partition(" ")
        command = self._commands.get(_ALIASES.get(word.lower(), word.lower()))
        if command:
            command.run(rest.strip())
        return command is not None

    def company(self, _: str = "") -> None:
        run = self._campaign.run
        self._terminal.table(self.row(member) for member in run.serving)
        if run.baggage:
            self._terminal.say(f"In the baggage: {words.listed([*map(words.gear, run.baggage)])}.")

    def row(self, member: Member) -> tuple[str, ...]:
        run = self._campaign.run
        cost = "" if run.story else f"{lineup.cost(run, member)} points"
        rank, health = book.rank(member.character), f"health {book.health(member)}"
        has = "; ".join([book.arms(member.character), *book.marks(member)])
        return member.name, rank, health, cost, has

    def book(self, file: str = "") -> None:
        run, say = self._campaign.run, self._terminal.say
        if file:
            self._export(file)
            return
        say(f"{run.title}. {book.standing(run)}.", "bold")
        for number, fought in enumerate(run.battles, 1):
            say(f"{number}. {fought.title}: {book.OUTCOMES[fought.outcome].lower()}.")
            if is_file(path := self._campaign.replay_path(number)):
                self._terminal.path("  ", f"skirmish replay {for_the_shell(path)}")
        for member in run.members:
            self._story_of(member)

    def _export(self, file: str) -> None:
        path = expanded(file if file.lower().endswith(".md") else f"{file}.md")
        require_writable("book", path)
        replaces = f"{path} is there already. Replace it? (yes/no) "
        if is_file(path) and self._terminal.ask(replaces).lower() not in ("y", "yes"):
            raise SkirmishError("Not written.")
        write_book(self._campaign.run, self._campaign.folder, path)
        self._terminal.path("Written as", str(path))

    def _story_of(self, member: Member) -> None:
        self._terminal.say(f"{member.name}. {book.service(member)}", "bold")
        life = book.life(member)
        self._terminal.table((f"battle {n}" if n else "at first", text) for n, text in life)

    def _look(self, typed: str) -> None:
        run, weapons = self._campaign.run, self._campaign.known.weapons
        members = {member.name: member for member in run.members}
        if name := named(typed, members):
            member = members[name]
            self._story_of(member)
            self._terminal.say(f"Experience {book.experience(member)}. {self.row(member)[-1]}.")
            for trait in member.character.traits:
                meaning = self._campaign.known.traits[trait].meaning
                self._terminal.say(f"{words.capital(words.ability(trait))}: {meaning}")
        elif weapon := match(typed, weapons):
            self._terminal.say(
                " ".join(wares.weapon(weapons[weapon], as_it_fights(run.members[0])))
            )
        else:
            fix = suggestion(typed, [*members, *(gear.name for gear in run.baggage)])
            raise SkirmishError(f"No figure or weapon is {quoted(typed)}. {fix}")

    def _take(self, typed: str) -> None:
        member, thing = self._whom(typed)
        run = self._campaign.run
        gear = _gear(thing, [*run.baggage, *kit.kit_of(run, member.character)])
        self._campaign.go_on(kit.take(run, member.id, gear))
        self._terminal.table([self.row(self._campaign.run.member(member.id))])

    def _stow(self, typed: str) -> None:
        member, thing = self._whom(typed)
        run = self._campaign.run
        gear = _gear(thing, kit.kit_of(run, member.character))
        self._campaign.go_on(kit.stow(run, member.id, gear))
        self._terminal.table([self.row(self._campaign.run.member(member.id))])

    def _whom(self, typed: str) -> tuple[Member, str]:
        return leading_name(typed, {member.name: member for member in self._campaign.run.serving})

    def _help(self, _: str) -> None:
        rows = [(each.usage, each.summary) for each in self._commands.values()]
        self._terminal.table([("1, 2, ...", "give that answer"), *rows, ("quit", _QUIT)])


_QUIT = "stop; the campaign is saved after every choice"


def leading_name(typed: str, members: dict[str, Member]) -> tuple[Member, str]:
    """The member whose name a line begins with, and the rest of the line."""
    parts = typed.split()
    for length in range(len(parts), 0, -1):
        if name := named(" ".join(parts[:length]), members):
            return members[name], " ".join(parts[length:])
    raise SkirmishError(f"Begin with a figure's name. {suggestion(' '.join(parts[:1]), members)}")


def _gear(typed: str, things: list[Gear]) -> Gear:
    shields = [gear for gear in things if gear.slot is Slot.SHIELD]
    called = {words.gear(gear): gear for gear in things} | dict(
        zip(["shield"], shields, strict=False)
    )
    if name := match(typed, called):
        return called[name]
    raise SkirmishError(f"There is no {quoted(typed)} to hand. {suggestion(typed, called)}")
