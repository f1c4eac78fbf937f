"""Digits and doodles as strokes on the pad, from 0 to 1, with a wobble as of a hand."""

import numpy as np
from PIL import Image, ImageDraw


def _arc(x, y, wide, tall, start, stop):
    """Degrees run anticlockwise from the right."""
    angles = np.radians(np.linspace(start, stop, 24))
    return list(zip(x + wide * np.cos(angles), y - tall * np.sin(angles), strict=True))


_RAYS = [
    [*_arc(0.5, 0.5, 0.33, 0.33, a, a)[:1], *_arc(0.5, 0.5, 0.5, 0.5, a, a)[:1]]
    for a in range(0, 360, 45)
]
# Each is its class, and its strokes.
FORMS = {
    "0": ("0", [_arc(0.5, 0.5, 0.32, 0.5, 90, 455)]),
    "1": ("1", [[(0.53, 0), (0.47, 1)]]),
    "European 1": ("1", [[(0.22, 0.38), (0.58, 0), (0.56, 1)]]),
    "2": ("2", [[*_arc(0.5, 0.27, 0.3, 0.27, 160, -35), (0.15, 1), (0.88, 0.98)]]),
    "3": ("3", [[*_arc(0.47, 0.24, 0.28, 0.24, 150, -90),
                 *_arc(0.47, 0.74, 0.32, 0.26, 90, -150)]]),
    "4": ("4", [[(0.28, 0), (0.15, 0.56), (0.88, 0.54)], [(0.7, 0.03), (0.66, 1)]]),
    "5": ("5", [[(0.82, 0), (0.3, 0.02), (0.25, 0.44), *_arc(0.47, 0.69, 0.32, 0.31, 125, -145)]]),
    "6": ("6", [[*_arc(0.72, 0.7, 0.52, 0.7, 100, 180), *_arc(0.5, 0.74, 0.3, 0.26, 180, 520)]]),
    "7": ("7", [[(0.14, 0.03), (0.84, 0), (0.42, 1)]]),
    "crossed 7": ("7", [[(0.14, 0.03), (0.8, 0), (0.42, 1)], [(0.33, 0.53), (0.9, 0.51)]]),
    "8": ("8", [[*_arc(0.5, 0.23, 0.24, 0.23, -90, 270), *_arc(0.5, 0.73, 0.29, 0.27, 90, -270)]]),
    "9": ("9", [[*_arc(0.48, 0.26, 0.27, 0.26, 10, 370), (0.66, 1)]]),
}  # fmt: skip
DOODLES = {
    "sun": [_arc(0.5, 0.5, 0.22, 0.22, 0, 360), *_RAYS],
    "cloud": [[*_arc(0.18, 0.6, 0.18, 0.15, 270, 70), *_arc(0.5, 0.45, 0.24, 0.22, 180, 0),
               *_arc(0.82, 0.6, 0.18, 0.15, 110, -90), (0.18, 0.75)]],
    "lightning": [[(0.65, 0), (0.3, 0.52), (0.68, 0.46), (0.36, 1)]],
}  # fmt: skip


def drawn(strokes, random, size=None):
    """At any size and place, slanted, stretched and shaky."""
    size = size or random.uniform(0.2, 0.8)
    bend = np.array([[random.uniform(0.85, 1.15), 0], [random.uniform(-0.22, 0.08), 1]])
    middle = 0.5 + random.uniform(-0.4, 0.4, 2) * (0.9 - size)
    phases, lines = random.uniform(0, 2 * np.pi, 2), []
    for stroke in strokes:
        corners = np.array(stroke)
        along = np.hypot(*np.diff(corners, axis=0, prepend=corners[:1]).T).cumsum()
        steps = np.linspace(0, along[-1], 2 + int(along[-1] * 20))
        line = np.column_stack([np.interp(steps, along, each) for each in corners.T])
        line += 0.025 * np.sin(5 * line[:, ::-1] + phases) + random.normal(0, 0.004, line.shape)
        lines.append([tuple(point) for point in ((line - 0.5) @ bend * size + middle).tolist()])
    return lines


def on_paper(strokes, pen=14, ink=0, paper=255, mode="L", size=(500, 400)):
    image = Image.new(mode, size, paper)
    for stroke in strokes:
        points = [(x * min(size), y * min(size)) for x, y in stroke]
        ImageDraw.Draw(image).line(points, ink, pen, "curve")
    return image


def folder_of_doodles(folder, each, names=tuple(DOODLES)):
    random = np.random.RandomState(0)
    for name in names:
        (folder / name).mkdir(parents=True)
        for number in range(each):
            on_paper(drawn(DOODLES[name], random), pen=6).save(folder / name / f"{number}.png")
    return folder
