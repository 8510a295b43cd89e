"""A way from the menu to each screen and dialog, since chance alone seldom gets far."""

from concurrent.futures import Future
from unittest.mock import patch

from msgspec.structs import replace

from skirmish.campaign.run import Outcome
from skirmish.files.saves import save_folder
from skirmish.match import Match
from skirmish.match.tabletop import TabletopMatch
from skirmish.model.decisions import Kind
from skirmish.online.client import LinkState, RemoteMatch
from skirmish.online.messages import Clock
from skirmish.ui.campaign.worker import in_turn
from skirmish.ui.dialogs import Dialog
from skirmish.ui.online.table import TableScreen
from tests.campaign.staging import fresh_run
from tests.ui.campaign.staging import in_camp, retreat, shelve
from tests.ui.monkeying.stage import FOREIGN_MAP, Stage


def keys(*names):
    return lambda stage: stage.press(*names)


def drop(name):
    return lambda stage: stage.drop(stage.folder / name)


def enter(words):
    def step(stage):
        stage.press("ctrl+a")
        stage.type(words)
        stage.press("return")

    return step


def until(wanted):
    return lambda stage: stage.until(wanted)


def control(id):
    return lambda stage: stage.until(lambda: stage.screen.controls.with_id(id))


def cell(*at):
    def step(stage):
        stage.until(lambda: stage.screen.display.board.steady)
        stage.click(stage.screen.display.board.point_of(at))

    return step


def breaks(owner, name):
    return lambda stage: stage.breaks(owner, name)


def pretends(owner, name, value):
    return lambda stage: stage.for_a_moment.enter_context(
        patch.object(owner, name, value, create=True)
    )


def reads_as(owner, name, value):
    """Whatever the object itself sets it to."""
    return pretends(owner, name, property(lambda _: value, lambda *_: None))


def asked(stage):
    stage.until(lambda: stage.screen.display.skip() or stage.screen.picker)
    stage.wait(1)


def over(stage):
    stage.until(lambda: stage.screen.display.skip() or stage.screen.ended)
    stage.wait(1)


def plays_until(wanted):
    """It gives the first answer to each question."""

    def reached(stage):
        asked(stage)
        if wanted(stage.screen):
            return True
        stage.press("1")
        return False

    return lambda stage: stage.until(lambda: reached(stage))


def autosaves(stage):
    """One of a battle that is over, and one of a battle that is not."""
    stage.follow((*DUEL, *CONCEDED, lambda _: stage.app.home()))
    stage.follow((*DUEL, keys("h"), lambda _: stage.app.home()))


def shelves(stage):
    stage.run = shelve(in_camp())


def shelves_an_ended_run(stage):
    stage.run = shelve(replace(fresh_run(), end=Outcome.LOST))


def resumes(stage):
    stage.click(("resume", stage.run))


def dawdles(stage):
    """Keeps a run from opening."""
    gate = Future()
    stage.for_a_moment.callback(gate.set_result, None)
    in_turn(stage.app, gate.result)


def spoils_the_battle(stage):
    stage.app.home()
    stage.finish_jobs()
    for path in stage.run.rglob("*.skirmish*"):
        path.write_text("spoilt")


def holds_the_server(stage):
    stage.for_a_moment.enter_context(stage.app.navigator.lobby._server._lock)


def invites(stage):
    stage.click(("copy", "blue"))
    stage.friend(stage.clipboard[-1])


def is_invited(stage):
    hosted = stage.duel()
    stage.friend(hosted.invitations["blue"])
    stage.clipboard.append(hosted.invitations["red"])


def friend_concedes(stage):
    stage.until(lambda: stage.friends[0].started)
    stage.friends[0].seats["blue"].concede()


def has_the_record(stage):
    stage.until(lambda: stage.screen.match.finished)


def friend_is_late(stage):
    stage.pass_the_turn(stage.sit_down(clock=Clock(1)))
    stage.until(lambda: stage.screen.controls.with_id("claim"))


def crashes(stage):
    with patch.object(stage.app, "run"):
        stage.app.last_words("It went wrong.")


