"""The pictures of the sheets that belong to no check."""

import numpy as np

from frpxl.core.drawings import Key, Label, Shape, Size, Sketch, arrow, box, disc
from frpxl.design.anchorage.drawings import plan


def cylinder() -> Key:
    """From the side, and from above."""
    elevation = Sketch(
        "",
        [
            Shape("concrete", box(0, 0, 150, 300)),
            Shape("frp", [(0, 0), (0, 300)]),
            Shape("frp", [(150, 0), (150, 300)]),
            arrow((75, 400), (75, 305)),
        ],
        [Size("H", (0, 0), (0, 300)), Size("D", (150, 0), (0, 0))],
    )
    section = Sketch(
        "",
        [Shape("concrete", disc(75)), Shape("frp", disc(75))],
        [Label("fco, eco", (-40, 0)), Label("t, Ef, ffu", (-40, 92))],
    )
    lines = (
        "fco, eco: strength and peak strain of the plain concrete",
        "Ef, ffu: modulus and tensile strength of the FRP",
        "t: thickness of all plies together",
        "fcc, ecu: strength and ultimate strain once wrapped",
    )
    return Key([elevation, section], lines)


def joint() -> Key:
    """As an anchorage is drawn."""
    lines = (
        "fc: mean cylinder strength of the concrete",
        "Ef: modulus of the FRP",
        "t: thickness of all plies together",
        "Pu: the force at which the strip debonds",
    )
    return Key([plan(L=220, bf=55, bc=150, force="Pu")], lines)


def product() -> Key:
    """One ply that overlaps itself."""
    turns = np.linspace(0, 2.3 * np.pi, 100)
    radii = 78 + 1.6 * turns
    ply = list(zip(radii * np.cos(turns), radii * np.sin(turns), strict=True))
    lines = (
        "Ef, ffu: modulus and tensile strength, before any reduction",
        "tply: thickness of one ply",
        "lap: the length by which a ply overlaps itself",
    )
    return Key([Sketch("", [Shape("concrete", disc(75)), Shape("frp", ply)], [Label("lap", (82, 45))])], lines)
