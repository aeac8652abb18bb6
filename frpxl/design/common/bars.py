"""The area of a member's steel, from its bars as a drawing gives them."""

from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array
from frpxl.core.errors import VALUE
from frpxl.core.units import AREA
from frpxl.core.verdicts import Amount, Level
from frpxl.core.words.bars import Bars, read_bars
from frpxl.design.groups import numbered
from frpxl.design.members import Entries, Members


class ReadBars(NamedTuple):
    """Of each row. NaN where it gives no bars."""

    number: Array
    largest_diameter: Array


def prepare_steel_area(area: Entries, bars: Entries, examples: str, members: Members) -> ReadBars:
    """Fill in a blank area. `examples` show how this member's bars are written."""
    texts = bars.values.tolist()
    read = [read_bars(text) for text in dict.fromkeys(texts)]  # in the order of `numbered`
    of_bars, number, diameter, may_be_metric = np.reshape(read, (-1, len(Bars._fields)))[numbered(texts)].T
    is_needed = area.is_blank & ~bars.is_blank
    bars.refuse(is_needed & np.isnan(of_bars), f"bars must be written as {examples}", VALUE)
    bars.refuse(area.values > 1.03 * of_bars, f"{area.name} is more than the area of the bars")
    area.put(is_needed, of_bars)
    text = f"the bars are taken as US sizes, so {area.name} = {{}}"
    members.note(Level.CAUTION, is_needed & ~members.us & (may_be_metric > 0), text, Amount(of_bars, AREA))
    return ReadBars(number, diameter)
