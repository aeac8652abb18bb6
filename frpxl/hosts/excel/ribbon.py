"""The ribbon's buttons, by their ids in workbook/ribbon.xml, and the conversation with Excel that each one is."""

from collections.abc import Callable
from functools import partial
from typing import Any

from frpxl.core.errors import FrpxlError
from frpxl.estimates.problems import BOND, STRAIN
from frpxl.hosts.excel import (
    excel_commands,
    filling,
    freeze_and_compare,
    jobs,
    models,
    pages,
    reporting,
    reproducing,
    self_test,
    template,
)
from frpxl.hosts.excel.excel_commands import Dialogue, Order

BUTTONS: dict[str, Callable[[], Dialogue[None]]] = {
    "new_workbook": partial(template.new_workbook, design=False),
    "design_workbook": partial(template.new_workbook, design=True),
    "fill_sheet": filling.fill_sheet,
    "fill_schedule": filling.fill_sheet,
    "fill_with_forces": filling.fill_with_forces,
    "report": reporting.report,
    "freeze_values": freeze_and_compare.freeze_values,
    "compare": freeze_and_compare.compare,
    "reproduce_strain": partial(reproducing.reproduce, STRAIN),
    "reproduce_bond": partial(reproducing.reproduce, BOND),
    "retrain": models.retrain,
    "see_models": models.see_models,
    "activate_model": models.activate_model,
    "roll_back": models.roll_back,
    "get_databases": template.get_databases,
    "self_test": self_test.self_test,
    "help": pages.show_help,
}

# "speaking" has given an order and waits for its answer; "waiting" has work in the background.
_dialogues: dict[str, Dialogue[None]] = {}


def next_order(event: str, content: Any) -> Order:
    """`event` is "press", with a button's id; "wake", a second after a wait; or "answer", to the last order."""
    if event != "answer":
        if abandoned := _dialogues.pop("speaking", None):  # VBA met an error in it
            abandoned.close()
        _dialogues["speaking"] = _pressed(content) if event == "press" else _dialogues.pop("waiting", _lost())
        content = None
    try:
        order = _dialogues["speaking"].send(content)
    except StopIteration:
        order = excel_commands.done()
    if order[0] == "wait":
        _dialogues["waiting"] = _dialogues.pop("speaking")
    return order


def _pressed(button: str) -> Dialogue[None]:
    try:
        yield from BUTTONS[button]()
    except (FrpxlError, OSError) as error:
        yield excel_commands.refuse(str(error))
    except jobs.Busy:
        pass


def _lost() -> Dialogue[None]:
    yield excel_commands.refuse("Python stopped before it had finished, and nothing was changed. Try again.")
