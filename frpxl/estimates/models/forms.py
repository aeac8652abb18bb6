"""How a learned model corrects its equation, and how the correction gives way beyond the tests.

The tests span a box. Inside it, a form is monotonic for any coefficients within its bounds. Outside it, the estimate
starts from its value at the edge and heads for the equation as fast as it can without turning round: it holds level
until the equation catches up, or climbs to meet it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import numpy as np

from frpxl.core.arrays import Array
from frpxl.estimates.equations.bond import Joint, chen_teng, width_factor
from frpxl.estimates.equations.confinement import teng_ratios, teng_strain
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem, Specimens
from frpxl.formulas.vectors import stacked

_FADE = 0.8  # how fast a correction goes outside the box, in logs, along a coordinate in which the estimate may fall

LogEstimate = Callable[[Array], Array]  # of the coefficients
Extra = Callable[[Array], Array]  # a further correction, of the coordinates


@dataclass(frozen=True, eq=False)
class Form:
    """`low` and `high` are the least and greatest of each coordinate among the tests. The rising ones come first."""

    low: Array
    high: Array
    centre: Array  # of the terms

    bounds = (np.empty(0), np.empty(0))  # of the coefficients
    margin = 0.0  # the correction holds in full this far beyond the tests, in logs
    steepness = np.empty(0)  # the fastest climb to the equation, along each rising coordinate

    @classmethod
    def prepare(cls, inputs: Specimens) -> Self:
        coordinates = cls.coordinates(inputs)
        low, high = coordinates.min(axis=1), coordinates.max(axis=1)
        terms = cls(low, high, np.zeros(1))._terms(inputs, coordinates)
        return cls(low, high, np.array([0, *terms.mean(axis=0)[1:]]))

    @cached_property
    def box(self) -> tuple[Array, Array]:
        """Where the correction holds in full."""
        return self.low - self.margin, self.high + self.margin

    @cached_property
    def _edges(self) -> tuple[Array, Array]:
        return self.box[0][:, None], self.box[1][:, None]

    def log_estimate(self, problem: Problem, inputs: Specimens, extra: Extra | None = None) -> LogEstimate:
        return self.with_log_equation(problem, inputs, extra)[0]

    def with_log_equation(
        self, problem: Problem, specimens: Specimens, extra: Extra | None
    ) -> tuple[LogEstimate, Array]:
        """The log of the estimate, and that of the equation."""
        equation = np.log(self.equation(problem, specimens))
        coordinates = self.coordinates(specimens)
        inside = np.minimum(np.maximum(coordinates, self._edges[0]), self._edges[1])
        if not np.count_nonzero(inside != coordinates):
            return self._corrected(specimens, inside, extra(inside) if extra else 0, equation), equation
        beyond, rising = coordinates - inside, len(self.steepness)
        at_edge = self._corrected(self._at_edge(specimens, beyond), inside, extra(inside) if extra else 0)
        aside = _FADE * np.abs(beyond[rising:]).max(axis=0)
        fall = self.steepness @ np.minimum(beyond[:rising], 0) - aside
        rise = self.steepness @ np.maximum(beyond[:rising], 0) + aside

        def estimate(coefficients: Array) -> Array:
            start = at_edge(coefficients)
            return np.minimum(np.maximum(equation, start + fall), start + rise)

        return estimate, equation

    def outside(self, inputs: Specimens) -> Array:
        """How far each specimen lies beyond the box, in logs."""
        coordinates = self.coordinates(inputs)
        return np.maximum(self._edges[0] - coordinates, coordinates - self._edges[1]).max(axis=0).clip(0)

    @staticmethod
    def equation(problem: Problem, specimens: Any) -> Array:
        """What the form gives way to."""
        return problem.anchor_equation.formula(specimens)

    @staticmethod
    def coordinates(specimens: Any) -> Array:
        """A row for each coordinate, in logs."""
        raise NotImplementedError

    def _at_edge(self, specimens: Any, beyond: Array) -> Any:
        """The specimens with their rising coordinates brought into the box."""
        raise NotImplementedError

    def _terms(self, specimens: Any, inside: Array) -> Array:
        raise NotImplementedError

    def _corrected(
        self, specimens: Any, inside: Array, extra: Array | float, known: Array | None = None
    ) -> LogEstimate:
        """`known` is the log of the equation for these specimens, if that is at hand."""
        raise NotImplementedError


class BondForm(Form):
    """Chen and Teng's strength, refitted as a product of powers.

    The factors are that strength itself, two effective lengths (one that is soon reached, and one for the slow gain
    from friction on long bonds), fc and Ef t. None falls as L, Ef t or fc grows, and no power may be negative. Two
    free terms refit the width factor.
    """

    bounds = (np.array([-np.inf, -1, 0, 0, 0, 0, -0.5, -1]), np.array([np.inf, 0.2, 0.4, 0.4, 0.5, 0.4, 0.5, 1]))
    margin = np.log(1.5)
    steepness = np.array([1.5, 1.5, 1.5])

    @staticmethod
    def coordinates(j: Joint) -> Array:
        return np.log(stacked([j.fc, j.K, j.L, j.bf, j.r]))

    def _at_edge(self, j: Joint, beyond: Array) -> Joint:
        fc, K, L = np.exp(-beyond[:3]) * (j.fc, j.K, j.L)
        return j._replace(fc=fc, K=K, L=L)

    def _terms(self, j: Joint, inside: Array) -> Array:
        return self._terms_beside(np.log(chen_teng(j)), j, inside)

    def _terms_beside(self, log_strength: Array, j: Joint, inside: Array) -> Array:
        root = np.sqrt(j.K)
        near, far = 0.2 * root, 3.3 * root
        logs = np.log(stacked([j.bf * width_factor(j), near * np.tanh(j.L / near), far * np.tanh(j.L / far)]))
        terms = [np.ones_like(j.L), log_strength - logs[0], logs[1], logs[2], inside[0], inside[1], inside[3], j.r]
        return stacked(terms).T - self.centre

    def _corrected(self, j: Joint, inside: Array, extra: Array | float, known: Array | None = None) -> LogEstimate:
        strength = np.log(chen_teng(j)) if known is None else known
        anchor, terms = strength + extra, self._terms_beside(strength, j, inside)
        return lambda coefficients: anchor + np.vecdot(terms, coefficients)


class StrainForm(Form):
    """Teng's strain with an effective thickness: t times powers of the jacket's stiffness ratio, fco and H/D.

    The first power is above -1, so the effective thickness grows with t.
    """

    bounds = (np.array([-np.inf, -0.8, -1, -1]), np.array([np.inf, 0.5, 1, 1]))
    margin = np.log(1.1)
    steepness = np.array([1.3])

    @staticmethod
    def coordinates(c: Cylinder) -> Array:
        return np.log(stacked([c.flu / c.fco, c.fco, c.efu, c.H / c.D, c.D]))

    def _at_edge(self, c: Cylinder, beyond: Array) -> Cylinder:
        thinner = np.exp(-beyond[0])
        return c._replace(Kl=c.Kl * thinner, flu=c.flu * thinner)

    def _terms(self, c: Cylinder, inside: Array) -> Array:
        return stacked([np.ones_like(c.D), inside[0] - inside[2], inside[1], inside[3]]).T - self.centre

    def _corrected(self, c: Cylinder, inside: Array, extra: Array | float, known: Array | None = None) -> LogEstimate:
        terms = self._terms(c, inside)
        return lambda coefficients: np.log(
            teng_strain(c._replace(Kl=c.Kl * np.exp(extra + np.vecdot(terms, coefficients))))
        )


def _share_and_gain(c: Cylinder) -> tuple[Array, Array]:
    """Of Teng's strength. His share of fco turns negative where ffu/Ef passes about 10 %, and is kept at 0."""
    rK, rE = teng_ratios(c)
    return np.maximum(1 - 0.035 * rE, 0), 3.5 * rK * rE * c.fco


