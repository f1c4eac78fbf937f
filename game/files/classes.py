"""Reads a target column as classes: their names, their order, and which is the one to catch."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.data.schema import Column, Task, Values
from game.errors import UserError, quoted
from game.files.cells import Cells, canonical, codes_of, listed
from game.files.numbers import is_number
from game.files.questions import NeedsChoice
from game.files.series import Series
from game.net.network import MAX_CLASSES

YES = {"1", "true", "yes", "y", "t", "ja", "j", "wahr", "oui", "vrai", "sí", "si", "verdadero"}
# How our own files keep the names of two classes beside their 1s and 0s. The 0s are to catch.
_NAMED = re.compile(r"(.{0,200}?) \(1=(.{0,220}?) 0=(.{0,200})\)", re.DOTALL)
_OTHERS = "not {}"


class Labels(NamedTuple):
    task: Task
    targets: Values


def titled_with_classes(task: Task) -> str:
    return f"{task.target.name} (1={task.classes[1]} 0={task.classes[0]})"


def plain_column(title: str) -> str:
    return named[1] if (named := _NAMED.fullmatch(title)) else title


def spelled_out(cells: Cells) -> tuple[Cells, str | None]:
    """A column of our own 1s and 0s as the names in its title, and the name of the one to catch."""
    named, keys = _NAMED.fullmatch(cells.name), cells.keys()
    if not named or not {*keys.values()} <= {"0", "1"}:
        return cells, None
    names = {text: named[2] if key == "1" else named[3] for text, key in keys.items()}
    return Cells(named[1], [names[text] for text in cells.texts], cells.lines), named[3]


def looks_like_classes(series: Series) -> bool:
    """Words, or a few whole numbers."""
    if not series.is_numeric:
        return True
    numbers = np.unique(series.numbers[~np.isnan(series.numbers)])
    return len(numbers) <= MAX_CLASSES and bool((numbers == numbers.round()).all())


def default_catch(kinds: Sequence[str], counts: Counter[str], first_choice: str) -> str:
    """The class with the name `first_choice`; else the positive one of two; else the rarest."""
    if first_choice in kinds:
        return first_choice
    positive = [kind for kind in kinds if kind in YES]
    if len(kinds) == 2 and len(positive) == 1:
        return positive[0]
    return min(kinds, key=counts.__getitem__)


def read_classes(
    cells: Cells, catch: Sequence[str], first_choice: str, keeps_classes: bool = False
) -> Labels:
    """Unless it `keeps_classes`, values in `catch` make one class, and all the rest another."""
    kinds, keys, target = cells.kinds(), cells.keys(), Column(cells.name)
    counts = Counter(keys[text] for text in cells.texts)
    for value in catch:
        if canonical(value) not in kinds:
            raise NeedsChoice(
                f"no row has {quoted(value)} in {quoted(cells.name)}."
                f" It holds {listed([*kinds.values()])}."
            )
    keeps_classes = keeps_classes or not catch
    if keeps_classes:
        _check_kinds(cells, kinds, counts)
    caught = [key for key in kinds if key in map(canonical, catch)]
    caught = caught or [default_catch([*kinds], counts, first_choice)]
    if len(kinds) > 2 and keeps_classes:
        task = Task(target, (*kinds.values(),), [*kinds].index(caught[0]))
        return Labels(task, cells.coded(codes_of(kinds.values())))
    name = " or ".join(kinds[key] for key in caught)
    others = [kinds[key] for key in kinds if key not in caught]
    classes = (name, others[0] if len(others) == 1 else _OTHERS.format(name))
    if max(map(len, classes)) > len(_OTHERS) + 200:
        raise UserError("the names of the classes to catch are too long together.")
    return Labels(Task(target, classes), cells.coded({k: int(k not in caught) for k in kinds}))


def _check_kinds(cells: Cells, kinds: dict[str, str], counts: Counter[str]) -> None:
    words = [key for key in kinds if not is_number(key)]
    stray = 2 * sum(counts[key] for key in words) < len(cells.texts) and len(kinds) > 2
    if words and stray:
        odd = words[0]
    elif not 2 <= len(kinds) <= MAX_CLASSES:
        odd = counts.most_common()[-1][0]
    else:
        return
    if len(kinds) == 1:
        raise NeedsChoice(
            f"every row has {quoted(kinds[odd])} in {quoted(cells.name)}, so there is nothing to"
            " tell apart."
        )
    line, value, name = cells.line_of(odd), quoted(kinds[odd]), quoted(cells.name)
    cause = f"{name} holds {len(kinds):,} kinds of value, and the limit is {MAX_CLASSES} classes."
    if words and stray:
        cause = (
            f"line {line}: {value} makes {len(kinds):,} kinds of value in {name}, and the others"
            " are numbers."
        )
    raise NeedsChoice(
        cause,
        f"It holds {listed([*kinds.values()])}. To set some against the rest, name them with"
        " --rough VALUE.",
    )


def classes_of_model(cells: Cells, task: Task) -> Values:
    codes = codes_of(task.classes)
    if task.is_binary:
        joined = {canonical(part): 0 for part in task.classes[0].split(" or ")}
        codes = joined | codes
        if task.classes[1] == _OTHERS.format(task.classes[0]):
            codes = dict.fromkeys(cells.kinds(), 1) | codes
    return cells.coded(codes, task.classes)
