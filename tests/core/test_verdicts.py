"""Invariants of verdicts."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from frpxl.core.units import FORCE
from frpxl.core.verdicts import Amount, Finding, Level, combined, verdicts

FINDINGS = st.lists(
    st.builds(Finding, st.sampled_from(Level), st.booleans(), st.sampled_from("abc"), st.just(())), max_size=8
)


@given(FINDINGS, FINDINGS)
def test_a_note_stands_once_and_the_most_serious_first(some, others):
    (one,), (other,) = verdicts(some, 1, False), verdicts(others, 1, False)
    for verdict, findings in ((one, some), (combined({"x": one, "y": other}, naming=False), some + others)):
        levels = [note.level for note in verdict.notes]
        assert sorted(verdict.notes) == sorted({(f.level, f.text) for f in findings if f.rows})
        assert levels == sorted(levels, reverse=True) and verdict.level == max(levels, default=Level.OK)


def test_amounts_are_shown_in_each_rows_units():
    finding = Finding(Level.FAILS, True, "carries {}", [Amount(np.array([4448.2216, 4448.2216]), FORCE)])
    statuses = [verdict.status for verdict in verdicts([finding], 2, np.array([False, True]))]
    assert statuses == ["Fails: carries 4.448 kN", "Fails: carries 1 kip"]
