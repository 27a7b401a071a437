"""Which training features are probably mislabelled.

Each feature is judged by the others alone, on its mean spectrum. Two judges speak: the distance to
each class's mean, and the nearness of each class's single features, which suits classes with
several kinds of spectrum. How far each is believed is fitted to the labels, so classes that
overlap raise little doubt. Bayes' rule weighs their verdict against the label, and doubted
features then count for less in the next round.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from ..classifiers.covariance import whitening_of
from ..job import Job
from ..kernels import product, softmax
from ..raster.runner import map_windows
from ..samples.samples import Samples, random_keys

ERROR_RATE = 0.1  # the share of wrong labels that is assumed before looking
FLAG = 0.25  # below a half, because looking at a feature costs less than keeping a wrong one
PANEL = 500  # features that are judged together
ROUNDS = 4
RIDGE = 0.1  # of the mean variance, added to every band's
# Of inverse squared distance: how sharply a judge may speak. From 1, each is twice the last.
POWERS = (0, 1, 2, 4, 8, 16)
TINY = 1e-9


class Suspect(NamedTuple):
    row: int  # its position among all the training features
    label: int  # positions in the legend
    resembles: int  # another class if it is flagged or alone; otherwise usually its own
    doubt: float  # the probability that the label is wrong; NaN if it is alone in its class
    pixels: int

    @property
    def flagged(self) -> bool:
        return self.doubt > FLAG


def suspects(samples: Samples, job: Job) -> list[Suspect]:
    """Every feature that gave a pixel, the most doubtful first."""
    classes, count = samples.feature_classes, samples.legend.size
    doubts, resembled = np.full(len(classes), np.nan), classes.copy()
    if count > 1 and len(classes):
        means = (samples.feature_means - samples.total.mean) / samples.total.deviation
        within, panels = _covariance_within_features(samples), _panels(classes, count)

        def judge(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
            return _judge(means[rows], classes[rows], within)

        with map_windows(judge, panels, job, 32 * (PANEL + len(within)) ** 2) as verdicts:
            for rows, verdict in verdicts:
                doubts[rows], resembled[rows] = verdict
    columns = samples.feature_rows, classes, resembled, doubts, samples.feature_pixels
    order = np.argsort(-doubts, kind="stable")
    return [Suspect(*each) for each in zip(*(column[order].tolist() for column in columns))]


def _covariance_within_features(samples: Samples) -> np.ndarray:
    """Of standardised bands, with every feature counting alike."""
    owners = np.searchsorted(samples.feature_rows, samples.pixels.features)
    sizes = np.bincount(owners)
    residuals = samples.pixels.values - samples.feature_means[owners]
    residuals /= np.sqrt(sizes[owners, None]) * samples.total.deviation
    return residuals.T @ residuals / np.count_nonzero(sizes)


def _panels(classes: np.ndarray, count: int) -> list[np.ndarray]:
    """Random groups of features. A few of each class sit in all, so that none lacks peers."""
    order = np.argsort(random_keys(np.arange(len(classes)), 0))
    seats, panels = max(2, PANEL // (4 * count)), -(-len(classes) // PANEL)
    standing = np.concatenate([order[classes[order] == at][:seats] for at in range(count)])
    return [np.union1d(order[start::panels], standing) for start in range(panels)]


def _judge(
    means: np.ndarray, classes: np.ndarray, within: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Each feature's doubt, and the class that it resembles."""
    labelled = classes == np.arange(classes.max() + 1)[:, None]  # a row for each class
    chance = np.where(labelled, 1 - ERROR_RATE, ERROR_RATE / (len(labelled) - 1))
    alone, trust = np.bincount(classes)[classes] == 1, np.ones(len(classes))
    for step in range(ROUNDS):
        verdicts = _verdicts(means, labelled * trust, within)
        evidence = (verdicts * chance).sum(axis=1)  # how probable each pair finds each label
        posterior = softmax(np.log(evidence[:, ~alone]).sum(axis=1))
        verdict = np.tensordot(posterior, verdicts, 1)
        right = posterior @ ((verdicts * chance * labelled).sum(axis=1) / evidence)
        # The first round moves only half way: wrong labels still sway it.
        trust = np.where(alone, 1, (1 + right) / 2 if step == 0 else right).clip(1e-3)
    disowned = labelled & (alone | (1 - right > FLAG))
    doubts = np.where(alone, np.nan, (1 - right).clip(0))
    return doubts, np.where(disowned, -1, verdict).argmax(axis=0)


def _verdicts(means: np.ndarray, weights: np.ndarray, within: np.ndarray) -> np.ndarray:
    """Probabilities by class and feature, for every pair of the two judges' powers."""
    sizes = weights.sum(axis=1, keepdims=True)
    others = sizes - weights + TINY  # what each class weighs without the feature
    to_centres, to_peers = _left_out_distances(means, weights, within)
    to_centres *= (sizes / others) ** 2  # as the centre lies without the feature
    np.fill_diagonal(to_peers, np.inf)
    floor = np.median(to_peers.min(axis=0)) + TINY
    to_peers += floor
    central, nearness = -np.log(to_centres + floor), np.divide(floor, to_peers, out=to_peers)
    votes = [product(weights, np.sign(nearness))]
    for _ in POWERS[1:]:
        votes.append(product(weights, nearness))
        nearness *= nearness
    local = np.log(np.array(votes) / others + 1e-300)
    scores = local[:, None] + np.multiply.outer(POWERS, central)
    return softmax(scores.reshape(-1, *central.shape).swapaxes(0, 1)).swapaxes(0, 1)


def _left_out_distances(
    means: np.ndarray, weights: np.ndarray, within: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Squared Mahalanobis distances of each feature (a column) to the class centres and features.

    A mislabelled feature would stretch the covariance towards itself and so seem to fit. The
    Sherman-Morrison formula takes each one's own share out again.
    """
    classes, trust, sizes = weights.argmax(axis=0), weights.sum(axis=0), weights.sum(axis=1)
    centres = weights @ means / sizes[:, None]
    residuals = means - centres[classes]
    covariance = (residuals.T * trust) @ residuals / trust.sum() + within
    ridge = RIDGE * covariance.diagonal().mean() + TINY
    whitening = whitening_of(covariance + ridge * np.eye(len(covariance))).T
    points, residuals = means @ whitening, residuals @ whitening
    share = trust / trust.sum() / np.maximum(1 - trust / sizes[classes], TINY)
    stretch = share / np.maximum(1 - share * (residuals**2).sum(axis=1), 1e-3)
    targets = np.vstack([centres @ whitening, points])
    # Both terms are products of padded rows, which spares passes over the square of the panel.
    padded, squares = np.column_stack([targets, np.ones(len(targets))]), (targets**2).sum(axis=1)
    own = np.vstack([residuals.T, -(points * residuals).sum(axis=1)])
    along = product(padded, own * np.sqrt(stretch))
    columns = np.vstack([-2 * points.T, squares[len(centres) :], np.ones(len(points))])
    distances = product(np.column_stack([padded, squares]), columns)
    np.maximum(distances, 0, out=distances)
    distances += np.square(along, out=along)
    return distances[: len(centres)], distances[len(centres) :]
