"""Users' tables: the one reader behind fill, compare, train, reproduce and FRP_Q_CALIBRATED."""

from frpxl.tables.measurements import FoundTests, ReadOptions, Rejected, read_tests, tests_from_cells

__all__ = ["FoundTests", "ReadOptions", "Rejected", "read_tests", "tests_from_cells"]
