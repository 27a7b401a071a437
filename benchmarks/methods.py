"""Overall accuracy of every per-pixel method, with default settings, on public data."""

from __future__ import annotations

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from spectracover.api import Job, assess, train
from spectracover.core.classifiers.registry import PIXEL_CLASSIFIERS

QUIET = Job().quiet()


def accuracies(method: str, data: Path, output: Path) -> list[float]:
    training, test = (
        np.loadtxt(data / "statlog-landsat" / name, str, delimiter=",", skiprows=1)
        for name in ("train.csv", "test.csv")
    )
    model = train(training[:, :-1], training[:, -1], method=method, job=QUIET)
    found = [float((model.predict(test[:, :-1]) == test[:, -1]).mean())]
    pines, carolina = data / "indian-pines", data / "nc-landsat7"
    split = [pines / "splits" / f"random30_0_{half}.tif" for half in ("train", "test")]
    shapes = [carolina / f"landsat96_{kind}.shp" for kind in ("polygons", "points")]
    for imagery, (labels, reference), field, design in (
        ([pines / "indian_pines_corrected.tif"], split, None, "counts"),
        (sorted(carolina.glob("lsat7_*.tif")), shapes, "id", "stratified"),
    ):
        train(imagery, labels, field, method, job=QUIET).classify(imagery, output, job=QUIET)
        found.append(assess(output, reference, field, design=design, job=QUIET).overall_accuracy)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of the public data sets")
    data = parser.parse_args().data
    print("| Method | Statlog | Indian Pines | North Carolina |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for method in PIXEL_CLASSIFIERS:
            cells = (
                f"{100 * each:.1f}" for each in accuracies(method, data, Path(folder, "m.tif"))
            )
            print(f"| `{method}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
