"""Bond length, design strength and debonding strain."""

from frpxl.design.bond import design_strength
from frpxl.equations import aci_440_2r_17 as aci
from frpxl.equations.bond import Joint, effective_length
from frpxl.functions.columns import CE
from frpxl.functions.declaration import DESIGN, ESTIMATE, UNITS, Answer, Function, Rows
from frpxl.problems import BOND, EF, FC, FFU, RUPTURE_STRAIN_RULE, T
from frpxl.quantities import Quantity
from frpxl.units import FORCE, FRACTION, LENGTH, NUMBER

GAMMA = Quantity("gamma", "Partial factor on bond from your standard, 1 or more; it has no default", NUMBER, 1, 1.25, 5)


def _length(rows: Rows) -> Answer:
    x = rows.numbers
    return Answer(effective_length(x["fc"], x["Ef"] * x["t"]))


def _design(rows: Rows) -> Answer:
    x = rows.numbers
    return Answer(design_strength(Joint.of(x), x["ffu"], x["gamma"]))


def _debonding_strain(rows: Rows) -> Answer:
    x = rows.numbers
    return Answer(aci.debonding_strain(x["fc"], x["Ef"], x["t"], x["ffu"], x["CE"]))


FUNCTIONS = [
    Function(
        "FRP_BOND_LENGTH",
        "Effective bond length (mm or in) by Chen and Teng (2001): a longer bond carries no more.",
        ESTIMATE,
        (FC, EF, T, UNITS),
        _length,
        result=LENGTH,
    ),
    Function(
        "FRP_BOND_DESIGN",
        "Design bond strength (kN or kip): Chen and Teng's characteristic value over gamma, capped at the rupture "
        "force ffu t bf. About 4 % of tests fall below the unfactored value.",
        DESIGN,
        (*BOND.arguments, FFU._replace(meaning="Design tensile strength of the FRP"), GAMMA, UNITS),
        _design,
        result=FORCE,
        rules=(*BOND.rules, RUPTURE_STRAIN_RULE),
    ),
    Function(
        "FRP_DEBOND_STRAIN",
        f"The limit of {aci.SOURCE} on FRP strain in a strengthened beam, as a fraction. It is no lap strength.",
        DESIGN,
        (FC._replace(meaning="Specified cylinder strength of the concrete"), EF, T, FFU, CE, UNITS),
        _debonding_strain,
        result=FRACTION,
        rules=(RUPTURE_STRAIN_RULE,),
    ),
]
