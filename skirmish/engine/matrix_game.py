"""The best mixes of a zero-sum matrix game, by a short simplex. Fractions stay exact."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

Number = Fraction | float

_ROUNDING = 1e-12


class Solution(NamedTuple):
    rows: tuple[Number, ...]  # the mix of the player who wants the payoff high
    columns: tuple[Number, ...]
    value: Number


def solve(payoffs: Sequence[Sequence[Number]]) -> Solution:
    height, width = len(payoffs), len(payoffs[0])
    zero = payoffs[0][0] * 0
    one = zero + 1
    lift = one - min(map(min, payoffs))  # the method needs every payoff above 0
    tableau = [
        [*(payoff + lift for payoff in row), *(one * (i == j) for j in range(height)), one]
        for i, row in enumerate(payoffs)
    ]
    tableau.append([-one] * width + [zero] * (height + 1))
    basis = list(range(width, width + height))
    # Always taking the lowest index is Bland's rule, which cannot cycle.
    while entering := [j for j, cost in enumerate(tableau[-1][:-1]) if cost < -_ROUNDING]:
        column = entering[0]
        able = [i for i in range(height) if tableau[i][column] > _ROUNDING]
        _, _, row = min((tableau[i][-1] / tableau[i][column], basis[i], i) for i in able)
        _pivot(tableau, row, column)
        basis[row] = column
    scale = one / tableau[-1][-1]
    weights = {variable: tableau[i][-1] for i, variable in enumerate(basis)}
    return Solution(
        rows=tuple(max(zero, price * scale) for price in tableau[-1][width:-1]),
        columns=tuple(max(zero, weights.get(j, zero) * scale) for j in range(width)),
        value=scale - lift,
    )


def _pivot(tableau: list[list[Number]], row: int, column: int) -> None:
    pivot = [entry / tableau[row][column] for entry in tableau[row]]
    for i, other in enumerate(tableau):
        factor = other[column]
        tableau[i] = (
            pivot if i == row else [a - factor * b for a, b in zip(other, pivot, strict=True)]
        )
