"""A run as a script that trains it again in PyTorch."""

from itertools import pairwise

from game.errors import UserError
from game.experiment.edits import Lead
from game.experiment.run import Run
from game.experiment.settings import Settings
from game.files.curve import HEADING
from game.files.scripts.encoding import encoding_code, schema_constants
from game.files.scripts.source import (
    INDENT,
    MARK,
    assigned,
    filled,
    joined,
    layers_of,
    paragraph,
    pieces,
    switches_of,
)
from game.files.scripts.stored_rows import data_constants, is_packed, modules_to_unpack
from game.files.setup_string import setup_of
from game.net import losses, optimizers
from game.net.activations import LEAK
from game.net.network import Network

_EPOCHS, _EPOCHS_ON_PICTURES = 100, 10  # for a run that has not begun
_CONSTANTS = {
    "leak": LEAK,
    "catch_weight": losses.CATCH_WEIGHT,
    "lsce_smoothing": losses.LSCE_SMOOTHING,
    "kl_smoothing": losses.KL_SMOOTHING,
    "rho": optimizers.RHO,
    "epsilon": optimizers.EPSILON,
    "beta_1": optimizers.BETA_1,
    "beta_2": optimizers.BETA_2,
    "adam_epsilon": optimizers.ADAM_EPSILON,
}


def write_torch(run: Run) -> bytes:
    if not run.can_train:
        raise UserError("There are no rows to train on, so there is no PyTorch script to write.")
    code, settings, data = pieces("torch"), run.settings, run.data
    loss = filled(
        code["losses"][data.task.kind][settings.loss], catch=data.task.catch, **_CONSTANTS
    )
    loss_name = losses.LOSSES[settings.loss].name
    terms = " + ".join(code[key] for key in ("l2", "l1") if settings.get(key))
    functions = [
        encoding_code(data.schema, settings),
        code["switches"] * bool(run.learner.conditions.switched_off),
        filled(code["rmsprop"], **_CONSTANTS) * (settings.optimizer == "windowgrad"),
        code["unpacked"] * is_packed(data),
    ]
    script = filled(
        code["script"],
        mark=MARK,
        about=joined(map(paragraph, _about(run)), blank_lines=1),
        differences=joined(paragraph(code["differences"][key], "- ") for key in _differences(run)),
        imports=joined(f"import {name}" for name in sorted(["sys", *modules_to_unpack(data)])),
        dials=joined(assigned(*pair) for pair in _dials(run).items()),
        modules=joined(f"{2 * INDENT}{module}," for module in _modules(run.net, settings)),
        loss_name=loss_name[0].upper() + loss_name[1:],
        loss=joined([code["sigmoid"] * (settings.output == "sigmoid"), loss]),
        answers=code[data.task.kind],
        seeding=code["seeding"] * _drops_out(settings),
        optimizer=filled(code["optimizers"][settings.optimizer], **_CONSTANTS),
        heading=HEADING,
        penalty=terms and filled(code["penalty"], terms=terms),
        functions=joined(functions, blank_lines=2),
        numbers=joined(_numbers(run), blank_lines=1),
    )
    return f"{script}\n".encode()


def _about(run: Run) -> list[str]:
    code = pieces("torch")
    start = code["about_model" if run.from_model else "about_start"]
    if run.epoch:
        loss = f"{run.measures.training.loss:.6g}"
        start += " " + filled(code["about_result"], epoch=f"{run.epoch:,}", loss=loss)
    return [code["about"], start]


def _drops_out(settings: Settings) -> bool:
    return bool(settings.dropout and settings.hidden)


def _differences(run: Run) -> list[str]:
    edits = zip(run.history.edit_epochs, run.history.edits, strict=True)
    applies = {
        "edits": any(at <= run.epoch and (at or isinstance(edit, Lead)) for at, edit in edits),
        "dropout": _drops_out(run.settings),
        "jitter": bool(run.settings.jitter),
        "rounding": True,
    }
    return [key for key in applies if applies[key]]


def _dials(run: Run) -> dict[str, float]:
    """Only those that the script uses."""
    settings, ignored = run.settings, optimizers.OPTIMIZERS[run.settings.optimizer].ignores
    dials = {
        "EPOCHS": run.epoch or (_EPOCHS_ON_PICTURES if run.data.schema.is_pictures else _EPOCHS),
        "BATCH_SIZE": settings.batch,
        "LEARNING_RATE": None if "lr" in ignored else settings.rate,
        "MOMENTUM": None if "mom" in ignored else settings.momentum,
        "L2": settings.l2 or None,
        "L1": settings.l1 or None,
        "DROPOUT": settings.dropout if _drops_out(settings) else None,
    }
    return {name: value for name, value in dials.items() if value is not None}


def _modules(net: Network, settings: Settings) -> list[str]:
    *hidden, last = (f"nn.Linear({inputs}, {width})" for inputs, width in pairwise(net.widths))
    activation = filled(pieces("torch")["activations"][settings.activation], **_CONSTANTS)
    modules = []
    for linear, on in zip(hidden, switches_of(net), strict=True):
        modules += [linear, activation]
        if not all(on):
            modules.append(f"Switches({on})")
        if settings.dropout:
            modules.append("nn.Dropout(DROPOUT)")
    return [*modules, last]


def _numbers(run: Run) -> list[str]:
    origin = [
        assigned("DATA_FILE", run.data.source) if run.data.source else "",
        assigned("SETUP", setup_of(run)),
        assigned("SHUFFLE_KEY", run.learner.dials.key),
    ]
    return [
        joined(origin),
        *schema_constants(run.data.schema),
        layers_of(_starting_net(run)),
        *data_constants(run.data),
    ]


def _starting_net(run: Run) -> Network:
    """With any weights that were set by hand before training."""
    learner = run.learner.twin()
    learner.restore(run.history.checkpoints[0])
    for edit in run.history.edits_at(0):
        edit.touch(learner)
    return learner.net
