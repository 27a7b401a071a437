"""Overall accuracy on the public data sets, with each kind of context at its suggested setting."""

from __future__ import annotations

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from osgeo import gdal

from spectracover.api import Job, assess, train
from spectracover.benchmarks.public_splits import Split, public_splits
from spectracover.core.tools.segmentation import WeightedBands, segment
from spectracover.inputs import as_stack

SCALE = 8  # the fields in these scenes are only some pixels wide
QUIET = Job().quiet()


def ways(segments: Path) -> dict[str, dict[str, Any]]:
    return {
        "Pixels": {},
        "Smoothing 6": {"smoothing": 6},
        "Context 6, 30": {"context": (6, 30)},
        "Vote": {"segments": segments},
        "Statistics": {"segments": segments, "objects": "statistics"},
    }


def accuracies(split: Split, method: str, folder: Path) -> list[float]:
    imagery, training, test, field = split
    segments, path, found = folder / "segments.tif", folder / "map.tif", []
    segment([WeightedBands(as_stack(imagery, QUIET))], SCALE, segments, 0, QUIET)
    for options in ways(segments).values():
        train(imagery, training, field, method, job=QUIET, **options).classify(
            imagery, path, job=QUIET
        )
        found.append(assess(path, test, field, design="counts", job=QUIET).overall_accuracy)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public data sets")
    parser.add_argument("--method", default="supportvectormachine")
    arguments, titles = parser.parse_args(), ["Data and split", *ways(Path())]
    print("|", " | ".join(titles), "|\n" + "|---" * len(titles) + "|")
    with TemporaryDirectory() as folder:
        for name, splits in public_splits(arguments.data, Path(folder)):
            means = np.mean([accuracies(s, arguments.method, Path(folder)) for s in splits], axis=0)
            print(f"| {name} |", " | ".join(f"{100 * mean:.1f}" for mean in means), "|", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    main()
