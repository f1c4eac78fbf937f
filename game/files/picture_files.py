"""Reads a picture, or a folder with a subfolder of pictures for each class."""

import os
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from game.data.dataset import MAX_ROWS
from game.data.drawings import from_greys
from game.errors import UserError, quoted
from game.files.cells import Cells, natural_order
from game.files.labelled_pictures import Pictures, check_class_count
from game.files.progress import Watcher
from game.net.batches import FULL_INK, Pixels

_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "TIFF", "PPM")
_SUFFIXES = (".png", ".jpg", ".jpeg", ".bmp", ".gif", ".webp", ".tif", ".tiff", ".pgm", ".ppm")
_SYSTEM_FILES = ("thumbs.db", "desktop.ini", "__macosx")
_MOST_PIXELS, _WORKING_SIDE, _QUICK_PICTURES = 80_000_000, 800, 50


def is_picture(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def read_picture(path: Path) -> Pixels:
    try:
        # Pillow warns of odd metadata and of large sizes. The size is checked here.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > _MOST_PIXELS:
                raise Image.DecompressionBombError
            image.draft("L", (_WORKING_SIDE, _WORKING_SIDE))
            greys = _in_greys(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise UserError(f"it has over {_MOST_PIXELS // 10**6} million pixels.") from None
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None)
        raise UserError(f"cannot be read: {cause or 'it is damaged, or is no picture'}.") from None
    pixels = from_greys(np.asarray(greys.reduce(max(1, max(greys.size) // _WORKING_SIDE))))
    if pixels is None:
        raise UserError("it is blank.")
    return pixels


def _in_greys(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):  # converting would clip its many levels to 255
        levels = np.nan_to_num(np.asarray(image, np.float32))
        levels = (levels - levels.min()) * (FULL_INK / (np.ptp(levels) or 1))
        return Image.fromarray(levels.astype(np.uint8))
    if not image.has_transparency_data:
        return image.convert("L")
    greys, alpha = image.convert("RGBA").convert("LA").split()
    opaque = np.asarray(greys)[np.asarray(alpha) > 0]
    paper = 0 if len(opaque) and opaque.min() > FULL_INK // 2 else FULL_INK
    return Image.composite(greys, Image.new("L", image.size, paper), alpha)


def _entries(folder: Path, are_folders: bool) -> list[Path]:
    try:
        with os.scandir(folder) as found:
            names = [entry.name for entry in found if entry.is_dir() == are_folders]
    except OSError as error:
        raise UserError(f"{quoted(folder.name)} cannot be listed: {error.strerror}.") from None
    shown = (name for name in names if name[0] != "." and name.lower() not in _SYSTEM_FILES)
    return [folder / name for name in sorted(shown, key=natural_order)]


def _plain(name: str) -> str:
    return quoted(name, 200)[1:-1]


class PictureFiles:
    """Nothing is read until the pictures are asked for."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def pictures(self, watcher: Watcher) -> Pictures:
        if not self._path.is_dir():
            return Pictures(read_picture(self._path)[None])
        files, pixels, labels, skipped = self._files(), [], [], []
        for done, path in enumerate(files):
            if done >= _QUICK_PICTURES:
                watcher(done, len(files))
            try:
                if not path.is_file():
                    raise UserError("it is no ordinary file.")
                pixels.append(read_picture(path))
                labels.append(_plain(path.parent.name))
            except UserError as error:
                name = _plain(f"{path.parent.name}/{path.name}")
                skipped.append(f"{name} ({str(error).removesuffix('.')})")
        if not pixels:
            raise UserError(f"no picture in it can be used, starting with {skipped[0]}.")
        return Pictures(
            np.array(pixels), Cells("label", labels, range(1, len(labels) + 1)), skipped
        )

    def _files(self) -> list[Path]:
        by_class = {each.name: _entries(each, False) for each in _entries(self._path, True)}
        by_class = {name: files for name, files in by_class.items() if any(map(is_picture, files))}
        if not by_class:
            raise UserError(
                "this is a folder, but none of its subfolders holds pictures. Put each class's"
                " pictures in a subfolder with its name."
            )
        check_class_count([*by_class])
        files = [path for each in by_class.values() for path in each]
        if len(files) > MAX_ROWS:
            raise UserError(f"it holds {len(files):,} pictures, and the limit is {MAX_ROWS:,}.")
        return files
