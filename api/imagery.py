"""Preparing imagery."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..core.job import Job
from ..core.outputs import Outputs, PathLike
from .given import adapter



def stack_bands(
    inputs: Any, output: PathLike, *, extent: Any = None, job: Job | None = None, **options: Any
) -> Path:
    """Write a virtual raster (.vrt) of Landsat or Sentinel-2 products, folders or band files.

    `options` are the parameters of `stackbands` in lower case.
    """
    convert = adapter()
    from ..core.products.stacking import stack_downloads

    stacked = stack_downloads(convert.as_downloads(inputs), job or Job(), **options)
    with Outputs(stacked.files) as outputs:
        stacked.clipped(convert.as_region(None, extent).extent).save(outputs, output)
    return Path(output)
