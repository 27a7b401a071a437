"""Time and memory of graph attention on simulated scenes of several sizes."""

from __future__ import annotations

import argparse
import subprocess
import sys

from osgeo import gdal

from spectracover.benchmarks.scenes import RECIPES, SCENES, scene_folder
from spectracover.benchmarks.speed import PEAK

STEPS = (
    "train('scene.tif', 'train.gpkg', 'class', 'graphattention').save('graph.scmodel')",
    "load_model('graph.scmodel').classify('scene.tif', 'graph.tif')",
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", default=["small", "large"], help=", ".join(RECIPES))
    print("| Scene | Training | Mapping |\n|---|---|---|")
    for name in parser.parse_args().scenes:
        folder, cells = scene_folder(SCENES, name), []
        for step in STEPS:
            job = [sys.executable, "-c", f"from spectracover.api import load_model, train; {step}"]
            report = subprocess.check_output([sys.executable, "-c", PEAK, *job], cwd=folder)
            seconds, peak = map(float, report.split()[-2:])
            megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
            cells.append(f"{seconds:.1f} s, {megabytes:.0f} MB")
        size, bands = RECIPES[name][:2]
        print(f"| {size:,} × {size:,} × {bands} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    main()
