"""How often the 95% intervals hold the truth in zones, declared designs and planned samples.

The strata and their points are those that the sampling design plans on the map's files. The repeats
are drawn from arrays, which makes thousands of them cheap.
"""

from __future__ import annotations

import argparse
import re
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal, ogr
from scipy.ndimage import gaussian_filter

from spectracover.api import assess
from spectracover.benchmarks.intervals import QUIET
from spectracover.benchmarks.scenes import NORTH, PIXEL, WEST, create_raster, square, write_features
from spectracover.core.accuracy import agreement, planning
from spectracover.core.accuracy.accuracy import class_proportions, overall_proportion
from spectracover.core.accuracy.estimator import Estimator
from spectracover.core.accuracy.probabilities import probability_quality
from spectracover.core.accuracy.sampling import SamplePlan
from spectracover.core.accuracy.sharpening import split_strata
from spectracover.core.accuracy.splits import ByCertainty
from spectracover.core.accuracy.units import Design, SampleUnits
from spectracover.core.accuracy.zones import estimate_zones
from spectracover.core.legend import LandClass
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.vectors.features import Feature, Features
from spectracover.core.raster.zoning import Zoning

SIDE, PLOT, POINTS = 600, 5, 600
PREFERENCE = np.array([0.6, 0.3, -0.3, -1.5])  # the last class covers about 1%
CLASSES = len(PREFERENCE)
USERS, PRODUCERS, _, SHARES = zip(*map(class_proportions, range(CLASSES)))
WANTED = [overall_proportion, *USERS, *PRODUCERS, *SHARES]
Drawn = tuple[np.ndarray, Design, "np.ndarray | None"]  # pixels, their design and their plots
Draw = Callable[[np.random.Generator], Drawn]


class World:
    """The truth is drawn from the class probabilities, in patches, so they are fair."""

    def __init__(self, folder: Path) -> None:
        rng, self.folder = np.random.default_rng(0), folder

        def fields(smoothing: float) -> np.ndarray:
            noise = gaussian_filter(
                rng.normal(size=(CLASSES, SIDE, SIDE)), (0, smoothing, smoothing)
            )
            return (noise / noise.std()).reshape(CLASSES, -1)

        scores = 5 * (fields(10) + PREFERENCE[:, None])
        ranks = fields(3).argsort(axis=1).argsort(axis=1)
        self.truth = (scores - np.log(-np.log((ranks + 0.5) / SIDE**2))).argmax(axis=0)
        self.mapped, self.other = scores.argmax(axis=0), (scores + 2 * fields(4)).argmax(axis=0)
        self.fair = np.exp(scores) / np.exp(scores).sum(axis=0)
        self.useless = self.fair[:, rng.permutation(SIDE**2)]
        [self.band] = self.bands("map", self.mapped + 1, gdal.GDT_Byte)
        corners = [(row, col) for row in (0, 200, 400) for col in (0, 200, 400)]
        shapes = [ogr.CreateGeometryFromWkt(square(*each, 200)).ExportToWkb() for each in corners]
        zones = Features("zones", "", [], [Feature(*each, {}) for each in enumerate(shapes)])
        self.zoning = Zoning(zones, "", self.band)
        self.zones = self.zoning.on_top(self.band.source.grid.whole)

    def bands(self, name: str, values: np.ndarray, kind: int = gdal.GDT_Float32) -> Any:
        planes = values.reshape(-1, SIDE, SIDE)
        with create_raster(self.folder / f"{name}.tif", SIDE, len(planes), kind) as dataset:
            dataset.WriteArray(planes)
        return read_bands(self.folder / f"{name}.tif")

    def figures(self, where: Any = slice(None)) -> np.ndarray:
        """The true values of WANTED."""
        pairs = (each(self.mapped[where], self.truth[where]) for each in WANTED)
        return np.array([y.sum() / x.sum() if x.any() else np.nan for y, x in pairs])

    def stratified(self, strata: np.ndarray, counts: np.ndarray, nested: bool = True) -> Draw:
        _, firsts, strata = np.unique(strata, return_index=True, return_inverse=True)
        homes = [np.flatnonzero(strata == at) for at in range(len(firsts))]
        sizes = np.bincount(strata) * 1.0
        classes = self.mapped[firsts] if nested else None

        def draw(rng: np.random.Generator, counts: np.ndarray = counts[counts > 0]) -> Drawn:
            ids = np.concatenate([rng.choice(*each, replace=False) for each in zip(homes, counts)])
            names = [""] * len(sizes)
            return ids, Design("", strata[ids], sizes, names, classes, sizes, hectares=True), None

        return draw

    def planned(self, **options: Any) -> Draw:
        plan = SamplePlan(self.band, None, QUIET, **options)
        return self.stratified(plan.frame.strata_at(np.arange(SIDE**2), QUIET), plan.counts)

    def plots(self, rng: np.random.Generator, count: int, strata: int = 1) -> Drawn:
        """Of 25 points. Any strata are strips, the first of which has twice the plots."""
        across, shares = SIDE // PLOT, np.r_[2, np.ones(strata - 1)] / (strata + 1)
        size = across**2 // strata
        chosen = [at * size + rng.choice(size, round(count * shares[at])) for at in range(strata)]
        rows, cols = np.divmod(np.concatenate(chosen), across)
        offsets = np.add.outer(SIDE * np.arange(PLOT), np.arange(PLOT)).ravel()
        ids = np.add.outer(PLOT * (rows * SIDE + cols), offsets).ravel()
        design = Design(
            "", ids * strata // SIDE**2, np.full(strata, SIDE**2 / strata), declared=True
        )
        return ids, design, np.arange(len(ids)) // PLOT**2

    def weighted(self) -> Draw:
        """Each pixel has its own chance, up to five times another's."""
        chances = 1 + 4 * (1 - self.fair.max(axis=0)) ** 0.5 / 0.75**0.5
        ends = chances.cumsum()

        def draw(rng: np.random.Generator) -> Drawn:
            ids = np.searchsorted(ends, rng.uniform(0, ends[-1], POINTS))
            design = Design("", 0 * ids, np.array([SIDE**2.0]), weights=1 / chances[ids])
            return ids, replace(design, declared=True, estimated_sizes=True), None

        return draw

    def sharpened(self, probabilities: np.ndarray) -> Draw:
        parts, plain = (
            np.searchsorted(ByCertainty.LIMITS, probabilities.max(axis=0)),
            self.planned(sample_size=POINTS),
        )
        areas = np.bincount(self.mapped * 3 + parts).reshape(-1, 3) * 1.0

        def draw(rng: np.random.Generator) -> Drawn:
            ids, design, _ = plain(rng)
            return ids, split_strata(design, areas, parts[ids]), None

        return draw

    def topped_up(self) -> Draw:
        """The labels of 300 points steer 600 more, for the rare class's area."""
        plan = SamplePlan(self.band, None, QUIET, sample_size=300, target_class="4", buffer=3)
        draw: Any = self.stratified(plan.frame.strata_at(np.arange(SIDE**2), QUIET), plan.counts)
        counts = plan.counts[plan.counts > 0]
        prospects: Any = plan.prospects

        def again(rng: np.random.Generator) -> Drawn:
            ids, design, _ = draw(rng, np.minimum(900, prospects.pixels))
            ranks = np.arange(len(ids)) - np.searchsorted(design.strata, design.strata)
            first = ranks < counts[design.strata]
            covers = planning.informed(
                prospects.covers, design.strata[first], self.truth[ids[first]] == 3
            )
            known = prospects._replace(covers=covers, drawn=counts)
            more = planning.share_out(900, known.shares(planning.NEYMAN, True, 900), 50, known)
            kept = ranks < more[design.strata]
            return ids[kept], replace(design, strata=design.strata[kept]), None

        return again

    def estimator(self, ids: np.ndarray, design: Design, plots: np.ndarray | None) -> Estimator:
        rows = np.arange(len(ids))
        units = SampleUnits(
            self.mapped[None, ids], self.truth[ids], 1 + 0 * ids, rows, False, plots
        )
        return Estimator(units, design)


