"""M5 model trees (Quinlan 1992; Wang and Witten 1997) and M5Rules (Holmes, Hall and Frank 1999).

A tree is grown a level at a time and its linear models are fitted all at once, because a loop over
hundreds of small nodes would spend its time in Python.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from frpxl.core.arrays import Array, Indices, Mask
from frpxl.learners.rows import answer, sorted_rows
from frpxl.learners.rules import conditions, linear_formula

# A node is not split once its standard deviation is this share of the whole training set's.
SETTLED = 0.05
# Two guards against wild slopes, which the published method fits to small nodes whose inputs barely vary:
# each side of a cut keeps this share of the rows, and each model has a ridge worth this many average rows.
SMALLEST_SIDE = 0.2
RIDGE = 0.01
LEAF = -1


@dataclass(frozen=True, eq=False)
class M5Fit:
    """Boxes above < x <= up_to, each with a linear model. The first box that holds a query answers it."""

    above: Array
    up_to: Array
    slopes: Array
    intercepts: Array
    covered: Indices  # training rows answered by each box

    @classmethod
    def tree(cls, X: ArrayLike, y: ArrayLike, min_rows: int = 4, smoothing: float = 15.0) -> Self:
        """The leaves of a pruned and smoothed model tree, in which no node under `min_rows` is split."""
        X, y = sorted_rows(X, y)
        return cls._of(_leaves(X, y, min_rows, smoothing, float(y.std())))

    @classmethod
    def rule_list(cls, X: ArrayLike, y: ArrayLike, min_rows: int = 4, smoothing: float = 15.0) -> Self:
        """Keep the leaf that covers most rows, grow a new tree on the rest, and so on until none is left."""
        X, y = sorted_rows(X, y)
        spread, rules = float(y.std()), []
        while len(y):
            rule = max(_leaves(X, y, min_rows, smoothing, spread), key=lambda leaf: leaf.covered)
            rules.append(rule)
            left = ~((rule.above < X) & (rule.up_to >= X)).all(axis=1)
            X, y = X[left], y[left]
        return cls._of(rules)

    @classmethod
    def _of(cls, leaves: Sequence[_Leaf]) -> Self:
        return cls(*(np.array(field) for field in zip(*leaves, strict=True)))

    def predict(self, X: ArrayLike) -> Array:
        return answer(self._predict, X, self.slopes.shape[1], width=self.slopes.size)

    def rules(self, feature_names: Sequence[str]) -> str:
        """The boxes as text, one line for each, to be tried in order."""
        lines = []
        for i, rows in enumerate(self.covered):
            box = conditions(feature_names, self.above[i], self.up_to[i])
            opening = f"if {box} then" if box else "otherwise" if i else "always"
            formula = linear_formula(feature_names, self.slopes[i], self.intercepts[i])
            lines.append(f"{opening} {formula}  (n = {rows})")
        return "\n".join(lines)

    def _predict(self, X: Array) -> Array:
        box = ((self.above < X[:, None]) & (self.up_to >= X[:, None])).all(axis=2).argmax(axis=1)
        return self.intercepts[box] + (self.slopes[box] * X).sum(axis=1)


class _Leaf(NamedTuple):
    above: Array
    up_to: Array
    slopes: Array
    intercept: float
    covered: int


class _Nodes(NamedTuple):
    """A tree, level by level. Means and scatter are of the inputs followed by the target."""

    rows: Indices
    means: Array
    scatter: Array  # sums of products about the means
    split_input: Indices  # or LEAF
    threshold: Array

    def children(self) -> dict[int, tuple[int, int]]:
        parents = np.flatnonzero(self.split_input != LEAF).tolist()
        return {parent: (2 * i + 1, 2 * i + 2) for i, parent in enumerate(parents)}


def _leaves(X: Array, y: Array, min_rows: int, smoothing: float, spread: float) -> list[_Leaf]:
    if min_rows < 2 or smoothing < 0:
        raise ValueError(f"min_rows is at least 2 and smoothing at least 0, not {min_rows} and {smoothing}.")
    nodes = _grow(X, y, min_rows, SETTLED * spread)
    children = nodes.children()
    slopes, squared_error = _linear_models(nodes, _tested_below(nodes, children))
    models = np.column_stack([slopes, nodes.means[:, -1] - np.vecdot(slopes, nodes.means[:, :-1])])
    _prune(children, nodes.rows, squared_error, 1 + np.count_nonzero(slopes, axis=1))

    # Smoothing blends a child's answer with its parent's model, n to `smoothing`, all the way up. That is
    # linear, so going down it is enough to carry the ancestors' part and the share left for the rest.
    leaves = []
    unbounded = np.full(X.shape[1], np.inf)
    waiting = [(0, -unbounded, unbounded, np.zeros(X.shape[1] + 1), 1.0)]
    while waiting:
        node, above, up_to, inherited, share = waiting.pop()
        if node not in children:
            model = inherited + share * models[node]
            leaves.append(_Leaf(above, up_to, model[:-1], model[-1], nodes.rows[node]))
            continue
        cut = np.arange(X.shape[1]) == nodes.split_input[node]
        left, right = children[node]
        for child, (lower, upper) in (
            (right, (np.where(cut, nodes.threshold[node], above), up_to)),
            (left, (above, np.where(cut, nodes.threshold[node], up_to))),
        ):
            kept = nodes.rows[child] / (nodes.rows[child] + smoothing)
            handed_down = inherited + share * (1 - kept) * models[node]
            waiting.append((child, lower, upper, handed_down, share * kept))
    return leaves


def _grow(X: Array, y: Array, min_rows: int, settled: float) -> _Nodes:
    table = np.column_stack([X, y])
    # For each input, the rows still in play: node after node, and ascending in that input within each.
    order = np.argsort(X.T, axis=1, kind="stable")
    rows = np.array([len(y)])
    levels = []
    while len(rows):
        starts = np.cumsum(rows) - rows
        node = np.repeat(np.arange(len(rows)), rows)
        members = table[order[0]]
        # Measured from the node's first row, an input that is constant there has no scatter at all.
        centred = members - members[starts][node]
        offset = np.add.reduceat(centred, starts) / rows[:, None]
        centred -= offset[node]
        means = members[starts] + offset
        scatter = np.add.reduceat(centred[:, :, None] * centred[:, None, :], starts)

        values = np.take_along_axis(X.T, order, axis=1)
        split_input, threshold = _best_splits(values, y[order] - means[node, -1], rows, starts, node)
        split_input[(rows < min_rows) | (scatter[:, -1, -1] <= rows * settled**2)] = LEAF
        levels.append(_Nodes(rows, means, scatter, split_input, threshold))

        splits = split_input != LEAF
        order, node = order[:, splits[node]], node[splits[node]]
        child = np.empty(len(y), dtype=np.min_scalar_type(len(y)))
        goes_right = X[order[0], split_input[node]] > threshold[node]
        child[order[0]] = 2 * (np.cumsum(splits) - 1)[node] + goes_right
        rows = np.bincount(child[order[0]])
        order = np.take_along_axis(order, np.argsort(child[order], axis=1, kind="stable"), axis=1)
    return _Nodes(*(np.concatenate(field) for field in zip(*levels, strict=True)))


def _best_splits(values: Array, targets: Array, rows: Indices, starts: Indices, node: Indices) -> tuple[Indices, Array]:
    """For each node, the cut that leaves the least standard deviation, weighted by rows, on its two sides."""
    place = np.arange(len(node))
    on_left = place - starts[node] + 1
    on_right = rows[node] - on_left

    def either_side(terms: Array) -> tuple[Array, Array]:
        running = np.cumsum(terms, axis=1)
        left = running - (running[:, starts] - terms[:, starts])[:, node]
        return left, left[:, starts + rows - 1][:, node] - left

    (left, right), (left_squares, right_squares) = either_side(targets), either_side(targets**2)
    cost = np.sqrt(np.abs(on_left * left_squares - left**2))
    cost += np.sqrt(np.abs(on_right * right_squares - right**2))
    cost[:, :-1][values[:, :-1] == values[:, 1:]] = np.inf
    fewest = np.maximum(np.floor(SMALLEST_SIDE * rows), 1)[node]
    cost[:, (on_left < fewest) | (on_right < fewest)] = np.inf

    least_here = cost.min(axis=0)
    least = np.minimum.reduceat(least_here, starts)
    at = np.minimum.reduceat(np.where(least_here == least[node], place, len(node)), starts)
    best = cost[:, at].argmin(axis=0)
    below, beyond = values[best, at], values[best, np.minimum(at + 1, len(node) - 1)]
    # Halfway between neighbouring floats can round up, which would leave one side empty.
    halfway = (below + beyond) / 2
    return np.where(np.isfinite(least), best, LEAF), np.where(halfway < beyond, halfway, below)


def _tested_below(nodes: _Nodes, children: dict[int, tuple[int, int]]) -> Mask:
    """The inputs that each node's model may use: those tested at it or beneath it."""
    tested = nodes.split_input[:, None] == np.arange(nodes.means.shape[1] - 1)
    for parent, (left, right) in reversed(children.items()):
        tested[parent] |= tested[left] | tested[right]
    return tested


