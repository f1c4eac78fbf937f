import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.widgets.digits import Rounded, worked
from tests.calculator import equations_in, wrong_sums

numbers = st.builds(lambda m, p: m * 10.0**p, st.floats(-9, 9), st.integers(-9, 6))


def test_the_reader_catches_sums_that_do_not_multiply_out():
    assert len(wrong_sums("1.5651 × 0.12 = 0.1806\nP = σ(−0.42 − 0.17) = 0.3570")) == 2
    assert wrong_sums("So: 1.5651 × 0.1154 = 0.1806.") == []


@given(numbers, numbers, numbers, st.integers(2, 4))
def test_any_sum_of_products_checks(a, b, c, decimals):
    line = worked("a × b + c", Rounded.of(a * b + c, decimals), a=a, b=b, c=c)
    assert len(equations_in(line)) == 1 and not wrong_sums(line)


@given(st.floats(-30, 30))
def test_a_chance_near_1_keeps_the_digits_that_its_loss_needs(margin):
    p, q = 1 / (1 + math.exp(-margin)), 1 / (1 + math.exp(margin))
    line = worked("−ln(p) − ln(1 − p)", -math.log(p) - math.log(q), p=p)
    assert len(equations_in(line)) == 1 and not wrong_sums(line)


@pytest.mark.parametrize(
    "formula,result,operands,line",
    [
        ("w × x + b", 0.2, {"w": 0.5, "x": 0.6, "b": -0.1}, "0.5 × 0.6 + (−0.1) = 0.2"),
        ("a − b", 1e-15, {"a": 0.69314718, "b": 0.69314718 - 1e-15}, "0.693 − 0.693 = 0.0000"),
        ("e²", 4.0, {"e": -2.0}, "(−2)² = 4"),
        (
            "r [rate] × g",
            -1.23456e-7,
            {"r": 0.1, "g": -1.23456e-6},
            "0.1 [rate] × (−1.235e−6) = −1.235e−7",
        ),
    ],
)
def test_exact_numbers_stay_short(formula, result, operands, line):
    assert worked(formula, result, **operands) == line
