"""A section with some number of plies: its strength, its service stresses, and the limits on them."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_440_2r_17 import flexure as aci440
from frpxl.codes.aci_440_2r_17.general import debonding_strain
from frpxl.core.units import AREA, LENGTH, MOMENT
from frpxl.design.beam.flexure.inputs import Flexure, section_of
from frpxl.design.common.frp import design_rupture_strain
from frpxl.formulas.expressions import Value, value_of
from frpxl.formulas.references import GEOMETRY
from frpxl.formulas.steps import ROUNDING, Step, limit, step


class ServiceLimit(NamedTuple):
    """On one stress under the service moment."""

    name: str  # for a note
    stress: Value
    allowed: Value
    holds: Value


class Strengthened:
    """It is recorded if the beam is. `bare` is the strength that counts with no plies."""

    def __init__(self, beam: Flexure, plies: Value, demand: Value, bare: Value | float = np.nan) -> None:
        section = section_of(beam)
        self.t = step("t", "Thickness of all plies", plies * beam.frp.tply, LENGTH, GEOMETRY)
        self.efu = design_rupture_strain(beam.frp)
        ebi, self.steel_strain_at_installation = aci440.strains_at_installation(section, beam.Mi)
        self.bonded = aci440.Bonded(
            Af=step("Af", "Area of the FRP", self.t * beam.bf, AREA, GEOMETRY),
            Ef=beam.frp.Ef,
            efd=debonding_strain(beam.fc, beam.frp.Ef, self.t, self.efu),
            ebi=ebi,
        )

        self.failure = aci440.failure(section, self.bonded)
        if isinstance(plies, Step):
            self.state, self.balance = aci440.solved_state(section, self.bonded, self.failure, has_frp=plies > 0)
        else:
            self.state = aci440.state(section, self.bonded, self.failure.c, self.failure.crushes)
        phiMn = np.where(plies > 0, self.state.design_strength(beam.fy), bare)
        self.phiMn = step("phiMn", "Design moment strength", phiMn, MOMENT, aci440.CHAPTER)
        self.carries = limit("Moment", "The beam carries the moment", demand <= self.phiMn * ROUNDING, aci440.CHAPTER)

        Ms = step("Ms", "Service moment", beam.Mdead + beam.Mlive, MOMENT, aci440.CHAPTER)
        stresses = aci440.service_stresses(section, self.bonded, Ms)
        self.steel = _service_limit(
            "Steel",
            "The steel's service stress is within its limit",
            name="the steel's service stress",
            stress=stresses.steel,
            allowed=aci440.STEEL_STRESS_LIMIT * beam.fy,
        )
        self.creep_rupture = _service_limit(
            "Creep rupture",
            "The FRP's service stress is within its limit for creep rupture",
            name="creep rupture of the FRP",
            stress=stresses.frp,
            allowed=aci440.creep_rupture_limit(value_of(beam.frp.fibre)) * beam.frp.CE * beam.frp.ffu,
        )
        self.concrete = _service_limit(
            "Concrete stress",
            "The concrete's service stress is within its limit",
            name="the concrete's service stress",
            stress=stresses.concrete,
            allowed=aci440.CONCRETE_STRESS_LIMIT * beam.fc,
        )

    @property
    def service_limits(self) -> tuple[ServiceLimit, ...]:
        return self.steel, self.creep_rupture, self.concrete


def _service_limit(symbol: str, description: str, *, name: str, stress: Value, allowed: Value) -> ServiceLimit:
    return ServiceLimit(name, stress, allowed, limit(symbol, description, stress <= allowed * ROUNDING, aci440.LIMITS))
