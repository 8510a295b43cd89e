"""The loop of a campaign: camp, the road, a battle, and what came of it."""

from contextlib import suppress

from skirmish import words
from skirmish.campaign import book, contracts, lineup, stories
from skirmish.campaign.campaign import Campaign
from skirmish.campaign.progress import Stage
from skirmish.cli.output import for_the_shell
from skirmish.cli.text.campaign.ledger import Ledger
from skirmish.cli.text.campaign.menu import pick
from skirmish.cli.text.campaign.mustering import Mustering
from skirmish.cli.text.game import TerminalGame
from skirmish.cli.text.terminal import Terminal


def play_campaign(campaign: Campaign) -> None:
    """Play until the run ends, or the input does. Every choice is saved as it is made."""
    with suppress(ImportError):
        import readline  # noqa: F401 - it gives `input` its history and line editing

    journey = Journey(campaign)
    with suppress(EOFError):
        journey.run()
    journey.take_leave()


class Journey:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign, self._terminal = campaign, Terminal()
        self._ledger = Ledger(self._terminal, campaign)
        self._told = (0, 0)  # the last battle that was told, and how many lines of its news

    def run(self) -> None:
        campaign, say = self._campaign, self._terminal.say
        say(f"{campaign.run.title}. {book.standing(campaign.run)}.", "bold")
        if campaign.story and not campaign.run.battles:
            self._narrate(campaign.story.intro)
        if campaign.stage is not Stage.BATTLE and not campaign.run.battles:
            self._ledger.company()
        say("Type a number to answer, or help for all else.")
        steps = {Stage.CAMP: self._camp, Stage.ROAD: self._road, Stage.BATTLE: self._fight}
        while True:
            self._tell_news()
            if campaign.stage is Stage.OVER:
                return
            steps[campaign.stage]()

    def take_leave(self) -> None:
        campaign, terminal = self._campaign, self._terminal
        command = f"skirmish campaign {for_the_shell(campaign.folder)}"
        terminal.say()
        if campaign.run.end:
            terminal.say(f"{book.standing(campaign.run)}.", "bold")
            terminal.path("To write the company's book:", f"{command} --book book.md")
        else:
            terminal.path("Saved. To go on:", f"{command} --text")

    def _tell_news(self) -> None:
        campaign, run = self._campaign, self._campaign.run
        self._tell_notices()
        if not run.battles or campaign.stage is Stage.BATTLE:
            return
        number, last = len(run.battles), run.battles[-1]
        is_fresh = self._told[0] != number
        if is_fresh:
            self._terminal.say()
            self._terminal.say(
                f"After {last.title}: {book.OUTCOMES[last.outcome].lower()}.", "bold"
            )
        for line in last.news[0 if is_fresh else self._told[1] :]:
            self._narrate(line)
        self._told = number, len(last.news)
        if is_fresh:
            deeds = [(member.name, book.deeds_in(member, number)) for member in run.members]
            if told := [row for row in deeds if row[1]]:
                self._terminal.table(told)
            self._terminal.say()
            self._ledger.company()

    def _tell_notices(self) -> None:
        while self._campaign.notices:
            self._terminal.say(self._campaign.notices.pop(0))

    def _narrate(self, text: str) -> None:
        for paragraph in filter(str.strip, text.split("\n\n")):
            self._terminal.say(" ".join(paragraph.split()))

    def _camp(self) -> None:
        choice = self._campaign.choices()[0]
        rows = [(each.label, each.in_full(self._campaign.run)) for each in choice.picks]
        if (index := pick(self._terminal, choice.question, rows, self._ledger.obey)) is not None:
            self._campaign.go_on(choice.picks[index].after)

    def _road(self) -> None:
        campaign, run, terminal = self._campaign, self._campaign.run, self._terminal
        terminal.say()
        if campaign.story:
            chapter = stories.chapter_of(run, campaign.story)
            self._narrate(chapter.intro)
            self._insist(f"{book.standing(run)}.", [("March", chapter.title)])
            campaign.engage()
            return
        terminal.say(f"{book.standing(run)}. {book.stakes(run)}")
        rows = []
        for contract in run.contracts:
            name, terms = contracts.field_of(contract).name, book.terms(contract)
            terminal.say()
            terminal.say(name, "bold")
            terminal.table(terms)
            mission, danger = contracts.mission_of(contract), book.DANGERS[contract.danger]
            rows.append((name, f"{mission.title}; {danger.lower()}"))
        question = f"Which contract? Up to {words.counted(lineup.cap(run), 'point')} may fight."
        contract = run.contracts[self._insist(question, rows)]
        Mustering(terminal, campaign, self._ledger, contract).run()

    def _insist(self, question: str, rows: list[tuple[str, str]]) -> int:
        """After a command only the question is put again, so that its reply stays in view."""
        while (index := pick(self._terminal, question, rows, self._ledger.obey)) is None:
            self._tell_notices()
        return index

    def _fight(self) -> None:
        match = self._campaign.match()
        try:
            self._tell_notices()
            self._terminal.say()
            self._terminal.say(
                "To give up the battle and leave with those who stand, type retreat.", "dim"
            )
            TerminalGame(match).run()
        finally:
            self._campaign.leave(match)
