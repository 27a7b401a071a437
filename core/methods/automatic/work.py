"""The budget of automatic classification, and what context costs, in the units of `Cost`."""

from __future__ import annotations

import math

from ...classifiers.cost import CALL, ELEMENT

# The shares of a budget. Each stage keeps to its own, so that none changes what another tries.
BAND_SHARE, CONTEXT_SHARE, FINAL_SHARE = 0.26, 0.36, 0.14
SMOOTHING_SHARES = (0.09, 0.15)  # without context features, and with them
GRAPH_SHARE = 0.3  # on top: the others seldom fill theirs on a scene small enough for this one
TRIAL_SHARE = 0.05  # the most for one candidate, which is met by training it on fewer pixels
MAPPING_LIMIT = 6e-6  # for a pixel of a scene that is too large to map within the budget

CALIBRATE = 2e-7  # one held-out score
DIFFUSE, STATISTICS = 1.5e-9, 1e-7  # a pixel: of one plane in one pass; of local statistics
GRAPH_PIXEL, GRAPH_STEP, GRAPH_NODE = 2e-6, 4e-3, 2e-6  # to map one; an update, and a node in it
READ = 2e-9  # one band of one pixel, from a file


def filtering(planes: int, radius: int) -> float:
    """For one pixel: passes along rows and columns, each of which also weighs eight guides."""
    return 4 * math.log2(radius / 2 + 1) * (planes + 8) * DIFFUSE


def graph_scoring(bands: int) -> float:
    return GRAPH_PIXEL + bands * (READ + 3 * ELEMENT)


def graph_fitting(scene_pixels: int, steps: int, scoring: float) -> float:
    """The graph is read, and then each update visits the nodes round a batch of them."""
    step = GRAPH_STEP + min(scene_pixels / 16, 15_000) * GRAPH_NODE
    return 50 * CALL + scene_pixels * scoring + steps * step
