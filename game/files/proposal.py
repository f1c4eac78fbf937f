"""One way to read a table, which the preview shows and the user changes. It needs no screen."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum

from game.data.schema import Schema
from game.errors import UserError
from game.files.classes import plain_column, spelled_out
from game.files.columns import Unused, too_few_columns
from game.files.datasets import Choice, read_columns, read_dataset
from game.files.numbers import first_proof
from game.files.progress import Watcher, first_half, second_half, unwatched
from game.files.questions import NeedsChoice
from game.files.reading import Reading
from game.files.suggestion import suggest_roles
from game.files.table import Parsing, Table
from game.files.table_file import TableFile

_MOST_KINDS_OFFERED = 100


class Role(Enum):
    INPUT = "Input"
    TARGET = "Target"
    UNUSED = "Unused"


class Forecast(Enum):
    CLASSES = "Classes"
    ONE_CLASS = "One against the rest"
    NUMBER = "A number"


@dataclass(frozen=True, eq=False)
class Proposal:
    file: TableFile
    source: str
    table: Table
    inputs: frozenset[int]
    target: int
    reasons: Mapping[int, Unused]  # for leaving a column unused, whether or not it now is
    forecast: Forecast | None = None  # None: as the target suggests
    catch: str | None = None

    def role_of(self, column: int) -> Role:
        if column == self.target:
            return Role.TARGET
        return Role.INPUT if column in self.inputs else Role.UNUSED

    def with_role(self, column: int, role: Role) -> Proposal:
        """The target gives up its role only to another column, and then becomes an input."""
        if column == self.target:
            return self
        others = self.inputs - {column}
        if role is not Role.TARGET:
            return replace(self, inputs=others | {column} if role is Role.INPUT else others)
        reasons = {c: why for c, why in self.reasons.items() if why is not Unused.GIVEAWAY}
        inputs = others | ({self.target} - reasons.keys())
        return Proposal(self.file, self.source, self.table, inputs, column, reasons)

    def with_all_inputs(self) -> Proposal:
        """All but those with a reason against them."""
        usable = frozenset(range(self.table.width)) - self.reasons.keys() - {self.target}
        return replace(self, inputs=self.inputs | usable)

    def whole(self) -> Proposal:
        """With the last column as the target and all the others as inputs, as in our own CSV."""
        *inputs, target = range(self.table.width)
        return replace(self, inputs=frozenset(inputs), target=target)

    def parsed(self, parsing: Parsing, watcher: Watcher) -> Proposal:
        """On the same sheet the roles stay, unless another header has made other columns."""
        fresh, before = propose(self.file, self.source, parsing, watcher), self.table
        same_header = fresh.table.header_line == before.header_line
        if same_header and fresh.table.parsing.sheet == before.parsing.sheet:
            return replace(self, table=fresh.table)
        return fresh

    def like(self, schema: Schema) -> Proposal:
        """With the columns of some data that was read from this table."""
        task, names = schema.task, [plain_column(each.name) for each in self.table.columns]
        if not {*schema.names, task.target.name} <= {*names}:
            return self
        inputs, target = map(names.index, schema.names), names.index(task.target.name)
        like = replace(self.with_role(target, Role.TARGET), inputs=frozenset(inputs))
        if task.is_number:
            return replace(like, forecast=Forecast.NUMBER)
        kinds, catch = _kinds_of(like), task.classes[task.catch]
        is_merged = task.is_binary and len(kinds) > 2
        forecast = Forecast.ONE_CLASS if is_merged else Forecast.CLASSES
        return replace(like, forecast=forecast, catch=catch if catch in kinds else None)


@dataclass(frozen=True, eq=False)
class Trial:
    """What a proposal gives: data, or the reason why not."""

    proposal: Proposal
    kinds: list[str]  # of the target, the commonest first
    decimal: str  # the mark that its numbers seem to have
    reading: Reading | None = None
    trouble: UserError | None = None


def propose(file: TableFile, source: str, parsing: Parsing, watcher: Watcher) -> Proposal:
    table = file.table(parsing, first_half(watcher))
    if table.width < 2 and len(table.sheets) < 2:
        raise too_few_columns(table)
    read_columns(table, range(table.width), second_half(watcher))
    target, reasons = suggest_roles(table)
    inputs = frozenset(range(table.width)) - reasons.keys() - {target}
    return Proposal(file, source, table, inputs, target, reasons)


def _kinds_of(proposal: Proposal) -> list[str]:
    series = proposal.table.columns[proposal.target]
    cells = spelled_out(series.cells(~series.gaps))[0]
    common = [text for text, _ in Counter(cells.texts).most_common(_MOST_KINDS_OFFERED)]
    return sorted(cells._replace(texts=common).kinds().values(), key=common.index)


def try_out(proposal: Proposal, watcher: Watcher = unwatched) -> Trial:
    kinds, forecast = _kinds_of(proposal), proposal.forecast
    catch = [proposal.catch] if proposal.catch and forecast is not Forecast.NUMBER else []
    if forecast is Forecast.ONE_CLASS:
        catch = catch or kinds[:1]
    choice = Choice(
        columns=(*sorted(proposal.inputs), proposal.target),
        catch=tuple(catch),
        task=forecast and ("number" if forecast is Forecast.NUMBER else "classes"),
        keeps_classes=forecast is not Forecast.ONE_CLASS,
        forgiving=True,
    )
    series = [each for each in proposal.table.columns if each.is_numeric]
    mark = "," if any("," in cell for each in series for cell in each.sample) else "."
    mark = first_proof(cell for each in series for cell in each.sample) or mark
    if not proposal.inputs:
        return Trial(
            proposal, kinds, mark, trouble=NeedsChoice("make at least one column an input.")
        )
    try:
        return Trial(
            proposal, kinds, mark, read_dataset(proposal.table, choice, proposal.source, watcher)
        )
    except UserError as error:
        return Trial(proposal, kinds, mark, trouble=error)
