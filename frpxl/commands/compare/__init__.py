"""`frpxl compare`: every model against a table of tests."""
