"""Workbooks: `builder` has the generic parts, and `template` the content of the template workbook."""
