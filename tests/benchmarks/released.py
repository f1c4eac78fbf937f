"""Version 1.0 as a peer of the training benchmark. Its checkout is on PYTHONPATH."""

import numpy as np
from game.weather.reports import Reports
from timing import given_case, samples_a_second, serve

from game.experiment.conditions import Conditions
from game.experiment.learner import Learner
from game.experiment.settings import Settings


def main():
    case, X, y = given_case()
    names = ("activation", "optimizer", "batch", "rate", "momentum", "l2")
    settings = Settings(hidden=tuple(case["widths"][1:-1]), **{name: case[name] for name in names})
    grades = np.where(y, 2, 5).astype(np.int8)
    learner = Learner(Conditions(settings, Reports.of(X.astype(float), grades)))

    def train(first_epoch, epochs):
        assert learner.train(first_epoch, epochs) == epochs

    serve(samples_a_second(train, len(learner.examples.order), case["seconds"]))


if __name__ == "__main__":
    main()
