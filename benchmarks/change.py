"""`spectralchange` on public and simulated pairs, and `updatemap` on a simulated series."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from osgeo import gdal
from scipy.ndimage import maximum_filter, shift, uniform_filter

from spectracover.api import compare, train
from spectracover.benchmarks.water import QUIET, read, run, write
from spectracover.core.tools.example_scene import (
    CLASS_NAMES,
    FOREST,
    SOIL,
    WATER,
    _noise,
    _reflectance,
    simulate,
)
from spectracover.core.tools.histogram import bins_of, count_bins, otsu

SIDE, DATES, SEEDS = 300, 6, range(5)
CHANGE, CLOUD, HAZE, TRAINING = 0.04, 0.25, 0.1, 100  # shares for each date; pixels for each class
PAIRS = (
    (0, 0.1, "cleared"),
    (0.5, 0.1, "cleared"),
    (0.9, 0.1, "cleared"),
    (0, 0.45, "cleared"),
    (0, 0.45, "flooded"),
    (0, 0.45, "burnt"),
)
SENSORS = ("aerial", "radar", "infrared and RGB", "radar and RGB")


def taizhou(data: Path, folder: Path) -> None:
    scenes = {"BEFORE": data / "taizhou/2000TM", "AFTER": data / "taizhou/2003TM"}
    changed, same = (
        read(data / f"taizhou/{name}.bmp").reshape(-1, 400, 400)[0] == 255
        for name in ("change", "unchanged")
    )
    for neighbours in (True, False):
        run("spectralchange", **scenes, NEIGHBORS=neighbours, OUTPUT=folder / "mask.tif")
        mask = read(folder / "mask.tif") == 1
        print(
            f"Taizhou, neighbours {neighbours}: {(mask == changed)[changed | same].mean():.2%} "
            f"right, {mask[changed].mean():.2%} of change found, {mask[same].mean():.2%} false "
            "alarms"
        )


def hard_pair(
    folder: Path, water: float, change: float, kind: str, seed: int, side: int = SIDE
) -> tuple[float, float]:
    """The change found and the false alarms on land, where `change` is a share of the land."""
    rng = np.random.default_rng(seed)
    (classes, _), depth, risk = simulate(side, rng, QUIET), *(_noise(side, 3.6, rng) for _ in "ab")
    land = depth >= np.quantile(depth, water)
    changed = land & (risk >= np.quantile(risk[land], 1 - change))
    before = np.where(land, np.maximum(classes, FOREST), WATER)
    becomes: dict = {
        "cleared": np.where(before == SOIL, FOREST, SOIL),
        "flooded": WATER,
        "burnt": before,
    }
    lasting = 0.5 + 0.25 * _noise(side, 2.6, rng)
    first, second = (
        _reflectance(date, (lasting + 0.06 * _noise(side, 2, rng)).clip(0, 1), rng)
        for date in (before, np.where(changed, becomes[kind], before))
    )
    if kind == "burnt":
        second += changed * np.reshape([0, -0.01, 0.01, -0.12, 0.02, 0.08], (6, 1, 1))
    scenes = {
        "BEFORE": write(folder / "a.tif", first),
        "AFTER": write(folder / "b.tif", 1.1 * second + 0.02),
    }
    mask = read(run("spectralchange", **scenes, OUTPUT=folder / "mask.tif")["OUTPUT"])
    return mask[changed].mean(), mask[land & ~maximum_filter(changed, 3)].mean()


def other_sensors(
    kind: str, change: float, seed: int, side: int = SIDE
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Two dates of one of the SENSORS, and where the class changed."""
    rng = np.random.default_rng(seed)
    (before, _), risk, size = simulate(side, rng, QUIET), _noise(side, 3.2, rng), len(CLASS_NAMES)
    changed = risk > np.quantile(risk, 1 - change)
    after = np.where(changed, (before + rng.integers(1, size)) % size, before)
    lasting, backscatter = _noise(side, 2.6, rng), rng.permutation(np.geomspace(0.02, 0.5, size))

    def optical(classes: np.ndarray) -> np.ndarray:
        mixture = 0.5 + 0.2 * lasting + 0.12 * _noise(side, 2.6, rng)
        return _reflectance(classes, mixture.clip(0, 1), rng).clip(0.001)

    def radar(classes: np.ndarray, looks: int) -> np.ndarray:
        power = backscatter[classes] * np.exp(0.3 * lasting + 0.15 * _noise(side, 2.6, rng))
        return np.sqrt(power * rng.gamma(looks, 1 / looks, (1, side, side)))

    rgb = 255 * shift(optical(after)[:3], (0, 0.8, 0.5), order=1, mode="nearest") ** 0.6
    pairs = (
        (255 * optical(before)[:3] ** 0.45, rgb),
        (radar(before, 4), radar(after, 1)),
        (optical(before)[3:4], rgb),
        (radar(before, 4), rgb),
    )
    first, second = pairs[SENSORS.index(kind)]
    return first.astype(np.float32), second.astype(np.float32), changed


