"""A small synthesiser. Every sound is in one pentatonic scale, fades in and out, and peaks low."""

import math
import random
import struct
import wave
from collections.abc import Sequence
from itertools import zip_longest

from palette import ASSETS

Samples = list[float]

RATE = 22_050
FADE_SECONDS = 0.003

# The strength of each harmonic.
PURE = (1.0,)
SOFT = (1.0, 0.25, 0.1)
BELL = (1.0, 0.0, 0.3, 0.12)
REED = (1.0, 0.5, 0.35, 0.2, 0.1)


def note(step: int) -> float:
    """Hertz of a step in the C major pentatonic scale: 0 is middle C, and 5 the octave above."""
    octave, degree = divmod(step, 5)
    return 261.63 * math.pow(2, octave + (0, 2, 4, 7, 9)[degree] / 12)


def tone(
    step: int, seconds: float, to: int | None = None, timbre: Sequence[float] = SOFT
) -> Samples:
    """A plucked note, which may glide to another."""
    start, end, count = note(step), note(step if to is None else to), round(seconds * RATE)
    phase, samples = 0.0, []
    for index in range(count):
        phase += math.tau * start * math.pow(end / start, index / count) / RATE
        samples.append(sum(level * math.sin(n * phase) for n, level in enumerate(timbre, 1)))
    return _plucked(samples)


def noise(seconds: float, cutoff: float) -> Samples:
    """A burst of noise with little above `cutoff` hertz."""
    dice, share = random.Random(0), 1 - math.exp(-math.tau * cutoff / RATE)
    once = twice = 0.0
    samples = []
    for _ in range(round(seconds * RATE)):
        once += share * (dice.uniform(-1, 1) - once)
        twice += share * (once - twice)
        samples.append(twice)
    return _plucked(samples)


def louder(samples: Samples, gain: float) -> Samples:
    return [sample * gain for sample in samples]


def together(*parts: Samples) -> Samples:
    return [sum(samples) for samples in zip_longest(*parts, fillvalue=0.0)]


def after(seconds: float, samples: Samples) -> Samples:
    return [0.0] * round(seconds * RATE) + samples


def melody(
    steps: Sequence[int], gap: float, ring: float, timbre: Sequence[float] = BELL
) -> Samples:
    """Notes that start `gap` seconds apart, and each ring for `ring` seconds."""
    notes = (
        after(index * gap, tone(step, ring, timbre=timbre)) for index, step in enumerate(steps)
    )
    return together(*notes)


def save(name: str, samples: Samples, decibels: float = -9) -> None:
    """Writes a WAV file that peaks at `decibels` of full scale."""
    level = _peaking_at(samples, 32_767 * math.pow(10, min(decibels, -6.5) / 20))
    path = ASSETS / name
    path.parent.mkdir(parents=True, exist_ok=True)
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(struct.pack(f"<{len(level)}h", *map(round, level)))


def _plucked(samples: Samples) -> Samples:
    last = len(samples) - 1
    envelope = (min(i / (FADE_SECONDS * RATE), 1) * (1 - i / last) ** 2 for i in range(last + 1))
    return _peaking_at([a * b for a, b in zip(samples, envelope, strict=True)], 1)


def _peaking_at(samples: Samples, peak: float) -> Samples:
    return louder(samples, peak / max(map(abs, samples)))
