"""What a method learns from: the bands, or the features of their series, indices and so on."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..options import Choice, Choices, Flag, Integer, Text, settle
from ..raster.band_selection import NothingUsefulError, useful_bands
from ..raster.bands import Band, Units
from ..raster.mask import NothingToMapError
from ..raster.products.product import is_named
from ..raster.products.scenes import with_cloud_masks
from ..raster.scene_sample import glance
from ..raster.series import Series, series_in
from ..raster.stack import Stack
from ..raster.tile import CompletePixels, Step
from ..raster.units import check_one_scale, in_reflectance
from .indices import INDICES, INDICES_BY_NAME, Index, SpectralIndices, index_titles, on_each_date
from .reflectance import REFLECTANCE_OPTIONS, allowed, assign_roles, choose_indices
from .terrain import Terrain, with_neighbours
from .time_series import TimeSeries
from .union import Branch, FeatureUnion

ADDED_INDICES = Choices(
    "indices",
    "Add indices",
    "Such as NDVI, computed for each date. The model remembers them, and needs only the bands.",
    **index_titles(INDICES),
)
MIN_DATES = Integer(
    "min_dates",
    "Fewest clear dates",
    "In a time series, a pixel with fewer is nodata. Left empty, it is 2, or 3 from 12 dates on.",
    low=1,
    advanced=True,
)
PRETRAINED = Flag(
    "pretrained",
    "Add features from a pretrained network",
    "For aerial, drone and other fine imagery: a vision network describes the shapes and textures "
    "around each pixel. Its weights, up to 88 MB, are downloaded once from huggingface.co.",
    default=False,
)
PRETRAINED_MODEL = Choice(
    "pretrained_model",
    "Pretrained network",
    "The default is DINOv2 small. The quick one, ResNet-18, is for large mosaics: it takes a fifth "
    "of the time, and is less accurate.",
    default="default",
    choices=("default", "quick"),
    advanced=True,
)
WEIGHTS_FOLDER = Text(
    "weights_folder",
    "Folder of weights",
    "A folder with the network's .safetensors file, to use in place of the download.",
    advanced=True,
)
PRETRAINED_OPTIONS = (PRETRAINED, PRETRAINED_MODEL, WEIGHTS_FOLDER)
DERIVED_OPTIONS = (
    ADDED_INDICES,
    MIN_DATES,
    *(replace(option, advanced=True) for option in REFLECTANCE_OPTIONS),
    *PRETRAINED_OPTIONS,
)


def with_features(imagery: Stack, job: Job, **options: Any) -> Stack:
    """The imagery as it is, unless it has a series or heights, or `options` ask for features.

    Then it has one step. Its bands are those of no series, then each series', then the heights.
    """
    settings, slow, job = settle(DERIVED_OPTIONS, options, "features"), job, job.stage(0, 0)
    scene, kinds, heights = sorted_out(imagery, job)
    indices = [INDICES_BY_NAME[name] for name in settings["indices"] or ()]
    if not (kinds or heights or indices or settings["pretrained"]):
        return imagery
    single = without_series(scene, kinds)
    images = [*(scene.select(each.acquisitions[0].bands) for each in kinds), single]
    source = index_source(images, indices, settings)
    bands = list(single.bands)
    branches = _single_date(single, indices if source == len(kinds) else [], settings, job)
    if settings["pretrained"]:
        branches.append(_pretrained(single, branches, settings, slow))

    def add(step: Step, its_bands: Sequence[Band]) -> None:
        branches.append(Branch(step, list(range(len(bands), len(bands) + len(its_bands)))))
        bands.extend(its_bands)

    for at, series in enumerate(kinds):
        step = _time_series(scene, series, indices if at == source else [], settings, job)
        add(step, scene.select(series.bands).bands)
    if heights:
        around = with_neighbours(heights, scene.grid)
        add(Terrain.fit(replace(scene, bands=tuple(around))), around)
    stack = replace(scene, bands=tuple(bands)).then(FeatureUnion.of(branches))
    job.info(tr("{} features: {}.", len(stack.names), listing(stack.names, 16)))
    return stack


def sorted_out(imagery: Stack, job: Job) -> tuple[Stack, list[Series], Band | None]:
    """The imagery without its heights and with each date's masks, its series, and the heights."""
    heights = next((band for band in imagery.bands if band.units is Units.HEIGHT), None)
    bands = [band for band in imagery.bands if band is not heights]
    if kinds := series_in(masked := with_cloud_masks(bands) if imagery.is_series else []):
        bands = masked
    scene = replace(imagery, bands=tuple(bands))
    for places in (each.bands for series in kinds for each in series.acquisitions):
        # Loose files of one product line may differ in their offsets from date to date.
        if all(bands[at].units is Units.UNKNOWN and is_named(bands[at]) for at in places):
            with suppress(NothingToMapError):
                for at, band in zip(places, in_reflectance(scene, job.quiet(), places).bands):
                    bands[at] = band
    scene = replace(scene, bands=tuple(bands))
    for series in kinds:
        check_one_scale([scene.select(each.bands) for each in series.acquisitions], job)
    return scene, kinds, heights


def clearness(dates: Sequence[Stack], band: int, job: Job) -> Callable[[int], bool]:
    """Tells whether the date at a position has any clear pixels in this band."""

    @cache
    def is_clear(at: int) -> bool:
        with suppress(NothingToMapError):
            return bool(glance(dates[at].select([band]), job.quiet().stage(0, 0)).size)
        return False

    return is_clear


