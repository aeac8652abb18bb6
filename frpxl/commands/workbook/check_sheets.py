"""The sheet of each member check, made from its declaration, and the Products sheet that they share."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from frpxl.commands.template_sheets import loads_title
from frpxl.commands.workbook.builder import grid
from frpxl.commands.workbook.builder.calculator import Formula
from frpxl.commands.workbook.builder.grid import NOTHING, Field, Grid
from frpxl.commands.workbook.builder.pages import Pages
from frpxl.core.quantities import Quantity
from frpxl.core.units import LARGE_AREA, NUMBER
from frpxl.core.verdicts import LABELS, Level
from frpxl.design import CHECKS
from frpxl.design.common import frp
from frpxl.design.declaration import UTILISATION, Check, Input
from frpxl.design.examples import example_rows
from frpxl.design.running import steps_of
from frpxl.xlsx import style

_FROM_PRODUCT = "Product"  # the group of the inputs that a row looks up by its product's name
_SYMBOLS = ("tply", "twrap", "bflange", "hflange")  # which get no capital
_LOAD_ROWS = 200
NOT_FAILED = f'"<>{LABELS[Level.FAILS]}"'  # a criterion for a level


def _typed(given: Input) -> Field:
    argument = given.argument
    title = given.title or (
        argument.name if len(argument.name) <= 3 or argument.name.startswith(_SYMBOLS) else argument.name.capitalize()
    )
    if isinstance(argument, Quantity):
        # Calc keeps room for the filter button, and would break a longer word.
        longest = max(len(word) for word in (*title.split(), f"({argument.dimension.si})"))
        return grid.typed(argument, max(7, longest + 3), title)
    return Field(argument.name, title, 10, choices=argument.choices, help=f"{argument.help}.")


def _products(*totals: Field) -> Grid:
    inputs = [
        _typed(given)._replace(width=11) for given in (*frp.Frp.declarations(), frp.LAP) if given.group == _FROM_PRODUCT
    ]
    groups = {
        "Your products": (
            Field("product", "Product", 26, style.LEFT),
            *inputs,
            Field("source", "Data sheet", 32, style.LEFT),
        )
    }
    return Grid(
        "Products",
        "Products",
        "DESIGN INPUT. The FRP systems that the design sheets choose from. Give each a name of its own.",
        "Replace the examples with your maker's values, unreduced: all for the dry fibre, or all for the laminate.",
        style.DESIGN_COLOUR,
        groups | ({"Quantity": totals} if totals else {}),
        [example | {"source": "Generic example: no real product"} for example in example_rows(frp.EXAMPLE_PRODUCTS)],
        rows=20,
        sketch="product",
    )


PRODUCTS = _products()


def _field(given: Input) -> Field:
    field = _typed(given)
    if field.key == "product":
        return Field("product", "Product", 22, style.LEFT, choices=PRODUCTS.name_list, help="From the Products sheet.")
    if given.group != _FROM_PRODUCT:
        return field
    found = PRODUCTS.lookup("{product}", field.key)
    formula = f'IFERROR(IF(COUNTIF({PRODUCTS.names},{{product}})=1,IF({found}="","",{found}),""),"")'
    return Field(field.key, field.title, 0, formula=formula, dimension=field.dimension)


@cache
def grid_of(check: Check) -> Grid:
    """A check's sheet."""
    shown = [given for given in check.inputs if given.group]
    groups = {given.group: [] for given in sorted(shown, key=lambda given: given.group == _FROM_PRODUCT)}  # type: ignore[var-annotated]
    next(iter(groups.values())).append(Field("mark", "Mark", 9, style.LEFT | style.BOLD))
    for given in shown:
        groups[given.group].append(_field(given))
    steps = steps_of(check)
    main, *others = (
        grid.result(symbol, title, pattern, steps[symbol].dimension, 16 if pattern == "General" else 10, main=not at)
        for at, (symbol, title, pattern, _) in enumerate(check.outputs)
    )
    level, notes = grid.verdict_fields("Notes", 66)
    return Grid(
        check.title,
        check.title,
        f"DESIGN VALUES. {check.help} {check.not_checked}",
        "The first rows are examples: type or paste values over them. Click a cell to see what it takes.",
        style.DESIGN_COLOUR,
        {"Result": [main, level], **groups, "Design": [*others, notes]},
        example_rows(check.examples) if check.examples else [],
        check.sheet_rows,
        f"FRP_{check.name.upper()}",
        _loads_grid(check, check.example_loads) if check.example_loads else None,
        sketch=check.name,
    )


