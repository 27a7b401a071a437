"""The options for spatial context, declared once for the API and the toolbox."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..options import Choice, Flag, Integer, Integers, Number
from .context import DESCRIBED, MAX_FILTER, MAX_SCALES, MAX_SQUARE, REDUCTIONS, Context


class Radii(Integers):
    """0 or nothing stands for none, which in a dialog is not the same as the default."""

    def clean(self, value: Any) -> list[int]:
        empty = not value.strip() if isinstance(value, str) else not np.size(value)
        return [] if empty else sorted(set(super().clean(value)) - {0})


class ContextRadii(Radii):
    """True and False turn context on and off, as they do in automatic classification."""

    def clean(self, value: Any) -> list[int]:
        return super().clean({"true": USUAL_RADII, "false": 0}.get(str(value).lower(), value))


USUAL_RADII = "6, 30"
REDUCTION = Choice(
    "reduction",
    "How to condense the bands into components",
    "Minimum noise fraction (MNF) puts the components that vary least between neighbours first, "
    "which suits smoothing. Principal components (PCA) put those that vary most first.",
    default="minimum noise fraction",
    choices=tuple(REDUCTIONS),
)
COMPONENTS = Integer(
    "components",
    "Number of components",
    "At most this many, and no more than there are bands.",
    default=Context.components,
    low=1,
    high=200,
)
FILTERS = Radii(
    "filters",
    "Distances to smooth over, within fields (pixels)",
    "For each distance, a copy of every component is smoothed within fields but not across their "
    "edges. Use a small one and one about as wide as a field, or 0 for none.",
    default=USUAL_RADII,
    high=MAX_FILTER,
)
STATISTICS = Radii(
    "statistics",
    "Distances for the local mean and spread (pixels)",
    f"Such as 2, 7. Each adds the mean and standard deviation of the first {DESCRIBED} "
    "components in the square that reaches this far from the pixel.",
    high=MAX_SQUARE,
)
TEXTURE = Radii(
    "texture",
    "Distances for texture (GLCM, pixels)",
    "Such as 5. Each adds the contrast, homogeneity, correlation and entropy of the "
    "brightness in the square that reaches this far from the pixel.",
    high=MAX_SQUARE,
)
SCALES = Integer(
    "scales",
    "Scales of colour, texture and edges",
    "Such as 6, for aerial and drone imagery. The first scale reaches 2 pixels, and each further "
    "one twice as far.",
    default=0,
    high=MAX_SCALES,
)
KEEP_BANDS = Flag(
    "keep_bands",
    "Include the bands themselves",
    "Puts the imagery's bands before the features.",
    default=False,
    advanced=True,
)
EDGE = Number(
    "edge",
    "Edge threshold",
    "The difference that counts as an edge, as a multiple of the typical difference between "
    "neighbouring pixels. Lower values keep fainter edges, and more noise.",
    default=Context.edge,
    low=0.1,
    high=100,
    advanced=True,
)
FEATURE_OPTIONS = (REDUCTION, COMPONENTS, FILTERS, STATISTICS, TEXTURE, KEEP_BANDS, EDGE, SCALES)

CONTEXT = ContextRadii(
    "context",
    "Context: smooth the imagery within fields, over these distances",
    "In pixels, such as 6, 30. The classifier then also sees each pixel's surroundings, as far as "
    "the edges of its field. It helps where fields are many pixels wide, and can "
    "harm elsewhere; automatic classification tests that for you.",
    high=MAX_FILTER,
    advanced=True,
)
SMOOTHING = Integer(
    "smoothing",
    "Context: smooth the map within fields, over this distance",
    "In pixels, such as 6. Each pixel takes the class that is likeliest around it, as far as the "
    "imagery's edges. 0 turns it off.",
    default=0,
    high=MAX_FILTER,
    advanced=True,
)
VOTE, WITH_SHAPE = "vote", "statistics and shape"
OBJECTS = Choice(
    "objects",
    "With segments, classify each object by",
    "In a vote, each object takes the commonest class of its pixels, which needs little training "
    "data. With statistics, the classifier learns from the mean, deviation and texture of whole "
    "objects, and with shape also from their size, compactness and elongation. That tells apart "
    "classes of one colour, and needs some dozens of objects for each.",
    default=VOTE,
    choices=(VOTE, "statistics", WITH_SHAPE),
    advanced=True,
)


def context_from(settings: Mapping[str, Any]) -> Context:
    """From the settled FEATURE_OPTIONS."""
    rest = dict(settings)
    reduction = REDUCTIONS[rest.pop(REDUCTION.name)]
    return Context(reduction, bands=rest.pop(KEEP_BANDS.name), **rest)
