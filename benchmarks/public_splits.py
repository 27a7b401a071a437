"""Training and test labels for the public data sets, held out by polygon or by block.

Where a set has no split of its own, its labels are cut in two and each half tests the other. A
`deal` other than 0 shuffles the polygons, moves the checkerboards and draws other squares, and
leaves out the splits that are fixed.
"""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal, ogr

from spectracover.core.features.filters import box_sums
from spectracover.core.job import Job
from spectracover.core.model.feature_rasters import bands_for
from spectracover.core.model.model import TrainedModel
from spectracover.core.model.predictor import Predictor
from spectracover.core.raster.stack import Stack

GAP = 3  # pixels along the far edges of each block that are in neither half
# The squares of a class in each scene's own draws, and their side.
AERIAL = {"kampala": (30, 9), "dubai_coast": (20, 7), "dubai_lake": (20, 5), "dubai_city": (20, 5)}
PINE_SHIFTS = ((0, 0), (14, 14), (7, 20), (21, 5))  # of the checkerboard, down and across


class Split(NamedTuple):
    imagery: list[Path]
    training: Path
    test: Path
    field: str | None = None


def public_splits(data: Path, folder: Path, deal: int = 0) -> Iterator[tuple[str, list[Split]]]:
    """`folder` takes the files of the halves."""
    carolina, amazon, pines = data / "nc-landsat7", data / "rstoolbox-amazon", data / "indian-pines"
    bands, polygons = sorted(carolina.glob("lsat7_*.tif")), carolina / "landsat96_polygons.shp"
    yield "North Carolina, polygons", _by_polygon(bands, polygons, "id", folder / "carolina", deal)
    if not deal:
        points = carolina / "landsat96_points.shp"
        yield "North Carolina, points", [Split(bands, polygons, points, "id")]
    for name, files in (("Landsat 5", "landsat5/*.TIF"), ("Sentinel-2", "sentinel2/*.tif")):
        bands = sorted(amazon.glob(files))
        polygons = bands[0].with_name("training_polygons.gpkg")
        yield f"Amazon {name}, polygons", _by_polygon(bands, polygons, "class", folder / name, deal)

    def pine_split(name: str) -> Split:
        training, test = (pines / "splits" / f"{name}_{half}.tif" for half in ("train", "test"))
        return Split([pines / "indian_pines_corrected.tif"], training, test)

    if not deal:
        yield "Indian Pines, blocks", [pine_split("blocks")]
        yield "Indian Pines, random30", [pine_split(f"random30_{at}") for at in range(3)]

    labels = _Labels.read(data / "enmap-potsdam" / "enmap_landcover_unstyled.tif")
    bands = [data / "enmap-potsdam" / "enmap_potsdam_mosaic.tif"]
    yield "Potsdam, blocks", _by_block(bands, labels, 24, folder / "potsdam", deal)
    yield "Spain, blocks", _by_block(*_spain(data), 64, folder / "spain", deal)
    bands = [data / "taizhou" / name for name in ("2000TM", "2003TM")]
    same, changed = (_marks(data / "taizhou" / name) for name in ("unchanged.bmp", "change.bmp"))
    labels = _Labels(gdal.Open(str(bands[0])), same + 2 * changed)
    yield "Taizhou, blocks", _by_block(bands, labels, 50, folder / "taizhou", deal)


def further_splits(data: Path, folder: Path, deal: int = 0) -> Iterator[tuple[str, list[Split]]]:
    """Small squares as users draw them, more checkerboards, a time series and aerial imagery."""
    carolina, pines = data / "nc-landsat7", data / "indian-pines"
    bands, labels = sorted(carolina.glob("lsat7_*.tif")), _Labels.read(carolina / "strata.tif")
    yield "North Carolina, squares", _by_square(bands, labels, folder / "strata", deal)
    yield "Spain, squares", _by_square(*_spain(data), folder / "spain-squares", deal)
    bands, labels = (
        [pines / "indian_pines_corrected.tif"],
        _Labels.read(pines / "indian_pines_gt.tif"),
    )
    boards = [_by_block(bands, labels, 29, folder / f"pines{by}", deal, by) for by in PINE_SHIFTS]
    yield "Indian Pines, checkerboards", [split for board in boards for split in board]
    series = data / "slovenia-series"
    bands, labels = [series / "ndvi_masked.tif"], _Labels.read(series / "labels.tif")
    yield "Slovenia, blocks", _by_block(bands, labels, 25, folder / "slovenia", deal)

    jasper = (data / "jasper-ridge" / name for name in ("image.tif", "labels.tif", "training.gpkg"))
    yield "Jasper Ridge, squares", _by_draw(list(jasper), folder / "jasper", deal, (5, 3), 3)
    for name, squares in AERIAL.items():
        paths = [
            data / "aerial" / f"{name}{end}" for end in (".tif", "_labels.tif", "_training.gpkg")
        ]
        yield f"Aerial {name}, squares", _by_draw(paths, folder / name, deal, squares, 10)


