"""The parts of the check that FRP_BOND_DESIGN and FRP_DEBOND_STRAIN give. They take the thickness of all plies."""

from frpxl.codes.aci_440_2r_17.general import GUIDE
from frpxl.core.records import Record, declared
from frpxl.design.anchorage.calculation import Strip, check_strip
from frpxl.design.anchorage.check import CHECK
from frpxl.design.anchorage.inputs import BondInputs
from frpxl.design.batch import Batch
from frpxl.design.common import concrete, environment, frp
from frpxl.design.common.concrete import strong_enough_to_bond
from frpxl.design.declaration import UTILISATION, Calculation, Check, input_field
from frpxl.design.members import Entries, Members
from frpxl.estimates.specimen_inputs import RUPTURE_STRAIN_RULE, THICKNESS, WIDTH_RULE
from frpxl.formulas.expressions import Value


class OneJointInputs[T](BondInputs[T]):
    """Without CE or an exposure, ffu is already the design strength."""

    Ef: T = declared(frp.EF)
    ffu: T = declared(frp.FFU.changed(meaning="Design tensile strength of the FRP"))
    t: T = input_field(THICKNESS)
    exposure: T = declared(environment.EXPOSURE)
    fibre: T = declared(environment.FIBRE)
    CE: T = declared(environment.CE.changed(optional=True)._replace(instead=()))


def _prepare_joint(joint: OneJointInputs[Entries], members: Members) -> None:
    is_design_strength = joint.CE.is_blank & joint.exposure.is_blank
    joint.CE.put(is_design_strength, 1)
    joint.fibre.put(is_design_strength, "")
    environment.prepare(joint.CE, joint.fibre, joint.exposure, members)


def _check_joint(batch: Batch[OneJointInputs[Value]]) -> Calculation:
    joint = batch.recorded
    can_bond = strong_enough_to_bond(joint.fc, batch.us)
    checked = check_strip(joint, Strip(joint.Ef, joint.ffu, joint.CE, joint.t), can_bond)
    return Calculation(checked.printed, checked.findings, no_design=~can_bond.is_met)


ONE_JOINT = Check(
    name=CHECK.name,
    title=CHECK.title,
    source=CHECK.source,
    help=CHECK.help,
    record=OneJointInputs,
    unchecked=CHECK.unchecked,
    signs=CHECK.signs,
    prepare=_prepare_joint,
    rules=(WIDTH_RULE, RUPTURE_STRAIN_RULE),
    compute=_check_joint,
    outputs=(UTILISATION,),
)


class DebondingInputs[T](Record[T]):
    """FRP on a beam."""

    fc: T = declared(concrete.FC)
    Ef: T = declared(frp.EF)
    ffu: T = declared(frp.FFU)
    t: T = input_field(THICKNESS)
    exposure: T = declared(environment.EXPOSURE)
    fibre: T = declared(environment.FIBRE)
    CE: T = declared(environment.CE)


def _prepare_debonding(beam: DebondingInputs[Entries], members: Members) -> None:
    environment.prepare(beam.CE, beam.fibre, beam.exposure, members)


def _debonding(batch: Batch[DebondingInputs[Value]]) -> Calculation:
    beam = batch.recorded
    can_bond = strong_enough_to_bond(beam.fc, batch.us)
    efd = Strip(beam.Ef, beam.ffu, beam.CE, beam.t).debonding_strain(beam.fc)
    return Calculation([efd], [can_bond.finding()], no_design=~can_bond.is_met)


DEBONDING = Check(
    name=CHECK.name,
    title=CHECK.title,
    source=GUIDE.source,
    help=CHECK.help,
    record=DebondingInputs,
    signs=CHECK.signs,
    prepare=_prepare_debonding,
    rules=(RUPTURE_STRAIN_RULE,),
    compute=_debonding,
)