class StrengthForm(Form):
    """Teng's strength is a share of fco plus a gain in proportion to flu. Here the gain and the sum have
    factors, and fco is drawn towards the middle of the tests, since strong concrete gains less.
    Neither part falls as t or fco grows.
    """

    bounds = (np.array([-1, 0, -0.3]), np.array([1, 0.9, 0.3]))
    margin = np.log(1.25)
    steepness = np.array([1.5, 1.5])

    @staticmethod
    def equation(problem: Problem, c: Cylinder) -> Array:
        share, gain = _share_and_gain(c)
        return np.maximum(c.fco, share * c.fco + gain)

    @staticmethod
    def coordinates(c: Cylinder) -> Array:
        return np.log(stacked([c.flu, c.fco, c.efu, c.H / c.D, c.D]))

    def _at_edge(self, c: Cylinder, beyond: Array) -> Cylinder:
        thinner, weaker = np.exp(-beyond[:2])
        return c._replace(Kl=c.Kl * thinner, flu=c.flu * thinner, fco=c.fco * weaker)

    def _terms(self, c: Cylinder, inside: Array) -> Array:
        return stacked([np.ones_like(c.D), c.fco]).T - self.centre

    def _corrected(self, c: Cylinder, inside: Array, extra: Array | float, known: Array | None = None) -> LogEstimate:
        terms, (share, gain) = self._terms(c, inside), _share_and_gain(c)

        def estimate(coefficients: Array) -> Array:
            fcu = share * (c.fco - coefficients[1] * terms[:, 1]) + gain * np.exp(coefficients[0])
            fcu *= np.exp(coefficients[2])
            # However weak the concrete, a jacket that does next to nothing adds next to nothing.
            return np.log(np.minimum(np.maximum(fcu, c.fco), c.fco + 3 * gain))

        return estimate


FORMS: dict[Problem, type[Form]] = {STRAIN: StrainForm, STRENGTH: StrengthForm, BOND: BondForm}
