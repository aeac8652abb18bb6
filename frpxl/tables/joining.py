"""Joining a table of loads to a schedule, by mark and storey."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Indices, Mask
from frpxl.core.errors import VALUE
from frpxl.core.verdicts import Finding, Level
from frpxl.design.declaration import Check
from frpxl.design.grouping import carried_down, name_key
from frpxl.design.members import Members
from frpxl.tables.exports import etabs
from frpxl.tables.lists import few
from frpxl.tables.loads import Loads


def _matches(schedule: Members, loads: Members) -> list[list[int]]:
    """The loads of each row of the schedule. Where either has no storey, the mark alone decides."""
    marks = list(map(name_key, schedule["mark"]))
    by_label = not set(marks).isdisjoint(map(name_key, loads["mark"]))
    found: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for at, (mark, storey) in enumerate(zip(loads["mark" if by_label else "unique"], loads["storey"], strict=True)):
        found[name_key(mark)][name_key(storey) if by_label else ""].append(at)
    found.pop("", None)
    return [
        [at for of, rows in found.get(mark, {}).items() if not (of and storey) or of == storey for at in rows]
        for mark, storey in zip(marks, map(name_key, carried_down(schedule["storey"])), strict=True)
    ]


class Joined(NamedTuple):
    """A row for each load of each member."""

    members: Members
    load: Indices  # the row of the loads that each came from, or -1 for the schedule's own
    understood: list[str]


def join(check: Check, schedule: Members, loads: Loads) -> Joined:
    """Each row of the schedule is repeated for its loads, and stays for a load of its own."""
    other, matches = loads.members, _matches(schedule, loads.members)
    replaced = [name for name in check.loads if name not in check.member_loads]
    has_own = np.any([~schedule.is_blank(name) for name in replaced if name != "combination"], axis=0)
    pairs = []
    for row, found in enumerate(matches):
        if has_own[row] or not found:
            pairs.append((row, -1))
        pairs += [(row, at) for at in found]
    origin, load = np.array(pairs, dtype=np.intp).reshape(-1, 2).T
    m, is_joined = schedule.part(origin), load >= 0
    m.origin, m.headers = origin, {**other.headers, **schedule.headers}
    m.values["storey"] = carried_down(schedule["storey"])[origin]
    if is_joined.any():
        taken = other.part(np.maximum(load, 0))
        # The schedule's row stands for every storey, so the load must say which it is from.
        where = np.where((m["storey"] == "") & (taken["storey"] != "") & is_joined, taken["storey"] + ", ", "")
        taken.values["combination"] = where + taken["combination"]
        m.values["case"] = np.where(is_joined, taken["case"], m["combination"])
        for name in check.loads:
            rows = is_joined & (name in replaced or ~taken.is_blank(name))
            m.put(name, rows, taken[name])
            m.faults[name] |= {at: fault for at, fault in taken.faults.get(name, {}).items() if rows[at]}
        m.faults[""] |= {at: fault for at, fault in taken.faults[""].items() if is_joined[at]}
        m.findings += [finding.within(is_joined) for finding in taken.findings]
        etabs.hold_schedule_against(m, *(np.where(is_joined, taken[name], np.nan) for name in ("dead case", "span")))
        m.refuse("Pu", is_joined & m.is_blank("Pu"), "a load combination has no axial load", VALUE)
    is_alone = np.array([not found for found in matches], dtype=bool)
    matched_by = "mark and storey" if "storey" in schedule.headers else "mark"
    lacking = f"{loads.place} has no load combination for this {matched_by}"
    m.refuse(
        "Pu", (is_alone & ~has_own)[origin], lacking if loads.is_export else f"Pu is missing, and {lacking}", VALUE
    )
    if loads.is_export:
        text = lacking.replace("{", "{{").replace("}", "}}")
        m.findings.append(Finding(Level.INCOMPLETE, (is_alone & has_own)[origin], text))
    lines = [f"  only in the schedule: {names}"] if (names := few(_labels(schedule, is_alone))) else []
    return Joined(m, load, lines)


def unused_line(loads: Loads, used: Indices) -> list[str]:
    """Names the members of the loads that no schedule has."""
    is_unused = ~np.isin(np.arange(len(loads.rows)), used)
    names = _labels(loads.members, is_unused)
    return [f"NOT CHECKED, as they are only in {loads.place}: {few(names)}"] if names else []


def _labels(m: Members, rows: Mask) -> list[str]:
    pairs = zip(m["mark"][rows], carried_down(m["storey"])[rows], strict=True)
    return [f"{mark or '(no mark)'} {storey}".strip() for mark, storey in pairs]
