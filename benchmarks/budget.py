"""Time automatic classification with its default budget. Give words to run only some scenes."""

from __future__ import annotations

import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from osgeo import gdal

from spectracover.api import Job, train
from spectracover.benchmarks.public_splits import Split, public_splits
from spectracover.benchmarks.scenes import SCENES, scene_folder

DATA = Path("../shared/data")


def cases(folder: Path) -> Iterator[tuple[str, Split]]:
    for name in ("small", "large", "hyper"):
        made = scene_folder(SCENES, name)
        yield f"Simulated, {name}", Split([made / "scene.tif"], made / "train.gpkg", made, "class")
    if DATA.is_dir():
        yield from ((name, splits[0]) for name, splits in public_splits(DATA, folder))


def run(name: str, split: Split, output: Path) -> None:
    job, start = Job().quiet(), time.perf_counter()
    model = train(split.imagery, split.training, split.field, "autoclassify", job=job)
    chosen = time.perf_counter()
    model.classify(split.imagery, output, job=job)
    print(f"{name}: choosing {chosen - start:.1f} s, mapping {time.perf_counter() - chosen:.1f} s")
    print(f"  {model.record['choice']}", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    with tempfile.TemporaryDirectory() as scratch:
        for case in cases(Path(scratch)):
            if case[0].startswith(tuple(sys.argv[1:]) or ""):
                run(*case, Path(scratch, "map.tif"))
