import json
import sys

import numpy as np
import pytest

from game.cli.commands import main


@pytest.fixture
def clearair(monkeypatch, capfd, tmp_path):
    """Runs a command. `clearair.said` is what the latest one wrote to standard error."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["clearair", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            main()
        printed = capfd.readouterr()
        run.said = printed.err
        assert end.value.code == status, printed.err
        if status == 2:
            assert not printed.out
            return printed.err
        return json.loads(printed.out) if "--json" in arguments else printed.out

    return run


@pytest.fixture
def pixels(tmp_path):
    """pixels.csv: a few made-up pictures, which are quicker than the 10,000 digits."""
    random, labels = np.random.RandomState(0), np.arange(24) % 3
    ink = random.randint(256, size=(24, 784)) * (random.rand(24, 784) < 0.2)
    np.savetxt(tmp_path / "pixels.csv", np.column_stack([ink, labels]), "%d", ",")
