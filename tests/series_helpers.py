"""A simulated year of three classes: an early crop, a late crop and bare ground."""

from datetime import date, timedelta
from pathlib import Path

import numpy as np
from helpers import box, write_raster, write_vector

SIZE, NAMES = 30, ["B02", "B03", "B04", "B08"]
TRUTH = np.repeat([[1, 2, 3]], 10, axis=1).repeat(SIZE, axis=0)


def days_of(start, count, step):
    return [date.fromisoformat(start) + timedelta(step * at) for at in range(count)]


def year_of(days, cloud=0.2, seed=0, peaks=(150, 220)):
    """By date, band, row and column, with 0 under clouds. The crops differ only in their timing."""
    random, found = np.random.default_rng(seed), []
    for day in days:
        apart = (day.timetuple().tm_yday - np.array([*peaks, 0]) + 182) % 365 - 182
        green = (np.exp(-((apart / 45) ** 2)) * [1, 1, 0])[TRUTH - 1]
        bands = np.multiply.outer([-400, -200, -1100, 2500], green)
        bands += np.reshape([900, 1200, 1500, 2000], (4, 1, 1)) + random.normal(0, 40, bands.shape)
        found.append(bands * (random.random(TRUTH.shape) >= cloud))
    return np.array(found).astype("u2")


def files_for(days, cube, folder="year", **more):
    """A file for each date."""
    Path(folder).mkdir(exist_ok=True)
    more = {"Description": NAMES, "NoDataValue": 0, **more}
    return [write_raster(f"{folder}/S2_{d:%Y%m%d}.tif", v, **more) for d, v in zip(days, cube)]


def training():
    rows = [(box(10 * at + 1, row, 8, 4), at + 1) for at in range(3) for row in (1, 12, 24)]
    return (
        Path("train.gpkg").absolute()
        if Path("train.gpkg").exists()
        else write_vector("train.gpkg", rows)
    )
