"""`skirmish host`: start a battle on a server, and print its invitations."""

import re
from typing import Annotated

from cyclopts import Parameter

from skirmish import words
from skirmish.cli.arguments import AsJson, Preset, player_names, scenario_argument
from skirmish.cli.output import print_json, say
from skirmish.errors import SkirmishError
from skirmish.files.typed.spelling import quoted
from skirmish.model.players import PLAYERS
from skirmish.online.client import host_battle
from skirmish.online.messages import Clock

_UNITS = {
    spelling: seconds
    for seconds, spellings in {
        1: "s sec secs second seconds",
        60: "m min mins minute minutes",
        3600: "h hr hrs hour hours",
        86_400: "d day days",
    }.items()
    for spelling in spellings.split()
}
_SPAN = re.compile(r"(\d{1,9}(?:\.\d{1,9})?)([a-z]+)")
_LONGEST_CLOCK = 366 * 86_400
_LARGEST_BUDGET = 100_000


def host(
    scenario: str,
    /,
    *,
    server: str,
    players: Annotated[
        str,
        Parameter(
            help=f"Who plays each side, in order and between commas: {', '.join(PLAYERS)}. "
            "One name stands for all. Each human gets an invitation."
        ),
    ] = "human",
    rules: Preset = None,
    budget: int | None = None,
    clock: str | None = None,
    as_json: AsJson = False,
) -> None:
    """Start a battle on a server, and print its invitations.

    Parameters
    ----------
    scenario
        A built-in scenario, a scenario file or a Tiled map. It is sent, with its art.
    server
        The address that `skirmish serve` prints.
    budget
        Lets each player bring a warband of at most so many points, in place of the side's figures.
    clock
        Each player's time for the whole battle, such as 20m or 3d. 10m+30s adds 30s each round.
    """
    if budget is not None and not 1 <= budget <= _LARGEST_BUDGET:
        raise SkirmishError(f"--budget: give a number of points from 1 to {_LARGEST_BUDGET:,}.")
    time = None if clock is None else _clock(clock)
    battle = scenario_argument(scenario, rules)
    hosted = host_battle(server, battle, player_names(players, battle), budget, time)
    if as_json:
        print_json({"title": battle.title, **hosted._asdict()})
        return
    say(f"{battle.title} is on the server. Send each player their own invitation, in private.")
    if budget:
        say(f"Each may add --warband FILE when they first join, with up to {budget} points.")
    for side, invitation in hosted.invitations.items():
        say(f"\n{words.side(side)}:\n  skirmish join {invitation}")
    say(f"\nOnlookers:\n  skirmish join {hosted.watch}")


def _clock(typed: str) -> Clock:
    whole, plus, added = "".join(typed.lower().split()).partition("+")
    seconds, per_round = _seconds(whole), _seconds(added) if plus else 0
    if seconds is None or per_round is None:
        raise SkirmishError(
            f"--clock: {quoted(typed)} is not a time. Give each number its unit (s, m, h or d), "
            "as in 20m, 1h30m or 10m+30s."
        )
    if seconds < 1 or max(seconds, per_round) > _LONGEST_CLOCK:
        raise SkirmishError("--clock: give a time from 1s to 366d, or leave the option out.")
    return Clock(seconds, per_round)


def _seconds(text: str) -> int | None:
    spans = _SPAN.findall(text)
    if not spans or _SPAN.sub("", text) or any(unit not in _UNITS for _, unit in spans):
        return None
    return round(sum(float(number) * _UNITS[unit] for number, unit in spans))