def held(figures: np.ndarray, truths: np.ndarray) -> np.ndarray:
    """Whether each interval holds its truth; NaN where there is none."""
    low, high = figures[..., 2], figures[..., 3]
    return np.where(
        np.isnan(low + truths), np.nan, (low <= truths + 1e-9) & (truths <= high + 1e-9)
    )


def by_kind(hits: np.ndarray) -> list[str]:
    parts = np.split(hits, 1 + CLASSES * np.arange(3), axis=-1)
    return [f"{np.nanmean(part):.1%}" for part in (*parts, hits[..., -1])]


def whole_map(world: World, draw: Draw, repeats: int) -> list[str]:
    rng, figures = np.random.default_rng(1), []
    for _ in range(repeats):
        figures.append(world.estimator(*draw(rng)).proportions(WANTED, CLASSES, CLASSES))
    found, truths = np.array(figures), world.figures()
    halves = np.nanmean(found[..., 3] - found[..., 2], axis=0) / 2
    return [*by_kind(held(found, truths)), f"{halves[0]:.2%}", f"{halves[-1] / truths[-1]:.0%}"]


def in_zones(world: World, draw: Draw, repeats: int) -> list[str]:
    """The areas are hectares, and only of classes that the zone has."""
    rng, figures, numbers = np.random.default_rng(1), [], range(world.zones.max() + 1)
    areas = [
        np.bincount(world.mapped[world.zones == at], minlength=CLASSES) * 1.0 for at in numbers
    ]
    classes = [LandClass(at, "", "") for at in range(CLASSES)]
    for _ in range(repeats):
        ids, design, plots = draw(rng)
        zones = [(at, np.flatnonzero(world.zones[ids] == at), areas[at]) for at in numbers]
        for zone in estimate_zones(
            world.estimator(ids, design, plots), zones, classes, True, QUIET
        ):
            kinds = ("users", "producers", "hectares")
            figures.append([zone.overall, *(getattr(c, k) for k in kinds for c in zone.classes)])
    truths = np.array([world.figures(world.zones == at) for at in numbers])
    truths[:, -CLASSES:] *= np.sum(areas, axis=1)[:, None]
    truths[:, -CLASSES:][truths[:, -CLASSES:] == 0] = np.nan
    return [*by_kind(held(np.reshape(figures, (repeats, *truths.shape, 4)), truths)), "", ""]


