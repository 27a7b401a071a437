"""Training and test labels for the public data sets, held out by polygon or by block.

Where a set has no split of its own, its labels are cut in two and each half tests the other.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal, ogr

from spectracover.core.job import Job
from spectracover.core.model.feature_rasters import bands_for
from spectracover.core.model.model import TrainedModel
from spectracover.core.model.predictor import Predictor
from spectracover.core.raster.stack import Stack

GAP = 3  # pixels along the far edges of each block that are in neither half


class Split(NamedTuple):
    imagery: list[Path]
    training: Path
    test: Path
    field: str | None = None


def public_splits(data: Path, folder: Path) -> Iterator[tuple[str, list[Split]]]:
    """`folder` takes the files of the halves."""
    carolina, amazon, pines = data / "nc-landsat7", data / "rstoolbox-amazon", data / "indian-pines"
    bands, polygons = sorted(carolina.glob("lsat7_*.tif")), carolina / "landsat96_polygons.shp"
    yield "North Carolina, polygons", _by_polygon(bands, polygons, "id", folder / "carolina")
    yield (
        "North Carolina, points",
        [Split(bands, polygons, carolina / "landsat96_points.shp", "id")],
    )
    for name, files in (("Landsat 5", "landsat5/*.TIF"), ("Sentinel-2", "sentinel2/*.tif")):
        bands = sorted(amazon.glob(files))
        polygons = bands[0].with_name("training_polygons.gpkg")
        yield f"Amazon {name}, polygons", _by_polygon(bands, polygons, "class", folder / name)

    def pine_split(name: str) -> Split:
        training, test = (pines / "splits" / f"{name}_{half}.tif" for half in ("train", "test"))
        return Split([pines / "indian_pines_corrected.tif"], training, test)

    yield "Indian Pines, blocks", [pine_split("blocks")]
    yield "Indian Pines, random30", [pine_split(f"random30_{at}") for at in range(3)]

    labels = gdal.Open(str(data / "enmap-potsdam" / "enmap_landcover_unstyled.tif"))
    bands = [data / "enmap-potsdam" / "enmap_potsdam_mosaic.tif"]
    yield "Potsdam, blocks", _by_block(bands, labels, labels.ReadAsArray(), 24, folder / "potsdam")
    labels = gdal.Open(str(data / "sen1floods11-spain" / "Spain_7370579_LabelHand.tif"))
    bands = [data / "sen1floods11-spain" / "Spain_7370579_S2Hand.tif"]
    yield "Spain, blocks", _by_block(bands, labels, labels.ReadAsArray() + 1, 64, folder / "spain")
    bands = [data / "taizhou" / name for name in ("2000TM", "2003TM")]
    same, changed = (_marks(data / "taizhou" / name) for name in ("unchanged.bmp", "change.bmp"))
    like = gdal.Open(str(bands[0]))
    yield "Taizhou, blocks", _by_block(bands, like, same + 2 * changed, 50, folder / "taizhou")


def _marks(path: Path) -> np.ndarray:
    return gdal.Open(str(path)).ReadAsArray() == 255


def _by_polygon(imagery: list[Path], source: Path, field: str, stem: Path) -> list[Split]:
    """Each class's polygons go to the halves in turn."""
    with ogr.Open(str(source)) as dataset:
        numbers = [n for _, n in sorted((f[field], f.GetFID()) for f in dataset.GetLayer())]
    halves = [Path(f"{stem}-{at}.gpkg") for at in range(2)]
    for at, path in enumerate(halves):
        where = f"FID IN ({', '.join(map(str, numbers[at::2]))})"
        gdal.VectorTranslate(str(path), str(source), where=where, geometryType="PROMOTE_TO_MULTI")
    return [Split(imagery, halves[at], halves[1 - at], field) for at in range(2)]


def _by_block(
    imagery: list[Path], like: gdal.Dataset, codes: np.ndarray, side: int, stem: Path
) -> list[Split]:
    """A checkerboard. `codes` is 0 or less where there is no label."""
    rows, cols = np.indices(codes.shape)
    inside = (codes > 0) & (rows % side < side - GAP) & (cols % side < side - GAP)
    halves = [Path(f"{stem}-{at}.tif") for at in range(2)]
    for at, path in enumerate(halves):
        with gdal.GetDriverByName("GTiff").Create(str(path), *codes.shape[::-1]) as half:
            half.SetGeoTransform(like.GetGeoTransform())
            half.SetProjection(like.GetProjection())
            half.GetRasterBand(1).SetNoDataValue(0)
            own = inside & ((rows // side + cols // side) % 2 == at)
            half.WriteArray(np.where(own, codes, 0).astype(np.uint8))
    return [Split(imagery, halves[at], halves[1 - at]) for at in range(2)]


def scene_classes(model: TrainedModel, imagery: Stack, job: Job) -> np.ndarray:
    with Predictor(model, bands_for(model, imagery, job)) as predictor:
        return predictor.classes(imagery.grid.whole, job)
