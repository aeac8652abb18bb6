"""Reading a table of load combinations, or an analysis program's export, and joining it to a schedule by mark."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19.loads import DEAD_FACTOR
from frpxl.core.arrays import Array, Indices, Mask
from frpxl.core.errors import VALUE, FrpxlError
from frpxl.core.quantities import Word
from frpxl.core.units import FORCE, LENGTH
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.design import grouping
from frpxl.design.declaration import Check, Input
from frpxl.design.grouping import carried_down, name_key
from frpxl.design.groups import Groups, numbered
from frpxl.design.load_names import is_factored, is_load_case
from frpxl.design.members import Members
from frpxl.tables.layout import NoTable
from frpxl.tables.members import read_members
from frpxl.tables.numbers import read_numbers
from frpxl.tables.table import Table
from frpxl.tables.vocabulary import kind_of_check

_MOST_NAMED = 300
_ENVELOPE = re.compile(r"\s+(max|min)$", re.IGNORECASE)
_DEAD = re.compile(r"(dead|dl|d)( ?load)?", re.IGNORECASE)
_OF_EXPORTS = tuple(
    Input(Word(name, "", None, ""), headers=[keys], as_typed=True)
    for name, keys in {
        "unique": "uniquename",
        "type": "casetype",
        "step": "steptype",
        "station": "station loc position",
    }.items()
)


class Loads(NamedTuple):
    """A row for each load, with compression positive."""

    members: Members
    rows: Indices  # in the sheet
    place: str
    is_export: bool
    without_unit: list[str]  # the headings of forces and moments that state none
    understood: list[str]


@cache
def _table_of(check: Check, is_export: bool) -> Check:
    """What such a table holds, declared as a check so that it is read as one."""
    mark = grouping.MARK._replace(headers=["column", "frame", *grouping.MARK.headers]).changed(default=None)
    loads = [given._replace(instead=()) for given in check.inputs if given.argument.name in check.loads]
    needed = ("Pu", "Mx", "My") if is_export else ("Pu",)
    loads = [given.changed(optional=False) if given.argument.name in needed else given for given in loads]
    if is_export:
        headers = {"Pu": ["p"], "Mx": ["m3"], "My": ["m2"], "combination": [*grouping.COMBINATION.headers, "load"]}
        loads = [
            given._replace(headers=headers.get(given.argument.name, given.headers), any_sign=True) for given in loads
        ]
    inputs = (mark, grouping.STOREY, *loads, *_OF_EXPORTS)
    return replace(
        check, name="", title="member forces" if is_export else "load combinations", inputs=inputs, loads=(), signs=()
    )


def read_loads(table: Table, check: Check, us: bool | None) -> Loads:
    """ETABS and SAP2000 are known by their headers P, M2 and M3. Any other table needs Pu."""
    keys = {heading.key for heading in table.headings}
    is_export = {"p", "m2", "m3"} <= keys and "pu" not in keys
    declared = _table_of(check, is_export)
    if missing := table.missing(kind_of_check(declared), kind_of_check(declared).required):
        # To pass over a sheet of loads would leave its columns checked without them.
        raise (
            FrpxlError if missing == ["Pu"] and keys & {"p", "n", "axial", "fz"} else partial(NoTable, nearness=0.1)
        )(
            table.sheet.say(
                f"there is no column for {' or '.join(missing)}. Give the column forces of ETABS or SAP2000 (Column or "
                "Frame, P, M2, M3), or a table with mark, Pu, Mx and My in which compression is positive."
            )
        )
    reading, m = read_members(table, declared, us, of_loads=True)
    understood, kept = reading.understood, np.ones(reading.size, dtype=bool)
    m.faults.pop("mark", None)
    if not is_export and len(unmarked := reading.rows[m["mark"] == ""]):
        # Taken as the mark above it, a sort would move it to another column.
        raise table.error(f"the load in row {unmarked[0] + 1} of the table of loads has no mark: give every load one.")
    m.values["mark"], m.values["storey"] = carried_down(m["mark"]), carried_down(m["storey"])
    bare = [str(h) for name, h in reading.headings.items() if name in ("Pu", "Mx", "My", "Mu") and h.unit is None]
    unit = reading.headings["station"].unit or "" if "station" in reading.headings else ""
    m.values["dead case"] = m.values["span"] = np.full(reading.size, np.nan)
    if is_export:
        if bare:
            raise table.error(f"{bare[0]} states no unit. Export the table with its row of units, or add that row.")
        m.values["type"] = np.where(m["combination"] == "", carried_down(m["type"]), m["type"])
        m.values["combination"], m.values["Pu"] = carried_down(m["combination"]), 0 - m["Pu"]
        kept = _combinations(table, m, understood)
        _learn_from_the_rest(m, kept, LENGTH.sizes.get(unit, np.nan))
        for name in ("Mx", "My"):
            m.refuse(name, m.is_blank(name), f"{m.headers[name]} is missing in the export", VALUE)
        if -np.nansum(m["Pu"][kept]) > 0:
            raise table.error(
                "P is mostly positive, which in ETABS and SAP2000 is tension. If compression is positive here, head "
                "the column Pu."
            )
        understood.append(
            "  P is negative in compression. M3 is Mx, so h is the section's depth along its local axis 2"
        )
    _widen_envelopes(m)
    names = zip(m["combination"], m["step"], m["station"], strict=True)
    named = [
        f"{name} {step}".strip() + (f" at {station} {unit}".rstrip() if station else "")
        for name, step, station in names
    ]
    m.values["case"], m.values["combination"] = m["combination"], np.array(named, dtype=object)
    return Loads(
        m.part(np.flatnonzero(kept)), reading.rows[kept], table.sheet.place or "the loads", is_export, bare, understood
    )


def _combinations(table: Table, m: Members, understood: list[str]) -> Mask:
    """The rows of an export that are no unfactored load cases."""

    @cache
    def is_combination(name: str, kind: str) -> bool:
        if not kind:
            return not is_load_case(_ENVELOPE.sub("", name))
        # A combination is run as a nonlinear case to take in P-delta.
        return kind.lower().startswith("comb") or (kind.lower().startswith("non") and is_factored(name))

    kept = np.array(list(map(is_combination, m["combination"], m["type"])), dtype=bool)
    cases = _few(m["combination"][~kept].tolist())
    if not kept.any():
        raise table.error(
            f"it holds only load cases ({cases}), which have no load factors. Export the load combinations."
        )
    if cases:
        understood.append(f"  left out as load cases, which have no load factors: {cases}")
    sure = {name: is_factored(name) for name in set(m["combination"].tolist())}
    if "type" not in m.headers and not any(sure.values()):
        text = "the export has no Case Type, and no name in it shows a factored combination"
        m.findings.append(Finding(Level.INCOMPLETE, np.ones(len(kept), dtype=bool), text))
    return kept


def _learn_from_the_rest(m: Members, kept: Mask, station_size: float) -> None:
    """What an export's load cases and stations say of each member."""
    members = Groups(numbered(zip(m["mark"], m["storey"], m["unique"], strict=True)), len(kept))
    names = m["combination"].tolist()
    is_dead = np.array(list(map(cache(lambda name: bool(_DEAD.fullmatch(name))), names)), dtype=bool) & ~kept
    P = np.nan_to_num(m["Pu"])
    m.values["dead case"] = dead = members.max(P * is_dead)
    question = "are they all there, and factored?"
    text = f"no combination reaches {DEAD_FACTOR} times the export's own dead load, {{}}: {question}"
    m.findings.append(
        Finding(Level.INCOMPLETE, DEAD_FACTOR * dead > members.max(P * kept) * 1.001, text, [Amount(dead, FORCE)])
    )
    stations = read_numbers(m["station"].tolist()).values * station_size
    m.values["span"] = members.max(stations) + members.max(-stations)


