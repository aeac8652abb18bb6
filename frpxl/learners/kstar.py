"""K* for numeric inputs (Cleary and Trigg 1995).

For one input, a training value at distance d from the query has the weight exp(-rate d). The rate is the
one at which the effective number of neighbours, (sum of weights)^2 / (sum of squared weights), is `blend`
of the way from the number tied for nearest to the number of rows. The prediction is the mean of the
targets, weighted by the product of these weights over the inputs.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from frpxl.core.arrays import Array, Indices
from frpxl.learners.rows import answer, in_chunks, sorted_rows

# Weka's tie and its bounds on the rate, which the paper's results rest on. They are in the inputs' units.
TIE = 1e-5
LOWEST_RATE = 0.01
LOWEST_LOG_RATE = np.log(LOWEST_RATE)
HIGHEST_RATE_TIMES_GAP = 32.0

# Newton's method squares its error, so a step this small in ln(rate) leaves about 1e-6.
LAST_STEP = 2e-3
MAX_STEPS = 60
MAX_KNOTS = 128
MAX_REMEMBERED = 4096
# Beyond this a weight is nothing beside the nearest row's 1, and exp is many times slower.
LOWEST_LOG_WEIGHT = -300.0


@dataclass(frozen=True, eq=False)
class KStarFit:
    """The rows that K* remembers."""

    X: Array
    y: Array
    blend: float

    @classmethod
    def fit(cls, X: ArrayLike, y: ArrayLike, blend: float = 0.2) -> Self:
        if not 0 < blend <= 1:
            raise ValueError(f"blend is a fraction above 0 and at most 1, not {blend}.")
        return cls(*sorted_rows(X, y), float(blend))

    def predict(self, X: ArrayLike) -> Array:
        inputs = self.X.shape[1]
        return answer(self._predict, X, inputs, width=inputs)

    @cached_property
    def _inputs(self) -> list[_Input]:
        return [_Input(column, float(self.blend)) for column in self._columns]

    @cached_property
    def _columns(self) -> Array:
        return np.ascontiguousarray(self.X.T)

    def _predict(self, X: Array) -> Array:
        rates = np.column_stack([known.rates(queries) for known, queries in zip(self._inputs, X.T, strict=True)])
        return in_chunks(self._weighted_mean, np.stack([X, rates], axis=1), len(self.y))

    def _weighted_mean(self, queries_and_rates: Array) -> Array:
        X, rates = queries_and_rates[:, 0], queries_and_rates[:, 1]
        log_weights = np.zeros((len(X), len(self.y)))
        term = np.empty_like(log_weights)
        for j, column in enumerate(self._columns):
            np.subtract(X[:, j, None], column, out=term)
            np.abs(term, out=term)
            term *= rates[:, j, None]
            log_weights -= term
        log_weights -= log_weights.max(axis=1, keepdims=True)
        weights = np.exp(np.maximum(log_weights, LOWEST_LOG_WEIGHT, out=term), out=term)
        return np.vecdot(weights, self.y) / np.vecdot(weights, np.ones_like(self.y))


class _Input:
    """One input's training values: each different one once, with the number of rows that have it."""

    def __init__(self, column: Array, blend: float) -> None:
        self.values, counts = np.unique(column, return_counts=True)
        self.counts = counts.astype(float)
        self.rows_below = np.concatenate([[0], np.cumsum(self.counts)])
        self.fenced = np.concatenate([[-np.inf], self.values, [np.inf]])
        self.blend = blend
        self.recent: dict[float, Array] = {}
        # The rate changes slowly with the query, so a few solved now give every later one a close start.
        last = len(self.values) - 1
        places = np.linspace(0, last, min(8 * last, MAX_KNOTS) + 1)
        self.knots = np.interp(places, np.arange(last + 1), self.values)
        even_spread = 4 / (blend * max(self.values[-1] - self.values[0], TIE))
        self.log_rates = np.full(len(self.knots), np.log(even_spread))
        self.log_rates = np.log(self._solve(self.knots))

    def rates(self, queries: Array) -> Array:
        if len(queries) == 1:
            # A sheet asks cell by cell, and most of its inputs repeat down the rows.
            query = queries.item()
            if (rate := self.recent.get(query)) is None:
                if len(self.recent) >= MAX_REMEMBERED:
                    self.recent.clear()
                rate = self.recent[query] = self._solve(queries)
            return rate
        different, place = np.unique(queries, return_inverse=True)
        return in_chunks(self._solve, different, len(self.values))[place]

    def _solve(self, queries: Array) -> Array:
        def distance_outside(first: Indices, end: Indices) -> Array:
            return np.minimum(queries - self.fenced[first], self.fenced[end + 1] - queries)

        place = self.values.searchsorted(queries)
        nearest = distance_outside(place, place)
        # The margin keeps the nearest value among the tied when the numbers dwarf TIE.
        reach = nearest * (1 + 1e-14) + TIE
        first, end = (
            self.values.searchsorted(queries - reach),
            self.values.searchsorted(queries + reach, "right"),
        )
        rows, tied = self.rows_below[-1], self.rows_below[end] - self.rows_below[first]
        wanted = tied + self.blend * (rows - tied)
        gap = np.maximum(distance_outside(first, end) - nearest, TIE)
        highest = np.log(np.maximum(HIGHEST_RATE_TIMES_GAP / gap, LOWEST_RATE))

        # Measuring distances beyond the nearest leaves the effective number as it is.
        work = np.empty((3, len(queries), len(self.values)))
        beyond = np.subtract(queries[:, None], self.values, out=work[0])
        np.abs(beyond, out=beyond)
        beyond -= nearest[:, None]
        guess = np.interp(queries, self.knots, self.log_rates)
        start = np.minimum(np.maximum(guess, LOWEST_LOG_RATE), highest)
        return np.exp(_newton(work, self.counts, wanted, start, highest))


