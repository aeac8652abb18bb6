"""The models of a comparison, each with all that a reader must know beside its score."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, cast

import numpy as np

from frpxl.commands.publication import labels, model_names
from frpxl.core.arrays import Array, Mask
from frpxl.core.errors import FrpxlError
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.estimates.models import catalogue, paper
from frpxl.estimates.models.equation_models import EquationModel
from frpxl.estimates.problems import Problem, Specimens
from frpxl.estimates.specimen_inputs import EH

WITH_HOOP = "+eh"  # ends the name of an equation that is given the measured hoop strain


class Contender(NamedTuple):
    """`predicted` is in the units of `quantities`, and NaN where it has no answer."""

    name: str
    title: str
    predicted: Array
    remarks: tuple[tuple[str, str], ...] = ()  # each with its mark, which may be empty
    alike: tuple[str, ...] = ()  # the models that give the same numbers, and are not shown

    @property
    def caption(self) -> str:
        """Its title with its marks."""
        marks = "".join(mark for mark in model_names.MARKS if any(mark == own for own, _ in self.remarks))
        return f"{self.title} {marks}".rstrip()


class Field(NamedTuple):
    """The models that answer, those that answer nothing, and those that could not be had with the reason."""

    contenders: list[Contender]
    silent: list[str]
    missing: dict[str, str]


def run_models(
    problem: Problem, specimens: Specimens, hoop: Array, known: Mask, chosen: Sequence[str], progress: Progress | None
) -> Field:
    """`known` are the tests that learned models have seen. With none `chosen`, every model runs."""
    names, scale = list(chosen or catalogue.recipes(problem)), paper.paper_scale(problem.measured)
    anchor = catalogue.model(problem, problem.anchor).predict(specimens) * scale
    found, missing = [], {}
    for done, name in enumerate(names):
        if progress:
            progress(f"Running the {problem.name} models", done, len(names))
        try:
            model = catalogue.model(problem, name)
        except FrpxlError as error:
            if not name.startswith("paper_"):
                raise
            missing[name] = str(error)
            continue
        predicted = model.predict(specimens) * scale
        if isinstance(model, EquationModel):
            found += _of_equation(model, specimens, predicted, hoop)
        elif _same(predicted, anchor).all():  # which must never pass for machine learning
            found += _of_equation(EquationModel(problem, problem.anchor_equation), specimens, anchor, hoop)[:1]
            found[-1] = found[-1]._replace(alike=(name,))
        else:
            remarks = _counted(model_names.ANCHORED, f"it is {problem.anchor_title}", _same(predicted, anchor))
            remarks += _counted(
                model_names.KNOWN, "it may have been trained on the test", known & np.isfinite(predicted)
            )
            found.append(Contender(name, model_names.title(problem, name), predicted, remarks))
    answering = [_with_its_gaps(each) for each in found if np.isfinite(each.predicted).any()]
    silent = [each.name for each in found if not np.isfinite(each.predicted).any()]
    return Field(_each_once(problem, answering, names), silent, missing)


def _same(first: Array, second: Array) -> Mask:
    return np.isclose(first, second, rtol=1e-9, atol=0, equal_nan=True)


def _counted(mark: str, text: str, rows: Mask) -> tuple[tuple[str, str], ...]:
    return ((mark, f"{text}: {rows.sum():,} of {len(rows):,} tests"),) if rows.any() else ()


def _of_equation(model: EquationModel, specimens: Specimens, predicted: Array, hoop: Array) -> list[Contender]:
    """As it is published, and again with the measured hoop strain if it takes one."""
    (problem, equation), has_hoop = model, bool(np.isfinite(hoop).any())
    scale = paper.paper_scale(problem.measured)

    def remarks(predicted: Array) -> Iterator[tuple[str, str]]:
        caveats = [*equation.caveats, *filter(None, [equation.cap])]
        for caveat in caveats:
            yield from _counted(model_names.CAPPED, caveat.text, caveat.applies(specimens))
        if problem.floor and not equation.caveats:
            yield from _counted(
                model_names.CAPPED,
                "it credits no gain",
                _same(predicted, specimens.given.source[problem.floor] * scale),
            )
        if equation.evidence == "unverified":
            yield model_names.UNVERIFIED, model_names.MARKS[model_names.UNVERIFIED]

    title = model_names.title(problem, equation.name)
    own = (("", "with the hoop strain that it takes from ffu/Ef"),) * (equation.takes_hoop_strain and has_hoop)
    found = [Contender(equation.name, title, predicted, (*remarks(predicted), *own))]
    if own:
        measured, symbol = (
            model.predict(cast(Cylinder, specimens)._replace(eh=hoop)) * scale,
            labels.label(EH)._replace(unit=""),
        )
        used = ("", "with each test's measured hoop strain, so it is no prediction before a test")
        found.append(
            Contender(equation.name + WITH_HOOP, f"{title}, measured {symbol}", measured, (*remarks(measured), used))
        )
    return found


def _with_its_gaps(contender: Contender) -> Contender:
    gaps = _counted(
        model_names.PARTIAL, "it has no answer or lacks an input, and is not scored", np.isnan(contender.predicted)
    )
    return contender._replace(remarks=contender.remarks + gaps)


def _each_once(problem: Problem, contenders: list[Contender], order: Collection[str]) -> list[Contender]:
    """The first stands for those that give its numbers, and an equation comes before a learner."""
    equations = {equation.name for equation in problem.equations}
    kept: list[Contender] = []
    for new in sorted(contenders, key=lambda each: each.name.removesuffix(WITH_HOOP) not in equations):
        at = next((at for at, old in enumerate(kept) if _same(old.predicted, new.predicted).all()), None)
        if at is None:
            kept.append(new)
        else:
            others = (name for name in (new.name, *new.alike) if name != kept[at].name)
            kept[at] = kept[at]._replace(alike=tuple(dict.fromkeys((*kept[at].alike, *others))))
    places = {name: at for at, name in enumerate(order)}
    return sorted(kept, key=lambda each: places.get(each.name.removesuffix(WITH_HOOP), -1))
