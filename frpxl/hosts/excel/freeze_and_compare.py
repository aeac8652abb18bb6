"""Freeze values and Compare. Each reads a copy of the open workbook, and writes a file under a name not yet in use."""

from pathlib import Path

from platformdirs import user_documents_path

from frpxl.core.files import unused_name
from frpxl.estimates.evaluation.protocols import Progress
from frpxl.hosts.excel import excel_commands
from frpxl.hosts.excel.addin import FILE_NAME
from frpxl.hosts.excel.excel_commands import Dialogue, OpenWorkbook
from frpxl.hosts.excel.jobs import in_background
from frpxl.xlsx.freezing import freeze


def new_file(book: OpenWorkbook, ending: str, suffix: str) -> Path:
    """Beside the workbook, or in Documents if it is unsaved or on OneDrive."""
    folder = Path(book.folder) if book.folder and "://" not in book.folder else user_documents_path()
    return unused_name(folder, f"{Path(book.name).stem}-{ending}", suffix)


def freeze_values() -> Dialogue[None]:
    """Save a copy of the open workbook with values in place of formulas."""
    book = yield from excel_commands.active_workbook()
    question = "Calculation is set to manual, so the values may be out of date. Freeze them as they stand?"
    if book.calculates_manually and not (yield excel_commands.confirm(question)):
        return
    with excel_commands.scratch_folder() as folder:
        copy = yield from excel_commands.save_copy(book, folder)
        output = new_file(book, "values", copy.suffix)
        formulas = freeze(copy, output, FILE_NAME)
    yield excel_commands.say(
        f"Saved {output}, with values in place of {formulas:,} formulas. {book.name} has not changed."
    )


def compare() -> Dialogue[None]:
    """Compare every model with the open workbook's tests, and open the result."""
    book = yield from excel_commands.active_workbook()
    output = new_file(book, "compared", ".xlsx")
    with excel_commands.scratch_folder() as folder:
        copy = yield from excel_commands.save_copy(book, folder)
        *understood, where = yield from in_background("Comparing", _compare, copy, output)
    yield excel_commands.open_file(output)
    yield excel_commands.say("\n".join([where, "", *understood]))


def _compare(source: Path, output: Path, progress: Progress) -> list[str]:
    from frpxl.commands.compare.command import compare_file

    return compare_file(source, output, progress=progress, has_options=False).report()
