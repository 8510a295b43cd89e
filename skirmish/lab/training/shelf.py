"""Experience on disk: one file for each battle, so that a run can be stopped and taken up again."""

from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from skirmish.bots.chances.describing import FIGURE_FACTS, TEAM_FACTS, THREAT_FACTS, Described
from skirmish.bots.chances.network import WEIGHT_STEPS, Weights
from skirmish.errors import SkirmishError
from skirmish.lab.training.self_play import Experience, Transitions


def battle_file(folder: Path, number: int) -> Path:
    return folder / f"battle-{number:06}.npz"


def write_experience(path: Path, experience: Experience) -> None:
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        arrays = experience.described._asdict() | experience.transitions._asdict()
        np.savez_compressed(file, **arrays)
    unfinished.replace(path)


def read_experience(path: Path) -> Experience:
    try:
        with np.load(path) as arrays:
            described = Described(*[arrays[name] for name in Described._fields])
            transitions = Transitions(*[arrays[name] for name in Transitions._fields])
    except (BadZipFile, EOFError, KeyError, ValueError):
        raise SkirmishError(f"{path} is damaged. Delete it, and play that battle again.") from None
    widths = [each.shape[-1] for each in (described.figures, described.threats, described.teams)]
    if widths != [len(FIGURE_FACTS), 2 * len(THREAT_FACTS), len(TEAM_FACTS)]:
        raise SkirmishError(f"{path} has other facts than today's. Play into a new folder.")
    return Experience(described, transitions)


def write_weights(path: Path, weights: Weights) -> None:
    most = np.iinfo(np.int16).max
    steps = {name: np.rint(each * WEIGHT_STEPS).clip(-most, most) for name, each in weights.items()}
    with path.open("wb") as file:
        np.savez_compressed(file, **{name: each.astype(np.int16) for name, each in steps.items()})
