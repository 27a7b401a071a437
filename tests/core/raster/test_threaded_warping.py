"""GDAL 3.10.2 frees what it later uses, if a thread that has reprojected ends."""

import os
import subprocess
import sys

from osgeo import gdal

# Each run has a thread of its own, as in the toolbox.
RUNS = """
import sys
from concurrent.futures import ThreadPoolExecutor
from spectracover.api import stack_bands, train
def run():
    imagery = [sys.argv[1], "degrees.tif"]
    for given in (imagery, stack_bands(imagery, "stack.vrt")):
        train(given, sys.argv[2], "class", "minimumdistance").classify(given, "map.tif")
for _ in range(8):
    with ThreadPoolExecutor(1) as thread:
        thread.submit(run).result()
"""


def test_rasters_in_two_crss_are_mapped_by_one_thread_after_another(scene):
    gdal.Warp("degrees.tif", str(scene.image), dstSRS="EPSG:4326").Close()
    spoil_freed_memory = {**os.environ, "MALLOC_PERTURB_": "165"}
    command = [sys.executable, "-c", RUNS, scene.image, scene.training]
    subprocess.run(command, env=spoil_freed_memory, check=True)
