"""Find imagery against odc-stac with NumPy's median: a 10 km square of a full Sentinel-2 tile.

Both run as whole jobs, against `rustac serve` and a file server that delays each request.
`find_imagery.py PYTHON` takes a Python that has odc-stac, pystac-client and Dask.
"""

from __future__ import annotations

import argparse
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path
from typing import Any

import numpy as np

BANDS = dict.fromkeys(("B02", "B03", "B04", "B05", "B06", "B07", "B08", "B8A", "B11", "B12"), 20)
BANDS |= dict.fromkeys(("B02", "B03", "B04", "B08"), 10)
WEST, NORTH, TILE, BLOCK, CRS = 499_980, 5_100_000, 109_800, 1024, "EPSG:32633"
SQUARE = (WEST + 45_000, NORTH - 55_000, WEST + 55_000, NORTH - 45_000)
DATES = "2023-01-01", "2023-12-31"


def make_tile(path: Path, size: int, seed: int) -> int:
    """Only the blocks in and around the square are stored. Gives the bytes of those in it."""
    from osgeo import gdal

    rng, side, is_mask = np.random.default_rng(seed), TILE // size, path.stem == "SCL"
    block = BLOCK * 10 // size
    options = ["TILED=YES", f"BLOCKXSIZE={block}", f"BLOCKYSIZE={block}", "SPARSE_OK=YES"]
    options += ["COMPRESS=DEFLATE", "PREDICTOR=2", "ZLEVEL=1"]
    first, last = ((edge - WEST) // size // block for edge in SQUARE[::2])
    count, kind = (last - first + 3) * block, gdal.GDT_Byte if is_mask else gdal.GDT_UInt16
    parcels = rng.random((count // 32,) * 2, np.float32).repeat(32, 0).repeat(32, 1)
    noise = rng.integers(0, 200, parcels.shape, np.uint16)
    values = np.where(parcels < 0.3, 9, 4) if is_mask else 1200 + 3000 * parcels + noise
    with gdal.GetDriverByName("GTiff").Create(str(path), side, side, 1, kind, options) as file:
        file.SetGeoTransform((WEST, size, 0, NORTH, 0, -size))
        file.SetProjection(CRS)
        (band := file.GetRasterBand(1)).SetNoDataValue(0)
        band.WriteArray(values, (first - 1) * block, (first - 1) * block)
        file.FlushCache()
        places = [f"{x}_{y}" for x in range(first, last + 1) for y in range(first, last + 1)]
        return sum(int(band.GetMetadataItem(f"BLOCK_SIZE_{at}", "TIFF")) for at in places)


def make_items(server: Any, dates: int) -> tuple[list[Any], int]:
    """The dates share their bands' files, under other names and in another order."""
    from stac_server import COG, item_of  # type: ignore[import-not-found]

    items, touched, made = [], 0, dict[tuple[int, int], tuple[Path, int]]()
    for at in range(dates):
        (folder := server.folder / str(at)).mkdir()
        assets = {}
        for number, (name, size) in enumerate({**BANDS, "SCL": 20}.items()):
            path, key = (
                folder / f"{name}.tif",
                (size, 9 + at if name == "SCL" else (at + number) % 5),
            )
            if key in made:
                os.link(made[key][0], path)
            else:
                made[key] = path, make_tile(path, size, key[1])
            touched += made[key][1]
            stored = {"nodata": 0, "data_type": "uint8" if name == "SCL" else "uint16"}
            assets[name] = {
                "href": f"{server.url}/{at}/{name}.tif",
                "type": COG,
                "proj:shape": [TILE // size] * 2,
                "proj:transform": [size, 0, WEST, 0, -size, NORTH],
                "raster:bands": [stored],
            }
        about = {"platform": "sentinel-2a", "s2:processing_baseline": "05.09", "proj:epsg": 32633}
        day, bounds = date(2023, 4, 1) + timedelta(5 * at), (WEST, NORTH - TILE, WEST + TILE, NORTH)
        items.append(item_of(f"S2A_{at}", day, "sentinel-2-l2a", assets, bounds, **about))
        items[-1]["stac_extensions"] = [
            f"https://stac-extensions.github.io/{name}/v1.1.0/schema.json"
            for name in ("projection", "raster")
        ]
    return items, touched


def ours(url: str, output: str) -> None:
    from spectracover import api

    api.find_imagery(
        extent=SQUARE, crs=CRS, start=DATES[0], end=DATES[1], catalog=url, output=output
    )


def theirs(url: str, output: str) -> None:
    """With as many connections as ours, and the same kind of file."""
    import rasterio  # type: ignore[import-untyped]
    from odc import stac  # type: ignore[import-not-found]
    from pystac_client import Client  # type: ignore[import-not-found]

    stac.configure_rio(cloud_defaults=True)
    items = list(Client.open(url).search(datetime="/".join(DATES), limit=100).items())
    place = {"crs": CRS, "resolution": 10, "x": SQUARE[::2], "y": SQUARE[1::2]}
    cube = stac.load(items, [*BANDS, "SCL"], chunks={}, **place).compute(num_workers=16)
    hidden = np.isin(cube["SCL"].values, (0, 1, 3, 8, 9, 10))
    profile = {"crs": CRS, "transform": cube.odc.transform, "dtype": "float32", "tiled": True}
    profile |= {"compress": "deflate", "zlevel": 1, "interleave": "band"}
    with rasterio.open(output, "w", "GTiff", *hidden.shape[:0:-1], len(BANDS), **profile) as file:
        for at, name in enumerate(BANDS, 1):
            values = np.where(hidden, np.nan, cube[name].values.astype(np.float32))
            file.write(np.nanmedian(values, axis=0) * 1e-4 - 0.1, at)


def compare(python: str, dates: int, delay: float, repeats: int, folder: Path) -> None:
    sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
    from file_server import FileServer  # type: ignore[import-not-found]
    from osgeo import gdal
    from stac_server import stac_api

    gdal.UseExceptions()
    ours = {**os.environ, "SPECTRACOVER_FETCHED": str(folder / "fetched")}
    plain = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "GDAL", "PROJ"))}
    jobs = {"ours": (sys.executable, ours), "theirs": (python, plain)}
    times: dict[str, list[float]] = {name: [] for name in jobs}
    with FileServer(folder, delay) as server:
        items, touched = make_items(server, dates)
        with stac_api(folder, items) as url:
            for name in list(jobs) * repeats:
                server.reset()
                program, variables = jobs[name]
                start, used = time.perf_counter(), _processor_time()
                command = [program, __file__, "--job", name, url, str(folder / f"{name}.tif")]
                subprocess.run(command, env=variables, check=True)
                times[name].append(time.perf_counter() - start)
                print(
                    f"{name}: {times[name][-1]:.1f} s, {_processor_time() - used:.1f} s of CPU, "
                    f"{len(server.requests)} requests, {sum(server.sent) / 1e6:.1f} MB, "
                    f"{sum(server.sent) / touched:.3f} times the blocks touched",
                    flush=True,
                )
    first, second = (gdal.Open(str(folder / f"{name}.tif")).ReadAsArray() for name in jobs)
    np.testing.assert_allclose(first, second, atol=1e-6)
    ratio = statistics.median(times["theirs"]) / statistics.median(times["ours"])
    print(f"The same image, {ratio:.1f} times as fast")


def _processor_time() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def main() -> None:
    if sys.argv[1:2] == ["--job"]:
        return {"ours": ours, "theirs": theirs}[sys.argv[2]](*sys.argv[3:])
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python")
    parser.add_argument("--dates", type=int, default=12)
    parser.add_argument("--delay", type=float, default=0.05, help="seconds a request")
    parser.add_argument("--repeats", type=int, default=3)
    with tempfile.TemporaryDirectory() as folder:
        return compare(**vars(parser.parse_args()), folder=Path(folder))


if __name__ == "__main__":
    main()
