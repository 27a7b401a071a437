"""A simulated landscape: hills with woods, a river and a lake, fields and a town."""

from __future__ import annotations

import numpy as np

from ..job import Job

CLASS_NAMES = ("Water", "Forest", "Grassland", "Cropland", "Bare soil", "Built-up")
WATER, FOREST, GRASS, CROP, SOIL, BUILT = range(6)
BANDS = {"blue": 490, "green": 560, "red": 665, "nir": 842, "swir1": 1610, "swir2": 2190}  # nm

# Each class's pixels are mixtures of two made-up but plausible spectra, in percent reflectance.
SPECTRA = np.array(
    [
        [(3.0, 4.0, 2.5, 1.5, 0.6, 0.4), (5.5, 8.0, 7.0, 4.5, 1.5, 1.0)],
        [(1.8, 3.2, 1.8, 19.0, 9.0, 4.0), (2.8, 5.6, 3.0, 35.0, 17.0, 7.5)],
        [(3.6, 7.4, 4.6, 37.0, 20.0, 9.5), (6.4, 9.8, 9.8, 28.0, 28.0, 16.0)],
        [(3.0, 6.8, 3.2, 47.0, 17.0, 7.5), (5.6, 9.6, 8.4, 33.0, 22.5, 13.5)],
        [(6.5, 9.0, 11.5, 18.0, 26.0, 21.0), (11.5, 15.5, 20.0, 28.0, 37.0, 30.0)],
        [(6.0, 7.5, 7.5, 17.0, 15.0, 12.0), (16.0, 17.5, 20.0, 24.0, 28.0, 26.0)],
    ]
)
GRAIN = np.array([0.03, 0.16, 0.08, 0.06, 0.06, 0.3])  # how much a class varies pixel by pixel


def simulate(size: int, rng: np.random.Generator, job: Job) -> tuple[np.ndarray, np.ndarray]:
    """Each pixel's class, and its reflectance in each band."""
    y, x = np.mgrid[:size, :size] / size
    course = 0.62 - 0.25 * x + 0.07 * np.sin(9 * x + rng.uniform(0, 6)) + 0.025 * np.sin(23 * x)
    to_river = abs(y - course + 0.008 * _noise(size, 3.6, rng))
    height = _noise(size, 3.2, rng) + 5 * to_river
    fields = _fields(x * size, y * size, rng)
    uses = rng.choice([GRASS, CROP, SOIL], fields.max() + 1, p=[0.33, 0.45, 0.22])
    classes = uses[fields]
    mixture = rng.uniform(0.05, 0.95, len(uses))[fields]
    job.progress(0.3)
    classes[to_river < 0.04] = GRASS
    town = np.hypot(x - 0.3, y - 0.78) + 0.022 * _noise(size, 2.4, rng) < 0.12
    lake = np.hypot(x - 0.74, 1.4 * (y - course)) + 0.02 * _noise(size, 3.4, rng) < 0.1
    road = abs(x - 0.3 - 0.22 * (y - 0.78) ** 2) * size < 0.9
    classes[height > np.quantile(height, 0.68)] = FOREST
    classes[town | road] = BUILT
    classes[lake | ((to_river < 0.009) & ~road)] = WATER
    wild = np.isin(classes, (WATER, FOREST, BUILT)) | (to_river < 0.04)
    mixture[wild] = 0.45 + 0.2 * _noise(size, 2.6, rng)[wild]
    mixture += 0.07 * _noise(size, 2.2, rng) + GRAIN[classes] * rng.normal(size=x.shape)
    job.progress(0.6)
    return classes, _reflectance(classes, mixture.clip(-0.1, 1.1), rng)


def _noise(size: int, smoothness: float, rng: np.random.Generator) -> np.ndarray:
    """Fractal noise with unit variance."""
    frequency = np.hypot(np.fft.fftfreq(size)[:, None], np.fft.rfftfreq(size))
    spectrum = np.fft.rfft2(rng.normal(size=(size, size)))
    field = np.fft.irfft2(spectrum * (frequency + 2 / size) ** (-smoothness / 2), (size, size))
    return (field - field.mean()) / field.std()


def _fields(x: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Number the fields: slanting strips, each cut into pieces of its own length."""
    along = 0.94 * x + 0.34 * y + 4 * np.sin(y / 60) + 4
    across = 0.94 * y - 0.34 * x + 0.34 * x.max() + 5 * np.sin(x / 75) + 5
    strips = np.searchsorted(np.cumsum(rng.uniform(16, 36, len(x))), across)
    lengths, starts = rng.uniform(14, 40, (2, strips.max() + 1))
    pieces = ((along + starts[strips]) / lengths[strips]).astype(np.int64)
    return strips * (pieces.max() + 1) + pieces


def _reflectance(classes: np.ndarray, mixture: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    first, second = SPECTRA.transpose(1, 2, 0)[:, :, classes] / 100
    pure = (first + mixture * (second - first)) * (1 + 0.04 * _noise(len(classes), 2.8, rng))
    for axis in (1, 2):  # the sensor's blur, which mixes the pixels at boundaries
        edged = np.pad(pure, [(int(axis == each),) * 2 for each in range(3)], "edge").swapaxes(
            0, axis
        )
        pure = (0.7 * edged[1:-1] + 0.15 * (edged[:-2] + edged[2:])).swapaxes(0, axis)
    return (pure + rng.normal(size=pure.shape) * (0.002 + 0.03 * pure)).clip(0.0001, 1)
