"""Which inputs a result follows. `inputs` has a row for each specimen and a column for each input, all positive."""

from math import comb

import numpy as np

from frpxl.core.arrays import Array, Mask

SPARE_SPECIMENS = 3  # beyond the number of inputs, or a fit would explain anything
_FOR_STUDENTS_T, _SHUFFLES = 40, 4000  # with fewer specimens, or with ties among them, the t test is too ready


def are_confounded(inputs: Array) -> bool:
    """Whether, in logs, one input is all but a linear function of the others."""
    return bool(np.linalg.eigvalsh(np.corrcoef(np.log(inputs).T))[0] < 1e-3)


def importance(inputs: Array, results: Array) -> Array:
    """Each input's share of the variance of the log of the results, in %. NaN for too few specimens.

    It is what the input adds to the R² of a product of powers, averaged over every order in which the inputs can
    be added. So inputs that vary together share their part, and all add up to that R².
    """
    known = results > 0
    count, x, y = inputs.shape[1], np.log(inputs[known]), np.log(results[known])
    if len(y) < 2 or np.ptp(y) < 1e-9 or len(y) < np.linalg.matrix_rank(x - x.mean(axis=0)) + SPARE_SPECIMENS:
        return np.full(count, np.nan)
    x, y = x - x.mean(axis=0), (y - y.mean()) / np.linalg.norm(y - y.mean())
    gram, moments = x.T @ x, x.T @ y
    members = (np.arange(2**count)[:, None] >> np.arange(count)) & 1  # a row for each subset of the inputs
    inverses = np.linalg.pinv(gram * members[:, :, None] * members[:, None, :], rcond=1e-10, hermitian=True)
    explained, sizes = moments @ inverses @ moments, members.sum(axis=1)
    shares = []
    for column in range(count):
        without = np.flatnonzero(members[:, column] == 0)
        weights = [1 / (count * comb(count - 1, size)) for size in sizes[without]]
        shares.append((explained[without + 2**column] - explained[without]) @ weights)
    return 100 * np.maximum(shares, 0)


def trend(inputs: Array, ratios: Array) -> tuple[Array, Mask]:
    """Spearman's correlation of test/predicted with each input, and whether it is beyond chance at 5 %."""
    import pandas as pd
    from scipy.special import stdtrit

    known = np.isfinite(ratios)
    if (count := int(known.sum())) < 2 + SPARE_SPECIMENS:
        return np.full(inputs.shape[1], np.nan), np.zeros(inputs.shape[1], dtype=bool)
    ranks = pd.DataFrame(np.column_stack([ratios, inputs])[known].round(9)).rank().to_numpy()
    with np.errstate(all="ignore"):
        correlations = np.corrcoef(ranks.T)[0, 1:]
    if count < _FOR_STUDENTS_T:
        ranks = ranks - ranks.mean(axis=0)
        shuffled = np.random.default_rng(0).permuted(np.tile(ranks[:, 0], (_SHUFFLES, 1)), axis=1)
        by_chance = abs(shuffled @ ranks[:, 1:]) >= abs(ranks[:, 0] @ ranks[:, 1:]) - 1e-9
        return correlations, by_chance.mean(axis=0) < 0.05
    t = stdtrit(count - 2, 0.975)
    return correlations, abs(correlations) > t / np.sqrt(count - 2 + t**2)
