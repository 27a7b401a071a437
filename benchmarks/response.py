"""Label error against effort for fixed and adaptive response designs, on simulated landscapes."""

from __future__ import annotations

import argparse
from collections import Counter

import numpy as np
from scipy.ndimage import gaussian_filter

from spectracover.core.accuracy.response import ResponseDesign, Rule

UNIT = 36  # fine pixels along one side of a reference unit
SIDE = 50  # units along one side of a landscape
GRAINS = (0.1, 0.25, 0.5, 1, 2)  # the smoothing of each landscape, in units: small is fragmented
NAMES = np.array(["a", "b", "c", "d"])
RULES = {"majority": Rule(), "cover 50%": Rule("a", 0.5), "cover 10%": Rule("a", 0.1)}


def landscape(grain: float, rng: np.random.Generator, side: int = SIDE) -> np.ndarray:
    """Units by rows by columns. Each fine pixel takes the class whose smooth field is highest."""
    noise = rng.standard_normal((len(NAMES), side * UNIT, side * UNIT), np.float32)
    fields = gaussian_filter(noise, (0, grain * UNIT, grain * UNIT), mode="wrap")
    return (
        fields.argmax(axis=0).reshape(side, UNIT, side, UNIT).swapaxes(1, 2).reshape(-1, UNIT, UNIT)
    )


def trial(design: ResponseDesign, units: np.ndarray) -> tuple[float, float]:
    """The share of wrong labels, and the mean number of sub-samples."""
    wrong = effort = 0
    for number, unit in enumerate(units):
        labels = [_look(unit, box) for box in design.sub_samples(0, number) * UNIT]
        looks = range(1, design.size + 1) if design.adaptive else [design.size]
        verdict = next(v for v in (design.judge(labels[:seen]) for seen in looks) if v.done)
        truth = design.rule.label(dict(zip(NAMES, np.bincount(unit.ravel(), minlength=len(NAMES)))))
        if design.rule.cover_class:
            wrong += (verdict.label == design.rule.cover_class) != (
                truth == design.rule.cover_class
            )
        else:
            wrong += verdict.label != truth
        effort += verdict.count
    return wrong / len(units), effort / len(units)


def _look(unit: np.ndarray, box: np.ndarray) -> str:
    if box[0] == box[2]:
        return NAMES[unit[int(box[1]), int(box[0])]]
    left, top, right, bottom = box.round().astype(int)
    return NAMES[Counter(unit[top:bottom, left:right].ravel().tolist()).most_common(1)[0][0]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--level", type=float, default=ResponseDesign.level)
    parser.add_argument(
        "--strict", dest="thrifty", action="store_false", help="stop only when certain"
    )
    parser.add_argument("--partition", action="store_true")
    options = vars(parser.parse_args())
    landscapes = {grain: landscape(grain, np.random.default_rng(3)) for grain in GRAINS}
    print(
        "| Legend | Grain | Pure units | Error, 9 | Error, 36 | Error, 144 | Error, adaptive | "
        "Effort | Saved |"
    )
    print("|---|---|---|---|---|---|---|---|---|")
    for name, rule in RULES.items():
        rows = {}
        for grain, units in landscapes.items():
            fixed = [
                trial(ResponseDesign(rule, n, adaptive=False, **options), units)[0]
                for n in (9, 36, 144)
            ]
            pure = (units.min(axis=(1, 2)) == units.max(axis=(1, 2))).mean()
            rows[str(grain)] = [pure, *fixed, *trial(ResponseDesign(rule, **options), units)]
        rows["all"] = np.mean(list(rows.values()), axis=0).tolist()
        for title, (pure, *errors, effort) in rows.items():
            cells = [name, title, f"{pure:.0%}", *(f"{error:.2%}" for error in errors)]
            print(
                "|",
                " | ".join([*cells, f"{effort:.1f}", f"{1 - effort / 144:.0%}"]),
                "|",
                flush=True,
            )


if __name__ == "__main__":
    main()
