"""A trained model: mapping with it, saving it and opening it."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike

from .. import inputs
from ..core.errors import InputError, listing
from ..core.job import Job
from ..core.language import tr
from ..core.legend import LandClass
from ..core.methods.training import METHODS
from ..core.model.model import TrainedModel
from ..core.model.tables import band_titles, decide_table, labels_of
from ..core.outputs import Outputs, PathLike
from ..core.raster.bands import Units

if TYPE_CHECKING:
    from ..core.features.objects import Segments
    from ..core.model.folders import FolderMaps
    from ..core.model.mapping import ClassArea
    from ..core.raster.decoded import KeptCopies
    from ..core.raster.stack import Stack


class Model:
    """A trained classifier with its legend. Get one from `train` or `load_model`."""

    def __init__(
        self,
        trained: TrainedModel,
        imagery: Stack | None = None,
        labels: Sequence[str] = (),
        segments: Segments | None = None,
        copies: KeptCopies | None = None,
    ) -> None:
        self._trained, self._segments, self._copies = trained, segments, copies
        self._imagery = imagery  # what it was just trained on, which needs no check
        # No output may replace these.
        self._sources = [*(imagery.files if imagery else ()), *labels]

    def __repr__(self) -> str:
        return f"<Model {self.method}: {len(self.bands)} bands, {len(self.classes)} classes>"

    @property
    def method(self) -> str:
        return str(self._trained.record["method"])

    @property
    def record(self) -> dict[str, Any]:
        """How it was made: its method, parameters, seed and inputs, and any automatic choice."""
        from ..core.raster.sites import shareable

        return shareable(self._trained.record)

    @property
    def classes(self) -> tuple[LandClass, ...]:
        """The code, name and colour of each class that it maps. These may be groups."""
        return self._trained.legend.classes

    @property
    def subclasses(self) -> dict[LandClass, list[LandClass]]:
        """For each of `classes`, the classes that were trained apart and are mapped as it."""
        trained = self._trained.trained
        members: dict[LandClass, list[LandClass]] = {each: [] for each in self.classes}
        for each, owner in zip(trained.classes, trained.owners):
            members[self.classes[owner]].append(each)
        return members

    @property
    def bands(self) -> list[str]:
        """The bands that it was trained on, in the order of the columns that `predict` takes."""
        return band_titles(self._trained.bands)

    def classify(
        self,
        imagery: Any,
        output: PathLike,
        *,
        bands: Any = None,
        dates: Any = None,
        terrain: Any = None,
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
        """Write a map.

        Parameters
        ----------
        imagery, bands, dates, terrain, job
            As for `train`, with imagery in files. On its own imagery, a model keeps the dates and
            the terrain that it was trained with.
        output : path
            The map, a GeoTIFF.
        confidence, rules, novelty : path, optional
            Further GeoTIFFs: the winner's rule and margin, every class's rule, and the pixels that
            are unlike the training data.
        mask : path, layer or GeoDataFrame, optional
            Polygons, or a raster that is neither 0 nor nodata where the map is wanted.
        extent : (west, south, east, north), optional
            In the imagery's CRS.
        segments : path or layer, optional
            Each object gets one class. On its own imagery, a model keeps those it was trained with.
        scene_priors : bool, default False
            Re-estimate the classes' shares on this scene.
        check_values : bool, default True
            Refuse imagery on another scale.
        cloud_optimized : bool, default False
            Write Cloud-Optimised GeoTIFFs.
        client : Dask client or a scheduler's address, optional
            A cluster to do the work.

        Returns
        -------
        list of ClassArea
            Each class's `code`, `name`, `pixels` and `hectares`.
        """
        job = job or Job()
        from ..core.model.mapping import MapFiles, apply_model
        from ..core.raster.cluster import connected

        stack = inputs.as_chosen_stack(imagery, bands, job, dates, terrain)
        region = inputs.as_region(mask, extent)
        if (
            self._imagery
            and _same_files(stack, self._imagery)
            and dates is None
            and terrain is None
        ):
            stack = self._imagery
        own = stack == self._imagery
        objects = self._segments if own and segments is None else inputs.as_segments(segments)
        read = [*stack.files, *region.files, *replace(region, mask=objects).files, *self._sources]
        copies = (
            self._copies.used_up() if self._copies and own and not client else nullcontext(stack)
        )
        with Outputs(read) as outputs, connected(client, job) as cluster, copies as stack:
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

        Parameters
        ----------
        folder, output : path
            The folders of the scenes and of the maps.
        confidence, rules : bool, default False
            Write those rasters too.
        mask, scene_priors, check_values, cloud_optimized, client, job
            As for `classify`.

        Returns
        -------
        FolderMaps
            The paths of the maps, as `mapped` and `skipped`.
        """
        job = job or Job()
        from ..core.model.folders import FolderMapping
        from ..core.raster.cluster import connected

        flags = map(bool, (confidence, rules, scene_priors, check_values, cloud_optimized))
        batch = FolderMapping(self._trained, inputs.as_region(mask, None), *flags)
        with connected(client, job) as cluster:
            return batch.run(folder, output, job, cluster)

    def predict(
        self, pixels: ArrayLike, *, codes: bool = False, job: Job | None = None
    ) -> np.ndarray:
        """The label of each row of `pixels`, whose values have any scale and offset applied.

        Parameters
        ----------
        pixels : array or DataFrame
            A column for each of `bands`. Named columns are found by their names.
        codes : bool, default False
            Give the map's codes, even where the labels were text.
        job : Job, optional

        Returns
        -------
        array
            Labels as they were given. A row with a NaN gets the map's nodata code, or "".
        """
        labels = labels_of(self._trained.legend, codes)
        return labels[decide_table(self._trained, pixels, False, job or Job()).classes]

    def predict_proba(self, pixels: ArrayLike, *, job: Job | None = None) -> np.ndarray:
        """Class probabilities, for the methods that have them.

        Parameters
        ----------
        pixels, job
            As for `predict`.

        Returns
        -------
        array
            A row for each pixel and a column for each of `classes`. A row with a NaN gets NaN.
        """
        classifier = self._trained.classifier
        if classifier and not classifier.gives_probabilities:
            able = (id for id, each in METHODS.items() if each.gives_probabilities)
            raise InputError(
                tr(
                    "'{}' gives no probabilities. These do: {}.",
                    self.method,
                    listing(able),
                )
            )
        shares = np.asarray(decide_table(self._trained, pixels, True, job or Job()).rules, float).T
        return shares / shares.sum(axis=1, keepdims=True)  # to float64's precision

    def save(self, path: PathLike) -> Path:
        """Write a .scmodel file."""
        from ..core.model.file import MODEL_SUFFIXES, write_model

        with Outputs() as outputs:
            write_model(self._trained, outputs.draft(path, MODEL_SUFFIXES))
        return Path(path)


def _same_files(given: Stack, trained: Stack) -> bool:
    """Whether they are alike but for dates and heights."""
    own = (band for band in trained.bands if band.units is not Units.HEIGHT)
    first, second = (
        [replace(b, date=None, other_date=None, collar=None) for b in bands]
        for bands in (given.bands, own)
    )
    return given.grid == trained.grid and first == second


def load_model(path: PathLike) -> Model:
    """Open a .scmodel file."""
    from ..core.model.file import read_model

    return Model(read_model(path))
