"""Bytes to and from the disk, with plain messages."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import charset_normalizer

from game.errors import UserError, quoted

MAX_BYTES = 50 * 2**20
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@contextmanager
def about(path: Path) -> Iterator[None]:
    """Puts the file's name in front of any message raised inside."""
    try:
        yield
    except UserError as error:
        error.args = (f"{quoted(path.name, 80)[1:-1]}: {error}",)
        raise


def read_bytes(path: Path) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise UserError("this is a folder, not a file.")
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(data) > MAX_BYTES:
        raise UserError("the file is larger than the limit of 50 MB.")
    return data


def decode(data: bytes) -> str:
    best = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS, threshold=1e9).best()
    text = "\0" if best is None else str(best)
    if "\0" in text:
        raise UserError("this is not a text file. From a spreadsheet, save it as CSV.")
    return text.lstrip("\ufeff")


def read_text(path: Path) -> str:
    return decode(read_bytes(path))


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds either what it held before or all of `data`."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".clearair-{secrets.token_hex(6)}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise OSError(0, "it is not an ordinary file")
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise UserError(f"Cannot save {quoted(path, 200)}: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise UserError(f"Cannot save in {quoted(path, 200)}: {error.strerror}.") from None
