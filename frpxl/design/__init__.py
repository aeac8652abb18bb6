"""Design: the member checks. Each check.py in here gets a cell function, `frpxl fill`, a sheet and a report."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from frpxl.design.declaration import Check


def _declared_checks() -> Iterator[Check]:
    here = Path(__file__).parent
    for file in here.rglob("check.py"):
        folders = file.parent.relative_to(here).parts
        yield import_module(".".join([__name__, *folders, "check"])).CHECK


CHECKS: dict[str, Check] = {check.name: check for check in sorted(_declared_checks(), key=lambda check: check.place)}
