"""Tables that have a row for each pixel: reading them, predicting for them, and making them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..classifiers.base import Decision
from ..errors import InputError, listing
from ..job import Job
from ..kernels import parts_of
from ..language import tr
from ..legend import UNCLASSIFIED, Legend
from ..raster.band_selection import useful_bands
from ..raster.places import Places
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..samples.labelled_pixels import labelled_pixels
from ..samples.labels import LabelSource
from .matching import ModelBand, describe_bands, same_name
from .model import TrainedModel, decide_values, no_decision

MOST_TABLE_VALUES = 2**27  # a gigabyte
PREDICT_VALUES = 2**20  # handed to one thread at a time


def decide_table(model: TrainedModel, pixels: ArrayLike, with_rules: bool, job: Job) -> Decision:
    """For each row. One that lacks a value gets the legend's size + 1, and NaN."""
    if model.looks_around:
        raise InputError(
            tr(
                "This model looks at each pixel's surroundings, which a table of pixels "
                "lacks. Use classify on the imagery."
            )
        )
    table, used = _used_columns(model, pixels)

    def decide(rows: slice) -> Decision:
        return decide_values(model, as_numbers(table[rows]).T[used], with_rules)

    step = min(PREDICT_VALUES // len(model.bands), max(len(table) // job.threads, 4096))
    found = no_decision(len(table), model.legend.size, with_rules)
    with map_windows(decide, parts_of(len(table), step), job) as decisions:
        for rows, (classes, rules) in decisions:
            found.classes[rows] = classes
            if found.rules is not None:
                found.rules[:, rows] = rules
    return found


def best_classes(model: TrainedModel, pixels: ArrayLike, rows: np.ndarray) -> np.ndarray:
    """With no threshold. Where the rules favour none, as outside every box, the nearest mean."""
    table, used = _used_columns(model, pixels)
    values = as_numbers(table[rows]).T[used]
    rules = np.asarray(decide_values(model, values, True).rules)
    best = rules.argmax(axis=0) if model.higher_rule_wins else rules.argmin(axis=0)
    distances = [np.square(values.T - mean).sum(axis=1) for mean in model.profiles[0]]
    nearest = model.grouping.of(np.argmin(distances, axis=0))
    return np.where((rules == rules[0]).all(axis=0), nearest, best)


def as_table(pixels: Any) -> np.ndarray:
    """From an array, a DataFrame, a structured array or a dictionary of columns."""
    if (isinstance(pixels, Mapping) or getattr(pixels, "ndim", 0) == 1) and column_names(pixels):
        pixels = np.column_stack([pixels[name] for name in column_names(pixels)])
    elif hasattr(pixels, "isna") and hasattr(pixels, "columns") and pixels.isna().any(axis=None):
        pixels = pixels.astype(object).where(pixels.notna(), np.nan)  # pandas's own NA is no number
    table = np.asanyarray(pixels)
    if table.ndim == 0:
        raise InputError(tr("Expected an array of pixels. Imagery in files takes labels in files."))
    if table.ndim != 2 or not table.shape[1]:
        raise InputError(
            tr(
                "Pixels need a row for each pixel and a column for each band, not shape {}.",
                table.shape,
            )
        )
    return table


def column_names(pixels: Any) -> list[str]:
    """None unless all are text: a DataFrame that was given no names numbers its columns."""
    fields = getattr(getattr(pixels, "dtype", None), "names", None)
    names = list(
        pixels if isinstance(pixels, Mapping) else fields or getattr(pixels, "columns", ())
    )
    return names if all(isinstance(name, str) for name in names) else []


def table_bands(pixels: Any, used: np.ndarray) -> list[ModelBand]:
    """Headers such as wavelengths are no names that imagery shares, so they go in `file`."""
    names, headers = column_names(pixels), list(getattr(pixels, "columns", ()))
    blank = [""] * len(used)
    files = blank if names or headers == list(range(len(headers))) else map(str, headers)
    return [
        ModelBand(name, file=file, used=each)
        for name, file, each in zip(names or blank, files, used.tolist())
    ]


def band_titles(bands: Sequence[ModelBand]) -> list[str]:
    """A different one for each band, so that they can name the columns of a table."""
    titles = [band.name or band.file or f"band {at}" for at, band in enumerate(bands, 1)]
    counts = Counter(titles)
    return [f"{title} ({at})" if counts[title] > 1 else title for at, title in enumerate(titles, 1)]


def labels_of(legend: Legend, as_codes: bool = False) -> np.ndarray:
    """As they were given: for each class, then for unclassified and for nodata."""
    if as_codes or legend.numbered:
        return np.array([*legend.codes, legend.unclassified.code, legend.nodata])
    return np.array([*legend.names, UNCLASSIFIED, ""])


def _used_columns(model: TrainedModel, pixels: Any) -> tuple[np.ndarray, list[int]]:
    """A table, and where the bands that the model uses are in it."""
    titles = band_titles(model.bands)
    wanted = [titles[at] for at in model.used]
    if hasattr(pixels, "iloc") and set(wanted) <= set(map(str, getattr(pixels, "columns", ()))):
        pixels = pixels.rename(columns=str)
    names = column_names(pixels)
    is_named = any(band.name for band in model.bands) or set(wanted) & set(names)
    if names and is_named and names != [band.name for band in model.bands]:
        found = [_column_for(title, names) for title in wanted]
        if lacking := [title for title, name in zip(wanted, found) if not name]:
            raise InputError(
                tr(
                    "The table has no single column for these of the model's bands: {}. It has: "
                    "{}. Rename its columns, or give a plain array in the model's order.",
                    listing(lacking),
                    listing(names),
                )
            )
        chosen = (
            pixels[found] if hasattr(pixels, "columns") else {name: pixels[name] for name in found}
        )
        return as_table(chosen), list(range(len(found)))
    table = as_table(pixels)
    if table.shape[1] != len(model.bands):
        raise InputError(
            tr(
                "The pixels have {} columns, but the model was trained on {} bands. Give a "
                "row for each pixel and a column for each band.",
                table.shape[1],
                len(model.bands),
            )
        )
    return table, model.used


def _column_for(title: str, names: list[str]) -> str:
    """By its very name, or else as a scene's bands are found: "SR_B04" is "B4"."""
    alike = [n for n in names if same_name(ModelBand(title), ModelBand(n)) is not None]
    found = [name for name in names if name == title] or alike
    return found[0] if len(found) == 1 else ""


def as_numbers(table: np.ndarray) -> np.ndarray:
    if table.dtype.kind in "iuf" and not np.ma.is_masked(table):
        return np.asarray(table)
    try:
        return np.ma.filled(table.astype(float), np.nan)
    except (TypeError, ValueError) as error:
        raise InputError(tr("Pixels must be numbers: {}.", error)) from error


def pixel_table(imagery: Stack, source: LabelSource, job: Job) -> dict[str, np.ndarray]:
    """The columns of a table of all the labelled pixels, in the order of the scene's rows."""
    labels = source.on(imagery.grid, job.stage(0, 0.1))
    used = useful_bands(imagery, job.stage(0.1, 0.2))
    stack, parts, size = imagery.select(used), [], 0
    with labelled_pixels(stack, labels, job.stage(0.2, 1)) as batches:
        for batch in batches:
            parts.append(batch)
            if (size := size + batch.values.size) > MOST_TABLE_VALUES:
                raise InputError(
                    tr(
                        "The labelled pixels hold more than {:,} values, the limit for a table. "
                        "Label fewer pixels, or choose fewer bands.",
                        MOST_TABLE_VALUES,
                    )
                )
    if not size:
        raise InputError(
            tr(
                "No label of '{}' lies on a valid pixel of '{}'.",
                source.name,
                stack.sources[0].name,
            )
        )
    order = np.argsort(ids := np.concatenate([each.ids for each in parts]))
    classes = np.concatenate([each.classes for each in parts])[order]
    places = Places.of(ids[order], stack.grid.width)
    features = [p.features for p in parts if p.features is not None]
    groups = np.concatenate(features)[order] if features else places.patches(classes)
    x, y = stack.grid.centres(ids[order])
    values = stack.scaled(np.hstack([each.values for each in parts])[:, order])
    titles = band_titles(describe_bands(imagery))
    columns = {"class": labels_of(labels.legend)[classes], "group": groups, "x": x, "y": y}
    return columns | dict(zip(titles if stack.steps else (titles[at] for at in used), values))
