"""Bytes to and from the disk, with plain messages."""

import os
import secrets
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import charset_normalizer

from game.errors import UserError, quoted

_MEGABYTE = 2**20
MAX_TABLE_BYTES = 200 * _MEGABYTE
MAX_BYTES = 600 * _MEGABYTE  # an experiment holds every value of the largest table, in base64
# Any code page can decode the bytes of another, so each must read that much better to be taken.
_HANDICAPS = {"utf_8": -1e9, "utf_16": 0, "cp1252": 0, "cp1250": 0.5, "cp1251": 0.5, "cp932": 0.5}


@contextmanager
def about(file: Path | str) -> Iterator[None]:
    """Puts the file's name in front of any message raised inside."""
    try:
        yield
    except UserError as error:
        name = file.name if isinstance(file, Path) else file
        error.args = (f"{quoted(name, 80)[1:-1]}: {error}",)
        raise


def read_bytes(path: Path) -> bytes:
    try:
        if stat.S_ISDIR(path.stat().st_mode):
            raise UserError("this is a folder, not a file.")
        with path.open("rb") as file:
            is_json = file.peek().lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
            limit = MAX_BYTES if is_json else MAX_TABLE_BYTES
            size = os.fstat(file.fileno()).st_size  # 0 for a pipe
            data = b"" if size > limit else file.read(size or limit + 1)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot be read: {getattr(error, 'strerror', error)}.") from None
    check_length(max(size, len(data)), limit)
    return data


def check_length(length: int, limit: int) -> None:
    if length > limit:
        raise UserError(f"this is larger than the limit of {limit // _MEGABYTE} MB.")


def _name_of(match: charset_normalizer.CharsetMatch) -> str:
    """Of all that give the same text."""
    return next((name for name in _HANDICAPS if name in match.could_be_from_charset), "utf_8")


def decode(data: bytes) -> str:
    return decoded(data)[0]


def decoded(data: bytes) -> tuple[str, str]:
    """The text; and its code page, which can only be a guess, unless it is Unicode."""
    matches = charset_normalizer.from_bytes(data, cp_isolation=[*_HANDICAPS], threshold=1e9)
    best = min(matches, key=lambda each: each.chaos + _HANDICAPS[_name_of(each)], default=None)
    if best is None or "\0" in str(best):
        raise UserError("this is not a text file or a workbook. Save it as CSV UTF-8.")
    name = _name_of(best)
    return str(best).lstrip("\ufeff"), "" if name.startswith("utf") else name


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