def beside_a_calm_sea(
    before: np.ndarray, after: np.ndarray, changed: np.ndarray, water: float, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The lowest rows become dark water, with a twentieth of the land's contrast."""
    rng, sea = (
        np.random.default_rng(seed),
        np.indices(changed.shape)[0] >= (1 - water) * len(changed),
    )

    def flooded(date: np.ndarray) -> np.ndarray:
        ripples = 0.035 * (_noise(len(sea), 3, rng) + rng.normal(size=date.shape))
        level, spread = np.quantile(date, 0.02, axis=(1, 2)), date.std(axis=(1, 2))
        return np.where(sea, level[:, None, None] + spread[:, None, None] * ripples, date)

    return flooded(before), flooded(after), changed & ~sea


def f1_scores(folder: Path, before: np.ndarray, after: np.ndarray, changed: np.ndarray) -> list:
    """Ours, then Otsu's cut of the standardised difference and of the log-ratio of 3 x 3 means.

    If nothing has changed, these are the percentages that they mark.
    """
    scenes = {"BEFORE": write(folder / "a.tif", before), "AFTER": write(folder / "b.tif", after)}
    masks = [read(run("spectralchange", **scenes, OUTPUT=folder / "mask.tif")["OUTPUT"]) == 1]
    dates = np.array(
        [d if len(before) == len(after) else [d.mean(0)] for d in (before, after)], float
    )
    centred = dates - dates.mean(axis=(2, 3), keepdims=True)
    blurred = uniform_filter(dates, (1, 1, 3, 3))
    for first, second in (
        centred / centred.std(axis=(2, 3), keepdims=True),
        np.log(blurred / blurred.mean(axis=(2, 3), keepdims=True) + 0.01),
    ):
        bins = bins_of(np.linalg.norm(first - second, axis=0).astype(np.float32))
        masks.append(bins >= otsu(count_bins(bins.ravel())))
    if not changed.any():
        return [100 * mask.mean() for mask in masks]
    return [200 * (mask & changed).sum() / (mask.sum() + changed.sum()) for mask in masks]


def against_baselines(data: Path | None, folder: Path, first_seed: int) -> None:
    print("F1, or false alarms where nothing changed: ours, standardised difference, log-ratio")
    for name in ("szada", "sardinia", "yellowriver") if data else ():
        parts = (
            read(Path(f"{data}/change-pairs/{name}_{p}.tif")) for p in ("before", "after", "labels")
        )
        before, after, labels = (each.reshape(-1, *each.shape[-2:]) for each in parts)
        print(name, np.round(f1_scores(folder, before, after, labels[0] == 2)))
    seeds = [first_seed + each for each in SEEDS]
    for kind in SENSORS:
        for change in (0, 0.05, 0.25):
            scores = [f1_scores(folder, *other_sensors(kind, change, seed)) for seed in seeds]
            print(f"Simulated {kind}, {change:.0%} changed", np.mean(scores, axis=0).round())
    coasts = (beside_a_calm_sea(*other_sensors("aerial", 0.1, seed), 0.9, seed) for seed in seeds)
    scores = [f1_scores(folder, *each) for each in coasts]
    print("Simulated aerial, 90% water", np.mean(scores, axis=0).round())


def series(seed: int, side: int, dates: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Each date's classes and reflectance, NaN under cloud. Haze is not masked.

    Half of the variance within a class stays from date to date, so many errors repeat.
    """
    rng = np.random.default_rng(seed)

    def patches(share: float) -> np.ndarray:
        field = _noise(side, 2.8, rng)
        return field > np.quantile(field, 1 - share)

    (classes, _), lasting, size = simulate(side, rng, QUIET), _noise(side, 2, rng), len(CLASS_NAMES)
    for date in range(dates):
        if date:
            classes = np.where(patches(CHANGE), (classes + rng.integers(1, size)) % size, classes)
        mixture = (0.5 + 0.2 * (lasting + _noise(side, 2, rng))).clip(-0.1, 1.1)
        values = _reflectance(classes, mixture, rng) + rng.normal(0, 0.01, (6, side, side))
        values += patches(HAZE) * np.linspace(0.04, 0.01, 6)[:, None, None]
        yield classes + 1, np.where(patches(CLOUD), np.nan, values).astype(np.float32)


def updated(folder: Path, seed: int, side: int = SIDE, dates: int = DATES) -> dict[str, tuple]:
    """Figures for the last date alone and for the update, on pixels that were never trained on."""
    rng, truths, seen = np.random.default_rng(seed), [], []
    trained, state = np.zeros((side, side), bool), folder / "rules0.tif"
    for date, (truth, values) in enumerate(series(seed, side, dates)):
        truths.append(truth)
        seen.append(~np.isnan(values[0]))
        labels = np.zeros(truth.size, np.uint8)
        for code in np.unique(truth):
            labels[rng.permutation(np.flatnonzero(seen[-1] & (truth == code)))[:TRAINING]] = code
        trained |= labels.reshape(truth.shape) > 0
        scene, rules = write(folder / "scene.tif", values), folder / f"rules{date}.tif"
        training = write(folder / "labels.tif", labels.reshape(truth.shape), False, 0)
        model = train(scene, training, method="maximumlikelihood", job=QUIET)
        model.classify(scene, folder / "single.tif", rules=rules, job=QUIET)
        if date:
            outputs = {"OUTPUT": folder / "updated.tif"}
            outputs["OUTPUT_PROBABILITIES"] = folder / f"state{date}.tif"
            run("updatemap", INPUT=state, NEW=rules, **outputs)
            state = outputs["OUTPUT_PROBABILITIES"]
    maps, clear = [folder / "single.tif", folder / "updated.tif"], seen[-1] & ~trained
    reference = write(folder / "truth.tif", (truth * clear).astype(np.uint8), False, 0)
    comparison = compare(maps, reference, probabilities=[rules, state], job=QUIET)
    entries, (pair,) = sorted(comparison.ranking, key=lambda e: e.position), comparison.pairs
    sign = 1 if comparison.ranking[0].position else -1
    recent, older = truth != truths[-2], (truth == truths[-2]) & (truth != truths[-3])
    parts = {
        "accuracy, clear pixels": clear,
        "accuracy, cloudy pixels": ~seen[-1] & ~trained,
        "changes of the last date found": clear & recent,
        "changes of the date before found": clear & older,
    }
    qualities = [entry.probabilities for entry in entries if entry.probabilities]
    return {
        **{k: tuple((read(m) == truth)[part].mean() for m in maps) for k, part in parts.items()},
        "AUC": tuple(each.auc for each in qualities),
        "Brier score": tuple(each.brier for each in qualities),
        "NRI, category": (0, sign * pair.category_nri.value),
        "NRI, continuous": (0, sign * pair.nri.value),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, nargs="?", help="the folder of public scenes")
    parser.add_argument("--seed", type=int, default=800, help="the first, for the other sensors")
    arguments = parser.parse_args()
    data = arguments.data
    gdal.UseExceptions()
    with tempfile.TemporaryDirectory() as name:
        if data:
            taizhou(data.resolve(), Path(name))
        against_baselines(data, Path(name), arguments.seed)
        for water, change, kind in PAIRS:
            found, false = np.transpose(
                [hard_pair(Path(name), water, change, kind, 300 + s) for s in SEEDS]
            )
            print(
                f"{water:.0%} water, {change:.0%} {kind}: found {found.round(3)}, false alarms "
                f"{false.round(3)}"
            )
        runs = [updated(Path(name), seed) for seed in SEEDS]
    print("Simulated series: the single date, and the update with its range over the seeds")
    for figure in runs[0]:
        single, update = np.transpose([each[figure] for each in runs])
        spread = f"{update.min():.4f} to {update.max():.4f}"
        print(f"{figure}: {single.mean():.4f}, {update.mean():.4f} ({spread})")


if __name__ == "__main__":
    main()
