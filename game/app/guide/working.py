"""What a worked example is made of: sentences from the assets, and equations that check."""

import re
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.texts import texts
from game.widgets.calculator import calculate
from game.widgets.digits import Rounded, largest_products, worked

_LONE_PLACEHOLDER = re.compile(r"\{\w+\}")
_DECIMALS = 3
PRODUCTS_SHOWN, LOSS_DECIMALS = 2, 4


class Paragraph(NamedTuple):
    text: str
    is_equation: bool = False


type Working = tuple[Paragraph, ...]


class NoExample(Exception):
    """The run cannot give this example. `need` names the sentence that says what would."""

    def __init__(self, need: str) -> None:
        self.need = need


def require(condition: object, need: str) -> None:
    if not condition:
        raise NoExample(need)


def paragraphs_of(text: str) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in text.strip().split("\n\n")]


def filled(template: str, /, **values: object) -> Working:
    """Fills in a template of `examples.toml`. A placeholder that stands alone is an equation."""
    group, _, key = template.rpartition(".")
    words = texts("examples")
    return tuple(
        Paragraph(each.format(**values), bool(_LONE_PLACEHOLDER.fullmatch(each)))
        for each in paragraphs_of((words[group] if group else words)[key])
    )


def equation(formula: str, decimals: int | None = None, /, **operands: float) -> str:
    """Works a formula out. With `decimals`, a tiny result reads as zero and not as a power."""
    used = set(re.findall(r"[A-Za-z][A-Za-z0-9]*", formula))
    operands = {name: value for name, value in operands.items() if name in used}
    result = float(calculate(formula, {name: float(each) for name, each in operands.items()}))
    require(np.isfinite([result, *operands.values()]).all(), "smaller")
    shown = Rounded.of(result, _DECIMALS)
    if decimals is not None and (shown.power <= 0 or not decimals):
        shown = Rounded(np.asarray(result), decimals)
    return worked(formula, shown, **{name: _operand(each) for name, each in operands.items()})


def _operand(value: float) -> Rounded | float:
    """A count is written in full."""
    return Rounded(np.asarray(float(value)), 0) if isinstance(value, int) else float(value)


def number(value: float) -> str:
    """For a sentence, with the digits that an equation starts from."""
    return Rounded.of(value, _DECIMALS).text


def weighted_sum(weights: ArrayLike, inputs: ArrayLike, bias: float | None = None) -> str:
    """Of many products, the largest are written out and the rest are given as one number."""
    w, x = np.asarray(weights, float), np.asarray(inputs, float)
    shown, rest = largest_products(w * x, PRODUCTS_SHOWN)
    values = {f"{name}{n}": each[n] for n in shown for name, each in (("w", w), ("x", x))}
    extras = {} if rest is None else {"rest": rest}
    extras |= {} if bias is None else {"bias": bias}
    terms = [*(f"w{n} × x{n}" for n in shown), *extras]
    return equation(" + ".join(terms), **values, **extras)
