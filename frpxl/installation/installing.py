"""Everything after pip: the databases, the add-ins, the template and the examples."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from frpxl import paths
from frpxl.commands.fill import fill_file
from frpxl.commands.report import Project, report_file
from frpxl.commands.workbook import build_template, file_name
from frpxl.core.errors import FrpxlError
from frpxl.estimates import databases
from frpxl.hosts.calc import package as calc
from frpxl.hosts.excel import registration as excel
from frpxl.installation import WITHOUT_EXCEL, Line
from frpxl.installation.outputs import Outputs, examples


def _attempt(step: Callable[[], str], *, essential: bool = True) -> Line:
    """A step that fails does not stop those after it."""
    try:
        return True, step()
    except (FrpxlError, OSError) as error:
        return not essential, str(error)


def install(folder: Path) -> Iterator[Line]:
    yield _attempt(_download, essential=False)
    yield from _excel() if sys.platform == "win32" else [(True, WITHOUT_EXCEL)]
    yield _attempt(calc.install, essential=False)
    outputs = Outputs(folder)
    yield _attempt(partial(_workbook, outputs, "The workbook to start from", design=False))
    yield _attempt(partial(_workbook, outputs, "The workbook for design", design=True))
    for example, forces in examples().items():
        yield _attempt(partial(_fill, outputs, example, forces))
        for suffix in (".pdf", ".xlsx") if forces else ():
            yield _attempt(partial(_report, outputs, example, forces, suffix))


def _excel() -> Iterator[Line]:
    """Install the add-in, and name whatever would still keep it from working."""
    installed, text = _attempt(excel.install)
    yield installed, text
    if installed:
        yield from ((False, f"Excel cannot use it yet. {fault}") for ok, fault in excel.diagnose() if not ok)


def _download() -> str:
    if failures := databases.download():
        return (
            f"{len(failures)} of the {len(databases.SOURCES)} published tables are not downloaded. The functions work "
            f"without them; `frpxl data` tries again. {failures[0]}"
        )
    return "The published test databases are downloaded."


def _workbook(outputs: Outputs, title: str, *, design: bool) -> str:
    return f"{title}: {outputs.write(file_name(design=design), partial(build_template, design=design))}"


def _fill(outputs: Outputs, example: Path, forces: Path | None) -> str:
    where = outputs.write(f"{example.stem}-filled.xlsx", partial(fill_file, example, forces=forces, overwrite=True))
    return f"Filled example: {where}"


def _report(outputs: Outputs, example: Path, forces: Path | None, suffix: str) -> str:
    project = Project(f"Example {example.stem} (invented)", "A")
    write = partial(report_file, example, project=project, forces=forces, overwrite=True)
    return f"Calculation package: {outputs.write(f'{example.stem}-report{suffix}', write)}"


def uninstall() -> Iterator[Line]:
    if sys.platform == "win32":
        yield _attempt(excel.uninstall)
    yield _attempt(calc.uninstall)
    yield True, f"Your retrained models and the databases stay in {paths.home()}, and your workbooks where they are."
