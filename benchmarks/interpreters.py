"""How often the 95% intervals of the agreement between interpreters hold the truth."""

from __future__ import annotations

import numpy as np

from spectracover.core.accuracy.answers import Interpreter
from spectracover.core.accuracy.interpreters import JoinedLabels, agreement_of
from spectracover.core.legend import LandClass
from spectracover.core.raster.vectors.features import Feature, Features

SHARES, REPEATS = np.array([0.6, 0.3, 0.1]), 2000
CLASSES = [LandClass(at, str(at), "#000000") for at in range(len(SHARES))]


def coverage(people: int, points: int, skill: float) -> np.ndarray:
    """Each gives the true class with probability `skill`, and otherwise any."""
    random = np.random.default_rng(0)
    gives = skill * np.eye(len(SHARES)) + (1 - skill) / len(SHARES)
    both, usual = SHARES @ gives**2, SHARES @ gives
    chance = usual @ usual
    truths = both.sum(), (both.sum() - chance) / (1 - chance), both[-1] / usual[-1]
    sample = Features("", "", [], [Feature(at, b"", {}) for at in range(points)])
    interpreters, held = [Interpreter(str(at), {}) for at in range(people)], []
    for _ in range(REPEATS):
        classes = random.choice(len(SHARES), points, p=SHARES)
        guesses = random.integers(len(SHARES), size=(people, points))
        labels = np.where(random.random(guesses.shape) < skill, classes, guesses)
        found = agreement_of(JoinedLabels(sample, interpreters, CLASSES, labels))
        figures = found.overall, found.kappa, found.classes[-1].agreement
        held.append([each.low <= truth <= each.high for each, truth in zip(figures, truths)])
    return np.mean(held, axis=0)


if __name__ == "__main__":
    print("interpreters, points, skill: overall, kappa, the rarest class")
    for case in [(2, 50, 0.9), (2, 300, 0.8), (3, 100, 0.9), (5, 100, 0.8)]:
        print(case, coverage(*case).round(3))
