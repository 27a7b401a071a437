"""Time automatic classification with its default budget, and check its model of work.

Choosing should take about 30 s on two cores, and a run on a small scene less than a minute. For
each part, the seconds should be near the work that core/selection/work.py counted for it.
"""

from __future__ import annotations

import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
from osgeo import gdal

from spectracover.api import Job, train
from spectracover.benchmarks.public_splits import Split, public_splits
from spectracover.benchmarks.scenes import SCENES, scene_folder
from spectracover.core.methods.automatic.candidates import ContextTable
from spectracover.core.methods.automatic.context_trials import GraphTrial, SmoothingTrial
from spectracover.core.methods.automatic.trials import Trials

DATA = Path("../shared/data")
# What is timed, and from its arguments: the name of the part, and the work counted or allowed.
PARTS: list[tuple[type, str, Callable[..., tuple[str, float]]]] = [
    (Trials, "_try", lambda self, each, _, pixels, job: (each.method, self._work(each, pixels))),
    (Trials, "final_vote", lambda *_: ("final fit", np.nan)),
    (ContextTable, "table", lambda self, ids, *_: ("features", self.reading_work(ids))),
    (SmoothingTrial, "run", lambda self, _, scoring, most, job: ("smoothing, at most", most)),
    (GraphTrial, "held_out", lambda self, job: ("graph network", self.whole_work)),
    (GraphTrial, "final_model", lambda *_: ("graph network", 0)),
]


def cases(folder: Path) -> Iterator[tuple[str, Split]]:
    for name in ("small", "hyper"):
        made = scene_folder(SCENES, name)
        yield f"Simulated, {name}", Split([made / "scene.tif"], made / "train.gpkg", made, "class")
    if DATA.is_dir():
        yield from ((name, splits[0]) for name, splits in public_splits(DATA, folder))


def run(name: str, split: Split, output: Path) -> None:
    spent: dict[str, np.ndarray] = defaultdict(lambda: np.zeros(2))

    def timed(function: Callable[..., Any], describe: Callable[..., Any]) -> Callable[..., Any]:
        def call(*given: Any) -> Any:
            (part, work), start = describe(*given), time.perf_counter()
            result = function(*given)
            spent[part] += time.perf_counter() - start, work
            return result

        return call

    job, start = Job().quiet(), time.perf_counter()
    with ExitStack() as patches:
        for owner, method, describe in PARTS:
            patches.enter_context(
                patch.object(owner, method, timed(getattr(owner, method), describe))
            )
        model = train(split.imagery, split.training, split.field, "autoclassify", job=job)
    chosen = time.perf_counter()
    model.classify(split.imagery, output, job=job)
    print(f"{name}: choosing {chosen - start:.1f} s, mapping {time.perf_counter() - chosen:.1f} s")
    for part, (seconds, work) in spent.items():
        print(f"  {part:22} {seconds:5.1f} s for work of {work:4.1f}", flush=True)


if __name__ == "__main__":
    gdal.UseExceptions()
    with tempfile.TemporaryDirectory() as scratch:
        for case in cases(Path(scratch)):
            if case[0].startswith(tuple(sys.argv[1:]) or ""):
                run(*case, Path(scratch, "map.tif"))
