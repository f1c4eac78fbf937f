"""Pictures and animations as files."""

import io
import re
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image, TiffImagePlugin

from game.errors import UserError, quoted
from game.files.replacing import Kind

MIN_SIDE, MAX_SIDE, MAX_PIXELS = 200, 4096, 4096 * 2304
MAX_CLIP_PIXELS = 600_000_000
CLIP_FORMATS = {".gif": Kind.GIF, ".webp": Kind.WEBP}
_FRAME_MILLISECONDS, _LAST_FRAME_MILLISECONDS = 70, 1500


def read_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*([0-9]{1,6})\s*[xX×*]\s*([0-9]{1,6})\s*", text)
    if not match:
        raise UserError(f"A size is WIDTHxHEIGHT, such as 1920x1080, not {quoted(text)}.")
    size = int(match[1]), int(match[2])
    if min(size) < MIN_SIDE or max(size) > MAX_SIDE or size[0] * size[1] > MAX_PIXELS:
        raise UserError(
            f"A size is from {MIN_SIDE}x{MIN_SIDE} up to 4K (4096x2304), not {quoted(text)}."
        )
    return size


def encode_png(pixels: NDArray[np.uint8]) -> bytes:
    data = io.BytesIO()
    Image.fromarray(pixels).save(data, "PNG", compress_level=4)
    return data.getvalue()


class Reel:
    """Frames wait in a temporary file, so that a long clip does not fill the memory."""

    def __init__(self, path: Path, size: tuple[int, int], frames: int) -> None:
        if path.suffix.lower() not in CLIP_FORMATS:
            raise UserError(f"A clip is a .gif or a .webp file, not {quoted(path.name)}.")
        if size[0] * size[1] * frames > MAX_CLIP_PIXELS:
            raise UserError("A clip holds 600 million pixels at most. Use fewer or smaller frames.")
        self.kind, self._count = CLIP_FORMATS[path.suffix.lower()], 0
        try:
            self._file = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the reel)
        except OSError as error:
            raise _no_room(error) from None

    def add(self, pixels: NDArray[np.uint8]) -> None:
        try:
            self._file.seek(0)
            # A writer touches its file when it is freed, so none may outlive the file.
            writer = TiffImagePlugin.AppendingTiffWriter(self._file)
            Image.fromarray(pixels).save(writer, "TIFF", compression="tiff_lzw")
            writer.newFrame()
        except OSError as error:
            raise _no_room(error) from None
        self._count += 1

    def encode(self) -> bytes:
        data = io.BytesIO()
        durations = [_FRAME_MILLISECONDS] * (self._count - 1) + [_LAST_FRAME_MILLISECONDS]
        with self._file:
            self._file.seek(0)
            frames = Image.open(self._file)
            frames.save(data, self.kind.name, save_all=True, duration=durations, loop=0, quality=85)
        return data.getvalue()


def _no_room(error: OSError) -> UserError:
    return UserError(f"The clip's frames cannot be stored: {error.strerror}.")
