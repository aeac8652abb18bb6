"""A sheet about one row of a grid, which the user chooses by its name."""

from collections.abc import Sequence

from frpxl.commands.workbook.builder import grid, units_switch
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.grid import Grid
from frpxl.commands.workbook.builder.pages import Page, address
from frpxl.xlsx import style


class RowSelector:
    """Writes the chooser. A name that is missing, or is in two rows, chooses nothing."""

    def __init__(self, page: Page, source: Grid, row: int, column: int, *, across: int = 1) -> None:
        self.page, self.source = page, source
        self.cells: dict[str, str] = {}
        self._name, self._fault = address(row, column), address(row, column + across)
        page.put(
            row,
            column,
            source.examples[0][source.name_key],
            style.INPUT | style.BOLD | style.LEFT,
            across=across,
        )
        page.sheet.data_validation(row, column, row, column, {"validate": "list", "source": source.name_list})
        page.sheet.set_selection(row, column, row, column)
        page.sheet.set_row(row, 20)
        count = f"COUNTIF({source.names},{self._name})"
        faults = {
            f'OR({self._name}="",{count}=0)': f'"Choose a row of the sheet {source.name}."',
            f"{count}>1": '"Several rows have this name: rename them."',
        }
        look = style.LEFT | style.BOLD | {"font_color": style.BAD["font_color"]}
        page.put(row, column + across, Formula(grid.first_of(faults, '""')), look)

    @property
    def position(self) -> Formula:
        """Of the chosen row, counted from the header. With none chosen it is text, which no formula can use."""
        return Formula(f'IF({self._fault}<>"","none",MATCH({self._name},{self.source.names},0))')

    def value(self, key: str) -> Formula:
        """The chosen row's cell. A blank stays blank."""
        found = self.source.lookup(self._name, key)
        return Formula(f'IF({self._fault}<>"","",IF({found}="","",{found}))')

    def show(self, row: int, keys: Sequence[str]) -> None:
        """Headers in this row and values in the next, whose addresses are then in `cells`."""
        self.page.sheet.set_row(row, 28)
        for column, key in enumerate(keys):
            self.page.put(row, column, grid.header_of(self.source.fields[key]), style.header(self.page.colour))
            self.put(row + 1, column, key, style.CELL | style.CENTRE)

    def show_status(self, row: int) -> None:
        """The level and the notes, across the page."""
        self.put(row, 0, "level", style.CELL | style.CENTRE | style.BOLD)
        self.put(row, 1, "notes", style.CELL | style.LEFT | style.WRAP | style.BOLD, across=self.page.width - 1)
        self.page.colour_by_level(row, row, 0, 0)
        self.page.sheet.set_row(row, 43)

    def arguments(self, free_column: int) -> str:
        """Those of a function of one member: the header, the chosen row, the units and any loads."""
        source = self.source
        self.page.put(0, free_column, self.position, {"font_color": "#FFFFFF"})
        row = grid.as_argument(f"INDEX({source.inputs()},{address(0, free_column)},0)")
        loads = [grid.as_argument(source.loads.inputs())] if source.loads else []
        return ",".join([source.inputs(grid.HEADER_ROW), row, units_switch.UNITS, *loads])

    def put(self, row: int, column: int, key: str, look: style.Style, *, across: int = 1) -> None:
        self.page.put(row, column, self.value(key), look, across=across)
        self.cells[key] = address(row, column)
