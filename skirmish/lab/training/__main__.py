"""Learns the chance of winning by self-play, and writes the weights that the game ships."""

from pathlib import Path

from cyclopts import App

from skirmish.bots.chances.network import Weights, read_weights
from skirmish.errors import SkirmishError
from skirmish.lab.batch.workers import Workers, work_all
from skirmish.lab.training.self_play import experience_of, joined
from skirmish.lab.training.shelf import (
    battle_file,
    read_experience,
    write_experience,
    write_weights,
)

app = App(name="python -m skirmish.lab.training", help=__doc__, version_flags=[])


@app.command
def play(
    folder: Path,
    *,
    battles: int,
    first: int = 0,
    games: int = 4,
    weights: Path | None = None,
    jobs: int | None = None,
    cluster: str | None = None,
) -> None:
    """Play generated battles, and keep what happened. Those already in the folder are skipped.

    Parameters
    ----------
    folder
        Where to keep a file for each battle.
    battles
        How many to generate.
    first
        The number of the first. Give each generation its own numbers.
    games
        How often to play each.
    weights
        Those that `hard` plays with. Without any, `normal` takes every seat.
    jobs
        How many processes to use. The default is one for each core.
    cluster
        The address of a Dask scheduler, to play there.
    """
    if min(battles, games, first + 1, 1 if jobs is None else jobs) < 1:
        raise SkirmishError("--battles, --games and --jobs take 1 or more, and --first 0 or more.")
    if folder.is_file():
        raise SkirmishError(f"{folder} is a file. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    known = _weights_in(weights)
    numbers = [n for n in range(first, first + battles) if not battle_file(folder, n).exists()]
    played = work_all(experience_of, ((n, games, known) for n in numbers), Workers(jobs, cluster))
    for count, (number, experience) in enumerate(zip(numbers, played, strict=True), 1):
        write_experience(battle_file(folder, number), experience)
        print(f"\r{count} of {len(numbers)} battles", end="", flush=True)
    print(f"\r{folder} has all {battles} battles.")


@app.command
def fit(folder: Path, *, out: Path, passes: int = 4, start: Path | None = None) -> None:
    """Fit weights to all the battles in a folder.

    Parameters
    ----------
    folder
        As `play` filled it.
    out
        The file to write, after each pass.
    passes
        How often to go through the battles.
    start
        Weights to go on from. The default is random ones.
    """
    if passes < 1:
        raise SkirmishError("--passes takes 1 or more.")
    try:
        from skirmish.lab.training import fitting
    except ImportError:
        raise SkirmishError("Fitting needs JAX. Run: pip install '.[training]'") from None
    files = sorted(folder.glob("battle-*.npz"))
    if not files:
        raise SkirmishError(f"{folder} is not a folder of battles. Make one with `play`.")
    if start and out.resolve() == start.resolve():
        raise SkirmishError(
            f"--out would replace {start}, which it starts from. Name another file."
        )
    experience = joined([read_experience(path) for path in files])
    for done, weights in enumerate(fitting.fit(experience, passes, _weights_in(start)), 1):
        write_weights(out, weights)
        print(f"pass {done} of {passes}", flush=True)


def _weights_in(path: Path | None) -> Weights | None:
    return read_weights(path) if path else None


if __name__ == "__main__":
    try:
        app()
    except (SkirmishError, OSError) as error:
        raise SystemExit(f"error: {error}") from None
