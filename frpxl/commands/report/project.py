"""What the cover says."""

from typing import NamedTuple


class Project(NamedTuple):
    """A blank leaves a line to fill in by hand."""

    name: str = ""
    revision: str = ""
    author: str = ""