def _newton(work: Array, counts: Array, wanted: Array, at: Array, highest: Array) -> Array:
    """The ln(rate) at which the effective number is `wanted`, or else the nearer of its bounds.

    A step that leaves the bracket becomes a bisection. Each row stops by its own test, so its answer is
    the same in any company. `work` holds the distances and room for two more arrays like them: fresh
    arrays at each step would double the time in page faults.
    """
    found = np.empty(len(at))
    unsettled = np.arange(len(at))
    low, high = np.full(len(at), -np.inf), np.full(len(at), np.inf)
    beyond, moments, scratch = work
    np.multiply(beyond, counts, out=moments)
    for _ in range(MAX_STEPS):
        rate = np.exp(at)
        weights = np.multiply(beyond, -rate[:, None], out=scratch[: len(at)])
        np.exp(np.maximum(weights, LOWEST_LOG_WEIGHT, out=weights), out=weights)
        total, moment = np.vecdot(weights, counts), np.vecdot(weights, moments)
        weights *= weights
        total_of_squares, moment_of_squares = np.vecdot(weights, counts), np.vecdot(weights, moments)

        surplus = np.log(total * total / (total_of_squares * wanted))
        fall = 2 * rate * (moment / total - moment_of_squares / total_of_squares)
        ahead = np.minimum(np.maximum(at + surplus / np.maximum(fall, 1e-12), LOWEST_LOG_RATE), highest)
        settled = np.abs(ahead - at) <= LAST_STEP
        found[unsettled] = ahead
        going = np.flatnonzero(~settled)
        if len(going) == 0:
            break
        low, high = np.where(surplus > 0, at, low), np.where(surplus > 0, high, at)
        at = np.where((low < ahead) & (ahead < high), ahead, (low + high) / 2)
        if len(going) < len(at):
            beyond[: len(going)] = beyond[going]
            moments[: len(going)] = moments[going]
            unsettled, beyond, moments = unsettled[going], beyond[: len(going)], moments[: len(going)]
            wanted, highest, at, low, high = wanted[going], highest[going], at[going], low[going], high[going]
    return found
