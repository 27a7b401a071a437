"""Time every algorithm in each way that users call it, on simulated inputs. It needs Linux.

Each job runs in a fresh process. Starting Python or QGIS is left out of both the time and the
memory. The floor is GDAL reading all of the job's input rasters once, with its defaults. Every
algorithm runs on the plain input; the other variants go to maximum likelihood, or to those named.
"""

from __future__ import annotations

import argparse
import json
import os
import signal
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path
from typing import NamedTuple

from osgeo import gdal
from qgis.core import QgsApplication

import spectracover
from spectracover.benchmarks import breadth_ways
from spectracover.benchmarks.breadth_inputs import SIDES, VARIANTS, Inputs
from spectracover.benchmarks.breadth_jobs import JOBS, TIMED_APART, Parameters
from spectracover.scripts.headless import start_qgis

WAYS = ["api", "processing", "qgis_process", "task"]
FAILED = "FAILED"


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    cpu_seconds: float

    def __str__(self) -> str:
        cores = self.cpu_seconds / max(self.seconds, 0.001)
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB, {cores:.1f} cores"


def launch(way: str, algorithm: str, given: Parameters, limit: float) -> Timing | str:
    """Or a few words on why there is no timing."""
    with tempfile.TemporaryDirectory() as folder:
        given = {k: f"{folder}/{v}" if k.startswith("OUTPUT") else v for k, v in given.items()}
        command = [sys.executable, "-m", breadth_ways.__name__, way, algorithm, json.dumps(given)]
        pipe = subprocess.PIPE
        with subprocess.Popen(
            command, stdout=pipe, stderr=pipe, text=True, start_new_session=True
        ) as process:
            try:
                printed, errors = process.communicate(timeout=limit)
            except subprocess.TimeoutExpired:
                return f"over {limit:g} s"
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)
    if process.returncode:
        print(f"{algorithm} through {way}:\n{errors[-1500:]}", file=sys.stderr)
        return FAILED
    return Timing(*map(float, printed.split()[-3:]))


@cache
def enable_plugin() -> None:
    """For `qgis_process`, in the temporary profile of `start_qgis`."""
    os.environ["QGIS_PLUGINPATH"] = str(Path(spectracover.__file__).parents[1])
    enable = ["qgis_process", "plugins", "enable", "spectracover"]
    subprocess.run(enable, check=True, capture_output=True, timeout=120)


def idle_qgis_process() -> Timing:
    """Taken anew for each job, because it drifts by more than a small job takes."""
    enable_plugin()
    idle = launch("qgis_process", "classareas", {}, 120)
    return idle if isinstance(idle, Timing) else sys.exit("qgis_process does not start.")


@cache
def floor(rasters: tuple[str, ...], limit: float) -> str:
    timing: Timing | str = "–"
    for _ in range(2 * bool(rasters)):  # the first read only brings the files into memory
        timing = launch("floor", "", {"INPUTS": rasters}, limit)
    return f"{timing.seconds:.2f} s" if isinstance(timing, Timing) else timing


def measure(way: str, algorithm: str, given: Parameters, limit: float) -> Timing | str:
    idle = idle_qgis_process() if way == "qgis_process" else Timing(0, 0, 0)
    timing = launch(way, algorithm, given, limit)
    if isinstance(timing, Timing):
        return Timing(*(max(whole - start, 0) for whole, start in zip(timing, idle)))
    return timing


def medians(algorithm: str, given: Parameters, asked: argparse.Namespace) -> Iterator[str]:
    """The ways take turns, so that a slow spell of the machine hits them alike."""
    rounds = [
        [measure(way, algorithm, given, asked.limit) for way in asked.way]
        for _ in range(asked.repeats)
    ]
    for runs in zip(*rounds):
        excuses = [run for run in runs if isinstance(run, str)]
        yield excuses[0] if excuses else str(Timing(*map(statistics.median, zip(*runs))))


def check_every_algorithm_has_a_job() -> None:
    provider = QgsApplication.processingRegistry().providerById("spectracover")
    if odd := {algorithm.name() for algorithm in provider.algorithms()} ^ {*JOBS, *TIMED_APART}:
        sys.exit(f"The toolbox and JOBS in breadth_jobs.py differ in: {', '.join(sorted(odd))}.")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("algorithms", nargs="*", help="algorithm ids; all by default")
    parser.add_argument("--way", nargs="+", choices=[*WAYS, "one_thread", "model"], default=WAYS)
    parser.add_argument("--size", nargs="+", choices=SIDES, default=["small", "large"])
    parser.add_argument("--variant", nargs="+", choices=VARIANTS, default=VARIANTS)
    parser.add_argument("--limit", type=float, default=90, help="seconds for each process")
    parser.add_argument("--repeats", type=int, default=1)
    arguments = parser.parse_args()
    if unknown := set(arguments.algorithms) - set(JOBS):
        parser.error(f"no such algorithm: {', '.join(unknown)}")
    return arguments


def main() -> None:
    asked, failed = parse_arguments(), False
    start_qgis()
    check_every_algorithm_has_a_job()
    print("| Algorithm | Size | Input | Floor |", " | ".join(asked.way), "|")
    print("|---" * (4 + len(asked.way)) + "|")
    for variant in asked.variant:
        algorithms = asked.algorithms or (JOBS if variant == "plain" else ["maximumlikelihood"])
        for algorithm, size in product(algorithms, asked.size):
            given = JOBS[algorithm](Inputs(size, variant))
            cells = [floor(tuple(breadth_ways.rasters_in(given)), asked.limit)]
            cells += medians(algorithm, given, asked)
            print("|", " | ".join([algorithm, size, variant, *cells]), "|", flush=True)
            failed |= FAILED in cells
    sys.exit(failed)


if __name__ == "__main__":
    gdal.UseExceptions()
    main()
