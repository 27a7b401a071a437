"""Automatic classification against scikit-learn's default forest, on held-out public labels.

Prints a table for docs/performance.md. Give words to run only the rows whose names hold them.
"""

from __future__ import annotations

import argparse
import tempfile
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal
from sklearn.ensemble import RandomForestClassifier

from spectracover import inputs
from spectracover.api import train
from spectracover.benchmarks.public_splits import (
    Split,
    further_splits,
    public_splits,
    scene_classes,
)
from spectracover.core.features.filters import box_sums
from spectracover.core.job import Job
from spectracover.core.methods.automatic.method import AutoClassify
from spectracover.core.methods.comparison import Reference
from spectracover.core.methods.training import train_on_imagery
from spectracover.core.model.feature_rasters import learnable
from spectracover.core.model.training import read_training

JOB = Job(info=lambda text: None, warn=lambda text: None)
WIDTHS = 3, 9  # pixels, under which a feature is narrow
COLUMNS = ["Automatic", "Forest", "Claimed", "From", "To"]
COLUMNS += [f"Under {width}{who}" for width in WIDTHS for who in ("", ", forest")]


def accuracies(split: Split, seed: int) -> list[float]:
    bands = inputs.as_stack([str(path) for path in split.imagery], JOB)
    imagery = learnable(bands, JOB)
    known, unseen = (inputs.as_labels(str(path), split.field) for path in split[1:3])
    training = read_training(imagery, known, seed, JOB)
    test = Reference.read(unseen, training, seed, JOB)
    pixels, tested = training.samples.pixels, test.labelled.samples.pixels
    model = train_on_imagery(AutoClassify(), imagery, known, seed, JOB)
    forest = RandomForestClassifier(random_state=seed, n_jobs=-1).fit(pixels.values, pixels.classes)
    results = scene_classes(model, bands, JOB).ravel()[tested.ids], forest.predict(tested.values)
    figures = [test.scorer.share_right(test.as_judged(each)) for each in results]
    figures += claimed(model.record)
    for width in WIDTHS:
        narrow = test.scorer.only(narrow_pixels(split, imagery.grid.whole.shape, width)[tested.ids])
        judged = (test.as_judged(each) for each in results)
        figures += [narrow.share_right(each) if narrow.unit_count else np.nan for each in judged]
    return figures


def narrow_pixels(split: Split, shape: tuple[int, int], width: int) -> np.ndarray:
    """Those of features under `width` pixels wide. Only a label raster on this grid gives any."""
    narrow = np.zeros(shape, bool)
    codes = gdal.Open(str(split.test)).ReadAsArray() if split.test.suffix == ".tif" else narrow
    for code in np.unique(codes[codes > 0]) if codes.shape == shape else ():
        cores = box_sums(((codes != code) & (codes > 0)).astype(np.uint8), width // 2) == 0
        narrow |= (codes == code) & (box_sums(cores.astype(np.uint8), width // 2) == 0)
    return narrow.ravel()


def claimed(record: dict[str, Any]) -> list[float]:
    return [record["cross_validated_accuracy"][key] for key in ("value", "low", "high")]


def statlog(folder: Path, seed: int) -> list[float]:
    known, unseen = (
        np.loadtxt(folder / name, str, delimiter=",", skiprows=1)
        for name in ("train.csv", "test.csv")
    )
    values, labels = known[:, :-1].astype(float), known[:, -1]
    ours = train(values, labels, method="autoclassify", seed=seed, job=JOB)
    forest = RandomForestClassifier(random_state=seed, n_jobs=-1).fit(values, labels)
    first, second = (
        (each.predict(unseen[:, :-1].astype(float)) == unseen[:, -1]).mean()
        for each in (ours, forest)
    )
    return [first, second, *claimed(ours.record), *[np.nan] * (2 * len(WIDTHS))]


def print_row(name: str, figures: list[float]) -> None:
    cells = ("" if np.isnan(each) else f"{100 * each:.1f}" for each in figures)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--deal", type=int, default=0, help="split the labels in another way")
    parser.add_argument("--verbose", action="store_true", help="print each split")
    given = parser.parse_args()
    print(f"| Data and what is held out | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")
    with tempfile.TemporaryDirectory() as folder:
        sets = (
            each(given.data, Path(folder), given.deal) for each in (public_splits, further_splits)
        )
        for name, splits in chain(*sets):
            if any(word in name for word in given.words):
                each = [accuracies(split, given.seed) for split in splits]
                for number, figures in enumerate(each if given.verbose else ()):
                    print_row(f"- split {number}", figures)
                print_row(name, np.mean(each, axis=0).tolist())
    if not given.deal and any(word in (name := "Statlog, test rows") for word in given.words):
        print_row(name, statlog(given.data / "statlog-landsat", given.seed))


if __name__ == "__main__":
    gdal.UseExceptions()
    main()
