"""Where the results go, so that they stay with their rows when the table is sorted."""

from collections.abc import Collection, Sequence
from itertools import count, islice

from frpxl.core.words.missing import is_blank
from frpxl.tables.table import Table
from frpxl.xlsx.addresses import MAX_COLUMNS, Area, letters


def free_columns(table: Table, used: Collection[int], wanted: int) -> list[int]:
    """Next to the table if there is room, and otherwise after all that the sheet holds."""
    sheet, edge = table.sheet, _edge(table, used)
    has_room = all(all(map(is_blank, sheet.rows.column(index))) for index in range(edge, edge + wanted))
    strays = {column for _, column in sheet.rows.strays if column >= sheet.width}
    free = list(islice((at for at in count(edge if has_room else max(edge, sheet.width)) if at not in strays), wanted))
    if max(free, default=0) >= MAX_COLUMNS:
        raise table.error("the sheet has no columns left for the results.")
    return free


def growth(table: Table, used: Collection[int], positions: Sequence[int]) -> dict[Area, int]:
    """The new right edge of each Excel table or filter that holds the inputs. Stops if other cells are in the way."""
    right, grown = max(positions), {}
    for area in _holding(table, used):
        if area.right < right:
            between = (at for at in range(_edge(table, used), right) if at not in positions)
            in_the_way = [at for at in between if not _is_blank(table, at)]
            added = area._replace(left=area.right + 1, right=right)
            in_the_way += [other.left for other in table.sheet.sortable if other != area and other.meets(added)]
            if in_the_way:
                raise table.error(
                    f"the table or filter in {area} must take in the results, or sorting would leave them behind, and "
                    f"column {letters(min(in_the_way))} is in the way. Insert {len(positions)} empty columns after "
                    f"column {letters(area.right)}."
                )
            grown[area] = right
    return grown


def is_apart(table: Table, used: Collection[int], positions: Sequence[int]) -> bool:
    """Whether an empty column parts the results from the inputs, so that Sort would not take both by itself."""
    return any(at not in positions and _is_blank(table, at) for at in range(max(used), max(positions)))


def _holding(table: Table, used: Collection[int]) -> list[Area]:
    inputs = Area(table.first_row, min(used), len(table.sheet.rows), max(used))
    return [area for area in table.sheet.sortable if area.meets(inputs)]


def _edge(table: Table, used: Collection[int]) -> int:
    """The first empty column to the right of the inputs, and of an Excel table that holds them."""
    last = max(*used, *(area.right for area in _holding(table, used)), 0)
    return next(index for index in count(last + 1) if _is_blank(table, index))


def _is_blank(table: Table, index: int) -> bool:
    return all(map(is_blank, table.sheet.rows.column(index, table.header_row)))
