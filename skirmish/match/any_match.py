"""What a front end needs of a match, whether it runs in this process or on a server."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Protocol

from skirmish.bots.orders import Orders
from skirmish.match.seat import Seat
from skirmish.model.record import Record
from skirmish.model.scenario import Scenario


class AnyMatch(Protocol):
    """Seats change only within a call that the front end makes, never on another thread.

    What a seat sends may take effect later, in `advance` or `step`. So may what others do, such as
    conceding, even while a person here is being asked.
    """

    orders: Orders
    """The standing orders of the people at this front end."""

    @property
    def scenario(self) -> Scenario: ...

    @property
    def humans(self) -> Sequence[str]:
        """The sides of the people at this front end. Onlookers have none."""

    @property
    def players(self) -> Mapping[str, str]:
        """Who plays each side: `human`, or a bot's name."""

    @property
    def seats(self) -> Mapping[str | None, Seat]:
        """One for each of `humans`, and under None one that holds no secrets."""

    @property
    def waits_for_human(self) -> bool:
        """Whether one of `humans` is to answer now.

        It is False from the moment that a seat sends anything until that has taken effect or been
        refused, so no question is put twice.
        """

    def advance(self) -> bool:
        """Takes in whatever is ready, without waiting, and says whether a seat has changed.

        It may be called at any time. Raises SkirmishError if the battle cannot go on.
        """

    def step(self) -> bool:
        """As `advance`, but it waits. False once a person is to answer, or the battle is over."""

    def notice(self) -> str | None:
        """The next thing to tell the players, if there is any."""

    @property
    def path(self) -> Path | None:
        """The file on this machine that holds the battle, if there is one yet."""

    def save(self, path: Path | None = None) -> Future[Path]:
        """On another thread. Without a path it is a quick save, which replaces no other battle."""

    def would_lose(self, path: Path) -> bool:
        """Whether saving there would replace anything but an earlier state of this battle."""

    def close(self) -> Path | None:
        """Leaves the battle so that it can be taken up again, and says what file holds it."""

    def replay(self) -> Record:
        """What has happened, as anyone may see it."""
