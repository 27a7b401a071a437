"""Fitting a recipe's components to a seeded sample of a scene."""

from __future__ import annotations

import numpy as np

from ..classifiers.kernels import product
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.grid import Window
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..training.samples import draw_lots
from .image import Image
from .reading import ImageReader
from .recipe import GUIDES, Context, Recipe
from .texture import LEVELS

PATCH = 32  # pixels across; patches have the neighbours that single pixels would lack
MAX_PIXELS, MAX_VALUES = 2**17, 2**23
NEGLIGIBLE = 1e-10  # of the first component's variance: rounding, or a band made from others
QUIETEST = 1e-3  # of a component's deviation, as its least step between neighbours
WILD = 30  # times the range of nearly all values: so far outside it lies an undeclared fill


def fit_recipe(context: Context, stack: Stack, seed: int, job: Job) -> Recipe:
    """Components of the standardised bands, so that bands in any units can be mixed."""
    pixels, steps = _sample(stack, seed, job)
    centre = pixels.mean(axis=1, dtype=float).astype(np.float32)
    pixels -= centre[:, None]
    parts = (pixels[:, at : at + 4096].astype(float) for at in range(0, pixels.shape[1], 4096))
    covariance = sum(part @ part.T for part in parts) / pixels.shape[1]
    deviation = np.sqrt(np.diagonal(covariance))
    if not deviation.any():
        raise InputError(
            tr("'{}' is the same everywhere: it has no context.", stack.sources[0].name)
        )
    gain = 1 / np.where(deviation > 0, deviation, np.inf)
    scaling = np.outer(gain, gain)
    axes = _axes(covariance * scaling, steps * scaling, context.reduction)
    axes = axes[: max(context.components, GUIDES)] * gain
    spread, step = (np.einsum("ij,ij->i", axes @ each, axes) for each in (covariance, steps))
    brightness = gain / len(gain)
    levels = np.quantile(product(brightness[None], pixels), np.arange(1, LEVELS) / LEVELS)
    step = np.sqrt(np.maximum(step, QUIETEST**2 * spread))
    weights = np.vstack([brightness, axes])
    return Recipe(context, centre.astype(float), weights, np.sqrt(spread), step, levels)


def _axes(correlation: np.ndarray, steps: np.ndarray, reduction: str) -> np.ndarray:
    """A row for each component: by falling variance, or for MNF by rising share of noise.

    MNF (Green and others, 1988) takes half the covariance of the steps as that of the noise, and
    scales each component to a noise variance of 1.
    """
    variances, vectors = np.linalg.eigh(correlation)
    real = np.flatnonzero(variances > NEGLIGIBLE * variances[-1])[::-1]
    axes = vectors[:, real].T
    if reduction == "mnf":
        white = axes / np.sqrt(variances[real, None])
        noise, turns = np.linalg.eigh(white @ steps @ white.T / 2)
        axes = turns.T @ white / np.sqrt(np.maximum(noise, QUIETEST**2))[:, None]
    largest = np.take_along_axis(axes, np.abs(axes).argmax(axis=1)[:, None], axis=1)
    return axes * np.sign(largest)  # LAPACK's choice of sign differs between builds


def _sample(stack: Stack, seed: int, job: Job) -> tuple[np.ndarray, np.ndarray]:
    """Pixels as columns, and the mean outer product of the steps between neighbours."""
    patches = _patches(stack, seed, job)
    some = np.hstack([patch.values[:, patch.valid][:, ::7] for patch in patches])
    low, high = np.quantile(some, [0.02, 0.98], axis=1)[..., None, None]
    margin = np.where(high > low, WILD * (high - low), np.inf)
    pixels, scatter, count = [], np.zeros((len(stack.bands),) * 2), 0
    for patch in patches:
        job.check()
        values = patch.values
        valid = patch.valid & ((values >= low - margin) & (values <= high + margin)).all(axis=0)
        across = np.diff(values, axis=2)[:, valid[:, 1:] & valid[:, :-1]]
        down = np.diff(values, axis=1)[:, valid[1:] & valid[:-1]]
        steps = np.hstack([across, down]).astype(float)
        scatter, count = scatter + steps @ steps.T, count + steps.shape[1]
        pixels.append(values[:, valid])
    return np.hstack(pixels), scatter / max(count, 1)


def _patches(stack: Stack, seed: int, job: Job) -> list[Image]:
    """Random ones, until they have enough pixels and one of them varies."""
    grid, wanted = stack.grid, min(MAX_PIXELS, MAX_VALUES // len(stack.bands))
    across, down = -(-grid.width // PATCH), -(-grid.height // PATCH)
    order = np.argsort(draw_lots(np.arange(across * down), seed))
    found, count, varied = [], 0, False

    def read(number: int) -> Image:
        row, col = (PATCH * at for at in divmod(int(order[number]), across))
        return reader.image(Window(col, row, PATCH, PATCH))

    numbers = range(len(order))
    with ImageReader(stack) as reader, map_windows(read, numbers, job.stage(0, 0)) as patches:
        for _, patch in patches:
            pixels = patch.values[:, patch.valid]
            varied = varied or bool(np.diff(pixels).any())  # a height model may be nearly all 0
            if pixels.size and (count < wanted or varied):
                found.append(patch)
                count += max(pixels.shape[1], PATCH**2 // 4)  # a sparse one takes as much memory
            if count >= wanted and varied:
                break
    if not found:
        raise InputError(tr("No pixel of '{}' has a value in every band.", stack.sources[0].name))
    job.progress(1)
    return found
