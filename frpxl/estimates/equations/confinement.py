"""Ultimate axial strain (a fraction) and peak strength (MPa) of wrapped circular sections."""

import numpy as np

from frpxl.codes.aci_440_2r_17 import confinement as aci
from frpxl.core.arrays import Array
from frpxl.core.units import NUMBER
from frpxl.estimates.equations.cylinder import Cylinder
from frpxl.estimates.equations.equation import Caveat, Equation
from frpxl.formulas.references import Reference
from frpxl.formulas.steps import step


def teng_ratios(c: Cylinder) -> tuple[Array, Array]:
    """The stiffness ratio rK and the strain ratio rE."""
    rK = step("rK", "Stiffness ratio", c.Kl * c.eco / c.fco, NUMBER, Reference(_TENG, "checked"))
    eh = 0.586 * c.efu if c.eh is None else c.eh
    return rK, step("rE", "Strain ratio", eh / c.eco, NUMBER, Reference(_TENG, "checked"))


def teng_strain(c: Cylinder) -> Array:
    rK, rE = teng_ratios(c)
    return c.eco * (1.75 + 6.5 * rK**0.8 * rE**1.45)


def teng_rupture_stress(c: Cylinder) -> Array:
    rK, rE = teng_ratios(c)
    return c.fco * (1 + 3.5 * (rK - 0.01) * rE)


def teng_strength(c: Cylinder) -> Array:
    return np.maximum(c.fco, teng_rupture_stress(c))


def shehata_strength(c: Cylinder) -> Array:
    return c.fco + 2 * c.flu


def shehata_strain(c: Cylinder) -> Array:
    return c.eco * (1 + 632 * np.sqrt((c.flu / c.fco) * (shehata_strength(c) / c.Ef)))


def lorenzis_strain(c: Cylinder) -> Array:
    return c.eco * (1 + 26.2 * (c.flu / c.fco) ** 0.8 * c.Kl**-0.148)


def youssef_strain(c: Cylinder) -> Array:
    return 0.003368 + 0.2590 * (c.flu / c.fco) * np.sqrt(c.efu)


def youssef_strength(c: Cylinder) -> Array:
    return c.fco * (1 + 2.25 * (c.flu / c.fco) ** 1.25)


def wei_wu_strain(c: Cylinder) -> Array:
    return c.eco * (1.75 + 12 * (c.flu / c.fco) ** 0.75 * (30 / c.fco) ** 0.62)


def wei_wu_strength(c: Cylinder) -> Array:
    return c.fco * np.maximum(1, 0.5 + 2.7 * (c.flu / c.fco) ** 0.73)


def wu_wei_strain(c: Cylinder) -> Array:
    return c.eco * (1.75 + 140 * (c.flu / c.fco) * c.efu**0.6)


def wu_wei_strength(c: Cylinder) -> Array:
    return c.fco * np.maximum(1, 0.75 + 2.7 * (c.flu / c.fco) ** 0.9)


def fallah_pour_strain(c: Cylinder) -> Array:
    return 1.5 * c.eco + (0.3 - 0.001 * c.fco) * (c.Kl / c.fco) ** 0.75 * c.efu**1.35


def fallah_pour_strength(c: Cylinder) -> Array:
    return c.fco + (2.5 - 0.01 * c.fco) * c.flu


def _ozbakkaloglu_strains(c: Cylinder) -> tuple[Array, Array]:
    """Its own peak strain e0, and the hoop strain at rupture eh, which is NaN where it is not valid."""
    e0 = (-0.067 * c.fco**2 + 29.9 * c.fco + 1053) * 1e-6
    eh = (0.9 - 2.3e-3 * c.fco - 0.75e-6 * c.Ef) * c.efu if c.eh is None else c.eh
    return e0, np.where((c.Kl >= c.fco**1.65) & (eh > 0), eh, np.nan)


def ozbakkaloglu_strain(c: Cylinder) -> Array:
    e0, eh = _ozbakkaloglu_strains(c)
    c2 = np.maximum(1, 2 - (c.fco - 20) / 100)
    return c2 * e0 + 0.27 * (c.Kl / c.fco) ** 0.9 * eh**1.35


def ozbakkaloglu_strength(c: Cylinder) -> Array:
    e0, eh = _ozbakkaloglu_strains(c)
    fcc = c.fco + 0.0058 * c.Kl + 3.2 * c.Kl * (eh - (0.43 + 0.009 * c.Kl / c.fco) * e0)
    slope_in_Kl = 0.0058 + 3.2 * (eh - (0.43 + 0.018 * c.Kl / c.fco) * e0)
    return np.where(slope_in_Kl >= 0, fcc, np.nan)


def _fib_formula(c: Cylinder, ratio: Array) -> tuple[Array, Array]:
    fM = c.fco * (2.254 * np.sqrt(1 + 7.94 * ratio) - 2 * ratio - 1.254)
    ecc = c.code_eco * (1 + 5 * (fM / c.fco - 1))
    Ec = 5700 * np.sqrt(c.fco)
    beta = 5700 / np.sqrt(c.fco) - 500
    Ecc = np.where((ratio <= 2.4) & (beta > 0) & (Ec * ecc > fM), fM / ecc, np.nan)
    ecu = ecc * (2 * beta * c.efu * Ecc / (Ec - Ecc)) ** (1 - Ecc / Ec)
    return ecu, ecu * Ec / (1 + 2 * beta * c.efu)


def fib_rupture(c: Cylinder) -> tuple[Array, Array]:
    """Strain and stress at rupture."""
    ecu, stress = _fib_formula(c, c.flu / c.fco)
    # Above about 100 MPa, beta nears 0 and more FRP would give less strain, or less than bare concrete has.
    sound = (ecu >= c.code_eco) & (_fib_formula(c, 0.9999 * c.flu / c.fco)[0] <= ecu)
    return np.where(sound, ecu, np.nan), np.where(sound, stress, np.nan)


