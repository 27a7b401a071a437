"""Time `reclassify` on a simulated map of a full tile, against copying it with GDAL."""

import tempfile
import time
from pathlib import Path

import numpy as np
from osgeo import gdal

from spectracover import api

SIDE, PATCH = 10_980, 6
OPTIONS = ["TILED=YES", "COMPRESS=DEFLATE", "ZLEVEL=1"]


def write_tile(path: str) -> None:
    patches = np.random.default_rng(0).integers(1, 12, (SIDE // PATCH,) * 2, np.uint8)
    driver = gdal.GetDriverByName("GTiff")
    with driver.Create(path, SIDE, SIDE, 1, gdal.GDT_Byte, OPTIONS) as dataset:
        dataset.SetGeoTransform((500_000, 10, 0, 5_000_000, 0, -10))
        dataset.SetProjection("EPSG:32633")
        for at, row in enumerate(patches):
            dataset.WriteArray(np.tile(10 * row.repeat(PATCH), (PATCH, 1)), 0, at * PATCH)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, gdal.ExceptionMgr():
        tile, copy, recoded = (str(Path(folder, f"{name}.tif")) for name in "abc")
        write_tile(tile)
        jobs = {
            "copy": lambda: gdal.Translate(copy, tile, creationOptions=OPTIONS).Close(),
            "reclassify": lambda: api.reclassify(tile, {10: "forest", 20: "forest"}, recoded),
        }
        for name, job in jobs.items():
            wall, cpu = time.perf_counter(), time.process_time()
            job()
            wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
            print(f"{name}: {wall:.2f} s, {cpu:.2f} s of CPU")


if __name__ == "__main__":
    main()
