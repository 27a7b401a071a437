"""Simulated scenes for timing. Their accuracies say nothing about real imagery."""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal, ogr, osr
from scipy.ndimage import uniform_filter

PARCEL, PLOT, PLOTS_PER_CLASS = 50, 8, 16  # sides in pixels of a one-class parcel and of a plot
STRIP = 500
SCENES = Path(tempfile.gettempdir(), "spectracover-benchmark")
WEST, NORTH, PIXEL = 600_000.0, 5_000_000.0, 10.0


class Recipe(NamedTuple):
    size: int
    bands: int = 10
    classes: int = 8
    seed: int = 1
    noise: int = 45  # of each band by itself


RECIPES = {
    "tiny": Recipe(600, 4, 5, seed=5),
    "small": Recipe(1000),
    "large": Recipe(4000),
    "hyper": Recipe(1000, bands=200, classes=16, seed=3),
    "noisy": Recipe(700, bands=400, noise=900),
    "tile": Recipe(10_980),
}


def scene_folder(root: Path, name: str, recipe: Recipe | None = None) -> Path:
    """A folder with scene.tif, truth.tif and train.gpkg, made once."""
    folder = root / name
    if not (folder / "train.gpkg").exists():
        folder.mkdir(parents=True, exist_ok=True)
        _make_scene(folder, *(recipe or RECIPES[name]))
    return folder


def _make_scene(folder: Path, size: int, bands: int, classes: int, seed: int, noise: int) -> None:
    rng = np.random.default_rng(seed)
    side = -(-size // PARCEL)
    parcels = rng.permutation(side * side).reshape(side, side) % classes
    means = 2500 + 330 * _spectra(rng, classes, bands)
    parcel_means = means[parcels] + 90 * _spectra(rng, side**2, bands).reshape(side, side, bands)
    modes = 110 * _spectra(rng, 4, bands)
    spread = rng.uniform(0.5, 1.6, (classes, 4)).astype(np.float32)
    scene = create_raster(folder / "scene.tif", size, bands, gdal.GDT_UInt16)
    truth = create_raster(folder / "truth.tif", size, 1, gdal.GDT_Byte)
    with scene, truth:
        for top in range(0, size, STRIP):
            cells = np.ix_(
                np.arange(top, min(top + STRIP, size)) // PARCEL, np.arange(size) // PARCEL
            )
            labels = parcels[cells]
            weights = rng.standard_normal((*labels.shape, 4), np.float32) * spread[labels]
            pixels = uniform_filter(parcel_means[cells], (3, 3, 1)) + weights @ modes
            pixels += noise * rng.standard_normal(pixels.shape, np.float32)
            scene.WriteArray(pixels.clip(1, 10_000).astype(np.uint16).transpose(2, 0, 1), 0, top)
            truth.WriteArray((labels + 1).astype(np.uint8), 0, top)
    write_plots(folder / "train.gpkg", parcels[: size // PARCEL, : size // PARCEL], rng)


def write_plots(path: Path, parcels: np.ndarray, rng: np.random.Generator) -> None:
    plots = [
        (square(row * PARCEL + 20, col * PARCEL + 20, PLOT), label + 1)
        for label in range(parcels.max() + 1)
        for row, col in rng.permutation(np.argwhere(parcels == label))[:PLOTS_PER_CLASS]
    ]
    write_features(path, plots)


def write_features(path: Path, rows: list[tuple[str, int]]) -> None:
    with ogr.GetDriverByName("GPKG").CreateDataSource(str(path)) as source:
        kind = ogr.CreateGeometryFromWkt(rows[0][0]).GetGeometryType()
        layer = source.CreateLayer(path.stem, _crs(), kind)
        layer.CreateField(ogr.FieldDefn("class", ogr.OFTInteger))
        layer.StartTransaction()
        for wkt, label in rows:
            feature = ogr.Feature(layer.GetLayerDefn())
            feature.SetGeometry(ogr.CreateGeometryFromWkt(wkt))
            feature.SetField("class", label)
            layer.CreateFeature(feature)
        layer.CommitTransaction()


def _spectra(rng: np.random.Generator, count: int, bands: int) -> np.ndarray:
    """Random curves of unit scale whose neighbouring bands are correlated."""
    knots = rng.normal(size=(count, min(bands, 12) // 2 + 2))
    at = np.linspace(0, knots.shape[1] - 1, bands)
    return np.array([np.interp(at, np.arange(len(row)), row) for row in knots], np.float32)


def _crs() -> osr.SpatialReference:
    crs = osr.SpatialReference()
    crs.ImportFromEPSG(32633)
    return crs


def create_raster(
    path: Path, size: int, bands: int, kind: int, options: list[str] | None = None
) -> gdal.Dataset:
    options = options or ["TILED=YES", "BIGTIFF=IF_SAFER"]
    dataset = gdal.GetDriverByName("GTiff").Create(str(path), size, size, bands, kind, options)
    dataset.SetGeoTransform((WEST, PIXEL, 0, NORTH, 0, -PIXEL))
    dataset.SetSpatialRef(_crs())
    return dataset


def square(row: int, col: int, side: int) -> str:
    x0, y0 = WEST + col * PIXEL, NORTH - row * PIXEL
    x1, y1 = x0 + side * PIXEL, y0 - side * PIXEL
    return f"POLYGON(({x0} {y0},{x1} {y0},{x1} {y1},{x0} {y1},{x0} {y0}))"
