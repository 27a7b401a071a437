"""Writing spectral indices as the bands of a raster."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..raster.bands import Units
from ..raster.decoded import decoded
from ..raster.grid import Window
from ..raster.reader import Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..raster.writer import Writer
from .band_roles import assign_roles, choose_indices
from .indices import INDICES, Index
from .reflectance import Reflectance, as_reflectance
from .writing import plan_windows


def write_indices(
    imagery: Stack, asked: Sequence[Index], path: Path, options: Mapping[str, Any], job: Job
) -> None:
    """With none asked for, write every index that the bands allow."""
    roles = assign_roles(imagery, options["sensor"], options["band_roles"])
    indices = choose_indices(asked, INDICES, roles, imagery)
    wanted = {role for index in indices for role in index.roles}
    with decoded(imagery, job, used=(roles[role] for role in wanted)) as (imagery, job):
        source = as_reflectance(imagery, roles, wanted, options, job.stage(0, 0.1))
        _write(source, _suited(indices, source.units, bool(asked), job), path, job)


def _write(source: Reflectance, indices: list[Index], path: Path, job: Job) -> None:
    names, stack = [index.name for index in indices], source.stack
    job.info(tr("Indices, in band order: {}.", listing(names, 100)))

    def compute(window: Window) -> np.ndarray:
        bands = source.of(reader.read(window))
        layers = np.empty((len(indices), window.size), np.float32)
        for layer, index in zip(layers, indices):
            layer[:] = index.of(bands)
            np.putmask(layer, np.isinf(layer), np.nan)
        return layers

    windows, memory = plan_windows(stack, 2 * len(indices) + len(stack.bands) + 4, job)
    writer = Writer(path, stack.grid, names, np.dtype(np.float32), np.nan, {}, job.threads)
    runner = map_windows(compute, windows, job.stage(0.1, 1), memory)
    with writer, Reader(stack) as reader, runner as results:
        for window, layers in results:
            writer.write(window, layers)


def _suited(indices: list[Index], units: Units, asked: bool, job: Job) -> list[Index]:
    if units is Units.REFLECTANCE:
        return indices
    skewed = units in (Units.SHIFTED, Units.RADIANCE)  # which changes even a ratio
    unfit = [index for index in indices if index.absolute or skewed]
    if unfit:
        fault = tr(
            "{} cannot be computed from {}. Keep the product's files together under their own "
            "names, choose the sensor, or give the reflectance scale and offset: 0.0001 and 0 for "
            "reflectance times 10,000; 0.0000275 and -0.2 for Landsat Collection 2 Level 2.",
            listing(index.name for index in unfit),
            tr(units.value),
        )
        if asked or unfit == indices:
            raise InputError(fault)
        job.warn(fault)
    return [index for index in indices if index not in unfit]
