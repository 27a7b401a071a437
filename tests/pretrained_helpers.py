"""The real weights, and a scene that only shapes can tell apart."""

import os
import tempfile
from pathlib import Path

import numpy as np
import pytest
from helpers import box, write_raster, write_vector

from spectracover.api import Job
from spectracover.core.features.pretrained.weights import NETWORKS
from spectracover.core.web import WebError

QUICK = {"pretrained": True, "pretrained_model": "quick"}
# Beside the environment, if that was moved there, so that they outlast a run of the tests.
KEPT = Path(os.environ.get("SPECTRACOVER_HOME") or tempfile.gettempdir(), "spectracover-weights")


def fetched(name, monkeypatch):
    monkeypatch.setenv("SPECTRACOVER_WEIGHTS", str(KEPT))
    try:
        NETWORKS[name].weights.fetch(None, Job().quiet())
    except WebError as error:
        pytest.skip(f"the weights cannot be downloaded: {error}")
    return NETWORKS[name]


def stripes(height=120, width=400):
    """Both halves have the same colours and roughness: stripes run across on the left, down on the
    right. Gives the values and the classes."""
    rows, cols = np.mgrid[:height, :width]
    right = cols >= width // 2
    wave = 120 + 60 * np.sin(np.where(right, cols, rows) * 2 * np.pi / 9)
    noise = np.random.default_rng(0).normal(0, 8, (3, height, width))
    return np.uint8(wave + noise), 1 + right


def striped_scene():
    values, truth = stripes()
    squares = [(box(x, y, 9, 9), int(truth[y, x])) for x in range(20, 400, 50) for y in (15, 80)]
    return write_raster("stripes.tif", values), write_vector("squares.gpkg", squares), truth
