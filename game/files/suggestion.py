"""The roles that the preview first offers. They are bolder than a command's, as they are seen."""

import re
from itertools import pairwise

import numpy as np

from game.files.classes import looks_like_classes
from game.files.columns import Unused, named_target, why_unused
from game.files.questions import NeedsChoice
from game.files.series import Series
from game.files.table import Table
from game.net.network import MAX_CLASSES

# The first of these that a name holds wins. The weaker ones count only in an outer column.
_TARGET_WORDS = ("target", "label", "survived", "outcome", "diagnosis", "species")
_WEAK_TARGET_WORDS = {
    *("class", "result", "passed", "pass", "type", "kind", "category", "variety", "quality"),
    *("price", "grade", "score", "mark", "final", "sales", "salary"),
}
_ID_WORDS = {"number", "no", "nr", "num", "code"}
_ENOUGH_ROWS = 20  # to tell a pattern from chance
_ENOUGH_COLUMNS = 4  # to spare one that counts the rows
_COMPARED_ROWS = 2000
_MOST_OF_ONE_CLASS = 0.95


def _words_in(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()))


def suggest_roles(table: Table) -> tuple[int, dict[int, Unused]]:
    """The target, and the columns to leave unused. All the others are inputs."""
    columns = range(table.width)
    unused = {column: why for column in columns if (why := why_unused(table, column))}
    usable = [column for column in columns if column not in unused]
    if len(usable) >= _ENOUGH_COLUMNS and _numbers_the_rows(table.columns[usable[0]]):
        unused[usable.pop(0)] = Unused.ID
    not_ids = [column for column in columns if unused.get(column) is not Unused.ID]
    target = _likeliest_target(table, usable or not_ids or [*columns])
    alike = [c for c in usable if c != target and _gives_away(table, c, target)]
    # Of a code and the name that it stands for, the name is the better target.
    names = [c for c in alike if not table.columns[c].is_numeric and _gives_away(table, target, c)]
    if names and table.columns[target].is_numeric:
        alike, target = [target, *(c for c in alike if c != names[0])], names[0]
    if len(alike) < len(usable) - 1:
        unused |= dict.fromkeys(alike, Unused.GIVEAWAY)
    unused.pop(target, None)
    return target, unused


def _numbers_the_rows(series: Series) -> bool:
    cells = series.texts(slice(_COMPARED_ROWS))
    if len(cells) < _ENOUGH_ROWS or not all(cell.isdecimal() and len(cell) < 20 for cell in cells):
        return False
    is_named_so = _words_in(series.name) & _ID_WORDS and len(set(cells)) == len(cells)
    return bool(is_named_so) or all(int(a) + 1 == int(b) for a, b in pairwise(cells))


def _is_classes(series: Series) -> bool:
    sample = series.sample
    if not sample or max(map(sample.count, set(sample))) > _MOST_OF_ONE_CLASS * len(sample):
        return False
    try:
        return len(set(sample)) <= MAX_CLASSES and looks_like_classes(series)
    except NeedsChoice:
        return False


def _likeliest_target(table: Table, usable: list[int]) -> int:
    series = table.columns
    if table.marked_target is not None:
        return table.marked_target
    able = [c for c in usable if series[c].is_numeric or _is_classes(series[c])] or usable
    ends = [able[-1], able[0]]

    def is_free(column: int) -> bool:
        """A last column of two classes outweighs a weak name on the first."""
        last = series[able[-1]]
        return column == able[-1] or not (_is_classes(last) and len(set(last.sample)) == 2)

    named = [c for word in _TARGET_WORDS for c in able if word in _words_in(series[c].name)]
    if (column := named_target(table)) is not None and column in able:
        named.append(column)
    named += [c for c in ends if _words_in(series[c].name) & _WEAK_TARGET_WORDS and is_free(c)]
    if named:
        return named[0]
    if len(table.useful_columns) < _ENOUGH_COLUMNS:
        return able[-1]
    # Past constant columns at the end, as in rows of pixels, the last is no likelier than others.
    later = [c for c in range(able[-1], table.width) if c != table.holdout_column]
    if any(len(set(series[c].sample)) == 1 for c in later):
        ends.reverse()
    return next((c for c in ends if _is_classes(series[c])), able[-1])


def _gives_away(table: Table, column: int, target: int) -> bool:
    """Whether it only renames the target's classes, or divides them further."""
    series, answers = table.columns[column], table.columns[target]
    if len(table) < _ENOUGH_ROWS or len(set(series.sample)) > min(len(table) / 4, 2 * MAX_CLASSES):
        return False
    rows = np.flatnonzero(~series.gaps & ~answers.gaps)[:: len(table) // _COMPARED_ROWS + 1]
    pairs = set(zip(series.texts(rows), answers.texts(rows), strict=True))
    kinds, classes = ({pair[side] for pair in pairs} for side in (0, 1))
    return len(pairs) == len(kinds) and (not series.is_numeric or len(kinds) == len(classes))
