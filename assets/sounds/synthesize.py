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


def gliding(seconds: float, start: float, end: float, waver: float = 0) -> Sound:
    """A tone that slides from one pitch to another."""
    time = clock(seconds)
    pitch = np.geomspace(start, end, len(time)) * (1 + waver * np.sin(2 * np.pi * 9 * time))
    return np.asarray(np.sin(2 * np.pi * np.cumsum(pitch) / RATE))


def chimes(gap: float, *pitches: float, seconds: float = 0.5) -> Sound:
    return together(*((n * gap, struck(seconds, p, (1, 2, 3))) for n, p in enumerate(pitches)))


def rattle(count: int, gap: float, pitch: float, rise: float = 1) -> Sound:
    """Knocks in a row: a ratchet, a hinge or running feet."""
    return together(*((n * gap, knock(pitch * rise**n)) for n in range(count)))


def missiles() -> dict[str, tuple[Sound, float]]:
    def flying(seconds: float, pitch: float) -> tuple[float, Sound]:
        return 0.04, swelling(hiss(seconds, pitch, 0.5)) * 0.5

    twang = struck(0.3, 170, (1, 2, 3, 4, 5, 6))
    whirl = ((at, swelling(hiss(0.09, 900 + at * 3000))) for at in (0, 0.08))
    return {
        "bow": (together((0, twang), flying(0.35, 3200)), 0.4),
        "crossbow": (together((0, knock(520)), (0.01, thump(0.14, 150)), flying(0.25, 2400)), 0.45),
        "sling": (together(*whirl, (0.17, dying(hiss(0.03, 3500)) * 1.5)), 0.35),
        "throw": (together((0, swelling(hiss(0.2, 600))), flying(0.4, 1100)), 0.35),
        "reload": (together((0, rattle(5, 0.05, 1100, 1.05) / 2), (0.3, knock(600))), 0.3),
    }


def magic() -> dict[str, tuple[Sound, float]]:
    crackle = ((at, dying(hiss(0.015, 3000)) * 0.8) for at in _RNG.uniform(0.05, 0.5, 12))
    hum = gliding(0.6, G, G) + gliding(0.6, G * 1.5, G * 1.51) + gliding(0.6, G * 2, G * 2.02) / 2
    moan = gliding(0.8, 190, 110, 0.03) + gliding(0.8, 269, 150, 0.02)
    buzz = dying(np.sign(gliding(0.25, 1500, 160)))
    return {
        "cast": (swelling(gliding(0.45, 420, 1300, 0.04) + hiss(0.45, 5000) / 2), 0.28),
        "zap": (together((0, buzz / 2), (0, dying(hiss(0.2, 4000))), (0, thump(0.2, 120))), 0.45),
        "fire": (together((0, swelling(hiss(0.6, 320, 1.5))), *crackle), 0.5),
        "heal": (chimes(0.08, C * 2, E * 2, G * 2, C * 4), 0.3),
        "regrow": (swelling(gliding(0.4, 150, 300, 0.12)), 0.22),
        "ward": (swelling(hum), 0.28),
        "boon": (chimes(0.07, G * 2, C * 4, seconds=0.35), 0.25),
        "snare": (
            together((0, swelling(hiss(0.3, 1800))), (0.1, rattle(8, 0.025, 330, 1.06))),
            0.35,
        ),
        "dread": (swelling(moan), 0.35),
        "mist": (swelling(hiss(1.1, 900, 1.2)), 0.22),
        "fizzle": (dying(gliding(0.25, 900, 300) / 2 + hiss(0.25, 5000)), 0.22),
    }


def happenings() -> dict[str, tuple[Sound, float]]:
    creak = swelling(rattle(20, 0.012, 380, 1.025))
    drums = ((at, thump(0.25, 80)) for at in (0, 0.14, 0.28))
    tumble = dying(gliding(1.1, 900, 200, 0.02)) / 2
    reward = chimes(0.1, G * 2, C * 4, E * 4, G * 4, seconds=0.7)
    return {
        "door": (together((0, creak), (0.25, thump(0.2, 90)), (0.25, knock(200))), 0.45),
        "plunge": (together((0, dying(hiss(0.25, 1200, 1.5))), (0.1, tumble)), 0.45),
        "rumble": (dying(hiss(0.9, 140, 1.3)), 0.5),
        "arrive": (together((0, horn(0.13, C)), (0.12, horn(0.3, G))), 0.3),
        "leave": (swelling(hiss(0.4, 1600) + gliding(0.4, 700, 350) / 3), 0.22),
        "alarm": (together(*drums), 0.45),
        "steady": (together((0, thump(0.12, 130)), (0, horn(0.2, G / 2) / 2)), 0.25),
        "falter": (dying(gliding(0.55, 420, 240, 0.06)), 0.28),
        "flee": (rattle(7, 0.07, 260) * np.linspace(1, 0.3, len(rattle(7, 0.07, 260))), 0.3),
        "trade": (together(*((at, swelling(hiss(0.12, 3400))) for at in (0, 0.16))), 0.3),
        "prize": (together(*((n / 20, struck(0.3, 2100 + n * 370, _BAR)) for n in range(3))), 0.3),
        "deliver": (together((0, reward), (0.1, horn(0.6, C) / 2)), 0.42),
        "speech": (chimes(0.06, E * 2, G * 2, seconds=0.14), 0.18),
    }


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
    for name, (sound, peak) in (sounds() | missiles() | magic() | happenings()).items():
        save(Path(__file__).with_name(f"{name}.wav"), sound, peak)
