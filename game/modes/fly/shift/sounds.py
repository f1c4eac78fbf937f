"""What Shift sounds like. The notes are of one five-note scale, so that any of them go together."""

from game.engine.sound import Note

_SCALE = (3, 5, 7, 10, 12, 15)
SOUNDS: dict[str, tuple[Note, ...]] = {
    "calm answer": (Note(10, 0, 0.05, 0.5), Note(15, 0.06, 0.07, 0.5)),
    "rough answer": (Note(-2, 0, 0.07, 0.7), Note(-9, 0.08, 0.12, 0.8)),
    "no question": (Note(-14, 0, 0.03, 0.6),),
    "bump": (Note(-24, 0, 0.22, 1, 11), Note(-17, 0, 0.18, 0.6, 13)),
    "spill": (
        Note(31, 0, 0.03),
        Note(27, 0.07, 0.03, 0.7),
        Note(-12, 0.12, 0.3),
        Note(-17, 0.3, 0.3),
    ),
    "crowd": (Note(0, 0, 0.1, 0.7), Note(0, 0.22, 0.1, 0.7)),
    "dusk": tuple(Note(pitch, 0.13 * n, 0.35, 0.5) for n, pitch in enumerate((-9, -2, 3, 7))),
    "dawn": tuple(Note(pitch, 0.08 * n, 0.15, 0.5) for n, pitch in enumerate((3, 10, 15))),
    "end": tuple(Note(pitch, 0.25 * n, 0.4, 0.6) for n, pitch in enumerate((0, -5, -12))),
}


def landing_at(airport: int) -> tuple[Note, ...]:
    """Each airport has its own note, so a busy day plays a tune."""
    return (Note(_SCALE[airport], 0, 0.16, 0.3),)
