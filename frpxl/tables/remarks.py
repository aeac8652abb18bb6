"""The units that a title, a note or a comment speaks of, whether or not we know them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from frpxl.core.units import AREA, FORCE, FRACTION, LENGTH, MODULUS, STRESS, Dimension
from frpxl.core.words.text import plain
from frpxl.core.words.units import unit_after_number, unit_of
from frpxl.tables.sheet import shown

_SUBJECTS = {
    r"loads?|loadings?|forces?|reactions?|lasten|kräfte|cargas?|charges?|carichi|pu": (FORCE,),
    r"dimensions?|lengths?|sizes?|thickness(?:es)?|heights?|widths?|diameters?|geometry": (LENGTH,),
    r"stress(?:es)?|strengths?|modul(?:us|i)": (STRESS, MODULUS),
    r"areas?": (AREA,),
    r"strains?": (FRACTION,),
    r"units?|values|quantities|figures|numbers|einheiten|unidades|unités|単位|单位": (
        FORCE,
        LENGTH,
        STRESS,
        MODULUS,
        AREA,
    ),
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
    r"tons?|tonelada\w*|kp|mp|stones?|тс?|吨|トン": (FORCE,),
    r"yards?|yds?|mils?|dm": (LENGTH,),
    r"atm|tsf|kp/\w+|tons?/\w+": (STRESS, MODULUS),
}
_SCALE = re.compile(r"thousand|hundred|million|^[x×*]\s*10|^10+(?![\d.,])|^1[,.]000|'000", re.IGNORECASE)
_SCALED_LOADS = re.compile(r"\b(?:loads?|forces?)\W+([x×] ?10\S*)", re.IGNORECASE)
_CAPITAL_T = re.compile(r"(?:[(\[]|:\s*)(T)[)\]]?$")
_OF_ALL_LOADS = re.compile(r"\b(loads|forces|pu)\W+(are |is |given )*(in )?[a-z]+\b", re.IGNORECASE)
_US = re.compile(
    r"\b(customary|inch-pound|(us|u\.s\.|english|imperial) (units|system)|units\W+(us|english|imperial))\b"
    r"|^imperial$|\bin imperial\W*$",
    re.IGNORECASE,
)
# These follow "in", or stand in brackets, and are no units.
_ORDINARY = re.compile(
    r"\b(the|an?|this|these|each|all|see|as|not?|per|use|total|general|si|metric|us|imperial|[cfs]|sec|deg|rad|"
    r"(un)?factored|service|ultimate|design|nominal|mean|max|min|new|old|compression|tension|shear|bending|flexure|"
    r"columns?|beams?|walls?|slabs?|piers?|cylinders?|cubes?|joints?|specimens?|tests?|concrete|steel|[abcg]?frp|"
    r"basement|floors?|levels?|storeys?|block|tower|building|wing|zone|site|situ|place|plan|order|progress|"
    r"\w+(tion|ing|ment|ium)|tables?|sheets?|rows?|headers?|brackets|parentheses|bold|italics?|red|blue|green|yellow|grey|gray)\b|\d",
    re.IGNORECASE,
)
_DIGITS = str.maketrans("123456789", "000000000")


class Mention(NamedTuple):
    """`unit` is None for words that may be a unit of one of `dimensions`."""

    source: str  # for a message
    unit: str | None
    words: str = ""
    dimensions: tuple[Dimension, ...] = ()
    is_of_all_loads: bool = False  # as in "loads are in kips"


def mentions(remarks: Iterable[str], *, guessing: bool = True) -> list[Mention]:
    """Of these texts. With `guessing`, a word that stands where a unit would is taken for an unknown one."""
    found: list[Mention] = []
    for remark in {remark.translate(_DIGITS): remark for remark in remarks}.values():  # alike but for their numbers
        source, text = f'"{shown(remark)}"', plain(remark[:1000])
        named = list(_named(source, text))
        forces = {each.unit for each in named if each.unit in FORCE.sizes}
        is_firm = len(forces) == 1 and bool(_OF_ALL_LOADS.search(text)) and "convert" not in text.lower()
        found += [each._replace(is_of_all_loads=is_firm and each.unit in forces) for each in named]
        found += _guessed(source, text) if guessing else ()
    return found


def _named(source: str, text: str) -> Iterator[Mention]:
    has_subject = bool(re.search(rf"\b({_SUBJECT})\b", text, re.IGNORECASE))
    if _US.search(text):
        yield from (Mention(source, unit) for unit in ("in", "ksi", "kip"))
    before = ""
    for token in _TOKEN.finditer(text):
        is_set_off = before == "in" or re.match(r"\s*($|[,;.)\]])", text[token.end() :]) or "-" in token[0]
        may_be_short = has_subject and bool(is_set_off)
        # "28 MPa concrete" and "6 in cylinders" say nothing of the columns.
        if not re.fullmatch(r"[\d.]+", before):
            for word in {token[0], *(token[0].split("-")[:2] if may_be_short else ())}:
                yield from _of_word(source, word.rstrip("."), may_be_short, has_subject)
        before = token[0].lower()


def _of_word(source: str, word: str, may_be_short: bool, has_subject: bool) -> Iterator[Mention]:
    unit, is_initials = unit_after_number(word), word.isupper() and len(word) < 4 and not has_subject
    if unit and not is_initials and (may_be_short or word.lower() not in _ALSO_WORDS):
        yield Mention(source, unit)
    for pattern, dimensions in _FOREIGN.items():
        if (may_be_short or word in ("ton", "tons", "тс")) and re.fullmatch(pattern, word.lower()):
            yield Mention(source, None, word, dimensions)


def _guessed(source: str, text: str) -> Iterator[Mention]:
    for words in (*_SCALED_LOADS.findall(text), *_CAPITAL_T.findall(text)):
        yield Mention(source, None, words, (FORCE,))
    for subject, after_in, in_brackets in _STATEMENT.findall(text):
        if _may_be_a_unit(words := after_in or in_brackets, bool(after_in)):
            about = (kinds for pattern, kinds in _SUBJECTS.items() if re.fullmatch(pattern, subject, re.IGNORECASE))
            yield Mention(source, None, words, next(about))
    for listed in _LIST.findall(text):
        for words in filter(None, map(str.strip, re.split(r"[,;.]| and ", listed))):
            if _may_be_a_unit(words.lower(), True):
                yield Mention(source, None, words, (FORCE, LENGTH, STRESS, MODULUS, AREA))


def _may_be_a_unit(words: str, follows_in: bool) -> bool:
    if _SCALE.search(words):
        return True
    if " " in words or any(unit_after_number(part) is not None for part in (words, *re.split("[,-]", words))):
        return False
    if "/" in words:  # a unit over a unit, and not "kN/column"
        return unit_of(words.rpartition("/")[2]) is not None
    is_name = words.istitle() and len(words) > 2
    return not _ORDINARY.search(words) and not is_name and (follows_in or (len(words) <= 2 and not words.isupper()))
