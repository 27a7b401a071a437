"""Random versions of a scene, as another date, sensor or site might show it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...features.robust import PIXELS, Covers, Levels, Match
from ...job import Job
from ...raster.scene_sample import CENTRE

# Weights on a 3 x 3 patch that cancel smooth ground, and give white noise its own deviation.
ROUGHNESS = np.outer([1, -2, 1], [1, -2, 1]).ravel() / 6


class Perturbation(NamedTuple):
    """The typical size of each change. Haze, noise and step are in a band's deviations."""

    light: float = 0.1  # the log of a gain that all bands share
    gain: float = 0.05  # the log of each band's own
    haze: float = 0.5  # an offset, mostly shared by the bands
    noise: Any = 0.05  # one number, or one for each band
    step: Any = 0.05  # of the quantisation; likewise
    blur: float = 0.3  # the share of a pixel that is replaced by the mean around it
    shift: float = 0.3  # misregistration, in pixels
    mix: float = 0.5  # the log of the factor on each kind of ground's share of the scene

    def times(self, strength: float) -> Perturbation:
        return Perturbation(*(size * strength for size in self))


class Perturber:
    """Patches are by band, place and pixel, and `scene` is a random sample of them.

    `target` are the levels of a scene whose gain and offset the versions can take on.
    """

    def __init__(
        self, scene: np.ndarray, covers: Covers, sizes: Perturbation, target: Levels | None
    ) -> None:
        self._scene, self._covers = scene[..., : 2 * PIXELS], covers
        self._sizes, self._target = sizes, target
        self._unit = deviations(scene)[:, None]
        self._members = covers.members(self._scene[covers.key, CENTRE], covers.shares)[1]

    def versions(
        self, patches: np.ndarray, at_target: list[bool], rng: np.random.Generator, job: Job
    ) -> Iterator[tuple[np.ndarray, Levels]]:
        """For each version: the values at the patches' centres, and the scene's levels."""
        for number, moved in enumerate(at_target):
            job.progress(number / len(at_target))
            weights = np.exp(self._sizes.mix * rng.normal(size=len(self._members))) @ self._members
            drawn = rng.choice(len(weights), PIXELS, p=weights / weights.sum())
            values = self._perturbed(np.concatenate([self._scene[..., drawn], patches], 2), rng)
            if moved and self._target:
                values = (values - self._target.offset[:, None]) / self._target.gain[:, None]
            yield values[:, PIXELS:], self._covers.match(values[:, :PIXELS]).levels

    def _perturbed(self, patches: np.ndarray, rng: np.random.Generator) -> np.ndarray:
        sizes, unit = self._sizes, self._unit
        values = self._kernel(rng) @ patches
        values *= np.exp(sizes.light * rng.normal() + sizes.gain * rng.normal(size=unit.shape))
        haze = sizes.haze * unit * (rng.normal() + rng.normal(size=unit.shape) / 2)
        values += np.maximum(haze, -abs(self._covers.levels.dark[:, None]) / 2)  # none below black
        values += np.reshape(sizes.noise, (-1, 1)) * unit * rng.normal(size=values.shape)
        step = np.reshape(sizes.step, (-1, 1)).clip(1e-6) * unit
        return np.round(values / step) * step

    def _kernel(self, rng: np.random.Generator) -> np.ndarray:
        """Weights on a patch that move it by part of a pixel, and blur it."""
        moves = (self._sizes.shift * rng.normal(size=(2, 1))).clip(-1, 1)
        moved = np.outer(*(1 - abs(moves - [-1, 0, 1])).clip(0)).ravel()
        blur = min(self._sizes.blur * rng.uniform(0.5, 1.5), 1)
        return (1 - blur) * moved + blur / 9


def fitted_to(
    target: np.ndarray,
    match: Match,
    steps: np.ndarray,
    coarseness: float,
    source: np.ndarray,
    covers: Covers,
    around: Perturbation,
) -> Perturbation:
    """Sizes measured between two scenes' patches, and never under those of `around`.

    `steps` is the target's quantisation, and `coarseness` its pixel's area over the source's.
    """
    gain, unit = match.levels.gain, deviations(source)
    added = ((_noise(target) * gain) ** 2 - _noise(source) ** 2).clip(0)
    changes = np.log((match.shares + 0.01) / (covers.shares + 0.01))
    return around._replace(
        noise=np.maximum(np.sqrt(added) / unit, around.noise),
        step=np.maximum(steps * gain / unit, around.step),
        blur=max(1 - 1 / coarseness, around.blur),
        mix=max(float(np.sqrt(covers.shares @ changes**2)), around.mix),
    )


def deviations(patches: np.ndarray) -> np.ndarray:
    values = patches[:, CENTRE]
    return np.where(np.ptp(values, axis=1) > 0, values.std(axis=1), 1)


def _noise(patches: np.ndarray) -> np.ndarray:
    """Each band's, from the median roughness, which edges hardly move."""
    return np.median(abs(ROUGHNESS @ patches), axis=1) / 0.6745
