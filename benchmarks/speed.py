"""Time each classifier against other tools, as whole jobs in their own processes."""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal

from spectracover.benchmarks.scenes import RECIPES, SCENES, scene_folder

JOBS = Path(__file__).with_name("jobs.py")
ORFEO = ["orfeo"] if Path("/usr/bin/otbcli_ImageClassifier").exists() else []
CASE_SECONDS = 45  # for all the rounds of one case, unless the first takes longer
# A small launcher reports the peak, because a child of this large process would inherit its size.
PEAK = (
    "import resource, subprocess, sys, time; start = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True);"
    "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Case(NamedTuple):
    """The peers run the first of the methods."""

    scene: str
    targets: dict[str, int]  # by method: times faster than the fastest peer
    peers: Sequence[str] = ("scikit_learn",)


CASES = [
    Case("large", {"maximumlikelihood": 10}, ["scikit_learn", "spectral_python"]),
    Case("tile", {"maximumlikelihood": 15}),
    Case("hyper", {"maximumlikelihood": 3}),
    Case("large", {"mahalanobis": 5}, ["scikit_learn", "spectral_python"]),
    Case("large", {"minimumdistance": 5}),
    Case("large", {"spectralangle": 25}, ["spectral_python"]),
    Case("large", {"neuralnetwork": 6}),
    Case("large", {"kmeans": 4}),
    Case("small", {"nearestneighbors": 20}, ["scikit_learn", *ORFEO]),
    Case("small", {"supportvectormachine": 10}, ["scikit_learn", *ORFEO]),
    Case("small", {"randomforest": 2, "extratrees": 3}, ["scikit_learn", *ORFEO]),
    Case("large", {"randomforest": 6, "autoclassify": 2}),
]


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    accuracy: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB, {self.accuracy:.1%}"


def measure(tool: str, method: str, scene: Path) -> Timing:
    command = [sys.executable, "-c", PEAK, sys.executable, str(JOBS), tool, method, str(scene)]
    # Every tool may cache its bytecode, as it would for a user.
    variables = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
        if done.returncode:
            sys.exit(f"{tool} failed:\n{done.stderr}")
        mapped, truth = (
            gdal.Open(f).ReadAsArray() for f in (f"{folder}/map.tif", scene / "truth.tif")
        )
    if method == "kmeans":  # a cluster counts as the class that most of its pixels have
        overlaps = np.bincount((256 * mapped.astype(np.uint16) + truth).ravel(), minlength=256**2)
        mapped = overlaps.reshape(256, 256).argmax(axis=1).astype(truth.dtype)[mapped]
    *_, seconds, peak = done.stdout.split()
    megabytes = int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    return Timing(float(seconds), megabytes, (mapped == truth).mean())


def medians(
    jobs: list[tuple[str, str]], peers: list[tuple[str, str]], scene: Path, repeats: int
) -> dict[tuple[str, str], Timing]:
    """For pairs of a tool and a method, which take turns so that a slow spell hits them alike.

    After the first round only the fastest peer goes on, and long jobs get fewer rounds.
    """
    runs = {job: [measure(*job, scene)] for job in jobs + peers}
    jobs = jobs + sorted(peers, key=runs.__getitem__)[:1]
    rounds = min(repeats, int(CASE_SECONDS / sum(runs[job][0].seconds for job in jobs)))
    for job in jobs * (rounds - 1):
        runs[job].append(measure(*job, scene))
    return {job: Timing(*map(statistics.median, zip(*runs[job]))) for job in jobs}


def rows(case: Case, methods: list[str], scene: Path, repeats: int) -> Iterator[list[str]]:
    jobs = [("copy", ""), *(("api", method) for method in methods)]
    peers = [(peer, next(iter(case.targets))) for peer in case.peers]
    times = medians(jobs, peers, scene, repeats)
    for method in methods:
        ours = times["api", method]
        cells = [method, case.scene, str(ours), f"{times['copy', ''].seconds:.2f} s"]
        for peer in times.keys() & peers:
            ratio = times[peer].seconds / ours.seconds
            cells += [f"{peer[0]}: {times[peer]}", f"{ratio:.1f}×", f"{case.targets[method]}×"]
        yield cells


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", help="algorithm ids; all by default")
    parser.add_argument("--repeats", type=int, default=5, help="at most")
    parser.add_argument("--scene", choices=RECIPES, help="use this scene for every method")
    parser.add_argument("--seed", type=int, help="make the scenes from another seed")
    parser.add_argument("--alone", action="store_true", help="leave out the other tools")
    arguments = parser.parse_args()
    print("| Method | Scene | API | Read and write | Fastest peer | Ratio | Target |")
    print("|---" * 7 + "|")
    done = set()
    for case in CASES:
        name, seed = arguments.scene or case.scene, arguments.seed
        wanted = arguments.methods or case.targets
        methods = [each for each in case.targets if each in wanted and (each, name) not in done]
        if not methods:
            continue
        done |= {(each, name) for each in methods}
        if seed is None:
            scene = scene_folder(SCENES, name)
        else:
            scene = scene_folder(SCENES, f"{name}-{seed}", RECIPES[name]._replace(seed=seed))
        case = case._replace(scene=name, peers=() if arguments.alone else case.peers)
        for cells in rows(case, methods, scene, arguments.repeats):
            print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    main()
