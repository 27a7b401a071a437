"""A STAC API by `rustac serve` on the loopback address, and items like the public catalogues'."""

import json
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import numpy as np
import pytest
from helpers import crs_of, gdal_errors, write_raster
from osgeo import osr

WEST, NORTH, SIDE, CRS = 500_000, 5_001_280, 128, 32633
COG = "image/tiff; application=geotiff; profile=cloud-optimized"
TILED = ["TILED=YES", "BLOCKXSIZE=32", "BLOCKYSIZE=32", "COMPRESS=DEFLATE"]
# Earth Search's key, the Planetary Computer's, and the pixel size.
SENTINEL = [("blue", "B02", 10), ("red", "B04", 10), ("nir", "B08", 10), ("swir16", "B11", 20)]
CLEAR, CLOUD = 4, 9


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def stac_api(folder, items):
    if not shutil.which("rustac"):
        pytest.skip("rustac is not installed")
    (path := folder / "items.json").write_text(json.dumps(saved(items)))
    port = free_port()
    command = ["rustac", "serve", path, "--addr", f"127.0.0.1:{port}"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        try:
            while process.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.02)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


def saved(items):
    return {"type": "FeatureCollection", "features": list(items)}


@gdal_errors()
def degrees(points, crs=CRS):
    moved = osr.CoordinateTransformation(crs_of(crs), crs_of(4326)).TransformPoints(points)
    return [list(point[:2]) for point in moved]


def item_of(id, day, collection, assets, bounds, crs=CRS, **properties):
    west, south, east, north = bounds
    ring = degrees([(west, south), (east, south), (east, north), (west, north), (west, south)], crs)
    return {
        "type": "Feature",
        "stac_version": "1.0.0",
        "id": id,
        "collection": collection,
        "geometry": {"type": "Polygon", "coordinates": [ring]},
        "bbox": [*np.min(ring, axis=0).tolist(), *np.max(ring, axis=0).tolist()],
        "properties": {"datetime": f"{day}T10:00:00Z", "eo:cloud_cover": 10, **properties},
        "assets": assets,
        "links": [],
    }


def asset_of(server, name, values, size, corner=(WEST, NORTH), crs=CRS, **more):
    (path := server.folder / name).parent.mkdir(exist_ok=True)
    write_raster(path, values, (corner[0], size, 0, corner[1], 0, -size), crs, TILED)
    return {"href": f"{server.url}/{name}", "type": COG, **more}


def sentinel_item(server, id, day, seed, style="c1", shift=1000, west=WEST, sky=None, **properties):
    """An item, and its reflectance with NaN for clouds. `shift` is in its files' numbers."""
    rng, assets, planes = np.random.default_rng(seed), {}, []
    sky = rng.random((SIDE // 8,) * 2).repeat(4, 0).repeat(4, 1) < 0.3 if sky is None else sky
    for key, name, size in SENTINEL:
        values = rng.integers(100, 4000, (SIDE * 10 // size,) * 2, np.uint16)
        about = {"eo:bands": [{"name": key if style == "old" else name, "common_name": key}]}
        if style != "planetary":
            about["raster:bands"] = [{"nodata": 0, "scale": 1e-4, "offset": -0.1}]
        asset = asset_of(server, f"{id}/{name}.tif", values + shift, size, (west, NORTH), **about)
        assets[name if style == "planetary" else key] = asset
        assets[f"{key}-jp2"] = {**asset, "href": f"s3://bucket/{name}.jp2", "type": "image/jp2"}
        planes.append(values.repeat(size // 10, 0).repeat(size // 10, 1) / 1e4)
    codes = np.where(sky, CLOUD, CLEAR).astype(np.uint8)
    scl = asset_of(server, f"{id}/SCL.tif", codes, 20, (west, NORTH))
    assets["SCL" if style == "planetary" else "scl"] = scl
    colours = [{"name": name} for name in ("B04", "B03", "B02")]
    assets["visual"] = {"href": f"{server.url}/TCI.tif", "type": COG, "eo:bands": colours}
    properties = {"platform": "sentinel-2a", "s2:processing_baseline": "05.09", **properties}
    bounds = west, NORTH - 10 * SIDE, west + 10 * SIDE, NORTH
    item = item_of(id, day, "sentinel-2-l2a", assets, bounds, **properties)
    return item, np.where(sky.repeat(2, 0).repeat(2, 1), np.nan, planes)
