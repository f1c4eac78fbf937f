"""Typefaces: which one draws a character, and how wide text is."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import islice, takewhile

import pygame.freetype

from game.engine.theme import Style
from game.folders import ASSETS

_FILES = {
    "text": "Inter-Regular.otf",
    "bold": "Inter-SemiBold.otf",
    "mono": "JetBrainsMono-Regular.ttf",
    "symbols": "DejaVuSans.ttf",
}
# Measured this large, advances are free of hinting, so text is as wide at any scale.
_MEASURING_SIZE = 1000
CAP_HEIGHT = 0.727
MISSING = "□"
_START_SHARE, _LONGEST_LEAD_IN = 0.6, 4  # of a name that is abridged
_WORD, _FEWEST_LETTERS = re.compile(r"[^ _]+"), 2


@cache
def _face(font: str) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(ASSETS / "fonts" / _FILES[font])


@lru_cache(maxsize=4096)
def resolve(font: str, character: str) -> tuple[pygame.freetype.Font, str, float]:
    """The face that has this character, what it will draw, and the advance per unit of size."""
    if character.isprintable():
        for name in (font, "text", "symbols"):
            if metrics := _face(name).get_metrics(character, size=_MEASURING_SIZE)[0]:
                return _face(name), character, metrics[4] / _MEASURING_SIZE
    return resolve(font, " " if character.isspace() else MISSING)


@lru_cache(maxsize=8192)
def text_width(text: str, style: Style) -> float:
    return style.size * sum([resolve(style.font, character)[2] for character in text])


def _fitting(text: str, style: Style, width: float) -> int:
    """How many characters fit."""
    for count, character in enumerate(text):
        width -= style.size * resolve(style.font, character)[2]
        if width < 0:
            return count
    return len(text)


@lru_cache(maxsize=1024)
def shortened(text: str, style: Style, width: float) -> str:
    if text_width(text, style) <= width + 0.5:
        return text
    return text[: _fitting(text, style, width - text_width("…", style))].rstrip() + "…"


@lru_cache(maxsize=1024)
def abridged(name: str, style: Style, width: float) -> str:
    """Leaves out the middle, since names in a table tend to differ at one end or the other."""
    if _fitting(name, style, width + 0.5) == len(name):
        return name
    room = width - text_width("…", style)
    start = name[: _fitting(name, style, room * _START_SHARE)]
    end = _fitting(name[::-1], style, room - text_width(start, style))
    return f"{start}…{name[len(name) - end :]}"


def _shared_start(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


def _without_shared_words(names: tuple[str, ...], style: Style, width: float) -> tuple[str, ...]:
    """Drops words that all names end with, and then those that all begin with, until they fit."""
    words = [re.split(r"(?<=[ _.-])|(?=[ _.-])", name) for name in names]
    most = min(map(len, words), default=0) - 1
    start = sum(1 for _ in takewhile(_all_same, islice(zip(*words, strict=False), max(0, most))))
    endings = zip(*map(reversed, words), strict=False)
    end = sum(1 for _ in takewhile(_all_same, islice(endings, max(0, most - start))))
    # Words and the gaps between them take turns, so each step is two.
    cuts = [(0, n) for n in range(2, end + 1, 2)]
    cuts += [(n, end // 2 * 2) for n in range(2, start + 1, 2)]
    for first, last in cuts if len(set(names)) > 1 else ():
        if all(fits(name, style, width) for name in names):
            break
        before, after = "…" if first else "", "…" if last else ""
        names = tuple(before + "".join(each[first : len(each) - last]) + after for each in words)
    return names


def _alike(one: str, other: str) -> bool:
    return one.replace(" ", "") == other.replace(" ", "")


def _could_be(short: str, names: tuple[str, ...]) -> int:
    pattern = re.compile(".*".join(map(re.escape, short.split("…"))))
    return sum(1 for name in names if pattern.fullmatch(name))


def _all_same(words: tuple[str, ...]) -> bool:
    return len(set(words)) == 1


def _telling_words(name: str, names: tuple[str, ...], style: Style, width: float) -> str:
    """Keeps the start of each word at which it parts from another name. Empty if none fits."""
    if fits(name, style, width):
        return name
    words = _WORD.findall(name)
    partings = {_shared_start(words, _WORD.findall(other)) for other in names if other != name}
    kept = sorted(n for n in {0, *partings} if n < len(words))
    for letters in range(len(name), _FEWEST_LETTERS - 1, -1) if kept else ():
        text = "…".join(words[n][:letters] for n in kept) + ("" if len(kept) > 1 else "…")
        if text_width(text, style) <= width:
            return text
    return ""


@lru_cache(maxsize=256)
def abridged_apart(names: tuple[str, ...], style: Style, width: float) -> tuple[str, ...]:
    """Where two would read the same, each is shown from where it parts from the other."""
    names = _without_shared_words(names, style, width)
    short = [abridged(name, style, width) for name in names]

    def own_part(name: str, text: str) -> str:
        twins = [other for other, same in zip(names, short, strict=True) if _alike(same, text)]
        shared = max((_shared_start(name, t) for t in twins if t != name), default=None)
        if shared is None:
            return text
        word_start = max(name.rfind(gap, 0, shared) for gap in " _.-") + 1
        rest = "…" + name[word_start if shared - word_start < _LONGEST_LEAD_IN else shared :]
        return shortened(rest, style, width)

    parts = tuple(map(own_part, names, short, strict=True))
    # "…float" is no name for one of three that end so.
    if any(_could_be(part, names) > 1 for part in parts if part not in names):
        told = tuple(_telling_words(name, names, style, width) for name in names)
        if all(told) and len(set(told)) == len(names):
            return told
    return parts


@lru_cache(maxsize=512)
def wrapped(text: str, style: Style, width: float) -> tuple[str, ...]:
    lines = []
    for rest in text.replace(" %", "\u00a0%").split("\n"):
        while (count := max(1, _fitting(rest, style, width))) < len(rest):
            # A setup string or a path has no spaces, but still has good places to break.
            cut = (
                rest.rfind(" ", 0, count + 1) + 1 or max(rest.rfind(c, 0, count) for c in "&/") + 1
            )
            lines.append(rest[: cut or count].rstrip())
            rest = rest[cut or count :]
        lines.append(rest)
    return tuple(line.replace("\u00a0", " ") for line in lines)


def line_height(style: Style) -> float:
    return round(style.size * 1.4)


def text_height(text: str, style: Style, width: float) -> float:
    return len(wrapped(text, style, width)) * line_height(style)


@lru_cache(maxsize=64)
def even_width(text: str, style: Style, width: float) -> float:
    """About the least width that takes no more lines, so that no word is left alone on the last."""
    lines, narrow = len(wrapped(text, style, width)), width / 2
    while lines > 1 and width - narrow > style.size:
        middle = (narrow + width) / 2
        if len(wrapped(text, style, middle)) > lines:
            narrow = middle
        else:
            width = middle
    return width


def largest_fitting(
    text: str,
    sizes: Sequence[float],
    width: float,
    height: float | None = None,
    font: str = "text",
) -> Style:
    """The first size at which the text fits, or else the last. With no `height`, on one line."""
    styles = [Style(font, size) for size in sizes]
    return next((style for style in styles if fits(text, style, width, height)), styles[-1])


def fits(text: str, style: Style, width: float, height: float | None = None) -> bool:
    if height is None:
        return text_width(text, style) <= width
    return text_height(text, style, width) <= height
