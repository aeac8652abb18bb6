"""Runs in the system's Python beside tests/hosts/uno_bridge.py: rearranges cells of the open document."""

import os
import sys
from pathlib import Path

import uno

sys.path.append(str(Path(__file__).parents[2] / "hosts"))
from uno_bridge import Bridge, properties

pipe, action, name, address, *extra = sys.argv[1:]
bridge = Bridge(pipe)
bridge.document = bridge.desktop.Components.createEnumeration().nextElement()
cells = bridge.cells(name, address)
if action == "sort":
    field = uno.createUnoStruct("com.sun.star.table.TableSortField")
    field.Field, field.IsAscending = int(extra[0]), True
    cells.sort(properties(SortFields=uno.Any("[]com.sun.star.table.TableSortField", (field,)), ContainsHeader=False))
elif action == "delete":
    cells.Spreadsheet.Rows.removeByIndex(cells.RangeAddress.StartRow, cells.Rows.Count)
elif action == "insert-column":
    cells.Spreadsheet.Columns.insertByIndex(cells.RangeAddress.StartColumn, 1)
elif action == "move":
    cells.Spreadsheet.moveRange(bridge.cells(name, extra[0]).CellAddress, cells.RangeAddress)
os._exit(0)  # UNO's threads sometimes crash a Python that shuts down in order
