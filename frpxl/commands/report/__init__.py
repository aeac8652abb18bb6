"""The calculation package: a PDF to sign, or a workbook of live formulas. Both come from the recorded steps."""

from frpxl.commands.report.command import ReportOutcome, report_file
from frpxl.commands.report.project import Project

__all__ = ["Project", "ReportOutcome", "report_file"]
