import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_AUDIODRIVER"] = "dummy"
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("CLEARAIR_EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("CLEARAIR_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def roomy_budgets(monkeypatch):
    """How much gets done in a frame must not depend on how busy the machine is."""
    for budget in ("modes.train.TRAINING", "modes.race.TRAINING", "views.relief._SURVEY"):
        monkeypatch.setattr(f"game.{budget}_SECONDS", 0.08)


@pytest.fixture
def shared():
    """Reference material that is kept beside the checkout, and may be absent."""
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no reference material beside the checkout")
    return folder


@pytest.fixture
def ui():
    from tests.driver import Driver

    return Driver.of()