class _Labels(NamedTuple):
    like: gdal.Dataset
    codes: np.ndarray  # 0 or less where there is no label

    @classmethod
    def read(cls, path: Path) -> _Labels:
        dataset = gdal.Open(str(path))
        return cls(dataset, dataset.ReadAsArray())

    def write(self, path: Path, kept: np.ndarray) -> Path:
        with gdal.GetDriverByName("GTiff").Create(str(path), *self.codes.shape[::-1]) as part:
            part.SetGeoTransform(self.like.GetGeoTransform())
            part.SetProjection(self.like.GetProjection())
            part.GetRasterBand(1).SetNoDataValue(0)
            part.WriteArray(np.where(kept & (self.codes > 0), self.codes, 0).astype(np.uint8))
        return path


def _spain(data: Path) -> tuple[list[Path], _Labels]:
    like, codes = _Labels.read(data / "sen1floods11-spain" / "Spain_7370579_LabelHand.tif")
    return [data / "sen1floods11-spain" / "Spain_7370579_S2Hand.tif"], _Labels(like, codes + 1)


def _marks(path: Path) -> np.ndarray:
    return gdal.Open(str(path)).ReadAsArray() == 255


def _by_polygon(
    imagery: list[Path], source: Path, field: str, stem: Path, deal: int
) -> list[Split]:
    """Each class's polygons go to the halves in turn."""
    with ogr.Open(str(source)) as dataset:
        classes = {each.GetFID(): each[field] for each in dataset.GetLayer()}
    order = np.random.default_rng(deal).permutation(list(classes)).tolist() if deal else classes
    numbers = sorted(order, key=classes.__getitem__)
    halves = [Path(f"{stem}-{at}.gpkg") for at in range(2)]
    for at, path in enumerate(halves):
        where = f"FID IN ({', '.join(map(str, numbers[at::2]))})"
        gdal.VectorTranslate(str(path), str(source), where=where, geometryType="PROMOTE_TO_MULTI")
    return [Split(imagery, halves[at], halves[1 - at], field) for at in range(2)]


def _by_block(
    imagery: list[Path],
    labels: _Labels,
    side: int,
    stem: Path,
    deal: int,
    shift: tuple[int, int] = (0, 0),
) -> list[Split]:
    """A checkerboard."""
    moved = np.random.default_rng(deal).integers(side, size=2) * bool(deal)
    rows, cols = np.indices(labels.codes.shape) + np.reshape(moved + shift, (2, 1, 1))
    inside = (rows % side < side - GAP) & (cols % side < side - GAP)
    colours = (rows // side + cols // side) % 2
    halves = [labels.write(Path(f"{stem}-{at}.tif"), inside & (colours == at)) for at in range(2)]
    return [Split(imagery, halves[at], halves[1 - at]) for at in range(2)]


def _by_square(
    imagery: list[Path],
    labels: _Labels,
    stem: Path,
    deal: int,
    squares: tuple[int, int] = (10, 5),
    gap: int = 10,
) -> list[Split]:
    """Two draws of so many squares a class, so wide, inside its patches. The rest is the test."""
    splits, count, radius = [], squares[0], squares[1] // 2
    for draw in (2 * deal, 2 * deal + 1):
        centres, rng = np.zeros(labels.codes.shape, np.uint16), np.random.default_rng(draw)
        for code in np.unique(labels.codes[labels.codes > 0]):
            inside = (
                box_sums((labels.codes == code).astype(np.uint16), radius + 1)
                == (2 * radius + 3) ** 2
            )
            centres.flat[rng.permutation(np.flatnonzero(inside))[:count]] = 1
        training = labels.write(Path(f"{stem}-{draw}.tif"), box_sums(centres, radius) > 0)
        test = labels.write(Path(f"{stem}-{draw}-test.tif"), box_sums(centres, radius + gap) == 0)
        splits.append(Split(imagery, training, test))
    return splits


def _by_draw(
    paths: list[Path], stem: Path, deal: int, squares: tuple[int, int], gap: int
) -> list[Split]:
    """From an image, its labels and two layers of squares. The test lies beyond a `gap`."""
    labels, splits = _Labels.read(paths[1]), []
    if deal:
        return _by_square(paths[:1], labels, stem, deal, squares, gap)
    for draw in ("draw0", "draw1"):
        training = Path(f"{stem}-{draw}.gpkg")
        gdal.VectorTranslate(str(training), str(paths[2]), layers=[draw])
        marks = gdal.GetDriverByName("MEM").CreateCopy("", labels.like)
        marks.GetRasterBand(1).Fill(0)
        gdal.Rasterize(marks, str(training), burnValues=[1])
        far = box_sums(marks.ReadAsArray().astype(np.uint16), gap) == 0
        splits.append(
            Split(paths[:1], training, labels.write(Path(f"{stem}-{draw}.tif"), far), "class")
        )
    return splits


def scene_classes(model: TrainedModel, imagery: Stack, job: Job) -> np.ndarray:
    with Predictor(model, bands_for(model, imagery, job)) as predictor:
        return predictor.classes(imagery.grid.whole, job)
