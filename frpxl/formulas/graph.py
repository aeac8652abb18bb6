"""Recorded expressions as one graph, in which equal parts are one part and long ones have names."""

from collections import Counter
from collections.abc import Hashable, Sequence
from copy import copy
from typing import Any

import numpy as np

from frpxl.formulas.expressions import Expression, Value, expressions_behind
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import Solved, Step

_LONGEST = 40  # names and numbers in a formula
_LONGEST_REPEATED = 5


class Graph:
    """`add` gives each expression's one copy. An input, a constant or a solver's value is its own."""

    def __init__(self) -> None:
        self._copies: dict[Expression, Any] = {}
        self._by_content: dict[Hashable, Expression] = {}

    def add[Node: Value](self, node: Node) -> Node:
        if not isinstance(node, Expression):
            return node
        if node not in self._copies:
            self._copies[node] = self._copy_of(node)
        return self._copies[node]

    def _copy_of(self, node: Expression) -> Expression:
        if isinstance(node, Solved):
            return node
        if isinstance(node, Step) and not node.operands:
            return self._by_content.setdefault((node.symbol, node.description, _content(node.value)), node)
        node = copy(node)
        node.operands = tuple(map(self.add, node.operands))
        symbol = node.symbol if isinstance(node, Step) else ""
        return self._by_content.setdefault((node.operation, symbol, *map(_content, node.operands)), node)


def _content(operand: Value) -> Hashable:
    if isinstance(operand, Expression):
        return operand
    values = np.asarray(operand)
    return values.dtype, values.shape, values.tobytes()


def name_long_parts(roots: Sequence[Step]) -> None:
    """Make a step of each part that is long, or is used again. The roots must be a graph's own copies."""
    uses = Counter(each for node in expressions_behind(roots) for each in node.operands if isinstance(each, Expression))
    lengths: dict[Expression, int] = {}
    names: dict[Expression, Step] = {}
    for root in roots:
        for node in expressions_behind([root]):
            if node in lengths or isinstance(node, Step):
                continue
            node.operands = tuple(
                names.get(each, each) if isinstance(each, Expression) else each for each in node.operands
            )
            lengths[node] = sum(lengths.get(each, 1) if isinstance(each, Expression) else 1 for each in node.operands)
            if lengths[node] > (_LONGEST_REPEATED if uses[node] > 1 else _LONGEST):
                description = f"Part of {root.symbol}, in N, mm and MPa"
                names[node] = Step(f"part {len(names) + 1}", description, node, reference=Reference(""))
                lengths[node] = 1
