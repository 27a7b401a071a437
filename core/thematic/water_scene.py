"""Reading a scene as the bins of water indices."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.decoded import decoded
from ..raster.grid import Window
from ..raster.mask import Region
from ..raster.reader import Block, Reader
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..training.labelled_pixels import labelled_pixels
from ..training.labels import LabelSource
from .histogram import SIZE, bins_of, count_bins
from .indices import Index
from .reflectance import Reflectance, as_reflectance
from .water_labels import water_classes
from .water_rules import UNEVEN, Cut, nearest_neighbours, witnesses

Result = TypeVar("Result")
Bands = Mapping[str, np.ndarray]
WINDOW_PIXELS = 2**18  # small enough for the many passes over a window to stay in the cache


@dataclass(frozen=True)
class WaterScene:
    source: Reflectance
    indices: Sequence[Index]
    region: Region

    @classmethod
    @contextmanager
    def open(
        cls,
        imagery: Stack,
        roles: Mapping[str, int],
        indices: Sequence[Index],
        region: Region,
        options: Mapping[str, Any],
        job: Job,
    ) -> Iterator[tuple[WaterScene, Job]]:
        """With the job for what follows. The scene can be read only inside the block."""
        wanted = {*witnesses(roles), *(role for index in indices for role in index.roles)}
        needed, used = partial(region.share_of, imagery.grid), [roles[role] for role in wanted]
        with decoded(imagery, job, needed, used=used) as (plain, job):
            source = as_reflectance(plain, roles, wanted, options, job.stage(0, 0.1), adaptive=True)
            if source.units in UNEVEN and not {"swir1", "swir2"} & set(roles):
                job.warn(
                    tr(
                        "In digital numbers without a short-wave band, a town and muddy water can "
                        "have the same spectrum. Check the result, and use nearest neighbours if "
                        "they are confused."
                    )
                )
            yield cls(source, indices, region), job.stage(0.1, 1)

    @property
    def windows(self) -> list[Window]:
        return self.source.stack.windows(WINDOW_PIXELS)

    def bins(self, bands: Bands) -> Iterator[np.ndarray]:
        """For each index in turn."""
        return (bins_of(index.of(bands)) for index in self.indices)

    @contextmanager
    def each_window(
        self, function: Callable[[Window, Bands], Result], job: Job
    ) -> Iterator[Iterator[tuple[Window, Result]]]:
        """A pixel that is masked, or that any band lacks, is NaN in all of them."""
        stack, windows = self.source.stack, self.windows

        def work(window: Window) -> Result:
            block, hidden = reader.read(window), outside(window)
            gap = block.missing() if hidden is None else block.missing() | hidden
            gaps = [gap if gap.any() else None] * len(stack.bands)
            return function(window, self.source.of(Block(block.values, gaps)))

        pixels = windows[0].size
        memory = stack.window_bytes(windows) + (4 * len(stack.bands) + 48) * pixels
        runner = map_windows(work, windows, job, memory + len(self.indices) * SIZE * 200)
        masked = self.region.outside(stack.grid, job)
        with Reader(stack) as reader, masked as outside, runner as results:
            yield results

    def learn(self, samples: LabelSource, water_class: str | None, job: Job) -> list[Cut]:
        """The nearest-neighbour rule for each index."""
        stack = self.source.stack
        labels = samples.on(stack.grid, job.stage(0, 0.3))
        wet = water_classes(labels.legend, water_class, samples.name, job)
        counts = np.zeros((len(self.indices), 2, SIZE))
        with labelled_pixels(stack, labels, job.stage(0.3, 1)) as lots:
            for lot in lots:
                bands = self.source.of(Block(lot.values, [None] * len(lot.values)))
                water = wet[lot.classes]
                for pair, bins in zip(counts, self.bins(bands)):
                    pair += [count_bins(bins[~water]), count_bins(bins[water])]
        if not counts.any(axis=2).all():
            raise InputError(
                tr("'{}' needs water and land on valid pixels of the scene.", samples.name)
            )
        return [nearest_neighbours(*pair) for pair in counts]
