"""A weighted vote of fitted classifiers, each calibrated to give probabilities."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from ..classifiers.base import SCORING_BYTES, Arrays, Classifier, Scaler, chunk_for, chunks_of
from ..classifiers.kernels import softmax
from ..classifiers.registry import METHODS

OWN = ("method", "columns", "slope", "bias", "weight")  # a member's arrays beside its classifier's
MOST_PIXELS = 8208  # at a time: the members' working memory comes on top of the features'


class Calibration(NamedTuple):
    """Turns any method's scores into probabilities: softmax(slope * score + bias)."""

    slope: float
    bias: np.ndarray  # by class

    def probabilities(self, scores: np.ndarray) -> np.ndarray:
        return softmax(scores * self.slope + self.bias.astype(scores.dtype)[:, None])


class Member(NamedTuple):
    method: str
    arrays: Arrays  # as it was fitted
    columns: np.ndarray  # the features that it sees
    calibration: Calibration
    weight: float


class Vote(Classifier):
    """Made by `of`, never by `learn`: its members were fitted and weighted elsewhere."""

    id = "vote"
    title = "Vote"
    description = "The weighted mean of several classifiers' probabilities."
    rule = "probability"
    can_estimate = False

    @classmethod
    def of(cls, members: Sequence[Member], given: np.ndarray) -> Vote:
        """It will be `given` these rising columns of the table that the members' refer to."""
        arrays = {"centre": np.zeros(len(given)), "gain": np.ones(len(given))}
        for at, (method, fitted, wanted, calibration, weight) in enumerate(members):
            columns = np.searchsorted(given, wanted)
            letters = np.frombuffer(method.encode(), np.uint8)
            own = dict(zip(OWN, map(np.asarray, (letters, columns, *calibration, weight))))
            arrays |= {f"voter{at}.{name}": array for name, array in own.items()}
            arrays |= {f"member{at}.{name}": array for name, array in fitted.items()}
        vote = cls()
        vote.restore(arrays)
        return vote

    def prepare(self) -> None:
        self._voters = [self._voter(at) for at in range(len(self._under("voter")) // len(OWN))]
        self.class_count = self._voters[0][0].class_count
        self.working_bytes = SCORING_BYTES + max(each[0].working_bytes for each in self._voters)
        self.chunk = min(chunk_for(len(self.arrays["centre"]) + 4 * self.class_count), MOST_PIXELS)

    def scores(self, pixels: np.ndarray) -> np.ndarray:
        total = np.zeros((self.class_count, pixels.shape[1]))
        for classifier, columns, calibration, weight in self._voters:
            total += weight * calibration.probabilities(scores_of(classifier, pixels[columns]))
        return total

    def rules(self, pixels: np.ndarray, scores: np.ndarray) -> np.ndarray:
        return scores

    def _voter(self, at: int) -> tuple[Classifier, np.ndarray, Calibration, float]:
        method, columns, slope, bias, weight = map(self._under(f"voter{at}.").__getitem__, OWN)
        classifier = METHODS[method.tobytes().decode()]()
        classifier.restore(self._under(f"member{at}."))
        return classifier, columns, Calibration(float(slope), bias), float(weight)

    def _under(self, prefix: str) -> Arrays:
        return {n[len(prefix) :]: a for n, a in self.arrays.items() if n.startswith(prefix)}


def columns_of(members: Iterable[Member]) -> np.ndarray:
    return np.unique(np.concatenate([each.columns for each in members]))


def scores_of(classifier: Classifier, values: np.ndarray) -> np.ndarray:
    """A row of scores for each class, from values that have a row for each band."""
    scaler = Scaler(classifier.arrays["centre"], classifier.arrays["gain"])
    scores = np.empty((classifier.class_count, values.shape[1]))
    for part in chunks_of(values, classifier.chunk):
        scores[:, part] = classifier.scores(scaler.apply(values[:, part], np.float64))
    return scores
