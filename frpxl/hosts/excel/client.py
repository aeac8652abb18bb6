"""Reaching the COM server from Python by the steps of workbook/vba/FrpLink.bas, for `frpxl doctor`. Windows only."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

from frpxl.core.errors import FrpxlError
from frpxl.hosts.excel import addin, start_faults
from frpxl.hosts.excel.environment import users_environment
from frpxl.hosts.excel.start_faults import with_path

_DEFAULT_MEMBER, _METHOD_OR_PROPERTY = 0, 3
_START, _STOP = 1, -1


class _Variant(ctypes.Structure):
    _fields_ = (
        ("kind", ctypes.c_ushort),
        ("reserved", ctypes.c_ushort * 3),
        ("pointer", ctypes.c_void_p),
        ("record", ctypes.c_void_p),
    )


def dll_file(bits: int) -> Path:
    """xlwings' DLL for Excel of this many bits."""
    return Path(addin.Places.of(sys.executable).dll_folder, f"xlwings{bits}-{addin.XLWINGS_VERSION}.dll")


def activate(dll: ctypes.CDLL, command: str) -> Any:
    """The IDispatch of the server that this command starts. Raises with the DLL's own words."""
    import pythoncom

    result = _Variant()
    if dll.XLPyDLLActivateAuto(ctypes.byref(result), command.encode("ascii"), _START):
        raise FrpxlError(ctypes.wstring_at(result.pointer))
    return pythoncom.ObjectFromAddress(result.pointer, pythoncom.IID_IDispatch)


@contextmanager
def server_as_excel_starts_it() -> Iterator[Any]:
    """With the user's own environment variables, not this window's. Raises with what the add-in would say."""
    pythonw = Path(addin.Places.of(sys.executable).pythonw)
    if not pythonw.exists():
        raise FrpxlError(with_path(start_faults.NO_PYTHON, pythonw))
    try:
        dll = ctypes.CDLL(str(dll_file(64)))
    except OSError:
        raise FrpxlError(with_path(start_faults.NO_DLL, dll_file(64))) from None
    start_faults.clear()
    try:
        with chdir(pythonw.parent), _environment(users_environment()):
            server = activate(dll, addin.SERVER_COMMAND)
    except FrpxlError as failure:
        blocked = start_faults.NOT_CREATED in str(failure)
        fault = with_path(start_faults.BLOCKED, pythonw) if blocked else start_faults.left_by_server()
        said = str(failure).partition("Command:")[0].strip()
        raise FrpxlError(f"{fault or start_faults.STOPPED} ({said})") from None
    try:
        yield server
    finally:
        dll.XLPyDLLActivateAuto(ctypes.byref(_Variant()), addin.SERVER_COMMAND.encode("ascii"), _STOP)


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    before = dict(os.environ)
    os.environ.clear()
    os.environ.update(variables)
    try:
        yield
    finally:
        os.environ.clear()
        os.environ.update(before)


def send(server: Any, name: str, arguments: tuple[Any, ...]) -> Any:
    """What VBA's `server(Array(name, arguments))` gives."""
    return server.Invoke(_DEFAULT_MEMBER, 0, _METHOD_OR_PROPERTY, True, as_vba_passes((name, arguments)))


def as_vba_passes(value: Any) -> Any:
    """Nested arrays stay nested, where pywin32 would merge those of one length, and None is Empty."""
    if not isinstance(value, tuple) and value is not None:
        return value
    import pythoncom
    from win32com.client import VARIANT

    if value is None:
        return VARIANT(pythoncom.VT_EMPTY, None)
    return VARIANT(pythoncom.VT_ARRAY | pythoncom.VT_VARIANT, [as_vba_passes(item) for item in value])
