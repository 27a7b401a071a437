"""Preparing imagery."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from ..core.job import Job
from ..core.outputs import Outputs, PathLike
from .given import adapter, as_job


def stack_bands(
    inputs: Any,
    output: PathLike,
    *,
    extent: Any = None,
    mask: Any = None,
    job: Job | None = None,
    **options: Any,
) -> Path:
    """Write a virtual raster (.vrt) of Landsat or Sentinel-2 products, folders or band files.

    `mask` is polygons to clip to. `options` are the parameters of `stackbands` in lower case.
    """
    convert = adapter()
    from ..core.products.stacking import stack_downloads

    stacked = stack_downloads(convert.as_downloads(inputs), as_job(job), **options)
    outline = None if mask is None else convert.as_features(mask)
    with Outputs([*stacked.files, *(outline.files if outline else ())]) as outputs:
        stacked.clipped(convert.as_region(None, extent).extent, outline).save(outputs, output)
    return Path(output)
