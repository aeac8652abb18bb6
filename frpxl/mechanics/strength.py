"""The nominal strength of sections along the ray from the origin through a load (P, Mx, My)."""

from typing import NamedTuple

import numpy as np

from frpxl.core.arrays import Array, Indices
from frpxl.mechanics.strain_compatibility import Analysis, Concrete, Forces, Reinforced

_ROUNDNESS = 4.0  # times M/h makes an interaction diagram about as wide as it is tall
_TOLERANCE = 1e-9  # radians between the ray and the forces
_LOG_C = (-30.0, 15.0)  # pure tension and pure compression, to all digits
_NEWTON_STEPS, _NUDGE = 24, 1e-7
_WITH_OLD_SLOPES = (3, 4)  # by these steps most sections are so close that their slopes no longer change
_CHUNK = 60_000  # bars at a time, so that the work stays in the processor's cache


class Strength(NamedTuple):
    """NaN where none was found."""

    factor: Array  # times the load
    c: Array  # the depth of the neutral axis, in mm
    far_strain: Array
    P: Array  # these three are the section's own forces at that depth
    Mx: Array
    My: Array
    angle: Array  # these two as for `Analysis`, to start a similar search from
    log_c: Array

    def take(self, rows: Indices) -> Strength:
        return Strength(*(field[rows] for field in self))


