"""Working out a printed formula."""

import math
import re

_NAMES = {"sqrt": math.sqrt, "sin": math.sin, "cos": math.cos, "pi": math.pi, "display": lambda x: x}
_NAMES["frac"] = lambda top, bottom: top / bottom
_SIGNS = {"×": "*", "−": "-", "≤": "<=", "≥": ">=", "π": "pi", "√": "sqrt", "^": "**", "slash": "/", "\\": "", '"': ""}
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")


def by_hand(text):
    """The value of a formula with its numbers put in, as a cell has it or as Typst is given it."""
    text = re.sub(r"#h\(.*?\)|\[in N.*|^= ", "", text)
    text = re.sub(r"\|([^|]*)\|", r"abs(\1)", text)
    text = re.sub("[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+", lambda raised: f"**({raised[0].translate(_RAISED)})", text)
    for sign, python in _SIGNS.items():
        text = text.replace(sign, python)
    return eval(text, _NAMES)