def without_series(scene: Stack, kinds: Sequence[Series]) -> Stack:
    """A band that only one date of a series has is left out: its clouds would be holes."""
    taken = {at for series in kinds for at in series.bands}
    days = {day for series in kinds for day in series.days}
    return scene.select(
        [
            at
            for at, band in enumerate(scene.bands)
            if at not in taken and not (band.date in days and (band.wavelength or band.label))
        ]
    )


def index_source(images: Sequence[Stack], indices: list[Index], settings: Mapping[str, Any]) -> int:
    """Which of some images to compute the indices from: the first that has their bands."""
    for at, image in enumerate(images if indices else ()):
        with suppress(InputError):
            if allowed(indices, _roles(image, settings)) == indices:
                return at
    return 0


def _roles(image: Stack, settings: Mapping[str, Any]) -> dict[str, int]:
    return assign_roles(image, settings["sensor"], settings["band_roles"])


def indices_on(
    dates: Sequence[Stack], asked: list[Index], settings: Mapping[str, Any], job: Job
) -> tuple[list[int], list[SpectralIndices]]:
    """Which of each date's bands the indices take, and a step for each date. With none `asked`
    for, they are all that the bands allow."""
    roles = _roles(dates[0], settings)
    indices = choose_indices(asked, INDICES, roles, dates[0])
    used = sorted({roles[role] for index in indices for role in index.roles})

    def fit(date: Stack, job: Job) -> SpectralIndices:
        return SpectralIndices.fit(indices, date, roles, settings, job, bool(asked))

    return used, on_each_date(fit, dates, job)


def indices_by_date(
    scene: Stack, kinds: Sequence[Series], asked: list[Index], settings: Mapping[str, Any], job: Job
) -> Stack:
    """A stack that reads as each index on each date of the series that has their bands."""
    firsts = [scene.select(each.acquisitions[0].bands) for each in kinds]
    series = kinds[index_source(firsts, asked, settings)]
    job.info(tr("Time series: {}.", series))
    dates = [scene.select(each.bands) for each in series.acquisitions]
    used, steps = indices_on(dates, asked, settings, job)
    branches = [
        Branch(replace(step, prefix=f"{day} "), list(range(at * len(used), (at + 1) * len(used))))
        for at, (day, step) in enumerate(zip(series.days, steps))
    ]
    return scene.select(series.of_bands(used).bands).then(FeatureUnion.of(branches))


def _single_date(
    image: Stack, indices: list[Index], settings: Mapping[str, Any], job: Job
) -> list[Branch]:
    if not image.bands:
        return []
    used = useful_bands(image, job)
    branches = [Branch(CompletePixels(tuple(image.select(used).names)), used)]
    if indices:
        taken, (step,) = indices_on([image], indices, settings, job)
        branches.append(Branch(step, taken))
    return branches


def _pretrained(
    image: Stack, branches: list[Branch], settings: Mapping[str, Any], job: Job
) -> Branch:
    """`branches` are those of the image, and start with its useful bands."""
    from .pretrained.step import PretrainedFeatures, time_needed
    from .pretrained.weights import NETWORKS

    if not branches:
        raise InputError(
            tr("Pretrained features need an image of one date. Make a composite of the series.")
        )
    roles, useful = _roles(image, settings), branches[0].bands
    shown = [roles.get(role, -1) for role in ("red", "green", "blue")]
    if not set(shown) <= set(useful):
        dtype = image.bands[useful[0]].dtype  # heights beside a grey photograph have another
        shown = ([at for at in useful if image.bands[at].dtype == dtype] * 3)[:3]
    network, colours = NETWORKS[settings["pretrained_model"]], image.select(shown)
    job.info(tr("The network sees as red, green and blue: {}.", listing(colours.bands)))
    job.info(time_needed(network, image.grid, job.threads))
    network.weights.fetch(settings["weights_folder"], job)
    return Branch(PretrainedFeatures.fit(network, colours, job.stage(0, 0)), shown)


def _time_series(
    scene: Stack, series: Series, indices: list[Index], settings: Mapping[str, Any], job: Job
) -> TimeSeries:
    job.info(tr("Time series: {}.", series))
    dates = [scene.select(each.bands) for each in series.acquisitions]
    used = _useful_on_any(dates, job)
    if left := [name for at, name in enumerate(series.names) if at not in used]:
        job.info(tr("Bands left out, of no use on any date: {}.", listing(left)))
    taken, steps = indices_on(dates, indices, settings, job) if indices else ([], [])
    fewest, is_clear = settings["min_dates"], clearness(dates, used[0], job)
    step = TimeSeries.fit(series.names, used, series.days, fewest, taken, steps, is_clear)
    job.info(
        tr("Gaps are filled from a pixel's other dates, if at least {} are clear.", step.fewest)
    )
    return step


def _useful_on_any(dates: Sequence[Stack], job: Job) -> list[int]:
    useful: set[int] = set()
    for date in dates:
        with suppress(NothingUsefulError):  # it is all cloud
            useful.update(useful_bands(date, job.quiet()))
        if len(useful) == sum(not band.flagged_bad for band in date.bands):
            break
    return sorted(useful or useful_bands(dates[0], job))
