"""Quiet, synthesised sounds. Without an audio device there are none, and nothing fails."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

RATE = 44_100
_LOUDEST = 0.35  # of what the mixer could play
_ATTACK_SECONDS, _DECAYS_HEARD = 0.006, 6
_OVERTONES = ((1, 0.8), (2, 0.15), (3, 0.05))
_MIDDLE_A = 440


class Note(NamedTuple):
    pitch: float  # semitones above the middle A
    start: float = 0.0  # seconds
    decay: float = 0.08
    loudness: float = 1.0
    flutter: float = 0.0  # beats a second, for a rumble


def samples_of(notes: Sequence[Note]) -> NDArray[np.int16]:
    """Each is struck and dies away, like a bar of a marimba."""
    times = np.arange(RATE * max(note.start + _DECAYS_HEARD * note.decay for note in notes)) / RATE
    wave = np.zeros(len(times))
    for pitch, start, decay, loudness, flutter in notes:
        age = np.maximum(0, times - start)
        turns = 2 * np.pi * _MIDDLE_A * 2 ** (pitch / 12) * age
        tone = sum(share * np.sin(n * turns) * np.exp(-n * age / decay) for n, share in _OVERTONES)
        swell = np.minimum(1, age / _ATTACK_SECONDS) * np.cos(np.pi * flutter * age) ** 2
        wave += loudness * swell * tone
    return (np.iinfo(np.int16).max * _LOUDEST * np.tanh(wave)).astype(np.int16)


@cache
def _has_device() -> bool:
    try:
        pygame.mixer.init(RATE, size=-16, channels=1, allowedchanges=0)
    except pygame.error:
        return False
    return True


@cache
def _sound_of(notes: tuple[Note, ...]) -> pygame.Sound:
    return pygame.Sound(buffer=samples_of(notes).tobytes())


def play(notes: tuple[Note, ...], volume: float) -> None:
    """The device is not opened until there is something to hear."""
    if volume > 0 and _has_device():
        sound = _sound_of(notes)
        sound.set_volume(volume**2)  # so that a slider's steps sound even
        sound.play()
