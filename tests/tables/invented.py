"""Invented tables, and ways to save and read them."""

import openpyxl

from frpxl.estimates.problems import STRAIN
from frpxl.tables import read_tests, tests_from_cells

CYLINDER = {"D": 150, "fco": 40, "Ef": 230, "ffu": 3450, "t": 0.334, "ecu": 0.015}
JOINT = {"fc": 30, "Ef": 230, "t": 0.167, "L": 200, "bf": 50, "bc": 150, "Pu": 12}


def table(base, without="", **columns):
    """Rows under a header. A column given as a list sets the number of rows."""
    columns = {name: cell for name, cell in base.items() if name not in without.split()} | columns
    size = max((len(cells) for cells in columns.values() if isinstance(cells, list)), default=1)
    lists = [cells if isinstance(cells, list) else [cells] * size for cells in columns.values()]
    return [list(columns), *map(list, zip(*lists, strict=True))]


def in_cell_units(found):
    return found._replace(tests=found.problem.to_cell_units(found.tests))


def from_cells(problem, rows, **options):
    return in_cell_units(tests_from_cells(problem, rows, **options))


def strains(rows, **options):
    return from_cells(STRAIN, rows, **options)


def save_text(folder, text, encoding="utf-8", name="table.csv"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def save_csv(folder, rows):
    return save_text(folder, "".join(",".join("" if c is None else str(c) for c in row) + "\n" for row in rows))


def save_xlsx(folder, sheets, edit=None):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in (sheets if isinstance(sheets, dict) else {"Data": sheets}).items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    if edit:
        edit(workbook.worksheets[0])
    workbook.save(folder / "table.xlsx")
    return folder / "table.xlsx"


def only(path, **options):
    (found,) = read_tests(path, **options)
    return in_cell_units(found)
