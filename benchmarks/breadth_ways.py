"""One job of `breadth.py`, in a process of its own: `breadth_ways.py WAY ALGORITHM PARAMETERS`.

It prints the seconds, the megabytes above the idle process and the seconds of CPU time. Each way
imports only what it needs, before the clock starts.
"""

from __future__ import annotations

import importlib
import json
import re
import resource
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

Parameters = dict[str, Any]
Run = Callable[..., object]


def rasters_in(given: Parameters) -> list[str]:
    inputs = [value for name, value in given.items() if not name.startswith("OUTPUT")]
    paths = [str(each) for value in inputs for each in (value if type(value) is list else [value])]
    paths += map(str, Path(given["FOLDER"]).rglob("*")) if "FOLDER" in given else []
    return sorted({path for path in paths if path.endswith((".tif", ".jp2", ".vrt"))})


def by_floor(algorithm: str, given: Parameters) -> Run:
    from osgeo import gdal, gdal_array  # noqa: F401

    def read() -> None:
        for path in rasters_in(given):
            with gdal.config_option("GTIFF_DIRECT_IO", "YES"), gdal.Open(path) as dataset:
                width, height = dataset.RasterXSize, dataset.RasterYSize
                step = max(dataset.GetRasterBand(1).GetBlockSize()[1], 256)
                for top in range(0, height, step):
                    dataset.ReadAsArray(0, top, width, min(step, height - top))
                    dataset.FlushCache()

    gdal.UseExceptions()
    return read


def by_api(algorithm: str, given: Parameters) -> Run:
    from spectracover import api
    from spectracover.core.operations.registry import OPERATIONS

    function = getattr(api, OPERATIONS[algorithm].name)
    return partial(function, **{name.lower(): value for name, value in given.items()})


def by_model(algorithm: str, given: Parameters) -> Run:
    """For a classifier: the API's `train`, and then its model's `classify`."""
    from spectracover.api import train

    imagery = [given["INPUT"], *given["EXTRA_INPUTS"]]
    labels = given.get("TRAINING") or given["TRAINING_RASTER"], given.get("CLASS_FIELD")
    return lambda: train(imagery, *labels, algorithm).classify(imagery, given["OUTPUT"])


def by_processing(algorithm: str, given: Parameters) -> Run:
    from spectracover.scripts.headless import start_qgis

    start_qgis()
    import processing

    return partial(processing.run, f"spectracover:{algorithm}", given)


def by_one_thread(algorithm: str, given: Parameters) -> Run:
    """`processing.run` under a thread limit, to show by the cores used whether it is kept."""
    run = by_processing(algorithm, given)
    context = importlib.import_module("qgis.core").QgsProcessingContext()
    context.setMaximumThreads(1)
    return partial(run, context=context)


def by_task(algorithm: str, given: Parameters) -> Run:
    from qgis.PyQt.QtCore import QEventLoop

    from spectracover.scripts.headless import start_qgis
    from spectracover.ui.background import AlgorithmWorker

    start_qgis()

    def run() -> None:
        loop, done, errors = QEventLoop(), [], []  # type: ignore[var-annotated]
        worker = AlgorithmWorker(loop)
        worker.failed.connect(errors.append)
        worker.busy.connect(lambda busy: busy or loop.quit())
        worker.start(algorithm, given, lambda results, feedback: done.append(results))
        if worker.is_busy:
            loop.exec()
        if not done:
            sys.exit(errors[0] if errors else "The task failed.")

    return run


def by_qgis_process(algorithm: str, given: Parameters) -> Run:
    """Without parameters, it only starts and stops, which `breadth.py` takes off the others."""
    name = f"spectracover:{algorithm}"
    command = ["qgis_process", *(["run", name, "-"] if given else ["help", name])]
    return lambda: subprocess.run(command, input=json.dumps({"inputs": given}).encode(), check=True)


def _megabytes(entry: str) -> float:
    """From Linux, since getrusage would count the parent's peak too."""
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{entry}:\s*(\d+)", status)[0]) / 1024


def main(way: str, algorithm: str, parameters: str) -> None:
    run = globals()[f"by_{way}"](algorithm, json.loads(parameters))
    idle, start, cpu = _megabytes("VmRSS"), time.perf_counter(), time.process_time()
    run()
    seconds, peak = time.perf_counter() - start, _megabytes("VmHWM") - idle
    cpu = time.process_time() - cpu
    if way == "qgis_process":
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        peak, cpu = usage.ru_maxrss / 1024, usage.ru_utime + usage.ru_stime
    print(f"\n{seconds} {peak} {cpu}")


if __name__ == "__main__":
    main(*sys.argv[1:])
