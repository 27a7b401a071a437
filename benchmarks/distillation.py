"""What distillation does to the automatic choice's accuracy, on held-out public labels.

Only large scenes are distilled, so it is forced here. As on those, the graph network is left out.
"""

from __future__ import annotations

import sys
import tempfile
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from osgeo import gdal

from spectracover import inputs
from spectracover.benchmarks.choosing import JOB, print_row
from spectracover.benchmarks.public_splits import (
    Split,
    further_splits,
    public_splits,
    scene_classes,
)
from spectracover.core.methods.automatic import search
from spectracover.core.methods.automatic.method import AutoClassify
from spectracover.core.methods.comparison import Reference
from spectracover.core.methods.training import train_on_imagery
from spectracover.core.model.feature_rasters import learnable
from spectracover.core.model.training import read_training

FEWEST_PIXELS = 150_000  # the patches would cover the whole of a smaller scene several times


def accuracies(split: Split) -> list[float] | None:
    """Overall, and the mean of the classes' recalls: of the vote, and distilled."""
    bands = inputs.as_stack([str(path) for path in split.imagery], JOB)
    if bands.grid.whole.size < FEWEST_PIXELS:
        return None
    imagery = learnable(bands, JOB)
    known, unseen = (inputs.as_labels(str(path), split.field) for path in split[1:3])
    test = Reference.read(unseen, read_training(imagery, known, 0, JOB), 0, JOB)
    model, scorer = train_on_imagery(AutoClassify(), imagery, known, 0, JOB), test.scorer
    results = [
        test.as_judged(scene_classes(each, bands, JOB).ravel()[test.labelled.samples.pixels.ids])
        for each in (replace(model, members=model.teachers or model.members), model)
    ]
    classes = [scorer.only(scorer.truth == each) for each in np.unique(scorer.truth)]
    recalls = [float(np.mean([each.share_right(result) for each in classes])) for result in results]
    return [*map(scorer.share_right, results), *recalls]


if __name__ == "__main__":
    gdal.UseExceptions()
    search.MAPPING_SHARE = search.GRAPH_SHARE = 0
    print("| Data | Vote | Distilled | Mean recall: vote | Distilled |", "|---" * 5 + "|", sep="\n")
    with tempfile.TemporaryDirectory() as folder:
        sets = (each(Path(sys.argv[1]), Path(folder)) for each in (public_splits, further_splits))
        rows = []
        for name, splits in chain(*sets):
            for figures in filter(None, map(accuracies, splits)):
                print_row(name, figures)
                rows.append(figures)
    print_row("Mean", np.mean(rows, axis=0).tolist())
