"""Graph attention on held-out public labels, whole and with each of its parts taken out.

Prints a table for docs/performance.md. Give words to run only the rows whose names hold them.
"""

from __future__ import annotations

import argparse
import tempfile
import time
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal

from spectracover import inputs
from spectracover.benchmarks.public_splits import (
    Split,
    further_splits,
    public_splits,
    scene_classes,
)
from spectracover.core.job import Job
from spectracover.core.methods.comparison import Reference
from spectracover.core.methods.graph.method import GraphAttention
from spectracover.core.methods.training import train_on_imagery
from spectracover.core.model.feature_rasters import learnable
from spectracover.core.model.training import read_training

JOB = Job().quiet()
VARIANTS: dict[str, dict[str, Any]] = {
    "Default": {},
    "No attention": {"attention": False},
    "No interactions": {"interactions": False},
    "No unlabelled nodes": {"semi_supervised": False},
    "Nodes alone": {"pixel_weight": 0},
    "Pixels alone": {"pixel_weight": 1, "steps": 10},
}


def measure(split: Split, seed: int, variants: list[str]) -> tuple[list[float], float]:
    """The accuracy of each variant and of position alone, and the longest run in seconds."""
    bands = inputs.as_stack([str(path) for path in split.imagery], JOB)
    imagery = learnable(bands, JOB)
    known, unseen = (inputs.as_labels(str(path), split.field, None, None) for path in split[1:3])
    training = read_training(imagery, known, seed, JOB)
    test = Reference.read(unseen, training, seed, JOB)
    results, longest = [], 0.0
    for name in variants:
        start = time.perf_counter()
        model = train_on_imagery(GraphAttention(**VARIANTS[name]), imagery, known, seed, JOB)
        classes = scene_classes(model, bands, JOB)
        longest = max(longest, time.perf_counter() - start)
        results.append(classes.ravel()[test.labelled.samples.pixels.ids])
    results.append(test.position_classes(training))
    return [100 * test.scorer.share_right(test.as_judged(each)) for each in results], longest


def print_row(name: str, splits: list[Split], given: argparse.Namespace) -> None:
    """Means over the splits and seeds, with the range of the default's mean over the seeds."""
    runs = [[measure(each, seed, given.variants) for each in splits] for seed in range(given.seeds)]
    by_seed = np.mean([[figures for figures, _ in row] for row in runs], axis=1)
    cells = [f"{each:.1f}" for each in by_seed.mean(axis=0)]
    if given.seeds > 1:
        cells[0] += f" ({by_seed[:, 0].min():.1f}–{by_seed[:, 0].max():.1f})"
    timing = f" {max(seconds for row in runs for _, seconds in row):.1f} s" if given.time else ""
    print(f"| {name} | {' | '.join(cells)} |{timing}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--seeds", type=int, default=1, help="how many, counting from 0")
    parser.add_argument("--variants", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--time", action="store_true", help="add the longest training and mapping")
    given = parser.parse_args()
    columns = ["Data and what is held out", *given.variants, "Position alone"]
    print(f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|")
    with tempfile.TemporaryDirectory() as folder:
        sets = (each(given.data, Path(folder)) for each in (public_splits, further_splits))
        for name, splits in chain(*sets):
            if any(word in name for word in given.words):
                print_row(name, splits, given)


if __name__ == "__main__":
    gdal.UseExceptions()
    main()
