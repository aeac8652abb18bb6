"""The FRP of a member: its inputs, and what makes them impossible."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from frpxl.codes.aci_440_2r_17.general import rupture_strain
from frpxl.core.arrays import Mask
from frpxl.core.errors import VALUE
from frpxl.core.quantities import Quantity, Rule, Word
from frpxl.core.records import Record, declared
from frpxl.core.units import FRACTION, LENGTH
from frpxl.core.words import headers
from frpxl.design.common import environment
from frpxl.design.common.plies import WHOLE_PLIES_RULE
from frpxl.design.declaration import Input, input_field
from frpxl.design.members import Entries, Members
from frpxl.estimates import specimen_inputs
from frpxl.formulas.expressions import Value, value_of
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import ROUNDING

THICK_PLY = 0.8  # mm. No fabric has this much dry fibre.
EXAMPLE_PRODUCTS = Path(__file__).with_name("example-products.csv")
_BASES = {
    "laminate": "laminate",
    "cured laminate": "laminate",
    "composite": "laminate",
    "dry fibre": "dry fibre",
    "dry fiber": "dry fibre",
    "fibre": "dry fibre",
}

EF = Input(specimen_inputs.EF, group="Product", headers=[headers.FRP_MODULUS])
FFU = Input(
    specimen_inputs.FFU._replace(meaning="The maker's tensile strength of the FRP, before CE"),
    group="Product",
    headers=[headers.FRP_STRENGTH],
)
LAP = Input(
    Quantity("lap", "Overlap of each ply of a full wrap, from the maker", LENGTH, 0, 150, 2000, optional=True),
    group="Product",
    headers=["overlap"],
    default=0,
)


class Frp[T](Record[T]):
    """A product, and its environment."""

    product: T = input_field(
        Word("product", "The name of the FRP system", default=""), group="FRP", headers=["frpproduct frpsystem"]
    )
    exposure: T = declared(environment.EXPOSURE)
    fibre: T = declared(environment.FIBRE)
    CE: T = declared(environment.CE)
    basis: T = input_field(
        Word("basis", 'What Ef, ffu and tply describe: "dry fibre" or "laminate"', _BASES, default=""), group="Product"
    )
    Ef: T = declared(EF)
    ffu: T = declared(FFU._replace(derived=Reference("efu* × Ef")))
    efu_star: T = input_field(
        Quantity(
            "efu*",
            "The maker's rupture strain, which counts if it is below ffu/Ef",
            FRACTION,
            0.002,
            0.015,
            0.2,
            optional=True,
        ),
        headers=["epsfu rupturestrain frprupturestrain elongation elongationatbreak"],
    )
    tply: T = input_field(
        Quantity("tply", "Thickness of one ply, on the same basis as Ef and ffu", LENGTH, 0.03, 0.3, 10),
        group="Product",
    )


def design_rupture_strain(frp: Frp[Value]) -> Value:
    """efu, after the environment."""
    return rupture_strain(frp.CE, frp.ffu, frp.Ef)


def prepare(frp: Frp[Entries], members: Members) -> None:
    """Settle the product's basis, environment and strength."""
    reason = (
        "the FRP is missing: give Ef, ffu and tply, or choose a product that is listed once on the Products sheet, "
        "in a row that has the template's formulas"
    )
    frp.product.refuse(frp.Ef.is_blank & frp.ffu.is_blank & frp.tply.is_blank, reason, VALUE)
    is_named_laminate = np.array(["laminate" in name.lower() for name in frp.product.values.tolist()], dtype=bool)
    frp.basis.put(frp.basis.is_blank & is_named_laminate, "laminate")
    environment.prepare(frp.CE, frp.fibre, frp.exposure, members)
    at_rupture_strain = frp.efu_star.values * frp.Ef.values
    frp.ffu.put(at_rupture_strain < frp.ffu.values, at_rupture_strain)


def _rules(is_dry_fibre: Callable[[Frp[Value]], Mask]) -> tuple[Rule, ...]:
    """`is_dry_fibre` finds values of Ef and ffu that no laminate of this use has."""
    advice = "take Ef, ffu and tply all for the dry fibre or all for the laminate"
    return (
        specimen_inputs.RUPTURE_STRAIN_RULE,
        WHOLE_PLIES_RULE,
        Frp[Value].rule(
            lambda frp: is_dry_fibre(frp) & (frp.tply >= THICK_PLY),
            f"Ef or ffu is that of dry fibre, but tply is that of a laminate or of several plies: {advice}",
        ),
        Frp[Value].rule(
            lambda frp: is_dry_fibre(frp) & (frp.basis == "laminate"),
            f"the product is said to be a laminate, but Ef or ffu is that of dry fibre: {advice}",
        ),
    )


def _is_dry_fibre_beside_wraps(frp: Frp[Value]) -> Mask:
    return (frp.Ef > np.where(frp.fibre == "glass", 60e3, 140e3)) | (frp.ffu > 1800)


def _is_dry_fibre_beside_plates(frp: Frp[Value]) -> Mask:
    """Pultruded plates come far closer to their fibres than a wrap does."""
    is_carbon = (frp.Ef >= 220e3) & (frp.ffu >= 3300)
    is_glass_or_aramid = (frp.Ef < 125e3) & (frp.ffu > 2200)
    return is_carbon | is_glass_or_aramid


PLATE_OR_SHEET_RULES = _rules(_is_dry_fibre_beside_plates)
WRAP_RULES = (
    *_rules(_is_dry_fibre_beside_wraps),
    Frp[Value].rule(
        lambda frp: frp.Ef * frp.tply > 250e3,
        "Ef × tply exceeds 250 kN/mm, which no ply of a wrap reaches: are both on one basis?",
    ),
)


def _has_too_high_a_factor(frp: Frp[Value]) -> Mask:
    fibres = value_of(frp.fibre)
    return environment.greatest_factors(fibres, [""] * len(fibres)) * ROUNDING < frp.CE


def _leaves_the_rupture_strain(frp: Frp[Value]) -> Mask:
    share = frp.ffu / (frp.efu_star * frp.Ef)
    was_lowered = value_of(share) * ROUNDING >= 1
    return np.where(was_lowered, abs(share - 1) > 1e-9, share > ROUNDING)


EDIT_RULES = (
    Frp[Value].rule(_has_too_high_a_factor, "CE is more than any exposure allows for this fibre"),
    Frp[Value].rule(_leaves_the_rupture_strain, "ffu counts only up to efu* × Ef, so change them in your own table"),
)
