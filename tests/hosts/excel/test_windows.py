"""Invariants, on Windows Python under Wine: install.py, the doctor, and the add-in through the real DLL and COM server.

The tests follow one installation from its start to its removal, so they run in this order.
"""

import json

import pytest

from frpxl import call
from frpxl.functions import FUNCTIONS
from frpxl.hosts.excel.self_test import typical_arguments
from frpxl.installation.outputs import examples
from tests.hosts.excel import wine
from tests.specimens import simulated_carbon, simulated_joints

pytestmark = pytest.mark.skipif(bool(wine.MISSING), reason=wine.MISSING or "")

# Those that differ in what crosses COM, or that start another process.
BUTTONS = "writes_what_fill_cells or accepting_a_retrain or second_click or does_not_touch or self_test_passes"
ASK_FOR_FOLDER = """
import ctypes, json, os, sys
from frpxl.hosts.excel import addin, client
os.chdir(os.path.dirname(sys.executable))
server = client.activate(ctypes.CDLL(str(client.dll_file(64))), addin.SERVER_COMMAND)
print(json.dumps([*client.send(server, "folder", ()), *client.send(server, "ribbon", ("press", "fill_sheet"))]))
"""
HOLD_OPEN = "import sys; held = open(sys.argv[1], 'rb'); import subprocess; sys.exit(subprocess.call(sys.argv[2:]))"


@pytest.fixture(scope="module")
def windows(tmp_path_factory):
    with wine.new_windows(tmp_path_factory.mktemp("windows")) as windows:
        yield windows


@pytest.fixture
def installed(windows):
    if not registered(windows):
        code, printed = windows.install()
        assert code == 0, printed
    return windows


def registered(windows):
    return next(windows.prefix.glob("drive_c/users/*/AppData/Roaming/Microsoft/Excel/XLSTART/frpxl.xlam"), None)


def install_with_excel_open(windows, *arguments):
    """Like Excel, another process holds the add-in open, so that it can be read but not replaced."""
    held = wine.windows_path(registered(windows))
    return windows.run(wine.PYTHON, "-c", HOLD_OPEN, held, wine.windows_path(wine.PYTHON), "install.py", *arguments)


def run_tests(windows, *arguments):
    # faulthandler would print each COM error that Windows raises and handles.
    return windows.install("--test", "-n", "0", "-q", "-p", "no:faulthandler", *arguments)


def test_every_wrapper_reaches_the_com_server_and_agrees_with_python(windows):
    code, printed = run_tests(windows, "tests/hosts/excel/test_wrappers.py")
    assert code == 0 and "skipped" not in printed, printed
    assert not registered(windows)


def test_buttons_work_through_the_com_server(windows):
    code, printed = run_tests(windows, "tests/hosts/excel/test_ribbon.py", "-k", BUTTONS)
    assert code == 0 and "5 passed" in printed, printed


def test_pytests_exit_code_is_passed_on(windows):
    assert run_tests(windows, "no-such-file.py")[0] == pytest.ExitCode.USAGE_ERROR


def test_installing_without_the_databases_registers_the_add_in_and_fills_the_examples(windows):
    code, printed = windows.install()
    assert code == 0 and registered(windows), printed
    assert printed.count("Could not fetch") == 1
    for name in (
        "frpxl.xlsx",
        "frpxl-design.xlsx",
        "garage-report.pdf",
        "garage-report.xlsx",
        *(f"{file.stem}-filled.xlsx" for file in examples()),
    ):
        assert (windows.checkout / "output" / name).exists() and name in printed


def test_windows_gives_the_numbers_of_this_machine(installed):
    names = [name for name in FUNCTIONS if name.endswith(("STRAIN", "STRENGTH", "BOND", "STACK", "TENG", "CATBOOST"))]
    calls = [[name, *typical_arguments(FUNCTIONS[name])] for name in names if FUNCTIONS[name].layout == "cell"]
    _, printed = installed.run(installed.python, "-I", "-c", f"import frpxl; print([frpxl.call(*c) for c in {calls}])")
    assert json.loads(printed) == pytest.approx([call(*arguments) for arguments in calls], rel=1e-9)


