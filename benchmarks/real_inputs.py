"""Maps straight from a Landsat MTL file and from a spectral library: `real_inputs.py DATA`."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from osgeo import gdal

from spectracover.api import Job, assess, train

QUIET = Job().quiet()


def landsat(folder: Path, output: Path) -> None:
    """Every second polygon trains, and the others test."""
    [mtl], polygons = folder.glob("*_MTL.txt"), str(folder / "training_polygons.gpkg")
    training, test = (str(output.with_name(f"{half}.gpkg")) for half in (0, 1))
    with gdal.ExceptionMgr():
        for half, path in enumerate((training, test)):
            gdal.VectorTranslate(path, polygons, where=f"fid % 2 = {half}").Close()
    model = train(mtl, training, "class", job=QUIET)
    model.classify(mtl, output, job=QUIET)
    result = assess(output, test, "class", design="counts", job=QUIET)
    print(f"Landsat 5: {result.overall_accuracy:.1%} of {result.sample_count:,} pixels")


def potsdam(folder: Path, output: Path) -> None:
    image = folder / "enmap_potsdam_mosaic.tif"
    library = folder / "speclib-berlin/library_berlin.sli"
    for level in ("level_1", "level_2"):
        train(image, library, level, "spectralangle", job=QUIET).classify(image, output, job=QUIET)
        points = folder / "landcover_potsdam_point.gpkg"
        result = assess(output, points, level, design="counts", job=QUIET)
        print(f"Potsdam, {level}: {result.overall_accuracy:.1%} of {result.sample_count} points")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        landsat(Path(sys.argv[1], "rstoolbox-amazon", "landsat5"), Path(scratch, "map.tif"))
        potsdam(Path(sys.argv[1], "enmap-potsdam"), Path(scratch, "map.tif"))
