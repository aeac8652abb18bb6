"""Values from independent sources: structuralcodes, and the guide's Example 16.9 as recalled. Then invariants."""

import numpy as np
import pytest
from pytest import approx

from frpxl.codes.aci_318_19.materials import stress_block
from frpxl.codes.aci_440_2r_17 import confinement
from frpxl.codes.aci_440_2r_17.bending import MAX_STRAIN, confined_concrete
from frpxl.core.units import FOOT, INCH, KIP, KSI
from frpxl.mechanics.sections import Section
from frpxl.mechanics.strain_compatibility import ES, Analysis, Reinforced
from frpxl.mechanics.strength import strength


def one(*values):
    return [np.array([value]) for value in values]


@pytest.mark.parametrize("law", ["block", "confined"])
@pytest.mark.parametrize("seed", range(12))
def test_the_strength_on_a_ray_agrees_with_structuralcodes(seed, law):
    from tests.mechanics import oracle

    draw, circular = np.random.default_rng(seed), seed % 3 == 0
    b, fc, fy, edge = draw.uniform((300, 20, 300, 45), (800, 60, 600, 70))
    h, (nb, nh) = b if circular else b * draw.uniform(0.6, 1.8), draw.integers(2, 6, 2) + 4 * circular
    Ast, fcc, eccu = b * h * draw.uniform(0.008, 0.03), fc * draw.uniform(1, 1.5), draw.uniform(0.004, 0.01)
    ultimate = 0.003 if law == "block" else eccu
    theirs = oracle.section(
        oracle.block(fc) if law == "block" else oracle.confined(fc, fcc, eccu),
        *(b, h, Ast, fy, oracle.bar_centres(b, h, nb, nh, edge, circular)),
        circular=circular,
        holes=law == "block",
    )
    # Any ultimate strain gives a point of their surface, and the ray through it must end there on ours.
    angle = 0 if circular else draw.uniform(0, np.pi / 2)
    top = b / 2 if circular else (b * np.sin(angle) + h * np.cos(angle)) / 2
    curvature = ultimate / (2 * top * draw.uniform(0.1, 1.2))
    found = theirs.integrate_strain_profile(
        [curvature * top - ultimate, -curvature * np.cos(angle), curvature * np.sin(angle)]
    )
    ours = strength(
        Reinforced(*one(circular, b, h, 0.0, Ast, fy, 1.0 * nb, 1.0 * nh, edge, 0.0)),
        stress_block(*one(fc)) if law == "block" else confined_concrete(*one(fc, fcc, eccu)),
        *one(-found.n, found.m_y, found.m_z),
    )
    assert ours.factor == approx(1, rel=0.005)


@pytest.mark.parametrize(
    ("plies", "points", "within"), [(0, (1858, 644, 928, 884), 0.004), (6, (2210, 682, 1320, 992), 0.012)]
)
def test_points_b_and_c_of_the_guides_example(plies, points, within):
    side, fc, fy, Ast = 24 * INCH, 6.5 * KSI, 60 * KSI, 15.24 * INCH**2
    shape = confinement.shape_factors(Section.of(False, side, side, INCH), Ast)
    fcc, eccu, *_ = confinement.wrapped_column(
        shape, fc, 33000 * KSI, plies * 0.013 * INCH, 0.95 * 0.0167, True, MAX_STRAIN
    )
    section = Reinforced(*one(False, side, side, 0.0, Ast, fy, 4.0, 4.0, 2 * INCH, 0.0))
    analysis, found = Analysis(section, confined_concrete(*one(fc, fcc, eccu))), []
    for c in (22 / 24, 22 / 24 * eccu / (eccu + fy / ES)):
        forces = analysis.forces(*one(0.0, c))
        found += [0.65 * forces.P[0] / KIP, 0.65 * forces.Mx_over_h[0] * side / KIP / FOOT]
    assert found == approx(points, rel=within)


@pytest.mark.parametrize("kind", ["any", "bending", "near compression", "near tension"])
def test_the_solver_finds_every_direction_of_load(kind):
    draw, size = np.random.default_rng(1), 1500
    circular, (b, fc) = draw.random(size) < 0.3, draw.uniform((250, 17), (900, 65), (size, 2)).T
    h = np.where(circular, b, b * draw.uniform(0.7, 3, size))
    nb, nh = 1.0 * draw.integers(2, 7, (2, size)) + 3 * circular
    fy, rc, turn = (draw.choice(each, size) for each in ([280.0, 420, 690], [0, 40.0], [0, 0.5]))
    sections = Reinforced(
        circular, b, h, rc, b * h * draw.uniform(0.005, 0.04, size), fy, nb, nh, np.full(size, 60.0), turn
    )
    slight = 10 ** draw.uniform(-12, -1, size)
    tilt = {"any": draw.uniform(0, np.pi, size), "bending": np.full(size, np.pi / 2), "near compression": slight}.get(
        kind, np.pi - slight
    )
    skew = np.where(draw.random(size) < 0.2, draw.choice([0, np.pi / 2], size), draw.uniform(0, np.pi / 2, size))
    P, Mx, My = np.cos(tilt), np.sin(tilt) * np.cos(skew) * h / 4, np.sin(tilt) * np.sin(skew) * b / 4
    found = strength(sections, stress_block(fc), P, Mx, My)
    assert (found.factor > 0).all()
    if kind == "near tension":
        assert -(found.factor * P)[slight < 1e-4] == approx((sections.Ast * fy)[slight < 1e-4], rel=2e-3)
