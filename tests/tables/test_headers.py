"""Headers and units. Independent values: conversions are worked from 1 in = 25.4 mm, 1 ksi = 6.894757 MPa."""

import pytest
from pytest import approx

from frpxl import FrpxlError
from frpxl.estimates.problems import BOND, STRENGTH
from tests.tables.invented import CYLINDER, JOINT, from_cells, only, save_csv, save_xlsx, strains, table

SPELLINGS = {
    "D": ["d", "Diameter", "Ø (mm)", "D_mm", "D, mm", "D/mm", "D in mm", "Diameter (D)", "Specimen diameter, D [mm]"],
    "fco": ["f'co", "f_c′", "f′c0 (N/mm²)", "FCO (MPA)", "fc", "Unconfined concrete strength", "Concrete strength fc"],
    "Ef": ["Efrp", "E_f", "E_{frp} (GPa)", "Elastic modulus of FRP, Ef (GPa)", "Ef（GPa）", "Ef (kN/mm2)"],
    "ffu": ["ffrp", "f_fu", "ff (MPa)", "FRP_strength", "Tensile strength of fiber"],
    "t": ["ntfrp", "tf", "n·tf (mm)", "t (total)", "Total thickness t (mm)", "Thickness ntf"],
    "ecu": ["εcu", "eps_cu", "ε_cu,exp", "ecu (test)", "Ultimate axial strain", "?cu", "ecu (mm/mm)", "ecu (-)"],
}


@pytest.mark.parametrize(("name", "header"), [(name, h) for name, headers in SPELLINGS.items() for h in headers])
def test_a_header_is_known_as_the_field_writes_it(name, header):
    assert strains(table(CYLINDER, name, **{header: CYLINDER[name]})).tests[name].tolist() == [CYLINDER[name]]


@pytest.mark.parametrize("header", ["Ef t", "ecu/eco", "Predicted ecu", "ecu (model)", "ecu_Teng", "FRP_STRAIN"])
def test_a_derived_column_is_not_taken_for_an_input(header):
    found = strains(table(CYLINDER, **{header: 0.03}))
    assert found.tests[["Ef", "t", "ecu"]].values.tolist() == [[230, 0.334, 0.015]]
    assert f"  not used: {header}" in found.understood


@pytest.mark.parametrize(
    ("name", "header", "cell", "si"),
    [
        ("D", "D (cm)", 15, 150),
        ("D", "D (m)", 0.15, 150),
        ("D", "D (in.)", 6, 152.4),
        ("D", "D", "15 cm", 150),
        ("fco", "fco (psi)", 5000, 34.47379),
        ("fco", "fco [ksi]", 5, 34.47379),
        ("Ef", "Ef (MPa)", 230000, 230),
        ("ffu", "ffu (GPa)", 3.45, 3450),
        ("ecu", "εcu (%)", 1.5, 0.015),
        ("ecu", "ecu (‰)", 15, 0.015),
        ("ecu", "ecu (με)", 15000, 0.015),
        ("ecu", "ecu", "1.5%", 0.015),
        ("ecu", "ecu (%)", "1,5 %", 0.015),
    ],
)
def test_a_stated_unit_is_obeyed(name, header, cell, si):
    assert strains(table(CYLINDER, name, **{header: cell})).tests[name].tolist() == approx([si])


@pytest.mark.parametrize(("header", "cell"), [("Pu (N)", 12000), ("Pmax, kN", 12), ("Pu (kips)", 2.697707)])
def test_forces(header, cell):
    rows = table(JOINT, "Pu", **{header: cell})
    rows[0][:6] = ["fc (MPa)", "Ef (GPa)", "t (mm)", "L (mm)", "bf (mm)", "bc (mm)"]
    assert from_cells(BOND, rows).tests["Pu"].tolist() == approx([12])


def test_the_headers_of_the_strain_paper():
    header = ["H", "D", "fco", "εco (%)", "Efrp (GPa)", "ffrp", "ntfrp", "εcu (%)"]
    tests = strains([header, [300, 150, 40, 0.22, 230, 3450, 0.334, 1.5]]).tests
    assert tests.iloc[0, :8].tolist() == approx([150, 40, 230, 3450, 0.334, 0.0022, 300, 0.015])


def test_L_is_the_height_of_a_cylinder_and_the_bonded_length_of_a_joint():
    assert strains(table(CYLINDER, L=450)).tests["H"].tolist() == [450]
    assert from_cells(BOND, table(JOINT, L=350, Lf=120)).tests["L"].tolist() == [120]


