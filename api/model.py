"""A trained model: mapping with it, saving it and opening it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.job import Job
from ..core.legend import UNCLASSIFIED, LandClass
from ..core.model.model import TrainedModel
from ..core.outputs import Outputs, PathLike
from .given import adapter, as_job, as_segments, as_stack

if TYPE_CHECKING:
    from ..core.model.batch import FolderMaps
    from ..core.model.mapping import ClassArea
    from ..core.raster.stack import Stack
    from ..core.spatial.objects import Segments


class Model:
    """A trained classifier with its legend. Get one from `train` or `load_model`."""

    def __init__(
        self,
        trained: TrainedModel,
        imagery: Stack | None = None,
        labels: Sequence[str] = (),
        segments: Segments | None = None,
    ) -> None:
        self._trained, self._segments = trained, segments
        self._imagery = imagery  # what it was just trained on, which needs no check
        # No output may replace these.
        self._sources = [*(imagery.files if imagery else ()), *labels]

    def __repr__(self) -> str:
        return f"<Model {self.method}: {len(self.bands)} bands, {len(self.classes)} classes>"

    @property
    def method(self) -> str:
        return str(self._trained.record.get("method", self._trained.classifier.id))

    @property
    def record(self) -> dict[str, Any]:
        """How it was made: its method, parameters, seed and inputs, and any automatic choice."""
        from ..core.training.sites import shareable

        return shareable(self._trained.record)

    @property
    def classes(self) -> tuple[LandClass, ...]:
        """The code, name and colour of each class."""
        return self._trained.legend.classes

    @property
    def bands(self) -> list[str]:
        """The bands that it was trained on, in the order of the columns that `predict` takes."""
        return [b.name or b.file or f"band {at}" for at, b in enumerate(self._trained.bands, 1)]

    def classify(
        self,
        imagery: Any,
        output: PathLike,
        *,
        bands: Any = None,
        confidence: PathLike | None = None,
        rules: PathLike | None = None,
        novelty: PathLike | None = None,
        mask: Any = None,
        extent: Any = None,
        segments: Any = None,
        scene_priors: bool = False,
        check_values: bool = True,
        cloud_optimized: bool = False,
        client: Any = None,
        job: Job | None = None,
    ) -> list[ClassArea]:
        """Write a map, and give each class's code, name, pixels and hectares.

        `confidence`, `rules` and `novelty` name further GeoTIFFs. `mask` is a raster or polygons;
        `extent` is (west, south, east, north) in the imagery's CRS. `scene_priors`
        re-estimates the classes' shares on this scene. With `segments`, a raster or polygons,
        each object gets one class; on its own imagery, a model keeps those it was trained with.
        `client`, a Dask client or a scheduler's address, has a cluster do the work.
        """
        job, inputs = as_job(job), adapter()
        from ..core.model.mapping import MapFiles, apply_model
        from ..core.raster.cluster import connected

        stack, region = as_stack(imagery, bands, job), inputs.as_region(mask, extent)
        own = stack == self._imagery
        objects = self._segments if own and segments is None else as_segments(segments)
        read = [*stack.files, *region.files, *replace(region, mask=objects).files, *self._sources]
        with Outputs(read) as outputs, connected(client, job) as cluster:
            files = MapFiles.drafts(outputs, output, confidence, rules, novelty)
            files, check = files._replace(cloud_optimized=cloud_optimized), check_values and not own
            return apply_model(
                self._trained,
                stack,
                files,
                region,
                job,
                check=check,
                scene_priors=scene_priors,
                segments=objects,
                cluster=cluster,
            )

    def classify_folder(
        self,
        folder: PathLike,
        output: PathLike,
        *,
        confidence: bool = False,
        rules: bool = False,
        mask: Any = None,
        scene_priors: bool = False,
        check_values: bool = True,
        cloud_optimized: bool = False,
        client: Any = None,
        job: Job | None = None,
    ) -> FolderMaps:
        """Write SCENE_map.tif in the folder `output` for each scene, unless it is finished.

        Gives the paths of the maps, as `mapped` and `skipped`. The rest is as for `classify`.
        """
        job, inputs = as_job(job), adapter()
        from ..core.model.batch import Batch
        from ..core.raster.cluster import connected

        flags = map(bool, (confidence, rules, scene_priors, check_values, cloud_optimized))
        batch = Batch(self._trained, inputs.as_stack, inputs.as_region(mask, None), *flags)
        with connected(client, job) as cluster:
            return batch.run(folder, output, job, cluster)

    def predict(
        self, pixels: ArrayLike, *, codes: bool = False, job: Job | None = None
    ) -> np.ndarray:
        """The label of each row of `pixels`, whose values have any scale and offset applied.

        Labels come back as they were given: numbers as numbers and text as text. With `codes`
        they are always the map's codes. A row with a NaN gets the map's nodata code, or "".
        """
        legend = self._trained.legend
        labels = np.array([*legend.names, UNCLASSIFIED, ""])
        if codes or legend.numbered:
            labels = np.array([*legend.codes, legend.unclassified.code, legend.nodata])
        return labels[self._trained.classes_of(pixels, as_job(job))]

    def save(self, path: PathLike) -> Path:
        """Write a .scmodel file."""
        from ..core.model.file import SUFFIXES, write_model

        with Outputs() as outputs:
            write_model(self._trained, outputs.draft(path, SUFFIXES))
        return Path(path)


def load_model(path: PathLike) -> Model:
    """Open a .scmodel file."""
    from ..core.model.file import read_model

    return Model(read_model(path))
