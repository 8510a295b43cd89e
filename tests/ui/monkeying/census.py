"""Every screen and dialog, found in the code so that a new one cannot be missed."""

import ast
import importlib
import pkgutil
import sys
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from traceback import walk_stack
from unittest.mock import patch

import skirmish.ui
from skirmish.ui.app import App
from skirmish.ui.campaign.journey import JourneyScreen
from skirmish.ui.screen import Screen

UI = Path(skirmish.ui.__file__).parent
# One of these says something else in each place that opens it, so each place counts.
COMMON_DIALOGS = ("Dialog", "ListDialog", "TextDialog", "WaitDialog", "FileChooser")
SHORTHANDS = ("tell", "confirm", "ask_text")  # the app's, for the same


@cache
def screen_classes():
    for module in pkgutil.walk_packages(skirmish.ui.__path__, "skirmish.ui."):
        importlib.import_module(module.name)
    kinds = [Screen]
    for kind in kinds:
        kinds += kind.__subclasses__()
    return {kind for kind in kinds[1:] if kind.__module__.startswith("skirmish.")}


@cache
def openers():
    """The name of each call that opens a common dialog, by its file and line."""
    found = {}
    for path in UI.rglob("*.py"):
        for function in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(function, ast.FunctionDef):
                calls = sorted(filter(opens_a_dialog, ast.walk(function)), key=lambda x: x.lineno)
                for number, call in enumerate(calls, 1):
                    name = f"{path.relative_to(UI).as_posix()} {function.name}"
                    found[str(path), call.lineno] = name + f" {number}" * (len(calls) > 1)
    shorthands = [f"app.py {name}" for name in SHORTHANDS]
    return {place: name for place, name in found.items() if name not in shorthands}


def opens_a_dialog(node):
    match node:
        case ast.Call(func=ast.Name(id=name)):
            return name in COMMON_DIALOGS
        case ast.Attribute(value=owner, attr=name) if name in SHORTHANDS:
            return ast.unparse(owner).endswith(("app", "self"))
    return False


def pages():
    """What a run's one screen turns to."""
    screen_classes()
    modules = [
        each for name, each in sys.modules.items() if name.startswith("skirmish.ui.campaign.")
    ]
    names = {name for module in modules for name in vars(module) if name.endswith("Page")}
    return names - {"JourneyPage"}  # their protocol


def screens():
    return {kind.__name__ for kind in screen_classes()} | pages()


def everything():
    return screens() | set(openers().values())


def names_of(screen):
    """Those in `everything` that it answers to, if it was made while `noting_openers`."""
    page = type(screen.page).__name__ if isinstance(screen, JourneyScreen) else None
    return {type(screen).__name__, page, getattr(screen, "opener", None)} - {None}


@contextmanager
def noting_openers():
    make = Screen.__init__

    def made(screen, app):
        make(screen, app)
        if type(screen).__name__ in COMMON_DIALOGS:
            places = map(opener_at, (frame for frame, _ in walk_stack(sys._getframe())))
            screen.opener = next(filter(None, places), None)

    def noting(shorthand):
        """It notes where it is named, since a button may call it later."""

        def opening(app, opener, *arguments, **named):
            shorthand(app, *arguments, **named)
            app.screen.opener = opener

        return property(lambda app: partial(opening, app, opener_at(sys._getframe(1))))

    shorthands = {name: noting(getattr(App, name)) for name in SHORTHANDS}
    with patch.object(Screen, "__init__", made), patch.multiple(App, **shorthands):
        yield


def opener_at(frame):
    return openers().get((frame.f_code.co_filename, frame.f_lineno))
