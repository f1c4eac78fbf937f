"""A net as a module that forecasts with numpy alone."""

from game.data.schema import Schema
from game.experiment.run import Run
from game.files.scripts.encoding import PICTURE, encoding_code, schema_constants
from game.files.scripts.source import (
    MARK,
    assigned,
    filled,
    joined,
    layers_of,
    paragraph,
    pieces,
    switches_of,
)
from game.net.activations import LEAK


def write_numpy(run: Run) -> bytes:
    code, settings, schema = pieces("numpy"), run.settings, run.data.schema
    task, has_switches = schema.task, bool(run.learner.conditions.switched_off)
    about = [
        code[f"about_{task.kind}"],
        filled(code["about_pictures"], **PICTURE) if schema.is_pictures else code["about_rows"],
    ]
    hidden, functions, numbers = "", [], schema_constants(schema)
    if settings.hidden:
        hidden = code["hidden_with_switches" if has_switches else "hidden"]
        formula = filled(code["activations"][settings.activation], leak=LEAK)
        functions.append(filled(code["activation"], formula=formula))
    if task.is_binary:
        functions.append(code["answer_of_two"])
        numbers.append(assigned("THRESHOLD", run.threshold))
    elif task.classes:
        functions.append(code["answer_of_many"])
    if has_switches:
        numbers.append(assigned("SWITCHES", switches_of(run.net)))
    module = filled(
        code["module"],
        mark=MARK,
        about=joined(map(paragraph, about), blank_lines=1),
        hidden=hidden,
        output=code["number" if task.is_number else settings.output],
        functions=joined([*functions, encoding_code(schema, settings)], blank_lines=2),
        numbers=joined([*numbers, layers_of(run.net, "np.array")], blank_lines=1),
        example=filled(code["example"], row=_example(schema)),
    )
    return f"{module}\n".encode()


def _example(schema: Schema) -> str:
    """Made up, since a model gives away no row of its data."""
    if schema.is_pictures:
        return filled(pieces("numpy")["example_picture"], **PICTURE)
    row = [c.kinds[0] if c.kinds else float(f"{c.centre:.4g}") for c in schema.columns]
    return assigned("EXAMPLE", row)
