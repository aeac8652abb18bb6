"""Names for the arrays that every layer passes around."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]
Texts = NDArray[np.object_]

if TYPE_CHECKING:  # pandas stays out of a cell's start-up time
    import pandas as pd

# A row for each test: a problem's arguments in N, mm and MPa, its measured value, `series`, and the
# `source` and `row` where it was found.
type Tests = pd.DataFrame
