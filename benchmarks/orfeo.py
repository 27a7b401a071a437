"""Time `contextfeatures` and `segment` against the system's Orfeo ToolBox, as whole jobs.

The jobs serve the same ends by other algorithms, so their results are not equal:

smoothing     Ten noise-adjusted components, and each smoothed within edges over 6 and 30 pixels.
              Orfeo's diffusion moves one pixel in each of its 30 iterations, and so smooths less.
statistics    Four components, and their statistics in a square of 11. Ours are the mean and the
              deviation; Orfeo also gives skewness and kurtosis.
texture       Co-occurrence texture in a square of 11. Ours is four measures over four directions
              and 32 levels of brightness; Orfeo's is eight over one direction and 8 levels.
segmentation  A raster of objects. Orfeo's watershed is quicker than its default, mean shift, and
              holds the whole scene in memory. Ours merges superpixels, window by window.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from osgeo import gdal

from spectracover.benchmarks.scenes import RECIPES, SCENES, scene_folder
from spectracover.benchmarks.speed import ORFEO, PEAK

COMPONENTS = """otbcli_DimensionalityReduction -in "$0" -out c.tif -method napca \
    -method.napca.radiusx 1 -method.napca.radiusy 1"""
JOBS = {  # our function and its options, and Orfeo's commands
    "smoothing": (
        "context_features",
        "",
        f"""{COMPONENTS}
        otbcli_Smoothing -in c.tif -out near.tif -type anidif -type.anidif.nbiter 6
        otbcli_Smoothing -in near.tif -out far.tif -type anidif -type.anidif.nbiter 24""",
    ),
    "statistics": (
        "context_features",
        "components=4, filters=0, statistics=5",
        f"""{COMPONENTS} -nbcomp 4
        for n in 1 2 3 4; do
            otbcli_LocalStatisticExtraction -in c.tif -channel $n -radius 5 -out $n.tif
        done""",
    ),
    "texture": (
        "context_features",
        "components=1, filters=0, texture=5",
        """otbcli_HaralickTextureExtraction -in "$0" -out out.tif -parameters.xrad 5 \
            -parameters.yrad 5 -parameters.max 4000""",
    ),
    "segmentation": (
        "segment",
        "",
        'otbcli_Segmentation -in "$0" -filter watershed -mode raster -mode.raster.out o.tif uint32',
    ),
}


def commands(job: str, scene: Path) -> list[list[str]]:
    """Ours, and Orfeo's where it is installed, kept clear of this environment's GDAL and PROJ."""
    function, options, script = JOBS[job]
    call = f"api.{function}(input=sys.argv[1], output='out.tif', {options})"
    ours = [sys.executable, "-c", f"import sys; from spectracover import api; {call}", str(scene)]
    theirs = ["env", "-i", "PATH=/usr/bin:/bin", "sh", "-ec", script, str(scene)]
    return [ours, theirs] if ORFEO else [ours]


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds and megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        launch = [sys.executable, "-c", PEAK, *command]
        done = subprocess.run(launch, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        sys.exit(done.stdout + done.stderr)
    seconds, peak = done.stdout.split()[-2:]
    return float(seconds), int(peak) / 2**10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--job", nargs="+", choices=JOBS, default=JOBS)
    parser.add_argument("--scene", choices=RECIPES, default="small")
    parser.add_argument("--repeats", type=int, default=3)
    asked = parser.parse_args()
    scene = scene_folder(SCENES, asked.scene) / "scene.tif"
    print("| Job | Ours | Orfeo ToolBox | Ratio |\n|---|---|---|---|")
    for job in asked.job:
        rounds = [list(map(measure, commands(job, scene))) for _ in range(asked.repeats)]
        medians = [list(map(statistics.median, zip(*runs))) for runs in zip(*rounds)]
        cells = [f"{seconds:.2f} s, {megabytes:.0f} MB" for seconds, megabytes in medians]
        cells += [f"{medians[1][0] / medians[0][0]:.1f}×"] if ORFEO else ["not installed", "–"]
        print("|", " | ".join([job, *cells]), "|", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # a user's Python caches its bytecode
    main()