def _loads_grid(check: Check, example_loads: Path) -> Grid:
    examples = example_rows(example_loads)
    loads = [
        _typed(given)._replace(width=10) for given in check.inputs if given.group and given.argument.name in examples[0]
    ]
    names = Field("mark", "Mark", 11, style.LEFT | style.BOLD), Field("combination", "Combination", 22, style.LEFT)
    return Grid(
        loads_title(check),
        f"{check.name.capitalize()} load combinations",
        f"DESIGN INPUT. Factored loads, a row for each combination and station. {check.title} designs for all of them.",
        f"Give every row a mark. Compression is positive. For over {grid.MAX_ROWS:,} rows, use Fill with forces.",
        style.DESIGN_COLOUR,
        {
            "Loads": (*names, *loads),
            "Design": [grid.result(*UTILISATION[:3], NUMBER, 10, main=True), *grid.verdict_fields("Notes", 80)],
        },
        examples,
        _LOAD_ROWS,
        f"FRP_{check.name.upper()}_LOADS",
        sketch=check.name,
    )


def add_check(pages: Pages, check: Check) -> None:
    """Add a check's sheet and that of its loads, each with a count of its rows at each level."""
    sheet = grid_of(check)
    for each in (sheet, *([replace(sheet.loads, schedule=sheet)] if sheet.loads else [])):
        page = each.add_to(pages)
        each.add_summary(page)
        if each.loads:
            count = f'COUNTIF({each.loads.column("level")},"{LABELS[Level.REFUSED]}")'
            warning = f'IF({count},"See the sheet {each.loads.name}: "&{count}&" of its rows are refused.","")'
            page.put(
                grid.SUMMARY_ROW,
                each.first_input + 7,  # past the counts
                Formula(warning),
                style.BOLD | {"font_color": style.BAD["font_color"]},
            )


def add_products(pages: Pages) -> None:
    """Add the Products sheet, with the fabric that the checks' sheets need of each product."""
    sheets = [sheet for sheet in map(grid_of, CHECKS.values()) if "fabric" in sheet.fields]
    hidden = []
    for at, sheet in enumerate(sheets):
        product, fabric, level = map(sheet.column, ("product", "fabric", "level"))
        kept = f"{product},{{product}},{level},{NOT_FAILED}"
        left_out = f'COUNTIF({product},{{product}})-COUNTIFS({kept},{fabric},"<>{NOTHING}")'
        hidden.append(Field(f"area{at}", f"Fabric, {sheet.name}", 0, formula=_of_product(f"SUMIFS({fabric},{kept})")))
        hidden.append(Field(f"count{at}", f"Not counted, {sheet.name}", 0, formula=_of_product(left_out)))
    area, count = (_of_product("+".join(f"{{{key}{at}}}" for at in range(len(sheets)))) for key in ("area", "count"))
    page = _products(
        Field("fabric", "Fabric", 10, style.CENTRE | style.number("#,##0.0"), area, dimension=LARGE_AREA),
        Field("left_out", "Members not counted", 12, formula=count),
        *hidden,
    ).add_to(pages)
    note = "Fabric has one lap for each ply, and no waste. A member that fails, or has no length, is not counted."
    page.put(grid.SUMMARY_ROW, 0, note, style.NOTE | {"valign": "top"})


def _of_product(formula: str) -> str:
    return f'IF({{product}}="","",{formula})'
