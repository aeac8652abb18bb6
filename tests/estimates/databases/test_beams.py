"""The design rules against the published beams. The means and the scatter are from an independent calculation."""

from pytest import approx

from frpxl.estimates.databases.beams import BEAM_TESTS, margins


def test_every_beam_has_an_answer_or_a_reason(published):
    for table in BEAM_TESTS.values():
        tests = table.load()
        assert tests.group.value_counts().to_dict() == table.groups
        assert ((tests.design > 0) != tests.remark.notna()).all() and tests.study.notna().all()


def test_the_margins_of_the_rules(published):
    found = {group: margin for table in BEAM_TESTS.values() for group, margin in margins(table.load()).items()}
    assert found["debonding"][:3] == approx((255, 1.07, 0.14), abs=0.005)
    assert [found[scheme].mean for scheme in ("full", "U", "sides")] == approx([1.74, 1.46, 1.65], abs=0.005)
    assert found["sides"].CoV == approx(0.56, abs=0.005)
    below = {group: margin.below_design for group, margin in found.items()}
    assert below == {"debonding": 5, "FRP rupture": 0, "full": 1, "U": 2, "sides": 6}
