"""Asks how each of the player's battles stands, without holding up the window."""

from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from skirmish.errors import SkirmishError
from skirmish.online.client import joined_battles, look_at
from skirmish.online.messages import Phase, Welcome
from skirmish.ui.online.background import in_background
from skirmish.ui.online.home_server import HomeServer
from skirmish.ui.online.notebook import HostedBattle, read_notes

_EVERY_SECONDS = 30


class ListedBattle(NamedTuple):
    """A battle that the player has joined or hosts."""

    invitation: str
    title: str
    hosted: HostedBattle | None
    news: Welcome | SkirmishError | None = None
    """None until its server has answered, or while that is the window's own and is closed."""

    @property
    def waits(self) -> bool:
        return isinstance(self.news, Welcome) and self.news.waits_for_you

    @property
    def is_over(self) -> bool:
        if isinstance(self.news, Welcome):
            return self.news.seating.phase is Phase.OVER
        return bool(self.hosted and self.hosted.over)


class RollCall:
    """It contacts only servers on which the player has joined or started a battle."""

    def __init__(self, server: HomeServer) -> None:
        self._server, self._since = server, 0.0
        notes = read_notes()
        titles = {each.invitation: each.title for each in joined_battles()}
        titles |= {each.own: each.title for each in reversed(notes.hosted.values())}
        self.battles = {
            url: ListedBattle(url, title, notes.hosted_with(url)) for url, title in titles.items()
        }
        self._asking: dict[str, Future[Welcome]] = {}
        self._ask()

    @property
    def waiting(self) -> int:
        return sum(each.waits for each in self.battles.values())

    def is_closed(self, battle: ListedBattle) -> bool:
        """Whether its server is the window's own, and is not open to its players."""
        hosted = battle.hosted
        return bool(hosted and hosted.here and not self._server.serves(hosted.shared))

    def update(self, seconds: float) -> bool:
        """Says whether any news has come."""
        self._since += seconds
        if self._since > _EVERY_SECONDS:
            self._ask()
        answered = [url for url, job in self._asking.items() if job.done()]
        for url in answered:
            news: Welcome | SkirmishError
            try:
                news = self._asking.pop(url).result()
            except SkirmishError as error:
                news = error
            self.battles[url] = self.battles[url]._replace(news=news)
        return bool(answered)

    def _ask(self) -> None:
        self._since = 0
        for url, battle in self.battles.items():
            if not (battle.is_over or url in self._asking or self.is_closed(battle)):
                self._asking[url] = in_background(partial(look_at, url))
