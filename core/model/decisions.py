"""Working with a classifier's decisions."""

from __future__ import annotations

import numpy as np

from ..classifiers.base import Decision


def spread(decision: Decision, decided: np.ndarray, class_count: int) -> Decision:
    """Put the decisions of some pixels in their places among all. The others become nodata."""
    if len(decision.classes) == len(decided):
        return decision
    rules = None if decision.rules is None else _spread(decision.rules, decided, np.nan)
    return Decision(_spread(decision.classes, decided, class_count + 1), rules)


def _spread(results: np.ndarray, decided: np.ndarray, fill: float) -> np.ndarray:
    whole = np.full((*results.shape[:-1], len(decided)), fill, results.dtype)
    for row, values in zip(np.atleast_2d(whole), np.atleast_2d(results)):
        row[decided] = values
    return whole


def confidence(rules: np.ndarray, higher_wins: bool) -> np.ndarray:
    """The winner's rule value and its lead over the runner-up."""
    sign = np.float32(1 if higher_wins else -1)
    best, second = rules[0] * sign, np.full_like(rules[0], -np.inf if len(rules) > 1 else np.nan)
    for row in rules[1:]:
        row = row * sign
        second = np.maximum(second, np.minimum(best, row))
        best = np.maximum(best, row)
    return np.array([best * sign, best - second])
