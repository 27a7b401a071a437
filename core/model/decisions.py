"""Working with a classifier's decisions."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..classifiers.base import Classifier, Decision
from ..classifiers.kernels import first_highest
from ..spatial.image import Image
from ..spatial.smoothing import Smoothing
from .scene_method import ImageClassifier

if TYPE_CHECKING:
    from ..raster.grid import Window

SHARES = ("probability", "share of votes")  # rules that can be averaged


def decide_image(
    classifier: Classifier, image: Image, window: Window, with_rules: bool
) -> Decision:
    """Any classifier's decision for each pixel of `window`, which lies inside the image."""
    if isinstance(classifier, ImageClassifier):
        return classifier.decide_image(image, window, with_rules)
    image = image.crop(window)
    valid, columns = image.valid.ravel(), image.values.reshape(len(image.values), -1)
    columns = columns if valid.all() else columns.compress(valid, axis=1)
    return spread(classifier.decide(columns, with_rules=with_rules), valid, classifier.class_count)


def decide_smoothly(
    classifier: Classifier, smoothing: Smoothing, image: Image, guide: Image, window: Window
) -> Decision:
    """`guide` covers `window` and the smoothing's halo. What was unclassified stays so.

    A classifier without probabilities counts as sure of its class.
    """
    count, shape = classifier.class_count, guide.window.shape
    classes, rules = decide_image(classifier, image, guide.window, classifier.rule in SHARES)
    shares = classes == np.arange(count)[:, None] if rules is None else rules
    known = guide.valid & (classes < count).reshape(shape)
    rows, cols = guide.slices(window)
    smooth = smoothing.apply(shares.reshape(count, *shape), guide.values, known)
    smooth = smooth[:, rows, cols].reshape(count, -1)
    winners = first_highest(smooth)
    before = classes.reshape(shape)[rows, cols].ravel()
    return Decision(np.where(before < count, winners, before), smooth)


def averaged(first: Decision, second: Decision, with_rules: bool) -> Decision:
    """By the mean of two models' probabilities for the same pixels. Nodata stays so."""
    mean = (np.asarray(first.rules) + np.asarray(second.rules)) / 2
    classes = first.classes.copy()
    np.copyto(classes, mean.argmax(axis=0), "unsafe", where=classes < len(mean))
    return Decision(classes, mean if with_rules else None)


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
