"""Make the game's sounds: `python assets/sounds/synthesize.py`."""

import wave
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]

RATE = 22_050
_RNG = np.random.default_rng(1)
_BAR = (1, 2.76, 5.4, 8.93)  # the overtones of a struck metal bar
_WOOD = (1, 1.6, 2.7)
_BELL = (1, 2, 2.4, 3, 4.2)
C, E_FLAT, E, G = 261.6, 311.1, 329.6, 392.0


def clock(seconds: float) -> Sound:
    return np.arange(int(seconds * RATE), dtype=float) / RATE


def hiss(seconds: float, pitch: float, octaves: float = 0.8) -> Sound:
    """Noise in a band around a pitch, peaking at 1."""
    count = len(clock(seconds))
    away = np.log2((np.fft.rfftfreq(count, 1 / RATE) + 1) / pitch) / octaves
    band = np.fft.irfft(np.fft.rfft(_RNG.normal(size=count)) * np.exp(-(away**2)), count)
    return np.asarray(band / abs(band).max())


def dying(sound: Sound) -> Sound:
    return np.asarray(sound * np.exp(np.linspace(0, -6, len(sound))))


def swelling(sound: Sound) -> Sound:
    return np.asarray(sound * np.sin(np.linspace(0, 1, len(sound)) ** 1.4 * np.pi) ** 2)


def struck(seconds: float, pitch: float, overtones: Sequence[float]) -> Sound:
    """Higher overtones are quieter, and die sooner."""
    time = clock(seconds)
    partials = [
        np.sin(2 * np.pi * pitch * ratio * time) * np.exp(-6 * ratio**0.5 * time / seconds) / rank
        for rank, ratio in enumerate(overtones, 1)
        if pitch * ratio < RATE / 2
    ]
    return np.asarray(np.sum(partials, axis=0))


def thump(seconds: float, pitch: float) -> Sound:
    """A drum, whose pitch falls as it sounds."""
    falling = pitch * (1 + np.exp(-clock(seconds) * 40))
    return dying(np.sin(2 * np.pi * np.cumsum(falling) / RATE))


def knock(pitch: float) -> Sound:
    return together((0, struck(0.06, pitch, _WOOD)), (0, dying(hiss(0.02, pitch * 3)) * 0.6))


def horn(seconds: float, pitch: float) -> Sound:
    """Brass, which grows brighter as it grows louder."""
    time = clock(seconds)
    breath = np.minimum(time / 0.04, 1) * np.minimum((seconds - time) / (seconds * 0.5), 1)
    phase = 2 * np.pi * pitch * time + np.sin(2 * np.pi * 5.5 * time) * time * 0.5
    partials = [np.sin(phase * rank) * breath ** (1 + rank / 3) / rank**1.3 for rank in range(1, 9)]
    return np.asarray(np.sum(partials, axis=0))


def together(*cues: tuple[float, Sound]) -> Sound:
    """Sounds mixed, each starting after its delay in seconds."""
    mixed = np.zeros(max(int(delay * RATE) + len(sound) for delay, sound in cues))
    for delay, sound in cues:
        start = int(delay * RATE)
        mixed[start : start + len(sound)] += sound
    return mixed


def bouncing(pitch: float, delay: float) -> Sound:
    """One die, whose bounces come sooner and softer."""
    times = delay + 0.36 * (1 - 0.68 ** np.arange(6))
    return together(
        *((at, knock(pitch * _RNG.uniform(0.9, 1.1)) * 0.72**n) for n, at in enumerate(times))
    )


def sounds() -> dict[str, tuple[Sound, float]]:
    """Each sound with its peak level. Those that are heard most often are the quietest."""
    hit = together((0, thump(0.22, 110)), (0, dying(hiss(0.12, 900, 1.4))))
    clang = together(
        (0, struck(0.5, 820, _BAR)), (0, struck(0.4, 1170, _BAR)), (0, dying(hiss(0.05, 4000)) * 2)
    )
    fall = together((0, knock(260) / 2), (0.1, thump(0.4, 70)), (0.1, dying(hiss(0.3, 500, 1.5))))
    clatter = together(
        *((at, struck(0.2, 1300 - at * 900, _BAR) * (1 - at * 3)) for at in (0, 0.11, 0.18, 0.23))
    )
    chord = [(0.45, horn(0.9, pitch) * 0.6) for pitch in (E, G, C * 2)]
    fanfare = together((0, horn(0.16, C)), (0.15, horn(0.16, E)), (0.3, horn(0.16, G)), *chord)
    lament = together((0, horn(0.4, G / 2)), (0.35, horn(0.4, E_FLAT / 2)), (0.7, horn(0.9, C / 2)))
    return {
        "click": (knock(900), 0.22),
        "step": (together((0, knock(240)), (0, dying(hiss(0.08, 700)) * 0.5)), 0.25),
        "card": (
            together((0, swelling(hiss(0.08, 3800)) / 2), (0.07, dying(hiss(0.05, 1800)))),
            0.3,
        ),
        "dice": (together(*((0, bouncing(950 + n * 230, n * 0.04)) for n in range(3))), 0.4),
        "swing": (
            together((0, swelling(hiss(0.16, 1500))), (0.05, swelling(hiss(0.16, 700)))),
            0.35,
        ),
        "hit": (hit, 0.7),
        "block": (clang, 0.5),
        "dodge": (together((0, swelling(hiss(0.14, 2400))), (0.13, knock(260) / 2)), 0.3),
        "fall": (fall, 0.7),
        "drop": (clatter, 0.35),
        "round": (together((0, struck(1, G, _BELL)), (0, thump(0.3, 90))), 0.3),
        "refuse": (together((0, knock(220)), (0.09, knock(170))), 0.35),
        "victory": (fanfare, 0.55),
        "defeat": (lament, 0.5),
    }


def save(path: Path, sound: Sound, peak: float) -> None:
    # A sound that starts or ends away from silence would click.
    edges = np.minimum(np.arange(len(sound)) / 12, np.arange(len(sound))[::-1] / 120).clip(0, 1)
    sound = sound * edges
    samples = (sound / abs(sound).max() * peak * 32_767).astype("<i2")
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, len(samples), "NONE", ""))
        file.writeframes(samples.tobytes())


if __name__ == "__main__":
    for name, (sound, peak) in sounds().items():
        save(Path(__file__).with_name(f"{name}.wav"), sound, peak)
