"""The operation that makes a clear image of an area from the scenes in a STAC catalogue."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING, Any

from ..days import Days
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..options import Number, Text
from ..raster.bands import Band, credits_of
from ..raster.mask import Region
from ..raster.products.stacking import STACKING_OPTIONS, at_resolution
from ..raster.stack import check_band_count
from ..raster.vectors.point_table import Coordinates
from ..table import Table
from ..tools.composite import DATE, Compositor
from .base import PREPARE, Arguments, Operation, Results
from .composite import COUNT, COUNTS, PERCENT, PERIOD, SKIP_DATES, STATISTIC, write_composite
from .parameters import CrsInput, ExtentInput, RasterOutput, TableOutput, Value
from .shared import MASK

if TYPE_CHECKING:
    from ..tools.stac.finding import Finding, ImageryOrder

STACKING = {option.name: replace(option, advanced=True) for option in STACKING_OPTIONS}
REFUSED = (401, 403)
SCENE_COLUMNS = {
    **dict.fromkeys(("id", "date", "platform", "collection", "catalog"), str),
    **dict.fromkeys(("scene_cloud_percent", "area_clear_percent", "scale", "offset"), float),
    **dict.fromkeys(("licence", "credit"), str),
}


class Day(Days):
    accepts = "date or str"

    @property
    def optional(self) -> bool:
        return False

    def clean(self, value: Any) -> Any:
        text = value.toString("yyyy-MM-dd") if hasattr(value, "toString") else str(value)
        if len(days := super().clean(text)) != 1 or len(text.strip()) < len("20230531"):
            raise self.refusal(value, tr("Write each date as 2023-05-31."))
        return days[0]


def _find_imagery(arguments: Arguments, results: Results, job: Job) -> None:
    order = _order(arguments)
    results.protect([order.catalog.address])
    finding, scenes = _fetched(order, arguments, job.stage(0, 0.8))
    composite = Compositor.of(
        [band for scene in scenes for band in scene],
        at_resolution(finding.grid, arguments.resolution),
        arguments.statistic,
        arguments.percentile,
        arguments.period,
        job,
    )
    composite = replace(composite.with_scales_applied(), one_view_a_day=True)
    write_composite(composite, Region(arguments.mask), results, job.stage(0.8, 1))
    results.table("output_scenes", _scene_table(finding, scenes))
    results.give(credits="; ".join(credits_of(composite.bands)))
    job.info(results.values["credits"])
    finding.discard()


def _order(arguments: Arguments) -> ImageryOrder:
    from ..tools.stac.finding import ImageryOrder, area_of
    from ..tools.stac.pieces import Area
    from ..tools.stac.search import Catalog

    if not (arguments.start and arguments.end):
        raise InputError(tr("Give the first and the last date."))
    if arguments.offset and not arguments.scale:
        raise InputError(tr("Give the scale as well as the offset."))
    extent = arguments.extent
    return ImageryOrder(
        Catalog.named(arguments.catalog or "", arguments.collection or ""),
        area_of(
            extent and Area(extent.bounds, Coordinates(crs=arguments.crs).wkt() or extent.crs),
            arguments.mask,
        ),
        arguments.mask,
        date.fromisoformat(arguments.start),
        date.fromisoformat(arguments.end),
        arguments.max_cloud,
        arguments.bands or "",
        arguments.mask_clouds,
    )


def _fetched(
    order: ImageryOrder, arguments: Arguments, job: Job
) -> tuple[Finding, list[list[Band]]]:
    """Signed addresses expire, so a refusal starts a new search, for as long as that helps."""
    from ..tools.stac.finding import Finding
    from ..tools.stac.pieces import fetched_count
    from ..web import WebError

    scaling, before = arguments.scale and (arguments.scale, arguments.offset or 0), -1
    while True:
        try:
            finding = Finding.of(order, job.stage(0, 0.15), arguments.skip_dates or ())
            _check(finding, arguments)
            return finding, finding.fetch(scaling, job.stage(0.15, 1))
        except WebError as error:
            if error.status not in REFUSED or fetched_count() <= before:
                raise
            before = fetched_count()


def _check(finding: Finding, arguments: Arguments) -> None:
    """What would otherwise be refused only after the long wait."""
    at_resolution(finding.grid, arguments.resolution)
    if arguments.period == DATE:
        check_band_count(sum({item.day: len(item.bands) for item, _, _ in finding.useful}.values()))


def _scene_table(finding: Finding, scenes: Sequence[Sequence[Band]]) -> Table:
    rows = [
        (
            *(item.id, str(item.day), item.platform, item.collection, finding.order.catalog.title),
            *(item.cloud, round(100 * clear, 2), bands[0].scale, bands[0].offset),
            *(item.licence, bands[0].credits[0]),
        )
        for (item, clear, _), bands in zip(finding.useful, scenes)
    ]
    return Table(SCENE_COLUMNS, rows)


FIND_IMAGERY = Operation(
    "find_imagery",
    "Find imagery",
    PREPARE,
    "Fetches an image without clouds, or a time series, for an area and a span of dates. It "
    "searches a STAC catalogue on the internet, and reads only the pixels that it needs.\n\n"
    "Sentinel-2 and Landsat need no account. The result is in reflectance, in the scenes' own CRS. "
    "A run that was interrupted goes on where it stopped.",
    [
        ExtentInput(
            "extent",
            "Extent",
            "By default, that of the mask.",
            optional=True,
        ),
        Day("start", "First date", "Such as 2023-05-31."),
        Day("end", "Last date", "Such as 2023-05-31."),
        Text(
            "collection",
            "Collection",
            "Its id. Without a catalogue: sentinel-2-l2a (the default), sentinel-2-c1-l2a or "
            "landsat-c2-l2.",
        ),
        Text(
            "catalog",
            "Catalogue",
            "The address of a STAC API, the name of a STAC connection in QGIS, or a file of saved "
            "items.",
        ),
        Number(
            "max_cloud",
            "Most cloud (%)",
            "Scenes that the catalogue calls cloudier are left out.",
            default=80.0,
            high=100,
        ),
        STATISTIC,
        PERCENT,
        PERIOD,
        MASK,
        SKIP_DATES,
        CrsInput(
            "crs",
            "CRS of the extent",
            "By default its own or, if it has none, degrees of WGS 84.",
            optional=True,
            advanced=True,
        ),
        *(STACKING[name] for name in ("bands", "resolution", "mask_clouds")),
        replace(
            STACKING["scale"],
            label="Scale",
            help="In place of the catalogue's: reflectance is value × scale + offset.",
        ),
        replace(STACKING["offset"], label="Offset", help="Added after the scale."),
        RasterOutput("output", "Imagery", "A GeoTIFF, with nodata where no date is clear."),
        COUNT,
        TableOutput(
            "output_scenes", "Scenes used", "With their licences and credits.", optional=True
        ),
    ],
    _find_imagery,
    [*COUNTS, Value("credits", "Credits", str)],
    tags="download,stac,sentinel,landsat,search,cloud-free,earth search,planetary computer",
)
