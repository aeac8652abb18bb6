"""The XML inside .xlsx files: the one place that searches or edits it."""
