"""Excel and OpenDocument workbooks, read by calamine once they are known to fit in memory."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

import numpy as np
import python_calamine as calamine
from numpy.dtypes import StringDType

from game.errors import UserError
from game.files.grid import BLOCK_CELLS, Grid, check_size, too_many_cells
from game.files.progress import Watcher

_ZIP, _OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_MAIN_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_MOST_CELLS = 20_000_000  # calamine takes 32 bytes for each, even an empty one
_MOST_UNPACKED_MB = 1500
# Real sheets pack by up to about a hundred to one, and zip bombs by a thousand.
_MOST_PACKING, _HARMLESS_BYTES = 400, 50 * 2**20
_CHUNK_BYTES, _TAIL_BYTES = 2**20, 2**13
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,9})"[^<>/]*><(?!/)')
_ODS_EVENT = re.compile(
    rb'</table:table>|<table:table-row\b[^<>]*>|office:value-type|columns-repeated="(\d{1,9})"'
)
_ODS_ROWS = re.compile(rb'rows-repeated="(\d{1,9})"')
_STEPS = 100  # of progress in each of three stages: unpacking, calamine's work and copying


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLE))


@contextmanager
def _plain_errors() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError:
        raise UserError("the workbook has a password. Save a copy without one.") from None
    except (calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError) as error:
        if "limit exceeded" in str(error):
            raise too_many_cells(_MOST_CELLS) from None
        raise _unreadable() from None
    except NotImplementedError, RuntimeError, ValueError, OverflowError:
        raise _unreadable() from None
    except BaseException as error:
        if type(error).__name__ == "PanicException":  # a Rust panic, whose class has no module
            raise _unreadable() from None
        raise


def _unreadable() -> UserError:
    return UserError("this is not a workbook that can be read: .xlsx, .xls or .ods, undamaged.")


class Workbook:
    def __init__(self, data: bytes, watcher: Watcher) -> None:
        with _plain_errors():
            if data.startswith(_ZIP):
                _check_archive(zipfile.ZipFile(io.BytesIO(data)), watcher)
            self._book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            s for s in self._book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet
        ]
        sheets.sort(key=lambda sheet: sheet.visible != calamine.SheetVisibleEnum.Visible)
        self.sheets = tuple(sheet.name for sheet in sheets)  # the hidden ones last

    def grid(self, name: str, watcher: Watcher) -> Grid:
        with _plain_errors():
            sheet = self._book.get_sheet_by_name(name, load_merged_cells=False)
            check_size(sheet.height, sheet.width, _MOST_CELLS)
            return _grid_of(sheet, watcher)


def _grid_of(sheet: calamine.CalamineSheet, watcher: Watcher) -> Grid:
    height, width, top = sheet.height, sheet.width, sheet.start[0] if sheet.start else 0
    texts = np.empty((height, width), StringDType(), order="F")
    numbers = np.full((height, width), np.nan, order="F")
    filled = np.zeros(height, bool)
    step = max(1, BLOCK_CELLS // max(1, width))
    rows = islice(sheet.iter_rows(), top, None) if height else iter(())  # it starts at row 1
    for start in range(0, height, step):
        if start:
            watcher(2 * _STEPS + _STEPS * start // height, 3 * _STEPS)
        block, here = np.array(list(islice(rows, step)), object), slice(start, start + step)
        is_float = np.equal(np.asarray(np.frompyfunc(type, 1, 1)(block)), np.array(float, object))
        is_text = ~is_float & (block != "")
        words = [str(cell).strip() for cell in block[is_text]]
        numbers[here][is_float] = block[is_float]
        texts[here][is_text] = words
        is_text[is_text] = list(map(bool, words))
        filled[here] = (is_float | is_text).any(axis=1)
    if not filled.all():
        texts, numbers = texts[filled], numbers[filled]
    lines = np.flatnonzero(filled) + top + 1
    lengths, comments = np.full(len(lines), width), np.zeros(len(lines), bool)
    return Grid(texts, lines, lengths, comments, numbers=numbers)


def _check_archive(archive: zipfile.ZipFile, watcher: Watcher) -> None:
    """Unpacks it all, a piece at a time: zipfile holds each part to its stated size."""
    parts = archive.infolist()
    if not _MAIN_PARTS & {part.filename for part in parts}:
        raise UserError("this is a zip archive, not a workbook. Unpack it, and open the table.")
    total, packed = sum(p.file_size for p in parts), sum(p.compress_size for p in parts)
    if total > min(_MOST_UNPACKED_MB * 2**20, _HARMLESS_BYTES + _MOST_PACKING * packed):
        raise UserError(
            f"the workbook unpacks to {total // 2**20:,} MB, which is too much. Save its table"
            " as CSV."
        )
    done = 0
    for part in parts:
        with archive.open(part) as file:
            chunk = file.read(_CHUNK_BYTES)
            if part.filename == "content.xml":
                _check_ods_extent(chunk)
            columns = _check_xlsx_extent(chunk, 0)
            while chunk := file.read(_CHUNK_BYTES):
                columns = _check_xlsx_extent(chunk[-_TAIL_BYTES:], columns)
                watcher(_STEPS * (done + file.tell()) // total, 3 * _STEPS)
        done += part.file_size


def _check_xlsx_extent(xml: bytes, columns: int) -> int:
    """A small file with one far cell would fill memory. Returns the most columns seen."""
    if cells := _FILLED_CELL.findall(xml):
        letters = max((column for column, _ in cells), key=lambda column: (len(column), column))
        digits = (letter - ord("A") + 1 for letter in reversed(letters))
        columns = max(columns, sum(digit * 26**place for place, digit in enumerate(digits)))
        check_size(int(cells[-1][1]), columns, _MOST_CELLS)
    return columns


def _check_ods_extent(xml: bytes) -> None:
    """There a row or a cell says how often it repeats, and only those before a value count."""
    rows = columns = widest = 0
    for event in _ODS_EVENT.finditer(xml):
        if event[0] == b"</table:table>":
            rows = widest = 0
        elif event[0].startswith(b"<table:table-row"):
            repeated = _ODS_ROWS.search(event[0])
            rows, columns = rows + (int(repeated[1]) if repeated else 1), 0
        elif event[1]:
            columns += int(event[1]) - 1
        else:
            columns += 1
            widest = max(widest, columns)
            check_size(rows, widest, _MOST_CELLS)
