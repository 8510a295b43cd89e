"""`skirmish review`: was it luck or choices, and which decisions cost most?"""

from functools import partial

from skirmish import words
from skirmish.cli.arguments import AsJson
from skirmish.cli.output import aligned, for_the_shell, print_json, say
from skirmish.engine.timeline import Timeline
from skirmish.files.paths import expanded
from skirmish.files.saves import read_record
from skirmish.lab.export.summary import hindsight_summary, review_summary
from skirmish.lab.review import retelling
from skirmish.lab.review.hindsight import Hindsight
from skirmish.lab.review.regrets import Regret
from skirmish.model.players import PLAYERS
from skirmish.model.scenario import HUMAN, STAND_IN, Scenario


def review(save: str, /, *, as_json: AsJson = False) -> None:
    """Say how each side's chance of winning moved, and which decisions cost most.

    Parameters
    ----------
    save
        A .skirmish file.
    """
    timeline = Timeline(read_record(save))
    hindsight = Hindsight.of(timeline)
    command = partial(_play_on_command, save, timeline.record.scenario)
    if as_json:
        print_json(hindsight_summary(hindsight, command) | review_summary(timeline))
        return
    say(f"{timeline.record.scenario.title}: {words.result(timeline.end)}")
    for title, (headings, *rows) in retelling.tables(hindsight).items():
        say(f"\n{title}\n{aligned([headings, *rows], right=range(1, len(headings)))}")
    for side, regrets in hindsight.regrets.items():
        say(f"\nThe decisions that cost {words.side(side)} most")
        for number, regret in enumerate(regrets, 1):
            say(f"  {number}. {retelling.cost(regret)}")
            say(f"     {retelling.advice(regret, with_cells=True)}\n     {command(regret)}")
        if note := retelling.search_note(hindsight, side):
            say(f"  {note}")


def _play_on_command(save: str, scenario: Scenario, regret: Regret) -> str:
    """It seats a person on the side that was asked, if need be, and names no custom bot."""
    (at, answers), asked = regret.juncture, regret.decision.side
    command = f"skirmish play {for_the_shell(expanded(save))} --at {at}"
    if answers:
        command += f" --answers {answers}"
    if scenario.side(asked).player != HUMAN:
        seats = {x.name: x.player if x.player in PLAYERS else STAND_IN for x in scenario.sides}
        players = (seats | {asked: HUMAN}).values()
        command += f" --players {','.join(players)}"
    return command
