"""How many stars a bot earns on a mission. Run as `FIRST_CODE CODES`, it prints shares of three."""

import sys

from game.flight.missions import missions
from tests.flight import strategies


def stars(mission_id: str, play: str, code: int) -> int:
    """`play` is "idea", "idle", or "plain": asking along the route, with the default settings."""
    plays = {
        "idea": strategies.IDEAS[mission_id],
        "idle": strategies.IDLE,
        "plain": strategies.PLAIN,
    }
    return strategies.play(mission_id, code, plays[play]).stars


def main(first: int, count: int) -> None:
    for name in missions():
        wins = {
            play: sum(stars(name, play, code) == 3 for code in range(first, first + count))
            for play in ("idea", "plain", "idle")
        }
        print(f"{name:10}", *(f"{play} {won / count:4.0%} " for play, won in wins.items()))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
