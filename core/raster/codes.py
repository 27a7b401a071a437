"""Rasters of class codes: label rasters and maps."""

from __future__ import annotations

import numpy as np

from ..errors import InputError
from ..language import tr
from ..legend import MAX_CLASSES
from .bands import Band
from .reader import Block


def single_band(bands: list[Band], role: str = "") -> Band:
    """`role` says what the raster is for, if it is not a map."""
    if len(bands) != 1:
        raise InputError(
            tr(
                "'{}' has {} bands, but {} has a single one.",
                bands[0].source.name,
                len(bands),
                role or tr("a map"),
            )
        )
    return bands[0]


def index_codes(block: Block, name: str) -> tuple[np.ndarray, np.ndarray]:
    """Candidate codes in a one-band block, and each pixel's position among them.

    Nodata gets the position after the last. Some candidates may not occur.
    """
    values, gap = block.values[0], block.gaps[0]
    if gap is not None and gap.all():
        return np.zeros(0, np.int64), np.zeros(len(values), np.uint8)
    if gap is not None:
        values = np.where(gap, values[gap.argmin()], values)
    low, high = float(values.min()), float(values.max())
    if max(-low, high) > 2**32 or (values.dtype.kind == "f" and (values % 1).any()):
        raise InputError(tr("'{}' holds measurements, not classes. Codes are whole numbers.", name))
    if high - low < MAX_CLASSES:
        codes = np.arange(int(low), int(high) + 1)
        # Unsigned differences are right even where the signed ones would overflow.
        steps = values - values.dtype.type(low)
        steps = steps.view(np.uint8) if steps.dtype == np.int8 else steps
        positions = steps.astype(np.min_scalar_type(len(codes)), copy=False)
    else:
        codes, positions = np.unique(values.astype(np.int64), return_inverse=True)
        check_class_count(len(codes), name)
    if gap is not None:
        np.putmask(positions, gap, len(codes))
    return codes, positions


def check_class_count(count: int, name: str) -> None:
    if count > MAX_CLASSES:
        raise InputError(
            tr(
                "'{}' has more than {:,} different values, the limit for classes. It looks like "
                "an image, not a raster of classes.",
                name,
                MAX_CLASSES,
            )
        )
