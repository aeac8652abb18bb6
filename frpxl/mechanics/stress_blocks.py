"""Exact integrals of a stress over a square or a circle of unit width, which scale to any rectangle or circle.

x and y run from the centre. Depth runs from the most compressed point, along (sin, cos) of the angle. The stress is
(reach - depth)^power down to `reach`, and nothing below. Each integral gives the force, and its moments y dA and x dA.
"""

from math import comb

import numpy as np

from frpxl.core.arrays import Array

Integrals = tuple[Array, Array, Array]


def over_square(sin: Array, cos: Array, reach: Array, power: int) -> Integrals:
    """First along the side that depth changes more with, so that nothing is divided by a slope near zero."""
    steep, gentle = np.maximum(sin, cos), np.maximum(np.minimum(sin, cos), 1e-300)
    reach = reach if power else np.minimum(reach, steep + gentle)
    (near, near_moment, near_next), (far, far_moment, far_next) = (
        _along_edge(start, gentle, power + 1) for start in (reach, reach - steep)
    )
    scale = 1 / ((power + 1) * steep)
    force = (near - far) * scale
    along_steep = force / 2 - ((near_next - far_next) / ((power + 2) * steep) - far) * scale
    along_gentle = force / 2 - (near_moment - far_moment) * scale
    y_is_steep = cos >= sin
    return force, np.where(y_is_steep, along_steep, along_gentle), np.where(y_is_steep, along_gentle, along_steep)


def _along_edge(start: Array, slope: Array, power: int) -> Integrals:
    """With z = max(start - slope s, 0), the integrals from s = 0 to 1 of z^power, s z^power and z^(power + 1)."""
    first, last = np.maximum(start, 0), np.maximum(start - slope, 0)
    length = np.minimum(first, slope) / slope
    # The sums of first^(power - j) last^j over j, plain and weighted by j + 1.
    plain, weighted, last_power = first + last, first + 2 * last, last
    for j in range(2, power + 1):
        last_power = last_power * last
        plain, weighted = plain * first + last_power, weighted * first + (j + 1) * last_power
    return (
        length * plain / (power + 1),
        length * length * weighted / ((power + 1) * (power + 2)),
        length * (plain * first + last_power * last) / (power + 2),
    )


def over_circle(sin: Array, cos: Array, reach: Array, power: int) -> Integrals:
    """From the segment's moments about the centre. `power` is at most 2."""
    edge = 0.5 - reach
    half_angle = np.arccos(np.clip(2 * edge, -1, 1))
    s = np.sin(half_angle)
    about_centre = (
        (2 * half_angle - np.sin(2 * half_angle)) / 8,
        s**3 / 12,
        (4 * half_angle - np.sin(4 * half_angle)) / 256,
        s**3 / 48 - s**5 / 80,
    )
    weights = [comb(power, j) * (-edge) ** (power - j) for j in range(power + 1)]
    force, moment = (sum(w * about_centre[j + arm] for j, w in enumerate(weights)) for arm in (0, 1))
    return np.asarray(force), moment * cos, moment * sin
