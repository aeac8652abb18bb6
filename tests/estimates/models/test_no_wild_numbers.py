"""Pins: inputs that once gave a cliff, a wild number or a poisoned model with the status OK. All are invented."""

import numpy as np
import pytest
from pytest import approx
from typer.testing import CliRunner

from frpxl import CellError, FrpxlError, call, tables
from frpxl.cli import app
from frpxl.commands.fill import fill_cells
from frpxl.commands.train import retrain
from frpxl.core.words import fibres
from frpxl.estimates import databases
from frpxl.estimates.models import store, store_writer, training_groups
from frpxl.estimates.models.plausibility import implausible_series
from frpxl.estimates.problems import BOND, PROBLEMS, STRAIN
from frpxl.tables.failure_modes import mode_of
from tests.design.members import CASES, case
from tests.specimens import ARAMID, CARBON, JOINT, simulated_carbon, simulated_joints
from tests.tables import invented
from tests.tables.invented import table

pytestmark = pytest.mark.usefixtures("few_learners")


def cylinder(name, *specimen, fibre=None):
    return call(name, *specimen, None, None, None, *[None] * name.endswith("CHECK"), fibre)


def test_heavy_confinement_gives_way_to_the_equation_and_is_not_ok():
    heavy = (100, 30, 120, 2900, 3)
    assert cylinder("FRP_STRENGTH", *heavy, fibre="aramid") == approx(call("FRP_STRENGTH_BY", "teng", *heavy))
    for name in ("FRP_STRENGTH_CHECK", "FRP_STRAIN_CHECK"):
        assert "flu/fco = 5.8" in cylinder(name, *heavy, fibre="aramid")
    assert "the strain = " in call("FRP_STRAIN_CHECK", *heavy, None, None, None, "teng").partition("Caution: ")[2]


def test_a_stated_fibre_decides_and_a_guessed_one_is_named():
    moduli = (91, 97, 132, 145)
    stated = [cylinder("FRP_STRENGTH", 150, 40, Ef, 2900, 0.6, fibre="Kevlar 49") for Ef in moduli]
    assert max(stated) < 1.05 * min(stated)
    assert cylinder("FRP_STRENGTH", *ARAMID, fibre="basalt") == approx(call("FRP_STRENGTH_BY", "teng", *ARAMID))
    assert cylinder("FRP_STRENGTH_CHECK", *ARAMID, fibre="AFRP") == "OK"
    assert cylinder("FRP_STRENGTH_CHECK", *ARAMID).startswith("Caution: the fibre is taken to be aramid")
    assert "basalt jackets" in cylinder("FRP_STRAIN_CHECK", *ARAMID, fibre="BFRP")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("CFRP", "carbon"),
        ("HM CFRP", "hm carbon"),
        ("E-glass", "glass"),
        ("PET", "large-strain"),
        ("carbon/glass", "carbon/glass"),
    ],
)
def test_names_of_fibres(name, kind):
    assert fibres.kind_of(name) == kind


def test_a_tables_fibre_is_used():
    rows = table(dict(zip(("D", "fco", "Ef", "ffu", "t"), ARAMID, strict=True)), Fibre=["aramid", "basalt", None])
    expected = [cylinder("FRP_STRENGTH", *ARAMID, fibre=fibre) for fibre in ("aramid", "basalt", None)]
    assert [row[0] for row in fill_cells(rows, ["FRP_STRENGTH"]).cells] == approx(expected)
    assert np.ravel(call("FRP_CYLINDERS", rows[:1], rows[1:], "strength")) == approx(expected)


@pytest.mark.parametrize("model", ["recommended", "catboost", "chen_teng"])
def test_a_force_that_would_rupture_the_frp_is_not_ok(model):
    assert "would rupture" in call("FRP_BOND_CHECK", 68, 23.5, 0.05, 265, 13, 460, None, model)
    assert call("FRP_BOND_CHECK", 68, 23.5, 0.083, 265, 13, 460, None, model).startswith("Caution")


def test_the_papers_catboost_answers_with_no_download():
    assert call("FRP_BOND_BY", "paper_catboost", *JOINT) == approx(call("FRP_BOND", *JOINT), rel=0.4)


def test_the_shipped_paper_catboost_is_the_papers_recipe(published):
    from frpxl.estimates.models import catalogue

    tests, recipe = databases.load_for_paper(BOND), catalogue.recipe(BOND, "paper_catboost")
    assert recipe.load().predict(BOND.specimens(tests)) == approx(recipe.fit(tests)(BOND.specimens(tests)), rel=1e-3)


