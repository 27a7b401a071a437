"""Which pixels of two dates can show how the dates relate. Pixels are columns, in random order."""

from __future__ import annotations

import numpy as np

from ..classifiers.kernels import product

ANCHORS, CROWD = 200, 10  # a pixel's room is the squared distance to the 10th nearest of 200 others
CRAMPED = 0.5  # of the usual room
ROUNDS, DIRECTIONS = 8, 3
CORE = 0.2  # of the votes; a half could mix changed and unchanged pixels of the quietest covers
RIDGE = 1e-5  # for whitened values


def votes_of(values: np.ndarray) -> np.ndarray:
    """1, or less in a tight cluster such as a sea, whose low noise would make land look changed."""
    points = _standardised(values, np.ones(values.shape[1])).T.astype(np.float32)
    parts = np.array_split(points, 1 + len(points) // 5000)
    room = np.concatenate([_room(part, points[:ANCHORS]) for part in parts]).clip(1e-6)
    votes = np.minimum(room, np.quantile(room, 0.98))
    for _ in range(ROUNDS):  # down from the roomiest pixels, until the tight ones no longer count
        votes = np.minimum(room / (CRAMPED * weighted_quantile(room, votes, 0.5)), 1) ** 2
    return votes.astype(float)


def steady_core(
    dates: list[np.ndarray], whitened: list[np.ndarray], votes: np.ndarray
) -> np.ndarray:
    """The votes of the pixels in which each date best predicts the other, and 0 for the rest.

    The search starts from all pixels, and from each side of what a regression leaves unexplained.
    """
    before, after = (_standardised(date, votes) * votes**0.5 for date in dates)
    sides = np.vstack([_unexplained(before, after), _unexplained(after, before)]) > 0
    starts = votes * np.vstack([np.ones(len(votes)), sides, ~sides])
    trials = [_concentrate(whitened, start, votes) for start in starts if start.any()]
    return min(trials, key=lambda trial: trial[0])[1]


def misfit(whitened: list[np.ndarray], weights: np.ndarray) -> tuple[float, np.ndarray]:
    """Of regressions both ways: the log of the residuals' volume, and their squared lengths."""
    both, first, second = (_ellipsoid(part, weights) for part in (np.vstack(whitened), *whitened))
    return 2 * both[0] - first[0] - second[0], 2 * both[1] - first[1] - second[1]


def weighted_quantile(values: np.ndarray, weights: np.ndarray, share: float) -> float:
    order = np.argsort(values)
    return values[order[np.searchsorted(weights[order].cumsum(), share * weights.sum())]]


def _room(points: np.ndarray, anchors: np.ndarray) -> np.ndarray:
    distances = (anchors**2).sum(axis=1) - 2 * product(points, anchors.T)
    return np.partition(distances, CROWD)[:, CROWD] + (points**2).sum(axis=1)


def _standardised(values: np.ndarray, votes: np.ndarray) -> np.ndarray:
    centred = values - np.average(values, 1, votes)[:, None]
    return centred / np.sqrt(np.average(centred**2, 1, votes)).clip(1e-30)[:, None]


def _unexplained(known: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The leading components of the residuals of a regression."""
    slopes = np.linalg.lstsq(product(known, known.T), product(known, other.T), 1e-12)[0]
    rest = other - product(slopes.T, known)
    return product(np.linalg.eigh(product(rest, rest.T))[1][:, -DIRECTIONS:].T, rest)


def _concentrate(
    whitened: list[np.ndarray], chosen: np.ndarray, votes: np.ndarray
) -> tuple[float, np.ndarray]:
    """Least trimmed squares: the misfit, and the core."""
    for _ in range(ROUNDS):
        volume, lengths = misfit(whitened, chosen)
        chosen = votes * (lengths <= weighted_quantile(lengths, votes, CORE))
    return volume, chosen


def _ellipsoid(values: np.ndarray, weights: np.ndarray) -> tuple[float, np.ndarray]:
    """The log determinant of the weighted covariance, and squared Mahalanobis distances."""
    centred = values - (values @ weights / weights.sum())[:, None]
    covariance = product(centred * weights, centred.T) / weights.sum() + RIDGE * np.eye(len(values))
    distances = (product(np.linalg.inv(covariance), centred) * centred).sum(axis=0)
    return np.linalg.slogdet(covariance)[1], distances
