"""How often the 95% intervals hold the truth under each design, on a simulated map.

Every repeat draws a real sample from the map's file, labels it from the truth and assesses it.
"""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
from osgeo import gdal, ogr
from scipy.ndimage import gaussian_filter

from spectracover.benchmarks.scenes import NORTH, PIXEL, WEST, create_raster, square
from spectracover.core.accuracy.assessment import assess_map
from spectracover.core.accuracy.declared_design import Declaration
from spectracover.core.accuracy.sampling import draw_sample
from spectracover.core.job import Job
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.bands import Band
from spectracover.core.raster.vectors.features import Feature, Features
from spectracover.core.samples.feature_labels import LabelledFeatures

SIDE, PLOT, PLOTS, POINTS = 600, 6, 150, 600
PREFERENCE = np.array([0.6, 0.4, 0, -0.5, -1.1])  # gives classes of about 40% down to 3%
QUIET = Job(info=lambda text: None, warn=lambda text: None, threads=1)


def simulate(rng: np.random.Generator) -> list[np.ndarray]:
    """The true classes, and two maps whose errors come in patches."""

    def fields(smoothing: float) -> np.ndarray:
        noise = gaussian_filter(
            rng.normal(size=(len(PREFERENCE), SIDE, SIDE)), (0, smoothing, smoothing)
        )
        return noise / noise.std()

    # One class in each plot, so that plots can serve as reference polygons.
    scores = (
        fields(10)[:, ::PLOT, ::PLOT].repeat(PLOT, 1).repeat(PLOT, 2) + PREFERENCE[:, None, None]
    )
    return [(scores + error * fields(2)).argmax(axis=0) + 1 for error in (0, 0.35, 0.5)]


def true_figures(mapped: np.ndarray, truth: np.ndarray) -> np.ndarray:
    """Overall accuracy, then the user's accuracies, producer's accuracies and area shares."""
    size = len(PREFERENCE)
    matrix = np.bincount(((mapped - 1) * size + truth - 1).ravel()).reshape(size, size) / truth.size
    hits = matrix.diagonal()
    return np.r_[
        hits.sum(), hits / matrix.sum(axis=1), hits / matrix.sum(axis=0), matrix.sum(axis=0)
    ]


def points(
    band: Band, truth: np.ndarray, seed: int, design: str, avoid: Features | None = None
) -> Features:
    table = draw_sample(band, avoid, QUIET, seed=seed, design=design, sample_size=POINTS).points
    rows = []
    for number, (values, wkb) in enumerate(zip(table.rows, table.geometries)):
        x, y = ogr.CreateGeometryFromWkb(wkb).GetPoint_2D()
        label = int(truth[int((NORTH - y) / PIXEL), int((x - WEST) / PIXEL)])
        rows.append(Feature(number, wkb, dict(zip(table.columns, values), reference=label)))
    return Features("points", table.crs, list(table.columns), rows)


def in_the_east(sample: Features) -> Features:
    middle = WEST + PIXEL * SIDE / 2
    rows = [row for row in sample.rows if ogr.CreateGeometryFromWkb(row.wkb).GetX() > middle]
    return replace(sample, rows=rows)


def repeated(sample: Features) -> Features:
    """Nine rows for each point, and nothing but their pixel to link them."""
    return replace(sample, rows=[*sample.rows] * 9, fields=["reference", "stratum", "stratum_size"])


def plots(truth: np.ndarray, seed: int) -> Features:
    chosen = np.random.default_rng(seed).choice((SIDE // PLOT) ** 2, PLOTS, replace=False)
    rows = [
        Feature(
            0,
            ogr.CreateGeometryFromWkt(square(row, col, PLOT)).ExportToWkb(),
            {"reference": int(truth[row, col])},
        )
        for row, col in PLOT * np.transpose(np.divmod(chosen, SIDE // PLOT))
    ]
    return Features("plots", "", ["reference"], rows)


def coverage(
    band: Band, expected: np.ndarray, draw: Callable[[int], Features], design: str, repeats: int
) -> list[float]:
    """The share of intervals that hold the truth, among those that were given, for each kind."""
    held = []
    for seed in range(repeats):
        result = assess_map(
            band, LabelledFeatures(draw(seed), "reference"), Declaration(design), [], QUIET
        )
        kinds = ("users", "producers", "share")
        figures = [result.overall, *(getattr(c, kind) for kind in kinds for c in result.classes)]
        _, _, low, high = np.transpose(figures)
        held.append(np.where(np.isnan(low), np.nan, (low <= expected) & (expected <= high)))
    parts = np.split(np.array(held), 1 + len(PREFERENCE) * np.arange(3), axis=1)
    return [np.nan if np.isnan(part).all() else float(np.nanmean(part)) for part in parts]


def main(folder: Path, repeats: int, only: str) -> None:
    truth, mapped, other = simulate(np.random.default_rng(0))
    east = np.s_[:, SIDE // 2 :]
    maps = {
        "map.tif": mapped,
        "other.tif": other,
        "east.tif": mapped * (np.arange(SIDE) >= SIDE // 2),
    }
    for name, classes in maps.items():
        with create_raster(folder / name, SIDE, 1, gdal.GDT_Byte) as dataset:
            dataset.GetRasterBand(1).SetNoDataValue(0)
            dataset.WriteArray(classes)
    [band], [other_band], [east_band] = (read_bands(folder / name) for name in maps)

    def stratified(seed: int, source: Band = band, avoid: Features | None = None) -> Features:
        return points(source, truth, seed, "stratified random", avoid)

    cases: dict[str, tuple[Callable[[int], Features], str]] = {
        "Stratified": (stratified, "automatic"),
        "Stratified by another map": (lambda s: stratified(s, other_band), "automatic"),
        "Simple random": (lambda s: points(band, truth, s, "simple random"), "automatic"),
        "Systematic": (lambda s: points(band, truth, s, "systematic"), "automatic"),
        "Stratified and declared so": (stratified, "stratified"),
        "Simple random, plain counts": (
            lambda s: points(band, truth, s, "simple random"),
            "counts",
        ),
        "Random polygons": (lambda s: plots(truth, s), "automatic"),
        "Sample clipped with its map": (lambda s: in_the_east(stratified(s)), "automatic"),
        "Sample of another map, both clipped": (
            lambda s: in_the_east(stratified(s, other_band)),
            "automatic",
        ),
        "Sample that avoids 150 plots": (
            lambda s: stratified(s, avoid=plots(truth, 0)),
            "automatic",
        ),
        "Sample with weights alone": (
            lambda s: replace(stratified(s), fields=["reference", "weight"]),
            "automatic",
        ),
        "Sample with nine rows a pixel": (lambda s: repeated(stratified(s)), "automatic"),
    }
    print("| Design | Overall accuracy | User's | Producer's | Areas |\n|---|---|---|---|---|")
    for name, (draw, design) in cases.items():
        if not name.startswith(only):
            continue
        assessed, part = (east_band, east) if "clipped" in name else (band, np.s_[:, :])
        shares = coverage(assessed, true_figures(mapped[part], truth[part]), draw, design, repeats)
        print("|", " | ".join([name, *(f"{share:.1%}" for share in shares)]), "|", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=1000)
    parser.add_argument("--only", default="", help="the start of the names of the rows to run")
    gdal.UseExceptions()
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), **vars(parser.parse_args()))
