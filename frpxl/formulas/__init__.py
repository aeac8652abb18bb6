"""Formulas that record themselves, how one is settled for a row, and its printers: text, Typst and cells."""
