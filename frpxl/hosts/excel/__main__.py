"""xlwings' COM server, as the add-in starts it: `pythonw -m frpxl.hosts.excel CLSID`."""

import sys

from frpxl.hosts.excel.log import print_to_log
from frpxl.memory import collect_garbage_rarely

# xlwings imports these for converters that we never use, and the first cell would wait for them.
_UNUSED_BY_US = ("matplotlib", "pandas", "PIL", "plotly", "xlwings.pro")


def main() -> None:
    print_to_log()
    collect_garbage_rarely()
    sys.modules.update(dict.fromkeys(_UNUSED_BY_US))  # type: ignore[arg-type]
    import xlwings

    for name in _UNUSED_BY_US:
        del sys.modules[name]
    xlwings.serve(sys.argv[1])  # type: ignore[call-arg]  # off Windows, this name is a stub


if __name__ == "__main__":
    main()
