"""Retrain, and the Models menu."""

from pathlib import Path
from typing import TYPE_CHECKING

from frpxl.estimates.evaluation.protocols import Progress
from frpxl.estimates.models import store, store_writer
from frpxl.estimates.problems import PROBLEMS
from frpxl.hosts.excel import excel_commands, pages
from frpxl.hosts.excel.excel_commands import Dialogue
from frpxl.hosts.excel.jobs import in_background
from frpxl.hosts.excel.pages import Listing

if TYPE_CHECKING:
    from frpxl.commands.train import RetrainOutcome

_MAX_MODELS_OFFERED = 9


def retrain() -> Dialogue[None]:
    book = yield from excel_commands.workbook_if_any()
    with excel_commands.scratch_folder() as folder:
        copy = (yield from excel_commands.save_copy(book, folder)) if book else None
        outcome = yield from in_background("Retraining", _retrain, copy)
    report = outcome.report().splitlines()
    figures = [model.figure for model in outcome.models if model.figure]
    yield from pages.show(
        Listing("Retraining", "Nothing changes until you accept.", [["report"], *zip(report)], figures)
    )
    question = [
        "Use the new models? If not, you can read the report and activate them later, under Models.",
        *outcome.verdict_lines,
        f"Rows left out: {len(outcome.left_out):,}",
        *(next(model.lines()).partition(". ")[0] for model in outcome.models),
        *outcome.notes,
    ]
    if (yield excel_commands.confirm("\n".join(question))):
        yield from _activate(outcome.ids)


def _retrain(path: Path | None, progress: Progress) -> RetrainOutcome:
    from frpxl.commands import train

    return train.retrain(path, progress, has_options=False)


def see_models() -> Dialogue[None]:
    rows, damaged = store.overview()
    yield from pages.show(
        Listing("Models", "To change the active ones, use Models on the FRP tab.", rows),
        *([Listing("Damaged", "These are never used.", [["fault"], *zip(damaged)])] if damaged else []),
    )


def activate_model() -> Dialogue[None]:
    retrained = [stored for stored in store.listing()[0] if not stored.is_shipped][-_MAX_MODELS_OFFERED:]
    offers = [f"{s.id}: {s.problem.name}, made {s.manifest['created'][:10]}" for s in retrained]
    latest = {stored.problem: stored.id for stored in retrained}
    question = f'Type the ids of the models to use, or "{store.SHIPPED}".'
    typed = yield excel_commands.ask("\n".join([question, "", *offers]), " ".join(latest.values()) or store.SHIPPED)
    if ids := typed.replace(",", " ").split():
        yield from _activate(ids)


def _activate(ids: list[str]) -> Dialogue[None]:
    try:
        store_writer.activate(ids)
    except store_writer.WorseModel as worse:
        if not (yield excel_commands.confirm(f"{worse} Use it all the same? If not, nothing changes.")):
            return
        store_writer.activate(ids, insist=True)
    yield from _recalculate()


def roll_back() -> Dialogue[None]:
    store_writer.roll_back()
    yield from _recalculate()


def _recalculate() -> Dialogue[None]:
    yield excel_commands.recalculate()
    active = [store.active(problem) for problem in PROBLEMS.values()]
    lines = [f"{stored.problem.name}: {stored.id}{' (shipped)' * stored.is_shipped}" for stored in active]
    yield excel_commands.say(
        "\n".join(["Open formulas now use these models. Values from Fill sheet do not change.", *lines])
    )
