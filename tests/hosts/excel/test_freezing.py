"""Invariants: a frozen copy has the values of its source and no formula, by openpyxl and openxml-audit."""

import zipfile
from functools import partial

import openpyxl
import pytest
from openpyxl.packaging.relationship import Relationship
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.workbook.external_link.external import ExternalBook, ExternalLink
from openxml_audit import OpenXmlValidator

from frpxl import FrpxlError, paths
from frpxl.hosts.excel.addin import FILE_NAME
from frpxl.xlsx import freezing

freeze = partial(freezing.freeze, addin_name=FILE_NAME)


def cells(file, **options):
    return {sheet.title: list(sheet.values) for sheet in openpyxl.load_workbook(file, **options)}


def parts(file):
    with zipfile.ZipFile(file) as package:
        return {name: package.read(name) for name in package.namelist()}


def linked_workbook(file, *targets):
    book = openpyxl.Workbook()
    book.active.append([2, "=[1]!FRP_VERSION()", "<f>text</f>"])
    book.defined_names["bond"] = DefinedName("bond", attr_text="[1]!FRP_BOND(1,2,3,4,5,6)")
    for target in targets:
        link = ExternalLink(externalBook=ExternalBook(id="rId1"))
        link.file_link = Relationship(type="externalLinkPath", Target=target, TargetMode="External", Id="rId1")
        book._external_links.append(link)
    book.save(file)
    return file


def test_the_frozen_template_keeps_every_value_and_chart(tmp_path):
    template, frozen = paths.bundled("workbook") / "frpxl-design.xlsx", tmp_path / "frozen.xlsx"
    assert freeze(template, frozen) > 100
    assert cells(frozen) == cells(template, data_only=True)
    charts = {name: content for name, content in parts(template).items() if "charts/" in name}
    assert charts and charts.items() <= parts(frozen).items()
    assert len(OpenXmlValidator().validate(frozen).errors) <= len(OpenXmlValidator().validate(template).errors)


def test_shared_formulas_and_the_calculation_chain_go(tmp_path):
    """As Excel writes them: a formula that is filled down is an empty element from its second cell on."""
    content = parts(linked_workbook(tmp_path / "job.xlsx"))
    row = (
        b'<row r="2"><c r="A2"><f t="shared" ref="A2:B2" si="0">A1*2</f><v>4</v></c>'
        b'<c r="B2"><f t="shared" si="0"/><v>5</v></c><c r="C2" t="e"><f>1/0</f><v>#DIV/0!</v></c></row></sheetData>'
    )
    for name, old, new in [
        ("xl/worksheets/sheet1.xml", b"</sheetData>", row),
        ("[Content_Types].xml", b"</Types>", b'<Override PartName="/xl/calcChain.xml" ContentType="a/b"/></Types>'),
        ("xl/_rels/workbook.xml.rels", b"</Rel", b'<Relationship Id="rId9" Type="t" Target="calcChain.xml"/></Rel'),
    ]:
        content[name] = content[name].replace(old, new)
    with zipfile.ZipFile(tmp_path / "job.xlsx", "w") as package:
        for name, part in {**content, "xl/calcChain.xml": b"<calcChain/>"}.items():
            package.writestr(name, part)
    assert freeze(tmp_path / "job.xlsx", tmp_path / "frozen.xlsx") == 4
    assert cells(tmp_path / "frozen.xlsx")["Sheet"] == [(2, None, "<f>text</f>"), (4, 5, "#DIV/0!")]
    assert not any(b"calcChain" in name.encode() + part for name, part in parts(tmp_path / "frozen.xlsx").items())


def test_nothing_points_to_the_add_in_and_other_links_stay(tmp_path):
    freeze(linked_workbook(tmp_path / "job.xlsx", "C:/XLSTART/frpxl.xlam"), tmp_path / "frozen.xlsx")
    everything = b"".join(parts(tmp_path / "frozen.xlsx").values())
    assert not [word for word in (b"frpxl.xlam", b"FRP_", b"external") if word in everything]
    freeze(linked_workbook(tmp_path / "job.xlsx", "frpxl.xlam", "loads.xlsx"), tmp_path / "frozen.xlsx")
    assert len(openpyxl.load_workbook(tmp_path / "frozen.xlsx")._external_links) == 2


@pytest.mark.parametrize("name", ["old.xls", "with a password.xlsx"])
def test_another_format_is_refused(tmp_path, name):
    (tmp_path / name).write_bytes(b"\xd0\xcf\x11\xe0")
    with pytest.raises(FrpxlError, match=r"needs an \.xlsx"):
        freeze(tmp_path / name, tmp_path / "frozen.xlsx")
    assert not (tmp_path / "frozen.xlsx").exists()