@pytest.mark.parametrize(("name", "unit"), [("bond-in-kip.csv", r"Pu \(kip\)"), ("fcc-in-ksi.csv", r"fcc \(ksi\)")])
def test_tests_in_another_unit_stop_retraining(name, unit):
    with pytest.raises(FrpxlError, match=unit):
        retrain(CASES / "training" / name)


def test_they_stop_calibration_too():
    assert "(ksi)" in call("FRP_STRENGTH_CALIBRATED", case("training/fcc-in-ksi.csv"), *CARBON)[0][0].reason
    assert "(kip)" in call("FRP_BOND_CALIBRATED", case("training/bond-in-kip.csv"), *JOINT)[0][0].reason
    one_slip = table(invented.JOINT, Pu=[12, 13, 12.5, 2.8])
    assert "row 5" in call("FRP_BOND_CALIBRATED", one_slip, *JOINT)[0][0].reason


@pytest.mark.parametrize("problem", PROBLEMS.values(), ids=PROBLEMS)
def test_every_published_series_is_plausible(published, problem):
    assert implausible_series(problem, databases.load(problem)) == {}


def test_repeats_of_one_specimen_move_only_jackets_like_it(published):
    names, far = (
        ("FRP_STRAIN", "FRP_STRAIN_STACK", "FRP_STRENGTH"),
        [(300, 25, 240, 3900, 2), (150, 40, 230, 3450, 1.3)],
    )
    before = [[call(name, *specimen) for name in names] for specimen in (CARBON, *far, ARAMID)]
    store_writer.activate(retrain(CASES / "training" / "one-specimen.csv").ids)
    near, *others = ([call(name, *specimen) for name in names] for specimen in (CARBON, *far, ARAMID))
    assert (np.divide(near, before[0]) > 1.1).all()
    assert others[:2] == [approx(values) for values in before[1:3]] and others[2][::2] == approx(before[3][::2])
    assert "too few carbon specimens (1)" in cylinder("FRP_STRAIN_CHECK", *CARBON, fibre="carbon")


def test_a_joint_that_ruptured_is_left_out_and_reported():
    outcome = retrain(CASES / "training" / "bond-series.xlsx")
    assert len(outcome.left_out) == 1 and '"FRP rupture", is not debonding' in outcome.left_out[0]
    modes = table(invented.JOINT, Pu=[14, 15, 30, 29], **{"Failure mode": ["DB", "Peeling", "Rupture", "no debonding"]})
    assert call("FRP_BOND_CALIBRATED", modes, *JOINT) == call("FRP_BOND_CALIBRATED", modes[:3], *JOINT)


def test_calibration_needs_tests_of_one_series_and_of_the_same_fibre():
    for rows in (table(invented.JOINT, Pu=None), table(invented.JOINT, series=["a", "b"])):
        assert call("FRP_BOND_CALIBRATED", rows, *JOINT)[0][0] == CellError("#VALUE!")
    aramid = table(dict(zip(("D", "fco", "Ef", "ffu", "t"), ARAMID, strict=True)), ecu=[0.04, 0.042])
    assert call("FRP_STRAIN_CALIBRATED", aramid, *CARBON)[0][1] == CellError("#N/A")
    assert call("FRP_STRAIN_CALIBRATED", aramid, *ARAMID)[0][1] > 1.2 * call("FRP_STRAIN", *ARAMID)


def test_calibration_fades_with_distance():
    tests, far = table(invented.JOINT, Pu=[20, 21, 19]), (60, 170, 2.8, 100, 400, 500)
    near, away = (call("FRP_BOND_CALIBRATED", tests, *j)[0][1] / call("FRP_BOND", *j) for j in (JOINT, far))
    assert near > 1.4 and away == approx(1, abs=0.05)


def test_a_retrain_ends_with_a_verdict_and_draws_a_figure(published, tmp_path):
    simulated_carbon().to_csv(tmp_path / "own.csv", index=False)
    outcome = retrain(tmp_path / "own.csv")
    assert outcome.report().splitlines()[-1].startswith("The strain model stack is better. Its error changes by")
    assert outcome.models[0].figure.read_bytes().startswith(b"\x89PNG")


