"""Accuracy on a real time series, within a year and on the other: `other_year.py DATA_FOLDER`."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

import numpy as np
from osgeo import gdal
from scipy.ndimage import binary_dilation

from spectracover import api

SQUARE, GAP, YEARS = 25, 3, ("2016", "2017")


def scores(folder: Path, scratch: Path, method: str, side: int, seed: int = 0) -> dict[str, float]:
    """Trained on one colour of a checkerboard and tested on the other, by the years of each."""
    series, source = folder / "ndvi_masked.tif", gdal.Open(str(folder / "labels.tif"))
    labels, (rows, cols) = (
        source.ReadAsArray(),
        np.indices((source.RasterYSize, source.RasterXSize)),
    )
    trained = (rows // SQUARE + cols // SQUARE) % 2 == side
    tested = ~binary_dilation(trained, np.ones((3, 3)), GAP) & (labels > 0)
    with gdal.GetDriverByName("GTiff").CreateCopy(str(scratch / "train.tif"), source) as copy:
        copy.WriteArray(labels * trained)
    days = [band["description"] for band in gdal.Info(str(series), format="json")["bands"]]
    bands = {
        year: [at for at, day in enumerate(days, 1) if day.startswith(year)]
        for year in ("", *YEARS)
    }
    found = {}
    for year in bands:
        model = api.train(
            series, scratch / "train.tif", method=method, bands=bands[year], seed=seed
        )
        for other in YEARS if year else ("",):
            model.classify(series, scratch / "map.tif", bands=bands[other])
            mapped = gdal.Open(str(scratch / "map.tif")).ReadAsArray()
            found[f"{year} on {other}" if year else "all"] = float(
                (mapped == labels)[tested].mean()
            )
    return found


if __name__ == "__main__":
    gdal.UseExceptions()
    for method in sys.argv[2:] or ["randomforest"]:
        for side in (0, 1):
            with tempfile.TemporaryDirectory() as scratch:
                found = scores(Path(sys.argv[1], "slovenia-series"), Path(scratch), method, side)
            print(method, side, *(f"{name} {value:.1%}" for name, value in found.items()), sep="; ")