def _linear_models(nodes: _Nodes, allowed: Mask) -> tuple[Array, Array]:
    """Each node's slopes and sum of squared errors, after dropping terms while the expected error falls."""
    swept = nodes.scatter.copy()
    used = np.zeros_like(allowed)
    inputs = np.arange(allowed.shape[1])
    swept[:, inputs, inputs] += RIDGE * nodes.scatter[0, inputs, inputs] / nodes.rows[0]
    for j in inputs:
        used[:, j] = allowed[:, j] & (swept[:, j, j] > 0)
        taking = np.flatnonzero(used[:, j])
        swept[taking] = _sweep(swept[taking], np.full(len(taking), j))

    trying = np.flatnonzero(used.any(axis=1))
    while len(trying):
        matrices, terms, rows = swept[trying], used[trying], nodes.rows[trying]
        pivots = np.where(terms, -matrices[:, inputs, inputs], 1)
        rise = np.where(terms, matrices[:, :-1, -1] ** 2 / pivots, np.inf)
        error, parameters = matrices[:, -1, -1], terms.sum(axis=1) + 1
        simpler = _expected_error(error + rise.min(axis=1), rows, parameters - 1)
        drop = simpler <= _expected_error(error, rows, parameters)
        trying, weakest = trying[drop], rise.argmin(axis=1)[drop]
        swept[trying] = _sweep(matrices[drop], weakest)
        used[trying, weakest] = False
        trying = trying[used[trying].any(axis=1)]
    return np.where(used, swept[:, :-1, -1], 0), swept[:, -1, -1]


