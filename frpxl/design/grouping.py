"""Rows that are one member under several loads: those with the same mark and storey."""

import re
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from frpxl.core.arrays import Indices, Mask, Texts
from frpxl.core.quantities import Word
from frpxl.core.verdicts import Level
from frpxl.core.words.headers import joined
from frpxl.design.declaration import Check, Input
from frpxl.design.groups import Groups, numbered
from frpxl.design.load_names import is_factored, seems_unfactored
from frpxl.design.members import Members

MARK = Input(
    Word("mark", "The member's name. Rows with one mark and storey are one member", None, ""),
    headers=[
        "mark columnmark membermark",
        f"column col {joined('column col', 'id no number ref name label')} colmark",
        "label",
        "member memberid",
        "id",
        "name",
        "ref",
    ],
    as_typed=True,
)
STOREY = Input(
    Word("storey", "The storey, where marks repeat", None, ""),
    headers=[f"{word} {joined(word, 'no number name id')}" for word in ("storey", "story", "level", "lvl", "floor")],
    as_typed=True,
)
COMBINATION = Input(
    Word("combination", "The name of the load combination", None, ""),
    headers=["combination combo loadcombination loadcombo", "outputcase loadcasepercombo", "loadcase", "case lc"],
    as_typed=True,
)
_NUMBERED = re.compile(r"(?:store?y|level|floor)?0*(\d+)(?:\.0)?")


@lru_cache(maxsize=4096)
def name_key(text: str) -> str:
    """Equal for names that differ only in case and spaces, or as 2 does from 02, 2.0 and Story2."""
    number = _NUMBERED.fullmatch(key := "".join(text.split()).casefold())
    return number[1] if number else key


def carried_down(names: Texts) -> Texts:
    """A blank takes the name above it, as under a merged cell."""
    places = np.arange(len(names))
    return names[np.maximum.accumulate(np.where(names == "", 0, places))]


def group(check: Check, members: Members) -> None:
    """Set `members.member`, and give each row what it leaves blank of its member's section."""
    if not len(members.us):
        return
    not_of_section = (*check.loads, MARK.name, STOREY.name)
    section = [each for each in check.inputs if each.name in members.values and each.name not in not_of_section]
    only_loads = np.all([members.is_blank(each.name) for each in section if not each.argument.optional], axis=0)
    named = _by_name(members, only_loads)
    if not named.are_single:
        _share_section(members, section, named, only_loads)
        _part_unlike_sections(members, section, named)
    if COMBINATION.name in members.headers:
        _doubt_unfactored_loads(members)


def _by_name(members: Members, only_loads: Mask) -> Groups:
    """A row with no mark is a member of its own, unless it only goes on from the row above."""
    rows = np.arange(len(members.us))
    marks = members[MARK.name]
    goes_on = only_loads | ((members[COMBINATION.name] != "") & (marks != "").any())
    starts = np.maximum.accumulate(np.where((marks == "") & goes_on, 0, rows))
    if COMBINATION.name not in members.headers:  # and so nothing shows that the rows come in sets, which a sort parts
        text = "a row with no mark is taken as more loads on the column above it: give it its mark"
        members.note(Level.CAUTION, starts != rows, text)
    names = zip(marks[starts], carried_down(members[STOREY.name]), starts.tolist(), strict=True)
    keys = ((name_key(mark), name_key(storey)) if mark else start for mark, storey, start in names)
    return Groups(numbered(keys), len(rows))


def _share_section(members: Members, section: list[Input], named: Groups, only_loads: Mask) -> None:
    for each in section:
        blank = members.is_blank(each.name)
        if isinstance(each.argument, Word) and each.argument.default:  # which has taken the place of a blank
            blank |= only_loads
        source = named.row_of_max((~blank).astype(float))
        members.values[each.name] = np.where(blank, members[each.name][source], members[each.name])


def _part_unlike_sections(members: Members, section: list[Input], named: Groups) -> None:
    codes = [_codes(members[each.name]).tolist() for each in section if each.name in members.headers]
    members.member = numbered(zip(named.member.tolist(), *codes, strict=True))
    number = members.member.astype(float)
    differs = named.max(number) > -named.max(-number)
    text = "other rows have this mark with other inputs, and are checked as another member"
    members.note(Level.CAUTION, differs, text)


def _codes(values: NDArray[Any]) -> Indices:
    """The same number for equal entries."""
    if values.dtype == object:
        return numbered(map(str.casefold, values.tolist()))
    return np.unique(values, return_inverse=True)[1]


def _doubt_unfactored_loads(members: Members) -> None:
    names = members.values.get("case", members[COMBINATION.name])
    kinds = {name: (seems_unfactored(name), is_factored(name)) for name in set(names.tolist())}
    unfactored, factored = np.array([kinds[name] for name in names.tolist()], dtype=bool).T
    has_factored = Groups(members.member, len(names)).any(factored)
    text = "{} may not be a factored combination, and no other name shows one"
    members.note(Level.INCOMPLETE, unfactored & ~has_factored, text, names)
