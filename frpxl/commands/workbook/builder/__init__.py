"""Parts for building a template: pages, tables of rows, and the stored results of their formulas."""
