"""Generated maps: whether they pass `check`, how long they take, and when the sides meet.

python -m tests.benchmarks.bench_fields [MAPS]

Times are CPU time in one process. It exits with 1 if a map has a warning or cannot be crossed.
"""

import io
import sys
import tempfile
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median
from time import process_time

from skirmish.board import Size
from skirmish.bots.driver import Driver
from skirmish.campaign.fields import make_field
from skirmish.cli import main
from skirmish.engine.battle import Battle
from skirmish.engine.timeline import Timeline
from skirmish.files import catalogue
from skirmish.files.scenario import examine, load_scenario, read_document
from skirmish.files.tiled import read_map
from tests.fields.walking import out_of_reach

FOUGHT = 10  # one map in so many


def timed(work, *arguments):
    start = process_time()
    work(*arguments)
    return 1000 * (process_time() - start)


def read(path):
    read_map(path, terrains=catalogue.terrains())


def generate(path, seed):
    with redirect_stdout(io.StringIO()):
        assert main(["generate", "--out", str(path), "--seed", str(seed)]) == 0


def faults(path, seed):
    field = make_field(seed)
    wide = field.opened_for([catalogue.profiles()["giant"]])
    yield from examine(read_document(path)).warnings
    yield from (f"a large base cannot reach {zone}" for zone in out_of_reach(field, Size.LARGE))
    unreached = set(out_of_reach(wide, Size.HUGE)) - {"stash"}
    yield from (f"a huge base cannot reach {zone}" for zone in unreached)


def round_of_meeting(path, seed):
    """When two enemies first stand within two steps, in a game between `normal` bots."""
    battle = Battle(load_scenario(path).seated(["normal"] * 2), seed=seed)
    Driver(battle).run()
    timeline = Timeline(record := battle.record())
    for state in map(timeline.state_at, range(len(record.actions))):
        figures = state.on_board()
        distance = state.board.grid.distance
        if any(a.side != b.side and distance(a.at, b.at) <= 2 for a in figures for b in figures):
            return state.round
    return None


def measure(folder, count):
    built_in = list(catalogue.maps().values())
    paths = [folder / f"{seed}.tmx" for seed in range(count)]
    generate(paths[0], 0)  # so that nothing is imported on the clock
    read(built_in[0])
    ten = 10 * median(timed(read, path) for path in built_in)
    times = [timed(generate, path, seed) for seed, path in enumerate(paths)]
    print(f"ten built-in maps load in {ten:.0f} ms")
    print(f"one is generated in {median(times):.0f} ms, and at worst {max(times):.0f}")
    found = [f"seed {seed}: {x}" for seed, path in enumerate(paths) for x in faults(path, seed)]
    print(*found, f"{len(found)} faults in {count} maps", sep="\n")
    rounds = Counter(round_of_meeting(paths[seed], seed) for seed in range(0, count, FOUGHT))
    print(f"games, by the round in which the sides meet: {dict(rounds.most_common())}")
    ford = Counter(round_of_meeting("ford", seed) for seed in range(5))
    print(f"and in the built-in ford: {dict(ford.most_common())}")
    return bool(found)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        sys.exit(measure(Path(name), int(sys.argv[1]) if sys.argv[1:] else 200))
