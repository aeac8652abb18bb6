"""Parts for building any workbook: styles, pages, tables of rows, charts and stored results."""