BACK, DONE = keys("escape"), Stage.finish_jobs
TURN = plays_until(lambda screen: screen.view.decision.kind is Kind.ACT)
AIM = plays_until(lambda screen: screen.view.decision.kind in (Kind.AIM, Kind.DEFENCE))
QUICK = ("Quick battle",)
BUILD = (*QUICK, "Build")
DUEL = (drop("skirmish.toml"), "Fight", TURN)
CONCEDED = (BACK, "Concede", "Concede", over)
REPLAY = (drop("over.skirmish"),)
REFEREE = (drop("skirmish.toml"), "Set up", "Referee", "Fight")
RULINGS = (*REFEREE, "Rulings")
CAMPAIGNS = (shelves, "Campaigns")
CAMP = (*CAMPAIGNS, resumes, DONE)
ROAD = (*CAMP, ("pick", 0), ("pick", 0), "onward", DONE)
MUSTER = (*ROAD, ("contract", 0), DONE)
CONTRACT = (*MUSTER, "done", DONE)
BOOK = (*CAMP, "book")
HOST = ("friends", "host")
PORT = (*HOST, "own scenario", "address", enter("skirmish.toml"), "start")
ROOM = (*PORT, "Other computers", control(("copy", "blue")))
TABLE = (*ROOM, invites, until(TableScreen))
JOIN = (is_invited, "friends", "join", ("invitation", "paste"))
ENDED = (*TABLE, friend_concedes, over, has_the_record)
CLOSED = (*ROOM, BACK, "close port", control("host"))