def test_a_cell_and_a_button_use_the_folder_that_excel_was_given(installed):
    code, printed = installed.run(installed.python, "-I", "-c", ASK_FOR_FOLDER)
    assert code == 0 and json.loads(printed) == [wine.windows_path(installed.home), "describe workbook"], printed
    assert (installed.home / "excel.log").exists()


def test_train_and_compare_run_on_the_command_line(installed):
    for command, tests, words in (
        ("train", simulated_carbon(), "strain"),
        ("compare", simulated_joints(), "-compared"),
    ):
        tests.to_csv(installed.checkout / "tests.csv", index=False)
        code, printed = installed.run(installed.python.with_name("frpxl.exe"), command, "tests.csv")
        assert code == 0 and words in printed, printed


def test_a_second_run_with_excel_open_changes_nothing(installed):
    files = [registered(installed), *(installed.checkout / "output").iterdir()]
    before = [file.stat().st_mtime_ns for file in files]
    code, printed = install_with_excel_open(installed)
    assert code == 0 and "Installing frpxl" not in printed, printed
    assert [file.stat().st_mtime_ns for file in files] == before


def test_an_upgrade_waits_for_excel_to_close_and_keeps_a_changed_workbook(installed):
    mine = installed.checkout / "output" / "frpxl.xlsx"
    mine.write_text("my work")
    old = registered(installed).read_bytes()
    (installed.checkout / "frpxl" / "core" / "version.py").write_text('__version__ = "99.0"\n')
    with (installed.checkout / "workbook" / "ribbon.xml").open("a") as ribbon:
        ribbon.write("\n")
    code, printed = install_with_excel_open(installed)
    assert code == 1 and "Close Excel and run install.py again" in printed and "Traceback" not in printed
    assert registered(installed).read_bytes() == old
    code, printed = installed.install()
    assert code == 0 and registered(installed).read_bytes() != old, printed
    assert list(installed.checkout.glob(".venv/Lib/site-packages/frpxl-99.0.dist-info"))
    assert mine.read_text() == "my work"


def doctors_faults(windows):
    code, printed = windows.run(windows.python.with_name("frpxl.exe"), "doctor")
    faults = [line for line in printed.splitlines() if line.startswith("FAULT")]
    assert code == bool(faults), printed
    return faults


def test_the_doctor_names_what_would_stop_only_excel(installed):
    """The installer has run its checks of a sound installation."""
    rules = r"HKLM\Software\Policies\Microsoft\Windows Defender\Windows Defender Exploit Guard\ASR\Rules"
    installed.run("reg", "add", rules, "/v", "D4F940AB-401B-4EFC-AADC-AD5F3C50688A", "/d", "1", "/f")
    answering = installed.checkout / "frpxl" / "hosts" / "excel" / "answering.py"
    answering.write_text("import a_broken_library\n")
    registered(installed).write_bytes(b"cut off")
    addin, defender, server = doctors_faults(installed)
    assert "install.py" in addin and "pythonw.exe" in defender and "No module named 'a_broken_library'" in server
    next(installed.checkout.glob(".venv/xlwings64-*.dll")).unlink()
    assert "quarantine" in doctors_faults(installed)[-1]


def test_uninstalling_waits_for_excel_to_close_and_keeps_the_users_models(installed):
    model = installed.home / "models" / "m000000000" / "manifest.json"
    model.parent.mkdir(parents=True)
    model.write_text("{}")
    code, printed = install_with_excel_open(installed, "--uninstall")
    assert code == 1 and "close Excel" in printed and installed.python.exists()
    code, printed = installed.install("--uninstall")
    assert code == 0 and not registered(installed) and not (installed.checkout / ".venv").exists(), printed
    assert model.exists() and (installed.checkout / "output" / "frpxl.xlsx").exists()
