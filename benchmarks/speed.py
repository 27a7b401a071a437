"""Time each classifier against other tools, as whole jobs in their own processes."""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from osgeo import gdal

from spectracover.benchmarks.scenes import RECIPES, SCENES, scene_folder

JOBS = Path(__file__).with_name("jobs.py")
ORFEO = ["orfeo"] if Path("/usr/bin/otbcli_ImageClassifier").exists() else []
# A small launcher reports the peak, because a child of this large process would inherit its size.
PEAK = (
    "import resource, subprocess, sys, time; start = time.perf_counter();"
    "subprocess.run(sys.argv[1:], check=True);"
    "print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)


class Case(NamedTuple):
    method: str
    scene: str
    target: int  # times faster than the fastest peer
    peers: list[str]


CASES = [
    Case("maximumlikelihood", "large", 10, ["scikit_learn", "spectral_python"]),
    Case("mahalanobis", "large", 4, ["scikit_learn", "spectral_python"]),
    Case("minimumdistance", "large", 4, ["scikit_learn"]),
    Case("spectralangle", "large", 15, ["spectral_python"]),
    Case("neuralnetwork", "large", 3, ["scikit_learn"]),
    Case("nearestneighbors", "small", 6, ["scikit_learn", *ORFEO]),
    Case("supportvectormachine", "small", 6, ["scikit_learn", *ORFEO]),
    Case("randomforest", "small", 2, ["scikit_learn", *ORFEO]),
    Case("kmeans", "large", 4, ["scikit_learn"]),
    Case("maximumlikelihood", "hyper", 3, ["scikit_learn"]),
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
    *inner, seconds, peak = done.stdout.split()
    megabytes = int(peak) / (2**20 if sys.platform == "darwin" else 2**10)
    return Timing(
        float(inner[-1] if tool == "processing" else seconds), megabytes, (mapped == truth).mean()
    )


def medians(tools: list[str], method: str, scene: Path, repeats: int) -> dict[str, Timing]:
    """The tools take turns, so that a slow spell of the machine hits them alike."""
    rounds = [[measure(tool, method, scene) for tool in tools] for _ in range(repeats)]
    return {t: Timing(*map(statistics.median, zip(*runs))) for t, runs in zip(tools, zip(*rounds))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("methods", nargs="*", help="algorithm ids; all by default")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--scene", choices=RECIPES, help="use this scene for every method")
    parser.add_argument("--alone", action="store_true", help="leave out the other tools")
    arguments = parser.parse_args()
    cases = [case for case in CASES if case.method in (arguments.methods or [case.method])]
    if arguments.scene:
        cases = [case._replace(scene=arguments.scene) for case in cases if case.scene != "hyper"]
    print(
        "| Method | Scene | API | `processing.run` | Read and write | Fastest peer | Ratio | "
        "Target |"
    )
    print("|---" * 8 + "|")
    for method, scene, target, peers in cases:
        peers = [] if arguments.alone else peers
        folder = scene_folder(SCENES, scene)
        times = medians(["api", "processing", "copy", *peers], method, folder, arguments.repeats)
        cells = [method, scene, str(times["api"]), f"{times['processing'].seconds:.2f} s"]
        cells.append(f"{times['copy'].seconds:.2f} s")
        if peers:
            best = min(peers, key=times.__getitem__)
            ratio = times[best].seconds / times["api"].seconds
            cells += [f"{best}: {times[best]}", f"{ratio:.1f}×", f"{target}×"]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    main()
