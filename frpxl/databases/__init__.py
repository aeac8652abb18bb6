"""The published test databases: downloaded on request, never shipped."""

from frpxl.databases.loading import available, load, load_for_paper
from frpxl.databases.repeats import repeats_of
from frpxl.databases.sources import SOURCES, credits, download

__all__ = ["SOURCES", "available", "credits", "download", "load", "load_for_paper", "repeats_of"]
