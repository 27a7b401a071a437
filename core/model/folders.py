"""Applying one model to a folder of scenes, so that a rerun does only what is left."""

from __future__ import annotations

import hashlib
import json
import re
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from ..errors import InputError, listing
from ..gdal_scope import gdal_scope
from ..job import Job
from ..language import tr
from ..outputs import Outputs, PathLike
from ..raster.band_reading import read_bands
from ..raster.bands import Band
from ..raster.class_table import RECORD_KEY
from ..raster.cluster import Cluster
from ..raster.mask import NothingToMapError, Region
from ..raster.products.catalogue import is_download
from ..raster.products.product import is_raster
from ..raster.products.stacking import imagery_bands
from ..raster.stack import stack_rasters
from .file import model_bytes
from .mapping import FINGERPRINT, MapFiles, apply_model
from .model import TrainedModel
from .remote import data_files

OTHER_RASTERS = (".vrt", ".nc", ".dat", ".bsq", ".bil", ".bip")


class FolderMaps(NamedTuple):
    mapped: list[Path]  # the maps that this run made
    skipped: list[Path]  # those that it found finished


@dataclass(frozen=True)
class FolderMapping:
    model: TrainedModel
    region: Region = field(default_factory=Region)
    confidence: bool = False
    rules: bool = False
    scene_priors: bool = False
    check_values: bool = True
    cloud_optimized: bool = False

    def run(
        self, folder: PathLike, output: PathLike, job: Job, cluster: Cluster | None = None
    ) -> FolderMaps:
        """Each map is put in place as it is finished. A bad scene does not hold up the others."""
        scenes = _maps_by_scene(*(Path(path).expanduser().resolve() for path in (folder, output)))
        done, failures, setup = FolderMaps([], []), [], self._setup()
        for at, (scene, target) in enumerate(scenes.items()):
            job.info(tr("Scene {:,} of {:,}: {}", at + 1, len(scenes), scene.name))
            step = _naming(scene, job.part(at, len(scenes)))
            step.progress(0)
            try:
                made = self._map(scene, target, setup, step, cluster)
                (done.mapped if made else done.skipped).append(target)
            except NothingToMapError as error:
                step.warn(tr("It gets no map. {}", error))
            except InputError as error:
                step.warn(str(error))
                failures.append(f"'{scene.name}': {error}")
        summary = tr(
            "Scenes mapped: {:,}; already finished: {:,}", len(done.mapped), len(done.skipped)
        )
        if failures:
            raise InputError(
                tr(
                    "{}; failed: {:,}. Mend or remove those, and run again to do only them. {}",
                    summary,
                    len(failures),
                    listing(failures, 3),
                )
            )
        if not any(done):
            raise InputError(tr("There is nothing to map: every scene is masked or is nodata."))
        job.info(f"{summary}.")
        return done

    def _map(
        self, scene: Path, target: Path, setup: bytes, job: Job, cluster: Cluster | None
    ) -> bool:
        imagery = stack_rasters([imagery_bands(scene, job)], job)
        fingerprint = hashlib.sha256(setup + _state(*imagery.bands)).hexdigest()
        others = [
            target.with_name(f"{target.stem[: -len('map')]}{name}.tif") if wanted else None
            for name, wanted in (("confidence", self.confidence), ("rules", self.rules))
        ]
        if _fingerprint_of(target) == fingerprint and all(p.exists() for p in others if p):
            job.info(tr("Its map is already finished."))
            return False
        with Outputs([*imagery.files, *self.region.files]) as outputs:
            files = MapFiles.drafts(outputs, target, *others)
            files = files._replace(cloud_optimized=self.cloud_optimized, fingerprint=fingerprint)
            apply_model(
                self.model,
                imagery,
                files,
                self.region,
                job,
                check=self.check_values,
                scene_priors=self.scene_priors,
                cluster=cluster,
            )
        return True

    def _setup(self) -> bytes:
        """All but the scene that decides what is written."""
        options = self.confidence, self.rules, self.scene_priors, self.cloud_optimized
        digest = hashlib.sha256(model_bytes(self.model) + bytes(options))
        if isinstance(mask := self.region.mask, Band):
            digest.update(_state(mask))
        elif mask:
            digest.update(b"".join([mask.crs.encode(), *(row.wkb for row in mask.rows)]))
        return digest.digest()


def _maps_by_scene(folder: Path, output: Path) -> dict[Path, Path]:
    if not folder.is_dir():
        raise InputError(tr("'{}' is not a folder.", folder))
    if folder == output:
        raise InputError(tr("The maps would be taken for scenes. Give them a folder of their own."))
    scenes: dict[str, Path] = {}
    for path in filter(_is_scene, sorted(set(folder.iterdir()) - {output})):
        if (other := scenes.setdefault(_name(path).casefold(), path)) != path:
            raise InputError(
                tr(
                    "'{}' and '{}' would get the same map. Move or rename one.",
                    other.name,
                    path.name,
                )
            )
    if not scenes:
        raise InputError(tr("'{}' holds no scenes: rasters, products or folders of bands.", folder))
    return {path: output / f"{_name(path)}_map.tif" for path in scenes.values()}


def _name(scene: Path) -> str:
    return scene.name if scene.is_dir() else scene.stem.removesuffix(".tar")


def _is_scene(path: Path) -> bool:
    raster = is_raster(path.name) or path.suffix.lower() in OTHER_RASTERS
    return not path.name.startswith(".") and (raster or is_download(path))


def _naming(scene: Path, job: Job) -> Job:
    return replace(job, warn=lambda message: job.warn(f"'{scene.name}': {message}"))


def _state(*bands: Band) -> bytes:
    """Changes when the bands' files do, or the way in which they are read."""
    files = data_files([file for band in bands for file in band.source.files])
    reading = [(b.name, b.index, b.scale, b.offset, b.nodata, b.source.grid) for b in bands]
    return repr(([_stamp(file) for file in files], reading)).encode()


def _stamp(file: str) -> tuple[int, int] | None:
    """Its size and time. A file in an archive has the archive's."""
    path = Path(re.sub(r"^/vsi(zip|tar)/", "", file))
    found = next((each.stat() for each in (path, *path.parents) if each.is_file()), None)
    return (found.st_size, found.st_mtime_ns) if found else None


def _fingerprint_of(target: Path) -> str | None:
    try:
        source = read_bands(target)[0].source
        with gdal_scope(tr("Cannot read '{}'", target)):
            return json.loads(source.open().GetMetadataItem(RECORD_KEY) or "{}").get(FINGERPRINT)
    except ValueError:  # missing or damaged
        return None
