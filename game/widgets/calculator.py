"""Works out a formula as the screen writes it. It is parsed, never run as code."""

import ast
import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

import numpy as np

_SPELLING = str.maketrans({"−": "-", "×": "*", "÷": "/", "²": "**2"})
_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide,
    ast.Pow: np.power, ast.USub: np.negative,
}  # fmt: skip
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs, "exp": np.exp, "ln": np.log, "max": np.maximum, "sign": np.sign,
    "sqrt": np.sqrt, "step": lambda x: np.greater(x, 0) * 1.0, "tanh": np.tanh,
    "σ": lambda x: 1 / (1 + np.exp(-x)), "Σ": np.sum,
}  # fmt: skip
_LABEL = re.compile(r" \[[^]]*\]")  # words in square brackets name a number, and do nothing


@cache
def _parsed(formula: str) -> ast.expr:
    plain = re.sub(r"\|([^|]*)\|", r"abs(\1)", _LABEL.sub("", formula))
    return ast.parse(plain.translate(_SPELLING), mode="eval").body


def calculate(formula: str, values: Mapping[str, Any]) -> Any:
    def value_of(node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return float(number)
            case ast.Name(name):
                return values[name]
            case ast.UnaryOp(sign, operand):
                return _OPERATORS[type(sign)](value_of(operand))
            case ast.BinOp(left, sign, right):
                return _OPERATORS[type(sign)](value_of(left), value_of(right))
            case ast.Call(ast.Name(name), arguments):
                return _FUNCTIONS[name](*map(value_of, arguments))
        raise ValueError(f"no calculator can work out {formula}")

    return value_of(_parsed(formula))


def substituted(formula: str, texts: Mapping[str, str]) -> str:
    """Puts numbers in place of names, and a negative one in brackets where it needs them."""

    def number(name: re.Match[str]) -> str:
        text = texts.get(name[0], name[0])
        before, after = formula[: name.start()], formula[name.end() :]
        is_first = not before or before.endswith(("(", "|", ", "))
        is_bare = not text.startswith("−") or (is_first and not after.startswith("²"))
        return text if is_bare else f"({text})"

    return re.sub(rf"{_LABEL.pattern}|[A-Za-z][A-Za-z0-9]*", number, formula)
