"""A seat that a bot on this machine plays to the end."""

from collections.abc import Callable

from skirmish.bots.bot import Bot
from skirmish.bots.orders import NO_ORDERS
from skirmish.errors import SkirmishError
from skirmish.files.warbands import Warband
from skirmish.online.client.match import RemoteMatch

PATIENCE_SECONDS = 60
_MOST_TRIES = 20  # at one question


def play_unattended(
    invitation: str,
    bot: Bot | None,
    tell: Callable[[str], object],
    name: str = "",
    warband: Warband | None = None,
) -> RemoteMatch:
    """Returns the match once it is `finished`, and closed. Without a bot it only waits for that.

    Raises SkirmishError if the server stays away for a minute.
    """
    match = RemoteMatch(invitation, name, warband, NO_ORDERS, PATIENCE_SECONDS)
    lost, answered, tries = False, None, 0
    try:
        while not match.finished:
            match.wait(1)
            while notice := match.notice():
                tell(notice)
            if match.link_fault and not lost:
                tell(f"{match.link_fault} Trying again, for up to a minute.")
            lost = bool(match.link_fault)
            if match.rematch:
                raise SkirmishError("A rematch has taken this battle's place. Join again to play.")
            if bot and match.waits_for_human:
                seat = match.seats[match.side]
                answered, tries = seat.view, tries + 1 if seat.view is answered else 0
                if tries > _MOST_TRIES or not seat.view.decision:
                    raise SkirmishError("The server takes no answer. Tell whoever runs it.")
                seat.answer([bot.choose(seat.view, seat.view.decision)])
    finally:
        match.close()
    return match
