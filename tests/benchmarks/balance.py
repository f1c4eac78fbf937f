"""Plays Shift and the missions with bots, and exits with 1 unless every choice matters.

python -m tests.benchmarks.balance FIRST_SEED SEEDS
"""

import argparse
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import median

from game.flight.missions import missions
from tests.benchmarks.mission_balance import stars
from tests.flight.bots import BOTS

# Of good play's flights, the most that each other way of playing may land.
MOST_SHARES = dict.fromkeys(BOTS, 3 / 4) | {"good": 1, "idle": 1 / 3, "random questions": 2 / 3}
LEAST_IDEA_SHARE, IDLE_SHARE_UNDER = 0.7, 0.1
SKIES_A_SEED = 3  # of each mission: twelve alone would tell 85 % from 70 % only by luck


def outcome(bot, code):
    state = BOTS[bot].play(code).state
    return state.landed, state.time / 60, state.loss.cause if state.loss else "survived"


def shift_is_balanced(pool, codes):
    print(f"{'play':18}{'landed':>7}{'minutes':>9}{'of good':>9}{'at most':>9}   causes")
    held, good = [], None
    for bot in BOTS:
        landed, minutes, causes = zip(*pool.map(partial(outcome, bot), codes), strict=True)
        good = good or median(landed)
        share = median(landed) / good
        held.append(share <= MOST_SHARES[bot])
        tally = ", ".join(f"{cause} {n}" for cause, n in Counter(causes).most_common())
        figures = f"{median(landed):7.0f}{median(minutes):9.1f}{share:9.0%}{MOST_SHARES[bot]:9.0%}"
        print(f"{bot:18}{figures}   {tally}{'' if held[-1] else '   FAILS'}", flush=True)
    return all(held)


def missions_are_balanced(pool, codes):
    print(f"\n{'three stars':18}{'idea':>7}{'idle':>9}")
    held = []
    for mission in missions():
        idea, idle = (
            [*pool.map(partial(stars, mission, play), codes)].count(3) / len(codes)
            for play in ("idea", "idle")
        )
        held.append(idea >= LEAST_IDEA_SHARE and idle < IDLE_SHARE_UNDER)
        print(f"{mission:18}{idea:7.0%}{idle:9.0%}{'' if held[-1] else '   FAILS'}", flush=True)
    return all(held)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("seeds", type=int)
    options = parser.parse_args()
    codes = range(options.first_seed, options.first_seed + options.seeds)
    skies = range(SKIES_A_SEED * codes.start, SKIES_A_SEED * codes.stop)
    with ProcessPoolExecutor() as pool:
        return not all([shift_is_balanced(pool, codes), missions_are_balanced(pool, skies)])


if __name__ == "__main__":
    sys.exit(main())
