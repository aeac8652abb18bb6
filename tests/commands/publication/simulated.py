"""Simulated tables for the reports' tests. None of these rows is a real test."""

import numpy as np
import pandas as pd

from frpxl.estimates.equations.confinement import teng_strain
from frpxl.estimates.problems import CYLINDER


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
    ecu = 125 * teng_strain(CYLINDER.of(inputs | {"Ef": 1000 * inputs["Ef"]}))
    table = pd.DataFrame(inputs).assign(eco=100 * inputs["eco"], ecu=ecu)
    return table.set_axis(
        ["H (mm)", "D (mm)", "fco (MPa)", "εco (%)", "Efrp (GPa)", "ffrp (MPa)", "ntfrp (mm)", "εcu (%)"], axis=1
    )


# Each kind's modulus in GPa, its strength and its thickness, and its strain over Teng's.
FIBRES = {
    "CFRP": ((200, 290), (3000, 4510), (0.11, 0.9), 1.0),
    "GFRP": ((4.9, 30), (75, 600), (1, 15), 1.35),
    "AFRP": ((99, 128), (2000, 2900), (0.057, 0.6), 1.15),
    "HM CFRP": ((370, 440), (2700, 3400), (0.16, 0.7), 0.8),
    "UHM CFRP": ((600, 640), (1900, 2650), (0.14, 0.6), 1.6),
}


def like_table_s1():
    """547 rows in 70 studies, with the strain paper's symbols and ranges. A study is named on its first row."""
    random, rows = np.random.default_rng(1), []
    for number, study in enumerate(np.sort(np.arange(547) % 70)):
        kind = list(FIBRES)[[0, 1, 0, 2, 0, 3, 1, 4][study % 8]]
        (Ef, ffu, t, factor), of_study = FIBRES[kind], np.random.default_rng(study)
        share, D = of_study.random(), of_study.choice([50, 100, 150, 152.4, 200, 406.4])
        Ef, ffu = (round(low + share * (high - low), 1) for low, high in (Ef, ffu))
        fco = round(of_study.uniform(6.2, 45) + 10 * (number % 2), 1)
        eco = round(random.uniform(0.14, 0.3) if study % 9 else 0.63, 2)
        t = round(float(np.clip(random.uniform(0.15, 0.9) * fco * D / (2 * ffu), t[0], t[1])), 3)
        inputs = {"D": D, "fco": fco, "Ef": 1000 * Ef, "ffu": ffu, "t": t, "eco": eco / 100, "H": 2 * D}
        ecu = 100 * factor * teng_strain(CYLINDER.of(inputs)) * of_study.lognormal(0, 0.08) * random.lognormal(0, 0.08)
        name = f"Study {study + 1}" if not rows or study != rows[-1][-1] else None
        rows.append([number + 1, name, kind, 2 * D, D, fco, eco, Ef, ffu, t, round(float(ecu), 2), study])
    header = ["No.", "Reference", "FRP type", "H (mm)", "D (mm)", "fco (MPa)", "εco (%)", "Efrp (GPa)", "ffrp (MPa)"]
    return pd.DataFrame([row[:-1] for row in rows], columns=[*header, "ntfrp (mm)", "εcu (%)"])