def _widen_envelopes(m: Members) -> None:
    """An envelope's Max and Min rows do not say which moments go with which axial load, so each gets the greater."""
    bound = [
        bool(_ENVELOPE.search(f"{name} {step}".rstrip()))
        for name, step in zip(m["combination"], m["step"], strict=True)
    ]
    if not any(bound):
        return
    names = (_ENVELOPE.sub("", name) for name in m["combination"])
    keys = zip(m["mark"], m["storey"], m["unique"], names, m["station"], strict=True)
    pairs = Groups(numbered(key if bound[at] else at for at, key in enumerate(keys)), len(bound))
    for name in ("Mx", "My", "Mu"):
        m.values[name] = np.where(bound & ~np.isnan(m[name]), pairs.max(np.nan_to_num(abs(m[name]))), m[name])


def _few(names: list[str]) -> str:
    distinct = list(dict.fromkeys(names))
    more = f" and {len(distinct) - _MOST_NAMED:,} more" if len(distinct) > _MOST_NAMED else ""
    return ", ".join(name[:40] for name in distinct[:_MOST_NAMED]) + more


def _matches(schedule: Members, loads: Members) -> list[list[int]]:
    """The loads of each row of the schedule. Where either has no storey, the mark alone decides."""
    marks = list(map(name_key, schedule["mark"]))
    by_label = not set(marks).isdisjoint(map(name_key, loads["mark"]))
    found: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for at, (mark, storey) in enumerate(zip(loads["mark" if by_label else "unique"], loads["storey"], strict=True)):
        found[name_key(mark)][name_key(storey) * by_label].append(at)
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
        _hold_against_the_export(m, *(np.where(is_joined, taken[name], np.nan) for name in ("dead case", "span")))
        m.refuse("Pu", is_joined & m.is_blank("Pu"), "a load combination has no axial load", VALUE)
    is_alone = np.array([not found for found in matches], dtype=bool)
    lacking = f"{loads.place} has no load combination for this mark" + " and storey" * ("storey" in schedule.headers)
    m.refuse(
        "Pu", (is_alone & ~has_own)[origin], lacking if loads.is_export else f"Pu is missing, and {lacking}", VALUE
    )
    if loads.is_export:
        text = lacking.replace("{", "{{").replace("}", "}}")
        m.findings.append(Finding(Level.INCOMPLETE, (is_alone & has_own)[origin], text))
    lines = [f"  only in the schedule: {names}"] if (names := _few(_labels(schedule, is_alone))) else []
    return Joined(m, load, lines)


