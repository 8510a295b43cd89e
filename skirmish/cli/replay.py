"""`skirmish replay`: watch a saved battle, check it against the rules, or export it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from skirmish.cli import ExitStatus
from skirmish.cli.arguments import AsJson
from skirmish.cli.destinations import require_writable
from skirmish.cli.output import print_json, say
from skirmish.engine.tabletop.interventions import interventions
from skirmish.engine.timeline import Timeline
from skirmish.engine.verify import Discrepancy, broken_pledge, first_discrepancy
from skirmish.files.paths import expanded
from skirmish.files.saves import Header, read_header, read_record
from skirmish.files.saves.reading import read_claims
from skirmish.lab import export as exports
from skirmish.lab.export.summary import review_summary
from skirmish.model.events import Answered, Event
from skirmish.model.pledge import Pledge
from skirmish.model.record import Record
from skirmish.model.state import opening_state, state_hash
from skirmish.release import VERSION
from skirmish.words.grammar import counted
from skirmish.words.tabletop import refereed_sentence

if TYPE_CHECKING:
    from skirmish.ui.app import App

_LONGEST_EVENT = 300  # characters; a big battle's order of play runs to pages
_CHANGED = " The file has been changed since it was saved."
_UNFAIR = " Either the file has been changed, or the server did not keep to its commitment."


def replay(
    save: str, /, *, verify: bool = False, export: Path | None = None, as_json: AsJson = False
) -> int:
    """Watch, verify or export a saved battle.

    Parameters
    ----------
    save
        A .skirmish file.
    verify
        Run the rules over the recorded answers, and compare. Check a remote battle's dice against
        the server's commitment. Exits with 1 if anything differs.
    export
        Write an animation (OUT.gif) or a chronicle (OUT.md).
    """
    if verify:
        claims = read_claims(save)
        if fault := broken_pledge(claims):
            _report_pledge(save, claims, fault, as_json)
            return ExitStatus.CHECK_FAILED
        if found := first_discrepancy(claims):
            _report(save, claims, found, as_json)
            return ExitStatus.CHECK_FAILED
    record = read_record(save)
    if not (verify or export or as_json):
        return _watch(record) or ExitStatus.DONE
    if export:
        require_writable("--export", expanded(export))
        exports.export(record, export)
    if as_json:
        verdict = {"verified": True} | _fair_dice(record, True) if verify else {}
        print_json(full_summary(save, record) | verdict)
        return ExitStatus.DONE
    if verify:
        actions = counted(len(record.actions), "action")
        say(f"{save}: verified. The rules give the same {actions}.{_releases(record)}")
        if record.scenario.stock:
            say(refereed_sentence(record))
        if record.pledge:
            say(fair_dice_sentence(record, record.pledge))
    if export:
        say(f"Wrote {export}.")
    return ExitStatus.DONE


def _watch(record: Record) -> int | None:
    from skirmish.cli.windowed import open_window

    def begin(app: "App") -> None:
        from skirmish.ui.replay import ReplayScreen  # late: only the viewer needs pygame

        app.push(ReplayScreen(app, record))

    return open_window(begin)


def full_summary(save: str, record: Record) -> dict[str, Any]:
    """What `--json` prints of a battle that was read from that file."""
    timeline = Timeline(record)
    seen = {"state_hash": state_hash(timeline.end), "review": review_summary(timeline)}
    return _summary(save, record) | seen


def fair_dice_sentence(record: Record, pledge: Pledge) -> str:
    """For a record that has been verified."""
    sides = ", ".join(pledge.contributions) or "no player"
    sentence = (
        f"Every die and card follows from the server's commitment, {pledge.commitment}, and the "
        f"contributions of {sides}"
    )
    if record.reseeds:
        return f"{sentence}, up to action {min(record.reseeds)}. Then it went on with other dice."
    return f"{sentence}."


def _fair_dice(record: Record, verified: bool | None = None) -> dict[str, Any]:
    if record.pledge is None:
        return {}
    pledge = msgspec.to_builtins(record.pledge)
    covered = {"actions": min(record.reseeds, default=len(record.actions))}
    return {"fair_dice": pledge | covered | ({} if verified is None else {"verified": verified})}


def _summary(save: str, record: Record) -> dict[str, Any]:
    written, header = read_header(save), Header.of(record)
    return (
        {
            "format": written.format,
            "release": record.release,
            "title": header.title,
            "seed": record.seed if header.finished else None,  # it gives away every hand and die
            "players": written.players,
            "actions": header.actions,
            "rounds": header.round,
            "finished": header.finished,
            "winner": header.winner,
        }
        | _fair_dice(record)
        | _refereed(record)
    )


def _refereed(record: Record) -> dict[str, Any]:
    return {"refereed": interventions(record)._asdict()} if record.scenario.stock else {}


def _report_pledge(save: str, record: Record, fault: str, as_json: bool) -> None:
    if as_json:
        failure = {"state_hash": None, "verified": False, "broken_pledge": fault}
        print_json(_summary(save, record) | failure | _fair_dice(record, False))
    else:
        say(f"{save}: the dice do not pass their check, since {fault}.")


def _report(save: str, record: Record, found: Discrepancy, as_json: bool) -> None:
    if not record.finished:
        state = opening_state(record.scenario)
        recorded, expected = (
            e and e.seen_by(None, state) for e in (found.recorded, found.expected)
        )
        found = found._replace(recorded=recorded, expected=expected)
    if as_json:
        where = msgspec.to_builtins(found._asdict()) | {"release": VERSION}
        failure = {"state_hash": None, "verified": False, "discrepancy": where}
        print_json(_summary(save, record) | failure | _fair_dice(record, False))
        return
    say(
        f"{save}: action {found.action}, in round {max(found.round, 1)}, is not what the rules "
        f"give.{_releases(record) or (_UNFAIR if record.pledge else _CHANGED)}"
    )
    if isinstance(found.recorded, Answered) and found.expected is None:
        say(f"  recorded: {_shown(found.recorded)}\n  The rules do not offer that answer there.")
    elif found.recorded or found.expected:
        say(f"  recorded: {_shown(found.recorded)}\n  expected: {_shown(found.expected)}")
    else:
        say("  The count of dice rolled before it is wrong: an action may be missing, or repeated.")


def _shown(event: Event | None) -> str:
    text = msgspec.json.encode(event).decode() if event else "nothing more"
    return text if len(text) <= _LONGEST_EVENT else f"{text[:_LONGEST_EVENT]}..."


def _releases(record: Record) -> str:
    if record.release == VERSION:
        return ""
    return (
        f" It was saved by release {record.release}, and this is release {VERSION}, whose rules "
        "may differ. It can be watched and played on either way."
    )
