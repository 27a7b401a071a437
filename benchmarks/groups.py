"""Maximum likelihood on broad classes: trained on them whole, and on their sub-classes apart."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from spectracover.api import train, training_pixels
from spectracover.benchmarks.public_splits import Split, public_splits
from spectracover.core.job import Job
from spectracover.core.table import Table

# By the first word of a set's name: the labels of each group.
GROUPS: dict[str, dict[str, list[object]]] = {
    "North": {"developed": [1], "open land": [2, 3, 4, 7], "forest": [5], "water": [6]},
    "Amazon": {
        "forest": ["forest"],
        "not forest": ["cleared", "fallen_dry", "water", "village", "dryout"],
    },
    "Indian": {
        "corn": [2, 3, 4],
        "soybeans": [10, 11, 12],
        "grass and fodder": [1, 5, 6, 7, 8],
        "cereals": [9, 13],
        "woods": [14],
        "built": [15, 16],
    },
    "Dubai": {"built": [1, 3], "not built": [2, 4, 5]},
    "Potsdam,": {"sealed": [1, 2], "vegetation": [3, 4], "soil": [5], "water": [6]},
}
QUIET = Job().quiet()


def accuracies(split: Split, groups: Mapping[str, list[object]]) -> list[float]:
    """Overall and then as the mean of the groups, each trained whole and then trained apart."""
    group_of = {label: name for name, labels in groups.items() for label in labels}
    known, test = (
        training_pixels(split.imagery, labels, split.field, job=QUIET)
        for labels in (split.training, split.test)
    )
    unseen = ~np.isin(test["x"] + 1j * test["y"], known["x"] + 1j * known["y"])
    kept: Any = {name: column[unseen] for name, column in test.items()}
    places = zip(*(known[name].tolist() for name in ("x", "y", "class")))
    rows = [(x, y, str(label), group_of[label]) for x, y, label in places]
    points = Table({"x": float, "y": float, "class": str, "group": str}, rows)
    truth = np.array([group_of[label] for label in kept["class"].tolist()])
    models = (
        train(split.imagery, points, field, group_field="group", job=QUIET)
        for field in ("group", "class")
    )
    rights = [model.predict(kept) == truth for model in models]
    balanced = [np.mean([each[truth == name].mean() for name in set(truth)]) for each in rights]
    return [float(each) for each in (*map(np.mean, rights), *balanced)]


def aerial_splits(data: Path) -> Iterator[tuple[str, list[Split]]]:
    """Small squares, as a user would draw them, against the wall-to-wall labels."""
    for place in ("city", "coast", "lake"):
        stem = data / "aerial" / f"dubai_{place}"
        draws = (Path(f"{stem}_training.gpkg|layername=draw{at}") for at in range(2))
        image, test = Path(f"{stem}.tif"), Path(f"{stem}_labels.tif")
        yield f"Dubai {place}, squares", [Split([image], each, test, "class") for each in draws]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    print("| Labels | Overall: whole | apart | Mean of groups: whole | apart |")
    data = parser.parse_args().data
    with tempfile.TemporaryDirectory() as folder:
        for name, splits in (*public_splits(data, Path(folder)), *aerial_splits(data)):
            if groups := GROUPS.get(name.split()[0]):
                figures = np.mean([accuracies(each, groups) for each in splits], axis=0)
                print(f"| {name} |", *(f"{each:.1%} |" for each in figures))


if __name__ == "__main__":
    main()
