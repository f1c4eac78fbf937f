"""Finds the table in a text file: its delimiter, its header and where its rows begin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from game.errors import UserError, quoted
from game.files.numbers import is_gap, is_number
from game.weather.reports import MAX_REPORTS

MAX_COLUMNS = 1000
MAX_LINES = 10 * MAX_REPORTS
MAX_LINE_LENGTH = 100_000
POSITION_NAMES = (("x0", "x1"), ("x1", "x2"), ("x", "y"), ("km east", "km north"))
_DELIMITERS = "\t;,| "
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 200_000
_INDEX_NAMES = ("", "unnamed: 0", "index", "id", "row", "#", "no", "nr", "x", "...1")

Row = tuple[int, list[str]]  # its line number, and its cells


@dataclass(frozen=True)
class Table:
    lines: list[str]
    delimiter: str
    first_line: int
    header: list[str] | None
    width: int
    sample: list[Row]

    def name(self, column: int) -> str:
        return (self.header[column] if self.header else "") or f"column {column + 1}"

    def sampled(self, column: int) -> list[str]:
        cells = (row[column] for _, row in self.sample if column < len(row))
        return [cell for cell in cells if not is_gap(cell)]

    def is_numeric(self, column: int) -> bool:
        cells = self.sampled(column)
        return 2 * sum(map(is_number, cells)) > len(cells)

    def useful_columns(self, needed: int) -> list[int]:
        """All but the empty ones and, if one can be spared, a leading index."""
        columns = [
            c for c in range(self.width) if self.sampled(c) or (self.header and self.header[c])
        ]
        if len(columns) > needed:
            first = columns[0]
            name = self.header[first].lower() if self.header else None
            if name == "" or (name in (None, *_INDEX_NAMES) and _counts_up(self.sampled(first))):
                return columns[1:]
        return columns

    def find(self, wanted: str) -> int | None:
        """A column by its name, in any case, or else by its number from 1."""
        names = [self.name(column) for column in range(self.width)]
        for spell in (str, str.lower):
            found = [c for c, name in enumerate(names) if spell(name) == spell(wanted.strip())]
            if len(found) > 1:
                raise UserError(f"two columns are named {quoted(wanted)}. Choose by number.")
            if found:
                return found[0]
        numbers = [str(column + 1) for column in range(self.width)]
        return numbers.index(wanted.strip()) if wanted.strip() in numbers else None

    def thinned(self, most_lines: int) -> "Table":
        """Lines from all through the table, for a preview."""
        body = self.lines[self.first_line - 1 :]
        return replace(self, lines=body[:: len(body) // most_lines + 1], first_line=1)

    def read(self, columns: Sequence[int]) -> tuple[list[int], list[list[str]], int]:
        """Line numbers and cells of the complete rows, and how many rows had gaps."""
        numbers: list[int] = []
        rows: list[list[str]] = []
        gaps = 0
        least = self.width if self.delimiter == " " else max(columns) + 1
        names = [self.header[column] for column in columns] if self.header else None
        for line, row in _rows(self.lines, self.delimiter, self.first_line, strict=True):
            if len(row) < least or (len(row) > self.width and "".join(row[self.width :]).strip()):
                raise UserError(
                    f"line {line}: {len(row)} values, where the table has {self.width}."
                )
            cells = [row[column].strip() for column in columns]
            if any(map(is_gap, cells)):
                gaps += 1
            elif cells != names or all(map(is_number, cells)):  # joined files repeat the header
                numbers.append(line)
                rows.append(cells)
            if len(rows) + gaps > MAX_REPORTS:
                raise UserError(f"the file has more rows than the limit of {MAX_REPORTS:,}.")
        return numbers, rows, gaps


def find_table(text: str) -> Table:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if text.count("\n") > MAX_LINES:
        raise UserError(f"the file has more rows than the limit of {MAX_REPORTS:,}.")
    lines = text.split("\n")
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        raise UserError(f"a line is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
    declared = re.match(r'\s*"?sep=([\t;,| ])', text, re.IGNORECASE)
    samples = {d: _sample(lines, d) for d in (declared[1] if declared else _DELIMITERS)}
    delimiter = max(samples, key=lambda d: _fit(samples[d]))
    sample = samples[delimiter]
    if not any(_numbers_in(row) >= 2 for _, row in sample):
        raise UserError("no rows of numbers found. Each row needs two numbers and a class.")
    header, body = _split_header(sample)
    if header is None:
        header = _commented_header(lines[: body[0][0] - 1], delimiter)
    width = Counter(len(_trimmed(row)) for _, row in body).most_common(1)[0][0]
    if header is not None:
        if len(_trimmed(header)) == width - 1 and _counts_up([row[0] for _, row in body]):
            header = ["", *header]  # R leaves its row names out of the header
        header = [re.sub(r"^'(?=[=+\-@])", "", name) for name in _trimmed(header)]
        width = len(header)
    if width > MAX_COLUMNS:
        raise UserError(f"the file has more columns than the limit of {MAX_COLUMNS:,}.")
    return Table(lines, delimiter, body[0][0], header, width, body)


def _rows(lines: list[str], delimiter: str, first_line: int, strict: bool) -> Iterator[Row]:
    """Rows that are neither empty nor comments."""

    def prepared() -> Iterator[str]:
        for line in islice(lines, first_line - 1, None):
            if line.lstrip().startswith(("#", "//")) and not line.startswith("#N/A"):
                line = ""
            yield (" ".join(line.split()) if delimiter == " " else line.rstrip(" ")) + "\n"

    reader = csv.reader(prepared(), delimiter=delimiter, skipinitialspace=True, strict=strict)
    line = first_line
    try:
        for row in reader:
            if any(map(str.strip, row)):
                yield line, row
            line = first_line + reader.line_num
    except csv.Error:
        if strict:
            raise UserError(f"line {line}: a quotation mark is unclosed or out of place.") from None


def _sample(lines: list[str], delimiter: str) -> list[Row]:
    sample, characters = [], 0
    for line, row in islice(_rows(lines, delimiter, 1, strict=False), _SAMPLE_ROWS):
        sample.append((line, [cell.strip() for cell in row]))
        characters += len(lines[line - 1])
        if characters > _SAMPLE_CHARACTERS:
            break
    return sample


def _numbers_in(row: list[str]) -> int:
    return sum(map(is_number, row))


def _fit(sample: list[Row]) -> tuple[int, int]:
    """The right delimiter gives many rows of one width, each with at least two numbers."""
    counted = [(len(row), _numbers_in(row)) for _, row in sample]
    widths = Counter(width for width, numbers in counted if numbers >= 2)
    return max(widths.values(), default=0), sum(numbers for _, numbers in counted)


def _trimmed(row: list[str]) -> list[str]:
    return row[: max((i + 1 for i, cell in enumerate(row) if cell), default=0)]


def _counts_up(cells: list[str]) -> bool:
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    return all(int(a) < int(b) for a, b in pairwise(cells))


def _names_positions(row: list[str]) -> bool:
    names = {cell.lower() for cell in row}
    return any(names.issuperset(pair) for pair in POSITION_NAMES)


def _split_header(sample: list[Row]) -> tuple[list[str] | None, list[Row]]:
    """Titles may stand above the header. Whatever stands below it is data."""
    numeric = [i for i, (_, row) in enumerate(sample) if _numbers_in(row) >= 2]
    for i, (_, row) in enumerate(sample[: min(numeric[-1], numeric[0] + 10)]):
        if _names_positions(row) and sum(index < i for index in numeric) <= 1:
            if len(_trimmed(sample[numeric[0]][1])) == len(_trimmed(row)) and numeric[0] < i:
                break  # a full row of data above it: two files joined
            return row, sample[i + 1 :]
    first = numeric[0]
    if _is_pandas_header(sample[first][1], sample[first + 1 :]):
        return None, sample[first + 1 :]
    filled = sum(map(bool, sample[first][1]))
    wide = [i for i in range(first) if sum(map(bool, sample[i][1])) >= max(2, min(3, filled))]
    for i in reversed(wide):
        row = sample[i][1]
        if not _numbers_in(row) and not any(cell and is_gap(cell) for cell in row):
            return row, sample[i + 1 :]
    begun = [i for i in range(first) if len(sample[i][1]) > 2 and _numbers_in(sample[i][1])]
    return None, sample[min([first, *begun]) :]


def _is_pandas_header(row: list[str], below: list[Row]) -> bool:
    """pandas names columns 0, 1, 2. As data, that would be the only report of class 2."""
    names = row[1:] if row[0] == "" else row
    if len(names) < 3 or not below or names != [str(n) for n in range(len(names))]:
        return False
    others = {other[-1] for _, other in below}
    return row[0] == "" or (len(others) > 1 and names[-1] not in others)


def _commented_header(above: list[str], delimiter: str) -> list[str] | None:
    """numpy writes its header as a comment."""
    for line in reversed(above[-20:]):
        for _, row in _rows([line.lstrip().removeprefix("#")], delimiter, 1, strict=False):
            if _names_positions(row := [cell.strip() for cell in row]):
                return row
    return None
