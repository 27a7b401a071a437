"""Finding the series and the heights that a model's features need, in the imagery of any year."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import cast

from ..days import without_days
from ..errors import InputError, listing
from ..features.derived import clearness, sorted_out, without_series
from ..features.terrain import Terrain, with_neighbours
from ..features.time_series import TimeSeries
from ..features.union import Branch, FeatureUnion
from ..job import Job
from ..language import tr
from ..raster.bands import Band, Units, band_label
from ..raster.sensors import POLARISATION, role_in
from ..raster.series import Series, passes_in, plain_words
from ..raster.stack import Stack
from .matching import ModelBand, find_bands
from .model import RawBands


def needs_dates_or_heights(raw: RawBands) -> bool:
    return any(isinstance(step, (TimeSeries, Terrain)) for step, _ in raw.step.branches)


def raw_bands_in(raw: RawBands, imagery: Stack, job: Job) -> tuple[Stack, FeatureUnion]:
    """The bands in the order of `with_features`, and the model's step with their positions."""
    branches, (scene, kinds, heights) = list(raw.step.branches), sorted_out(imagery, job)
    varying = [at for at, b in enumerate(branches) if isinstance(b.step, (TimeSeries, Terrain))]
    trained, single = raw.bands[: branches[varying[0]].bands[0]], without_series(scene, kinds)
    if not heights and isinstance(branches[-1].step, Terrain):
        single, heights = _last_as_heights(single, len(trained))
    bands = list(find_bands(trained, single, job).bands if trained else ())
    for at in varying:
        step, places = branches[at]
        if isinstance(step, TimeSeries):
            found = _dates_for(step, [raw.bands[each] for each in places], scene, kinds, job)
        else:
            found = with_neighbours(cast(Band, heights), scene.grid)
        branches[at] = Branch(step, list(range(len(bands), len(bands) + len(found))))
        bands += found
    return replace(scene, bands=tuple(bands)), replace(raw.step, branches=branches)


def _last_as_heights(single: Stack, others: int) -> tuple[Stack, Band]:
    """For a height model that is given as one more raster."""
    if len(single.bands) != others + 1 or single.bands[-1].source.band_count > 1:
        raise InputError(tr("The model uses terrain. Give the height model of this place too."))
    return single.select(range(others)), replace(single.bands[-1], date=None, units=Units.HEIGHT)


def _dates_for(
    step: TimeSeries, trained: list[ModelBand], scene: Stack, kinds: Sequence[Series], job: Job
) -> list[Band]:
    """The step's bands on each of the scene's dates that has them and lies in its season."""
    count = len(step.band_names)
    if not kinds:
        raise InputError(
            tr(
                "The model needs a time series of {}, but the imagery does not have several "
                "dates. If only its names lack them, give them under Dates.",
                listing(step.band_names, 13),
            )
        )
    # Its dates may be of several sensors, each of which names its bands in its own way.
    forms = {
        tuple(band[:2] for band in form): form
        for at in range(0, len(trained), count)
        for form in [[_undated(band) for band in trained[at : at + count]]]
    }
    passes = passes_in(scene.bands, sorted(at for series in kinds for at in series.bands))
    images = [scene.select(list(each.bands.values())) for each in passes]
    found = [_matched(list(forms.values()), image, job.quiet()) for image in images]
    if not (dates := [bands for bands in found if bands]):
        find_bands(next(iter(forms.values())), _without_dates(images[0]), job)  # which says why
    if len(kinds) > 1 and (lacking := [p.day for p, bands in zip(passes, found) if not bands]):
        job.info(tr("Dates that do not have {}: {}.", listing(step.band_names), listing(lacking)))
    days = [bands[0].date or date.min for bands in dates]
    is_clear = clearness([replace(scene, bands=tuple(each)) for each in dates], step.used[0], job)
    kept = sorted(set(step.season.timeline(days, is_clear).acquisitions))
    job.info(tr("{} of the {} dates lie in the model's season.", len(kept), len(dates)))
    return [band for at in kept for band in dates[at]]


def _matched(forms: list[list[ModelBand]], image: Stack, job: Job) -> list[Band]:
    undated = _without_dates(image)
    originals = dict(zip(map(id, undated.bands), image.bands))
    for form in forms:
        with suppress(InputError):
            return [originals[id(band)] for band in find_bands(form, undated, job).bands]
    return []


def _undated(band: ModelBand) -> ModelBand:
    return band._replace(name=_name(band.name, band.file), date="")


def _without_dates(image: Stack) -> Stack:
    files = (band.source.name if band.source.band_count == 1 else "" for band in image.bands)
    bands = (replace(b, name=_name(b.name, file), date=None) for b, file in zip(image.bands, files))
    return replace(image, bands=tuple(bands))


def _name(name: str, file: str) -> str:
    """What a band is called in any year. A file's name counts only for what it plainly says."""
    polarisation = POLARISATION.search(file.lower())
    by_file = role_in(without_days(Path(file).stem)) or (polarisation[0] if polarisation else "")
    return band_label(name) or role_in(without_days(name)) or plain_words(name) or by_file
