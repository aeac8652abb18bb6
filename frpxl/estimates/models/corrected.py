"""An equation with a learned correction for each kind of fibre: what the learned models have in common."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self, cast

import numpy as np

from frpxl.core.arrays import Array, Tests
from frpxl.core.units import NUMBER
from frpxl.core.verdicts import Finding, Level
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.models import array_files, fibre_shares, tested_ranges, training_groups
from frpxl.estimates.models.forms import FORMS, Form
from frpxl.estimates.models.smooth_table import SmoothTable
from frpxl.estimates.problems import Problem, Specimens
from frpxl.formulas.references import FITTED
from frpxl.formulas.steps import step

_MAX_CORRECTION = np.log(2)  # the corners of the box lie far from any test


@dataclass(frozen=True, eq=False)
class Correction:
    """What one kind's tests taught: a form's coefficients, and perhaps a learner's table on top of them."""

    form: Form
    coefficients: Array
    specimens: int
    ranges: tested_ranges.Ranges
    table: SmoothTable | None = None

    @classmethod
    def of(
        cls, problem: Problem, specimens: Tests, form: Form, coefficients: Array, table: SmoothTable | None = None
    ) -> Self:
        ranges = tested_ranges.ranges_of(
            problem, problem.specimens(specimens), specimens[problem.measured.name].to_numpy()
        )
        return cls(form, coefficients, training_groups.count_specimens(problem, specimens), ranges, table)

    def log_estimate(self, problem: Problem, inputs: Specimens) -> Array:
        estimate, equation = self.form.with_log_equation(problem, inputs, self.table.at if self.table else None)
        corrected = estimate(self.coefficients)
        corrected = step("ln corrected", "Log of the refitted equation, in N and MPa", corrected, NUMBER, FITTED)
        equation = step("ln anchor", "Log of the equation that it corrects", equation, NUMBER, FITTED)
        return np.minimum(np.maximum(corrected, equation - _MAX_CORRECTION), equation + _MAX_CORRECTION)


@dataclass(frozen=True, eq=False)
class Corrected:
    """A kind of fibre that has no correction gets the equation."""

    problem: Problem
    corrections: Mapping[str, Correction]

    no_answer = "the model has no answer here"

    def _shares(self, inputs: Specimens) -> list[tuple[str, Correction, Array]]:
        shares = training_groups.shares(inputs).items()
        return [
            (kind, self.corrections[kind], share)
            for kind, share in shares
            if kind in self.corrections and np.count_nonzero(share)
        ]

    def equation(self, inputs: Specimens) -> Array:
        return FORMS[self.problem].equation(self.problem, inputs)

    def inheriting(self, earlier: Self) -> Self:
        """With the earlier model's corrections for the fibres that this one has none for."""
        return replace(self, corrections={**earlier.corrections, **self.corrections})

    def predict(self, inputs: Specimens) -> Array:
        shares = self._shares(inputs)
        if len(shares) == 1 and not np.count_nonzero(shares[0][2] != 1):
            return np.exp(shares[0][1].log_estimate(self.problem, inputs))
        equation = self.equation(inputs)
        change = sum(share * (each.log_estimate(self.problem, inputs) - np.log(equation)) for _, each, share in shares)
        return equation * np.exp(change)

    def unsupported(self, inputs: Specimens) -> Array:
        """From 0 among enough tests of the specimen's kind, to 1 where the estimate is the bare equation."""
        support = np.zeros(len(inputs.t))
        for _, each, share in self._shares(inputs):
            nearness = np.interp(each.form.outside(inputs), (0, 1), (1, 0))
            support += share * nearness * min(1, each.specimens / training_groups.MIN_SPECIMENS)
        return 1 - support

    def doubts(self, inputs: Specimens, estimates: Array) -> list[Finding]:
        found, equation = tested_ranges.drivers(self.problem, inputs, estimates), self.problem.anchor_title
        findings = tested_ranges.unlike_any_test(found)
        taught = np.zeros(len(estimates))
        for kind, each, share in self._shares(inputs):
            rows, taught = share > 0, taught + share
            beyond = each.form.outside(inputs) > 0
            findings += tested_ranges.beyond_tests(found, each.ranges, rows)
            findings.append(_doubt(rows & beyond, f"beyond the tests, the estimate moves towards {equation}"))
            if each.specimens < training_groups.MIN_SPECIMENS:
                findings.append(_doubt(rows, f"the model learned from too few {kind} specimens ({each.specimens})"))
            if self.problem.specimen.has_fibre:
                guessed = rows & (inputs.fibre == "")
                findings.append(
                    _doubt(guessed, f"the fibre is taken to be {kind}, from Ef and ffu: give fibre to confirm it")
                )
        if np.count_nonzero(bare := taught < 0.5):
            findings += tested_ranges.beyond_tests(found, tested_ranges.ranges_for_equations(self.problem), taught == 0)
            text = f"the model has too few tests of {{}} jackets, so the estimate is {equation}"
            if self.corrections:
                text += f", and its range comes from {' and '.join(self.corrections)} tests"
            findings.append(Finding(Level.CAUTION, bare, text, [fibre_shares.likeliest(cast(Cylinder, inputs))]))
        return findings

    def arrays(self) -> dict[str, Any]:
        """For a stored file."""
        facts = {kind: [each.specimens, each.ranges] for kind, each in self.corrections.items()}
        arrays = {"kinds": np.array(json.dumps(facts))}
        for at, each in enumerate(self.corrections.values()):
            parts = {f"{at}.form": each.form} | ({f"{at}.table": each.table} if each.table else {})
            arrays |= array_files.flattened(parts) | {f"{at}.coefficients": each.coefficients}
        return arrays

    @staticmethod
    def corrections_in(problem: Problem, arrays: Mapping[str, Any]) -> dict[str, Correction]:
        """The reverse of `arrays`."""
        return {
            kind: Correction(
                array_files.part(FORMS[problem], f"{at}.form", arrays),
                arrays[f"{at}.coefficients"],
                specimens,
                ranges,
                array_files.part(SmoothTable, f"{at}.table", arrays) if f"{at}.table.values" in arrays else None,
            )
            for at, (kind, (specimens, ranges)) in enumerate(json.loads(str(arrays["kinds"])).items())
        }


def _doubt(rows: Any, text: str) -> Finding:
    return Finding(Level.CAUTION, rows, text)
