"""The data command, which shows how a file was read."""

import json
import sys

from game.cli.terminal import opened
from game.files.csv_export import write_csv
from game.files.request import Request


def print_data(request: Request, as_json: bool) -> None:
    run, _, reading, _, pictures = opened(request)
    data, task = run.data, run.data.task
    if not as_json:
        sys.stdout.buffer.write(write_csv(data).encode())
        return
    skipped = pictures.skipped if pictures else ()
    left_out = reading.left_out.lines if reading else skipped
    result = {
        "task": task.kind,
        "columns": data.schema.names,
        "target": task.target.name,
        "classes": task.classes or None,
        "catch": None if task.is_number else task.classes[task.catch],
        "left_out": len(left_out),
        "x": run.learner.inputs.X.tolist(),
        "y": data.y.tolist(),
        "held_out": data.held.tolist(),
    }
    print(json.dumps(result, allow_nan=False))
