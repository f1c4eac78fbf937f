"""How many pixels make one unit of the interface."""

from game.engine.gpu import Size


def _steady(scale: float) -> float:
    """In steps, so that dragging a window's edge does not redraw every glyph at every size."""
    return max(0.05, int(scale * 40 + 1e-6) / 40)


def normal_scale(pixels: Size, density: float = 1.0, zoom: float = 1.0) -> float:
    """1 at 1080p. A smaller window reflows before its type shrinks."""
    long, short = max(pixels), min(pixels)
    wanted = zoom * max(min(long / 1920, short / 1080), 0.8 * density)
    return _steady(min(wanted, long / 1280, short / 720, pixels[0] / 960))


def large_scale(pixels: Size) -> float:
    """For enlarged panels and presenting: at 1080p the smallest type is 28 pixels."""
    return _steady(min(max(pixels) / 1097, min(pixels) / 617, pixels[0] / 617))
