"""The forms of the recommended models. Each is monotonic for any coefficients within its bounds.

With all coefficients 0, each is its anchoring equation.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from frpxl.arrays import Array, Inputs, Mask, Tests
from frpxl.equations.bond import Joint, chen_teng
from frpxl.equations.cylinder import Cylinder
from frpxl.models import jackets
from frpxl.models.base import Doubt
from frpxl.problems import CYLINDER, JOINT, Problem

LogEstimate = Callable[[Array], Array]  # of the coefficients


@dataclass(frozen=True, eq=False)
class BondForm:
    """Chen and Teng's strength, refitted as a product of powers.

    The factors are that strength itself, two effective lengths (one that is soon reached, and one for the
    slow gain from friction on long bonds), fc and Ef t. None falls as L, Ef t or fc grows, and no power may
    be negative. Two free terms refit the width factor.
    """

    widths: Array  # least and greatest bf tested: the size effect levels off beyond them
    shortest: Array  # least L tested: below it the strength falls in proportion
    centre: Array

    lowest = np.array([-np.inf, -1, 0, 0, 0, 0, -0.5, -np.inf])

    @classmethod
    def prepare(cls, problem: Problem, tests: Tests) -> Self:
        widths, shortest = np.array([tests["bf"].min(), tests["bf"].max()]), np.array(tests["L"].min())
        terms = cls(widths, shortest, np.zeros(len(cls.lowest)))._terms(problem.inputs(tests))[1]
        return cls(widths, shortest, np.array([0, *terms.mean(axis=0)[1:]]))

    def _terms(self, inputs: Inputs) -> tuple[Array, Array]:
        j = Joint.of(inputs)
        L = np.maximum(j.L, self.shortest)
        per_width = chen_teng(j._replace(L=L, r=np.array(0.5))) / j.bf
        near, far = 0.2 * np.sqrt(j.K), 3.3 * np.sqrt(j.K)
        factors = [per_width, near * np.tanh(L / near), far * np.tanh(L / far), j.fc, j.K, np.clip(j.bf, *self.widths)]
        terms = np.vstack([np.ones_like(L), np.log(factors), j.r]).T - self.centre
        return np.log(chen_teng(j._replace(L=L)) * j.L / L), terms

    def log_estimate(self, problem: Problem, inputs: Inputs, tests: Tests | None = None) -> LogEstimate:
        anchor, terms = self._terms(inputs)
        return lambda coefficients: anchor + np.vecdot(terms, coefficients)

    def support(self, inputs: Inputs) -> Array:
        return np.ones(len(inputs["L"]))

    def doubts(self, inputs: Inputs) -> list[Doubt]:
        return []

    @staticmethod
    def training_notes(problem: Problem, tests: Tests, own: Mask) -> list[str]:
        return []


@dataclass(frozen=True, eq=False)
class JacketForm:
    """Teng's equations with an effective thickness, learned for each kind of jacket that has enough tests.

    The factor on t is a product of powers of the jacket's stiffness ratio, fco and H/D, each levelled off
    outside that kind's tests. The first power is above -1, so the effective thickness grows with t.
    """

    counts: Array  # of tests, for each kind
    low: Array  # for each kind, the least of each term
    high: Array
    centre: Array

    @classmethod
    def prepare(cls, problem: Problem, tests: Tests) -> Self:
        inputs = problem.inputs(tests)
        shares, terms = jackets.teaching(tests, inputs), cls._raw_terms(Cylinder.of(inputs))
        counts = shares.sum(axis=0)
        kinds = [terms[shares[:, kind] > 0] for kind in np.flatnonzero(counts >= jackets.MIN_TESTS)]
        low, high, centre = (
            np.array([summary(rows, axis=0) for rows in kinds]).reshape(len(kinds), 1, terms.shape[1])
            for summary in (np.min, np.max, np.mean)
        )
        centre[..., 0] = 0
        return cls(counts, low, high, centre)

    @property
    def lowest(self) -> Array:
        return np.tile([-np.inf, -0.8, -np.inf, -np.inf], len(self.centre))

    @staticmethod
    def _raw_terms(c: Cylinder) -> Array:
        return np.column_stack([np.ones_like(c.D), np.log(c.Kl / c.fco), np.log(c.fco), np.log(c.H / c.D)])

    def log_estimate(self, problem: Problem, inputs: Inputs, tests: Tests | None = None) -> LogEstimate:
        """Give the `tests` when fitting to them."""
        c = Cylinder.of(inputs)
        shares = jackets.membership(inputs) if tests is None else jackets.teaching(tests, inputs)
        shares = shares[:, self.counts >= jackets.MIN_TESTS].T[..., None]
        by_kind = shares * (np.clip(self._raw_terms(c), self.low, self.high) - self.centre)
        terms = by_kind.transpose(1, 0, 2).reshape(len(c.D), self.centre.size)
        teng = problem.anchor_equation.formula
        return lambda coefficients: np.log(teng(c._replace(Kl=c.Kl * np.exp(np.vecdot(terms, coefficients)))))

    def support(self, inputs: Inputs) -> Array:
        return jackets.support(jackets.membership(inputs), self.counts)

    def doubts(self, inputs: Inputs) -> list[Doubt]:
        kind = jackets.KINDS[self.counts.argmax()]
        consequence = f"the estimate is Teng's equation and the width of its range comes from {kind} tests"
        return jackets.doubts(jackets.membership(inputs), self.counts, consequence)

    @staticmethod
    def training_notes(problem: Problem, tests: Tests, own: Mask) -> list[str]:
        """What a user should know who retrains with the rows marked `own`."""
        shares = jackets.teaching(tests, problem.inputs(tests))
        counts = zip(jackets.KINDS, shares.sum(axis=0), shares[own].sum(axis=0), strict=True)
        return [
            f"The {problem.name} of {kind} jackets stays Teng's below {jackets.MIN_TESTS} tests."
            for kind, count, own_count in counts
            if own_count >= 0.5 and count < jackets.MIN_TESTS
        ]


_FORMS: dict[str, type[BondForm] | type[JacketForm]] = {JOINT.title: BondForm, CYLINDER.title: JacketForm}


def form_of(problem: Problem) -> type[BondForm] | type[JacketForm]:
    """The form of this problem's recommended model."""
    return _FORMS[problem.specimen.title]
