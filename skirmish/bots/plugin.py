"""A user's own bot, and clear errors for all that can go wrong with one."""

import reprlib
import sys
from importlib import import_module, invalidate_caches
from pathlib import Path
from traceback import extract_tb
from typing import Any

from skirmish.engine.view import View
from skirmish.errors import SkirmishError
from skirmish.model.decisions import Decision
from skirmish.model.options import Option

_FAULTS = (Exception, SystemExit)  # Ctrl-C passes through
_OPTIONS_SHOWN = 5


class PluggedBot:
    """`module:Class`, built as `Class(seed)`. The module may lie in the working directory."""

    def __init__(self, name: str, seed: int) -> None:
        self._name = name
        build = self._find()
        try:
            self._bot = build(seed)
        except _FAULTS as fault:
            raise self._error(
                f"building it raised {_described(fault)}. It must take one argument, the seed."
            ) from fault
        if not callable(getattr(self._bot, "choose", None)):
            raise self._error("it cannot choose. Give it a method choose(self, view, decision).")

    def choose(self, view: View, decision: Decision) -> Option:
        asked = f"{decision.figure}'s {decision.kind} decision in round {view.state.round}"
        try:
            answer = self._bot.choose(view, decision)
        except _FAULTS as fault:
            raise self._error(
                f"asked for {asked}, it raised {_described(fault)}. Mend its choose method."
            ) from fault
        for option in decision.options:
            if type(answer) is type(option) and _same(answer, option):
                return option
        examples = ", ".join(map(str, decision.options[:_OPTIONS_SHOWN]))
        more = ", ..." * (len(decision.options) > _OPTIONS_SHOWN)
        mend = f"Return one of the objects in decision.options ({examples}{more})."
        if isinstance(answer, str):
            mend = "Return the object from decision.options itself, not its text."
        raise self._error(f"asked for {asked}, it answered {reprlib.repr(answer)}. {mend}")

    def _find(self) -> Any:
        module_name, _, class_name = self._name.partition(":")
        if not all(word.isidentifier() for word in (*module_name.split("."), class_name)):
            raise self._error("that is not a bot's name. Write module:Class, such as mine:Bold.")
        if module_name.endswith(".py"):
            raise self._error(f"that names a file. Write {module_name[:-3]}:{class_name}.")
        here = str(Path.cwd())
        if here not in sys.path:
            sys.path.append(here)  # last, so that no file there hides a library
        invalidate_caches()
        try:
            module = import_module(module_name)
        except _FAULTS as fault:
            if isinstance(fault, ModuleNotFoundError) and _is_within(module_name, fault.name):
                file = f"{module_name.replace('.', '/')}.py"
                raise self._error(
                    f"there is no module {module_name!r}. Put {file} in {here}, or install it."
                ) from fault
            raise self._error(
                f"importing {module_name} raised {_described(fault)}. Mend the module."
            ) from fault
        found = getattr(module, class_name, None)
        if not callable(found):
            file = getattr(module, "__file__", None) or module_name
            bots = [name for name, value in vars(module).items() if hasattr(value, "choose")]
            mend = f"Its bots are: {', '.join(bots)}." if bots else "Define it there."
            raise self._error(f"{file} has no class {class_name!r}. {mend}")
        return found

    def _error(self, cause: str) -> SkirmishError:
        return SkirmishError(f"The bot {self._name}: {cause}")


def _same(answer: object, option: Option) -> bool:
    """An option built by hand can hold anything, such as an array that will not be compared."""
    try:
        return answer == option
    except (TypeError, ValueError):
        return False


def _is_within(module: str, missing: str | None) -> bool:
    """Whether the module itself is what is missing, and not something that it imports."""
    return f"{module}.".startswith(f"{missing}.")


def _described(fault: BaseException) -> str:
    """The exception, and the last line of the user's code that it passed through."""
    ours = str(Path(__file__).parents[1])
    frames = [
        frame
        for frame in extract_tb(fault.__traceback__)
        if not frame.filename.startswith((ours, "<")) and "importlib" not in frame.filename
    ]
    cause = f"{type(fault).__name__}: {fault}" if str(fault) else type(fault).__name__
    return f"{cause} ({frames[-1].filename}, line {frames[-1].lineno})" if frames else cause
