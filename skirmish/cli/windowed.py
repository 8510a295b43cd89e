"""Opening the window for a command."""

import gc
import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from skirmish.cli.output import complain
from skirmish.errors import SkirmishError

if TYPE_CHECKING:
    from skirmish.ui.app import App


def open_window(begin: Callable[["App"], object] | None = None) -> int | None:
    """Runs the window until it closes. `begin` may put a screen on top of the menu."""
    from skirmish.ui.window import require_display

    require_display()  # first, since plain pygame could not even import the rest
    from skirmish.cli import ExitStatus
    from skirmish.ui.app import App
    from skirmish.ui.crash import salvage
    from skirmish.ui.menus.main import MainMenu

    gc.freeze()  # the modules live for ever, and each later collection can pass them by
    app = App()
    try:
        app.push(MainMenu(app))
        if begin:
            begin(app)
        app.run()
    except (SkirmishError, KeyboardInterrupt):
        app.quit()
        raise
    except Exception as error:
        message = salvage(error, app.screens)
        complain(message)
        if os.environ.get("SKIRMISH_DEBUG"):
            raise
        app.last_words(message)
        return ExitStatus.OUR_FAULT
    finally:
        app.window.destroy()
        gc.unfreeze()
    return None
