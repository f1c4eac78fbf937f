"""Many shapes or lines at once, packed for the GPU with numpy."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.engine.geometry import Rect
from game.engine.theme import CLEAR, Color

# fmt: off
SHAPE = np.dtype([
    ("centre", "f4", 2), ("half_size", "f4", 2), ("axis", "f4", 2), ("radius", "f4"),
    ("border", "f4"), ("fill", "f4", 4), ("edge", "f4", 4),
])
STROKE = np.dtype([
    ("place", "f4", 2), ("normal", "f4", 2), ("side", "f4"), ("width", "f4"), ("along", "f4"),
    ("dash", "f4"), ("color", "f4", 4),
])
GLYPH = np.dtype([("corner", "f4", 2), ("size", "f4", 2), ("source", "f4", 2), ("color", "f4", 4)])
FLAT = np.dtype([("corner", "f4", 2), ("size", "f4", 2), ("color", "f4", 4)])
TILE = np.dtype([("corner", "f4", 2), ("side", "f4"), ("source", "f4", 2), ("high", "f4", 4)])
CLOTH = np.dtype([("place", "f4", 2), ("value", "f4"), ("color", "f4", 3)])
MARKER = np.dtype([
    ("centre", "f4", 2), ("radius", "f4"), ("border", "f4"), ("axis", "f4", 2), ("form", "f4", 4),
    ("fill", "f4", 4), ("edge", "f4", 4),
])
PLANE = np.dtype([
    ("centre", "f4", 2), ("span", "f4"), ("heading", "f4"), ("bank", "f4"),
    ("fill", "f4", 4), ("edge", "f4", 4),
])
PATCH = np.dtype([("corner", "f4", 2), ("size", "f4", 2), ("source", "f4", 4)])
# fmt: on
FLOWING = -1.0  # as a dash length: pulses travel along the line


_SLANT = 0.70710678
# Each is an axis, and a form: the half sides and corner of two crossed boxes, in radii; then 1 for
# a triangle in their place, or 2 for a star. All look about as large.
_MARKER_SHAPES = np.array([
    (1, 0, 1, 1, 1, 0),  # circle
    (_SLANT, _SLANT, 0.92, 0.92, 0.16, 0),  # diamond
    (1, 0, 0.7, 0, 0, 1),  # triangle, pointing up
    (1, 0, 0.88, 0.88, 0.12, 0),  # square
    (1, 0, 1.2, 0.48, 0.12, 0),  # plus
    (-1, 0, 0.7, 0, 0, 1),  # triangle, pointing down
    (_SLANT, _SLANT, 1.2, 0.48, 0.12, 0),  # cross
    (0, 1, 0.7, 0, 0, 1),  # triangle, pointing right
    (1, 0, 0.66, 0, 0, 2),  # star
    (0, -1, 0.7, 0, 0, 1),  # triangle, pointing left
], np.float32)  # fmt: skip
CIRCLE, DIAMOND, STAR = 0, 1, 8


def markers(
    centres: ArrayLike,
    radius: ArrayLike,
    shape: ArrayLike,
    fill: ArrayLike,
    edge: ArrayLike = CLEAR,
    border: ArrayLike = 0.0,
) -> bytes:
    """For the marker program. `shape` is from 0 to 9."""
    centres = np.asarray(centres).reshape(-1, 2)
    packed = np.empty((len(centres), MARKER.itemsize // 4), np.float32)  # in the order of MARKER
    packed[:, :2], packed[:, 2], packed[:, 3] = centres, radius, border
    packed[:, 4:10] = _MARKER_SHAPES[np.asarray(shape)]
    packed[:, 10:14], packed[:, 14:] = fill, edge
    return packed.tobytes()


def strokes(
    lines: ArrayLike, width: ArrayLike, color: ArrayLike, dash: float = 0.0, jagged: bool = False
) -> bytes:
    """Polylines, [line, point, xy], as one strip. `width` may differ by line, `color` by point.

    A `jagged` line costs twice as much, and keeps its width through hairpin turns.
    """
    points = np.asarray(lines, np.float32)
    points = points[None] if points.ndim == 2 else points
    count, length, _ = points.shape
    if count == 0 or length < 2:
        return b""
    path = np.ascontiguousarray(points).view(np.complex64)[..., 0]
    steps = path[:, 1:] - path[:, :-1]
    distances = np.abs(steps)
    steps /= np.maximum(distances, 1e-6)
    along = np.zeros(path.shape, np.float32)
    if dash:
        along[:, 1:] = distances.cumsum(axis=1)
    if jagged:
        tangents, length = steps.repeat(2, axis=1), 2 * length - 2
        points, along = points.repeat(2, axis=1)[:, 1:-1], along.repeat(2, axis=1)[:, 1:-1]
    else:
        tangents = np.concatenate([steps[:, :1], steps], axis=1)
        middles = (steps[:, 1:] + steps[:, :-1]) / 2
        tangents[:, 1:-1] = middles / np.maximum(np.abs(middles) ** 2, 0.4)  # a limited mitre
    # Each end is doubled: triangles without area join one line to the next.
    strip = np.empty((count, length + 2, 2, STROKE.itemsize // 4), np.float32)
    edge = strip[:, 1:-1, 0]  # in the order of STROKE; plain columns are faster than named ones
    edge[..., 0:2] = points
    edge[..., 2:4] = (tangents * np.complex64(1j))[..., None].view(np.float32)
    edge[..., 4], edge[..., 6], edge[..., 7] = 1, along, dash
    edge[..., 5] = np.asarray(width, np.float32).reshape(-1, 1)
    colors = np.asarray(color, np.float32)
    edge[..., 8:] = colors if colors.ndim == 3 else colors.reshape(-1, 1, 4)
    strip[:, 1:-1, 1] = edge
    strip[:, 1:-1, 1, 4] = -1
    vertices = strip.reshape(count, 2 * length + 4, -1)[:, 1:-1]
    vertices[:, 0], vertices[:, -1] = vertices[:, 1], vertices[:, -2]
    return vertices.tobytes()


def band(one_edge: ArrayLike, other_edge: ArrayLike, color: Color) -> bytes:
    """The area between two polylines of equal length, for the stroke program."""
    corners = np.stack([np.asarray(one_edge), np.asarray(other_edge)], axis=1).reshape(-1, 2)
    strip = np.zeros(len(corners) + 2, STROKE)
    strip["place"] = np.concatenate([corners[:1], corners, corners[-1:]])
    strip["width"], strip["color"] = 100, color
    return strip.tobytes()


def polygon(outline: ArrayLike, centre: ArrayLike, color: Color) -> bytes:
    """An opaque shape whose whole outline can be seen from `centre`, with a smooth edge."""
    ring = np.concatenate([np.asarray(outline), np.asarray(outline)[:1]])
    return band(ring, np.broadcast_to(centre, ring.shape), color) + strokes(ring, 1.0, color)


def patches(cells: NDArray[np.bool_], rect: Rect, margin: ArrayLike = 0.0) -> NDArray[np.void]:
    """The runs of chosen cells of a grid over `rect`, whose first row is the lowest.

    Each also has its place on a texture of the whole, less a `margin` that is a share of its sides.
    Software GL pays for every pixel that it is asked for, so a sparse picture is drawn in patches.
    """
    rows, ends = np.nonzero(np.diff(cells.astype(np.int8), prepend=0, append=0))
    starts = np.column_stack([ends[::2], rows[::2]]) / cells.shape[::-1]
    sizes = np.column_stack([ends[1::2] - ends[::2], np.ones(len(starts))]) / cells.shape[::-1]
    packed, inner = np.empty(len(starts), PATCH), 1 - 2 * np.asarray(margin)
    packed["corner"] = starts * (rect.w, -rect.h) + (rect.x, rect.bottom)
    packed["size"] = sizes * (rect.w, -rect.h)
    packed["source"] = np.hstack([starts * inner + margin, sizes * inner])
    return packed
