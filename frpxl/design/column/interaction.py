"""The strength of columns along the rays through their loads, by strain compatibility. This works on arrays."""

from typing import NamedTuple

import numpy as np

from frpxl.codes.aci_318_19.materials import CRUSHING_STRAIN, reduction_factor, stress_block
from frpxl.codes.aci_440_2r_17.bending import SMALL_ECCENTRICITY, confined_concrete
from frpxl.core.arrays import Array, Indices, Mask
from frpxl.design.column import wrap_credit
from frpxl.design.column.axial import Axial
from frpxl.design.column.bar_layout import Layout
from frpxl.design.column.inputs import Column, depth_for_Mx
from frpxl.design.column.load_cases import Loads
from frpxl.design.common.plies import MAX_PLIES, PLY_COUNTS, least_plies
from frpxl.formulas.expressions import only_if
from frpxl.formulas.steps import ROUNDING
from frpxl.mechanics.strain_compatibility import Concrete, Reinforced
from frpxl.mechanics.strength import Strength, strength


class ByTheGuide(NamedTuple):
    """Nominal strength over the load by the guide's law for concrete. It is found only where the wrap helps."""

    wrap_helps: Mask
    unwrapped: Array
    wrapped: Array


class Interaction:
    """Each attribute has an entry for each load. `at` picks some of the loads, in their order."""

    def __init__(self, columns: Column, us: Mask, layout: Layout, loads: Loads) -> None:
        self.loads = loads
        self.every_load = np.arange(len(loads.row))
        self._column = column = columns.take(loads.row)
        self._us = us[loads.row]
        self._axial = Axial(column, self._us)
        self.bare_axial = self._axial.phiPn(column.fc)
        self._e = wrap_credit.eccentricity(column, loads.P, loads.Mx, loads.My)
        self.is_eccentric = (loads.P > 0) & (self._e > SMALL_ECCENTRICITY)
        self.sections = Reinforced(
            circular=self._axial.section.circular,
            b=column.b,
            h=depth_for_Mx(column),
            rc=np.where(self._axial.loses_corners, column.rc, 0),
            Ast=column.Ast,
            fy=column.fy,
            nb=layout.nb[loads.row],
            nh=layout.nh[loads.row],
            edge=layout.edge[loads.row],
            turn=np.zeros(len(loads.row)),
        )

        # With no wrap, by ACI 318.
        can_be_analysed = loads.need_analysis & np.isfinite(self.bare_axial + loads.Mx + loads.My)
        self.bare = np.where(loads.need_analysis, np.nan, self.bare_axial / loads.P)  # design strength over the load
        self.bare[can_be_analysed] = np.inf
        self.nominal = Strength(*np.full((len(Strength._fields), len(loads.row)), np.nan))
        self.far_strain = self._blank(self.every_load)
        self._analyse_bare(np.flatnonzero(can_be_analysed), turn=0)
        # How a circle's bars lie to the load is not known, so the worse of two ways counts.
        self._analyse_bare(np.flatnonzero(can_be_analysed & self.sections.circular), turn=0.5)
        self.is_far_bar_elastic = wrap_credit.is_far_bar_elastic(self.far_strain, column.fy)

        self._unwrapped = self._blank(self.every_load)  # kept, as it is the same for any plies

    def _analyse_bare(self, at: Indices, turn: float) -> None:
        """Keep what is found with the bars turned so, where it is the worst so far."""
        if not len(at):
            return
        column = self._column.take(at)
        sections = self.sections.take(at)._replace(turn=np.full(len(at), turn))
        found = self._strength(at, sections, stress_block(column.fc), near=self.nominal.take(at) if turn else None)
        bare = reduction_factor(found.far_strain, column.fy, column.spiral == "spiral") * found.factor
        self.far_strain[at] = np.fmax(self.far_strain[at], found.far_strain)

        is_worse = ~(bare >= self.bare[at]) & ~np.isnan(self.bare[at])  # a strength that was not found is the worst
        self.bare[at[is_worse]] = bare[is_worse]
        self.sections.turn[at[is_worse]] = turn
        for kept, new in zip(self.nominal, found, strict=True):
            kept[at[is_worse]] = new[is_worse]

    def by_the_guide(self, plies: Array, at: Indices) -> ByTheGuide:
        may_help = self.is_eccentric[at] & self.is_far_bar_elastic[at] & np.isfinite(self.bare[at])
        if not may_help.any():
            return ByTheGuide(may_help, self._blank(at), self._blank(at))
        axial = self._axial_of(at)
        fc = axial.column.fc
        confined = axial.confinement(plies, in_bending=True)
        helps = may_help & confined.credited

        is_new = helps & np.isnan(self._unwrapped[at])
        unconfined = confined_concrete(fc, fc, np.full(len(at), CRUSHING_STRAIN))
        self._unwrapped[at[is_new]] = self._nominal_factor(at[is_new], unconfined.take(is_new))
        wrapped = self._blank(at)
        wrapped[helps] = self._nominal_factor(at[helps], confined_concrete(fc, confined.fcc, confined.eccu).take(helps))
        return ByTheGuide(helps, only_if(helps, self._unwrapped[at]), wrapped)

    def strength_over_load(self, plies: Array, at: Indices, guide: ByTheGuide | None = None) -> Array:
        """The design strength with these plies, and NaN where none was found."""
        axial = self._axial_of(at)
        phiPn = axial.phiPn(axial.confinement(plies).fcc)
        P = self.loads.P[at]
        gain = wrap_credit.gain(*(guide or self.by_the_guide(plies, at)))
        on_the_ray = wrap_credit.strength_over_load(P, self._e[at], self.bare[at], gain, self.bare_axial[at], phiPn)
        return np.where(self.loads.need_analysis[at], on_the_ray, phiPn / P)

    def least_plies(self) -> Array:
        """For each load, and NaN if none up to the limit carry it. Strength grows with the plies."""
        carried = self._axial.phiPn(self._axial.confinement(PLY_COUNTS).fcc)
        for_axial_load = least_plies(carried * ROUNDING >= self.loads.P)
        # A moment can only ask for more plies than the axial load does. These are found by halving.
        failing = for_axial_load - 1
        passing = np.where(self.loads.need_analysis, MAX_PLIES + 1, for_axial_load)
        at = np.flatnonzero(self.loads.need_analysis & ~np.isnan(for_axial_load))
        trial = for_axial_load[at]
        while len(at):
            passes = self.strength_over_load(trial, at) * ROUNDING >= 1
            passing[at[passes]] = trial[passes]
            failing[at[~passes]] = trial[~passes]
            at = at[passing[at] - failing[at] > 1]
            trial = (failing[at] + passing[at]) // 2
        return np.where(passing > MAX_PLIES, np.nan, passing)

    def _axial_of(self, at: Indices) -> Axial:
        return self._axial if len(at) == len(self.every_load) else Axial(self._column.take(at), self._us[at])

    def _nominal_factor(self, at: Indices, concrete: Concrete) -> Array:
        return self._strength(at, self.sections.take(at), concrete, near=self.nominal.take(at)).factor

    def _strength(self, at: Indices, sections: Reinforced, concrete: Concrete, near: Strength | None) -> Strength:
        return strength(sections, concrete, self.loads.P[at], self.loads.Mx[at], self.loads.My[at], near)

    @staticmethod
    def _blank(at: Indices) -> Array:
        return np.full(len(at), np.nan)
