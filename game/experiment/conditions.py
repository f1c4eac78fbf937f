"""What a net is being trained on, and how: everything about a moment but the weights."""

from dataclasses import dataclass

from game.experiment.settings import Settings
from game.net.chance import stream
from game.weather.patterns import PATTERNS, Weather
from game.weather.reports import Reports, draw_reports
from game.weather.scaling import fitted


@dataclass(frozen=True, eq=False)
class Conditions:
    settings: Settings
    reports: Reports
    switched_off: frozenset[tuple[int, int]] = frozenset()  # (layer, neuron)


def weather_of(settings: Settings) -> Weather:
    return PATTERNS[settings.weather].make(stream(settings.seed, "shape"))


def reports_for(settings: Settings, clean: Reports | None = None) -> Reports:
    """The given reports or the pattern's, ready for a new net to learn from."""
    if clean is None:
        count = settings.count or PATTERNS[settings.weather].reports
        clean = draw_reports(weather_of(settings), count, stream(settings.seed, "reports"))
    reports = with_noise_and_holdout(settings, clean)
    return fitted(reports) if reports.units.is_fitted else reports


def with_noise_and_holdout(settings: Settings, clean: Reports) -> Reports:
    noisy = clean.with_noise(settings.noise, stream(settings.seed, "noise"))
    return noisy.with_holdout(settings.holdout, stream(settings.seed, "hold-out", settings.split))
