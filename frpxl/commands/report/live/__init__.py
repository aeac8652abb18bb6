"""The calculation package as a workbook of live formulas.

A `LiveTable` has recorded steps for all of its rows. Rows whose words, blanks and fixed choices agree are of one
`RowKind`, and share their formulas. The `Layout` gives each step a column, `StepFormulas` and `StateFormulas` write the
cells of a kind, and `LiveSheet` puts them on a sheet.
"""
