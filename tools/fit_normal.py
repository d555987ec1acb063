#!/usr/bin/env python3
"""Fits the rational functions of generator/normal.h and elementary.h. Needs mpmath.

Prints each with its largest relative error, highest power first. With --check, measures the
coefficients that the source has instead, and fails if their error is over the limit.
"""

import argparse
import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mpmath import mp  # type: ignore[import-not-found]

Real = Any  # an mpmath number
Rational = tuple[list[Real], list[Real]]

mp.dps = 60


def quantile_over_x(w: Real) -> Real:
    """z / x, where z is the normal quantile of (1 + x) / 2, and w = -log2(1 - x^2)."""
    x = mp.sqrt(1 - mp.mpf(2) ** -w)
    return mp.sqrt(2) * mp.erfinv(x) / x


def log2_over_s(t: Real) -> Real:
    """log2(m) / s, where s = (m - 1) / (m + 1), and t = s^2."""
    return 2 * mp.atanh(mp.sqrt(t)) / mp.sqrt(t) / mp.ln2


def exp_slope(r: Real) -> Real:
    """(exp(r) - 1) / r, so that exp(0) comes out as 1 exactly."""
    return mp.hyp1f1(1, 2, r)


@dataclass
class Goal:
    name: str
    function: Callable[[Real], Real]
    limit: Real  # of the variable
    degrees: tuple[int, int]  # of the numerator and the denominator
    bits: int  # of a coefficient
    tolerance: float  # the approximation's share of the documented one
    source: str  # a pattern for the text that holds the coefficients
    start: Real = 0

    def samples(self) -> list[tuple[Real, Real]]:
        """At Chebyshev nodes, where least squares come close to the least maximum."""
        count = 5 * (sum(self.degrees) + 2)
        shares = [mp.sinpi(mp.mpf(2 * i + 1) / (4 * count)) ** 2 for i in range(count)]
        nodes = [self.start + (self.limit - self.start) * share for share in shares]
        return [(node, self.function(node)) for node in nodes]


MOST_T = (3 - 2 * mp.sqrt(2)) ** 2  # for m within a factor of sqrt(2) of 1

GOALS = [
    Goal("float", quantile_over_x, 31, (5, 5), 24, 3e-7, r"float p = .*?return"),
    Goal("double", quantile_over_x, 63, (15, 14), 53, 1e-15, r"double p = .*?return"),
    Goal("central", quantile_over_x, 15.5, (9, 9), 53, 1e-15, r"central_p\[\].*?#endif"),
    Goal("log2", log2_over_s, MOST_T, (7, 0), 53, 1e-16, r"double p = 0\..*?return"),
    Goal("central log2", log2_over_s, MOST_T, (6, 0), 53, 1e-15, r"central_log2\[\].*?;"),
    Goal("exp", exp_slope, mp.ln2 / 2, (9, 0), 53, 2e-15, r"exp_slope\[\].*?;", -mp.ln2 / 2),
]


def fit(goal: Goal, samples: list[tuple[Real, Real]]) -> Rational:
    """Minimises (p - f q) / (f q'), where q(0) = 1 and q' is the last turn's q."""
    top, bottom = goal.degrees
    p, q = [], [mp.one]
    for _ in range(6):
        rows, sides = [], []
        for v, f in samples:
            weight = 1 / (f * mp.polyval(q, v))
            row = [v**k for k in range(top, -1, -1)] + [-f * v**k for k in range(bottom, 0, -1)]
            rows.append([weight * entry for entry in row])
            sides.append(weight * f)
        solution = list(mp.qr_solve(mp.matrix(rows), mp.matrix(sides))[0])
        p, q = solution[: top + 1], [*solution[top + 1 :], mp.one]
    with mp.workprec(goal.bits):
        return [+c for c in p], [+c for c in q]


def committed(goal: Goal) -> Rational:
    """The coefficients in the headers, where q(0) = 1 is written as an integer."""
    folder = Path(__file__).parent.parent / "generator"
    text = (folder / "normal.h").read_text() + (folder / "elementary.h").read_text()
    p: list[Real] = []
    q: list[Real] = []
    polynomial = p
    for line in re.findall(goal.source, text, re.DOTALL)[0].splitlines():
        if name := re.search(r"([pq])(\[\])? = ", line):
            polynomial = p if name[1] == "p" else q
        with mp.workprec(goal.bits):
            polynomial += [mp.mpf(c) for c in re.findall(r"\d\.\d+(?:e-\d+)?", line)]
    return p, [*q, mp.one]


def error(rational: Rational, samples: list[tuple[Real, Real]]) -> Real:
    p, q = rational
    return max(abs(mp.polyval(p, v) / mp.polyval(q, v) / f - 1) for v, f in samples)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    within = True
    for goal in GOALS:
        samples = goal.samples()
        rational = committed(goal) if check else fit(goal, samples)
        worst = error(rational, samples)
        within &= worst <= goal.tolerance
        print(f"{goal.name}: relative error {mp.nstr(worst, 2)}, limit {goal.tolerance}")
        for polynomial in [] if check else rational:
            print("   ", ", ".join(mp.nstr(c, 9 if goal.bits == 24 else 17) for c in polynomial))
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
