"""Invariant: the commands know what each sheet of every template is for."""

import pytest

from frpxl.commands.template_sheets import Role, role_of
from frpxl.tables.formats.opening import InputFile
from tests.support import ROOT


@pytest.mark.parametrize(
    "path",
    [
        "workbook/frpxl.xlsx",
        "workbook/frpxl-design.xlsx",
        "tests/released/template.xlsx",
        "tests/released/template-2.xlsx",
    ],
)
def test_every_sheet_has_a_role_and_one_that_the_user_adds_is_theirs(path):
    book = InputFile(ROOT / path, None)
    assert [name for name in book.names if role_of(book, name) is Role.USERS_OWN] == []
    assert role_of(book, "Level 2 detail") is Role.USERS_OWN