def test_us_units_by_option_and_by_column():
    us = {"D": 6, "fco": 5, "Ef": 33000, "ffu": 500, "t": 0.013, "ecu": 0.015}
    expected = approx([152.4, 34.47379, 227.527, 3447.379, 0.3302])
    assert strains(table(us), us=True).tests.iloc[0, :5].tolist() == expected
    mixed = strains([[*us, "units"], [*us.values(), "US"], [*CYLINDER.values(), "si"], [*us.values(), "UK"]])
    assert mixed.tests.iloc[0, :5].tolist() == expected
    assert mixed.tests["D"][1] == 150
    assert [rejected.row for rejected in mixed.rejected] == [4]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (table(CYLINDER, ecu=[1.5, 0.22, 0.9]), r'"ecu" has no unit.* look like %'),
        (table(CYLINDER, ecu=[0.22, 0.24]), "look like %"),
        (table(CYLINDER, Ef=[230000, 80000]), r"look like MPa.*head it .Ef .MPa"),
        (table(CYLINDER, "fco", fcu=45), "cube strength"),
        (table(CYLINDER, "fco", **{"Cube strength fc": 45}), "may be a cube strength"),
        (table(CYLINDER, "fco", **{"fco (atm)": 180}), "atm.* is not understood"),
        (table(CYLINDER, "fco", **{"fco (kN)": 40}), "fco cannot be in kN"),
        (
            [["D (in)", "fco", "Ef (ksi)", "ffu (ksi)", "t (in)", "ecu"], [6, 5, 33000, 500, 0.013, 0.015]],
            "may be in MPa or ksi",
        ),
        (table(CYLINDER, **{"Efrp": 80}), 'both column C "Ef" and column G "Efrp"'),
        (table(CYLINDER, "ecu", **{"Ultimate strain": 0.015}), "rupture strain"),
        (table(CYLINDER, "t", tf=0.167, plies=2), "one ply or of all"),
        (table(CYLINDER, "t", tf=0.167, **{"Number of CFRP layers": "two"}), "one ply or of all"),
        (table(CYLINDER, "t", tf=0.167, n=[1, 2, 3]), "one ply or of all"),
        (table(CYLINDER, "t", tply=0.167), "no column gives the plies"),
    ],
)
def test_two_meanings_stop_the_reading_and_are_named(rows, cause):
    with pytest.raises(FrpxlError, match=cause):
        strains(rows)


def test_a_unit_in_a_title_or_a_note_is_not_overlooked():
    for rows in ([["Loads in kips"], [], *table(JOINT)], [*table(JOINT), ["Note: Pu in kips."]]):
        with pytest.raises(FrpxlError, match=r'"Pu" has no unit.* may mean kip'):
            from_cells(BOND, rows)
    for title in ("Units: kN, mm, MPa", "SI units in all columns"):
        assert from_cells(BOND, [[title], [], *table(JOINT)]).tests["Ef"].tolist() == [230]


def test_a_bond_strength_may_be_a_stress():
    with pytest.raises(FrpxlError, match="a stress or a force"):
        from_cells(BOND, table(JOINT, "Pu", **{"Bond strength": 3}))


def test_one_slip_is_refused_and_spoils_no_other_row():
    found = strains(table(CYLINDER, Ef=[230, 230000], D=[150, 150]))
    assert found.tests["row"].tolist() == [2]
    assert "typed in MPa" in found.rejected[0].reason


def test_fcu_is_left_alone_beside_fco():
    assert from_cells(STRENGTH, table(CYLINDER, fcu=52, fcc=70)).tests[["fco", "fcc"]].values.tolist() == [[40, 70]]


@pytest.mark.parametrize(
    "columns",
    [
        {"tply": 0.167, "plies": [2, 1, 3]},
        {"t (mm/ply)": 0.167, "No. of layers": [2, 1, 3]},
        {"tf": 0.167, "n": [2, 1, 3]},
        {"tf": [0.334, 0.167, 0.501], "plies": [2, 1, 3]},
        {"tf": 0.167, "n": [2, 1, 3], "ntf": [0.334, 0.167, 0.501]},
        {"tf": 0.167, "n": [2, 1, 3], "t": [0.334, 0.167, 0.501]},
        {"tply": 0.167, "n": [2, 1, 3], "t": [0.334, 0.167, 0.501]},
    ],
)
def test_plies_and_thickness_make_t(columns):
    assert strains(table(CYLINDER, "t", **columns)).tests["t"].tolist() == approx([0.334, 0.167, 0.501])


def test_cells_formatted_as_per_cent_under_a_header_that_says_so(tmp_path):
    def as_per_cent(sheet):
        sheet["F2"].number_format = sheet["F3"].number_format = "0.00%"

    rows = table(CYLINDER, "ecu", **{"ecu (%)": [0.015, 0.021]})
    assert only(save_xlsx(tmp_path, rows, as_per_cent)).tests["ecu"].tolist() == [0.015, 0.021]
    with pytest.raises(FrpxlError, match="look like fractions"):
        only(save_csv(tmp_path, rows))


@pytest.mark.parametrize("column", ["fco=Strength:psi", "fco=6:psi", "fco=F:psi", "FC=strength:PSI"])
def test_column_takes_a_header_a_number_or_a_letter(tmp_path, column):
    path = save_csv(tmp_path, table(CYLINDER, "fco", Strength=5000))
    assert only(path, columns=[column, "D=D:mm"]).tests["fco"].tolist() == approx([34.47379])


@pytest.mark.parametrize(("column", "t"), [("t=tf", 0.2), ("tply=tf", 0.4), ("plies=none", 0.2)])
def test_column_settles_a_thickness(tmp_path, column, t):
    assert only(save_csv(tmp_path, table(CYLINDER, "t", tf=0.2, plies=2)), columns=[column]).tests["t"][0] == t


@pytest.mark.parametrize(
    ("column", "cause"),
    [("fco", "NAME=COLUMN"), ("x=1", "NAME=COLUMN"), ("fco=99", "no column"), ("fco=2:mm", "cannot be in mm")],
)
def test_a_bad_column_option(tmp_path, column, cause):
    with pytest.raises(FrpxlError, match=cause):
        only(save_csv(tmp_path, table(CYLINDER)), columns=[column])
