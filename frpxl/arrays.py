"""Names for the arrays that every layer passes around."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

# One array of equal length for each argument, in N, mm and MPa. NaN means omitted.
# "fibre" may hold the kind of fibre, for all rows or for each.
Inputs = Mapping[str, Any]

# A row for each test: a problem's arguments as in Inputs, its measured value, `series`, and the
# `source` and `row` where it was found. The alias keeps pandas out of a cell's start-up time.
if TYPE_CHECKING:
    import pandas as pd

    Tests: TypeAlias = pd.DataFrame
else:
    Tests = Any
