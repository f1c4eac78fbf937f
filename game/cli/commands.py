"""The commands and their flags. Imports are lazy, so that --help is instant."""

import errno
import os
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, NoReturn

import typer
from typer import Argument, Option

from game.errors import UserError, quoted
lazy from game.cli import pictures
lazy from game.cli.data import print_data
lazy from game.cli.doctor import examine
lazy from game.cli.export import export
lazy from game.cli.lessons import show_lessons
lazy from game.cli.predict import Questions, predict
lazy from game.cli.train import train
lazy from game.cli.window import open_window
lazy from game.files.datasets import Choice, read_names
lazy from game.files.request import Request
lazy from game.files.table import Parsing
lazy from game.kiosk.supervisor import supervise

_OUTPUT_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EPIPE)
_ABOUT = """Clear Air: watch a tiny neural network learn the weather.

With no command, 'clearair [SETUP]' opens the app: see 'clearair open --help'.

SETUP is a setup string, such as 'w=cyclone&h=8.8&act=tanh&lr=0.03&seed=7', or a file."""
cli = typer.Typer(
    help=_ABOUT,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Setup = Annotated[str | None, Argument(metavar="[SETUP]", help="A setup string, or a file.")]
Data = Annotated[
    Path | None,
    Option(metavar="FILE", help="A table to learn from, or a folder of folders of pictures."),
]
Model = Annotated[Path | None, Option(metavar="FILE", help="A model to start from.")]
Columns = Annotated[
    str | None, Option(metavar="A,B,...,TARGET", help="Which columns of the table to use.")
]
Target = Annotated[
    str | None,
    Option(metavar="COLUMN", help="Forecast this column from all the other usable ones."),
]
Rough = Annotated[
    list[str] | None,
    Option(metavar="VALUE", help="The class to catch, set against all the rest; may repeat."),
]
Sheet = Annotated[str | None, Option(metavar="NAME", help="Which sheet of a workbook.")]
Header = Annotated[
    int | None, Option(min=0, metavar="LINE", help="The line that names the columns; 0 for none.")
]
Decimal = Annotated[str | None, Option(metavar="MARK", help="The table's decimal mark: . or ,")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
Epochs = Annotated[int, Option(min=0, max=10**12, metavar="N", help="How many epochs to train.")]
Mode = Annotated[str, Option(metavar="M", help="train, pass, inference, race or fly.")]
Panel = Annotated[
    str | None,
    Option(metavar="P", help="map, network, inspector, filmstrip, loss2d, loss3d or timeline."),
]
Weights = Annotated[bool, Option("--weights", help="Print the weights on the network's wires.")]
Theme = Annotated[str, Option(metavar="T", help="dark or light.")]
Size = Annotated[str, Option(metavar="WxH", help="In pixels, up to 4K.")]
Output = Annotated[Path, Option("--output", "-o", metavar="FILE", help="Where to save it.")]


def _parsing(sheet: str | None, header: int | None, decimal: str | None) -> Parsing:
    if decimal not in (None, ".", ","):
        raise UserError(f"--decimal is '.' or ',', not {quoted(decimal)}.")
    return Parsing(sheet, header, decimal)


def _request(
    setup: str | None,
    data: Path | None,
    model: Path | None,
    columns: str | None,
    target: str | None,
    rough: list[str] | None,
    parsing: Parsing,
) -> Request:
    choice = Choice(read_names(columns), tuple(rough or ()), target)
    return Request(setup, data, model, choice, parsing)


# fmt: off
@cli.command("open")
def open_app(
    setup: Setup = None, data: Data = None, model: Model = None, columns: Columns = None,
    target: Target = None, rough: Rough = None,
    sheet: Sheet = None, header: Header = None, decimal: Decimal = None,
    play: Annotated[bool, Option("--play", help="Skip the welcome and start training.")] = False,
    fullscreen: Annotated[bool, Option("--fullscreen", help="Fill the screen.")] = False,
    size: Annotated[str | None, Option(metavar="WxH", help="The window's size.")] = None,
    lesson: Annotated[str | None, Option(metavar="ID", help="A lesson's id or file.")] = None,
    course: Annotated[str | None, Option(metavar="ID", help="A course's id or file.")] = None,
    kiosk: Annotated[bool, Option("--kiosk", help="Run as an exhibit; a file may follow.")] = False,
) -> None:
    """Open the app. The word 'open' can be left out."""
    if lesson and course:
        raise UserError("Give a lesson or a course, not both.")
    lesson = lesson or course
    if kiosk:
        if any((data, model, columns, target, rough, sheet, header, decimal, lesson)):
            raise UserError("A kiosk takes its settings from one file: --kiosk FILE.")
        supervise(Path(setup) if setup else None)
        return
    parsing = _parsing(sheet, header, decimal)
    request = _request(setup, data, model, columns, target, rough, parsing)
    open_window(request, play, fullscreen, size, lesson)


@cli.command("train")
def train_command(
    epochs: Epochs, setup: Setup = None, data: Data = None, model: Model = None,
    columns: Columns = None, target: Target = None, rough: Rough = None,
    sheet: Sheet = None, header: Header = None, decimal: Decimal = None,
    shuffle: Annotated[bool, Option(help="Shuffle the rows for each epoch.")] = True,
    save: Annotated[Path | None, Option(metavar="MODEL", help="Save the trained model.")] = None,
    curve: Annotated[Path | None, Option(metavar="CSV", help="Save each epoch's loss.")] = None,
    json: Json = False,
) -> None:
    """Train, with no window."""
    parsing = _parsing(sheet, header, decimal)
    request = _request(setup, data, model, columns, target, rough, parsing)
    train(request, epochs, shuffle, save, curve, json)


@cli.command("predict")
def predict_command(
    model: Annotated[Path, Argument(metavar="MODEL", help="A model or experiment file.")],
    at: Annotated[list[str] | None, Option(metavar="V,V,...", help="One row; may repeat.")] = None,
    points: Annotated[Path | None, Option(metavar="CSV", help="A table of rows.")] = None,
    columns: Annotated[str | None, Option(metavar="A,B,...", help="Its input columns.")] = None,
    picture: Annotated[list[Path] | None, Option(metavar="FILE", help="One; may repeat.")] = None,
    sheet: Sheet = None, header: Header = None, decimal: Decimal = None, json: Json = False,
) -> None:
    """Forecast for given rows or pictures."""
    parsing = _parsing(sheet, header, decimal)
    predict(model, Questions(at or [], points, columns, parsing, picture or []), json)


@cli.command("data")
def data_command(
    setup: Setup = None, data: Data = None, model: Model = None, columns: Columns = None,
    target: Target = None, rough: Rough = None,
    sheet: Sheet = None, header: Header = None, decimal: Decimal = None,
    held_out: Annotated[bool, Option("--held-out", help="Add a column: 1 if held out.")] = False,
    json: Json = False,
) -> None:
    """Print the data as clean CSV, to show how a file was read."""
    parsing = _parsing(sheet, header, decimal)
    request = _request(setup, data, model, columns, target, rough, parsing)
    print_data(request, held_out, json)


@cli.command("export")
def export_command(
    setup: Annotated[str, Argument(metavar="FILE", help="A model, experiment or setup string.")],
    to: Annotated[str, Option(metavar="LIBRARY", help="numpy to forecast, or torch to train.")],
    output: Output, data: Data = None, model: Model = None, columns: Columns = None,
    target: Target = None, rough: Rough = None,
    sheet: Sheet = None, header: Header = None, decimal: Decimal = None,
    epochs: Annotated[int, Option(min=0, max=10**12, metavar="N", help="Train N more first.")] = 0,
) -> None:
    """Write a net or its training as Python."""
    parsing = _parsing(sheet, header, decimal)
    request = _request(setup, data, model, columns, target, rough, parsing)
    export(request, to, epochs, output)


@cli.command()
def shot(
    output: Output, setup: Setup = None, data: Data = None, model: Model = None,
    columns: Columns = None, target: Target = None, rough: Rough = None,
    sheet: Sheet = None, header: Header = None, decimal: Decimal = None, epochs: Epochs = 0,
    mode: Mode = "train", panel: Panel = None, theme: Theme = "dark", size: Size = "1920x1080",
    step: Annotated[str | None, Option(metavar="STAGE", help="A stage of the pass.")] = None,
    weights: Weights = False,
) -> None:
    """Draw the screen or one panel as a PNG, with no display."""
    if step is not None and mode != "pass":
        raise UserError("--step needs --mode pass.")
    scene = pictures.Scene(mode, panel, theme, size, weights, step)
    parsing = _parsing(sheet, header, decimal)
    request = _request(setup, data, model, columns, target, rough, parsing)
    pictures.shot(request, scene, epochs, output)


@cli.command()
def clip(
    output: Output, setup: Setup = None, data: Data = None, model: Model = None,
    columns: Columns = None, target: Target = None, rough: Rough = None,
    sheet: Sheet = None, header: Header = None, decimal: Decimal = None, epochs: Epochs = 0,
    mode: Mode = "train", panel: Panel = None, theme: Theme = "dark", size: Size = "1280x720",
    frames: Annotated[int, Option(min=2, max=1000, metavar="N", help="How many frames.")] = 60,
    weights: Weights = False,
) -> None:
    """Draw a run as an animated GIF or WebP. Without --epochs it is ten seconds of training."""
    scene = pictures.Scene(mode, panel, theme, size, weights)
    parsing = _parsing(sheet, header, decimal)
    request = _request(setup, data, model, columns, target, rough, parsing)
    pictures.clip(request, scene, epochs, frames, output)


@cli.command()
def lessons(
    files: Annotated[list[str] | None, Argument(metavar="[FILE]...", help="Files or ids.")] = None,
    check: Annotated[bool, Option("--check", help="Play them and check their claims.")] = False,
    seeds: Annotated[int, Option(min=0, max=1000, metavar="N", help="Other seeds to try.")] = 20,
    json: Json = False,
) -> None:
    """List lessons, or check that what they say is true and on screen."""
    show_lessons(files or [], check, seeds, json)


@cli.command()
def doctor() -> None:
    """Show the GL driver, versions, folders and this machine's frame rate."""
    examine()
# fmt: on


def _run_command() -> None:
    arguments, command = sys.argv[1:], typer.main.get_command(cli)
    arguments = [p for a in arguments for p in (a.split("=", 1) if a[:8] == "--kiosk=" else [a])]
    if arguments == ["--version"]:
        print("clearair", version("clearair"))
        return
    if not arguments or arguments[0] not in (*command.commands, "-h", "--help"):  # type: ignore[attr-defined]
        arguments.insert(0, "open")
    command.main(arguments, prog_name="clearair")


def _fail(message: object) -> NoReturn:
    print(f"clearair: {message}", file=sys.stderr)
    sys.exit(2)


def main() -> None:
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    try:
        try:
            _run_command()
        finally:
            sys.stdout.flush()  # here, where its failure can still be put in words
    except UserError as error:
        _fail(error)
    except OSError as error:
        if error.errno not in _OUTPUT_ERRORS:
            raise
        # Or Python would try the same bytes again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if error.errno == errno.EPIPE:  # the reader has had enough, as `head` does
            sys.exit(1)
        _fail(f"Cannot write the output: {error.strerror}.")
