"""The published test databases: downloaded on request, never shipped."""

from frpxl.estimates.databases.loading import available, load, load_for_paper
from frpxl.estimates.databases.repeats import repeats_of
from frpxl.estimates.databases.sources import SOURCES, credits, download

__all__ = ["SOURCES", "available", "credits", "download", "load", "load_for_paper", "repeats_of"]
