"""The default of `mapwater` on public scenes, and on simulated ones from dry to all water."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal, gdal_array

from spectracover.core.job import Job
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.vectors.features import read_features
from spectracover.core.samples.feature_labels import LabelledFeatures
from spectracover.core.samples.raster_labels import LabelRaster
from spectracover.core.tools.example_scene import (
    EXAMPLE_BANDS,
    WATER,
    _noise,
    _reflectance,
    simulate,
)

QUIET = Job(info=lambda text: None, warn=lambda text: None, threads=1)
SIDE, SHARES, SEEDS = 300, (0, 0.001, 0.01, 0.1, 0.5, 0.9, 0.99, 1), range(5)


def run(algorithm: str, **parameters: Any) -> dict[str, Any]:
    from spectracover.scripts.headless import start_qgis

    start_qgis()
    import processing

    given = {k: str(v) if isinstance(v, Path) else v for k, v in parameters.items()}
    return processing.run(f"spectracover:{algorithm}", given)


def read(path: Path | str) -> np.ndarray:
    return gdal.Open(str(path)).ReadAsArray()


def write(path: Path, values: np.ndarray, named: bool = True, nodata: float | None = None) -> Path:
    with gdal.GetDriverByName("GTiff").CreateCopy(str(path), gdal_array.OpenArray(values)) as file:
        file.SetGeoTransform((500_000, 10, 0, 5_000_000, 0, -10))
        for number, name in zip(range(file.RasterCount), EXAMPLE_BANDS):
            file.GetRasterBand(number + 1).SetDescription(name if named else "")
            if nodata is not None:
                file.GetRasterBand(number + 1).SetNoDataValue(nodata)
    return path


def real_scenes(data: Path) -> Iterator[tuple[str, dict[str, Any], Any, str]]:
    """Each has a name, its parameters, and any labels with their water class."""

    def features(path: Path, field: str) -> LabelledFeatures:
        return LabelledFeatures(read_features(path), field)

    def files(folder: Path, pattern: str) -> dict[str, Any]:
        first, *others = map(str, sorted(folder.glob(pattern)))
        return {"INPUT": first, "EXTRA_INPUTS": others}

    spain, amazon, nc = (
        data / n for n in ("sen1floods11-spain", "rstoolbox-amazon", "nc-landsat7")
    )
    flood = {"INPUT": spain / "Spain_7370579_S2Hand.tif"}
    marked = LabelRaster(read_bands(spain / "Spain_7370579_LabelHand.tif")[0])
    yield "Spain", flood, marked, "1"
    yield "Spain, MNDWI2_ultrablue", {**flood, "INDEX": "MNDWI2_ultrablue"}, marked, "1"
    polygons = features(amazon / "sentinel2/training_polygons.gpkg", "class")
    yield "Amazon, Sentinel-2", {"INPUT": amazon / "sentinel2/sen2.tif"}, polygons, "water"
    polygons = features(amazon / "landsat5/training_polygons.gpkg", "class")
    yield "Amazon, Landsat 5", files(amazon / "landsat5", "*.TIF"), polygons, "water"
    polygons = features(nc / "landsat96_polygons.shp", "label")
    yield (
        "North Carolina",
        {"INPUT": nc / "landsat_multiband.tif", "SENSOR": "landsat-tm"},
        polygons,
        "water",
    )
    points = features(data / "enmap-potsdam/landcover_potsdam_point.gpkg", "level_2")
    yield "Potsdam", {"INPUT": data / "enmap-potsdam/enmap_potsdam_mosaic.tif"}, points, "water"
    yield "Indian Pines", {"INPUT": data / "indian-pines/indian_pines_corrected.tif"}, None, ""
    yield "Taizhou 2000", {"INPUT": data / "taizhou/2000TM"}, None, ""


def against(mask: Path, source: Any, water_class: str) -> tuple[float, float, float]:
    """The share right of all labelled pixels, of water and of land."""
    grid = read_bands(mask)[0].source.grid
    with source.on(grid, QUIET) as labels:
        (cell,) = labels.cells(grid.width, grid.height)
        claims = labels.claims(cell)
    mapped = read(mask).take(cell.window.ids(claims.offsets, grid.width))
    truth = (claims.classes == labels.legend.find(water_class))[mapped != 255]
    right = mapped[mapped != 255] == truth
    return right.mean(), right[truth].mean(), right[~truth].mean()


def flooded(share: float, seed: int, side: int = SIDE) -> tuple[np.ndarray, np.ndarray]:
    """The example landscape with this share under water: the truth, and reflectance."""
    rng = np.random.default_rng(seed)
    classes, _ = simulate(side, rng, QUIET)
    classes[classes == WATER] = WATER + 1
    depth = _noise(side, 3.4, rng)
    water = depth.argsort(axis=None).argsort().reshape(depth.shape) < share * depth.size
    mixture = (0.5 + 0.25 * _noise(side, 2.6, rng)).clip(0, 1)
    return water, _reflectance(np.where(water, WATER, classes), mixture, rng)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder of public scenes")
    data = parser.parse_args().data
    gdal.UseExceptions()
    with tempfile.TemporaryDirectory() as name:
        mask, scene = Path(name, "mask.tif"), Path(name, "scene.tif")
        for title, parameters, labels, water_class in real_scenes(data.resolve()) if data else ():
            for rule, label in enumerate(("default", "zero")):
                found = run("mapwater", **parameters, RULE=rule, OUTPUT=mask)
                scores = against(mask, labels, water_class) if labels else ()
                right = "all, water, land right: " + ", ".join(f"{each:.1%}" for each in scores)
                cut, share = found["THRESHOLD"], found["WATER_SHARE"]
                print(f"{title}, {label}: cut {cut}, water {share:.2%}; {right * bool(scores)}")
        print("Simulated: true share; the worst accuracy and the range of mapped shares, by seed")
        for share in SHARES:
            for label, convert in (("reflectance", lambda v: v), ("plus 0.1", lambda v: v + 0.1)):
                results = []
                for seed in SEEDS:
                    truth, values = flooded(share, seed)
                    write(scene, (convert(values) * 10_000).astype(np.uint16))
                    found = run("mapwater", INPUT=scene, OUTPUT=mask)["WATER_SHARE"]
                    results.append(((read(mask) == truth).mean(), found))
                (worst, least), (_, most) = np.min(results, axis=0), np.max(results, axis=0)
                print(f"{share:.1%}, {label}: {worst:.2%}; {least:.2%} to {most:.2%}")


if __name__ == "__main__":
    main()
