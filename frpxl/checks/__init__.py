"""The member checks. Each module here that defines CHECK gets a cell function, `frpxl fill`, a sheet and a report."""

from importlib import import_module
from pkgutil import iter_modules

from frpxl.checks.declaration import Check

_MODULES = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
_FOUND = sorted((module.CHECK for module in _MODULES if hasattr(module, "CHECK")), key=lambda check: check.place)
CHECKS: dict[str, Check] = {check.name: check for check in _FOUND}
