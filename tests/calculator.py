"""Checks printed arithmetic as a reader would, with none of the app's own code."""

import math
import re
from decimal import Decimal

NUMBER = r"−?\d+(?:\.\d+)?(?:e−?\d+)?"
_FUNCTIONS = {
    "ln": math.log,
    "exp": math.exp,
    "sqrt": math.sqrt,
    "tanh": math.tanh,
    "σ": lambda x: 1 / (1 + math.exp(-x)) if x > -700 else 0.0,
    "step": lambda x: float(x > 0),
    "sign": lambda x: (x > 0) - (x < 0),
    "max": max,
    "abs": abs,
}
_TOKEN = rf"(?:\d+(?:\.\d+)?(?:e−?\d+)?|\b(?:{'|'.join(_FUNCTIONS)})\(|[−+×÷²|(), ])"
_EQUATION = re.compile(rf"(?:^|(?<=[=:.] ))({_TOKEN}+?) = ({NUMBER})(?![\d.e]*\d)(?! [−+×÷])", re.M)


def number(text):
    return float(text.replace("−", "-"))


def last_digit(text):
    return 10.0 ** Decimal(text.replace("−", "-")).as_tuple().exponent


def keyed_in(expression):
    plain = re.sub(r"\|([^|]*)\|", r"abs(\1)", expression)
    for sign, python in {"−": "-", "×": "*", "÷": "/", "²": "**2"}.items():
        plain = plain.replace(sign, python)
    return eval(plain, {"__builtins__": {}}, _FUNCTIONS)


def equations_in(text):
    """Each sum of bare numbers, with the result that is printed for it."""
    return _EQUATION.findall(re.sub(r" \[[^]]*\]", "", text))


def wrong_sums(text):
    return [
        f"{expression} is {keyed_in(expression)}, not {result}"
        for expression, result in equations_in(text)
        if abs(keyed_in(expression) - number(result)) > 1.001 * last_digit(result)
    ]