ROUTES = {
    "menu": (),
    "quit": (BACK,),
    "crash": (crashes,),
    "open": ("open",),
    "bad file": (drop("bad.toml"),),
    "rules": ("rules",),
    "look up": ("rules", "look up"),
    "settings": ("settings",),
    "key": ("settings", ("key", "battle.undo")),
    "lessons": ("lessons",),
    "lesson": ("lessons", "Fight"),
    "scenarios": ("scenarios",),
    "file": (drop("skirmish.toml"),),
    "set-up": (drop("skirmish.toml"), "Set up"),
    "seed": (drop("skirmish.toml"), "Set up", "Seed"),
    "table of results": (drop("crt.toml"), "Set up", "own table"),
    "quick battle": QUICK,
    "own map": (*QUICK, "My own"),
    "deployment": (*QUICK, "Deploy"),
    "warband": BUILD,
    "kit": (*BUILD, ("figure", 0)),
    "figure name": (*BUILD, ("figure", 0), "name"),
    "warband left": (*BUILD, ("dismiss", 0), BACK),
    "warbands": (*BUILD, "load"),
    "warband file": (*BUILD, "load", "Another file"),
    "warband name": (*BUILD, "save"),
    "warband replaced": (*BUILD, "save", enter("A"), ("dismiss", 0), "save", enter("A")),
    "map import": (drop(FOREIGN_MAP),),
    "map left": (drop(FOREIGN_MAP), keys("up", "2"), "back"),
    "map name": (drop(FOREIGN_MAP), "save"),
    "map replaced": (drop(FOREIGN_MAP), "save", enter("../bad")),
    "battle": ("fight", asked),
    "duel": DUEL,
    "hot seat": (drop("skirmish-for-two.toml"), "Fight"),
    "orders": ("fight", asked, keys("o")),
    "more": (drop("armed.toml"), "Fight", TURN, "More"),
    "narration": (drop("opposed.toml"), "Fight", AIM, "narrate"),
    "pause": (*DUEL, BACK),
    "objectives": (*DUEL, BACK, "Objectives"),
    "legend": (*DUEL, BACK, "Legend"),
    "concede": (*DUEL, BACK, "Concede"),
    "save": (*DUEL, BACK, "Save as"),
    "save replaced": (*DUEL, BACK, "Save as", "OK"),
    "not saved": (*DUEL, BACK, breaks(Match, "close"), "Leave"),
    "saved elsewhere": (*DUEL, BACK, pretends(Match, "close", lambda _: save_folder()), "Leave"),
    "halted": (*DUEL, breaks(Match, "answer"), keys("h")),
    "reload": (*DUEL, plays_until(lambda screen: screen.view.state.round > 1), keys("ctrl+r")),
    "report": (*DUEL, *CONCEDED, "report"),
    "replay": REPLAY,
    "replay menu": (*REPLAY, BACK),
    "play on": (*REPLAY, "Play on"),
    "review": (*REPLAY, "Review"),
    "costly decision": (*REPLAY, "Review", control("play on"), "Play on"),
    "export": (*REPLAY, "Export"),
    "exported": (*REPLAY, "Export", "A chronicle", DONE),
    "library": ("library",),
    "rename": ("library", "name"),
    "delete": ("library", "delete"),
    "clear out": (autosaves, "library", "clear out"),
    "clear all": (autosaves, "library", "clear out", "All of them"),
    "referee": REFEREE,
    "unplayable": (*REFEREE, breaks(TabletopMatch, "enter"), "rest"),
    "rulings": RULINGS,
    "stock": (*RULINGS, "Add"),
    "referee's line": (*RULINGS, "Narrate"),
    "referee's end": (*RULINGS, "End"),
    "health": (*RULINGS, "Health", cell(1, 1)),
    "return": (*RULINGS, "Remove", cell(1, 1), "Health", cell(0, 0)),
    "campaigns": CAMPAIGNS,
    "campaign file": (*CAMPAIGNS, "browse"),
    "campaign deleted": (*CAMPAIGNS, "Delete"),
    "founding": ("Campaigns", "found"),
    "opening": (*CAMPAIGNS, dawdles, resumes),
    "story": (drop("tale.toml"), DONE),
    "camp": CAMP,
    "ending": (shelves_an_ended_run, "Campaigns", resumes, DONE),
    "member": (*CAMP, ("member", "member-1")),
    "gear": (*CAMP, "Sword"),
    "book": BOOK,
    "book name": (*BOOK, "export"),
    "book exported": (*BOOK, "export", "OK"),
    "book replaced": (*BOOK, "export", "OK", "OK", "export", "OK"),
    "road": ROAD,
    "muster": MUSTER,
    "contract": CONTRACT,
    "contract spoilt": (*CONTRACT, spoils_the_battle, "Campaigns", resumes, DONE),
    "retreat": (*CONTRACT, BACK, "Retreat"),
    "campaign report": (*CONTRACT, retreat, DONE, "Battle report", DONE),
    "friends": ("friends",),
    "host": HOST,
    "host's scenarios": (*HOST, "all scenarios"),
    "host's file": (*HOST, "own scenario"),
    "port": PORT,
    "setting up": (*PORT, holds_the_server, "This computer only"),
    "room": ROOM,
    "address": (*ROOM, "other host"),
    "forget": (*ROOM, BACK, ("forget", 0)),
    "closing": (*ROOM, BACK, holds_the_server, "close port"),
    "reopen": (*CLOSED, ("battle", 0)),
    "reopening": (*CLOSED, ("battle", 0), holds_the_server, "Open it"),
    "table": TABLE,
    "invitations": (*TABLE, "menu", "Invitations"),
    "unsent": (
        *TABLE,
        "menu",
        reads_as(RemoteMatch, "link", LinkState.RECONNECTING),
        reads_as(RemoteMatch, "is_settled", False),
        "Leave the table",
    ),
    "cut off": (*TABLE, breaks(RemoteMatch, "advance"), Stage.wait),
    "unfair dice": (*ENDED, reads_as(RemoteMatch, "dice_fault", "They differ."), Stage.wait),
    "table report": (*ENDED, "report"),
    "overtime": (friend_is_late, "claim"),
    "join": JOIN,
    "guest": (*JOIN, "join", until(TableScreen)),
    "turned away": (*JOIN, lambda stage: stage.others.close(), "join", until(Dialog)),
}
ONE_FOR_EACH_SCREEN = (
    *("menu", "open", "rules", "settings", "key", "lessons", "lesson", "file", "set-up", "seed"),
    *("quick battle", "deployment", "warband", "kit", "map import", "library"),
    *("duel", "pause", "legend", "quit", "report", "replay", "play on", "review"),
    *("referee", "stock", "campaigns", "founding", "opening", "story", "camp", "book", "road"),
    *("muster", "contract", "campaign report", "ending", "friends", "host", "setting up", "room"),
    *("table", "invitations", "table report", "join"),
)
