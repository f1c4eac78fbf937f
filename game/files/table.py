"""Finds the table in a text file: its delimiter, its header and where its rows begin."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, pairwise

from game.data.dataset import MAX_ROWS
from game.errors import UserError, quoted
from game.files.header import (
    Row,
    names_positions,
    numbers_in,
    split_header,
    split_header_of_words,
    trimmed,
    usual_width,
)
from game.files.numbers import is_gap, is_number

MAX_COLUMNS = 1100  # the most inputs, with room for a target and some unused ones
MAX_LINES = 10 * MAX_ROWS
MAX_LINE_LENGTH = 100_000
_DELIMITERS = "\t;,| "
_TITLE_ROWS = 2
_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 200_000
_INDEX_NAMES = ("unnamed: 0", "index", "id", "#", "...1")
_COUNTER_NAMES = (None, "row", "no", "nr")  # an index only if it counts up
_NOT_A_COMMENT = re.compile(r"#(N/A|[A-Z/0]+[!?]|#+[\t;,|]|\d+[\t;,|])")  # an error cell, or an id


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

    def useful_columns(self) -> list[int]:
        """All but the empty ones and a leading index."""
        columns = [
            c for c in range(self.width) if self.sampled(c) or (self.header and self.header[c])
        ]
        return columns[1:] if columns and self._is_index(columns[0], len(columns)) else columns

    def _is_index(self, column: int, among: int) -> bool:
        name = self.header[column].lower() if self.header else None
        if name == "" or name in _INDEX_NAMES:
            return True
        # Three bare columns are a position and a class. R calls an index that it has read back X.
        spare = among > 3 or (name is not None and among > 2)
        from_r = self.name(column) == "X" and not self.has(["y"])
        return spare and (name in _COUNTER_NAMES or from_r) and _counts_up(self.sampled(column))

    def has(self, names: Sequence[str]) -> bool:
        """With no header, its columns go by the names that `name` gives them."""
        own = {self.name(column).lower() for column in range(self.width)}
        return {name.lower() for name in names} <= own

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

    def rows(self, least_width: int) -> tuple[list[int], list[list[str]]]:
        """Each row's line number, and its cells, which are padded to the table's width."""
        numbers: list[int] = []
        rows: list[list[str]] = []
        least = self.width if self.delimiter == " " else least_width
        names = self.header if self.header and numbers_in(self.header) < self.width else None
        for line, row in _rows(self.lines, self.delimiter, self.first_line, strict=True):
            if len(row) < least or (len(row) > self.width and "".join(row[self.width :]).strip()):
                raise UserError(
                    f"line {line}: {len(row)} values, where the table has {self.width}."
                )
            if len(row) != self.width:
                row = (row + [""] * self.width)[: self.width]
            if not (names and row[-1].strip() == names[-1] and _repeats(row, names)):
                numbers.append(line)
                rows.append(row)
            if len(rows) > MAX_ROWS:
                raise UserError(f"the file has more rows than the limit of {MAX_ROWS:,}.")
        return numbers, rows


def find_table(text: str) -> Table:
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if text.count("\n") > MAX_LINES:
        raise UserError(f"the file has more rows than the limit of {MAX_ROWS:,}.")
    lines = text.split("\n")
    if max(map(len, lines)) > MAX_LINE_LENGTH:
        raise UserError(f"a line is longer than the limit of {MAX_LINE_LENGTH:,} characters.")
    if single := _single_column(lines):
        return single
    declared = re.match(r'\s*"?sep=([\t;,| ])', text, re.IGNORECASE)
    samples = {d: _sample(lines, d) for d in (declared[1] if declared else _DELIMITERS)}
    delimiter = max(samples, key=lambda d: _fit(samples[d]))
    sample = samples[delimiter]
    if 2 * sum(numbers_in(row) >= 2 for _, row in sample) >= len(sample) > 0:
        header, body = split_header(sample)
    else:
        delimiter, header, body = _mostly_words(samples, delimiter)
    width = usual_width(body)
    if header is None:
        header = _commented_header(lines[: body[0][0] - 1], delimiter, width)
    if header is not None:
        if len(trimmed(header)) == width - 1 and len({row[0] for _, row in body}) == len(body):
            header = ["", *header]  # R leaves its row names out of the header
        header = [re.sub(r"^'(?=[=+\-@])", "", name) for name in trimmed(header)]
        width = len(header)
    if width > MAX_COLUMNS:
        raise UserError(f"the file has more columns than the limit of {MAX_COLUMNS:,}.")
    return Table(lines, delimiter, body[0][0], header, width, body)


def _single_column(lines: list[str]) -> Table | None:
    """Of numbers. Under a name, 4,5 is one number; with none, it is two."""
    sample = _sample(lines, ";")
    if not sample or any(len(trimmed(row)) > 1 for _, row in sample):
        return None
    top = sample[0][1][0]
    named = not is_number(top) and not re.search("[,\t|]", top)
    body = sample[1:] if named else sample
    cells = [row[0] for _, row in body if not is_gap(row[0])]
    if not cells or not all(is_number(cell) and cell.count(",") <= int(named) for cell in cells):
        return None
    return Table(lines, ";", body[0][0], [top] if named else None, 1, body)


def _mostly_words(
    samples: dict[str, list[Row]], by_numbers: str
) -> tuple[str, list[str] | None, list[Row]]:
    """With few numbers to go by, the right delimiter gives many rows of one width."""
    numeric = [row for _, row in samples[by_numbers] if numbers_in(row) >= 2]
    divided = {
        delimiter: [(line, row) for line, row in sample if len(trimmed(row)) > 1]
        for delimiter, sample in samples.items()
        if delimiter != " "  # or any prose would be a table
    }
    delimiter = max(divided, key=lambda each: len(divided[each]), default=" ")
    rows = divided.get(delimiter, [])
    if numeric and len(rows) <= 2 * len(numeric) + _TITLE_ROWS:  # a few numbers under long titles
        return by_numbers, *split_header(samples[by_numbers])
    if len(rows) < 2:
        raise UserError("no rows of numbers found, and no columns of words.")
    return delimiter, *split_header_of_words(rows)


def _repeats(row: list[str], header: list[str]) -> bool:
    """As files that have been joined do."""
    return [cell.strip() for cell in row] == header


def _rows(lines: list[str], delimiter: str, first_line: int, strict: bool) -> Iterator[Row]:
    """Rows that are neither empty nor comments."""

    def prepared() -> Iterator[str]:
        for line in islice(lines, first_line - 1, None):
            if line.lstrip().startswith(("#", "//", "```")) and not _NOT_A_COMMENT.match(line):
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


def _fit(sample: list[Row]) -> tuple[int, int]:
    """The right delimiter gives many rows of one width, each with at least two numbers."""
    counted = [(len(row), numbers_in(row)) for _, row in sample]
    widths = Counter(width for width, numbers in counted if numbers >= 2)
    return max(widths.values(), default=0), sum(numbers for _, numbers in counted)


def _counts_up(cells: list[str]) -> bool:
    if len(cells) < 2 or not all(cell.isdecimal() and len(cell) < 10 for cell in cells):
        return False
    return all(int(a) < int(b) for a, b in pairwise(cells))


def _commented_header(above: list[str], delimiter: str, width: int) -> list[str] | None:
    """numpy writes its header as a comment, and a name such as "# of rooms" looks like one."""
    for distance, line in enumerate(reversed(above[-20:])):
        bare = re.sub(r"^\s*#\s*(?!\s*of )", "", line).replace("#", "№", 1)
        for _, row in _rows([bare], delimiter, 1, strict=False):
            row = [cell.strip() for cell in row]
            fits = not distance and delimiter != " " and len(row) == width and not numbers_in(row)
            if names_positions(row) or (fits and line.startswith("#")):
                return row
    return None