def fib_strain(c: Cylinder) -> Array:
    return fib_rupture(c)[0]


def fib_strength(c: Cylinder) -> Array:
    return np.maximum(c.fco, fib_rupture(c)[1])


def _cnr_pressure(c: Cylinder) -> Array:
    return c.Kl * np.minimum(c.efu, 0.004)


def cnr_strain(c: Cylinder) -> Array:
    return 0.0035 + 0.015 * np.sqrt(0.6 * c.flu / c.fco)


def paper_cnr_strain(c: Cylinder) -> Array:
    return 0.0035 + 0.015 * np.sqrt(_cnr_pressure(c) / c.fco)


def cnr_strength(c: Cylinder) -> Array:
    ratio = _cnr_pressure(c) / c.fco
    return np.where(ratio > 0.05, c.fco * (1 + 2.6 * ratio ** (2 / 3)), c.fco)


def _aci(c: Cylinder) -> aci.Confinement:
    efe = aci.STRAIN_EFFICIENCY * c.efu
    return aci.confinement(c.fco, c.Kl * efe, efe, c.code_eco, 1, 1, in_scope=c.fco < aci.MAX_FC)


def aci_strain(c: Cylinder) -> Array:
    return _aci(c).eccu


def aci_strength(c: Cylinder) -> Array:
    return _aci(c).fcc


def paper_aci_strain(c: Cylinder) -> Array:
    efe = 0.58 * c.efu
    return aci.ultimate_strain(c.fco, c.Kl * efe, efe, c.code_eco, 1)


_ACI = f"{aci.SOURCE}, chapter 12, with CE = 1"
_CNR = "CNR-DT 200 R1/2013, with all factors 1"
_FALLAH_POUR = "Fallah Pour et al. (2018)"
_FIB = "fib Bulletin 14"
_OZBAKKALOGLU = "Ozbakkaloglu and Lim (2013)"
_SHEHATA = "Shehata et al. (2002)"
_TENG = "Teng et al. (2009)"
_WEI_WU = "Wei and Wu (2012)"
_WU_WEI = "Wu and Wei (2015)"
_YOUSSEF = "Youssef et al. (2007)"
_AS_PRINTED = "as printed by Nguyen et al. (2026)"

_ACI_CAVEATS = (
    Caveat(lambda c: ~_aci(c).credited, "ACI gives this wrap no credit (fl/fco < 0.08, or fco >= 70 MPa)"),
    Caveat(lambda c: _aci(c).credited & ~_aci(c).within_cap, "ACI's cap of 0.01 on the strain governs"),
)
_CNR_CAP = Caveat(lambda c: c.efu > 0.004, "CNR's cap of 0.004 on the FRP's strain governs")
_FIB_VALIDITY = "flu/fco <= 2.4, fco < 130 MPa, a secant modulus below Ec, and a strain above eco that grows with t"
_OZBAKKALOGLU_VALIDITY = "2 Ef t/D >= fco^1.65 (in MPa) and a positive hoop strain"

STRAIN_EQUATIONS = (
    Equation("aci", aci_strain, _ACI, "secondary", caveats=_ACI_CAVEATS),
    Equation("fib", fib_strain, _FIB, "checked", _FIB_VALIDITY),
    Equation("cnr", cnr_strain, _CNR, "secondary"),
    Equation("shehata", shehata_strain, _SHEHATA, "secondary"),
    Equation("lorenzis", lorenzis_strain, "De Lorenzis and Tepfers (2003), wraps", "secondary"),
    Equation("youssef", youssef_strain, _YOUSSEF, "secondary"),
    Equation("teng", teng_strain, _TENG, "checked", takes_hoop_strain=True),
    Equation("wei_wu", wei_wu_strain, _WEI_WU, "secondary"),
    Equation(
        "ozbakkaloglu", ozbakkaloglu_strain, _OZBAKKALOGLU, "secondary", _OZBAKKALOGLU_VALIDITY, takes_hoop_strain=True
    ),
    Equation("wu_wei", wu_wei_strain, _WU_WEI, "secondary"),
    Equation("fallah_pour", fallah_pour_strain, _FALLAH_POUR, "secondary"),
    Equation("paper_aci", paper_aci_strain, f"{aci.SOURCE} {_AS_PRINTED}", "secondary"),
    Equation("paper_cnr", paper_cnr_strain, f"CNR-DT 200 R1/2013 {_AS_PRINTED}", "secondary", cap=_CNR_CAP),
)

STRENGTH_EQUATIONS = (
    Equation("aci", aci_strength, _ACI, "secondary", caveats=_ACI_CAVEATS),
    Equation("fib", fib_strength, _FIB, "checked", _FIB_VALIDITY),
    Equation("cnr", cnr_strength, _CNR, "secondary", cap=_CNR_CAP),
    Equation("shehata", shehata_strength, _SHEHATA, "unverified"),
    Equation("youssef", youssef_strength, _YOUSSEF, "unverified"),
    Equation("teng", teng_strength, _TENG, "checked", takes_hoop_strain=True),
    Equation("wei_wu", wei_wu_strength, _WEI_WU, "unverified"),
    Equation(
        "ozbakkaloglu",
        ozbakkaloglu_strength,
        _OZBAKKALOGLU,
        "unverified",
        f"{_OZBAKKALOGLU_VALIDITY}, and a jacket less stiff than that at which its strength turns down",
        takes_hoop_strain=True,
    ),
    Equation("wu_wei", wu_wei_strength, _WU_WEI, "unverified"),
    Equation("fallah_pour", fallah_pour_strength, _FALLAH_POUR, "unverified"),
)
