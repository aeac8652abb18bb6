"""The units that a title, a note or a comment speaks of, whether or not we know them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from frpxl.tables.sheet import shown
from frpxl.tables.spelling import plain, unit_after_number, unit_of
from frpxl.units import AREA, FORCE, FRACTION, LENGTH, MODULUS, STRESS, Dimension

_SUBJECTS = {
    r"loads?|loadings?|forces?|reactions?|lasten|kräfte|cargas?|charges?|carichi|pu": (FORCE,),
    r"dimensions?|lengths?|sizes?|thickness(?:es)?|heights?|widths?|diameters?|geometry": (LENGTH,),
    r"stress(?:es)?|strengths?|modul(?:us|i)": (STRESS, MODULUS),
    r"areas?": (AREA,),
    r"strains?": (FRACTION,),
    r"units?|values|quantities|figures|numbers|einheiten|unidades|unités": (FORCE, LENGTH, STRESS, MODULUS, AREA),
}
_SUBJECT = "|".join(_SUBJECTS)
_STATEMENT = re.compile(
    rf"\b({_SUBJECT})\b(?:\s+\w+){{0,3}}?[\s:]*(?:\b(?:in|en)\s+([^,;.()\[\]]+?)|[(\[](?:in )?([^()\[\]]+?))"
    r"\s*(?:$|[,;.()\[\]]|\s(?:and|unless|except|u\.?n\.?o|-)(?!\w))",
    re.IGNORECASE | re.MULTILINE,
)
_LIST = re.compile(r"\bunits?\s*[:=](.*)", re.IGNORECASE)
_TOKEN = re.compile(r"[^\s,;:=()\[\]{}]+")
_ALSO_WORDS = {*"mnktf%\"'", "in", "tf", "pa", "um", "ue", "mn", "dan", "foot", "fraction"}
# Units that have several sizes, or that we do not convert.
_FOREIGN = {
    r"(?:short |long |metric )?tons?|tonelada\w*|kp|mp|stones?": (FORCE,),
    r"yards?|yds?|mils?|dm": (LENGTH,),
    r"atm|tsf|kp/\w+|tons?/\w+": (STRESS, MODULUS),
}
_SCALE = re.compile(r"thousand|hundred|million|^[x×*]\s*10|^10+\b|^1[,.]000|'000", re.IGNORECASE)
_US = re.compile(r"\b(imperial|customary|inch-pound|(us|u\.s\.|english) units|units\W+(us|english))\b", re.IGNORECASE)
# These follow "in", or stand in brackets, and are no units.
_ORDINARY = re.compile(
    r"\b(the|an?|this|these|each|all|see|as|not?|per|use|total|general|si|metric|us|imperial|[cfs]|sec|deg|rad|"
    r"(un)?factored|service|ultimate|design|nominal|mean|max|min|new|old|compression|tension|shear|bending|flexure|"
    r"columns?|beams?|walls?|slabs?|piers?|cylinders?|cubes?|joints?|specimens?|tests?|concrete|steel|[abcg]?frp|"
    r"basement|floors?|levels?|storeys?|block|tower|building|wing|zone|site|situ|place|plan|order|progress|"
    r"tables?|sheets?|rows?|headers?|brackets|parentheses|bold|italics?|red|blue|green|yellow|grey|gray)\b|\d",
    re.IGNORECASE,
)
_DIGITS = str.maketrans("123456789", "000000000")


class Mention(NamedTuple):
    """`unit` is None for words that may be a unit of one of `dimensions`."""

    source: str  # for a message
    unit: str | None
    words: str = ""
    dimensions: tuple[Dimension, ...] = ()


def mentions(remarks: Iterable[str]) -> list[Mention]:
    """Of these texts. Those that differ only in their numbers are read once."""
    different = {remark.translate(_DIGITS): remark for remark in remarks if not remark.isdigit()}
    return [found for remark in different.values() for found in _mentions(f'"{shown(remark)}"', plain(remark[:1000]))]


def _mentions(remark: str, text: str) -> Iterator[Mention]:
    has_subject = re.search(rf"\b({_SUBJECT})\b", text, re.IGNORECASE)
    if _US.search(text):
        yield from (Mention(remark, unit) for unit in ("in", "ksi", "kip"))
    before = ""
    for token in _TOKEN.finditer(text):
        # "28 MPa concrete" and "6 in cylinders" say nothing of the columns.
        for word in () if re.fullmatch(r"[\d.]+", before) else {token[0], *re.split("[-/]", token[0])[:2]}:
            is_set_off = before == "in" or re.match(r"\s*($|[,;.)\]])", text[token.end() :]) or "-" in token[0]
            yield from _of_word(remark, word.rstrip("."), bool(has_subject and is_set_off), word == token[0])
        before = token[0].lower()
    for subject, after_in, in_brackets in _STATEMENT.findall(text):
        if _may_be_a_unit(words := after_in or in_brackets, bool(after_in)):
            about = next(kinds for pattern, kinds in _SUBJECTS.items() if re.fullmatch(pattern, subject.lower()))
            yield Mention(remark, None, words, about)
    for listed in _LIST.findall(text):
        for words in filter(None, map(str.strip, re.split(r"[,;.]| and ", listed))):
            if _may_be_a_unit(words, True):
                yield Mention(remark, None, words, (FORCE, LENGTH, STRESS, MODULUS, AREA))


def _of_word(remark: str, word: str, may_be_short: bool, is_whole: bool) -> Iterator[Mention]:
    if not is_whole and not may_be_short:
        return
    unit = unit_after_number(word)
    if unit and (may_be_short or word.lower() not in _ALSO_WORDS):
        yield Mention(remark, unit)
    for pattern, dimensions in _FOREIGN.items():
        if (may_be_short or word.lower() == "tons") and re.fullmatch(pattern, word.lower()):
            yield Mention(remark, None, word, dimensions)


def _may_be_a_unit(words: str, follows_in: bool) -> bool:
    if _SCALE.search(words):
        return True
    parts = words.split()
    if len(parts) > 2 or any(unit_of(part) is not None for part in (words, *re.split(r"[\s,-]+", words))):
        return False
    if "/" in words and len(parts) == 1:
        return not words[0].isdigit()
    looks_short = len(words) <= 4 and not words.isupper()
    return unit_after_number(words) is None and not _ORDINARY.search(words) and (follows_in or looks_short)
