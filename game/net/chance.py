"""Randomness that depends on the seed alone, on every machine and library version."""

import zlib

import numpy as np

from game.net.compiler import inlined

_32_BITS = 0xFFFFFFFF


def stream(seed: int, purpose: str, draw: int = 0) -> np.random.RandomState:
    """RandomState, because numpy promises never to change its numbers; Generator's may change."""
    return np.random.RandomState([seed & _32_BITS, seed >> 32, zlib.crc32(purpose.encode()), draw])


@inlined
def scramble(key: int, index: int) -> int:
    """32 random bits from a key and a counter, so any epoch can be replayed on its own."""
    x = (key + (index & _32_BITS) * 0x61C88647) & _32_BITS
    x = ((x ^ (x >> 16)) * 0x21F0AAAD) & _32_BITS
    x = ((x ^ (x >> 15)) * 0x735A2D97) & _32_BITS
    return x ^ (x >> 15)
