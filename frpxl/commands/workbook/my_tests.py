"""The sheets for a user's own tests, which calibration, retraining and `frpxl compare` read."""

from dataclasses import dataclass

from xlsxwriter.utility import xl_rowcol_to_cell

from frpxl.commands.workbook.builder import units_switch
from frpxl.commands.workbook.builder.pages import Pages, address
from frpxl.core.quantities import Quantity
from frpxl.core.units import FRACTION
from frpxl.core.words.fibres import FIBRES
from frpxl.estimates.problems import BOND, STRAIN, STRENGTH, Problem
from frpxl.estimates.specimen_inputs import ECU, FCC
from frpxl.functions.estimates import MAX_CALIBRATION_TESTS
from frpxl.xlsx import style

HEADER_ROW = 5
LAST_ROW = HEADER_ROW + MAX_CALIBRATION_TESTS
_RULED_ROWS = 50
_WORDS = ("specimen", "series")
_PER_CENT = FRACTION._replace(si="%", us="%")


@dataclass(frozen=True)
class MyTests:
    """The headers keep their own units, so the start page's switch never changes what a test means."""

    name: str
    title: str
    sketch: str
    inputs: tuple[Quantity, ...]
    measured: tuple[Quantity, ...]
    word: str  # the last column
    choices: tuple[str, ...]
    only: str = ""  # if the tests with any other word are left out

    @property
    def counted(self) -> str:
        """A factor for a SUMPRODUCT, which is 0 for the tests that are left out."""
        words = self.cells(self.word)
        return f'*(({words}="")+({words}="{self.only}"))' if self.only else ""

    @property
    def quantities(self) -> tuple[Quantity, ...]:
        return (*self.inputs, *self.measured)

    @property
    def columns(self) -> list[str]:
        return [*_WORDS, *(quantity.name for quantity in self.quantities), self.word]

    def cells(self, first: str, last: str | None = None, rows: tuple[int, int] = (HEADER_ROW, LAST_ROW)) -> str:
        """The columns from `first` to `last`, with their header."""
        keys = self.columns
        return f"{address(rows[0], keys.index(first), self.name)}:{address(rows[1], keys.index(last or first))}"

    def add_to(self, pages: Pages, *, us: bool) -> None:
        subtitle = "YOUR OWN MEASUREMENTS. The detail sheets calibrate by them, and Compare and Retrain read them."
        page = pages.add(
            self.name,
            self.title,
            subtitle,
            [16, 20, *[12] * len(self.quantities), 16],
            style.TESTS_COLOUR,
        )
        note = "A series is one programme of tests: name it in every row. Choose the units in the headers."
        page.note_with_sketch(style.FIRST_FREE_ROW, note, self.sketch)
        page.sheet.set_row(HEADER_ROW - 1, 6)
        page.sheet.set_row(HEADER_ROW, 22)
        for at, word in enumerate(_WORDS):
            page.put(HEADER_ROW, at, word, style.header(page.colour))
        last = page.width - 1
        page.put(HEADER_ROW, last, self.word, style.header(page.colour))
        page.sheet.data_validation(
            HEADER_ROW + 1, last, LAST_ROW, last, {"validate": "list", "source": list(self.choices)}
        )
        for at, quantity in enumerate(self.quantities, len(_WORDS)):
            units = _PER_CENT if quantity.dimension is FRACTION else quantity.dimension
            si, other = (f"{quantity.name} ({units.unit(system)})" for system in (False, True))
            page.put(HEADER_ROW, at, other if us else si, style.header(page.colour))
            choices = {"validate": "list", "source": list(dict.fromkeys((si, other)))}
            page.sheet.data_validation(HEADER_ROW, at, HEADER_ROW, at, choices)
            size = f'IF({address(HEADER_ROW, at)}="{other}",{units.size(True):.10g},{units.size(False):g})'
            shown = quantity._replace(dimension=units, meaning=_meaning(quantity))
            rule = units_switch.number_validation(shown, f"{quantity.low}/{size}", f"{quantity.high}/{size}")
            page.sheet.data_validation(HEADER_ROW + 1, at, LAST_ROW, at, rule)
            if quantity in self.inputs and not quantity.optional:
                cell, row = xl_rowcol_to_cell(HEADER_ROW + 1, at), HEADER_ROW + 2
                is_missing = f"AND(COUNT($C{row}:$Z{row})>0,NOT(ISNUMBER({cell})))"
                page.highlight((HEADER_ROW + 1, at, LAST_ROW, at), is_missing, style.BAD)
        for row in range(HEADER_ROW + 1, HEADER_ROW + 1 + _RULED_ROWS):
            for at in range(page.width):
                page.put(row, at, None, style.INPUT | (style.LEFT if at < len(_WORDS) else style.CENTRE))
        page.sheet.freeze_panes(HEADER_ROW + 1, 0)
        page.sheet.repeat_rows(HEADER_ROW)
        page.print_rows_in_use(HEADER_ROW + 1, LAST_ROW, page.width)


def _meaning(quantity: Quantity) -> str:
    return quantity.meaning.replace("as a fraction", "in per cent").partition(";")[0]


CYLINDER_TESTS = MyTests(
    "My tests cylinders", "My tests of wrapped cylinders", "cylinder", STRAIN.arguments, (ECU, FCC), "fibre", FIBRES
)
BOND_TESTS = MyTests(
    "My tests bond",
    "My tests of bond in single-lap shear",
    "joint",
    BOND.arguments,
    (BOND.measured,),
    "failure mode",
    ("debonding", "FRP rupture", "other"),
    "debonding",
)
TESTS_OF: dict[Problem, MyTests] = {STRAIN: CYLINDER_TESTS, STRENGTH: CYLINDER_TESTS, BOND: BOND_TESTS}