def _sweep(matrices: Array, on: Indices) -> Array:
    """The sweep operator (Goodnight 1979): takes an input into a least-squares fit, or out of it again."""
    each = np.arange(len(on))
    column, pivot = matrices[each, on], matrices[each, on, on][:, None]
    swept = matrices - column[:, :, None] * (column / pivot)[:, None, :]
    swept[each, on] = swept[each, :, on] = column / np.abs(pivot)
    swept[each, on, on] = -1 / pivot[:, 0]
    return swept


def _expected_error(squared_error: Array, rows: Indices, parameters: Indices) -> Array:
    """The training error, raised by (n + v) / (n - v) to stand for the error on unseen rows."""
    rms = np.sqrt(np.maximum(squared_error, 0) / rows)
    return np.where(rows > parameters, rms * (rows + parameters) / np.maximum(rows - parameters, 1), np.inf)


def _prune(children: dict[int, tuple[int, int]], rows: Indices, squared_error: Array, parameters: Indices) -> None:
    """From the bottom up, take away the children of each node whose own model is expected to do as well."""
    own = _expected_error(squared_error, rows, parameters)
    squared_error, parameters = squared_error.copy(), parameters.copy()
    for parent, (left, right) in reversed(list(children.items())):
        error, count = squared_error[left] + squared_error[right], parameters[left] + parameters[right] + 1
        if own[parent] <= _expected_error(error, rows[parent], count):
            del children[parent]
        else:
            squared_error[parent], parameters[parent] = error, count
