"""Experience on disk: one file for each battle, so that a run can be stopped and taken up again."""

from pathlib import Path

import numpy as np

from skirmish.bots.chances.describing import Described
from skirmish.bots.chances.network import WEIGHT_STEPS, Weights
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
    with np.load(path) as arrays:
        return Experience(
            Described(*[arrays[name] for name in Described._fields]),
            Transitions(*[arrays[name] for name in Transitions._fields]),
        )


def write_weights(path: Path, weights: Weights) -> None:
    most = np.iinfo(np.int16).max
    steps = {name: np.rint(each * WEIGHT_STEPS).clip(-most, most) for name, each in weights.items()}
    with path.open("wb") as file:
        np.savez_compressed(file, **{name: each.astype(np.int16) for name, each in steps.items()})
