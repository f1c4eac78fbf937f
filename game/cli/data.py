"""The data command, which shows how a file was read."""

import json
import sys

from game.cli.terminal import opened, remark
from game.files.csv_export import write_csv
from game.files.request import Request


def print_data(request: Request, marks_holdout: bool, as_json: bool) -> None:
    result = opened(request)
    run, reading, pictures = result.run, result.reading, result.pictures
    data, task = run.data, run.data.task
    if not as_json:
        if marks_holdout and not data.held.any():
            remark("No rows are held out. To hold some out, add a setup such as val=0.25.")
        sys.stdout.buffer.write(write_csv(data, marks_holdout).encode())
        return
    skipped = pictures.skipped if pictures else ()
    left_out = reading.left_out.lines if reading else skipped
    record = {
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
    print(json.dumps(record, allow_nan=False))
