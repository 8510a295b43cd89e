"""`skirmish join`: take a seat at a remote battle, in the window, in the terminal or by a bot."""

from contextlib import suppress
from pathlib import Path

from skirmish.bots.bot import Bot
from skirmish.bots.driver import bot_for_seat
from skirmish.cli import ExitStatus
from skirmish.cli.arguments import AsJson, player_named
from skirmish.cli.destinations import require_writable
from skirmish.cli.join_list import list_joined
from skirmish.cli.output import complain, print_json
from skirmish.cli.replay import full_summary
from skirmish.engine.stream import fresh_seed
from skirmish.errors import SkirmishError
from skirmish.files import saves
from skirmish.files.paths import expanded, is_file
from skirmish.files.typed.spelling import quoted
from skirmish.files.warbands import Warband, read_warband, saved_as
from skirmish.model.players import BOTS
from skirmish.model.scenario import HUMAN
from skirmish.online.client import RemoteMatch, look_at
from skirmish.online.client.audit import verdict_on_the_dice
from skirmish.online.client.connection import UnreachableError
from skirmish.online.client.shelving import save_id
from skirmish.online.client.unattended import play_unattended
from skirmish.online.invitations import Admits, read_invitation
from skirmish.online.messages import Phase


def join(
    invitation: str | None = None,
    /,
    *,
    text: bool = False,
    player: str | None = None,
    name: str = "",
    warband: str | None = None,
    save: Path | None = None,
    force: bool = False,
    as_json: AsJson = False,
) -> int | None:
    """Take the seat to which an invitation leads.

    Parameters
    ----------
    invitation
        From whoever hosts the battle. Without one, the battles that you have joined are listed.
    text
        Play in the terminal instead of a window.
    player
        A bot, built in or module:Class, plays the seat to the end, and prints what replay --json
        would.
    name
        What the other players see you called.
    warband
        A warband file, or a saved warband's name, to bring to a battle that has a budget.
    save
        Also write the finished battle to this file. It goes into your library in any case.
    force
        Let --save replace a file that holds something else.
    """
    if invitation is None:
        if player or name or warband or save:
            raise SkirmishError("Name an invitation to join. Alone, `skirmish join` lists yours.")
        list_joined(as_json)
        return None
    if text and (player or as_json):
        raise SkirmishError("--text is for a person. Leave it out, or --player and --json.")
    watches = read_invitation(invitation).admits is Admits.WATCH
    if watches and warband:
        raise SkirmishError("--warband: this invitation is only to watch. Ask for one to a seat.")
    bot, band = _bot(player), _warband(warband)
    ending = _Ending(save and expanded(save), force)
    ending.require_room(invitation)
    if bot or (watches and as_json):
        match = play_unattended(invitation, bot, complain, name, band)
    elif text:
        from skirmish.cli.text.remote import join_text

        join_text(RemoteMatch(invitation, name, band), ending.keep)
        return ending.status
    else:
        from skirmish.cli.windowed import open_window

        status = open_window(lambda app: app.navigator.join(invitation, name, band))
        if status or not (save or as_json):
            return status
        if look_at(invitation).seating.phase is not Phase.OVER:
            raise SkirmishError("The battle is not over, so there is no record. Join again later.")
        match = play_unattended(invitation, None, complain)
    path = ending.keep(match) or match.save().result()
    if match.dice_fault:
        complain(verdict_on_the_dice(match.dice_fault))
    if player or as_json:
        print_json(full_summary(str(path), saves.read_record(path)))
    return ending.status


class _Ending:
    """What `--save` and the exit status make of a finished battle."""

    def __init__(self, path: Path | None, force: bool) -> None:
        self.status = ExitStatus.DONE
        self._path, self._force = path, force

    def require_room(self, invitation: str) -> None:
        """Now, and not after an hour's play."""
        if self._path is None:
            return
        require_writable("--save", self._path, battle=True)
        if self._is_guarded(self._path):
            battle_id = None
            with suppress(SkirmishError):
                battle_id = saves.read_header(self._path).id
            with suppress(UnreachableError):
                if not battle_id or battle_id != save_id(look_at(invitation).commitment):
                    raise self._refusal()

    def keep(self, match: RemoteMatch) -> Path | None:
        """Only the first game goes to `--save`. Rematches are in the library."""
        if match.dice_fault:
            self.status = ExitStatus.CHECK_FAILED
        path = self._path
        if path and self._is_guarded(path) and match.would_lose(path):
            raise self._refusal()
        self._path = None
        return match.save(path).result() if path else match.path

    def _is_guarded(self, path: Path) -> bool:
        return not self._force and is_file(path) and path.stat().st_size > 0

    def _refusal(self) -> SkirmishError:
        return SkirmishError(
            f"--save: {self._path} holds something other than this battle, so it is not replaced. "
            "Choose another name, or add --force."
        )


def _bot(player: str | None) -> Bot | None:
    if player is None:
        return None
    if (name := player_named(player.strip(), "--player")) == HUMAN:
        raise SkirmishError(
            f"--player: name {', '.join(BOTS)} or module:Class. To play yourself, leave it out."
        )
    return bot_for_seat(name, fresh_seed(), 0)


def _warband(typed: str | None) -> Warband | None:
    if typed is None:
        return None
    path = expanded(typed)
    warband = read_warband(path) if is_file(path) else saved_as(typed)
    if warband is None:
        raise SkirmishError(
            f"--warband: {quoted(typed)} is neither a file nor a saved warband. Check the name."
        )
    if not warband.figures:
        raise SkirmishError(
            f"--warband: {quoted(typed)} has no figures. Add some, or leave it out."
        )
    return warband
