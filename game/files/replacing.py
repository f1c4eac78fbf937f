"""A save replaces only a file of its own kind, so that a slip of the name destroys nothing."""

import re
from contextlib import suppress
from enum import Enum
from pathlib import Path

from game.errors import UserError, quoted
from game.files import curve, documents, experiment_file, model, nn_example
from game.files.disk import decode, read_bytes, write_atomically
from game.files.scripts.source import MARK
from game.files.table_file import TableFile


class Kind(Enum):
    MODEL = "a model"
    EXPERIMENT = "an experiment"
    TABLE = "a table of data"
    CURVE = "a loss curve"
    SCRIPT = "exported Python code"
    PNG = "a PNG picture"
    GIF = "a GIF"
    WEBP = "a WebP"
    OTHER = "a file of another kind"


_SIGNATURES = {
    Kind.PNG: rb"\x89PNG",
    Kind.GIF: rb"GIF8[79]a",
    Kind.WEBP: rb"RIFF....WEBP",
    Kind.CURVE: rf"{curve.HEADING}\r?\n".encode(),
    Kind.SCRIPT: f'"""{MARK}:'.encode(),
}
_SIGNATURE_BYTES = 64
_LIBRARY_FILES = ("numpy.py", "torch.py")


def check_destination(path: Path, kind: Kind) -> None:
    """Cheap enough to call before the work, as well as after it."""
    try:
        cause = _obstacle(path, kind)
    except (OSError, ValueError) as error:
        cause = str(getattr(error, "strerror", error))
    if cause:
        raise UserError(f"Cannot save {quoted(path, 200)}: {cause}.")


def save_file(path: Path, kind: Kind, data: bytes) -> None:
    check_destination(path, kind)
    write_atomically(path, data)


def _obstacle(path: Path, kind: Kind) -> str:
    if path.is_dir():
        return "it is a folder"
    if not path.parent.is_dir():
        return "its folder does not exist"
    if kind is Kind.SCRIPT and path.name in _LIBRARY_FILES:
        return f"Python would import it in place of {path.stem} itself. Choose another name"
    if not path.exists():
        return ""
    if not path.is_file():
        return "it is not an ordinary file"
    if path.stat().st_size and (found := _kind_of(path)) is not kind:
        return f"that would replace {found.value} with {kind.value}. Choose another name"
    return ""


def _kind_of(path: Path) -> Kind:
    with path.open("rb") as file:
        head = file.read(_SIGNATURE_BYTES)
    for kind, signature in _SIGNATURES.items():
        if re.match(signature, head, re.DOTALL):
            return kind
    if path.suffix == ".py":  # the user's own code, which could pass for a table
        return Kind.OTHER
    with suppress(UserError):
        text = decode(read_bytes(path))
        if not documents.looks_like_json(text):
            # CSV would lose what ARFF and Orange's format declare.
            return Kind.OTHER if TableFile(text).table().grid.declared else Kind.TABLE
        document = documents.parse(text)
        if document.get("format") == experiment_file.FORMAT:
            return Kind.EXPERIMENT
        if document.get("format") == model.FORMAT or document.get("app") == nn_example.APP:
            return Kind.MODEL
    return Kind.OTHER
