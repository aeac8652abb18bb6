"""xlwings' COM server, as the add-in starts it: `pythonw -m frpxl.hosts.excel CLSID`."""

import sys
import traceback

from frpxl.hosts.excel import start_faults
from frpxl.hosts.excel.environment import restore_environment
from frpxl.hosts.excel.log import print_to_log

# xlwings imports these for converters that we never use, and the first cell would wait for them.
_UNUSED_BY_US = ("matplotlib", "pandas", "PIL", "plotly", "xlwings.pro")


def _serve(clsid: str) -> None:
    from frpxl.core.garbage_collection import collect_garbage_rarely
    from frpxl.hosts.excel.answering import answer

    collect_garbage_rarely()
    sys.modules.update(dict.fromkeys(_UNUSED_BY_US))  # type: ignore[arg-type]
    from xlwings import com_server

    for name in _UNUSED_BY_US:
        del sys.modules[name]
    # This is the object's default member. Any other would cost VBA a second trip, to look its name up.
    com_server.XLPython._value_ = lambda _, request: answer(*request)  # type: ignore[attr-defined]
    com_server.serve(clsid)


def main() -> None:
    unrestored = ""
    try:
        restore_environment()
    except Exception:  # most names are plain ASCII, and need none of that
        unrestored = traceback.format_exc()
    try:
        print_to_log()
        print(unrestored, end="")
        _serve(sys.argv[1])
    except Exception as error:
        start_faults.leave_for_excel(error)
        traceback.print_exc()
        sys.exit(1)


if __name__ == "__main__":
    main()