def further_figures(world: World, repeats: int) -> None:
    def figures(ids: np.ndarray, design: Design, plots: np.ndarray | None) -> list[Any]:
        estimator = world.estimator(ids, design, plots)
        shares = agreement.error_matrix(
            world.mapped[ids], world.truth[ids], estimator.weights / SIDE**2, CLASSES
        )
        quality = probability_quality(world.fair[:, ids], estimator)
        return [agreement.gain(shares, estimator), quality.auc_figure, quality.brier_figure]

    every, rng, draw = (
        np.arange(SIDE**2),
        np.random.default_rng(1),
        world.planned(sample_size=POINTS),
    )
    truths = np.array(figures(every, Design("", 0 * every, np.array([SIDE**2.0])), None))[:, 0]
    shares = held(np.array([figures(*draw(rng)) for _ in range(repeats)]), truths).mean(axis=0)
    print("\nDelta Q2 {:.1%}, AUC {:.1%}, Brier score {:.1%}".format(*shares))


def speed(world: World) -> None:
    rng, folder = np.random.default_rng(2), world.folder
    rows, cols = np.divmod(ids := rng.choice(SIDE**2, 100_000, replace=False), SIDE)
    places = zip(WEST + (cols + 0.5) * PIXEL, NORTH - (rows + 0.5) * PIXEL, world.truth[ids] + 1)
    write_features(folder / "points.gpkg", [(f"POINT({x} {y})", int(k)) for x, y, k in places])
    zones = [(square(24 * (at // 25), 24 * (at % 25), 24), at) for at in range(500)]
    write_features(folder / "zones.gpkg", zones)
    given: dict[str, Any] = {
        "zones": folder / "zones.gpkg",
        "output_zones": folder / "z.csv",
        "report": folder / "r.html",
    }
    start = time.process_time()
    assess(folder / "map.tif", folder / "points.gpkg", "class", design="simple", job=QUIET, **given)
    print(f"\n100,000 points, 500 zones and the report: {time.process_time() - start:.1f} s of CPU")


def main(folder: Path, repeats: int, only: str) -> None:
    world = World(folder)
    fair, useless = world.bands("fair", world.fair), world.bands("useless", world.useless)
    print(f"The rare class covers {world.figures()[-1]:.2%}.\n")
    rare: dict[str, Any] = {"target_class": "4", "sample_size": POINTS}
    cases: dict[str, Callable[[], Draw]] = {
        "Stratified by class": lambda: world.planned(sample_size=POINTS),
        "Strata from another raster": lambda: declared(
            world.stratified(world.other, np.array([250, 200, 100, 50]), False)
        ),
        "Plots: 40 of 25 points": lambda: lambda rng: world.plots(rng, 40),
        "Plots: 120 in three strata": lambda: lambda rng: world.plots(rng, 120, 3),
        "Weights": world.weighted,
        "Rare class": lambda: world.planned(**rare),
        "Rare class with a buffer": lambda: world.planned(**rare, buffer=3),
        "Rare class, topped up from 300 to 900": world.topped_up,
        "Probabilities as strata": lambda: world.planned(sample_size=POINTS, probabilities=fair),
        "Probabilities as strata, 300 points": lambda: world.planned(
            sample_size=300, probabilities=fair
        ),
        "Probabilities as strata, useless": lambda: world.planned(
            sample_size=POINTS, probabilities=useless
        ),
        "Probabilities to sharpen": lambda: world.sharpened(world.fair),
        "Probabilities to sharpen, useless": lambda: world.sharpened(world.useless),
        "Zones: nine, from 1,800 points": lambda: world.planned(sample_size=1800),
        "Zones: the same as strata": lambda: world.planned(sample_size=1800, zoning=world.zoning),
    }
    print(
        "| Design | Overall | User's | Producer's | Areas | Rare area | ± overall | ± rare area |"
    )
    print("|---" * 8 + "|")
    for name, prepare in cases.items():
        if re.match(only, name):
            measure = in_zones if name.startswith("Zones") else whole_map
            print("|", " | ".join([name, *measure(world, prepare(), repeats)]), "|", flush=True)
    if re.match(only, "Further"):
        further_figures(world, repeats)
    if re.match(only, "Speed"):
        speed(world)


def declared(draw: Draw) -> Draw:
    def wrapped(rng: np.random.Generator) -> Drawn:
        ids, design, plots = draw(rng)
        return ids, replace(design, declared=True, populations=None), plots

    return wrapped


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=2000)
    parser.add_argument("--only", default="", help="a pattern for the start of the rows' names")
    gdal.UseExceptions()
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary), **vars(parser.parse_args()))
