"""The member forces of ETABS and SAP2000, which share one layout."""

import re
from functools import cache

import numpy as np

from frpxl.codes.aci_318_19.loads import DEAD_FACTOR
from frpxl.core.arrays import Array, Mask
from frpxl.core.errors import VALUE
from frpxl.core.quantities import Word
from frpxl.core.units import FORCE, LENGTH
from frpxl.core.verdicts import Amount, Finding, Level
from frpxl.design import grouping
from frpxl.design.declaration import Input
from frpxl.design.grouping import carried_down
from frpxl.design.groups import Groups, numbered
from frpxl.design.load_names import is_factored, is_load_case
from frpxl.design.members import Members
from frpxl.tables.lists import few
from frpxl.tables.numbers import read_numbers
from frpxl.tables.table import Table

_ENVELOPE = re.compile(r"\s+(max|min)$", re.IGNORECASE)
_DEAD = re.compile(r"(dead|dl|d)( ?load)?", re.IGNORECASE)
HEADERS = {"Pu": ["p"], "Mx": ["m3"], "My": ["m2"], "combination": [*grouping.COMBINATION.headers, "load"]}
MORE_COLUMNS = tuple(
    Input(Word(name, "", None, ""), headers=[keys], as_typed=True)
    for name, keys in {
        "unique": "uniquename",
        "type": "casetype",
        "step": "steptype",
        "station": "station loc position",
    }.items()
)


def is_export(keys: set[str]) -> bool:
    """By the keys of its headers."""
    return {"p", "m2", "m3"} <= keys and "pu" not in keys


def take_combinations(table: Table, m: Members, station_unit: str, understood: list[str]) -> Mask:
    """Makes compression positive, and gives the rows that are to be checked."""
    m.values["type"] = np.where(m["combination"] == "", carried_down(m["type"]), m["type"])
    m.values["combination"] = carried_down(m["combination"])
    m.values["Pu"] = 0 - m["Pu"]
    kept = _combinations(table, m, understood)
    _learn_from_the_rest(m, kept, LENGTH.sizes.get(station_unit, np.nan))
    for name in ("Mx", "My"):
        m.refuse(name, m.is_blank(name), f"{m.headers[name]} is missing in the export", VALUE)
    if -np.nansum(m["Pu"][kept]) > 0:
        raise table.error(
            "P is mostly positive, which in ETABS and SAP2000 is tension. If compression is positive here, head "
            "the column Pu."
        )
    understood.append("  P is negative in compression. M3 is Mx, so h is the section's depth along its local axis 2")
    return kept


def _combinations(table: Table, m: Members, understood: list[str]) -> Mask:
    """The rows of an export that are no unfactored load cases."""

    @cache
    def is_combination(name: str, kind: str) -> bool:
        if not kind:
            return not is_load_case(_ENVELOPE.sub("", name))
        # A combination is run as a nonlinear case to take in P-delta.
        return kind.lower().startswith("comb") or (kind.lower().startswith("non") and is_factored(name))

    kept = np.array(list(map(is_combination, m["combination"], m["type"], strict=True)), dtype=bool)
    cases = few(m["combination"][~kept].tolist())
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


def widen_envelopes(m: Members) -> None:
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


def hold_schedule_against(m: Members, dead: Array, span: Array) -> None:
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
