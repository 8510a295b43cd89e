"""The game's `Navigator`: it builds the screen for each destination."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from skirmish.engine.battle import Battle
from skirmish.engine.tabletop.battle import TabletopBattle
from skirmish.engine.timeline import Timeline
from skirmish.files import saves
from skirmish.files.scenario import load_scenario
from skirmish.files.scenario.map_draft import MapDraft, draft_of
from skirmish.files.scenario.stock import UNSTOCKED, stocked
from skirmish.files.warbands import Warband
from skirmish.lessons import lesson_of, seed_for
from skirmish.match import Match
from skirmish.match.tabletop import TabletopMatch, resumed
from skirmish.model.players import PLAYERS
from skirmish.model.record import Record
from skirmish.model.scenario import STAND_IN, Scenario
from skirmish.ui.battle import BattleScreen
from skirmish.ui.campaign import CampaignsScreen, open_if_campaign, resume
from skirmish.ui.canvas import Callback
from skirmish.ui.foreign import ForeignMapScreen
from skirmish.ui.menus.briefing import FileScreen
from skirmish.ui.menus.lessons import LessonScreen
from skirmish.ui.menus.settings import SettingsScreen
from skirmish.ui.navigator import Navigator, ScenarioSource, Waiting
from skirmish.ui.online.lobby import Lobby
from skirmish.ui.referee import RefereeScreen
from skirmish.ui.replay import ReplayScreen
from skirmish.ui.report import ReportScreen, ReviewScreen
from skirmish.ui.rulebook.screen import RulebookScreen
from skirmish.ui.screen import ScreenHost

_NO_SOURCE = "Only a battle just started from a scenario or a map has files to read again."


class Router(Navigator):
    def __init__(self, app: ScreenHost) -> None:
        self._app = app
        self.lobby = Lobby(app)
        self.own_bots: frozenset[str] = frozenset()
        """Each `module:Class` that the user has named. No other custom bot is ever run."""

    def start_battle(
        self, scenario: Scenario, seed: int | None = None, source: ScenarioSource | None = None
    ) -> None:
        if scenario.stock == UNSTOCKED:
            scenario = stocked(scenario, source.path if source else None)
        kind = TabletopBattle if scenario.is_refereed else Battle
        self.open_match(self._new_match(kind(scenario, seed_for(scenario, seed))), source)

    def play_on(self, battle: Battle) -> None:
        match = self._new_match(battle)
        match.reserve_question()
        self.open_match(match)

    def rematch(self, scenario: Scenario) -> None:
        players = [side.player for side in scenario.sides]
        self.start_battle(scenario.seated([players[-1], *players[:-1]]))

    def open_match(self, match: Match, source: ScenarioSource | None = None) -> None:
        """Shows a match that is already set up, with only the menu beneath it."""
        app = self._app
        if isinstance(match, TabletopMatch):
            screen: BattleScreen = RefereeScreen(app, match)
        else:
            screen = (LessonScreen if lesson_of(match.scenario) else BattleScreen)(app, match)
        if source:
            screen.reload = partial(self._reload, match, source)
        else:
            screen.reload = partial(app.toast, _NO_SOURCE)
        app.home()
        app.push(screen)

    def open_file(self, path: Path) -> None:
        if open_if_campaign(self._app, path):
            return
        if not saves.is_save(path):
            draft = draft_of(path)
            self._app.push(
                ForeignMapScreen(self._app, draft) if draft else FileScreen(self._app, path)
            )
            return
        saved = saves.read_saved(path)
        if saved.record.finished:
            self.open_replay(saved.record)
        else:
            self.open_match(resumed(saved))

    def correct_map(self, draft: MapDraft, use: Callable[[MapDraft], object]) -> None:
        self._app.push(ForeignMapScreen(self._app, draft, use=use))

    def open_replay(self, record: Record, moment: int = 0) -> None:
        self._app.push(ReplayScreen(self._app, record, moment))

    def open_report(self, record: Record, ask_name: Callback, *, replace: bool = False) -> None:
        show = self._app.replace if replace else self._app.push
        show(ReportScreen(self._app, record, ask_name))

    def open_review(
        self, record: Record, timeline: Timeline, watch: Callable[[int], object]
    ) -> Callback:
        show = partial(self._app.push, ReviewScreen(self._app, record, timeline, watch))
        show()
        return show

    def open_rules(self, topic: str = "") -> None:
        if not isinstance(self._app.screen, RulebookScreen):
            self._app.push(RulebookScreen(self._app, topic))

    def open_settings(self) -> None:
        self._app.push(SettingsScreen(self._app))

    def open_campaigns(self) -> None:
        self._app.push(CampaignsScreen(self._app))

    def resume_campaign(self, folder: Path) -> None:
        resume(self._app, folder)

    def open_friends(self) -> None:
        self.lobby.open()

    def join(self, invitation: str, name: str = "", warband: Warband | None = None) -> None:
        self.lobby.join(invitation, name, warband)

    def roll_call(self) -> Waiting:
        return self.lobby.roll_call()

    def _new_match(self, battle: Battle) -> Match:
        if isinstance(battle, TabletopBattle):
            return TabletopMatch(battle)
        allowed, sides = self.own_bots.union(PLAYERS), battle.scenario.sides
        players = [side.player if side.player in allowed else STAND_IN for side in sides]
        return Match(battle, players)

    def _reload(self, match: Match, source: ScenarioSource) -> None:
        edited = load_scenario(source.path, source.rules)
        if match.scenario.is_refereed:
            edited = stocked(edited, source.path)

        def restart() -> None:
            self.open_match(match.again(edited), source)
            self._app.toast(f"Reloaded {source.path.name}.")

        if match.seats[None].view.state.round > 1:
            question = f"Read {source.path.name} again, and start from the first round?"
            self._app.confirm("Reload", question, "Reload", restart)
        else:
            restart()
