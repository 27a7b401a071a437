"""Time and peak memory of the algorithms for indices, water, change and areas.

Each runs in a process of its own on a simulated scene. QGIS's start is left out of both figures.
"""

from __future__ import annotations

import argparse
import multiprocessing
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

from spectracover.benchmarks.scenes import RECIPES, SCENES, scene_folder
from spectracover.benchmarks.water import run
from spectracover.scripts.headless import start_qgis

ROLES = "ultrablue=1, blue=2, green=3, red=4, nir=6, swir1=9, swir2=10"


def jobs(folder: Path, out: Path) -> dict[str, dict[str, Any]]:
    scene, truth = str(folder / "scene.tif"), str(folder / "truth.tif")
    imagery = {"INPUT": scene, "BAND_ROLES": ROLES}
    raster, table = {"OUTPUT": out / "out.tif"}, {"OUTPUT": out / "out.csv"}
    return {
        "spectralindices": {**imagery, "INDICES": [0], **raster},
        "mapwater": {**imagery, **raster},
        "comparewaterindices": {**imagery, "REFERENCE_RASTER": truth, "WATER_CLASS": "1", **table},
        "landcoverchange": {"INPUTS": [truth] * 3, **raster},
        "spectralchange": {"BEFORE": scene, "AFTER": scene, **raster},
        "updatemap": {
            "INPUT": truth,
            "NEW": truth,
            **raster,
            "OUTPUT_PROBABILITIES": out / "p.tif",
        },
        "classareas": {"INPUT": truth, **table},
        "classcover": {"INPUT": truth, **raster, "OUTPUT_CSV": out / "points.csv"},
    }


def measure(algorithm: str, parameters: dict[str, Any]) -> tuple[float, float]:
    start_qgis()
    before, start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, time.perf_counter()
    run(algorithm, **parameters)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return time.perf_counter() - start, (peak - before) / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scene", choices=[n for n in RECIPES if n != "tiny"], default="large")
    folder = scene_folder(SCENES, parser.parse_args().scene)
    with tempfile.TemporaryDirectory() as out:
        for algorithm, parameters in jobs(folder, Path(out)).items():
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                seconds, megabytes = process.submit(measure, algorithm, parameters).result()
            print(f"{algorithm}: {megabytes:.0f} MB, {seconds:.2f} s", flush=True)


if __name__ == "__main__":
    main()
