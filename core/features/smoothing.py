"""Edge-aware smoothing of class probabilities."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..language import tr
from ..raster.tile import Reach
from .context import GUIDES, MAX_FILTER, Context, ContextFeatures
from .filters import edge_preserving

STRICT_EDGE = 1.0  # a class that leaks over a border does more harm than a blurred feature


@dataclass(frozen=True)
class Smoothing:
    """Probabilities spread as far as `radius` pixels, but hardly across the imagery's edges."""

    radius: int
    guide: ContextFeatures  # its features are the components in which edges are looked for

    @classmethod
    def guided_by(
        cls, fitted: ContextFeatures, radius: int, edge: float | None = None
    ) -> Smoothing:
        """From any features that were fitted to the imagery, by default with its edge threshold."""
        context = Context(fitted.context.reduction, GUIDES, edge=edge or fitted.context.edge)
        return cls(radius, fitted.narrowed(context))

    def reach(self, class_count: int) -> Reach:
        return Reach(self.radius, 1, 4 * (2 * (GUIDES + class_count) + 4))

    def apply(self, probabilities: np.ndarray, guide: np.ndarray, valid: np.ndarray) -> np.ndarray:
        """Both are by plane, row and column. The result is exact `radius` pixels inside them."""
        planes = np.concatenate([guide, probabilities], dtype=np.float32)
        np.copyto(planes, 0, where=~valid)
        smooth = next(edge_preserving(planes, valid, self.guide.edges, [self.radius]))
        return np.clip(smooth[len(guide) :], 0, 1)

    def plain(self) -> dict[str, Any]:
        return {"radius": self.radius, "guide": self.guide.plain()}

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Smoothing:
        if not 1 <= plain["radius"] <= MAX_FILTER:
            raise ValueError(tr("the radius of its smoothing is invalid"))
        return cls.guided_by(ContextFeatures.from_plain(plain["guide"]), int(plain["radius"]))
