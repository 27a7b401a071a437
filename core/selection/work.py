"""What training and mapping cost, counted from sizes and never from the clock.

A unit of work is meant to take about a second on two ordinary cores. Changing a constant changes
which candidates fit a budget, and so may change what a seed chooses.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

# The shares of a budget. Each stage keeps to its own, so that none changes what another tries.
BAND_SHARE, CONTEXT_SHARE, FINAL_SHARE = 0.26, 0.36, 0.14
SMOOTHING_SHARES = (0.09, 0.15)  # without context features, and with them
GRAPH_SHARE = 0.3  # on top: the others seldom fill theirs on a scene small enough for this one
TRIAL_SHARE = 0.05  # the most for one candidate, which is met by training it on fewer pixels
MAPPING_LIMIT = 6e-6  # for a pixel of a scene that is too large to map within the budget

CALL = 4e-3  # any fit: checks, statistics and preparing to score
MULTIPLY = 6e-11  # one multiplication in a matrix product
ELEMENT = 2e-9  # one value in one NumPy pass
DECOMPOSE = 2e-9  # a covariance, times its side cubed
CALIBRATE = 2e-7  # one held-out score
TREE, SPLIT, DESCEND = 7e-4, 2.5e-8, 2.5e-9  # a tree; a pixel, band and level; a pixel and level
CONTEST, KERNEL = 1.2e-3, 3e-10  # a pair of classes; a pair of pixels and a band
ROUNDS, STEP, UNITS = 35, 4e-4, 64  # of a network: rounds until it settles, an update, its width
DIFFUSE, STATISTICS = 1.5e-9, 1e-7  # a pixel: of one plane in one pass; of local statistics
GRAPH_PIXEL, GRAPH_STEP, GRAPH_NODE = 2e-6, 4e-3, 2e-6  # to map one; an update, and a node in it
READ = 2e-9  # one band of one pixel, from a file


class Size(NamedTuple):
    pixels: int  # trained on
    features: int
    classes: int


class Cost(NamedTuple):
    fitting: float
    scoring: float  # for one pixel


def cost(method: str, settings: Mapping[str, Any], size: Size) -> Cost:
    return Cost(_fitting(method, settings, size), _scoring(method, settings, size))


def filtering(planes: int, radius: int) -> float:
    """For one pixel: passes along rows and columns, each of which also weighs eight guides."""
    return 4 * math.log2(radius / 2 + 1) * (planes + 8) * DIFFUSE


def graph_scoring(bands: int) -> float:
    return GRAPH_PIXEL + bands * (READ + 3 * ELEMENT)


def graph_fitting(scene_pixels: int, steps: int, scoring: float) -> float:
    """The graph is read, and then each update visits the nodes round a batch of them."""
    step = GRAPH_STEP + min(scene_pixels / 16, 15_000) * GRAPH_NODE
    return 50 * CALL + scene_pixels * scoring + steps * step


def _fitting(method: str, settings: Mapping[str, Any], size: Size) -> float:
    n, d, k = size
    work = CALL + n * d * (10 * ELEMENT + 2 * d * MULTIPLY)
    if method == "randomforest":
        tried = settings.get("split_bands") or math.sqrt(d)
        return work + settings["trees"] * (TREE + n * math.log2(n) * tried * SPLIT)
    if method == "supportvectormachine":
        return work + k * (k - 1) / 2 * CONTEST + n * n * (d + 30) * KERNEL
    if method == "neuralnetwork":
        steps = min(max(n / 256, 16), 64)
        return work + ROUNDS * steps * (STEP + 3 * 256 * UNITS * (d + k) * MULTIPLY)
    covariances = {"maximumlikelihood": k + 1, "mahalanobis": 1}.get(method, 0)
    return work + covariances * (CALL / 2 + d**3 * DECOMPOSE)


def _scoring(method: str, settings: Mapping[str, Any], size: Size) -> float:
    n, d, k = size
    work = (3 * d + 6 * k) * ELEMENT
    if method == "randomforest":
        return work + settings["trees"] * (math.log2(n) + k / 4) * DESCEND
    if method == "supportvectormachine":
        return work + n / 2 * ((d + k) * MULTIPLY + ELEMENT) + 3 * k * k * ELEMENT
    if method == "nearestneighbors":
        return work + n * (d * MULTIPLY + ELEMENT)
    rows = {"maximumlikelihood": k * d, "neuralnetwork": UNITS}.get(method, k)
    return work + rows * (d * MULTIPLY + ELEMENT)