def _hold_against_the_export(m: Members, dead: Array, span: Array) -> None:
    """The schedule's dead load and length count as at least what the export shows."""
    rows = Groups(m.origin, len(dead))
    dead, span = rows.max(np.nan_to_num(dead)), rows.max(np.nan_to_num(span))
    raised = dead > 1.02 * m["dead"]
    m.findings.append(Finding(Level.OK, raised, "dead counts as the export's {}", [Amount(dead, FORCE)]))
    m.put("dead", raised, dead)
    lacks_length = m.is_blank("length") & m.is_blank("height") & (span >= 1500)
    m.findings.append(
        Finding(Level.OK, lacks_length, "the length is that of the export's stations, {}", [Amount(span, LENGTH)])
    )
    m.put("height", lacks_length, span)
    too_short = np.where(m.is_blank("length"), m["height"], m["length"]) < 0.7 * span
    m.findings.append(
        Finding(
            Level.INCOMPLETE,
            too_short,
            "the export's stations span {}, far more than the length",
            [Amount(span, LENGTH)],
        )
    )


def unused_line(loads: Loads, used: Indices) -> list[str]:
    """Names the members of the loads that no schedule has."""
    is_unused = ~np.isin(np.arange(len(loads.rows)), used)
    names = _labels(loads.members, is_unused)
    return [f"NOT CHECKED, as they are only in {loads.place}: {_few(names)}"] if names else []


def _labels(m: Members, rows: Mask) -> list[str]:
    pairs = zip(m["mark"][rows], carried_down(m["storey"])[rows], strict=True)
    return [f"{mark or '(no mark)'} {storey}".strip() for mark, storey in pairs]