def test_a_worse_model_is_activated_only_on_insisting(tmp_path):
    """Without the databases, a few noisy tests do worse than the shipped model."""
    joints = simulated_joints(16)
    joints["Pu"] = [call("FRP_BOND", *row[:6]) for row in joints.to_numpy()] * np.tile([0.9, 1.1], 8)
    joints.to_csv(tmp_path / "own.csv", index=False)
    refused = CliRunner().invoke(app, ["train", str(tmp_path / "own.csv"), "--use"])
    assert refused.exit_code == 1 and "is worse" in refused.output and store.active(BOND).is_shipped
    model_id = refused.output.split()[-1]
    assert "--force" in str(CliRunner().invoke(app, ["models", "use", model_id]).exception)
    CliRunner().invoke(app, ["models", "use", "--force", model_id])
    assert store.active(BOND).id == model_id and store.active(STRAIN).is_shipped


def test_repeats_with_measured_sizes_are_one_specimen():
    sizes = np.random.default_rng(0).uniform(0.995, 1.005, (2, 15))
    rows = table(invented.CYLINDER, D=list(150 * sizes[0]), H=list(300 * sizes[1]), t=[0.167, 0.334, 0.501] * 5)
    assert training_groups.count_specimens(STRAIN, tables.tests_from_cells(STRAIN, rows).tests) == 3


def calibrated_strength(jacket, tested, results, fibre=None):
    tests = [["D", "fco", "Ef", "ffu", "t", "fcc"], *([*tested, fcc] for fcc in results)]
    return call("FRP_STRENGTH_CALIBRATED", tests, *jacket, None, None, None, fibre)[0]


def test_calibration_never_makes_a_jacket_weaken_its_concrete():
    low, estimate, high = calibrated_strength((150, 40, 120, 2900, 0.1), (150, 40, 120, 2900, 0.4), (58, 60, 59))
    assert low < estimate < high and estimate >= 40


@pytest.mark.parametrize("frp", [(38, 550, 1.5), (93, 2100, 0.6), (135, 2900, 0.5)])
def test_a_jacket_between_two_guesses_follows_its_own_tests(frp):
    jacket = (150, 40, *frp)
    measured = 1.25 * call("FRP_STRENGTH", *jacket) * np.array([0.99, 1, 1.01, 0.98, 1.02])
    assert calibrated_strength(jacket, jacket, measured.tolist())[1] == approx(measured.mean(), rel=0.04)


def test_copies_of_a_test_do_not_narrow_the_calibrated_range():
    assert calibrated_strength(CARBON, CARBON, [80] * 30) == approx(calibrated_strength(CARBON, CARBON, [80]))


@pytest.mark.parametrize(
    ("mode", "texts"),
    [
        ("debonding", "debonding (no rupture)|debonding without FRP rupture|de bonding|bond failure|DB-C|D*|unknown|"),
        (
            "debonding",
            "debonding with concrete fracture|debonding, not anchored|interfacial fracture|substrate failure",
        ),
        (
            "other",
            "FRP tensile failure after partial debonding|debonding + FR|non-debonding|didn't debond|tab debonding",
        ),
        ("other", "test stopped before debonding|flexural failure in concrete|FRP fracture|Rupture"),
        ("unknown", "DC|Mode 1|A|adhesive failure"),
    ],
)
def test_failure_modes_as_laboratories_write_them(mode, texts):
    assert {text: mode_of(text) for text in texts.split("|")} == dict.fromkeys(texts.split("|"), mode)


def test_a_failure_mode_that_is_not_understood_stops_a_calibration():
    tests = table(invented.JOINT, **{"Failure modes": ["debonding", "DC"]})
    assert '"DC", is not understood' in call("FRP_BOND_CALIBRATED", tests, *JOINT)[0][0].reason


def test_retraining_without_the_databases_keeps_the_other_fibres(tmp_path):
    before = cylinder("FRP_STRENGTH", *ARAMID, fibre="aramid")
    simulated_carbon().to_csv(tmp_path / "carbon.csv", index=False)
    store_writer.activate(retrain(tmp_path / "carbon.csv").ids, insist=True)
    assert cylinder("FRP_STRENGTH", *ARAMID, fibre="aramid") == approx(before)
    assert not store.active(STRAIN).is_shipped and "aramid" in store.active(STRAIN).model("stack").corrections


@pytest.mark.parametrize("odd", [(150, 40, 120, 2900, 0.4, None, 1500), (150, 40, 25, 4000, 1, None, None)])
def test_an_odd_cylinder_is_not_ok_for_an_equation(odd):
    assert "unlike the usual tests" in call("FRP_STRENGTH_CHECK", *odd, None, "teng")
