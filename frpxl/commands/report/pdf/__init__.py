"""The calculation package as a PDF. package.typ sets its pages."""
