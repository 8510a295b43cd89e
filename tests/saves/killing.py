"""Kills the real game in the middle of a battle, and sees what its autosave holds.

Run as a module, this is the game that gets killed: it adds a byte to a file for each answer. A
person's seat is played as fast as it is asked, with clicks that are up to three answers each.
"""

import builtins
import os
import random
import subprocess
import sys
import time
from pathlib import Path

from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.files.saves import load
from skirmish.model.events import Answered

PATIENCE = 120  # seconds
KEPT, NOT_YET_KEPT = b"k", b"."  # a battle is kept from a person's first answer, if there is one


def answers_lost(home: Path, arguments: list[str], rng: random.Random, most: int) -> int:
    """Kills `skirmish ARGUMENTS` a random instant after one of its first `most` answers."""
    home.mkdir(parents=True, exist_ok=True)
    (home / "settings.json").write_text('{"animation_speed": 0}')
    tally = home / "answers"
    tally.touch()
    game = subprocess.Popen(
        [sys.executable, "-m", __name__, tally, *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | {"SKIRMISH_HOME": str(home), "SDL_VIDEODRIVER": "dummy"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
    )
    try:
        wanted, deadline = rng.randint(1, most), time.monotonic() + PATIENCE
        while tally.read_bytes().count(KEPT) < wanted:
            assert game.poll() is None and time.monotonic() < deadline, "the game did not play"
            time.sleep(0.005)
        time.sleep(rng.uniform(0, 0.03))
    finally:
        game.kill()
        game.wait()
    if not (autosaves := list(home.glob("autosaves/*.skirmish"))):
        return tally.read_bytes().count(KEPT)
    (autosave,) = autosaves
    kept = sum(isinstance(event, Answered) for event in load(autosave).events)
    return tally.stat().st_size - kept


def _seat_a_person(terminal: bool) -> None:
    rng = random.Random(1)
    if terminal:
        from skirmish.cli.text.game import TerminalGame

        def type_a_line(game, prompt, typed, obey=TerminalGame._obey):
            cells = sorted(prompt.choices.cells)
            obey(game, prompt, "{},{}".format(*rng.choice(cells)) if cells else "1")

        TerminalGame._obey = type_a_line
        builtins.input = lambda prompt: ""
        return
    from skirmish.ui.battle import BattleScreen

    def click(screen, seconds, update=BattleScreen.update):
        if picker := screen.picker:
            question = picker.question
            moves = list(question.targets.values()) or list(
                map(question.choice_at, question.places)
            )
            picker.choose(rng.choice(moves or question.buttons))
        return update(screen, seconds)

    BattleScreen.update = click


def _play_and_count(tally: Path, arguments: list[str]) -> None:
    answer, kept = Battle.answer, False

    def counted(battle, *answered, **more):
        nonlocal kept
        people = [side.name for side in battle.scenario.sides if side.player == "human"]
        kept |= not people or battle.decision.side in people
        answer(battle, *answered, **more)
        file.write(KEPT if kept else NOT_YET_KEPT)

    _seat_a_person("--text" in arguments)
    with tally.open("ab", buffering=0) as file:
        Battle.answer = counted
        main(arguments)


if __name__ == "__main__":
    _play_and_count(Path(sys.argv[1]), sys.argv[2:])
