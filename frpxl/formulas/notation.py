"""How a step's name is printed: phiPn,bare is φP with the subscript n,bare."""

import re
from functools import cache
from typing import NamedTuple

# Where the letters of a name are not those of its symbol. An underscore starts the subscript.
_SYMBOLS = {
    "fc": "f′_c",
    "fcc": "f′_cc",
    "fco": "f′_co",
    "ffu": "f*_fu",
    "fl": "f_ℓ",
    "flu": "f_ℓu",
    "Kl": "K_ℓ",
    "efu*": "ε*_fu",
    "eccu": "ε_ccu",
    "e0": "ε′_c",
    "e": "e_r",
    "a1": "α_1",
    "b1": "β_1",
    "ka": "κ_a",
    "kb": "κ_b",
    "kv": "κ_v",
    "rho": "ρ_g",
    "rK": "ρ_K",
    "rE": "ρ_ε",
    "phi": "φ",
    "delta": "δ",
    "theta": "θ",
    "gamma": "γ",
    "angle": "α",
    "kl/r": "λ",
    "slenderness": "λ",
    "plies": "n",
    "plies needed": "n_req",
    "utilisation": "u",
    "tply": "t_ply",
    "twrap": "t_wrap",
    "ldf": "ℓ_df",
    "length": "ℓ",
    "lap": "ℓ_lap",
    "span": "ℓ_n",
    "edge": "c_e",
    "short": "b_min",
    "long": "b_max",
    "side": "b_side",
    "perimeter": "p",
    "fabric": "A_fabric",
    "bflange": "b_flange",
    "hflange": "h_flange",
    "dead": "P_D",
    "live": "P_L",
    "Mdead": "M_D",
    "Mlive": "M_L",
    "Vdead": "V_D",
    "Vlive": "V_L",
    "torsion": "T_u",
    "demand": "F_u",
    "resistance": "F_Rd",
    "gain": "g",
    "coverage": "k_f",
    "Ae/Ac": "A_e/c",
    "C/T": "r_C/T",
    "eh": "ε_h,rup",
}
_WORD = re.compile("[a-z]{4}|min|max|req|ply|lap")
_LETTER_AND_SUBSCRIPT = re.compile(r"((?:phi)?[A-Z])(\w{0,4})|([a-z])(\w{0,2})")


class Symbol(NamedTuple):
    """A name that is no symbol stands whole as its `letters`."""

    letters: str
    subscript: str = ""
    is_word: bool = False

    @property
    def text(self) -> str:
        """For a cell, which has no subscripts. A comma sets off one that is a word."""
        return f"{self.letters},{self.subscript}" if _WORD.match(self.subscript) else self.letters + self.subscript


@cache
def symbol_of(name: str) -> Symbol:
    """What follows a comma joins the subscript."""
    head, _, tail = name.replace("Es,d", "Es").partition(",")
    if head in _SYMBOLS:
        letters, _, subscript = _SYMBOLS[head].partition("_")
    elif found := _LETTER_AND_SUBSCRIPT.fullmatch(head):
        letters = (found[1] or found[3]).replace("phi", "φ").replace("e", "ε")
        subscript = found[2] or found[4] or ""
    else:
        return Symbol(name, is_word=True)
    return Symbol(letters, ",".join(filter(None, (subscript, tail))))
