"""Automatic classification against scikit-learn's default forest, on held-out public labels.

Prints the table in docs/choosing.md. Give words to run only the rows whose names hold them.
"""

from __future__ import annotations

import argparse
import tempfile
from pathlib import Path

import numpy as np
from osgeo import gdal
from sklearn.ensemble import RandomForestClassifier

from spectracover import inputs
from spectracover.api import train
from spectracover.benchmarks.public_splits import Split, public_splits, scene_classes
from spectracover.core.job import Job
from spectracover.core.methods.automatic.method import AutoClassify
from spectracover.core.methods.comparison import Reference
from spectracover.core.model.training import read_training

JOB = Job(info=lambda text: None, warn=lambda text: None)
COLUMNS = ("Automatic", "Without context", "Default forest", "Position alone", "Reported")


def accuracies(split: Split, seed: int, verbose: bool) -> list[float]:
    imagery = inputs.as_stack([str(path) for path in split.imagery], JOB)
    known, unseen = (inputs.as_labels(str(path), split.field, None, None) for path in split[1:3])
    training = read_training(imagery, known, seed, JOB)
    test = Reference.read(unseen, training, seed, JOB)
    pixels, tested = training.samples.pixels, test.labelled.samples.pixels
    models = [AutoClassify(context=each).train(imagery, known, seed, JOB) for each in (True, False)]
    maps = [scene_classes(model, imagery, JOB) for model in models]
    results = [each.ravel()[tested.ids] for each in maps]
    forest = RandomForestClassifier(random_state=seed, n_jobs=-1).fit(pixels.values, pixels.classes)
    results += [forest.predict(tested.values), test.position_classes(training)]
    figures = [test.scorer.share_right(test.as_judged(each)) for each in results]
    if verbose:
        print(f"  {split.training.name} {np.round(figures, 3)}: {models[0].record['choice']}")
    return [*figures, models[0].record["cross_validated_accuracy"]["value"]]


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
    return [first, first, second, np.nan, ours.record["cross_validated_accuracy"]["value"]]


def print_row(name: str, figures: list[float]) -> None:
    cells = ("" if np.isnan(each) else f"{100 * each:.1f}" for each in figures)
    print(f"| {name} | {' | '.join(cells)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", default=[""])
    parser.add_argument("--data", type=Path, default=Path("../shared/data"))
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--verbose", action="store_true", help="print each split and its choice")
    given = parser.parse_args()
    print(f"| Data and what is held out | {' | '.join(COLUMNS)} |\n{'|---' * (len(COLUMNS) + 1)}|")
    with tempfile.TemporaryDirectory() as folder:
        for name, splits in public_splits(given.data, Path(folder)):
            if any(word in name for word in given.words):
                each = [accuracies(split, given.seed, given.verbose) for split in splits]
                print_row(name, np.mean(each, axis=0).tolist())
    if any(word in (name := "Statlog, test rows") for word in given.words):
        print_row(name, statlog(given.data / "statlog-landsat", given.seed))


if __name__ == "__main__":
    gdal.UseExceptions()
    main()
