"""A file of rows and columns in any format, which is told by its content."""

import re
from contextlib import suppress

from game.errors import UserError, quoted
from game.files.arff import is_arff, read_arff
from game.files.cells import listed
from game.files.delimited import lines_of, read_delimited
from game.files.grid import Grid
from game.files.labelled_pictures import Pictures
from game.files.orange import with_orange_header
from game.files.pixel_table import pixel_table, plain_pixel_table
from game.files.progress import Watcher, unwatched
from game.files.table import EmptyTable, Parsing, Table
from game.files.workbook import Workbook

_LIBSVM = re.compile(r"(\s*[-+\d.,]+( +(qid:)?\d+:[-+\d.eE]+)+ *(\n|\Z)){1,3}")
_LEAST_SHEET_ROWS = 3  # a sheet with fewer is a cover or a note


class TableFile:
    """Nothing is read until a table is asked for. The latest sheet is then kept."""

    def __init__(self, content: str | bytes, code_page: str = "") -> None:
        """Text, or the bytes of a workbook."""
        self._code_page = code_page
        self._content: str | bytes | Workbook = content
        self._latest: tuple[str | None, Grid] | None = None

    def table(self, parsing: Parsing | None = None, watcher: Watcher = unwatched) -> Table:
        parsing = parsing or Parsing()
        if isinstance(self._content, bytes):
            self._content = Workbook(self._content, watcher)
        if isinstance(self._content, Workbook):
            return self._sheet(self._content, parsing, watcher)
        if parsing.sheet is not None:
            raise UserError("only a workbook has sheets. Leave out --sheet.")
        if self._latest is None:
            self._latest, self._content = (None, _read_text(self._content, watcher)), ""
        return Table(self._latest[1], parsing, code_page=self._code_page)

    def pictures(self, watcher: Watcher, parsing: Parsing | None = None) -> Pictures | None:
        """If its rows are pictures."""
        is_plain = isinstance(self._content, str) and parsing in (None, Parsing())
        if is_plain and (found := plain_pixel_table(str(self._content), watcher)):
            return found
        return pixel_table(self.table(parsing, watcher))

    def _sheet(self, book: Workbook, parsing: Parsing, watcher: Watcher) -> Table:
        def table_of(name: str) -> Table:
            if self._latest is None or self._latest[0] != name:
                self._latest = name, with_orange_header(book.grid(name, watcher))
            return Table(self._latest[1], parsing._replace(sheet=name), book.sheets)

        if parsing.sheet is not None:
            return table_of(_find_sheet(book.sheets, parsing.sheet))
        if not book.sheets:
            raise UserError("the workbook has no sheet of cells.")
        for name in book.sheets:
            with suppress(EmptyTable):
                table = table_of(name)
                if len(table.useful_columns) > 1 and len(table.grid) >= _LEAST_SHEET_ROWS:
                    return table
        return table_of(book.sheets[0])


def _find_sheet(sheets: tuple[str, ...], wanted: str) -> str:
    """By its name, in any case, or else by its number from 1."""
    by_number = {str(number): name for number, name in enumerate(sheets, 1)}
    names = by_number | {name.strip().lower(): name for name in sheets}
    if wanted.strip().lower() not in names:
        raise UserError(f"there is no sheet {quoted(wanted)}. The sheets are {listed(sheets)}.")
    return names[wanted.strip().lower()]


def _read_text(text: str, watcher: Watcher) -> Grid:
    lines = lines_of(text)
    if is_arff(lines):
        return read_arff(lines, watcher)
    if _LIBSVM.fullmatch("\n".join(lines[:3]).strip()):
        raise UserError("this is LIBSVM's sparse format, which cannot be read. Save it as CSV.")
    if lines[0].lstrip().lower().startswith(("<?xml", "<!doctype", "<html", "<table")):
        raise UserError("this is a web page or XML, not a table. Save the table as CSV or .xlsx.")
    return with_orange_header(read_delimited(lines, watcher))