def strength(
    sections: Reinforced, concrete: Concrete, P: Array, Mx: Array, My: Array, near: Strength | None = None
) -> Strength:
    """A circle takes the resultant moment. `near` is the strength of similar sections on the same rays."""
    over_h = np.where(sections.circular, np.hypot(Mx, My), abs(Mx)) / sections.h
    load = Forces(P, over_h, np.where(sections.circular, 0, abs(My)) / sections.b, P)
    ray = _direction(load)
    angle, log_c = (near.angle, near.log_c) if near else (ray[1], np.interp(ray[0], *_USUAL_LOG_C))
    start = np.nan_to_num([angle, log_c])
    found = np.full((len(Strength._fields), len(P)), np.nan)
    # Arrays have a row for each bar, so sections with very many are kept apart.
    size = np.ceil(np.log2(np.maximum(sections.bar_count, 16)))
    kinds = 2 * size + sections.circular
    for kind in np.unique(kinds):
        alike = np.flatnonzero(kinds == kind)
        for rows in np.array_split(alike, 1 + int(len(alike) * 2 ** size[alike[0]] // _CHUNK)):
            analysis = Analysis(sections.take(rows), concrete.take(rows))
            angle, log_c = _solve(analysis, ray[:, rows], start[:, rows])
            forces = analysis.forces(angle, np.exp(log_c))
            factor = _size(forces) / _size(load)[rows]
            moments = forces.Mx_over_h * sections.h[rows], forces.My_over_b * sections.b[rows]
            c = np.exp(log_c) * analysis.millimetres(angle)
            found[:, rows] = factor, c, forces.far_strain, forces.P, *moments, angle, log_c
    return Strength(*found)


_USUAL_LOG_C = ([0, 0.3, 0.8, np.pi / 2, 2.4, 3.0, np.pi], np.log([1.5, 1.15, 0.7, 0.3, 0.15, 0.04, 0.01]))


def _direction(forces: Forces) -> Array:
    """From pure compression, and from Mx towards My."""
    moment = _ROUNDNESS * np.hypot(forces.Mx_over_h, forces.My_over_b)
    return np.array([np.arctan2(moment, forces.P), np.arctan2(forces.My_over_b, forces.Mx_over_h)])


def _size(forces: Forces) -> Array:
    return np.hypot(forces.P, _ROUNDNESS * np.hypot(forces.Mx_over_h, forces.My_over_b))


def _miss(analysis: Analysis, ray: Array, angle: Array, log_c: Array) -> Array:
    miss = _direction(analysis.forces(angle, np.exp(log_c))) - ray
    miss[1] *= np.sin(ray[0])  # along the axis of P, the moment's direction means nothing
    return miss


def _solve(analysis: Analysis, ray: Array, start: Array) -> Array:
    """The angle and log c. Newton's method finds nearly all, and a slower search that cannot stray finds the rest."""
    found = np.full_like(start, np.nan)
    on_axis = np.sin(ray[0]) < 1e-6
    found[0, on_axis], found[1, on_axis] = 0, np.where(ray[0, on_axis] > 1, *_LOG_C)
    rows = np.flatnonzero(~on_axis)
    found[:, rows] = _by_newton(analysis.take(rows), ray[:, rows], start[:, rows])
    if len(rows := np.flatnonzero(np.isnan(found[0]))):
        found[:, rows] = _by_brackets(analysis.take(rows), ray[:, rows])
    return found


def _by_newton(analysis: Analysis, ray: Array, at: Array) -> Array:
    found, rows = np.full_like(at, np.nan), np.arange(at.shape[1])
    longest, last_error = np.full(len(rows), 0.5), np.full(len(rows), np.inf)
    slopes = np.empty((4, len(rows)))
    for turn in range(_NEWTON_STEPS):
        miss = _miss(analysis, ray, *at)
        error = abs(miss).max(axis=0)
        if (is_done := error < _TOLERANCE).any():
            found[:, rows[is_done]] = at[:, is_done]
            left = np.flatnonzero(~is_done)
            analysis, rows = analysis.take(left), rows[left]
            longest, last_error, error = longest[left], last_error[left], error[left]
            ray, at, miss, slopes = (a[:, left] for a in (ray, at, miss, slopes))
        if not len(rows):
            break
        longest, last_error = np.where(error < last_error, np.minimum(1.2 * longest, 1), longest / 3), error
        inward = np.where(at[0] > np.pi / 4, -_NUDGE, _NUDGE)
        if turn not in _WITH_OLD_SLOPES:
            slopes[:2] = (_miss(analysis, ray, at[0] + inward, at[1]) - miss) / inward
            slopes[2:] = (_miss(analysis, ray, at[0], at[1] + _NUDGE) - miss) / _NUDGE
        a, c, b, d = slopes
        # A greater angle turns the moment towards My. Where all bars have yielded it may turn nothing.
        c = np.maximum(c, 1e-3 * np.sin(ray[0]))
        with np.errstate(all="ignore"):
            move = np.array([b * miss[1] - d * miss[0], c * miss[0] - a * miss[1]]) / (a * d - b * c)
        move = np.where(b < -1e-7, move, [np.zeros(len(rows)), np.sign(miss[0])])
        at = at + move * np.minimum(longest / np.maximum(abs(move).max(axis=0), 1e-300), 1)
        at[0] = np.clip(at[0], 0, np.pi / 2)
    return found


def _by_brackets(analysis: Analysis, ray: Array) -> Array:
    """For each angle that is tried, the c that gives the load's eccentricity."""
    from scipy.optimize.elementwise import find_root

    def miss(which: int, angle: Array, log_c: Array, rows: Indices) -> Array:
        rows = rows.astype(np.intp)
        return _miss(analysis.take(rows), ray[:, rows], angle, log_c)[which]

    def log_c_at(angle: Array, rows: Indices) -> Array:
        return find_root(
            lambda log_c, angle, rows: miss(0, angle, log_c, rows), _LOG_C, args=(angle, rows), tolerances=close
        ).x

    close = {"fatol": _TOLERANCE / 10, "xatol": 1e-13}
    rows = np.arange(ray.shape[1])
    angle = np.where(ray[1] > 1, np.pi / 2, 0)
    if len(skew := np.flatnonzero(np.sin(2 * ray[1]) > _TOLERANCE)):
        turned = find_root(
            lambda angle, rows: miss(1, angle, log_c_at(angle, rows), rows),
            (0, np.pi / 2),
            args=(skew,),
            tolerances=close,
        )
        angle[skew] = np.where(turned.success, turned.x, ray[1, skew])
    log_c = log_c_at(angle, rows)
    return np.where(abs(_miss(analysis, ray, angle, log_c)).max(axis=0) < 1e-3, [angle, log_c], np.nan)
