"""The command line. Each command is a function in its own module, imported when it is run.

A command returns None or an exit status, and raises SkirmishError for bad input.
"""

import errno
import os
import sys
from collections.abc import Sequence
from enum import IntEnum

from cyclopts import App, CycloptsError, Parameter

from skirmish.cli.output import complain, drop_unwritable_output, prepare_streams
from skirmish.errors import SkirmishError
from skirmish.files.atomic import mend_for
from skirmish.files.inputs import noting_inputs
from skirmish.files.typed.spelling import quoted, suggestion
from skirmish.release import VERSION

# Each command's `module:function`, and its line in the help.
COMMANDS = {
    "play": ("play:play", "Start or resume a battle."),
    "campaign": ("campaign:campaign", "Start or resume a campaign."),
    "replay": ("replay:replay", "Watch, verify or export a saved battle."),
    "review": ("review:review", "Say what luck did in a battle, and which decisions cost most."),
    "check": ("check:check", "Load a scenario, map or save, and say what is in it."),
    "render": ("render:render", "Draw a scenario, map or save as a picture."),
    "odds": ("odds:odds", "Work out the exact odds of one strike, shot or spell."),
    "simulate": ("simulate:simulate", "Let computer players fight many battles."),
    "compare": ("compare:compare", "Fight the same battles under different rules or figures."),
    "list": ("listing:listing", "List the scenarios, maps, profiles, weapons, spells and more."),
    "generate": ("generate:generate", "Write a Tiled map that is a whole battle."),
    "new": ("new:new", "Write a folder in which to make maps and scenarios."),
    "pack": ("pack:pack", "Make one file of a scenario or campaign, and all that it names."),
    "serve": ("serve:serve", "Run a server for battles between friends."),
    "host": ("host:host", "Start a battle on a server, and print its invitations."),
    "join": ("join:join", "Take the seat to which an invitation leads."),
}


class ExitStatus(IntEnum):
    DONE = 0
    CHECK_FAILED = 1
    BAD_INPUT = 2
    OUR_FAULT = 70
    # As a shell reports a process that SIGINT or SIGPIPE ended.
    INTERRUPTED = 130
    PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command, and returns its exit status. With no arguments, opens the menu."""
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    prepare_streams()
    try:
        with noting_inputs():
            status = _run(list(sys.argv[1:] if arguments is None else arguments) or ["play"])
        sys.stdout.flush()
    except KeyboardInterrupt:
        return ExitStatus.INTERRUPTED
    except BrokenPipeError:
        return ExitStatus.PIPE_CLOSED
    except Exception as error:
        if os.environ.get("SKIRMISH_DEBUG"):
            raise
        return _report(error)
    finally:
        drop_unwritable_output()
    return status


def _run(arguments: list[str]) -> int:
    name = arguments[0]
    if name not in (*COMMANDS, "--help", "-h", "--version"):
        raise SkirmishError(
            f"there is no command {quoted(name)}. {suggestion(name, COMMANDS)}\n"
            "To play a scenario or a map, use: skirmish play FILE"
        )
    try:
        command, bound, _ = _app().parse_args(arguments, print_error=False, exit_on_error=False)
    except CycloptsError as error:
        usage = f"skirmish {name} --help" if name in COMMANDS else "skirmish --help"
        raise SkirmishError(f"{error}\nFor the usage, run: {usage}") from None
    status = command(*bound.args, **bound.kwargs)
    return status if isinstance(status, int) else ExitStatus.DONE


def _app() -> App:
    app = App(
        name="skirmish",
        help="A miniatures skirmish game. With no command, it opens the menu.",
        version=VERSION,
        default_parameter=Parameter(negative=()),
        verbose=False,
    )
    for order, (name, (function, summary)) in enumerate(COMMANDS.items()):
        app.command(f"{__name__}.{function}", name=name, help=summary, sort_key=order)
    return app


def _report(error: Exception) -> ExitStatus:
    match error:
        case SkirmishError():
            complain(str(error))
        case OSError(filename=str(file), strerror=str(cause)):
            complain(f"{file}: {cause}. Check the name, the folder and the room on the disk.")
        case OSError(errno=errno.ENOSPC | errno.EDQUOT | errno.EFBIG):
            complain(f"the output was not written in full ({error.strerror}). {mend_for(error)}")
        case OSError(errno=errno.EBADF | errno.EIO):
            complain(
                f"the input or output is closed ({error.strerror}). Run this in a terminal, or "
                "send its output to a file."
            )
        case MemoryError():
            complain("there is not enough memory for this. Try a smaller map or fewer figures.")
        case _:
            complain(
                f"something went wrong in Skirmish itself ({type(error).__name__}: {error}).\n"
                "Please report it. With SKIRMISH_DEBUG=1 set, the same command shows where."
            )
            return ExitStatus.OUR_FAULT
    return ExitStatus.BAD_INPUT
