"""Simulated tables for the reports' tests. None of these rows is a real test."""

import numpy as np
import pandas as pd

from frpxl.equations.confinement import teng_strain
from frpxl.equations.cylinder import Cylinder


def carbon_cylinders(count):
    """All seven inputs under the strain paper's symbols, and a strain of 1.25 times Teng's."""
    random = np.random.default_rng(0)
    D = random.choice([100.0, 150.0, 200.0], count)
    inputs = {
        "H": 2 * D,
        "D": D,
        "fco": random.uniform(20, 50, count).round(1),
        "eco": random.uniform(0.002, 0.003, count).round(5),
        "Ef": np.full(count, 240.0),
        "ffu": np.full(count, 3900.0),
        "t": random.choice([0.167, 0.334, 0.501], count),
    }
    ecu = 125 * teng_strain(Cylinder.of(inputs | {"Ef": 1000 * inputs["Ef"]}))
    table = pd.DataFrame(inputs).assign(eco=100 * inputs["eco"], ecu=ecu)
    return table.set_axis(
        ["H (mm)", "D (mm)", "fco (MPa)", "εco (%)", "Efrp (GPa)", "ffrp (MPa)", "ntfrp (mm)", "εcu (%)"], axis=1
    )
