"""Time a simulated cloudy year against NumPy and scikit-learn, as whole jobs.

`series.py` runs the comparison. `series.py JOB FOLDER` is one job, in a process of its own.
"""

from __future__ import annotations

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
from datetime import date, timedelta
from pathlib import Path

import numpy as np
from osgeo import gdal

BANDS = "B02", "B03", "B04", "B05", "B06", "B07", "B08", "B8A", "B11", "B12"
CLASSES, CLOUD = 8, 0.3
OPEN_FILES = 256  # as on macOS


def make_year(folder: Path, size: int, dates: int, block: int, seed: int) -> None:
    """A compressed file for each band and date, with clouds as nodata. Pairs of classes differ
    only in when they are green."""
    from scipy.ndimage import zoom

    from spectracover.benchmarks import scenes

    rng, side = np.random.default_rng(seed), -(-size // scenes.PARCEL)
    parcels = rng.permutation(side * side).reshape(side, side) % CLASSES
    cells = np.ix_(*[np.arange(size) // scenes.PARCEL] * 2)
    soil, leaves = rng.uniform(600, 3000, (2, len(BANDS), CLASSES // 2)).repeat(2, axis=2)
    peaks = rng.uniform(130, 220, CLASSES // 2).repeat(2) + np.tile([0, 30], CLASSES // 2)
    peak, vigour = (
        peaks[parcels] + rng.normal(0, 8, parcels.shape),
        rng.normal(1, 0.1, parcels.shape),
    )
    options = ["COMPRESS=DEFLATE", "PREDICTOR=2", "NUM_THREADS=ALL_CPUS", "ZLEVEL=1"]
    options += ["TILED=YES", f"BLOCKXSIZE={block}", f"BLOCKYSIZE={block}"] if block else []
    noise = rng.standard_normal(size * size + 2**16, np.float32) * 120
    (folder / "year").mkdir(parents=True, exist_ok=True)
    for day in np.linspace(5, 355, dates).round():
        green = vigour * np.exp(-(((day - peak) / 50) ** 2))
        sky = zoom(rng.standard_normal((size // 100 + 2,) * 2, np.float32), 100, order=1)
        clear = (sky > np.quantile(sky[::20, ::20], rng.uniform(0, 2 * CLOUD)))[:size, :size]
        for at, band in enumerate(BANDS):
            mean = soil[at][parcels] + green * (leaves - soil)[at][parcels]
            grain = noise[rng.integers(2**16) :][: size * size].reshape(size, size)
            values = (mean.astype(np.float32)[cells] + grain).clip(1, 10_000).astype(
                np.uint16
            ) * clear
            path = folder / "year" / f"{date(2023, 1, 1) + timedelta(day)}_{band}.tif"
            with scenes.create_raster(path, size, 1, gdal.GDT_UInt16, options) as file:
                file.GetRasterBand(1).SetNoDataValue(0)
                file.WriteArray(values)
    with scenes.create_raster(folder / "truth.tif", size, 1, gdal.GDT_Byte) as file:
        file.WriteArray((parcels[cells] + 1).astype(np.uint8))
    scenes.write_plots(
        folder / "train.gpkg", parcels[: size // scenes.PARCEL, : size // scenes.PARCEL], rng
    )


def our_forest(folder: Path) -> None:
    from spectracover.api import train

    model = train(folder / "year", folder / "train.gpkg", "class", "randomforest")
    model.classify(folder / "year", "result.tif")


def our_context(folder: Path) -> None:
    """For its memory. It has no peer, so give it `--alone`."""
    from spectracover.api import train

    model = train(folder / "year", folder / "train.gpkg", "class", context=True)
    model.classify(folder / "year", "result.tif")


def peer_forest(folder: Path) -> None:
    """Linear gap filling from the index of the last and the next clear date, band by band."""
    from sklearn.ensemble import RandomForestClassifier

    from spectracover.benchmarks.jobs import blank_map

    cube, source = _load(folder)
    labels = blank_map(source, "", "MEM")
    gdal.Rasterize(labels, str(folder / "train.gpkg"), attribute="class")
    classes, pixels = labels.ReadAsArray().ravel(), cube.reshape(*cube.shape[:2], -1)
    forest = RandomForestClassifier(n_jobs=-1, random_state=0)
    forest.fit(_filled(pixels[..., classes > 0]), classes[classes > 0])
    parts = np.array_split(pixels, max(1, pixels.shape[2] // 2**17), axis=2)
    result = np.concatenate([forest.predict(_filled(part)) for part in parts])
    blank_map(source, "result.tif", "GTiff").WriteArray(result.reshape(cube.shape[2:]))


def _filled(values: np.ndarray) -> np.ndarray:
    count, clear = len(values), values[:, :1] > 0
    at = np.arange(count)[:, None, None]
    last = np.maximum.accumulate(np.where(clear, at, -1))
    following = np.minimum.accumulate(np.where(clear, at, count)[::-1])[::-1]
    last, following = (
        np.where(last < 0, following, last),
        np.where(following == count, last, following),
    )
    share = np.float32((at - last) / np.maximum(following - last, 1))
    before, after = (
        np.take_along_axis(values, each.clip(0, count - 1), 0).astype(np.float32)
        for each in (last, following)
    )
    return (before + share * (after - before)).reshape(-1, values.shape[2]).T


def our_median(folder: Path) -> None:
    from spectracover import api

    api.composite(folder=folder / "year", output="result.tif")


def peer_median(folder: Path) -> None:
    cube, source = _load(folder)
    size = source.RasterXSize, source.RasterYSize
    result = gdal.GetDriverByName("GTiff").Create("result.tif", *size, len(BANDS), gdal.GDT_Float32)
    for at in range(len(BANDS)):
        values = np.where(cube[:, at] == 0, np.float32("nan"), cube[:, at])
        result.GetRasterBand(at + 1).WriteArray(np.nanmedian(values, axis=0))


def _load(folder: Path) -> tuple[np.ndarray, gdal.Dataset]:
    """By date, band, row and column."""
    days = sorted({path.name[:10] for path in (folder / "year").glob("*.tif")})
    paths = [[str(folder / "year" / f"{day}_{band}.tif") for band in BANDS] for day in days]
    cube = np.array([[gdal.Open(path).ReadAsArray() for path in day] for day in paths])
    return cube, gdal.Open(paths[0][0])


def idle(folder: Path) -> None:
    import spectracover.api  # noqa: F401


def measure(job: str, folder: Path, result: Path) -> tuple[float, float]:
    """Seconds and megabytes."""
    from spectracover.benchmarks.speed import PEAK

    result.mkdir(exist_ok=True)
    command = [sys.executable, "-c", PEAK, sys.executable, __file__, job, str(folder)]
    seconds, peak = subprocess.check_output(command, cwd=result, text=True).split()[-2:]
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def _quality(task: str, folder: Path, results: list[Path]) -> str:
    found = [gdal.Open(str(each / "result.tif")).ReadAsArray() for each in results]
    if task == "median":
        return "equal" if np.array_equal(found[0], found[1], equal_nan=True) else "DIFFERENT"
    truth = gdal.Open(str(folder / "truth.tif")).ReadAsArray()
    return " and ".join(f"{(each == truth).mean():.1%}" for each in found) + " right"


def main() -> None:
    from spectracover.benchmarks.scenes import SCENES

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tasks", nargs="*", default=["forest", "median"])
    for name, default in {"size": 2000, "dates": 24, "block": 512, "seed": 1, "repeats": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--alone", action="store_true", help="leave out the other tools")
    given = parser.parse_args()
    recipe = given.size, given.dates, given.block, given.seed
    folder = SCENES / "year-{}-{}-{}-{}".format(*recipe)
    if not (folder / "train.gpkg").exists():
        make_year(folder, *recipe)
    with tempfile.TemporaryDirectory() as scratch:
        base = measure("idle", folder, Path(scratch))[1]
        for task in given.tasks:
            jobs = [f"our_{task}", f"peer_{task}"][: 2 - given.alone]
            results = [Path(scratch, job) for job in jobs]
            rounds = [list(map(measure, jobs, [folder] * 2, results)) for _ in range(given.repeats)]
            times = [[*map(statistics.median, zip(*runs))] for runs in zip(*rounds)]
            cells = [f"{job} {s:.1f} s, {mb - base:.0f} MB" for job, (s, mb) in zip(jobs, times)]
            if not given.alone:
                cells += [f"{times[1][0] / times[0][0]:.1f}×", _quality(task, folder, results)]
            print(*cells, sep="; ", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    if sys.argv[1:] and not sys.argv[1].startswith("-"):
        resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES, OPEN_FILES))
        globals()[sys.argv[1]](Path(sys.argv[2]))
    else:
        main()
