"""Operations that follow land cover through time."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..job import Job
from ..options import Flag, Listed, Number
from ..raster.class_map import single_band
from ..raster.mask import Region
from ..tools.change import (
    Change,
    gain_and_loss_table,
    land_cover_change,
    transition_matrix,
    transition_table,
)
from ..tools.update import UPDATE_OPTIONS, update_map
from .base import WATER_AND_CHANGE, Arguments, Operation, Results
from .parameters import (
    NO_GEOMETRY,
    ON_REQUEST,
    FeaturesInput,
    LayerInput,
    RasterInput,
    RasterOutput,
    RastersInput,
    TableOutput,
    Value,
)
from .shared import MASK, report_output, scene_from, scene_inputs

if TYPE_CHECKING:
    from ..tools.spectral_change import SpectralChange

ALTERATION_OPTIONS = (
    Number(
        "threshold",
        "Smallest strength that counts as change",
        "The strength (magnitude) above which a pixel has changed. Left empty, it is found from "
        "the histogram and the noise. Raise it to keep only strong changes.",
        low=0.01,
    ),
    Flag(
        "neighbors",
        "Let neighbouring pixels settle doubtful ones",
        "This removes speckle. Noisy scenes, such as radar, are averaged first.",
        default=True,
    ),
)


DATES = Listed(
    "dates",
    "Dates",
    "One for each map, in the order of the list above, such as 2000, 2010 or 2020-06-30. Left "
    "empty, they are those of the maps' imagery, or those in the layers' or files' names.",
)


def _land_cover_change(arguments: Arguments, results: Results, job: Job) -> Change:
    from ..report.change import write_change_report

    bands, path = list(map(single_band, arguments.inputs)), results.drafts["output"]
    names, report = [band.source.title for band in bands], results.drafts.get("output_report")
    change = land_cover_change(
        bands, names, arguments.dates, path, job.stage(0, 0.85 if report else 1)
    )
    if report:
        write_change_report(report, change, path, job.stage(0.85, 1))
    results.table("output_transitions", transition_table(change))
    results.table("output_classes", gain_and_loss_table(change))
    results.table("output_matrix", transition_matrix(change))
    share, hectares = change.whole.changed, change.whole.tally.hectares.sum()
    results.give(changed_hectares=share * hectares, changed_share=share)
    return change


LAND_COVER_CHANGE = Operation(
    "land_cover_change",
    "Land-cover change",
    WATER_AND_CHANGE,
    "Compares maps of two or more dates, and gives what changed into what. Classes are "
    "matched by name, or by code where they have no names, and the maps are put on the "
    "earliest one's grid.\n\n"
    "Only pixels that have a class on every date are compared, so clouds and gaps never "
    "count as change. The change map runs from the first date to the last.\n\n"
    "To turn its classes into a few, such as loss, gain and stable, use 'Merge and recode "
    "classes'.\n\n"
    "An error in either map shows as change. For areas adjusted for error, give the change "
    "map to the sampling design and then to the accuracy assessment.",
    [
        RastersInput(
            "inputs", "Maps", "They are put in order of date. Without dates, drag them into order."
        ),
        DATES,
        RasterOutput("output", "Change map", "A class for each change, such as 'Forest to Crops'."),
        TableOutput(
            "output_transitions",
            "Table of changes (transitions)",
            "A row for each change from one class to another in each period, with its hectares.",
            optional=True,
        ),
        TableOutput(
            "output_classes",
            "Gain and loss",
            "Each class's gain, loss, net change and annual rate in each period.",
            optional=True,
        ),
        TableOutput(
            "output_matrix",
            "What became what (transition matrix)",
            "Hectares, from the first date in rows to the last in columns.",
            **ON_REQUEST,
        ),
        report_output("Areas through time, a flow chart and the matrices."),
    ],
    _land_cover_change,
    [
        Value("changed_hectares", "Area that changed class (ha)"),
        Value("changed_share", "Share of the area that changed class"),
    ],
    tags="transition matrix,deforestation,gain,loss,post-classification,time series",
)


def _spectral_change(arguments: Arguments, results: Results, job: Job) -> SpectralChange:
    from ..report.masks import write_spectral_change_report
    from ..tools.spectral_change import ChangeFiles, spectral_change

    before, after = (
        scene_from(arguments, job, name, f"{name}_extra") for name in ("before", "after")
    )
    others = map(results.drafts.get, ("output_magnitude", "output_variates"))
    files = ChangeFiles(results.drafts["output"], *others)
    options = arguments.of(ALTERATION_OPTIONS)
    change = spectral_change(
        before, after, Region(arguments.mask), files, options, job.stage(0, 0.95)
    )
    if report := results.drafts.get("output_report"):
        write_spectral_change_report(report, change, files.mask, job.stage(0.95, 1))
    results.give(changed_hectares=change.tally.hectares[1], changed_share=change.tally.shares[1])
    return change


SPECTRAL_CHANGE = Operation(
    "spectral_change",
    "Spectral change (IR-MAD)",
    WATER_AND_CHANGE,
    "Finds where two scenes differ, without labels. The mask is 1 for changed and 0 for "
    "unchanged, on the earlier scene's grid.\n\n"
    "It uses iteratively reweighted multivariate alteration detection, which ignores "
    "differences of gain and offset. The scenes need no calibration, and may come from "
    "different sensors.\n\n"
    "Most of the area must be unchanged. Clouds, crops at another stage and poor registration "
    "are spectral change too, so mask clouds and compare like seasons.",
    [
        *scene_inputs("before", "before_extra", "Earlier scene"),
        *scene_inputs("after", "after_extra", "Later scene"),
        *ALTERATION_OPTIONS,
        MASK,
        RasterOutput("output", "Change mask", "1 for changed and 0 for unchanged."),
        RasterOutput(
            "output_magnitude",
            "Strength of change",
            "Its magnitude, as the root of chi-square.",
            **ON_REQUEST,
        ),
        RasterOutput(
            "output_variates",
            "Kinds of change (MAD variates)",
            "Standardised differences. As a colour composite, they show kinds of change.",
            **ON_REQUEST,
        ),
        report_output("The area, and the magnitude's histogram with the threshold."),
    ],
    _spectral_change,
    [
        Value("changed_hectares", "Area that changed (ha)"),
        Value("changed_share", "Share of the area that changed"),
    ],
    tags="change detection,unsupervised,mad,alteration,disturbance",
)


def _update(arguments: Arguments, results: Results, job: Job) -> None:
    dates, options = [arguments.input, arguments.new], arguments.of(UPDATE_OPTIONS)
    paths = results.drafts["output"], results.drafts.get("output_probabilities")
    changed = update_map(dates, Region(arguments.mask), arguments.transitions, paths, options, job)
    results.give(changed_pixels=changed)


UPDATE_MAP = Operation(
    "update_map",
    "Update a map with a new date",
    WATER_AND_CHANGE,
    "Combines what was known so far with a new date, by Bayes' rule. A pixel changes class "
    "only where the new evidence outweighs the chance that it stayed. Where the new date is "
    "nodata, as under clouds, the past is carried forward.\n\n"
    "Give each date as class probabilities, from a classifier such as maximum "
    "likelihood or the neural network. For the next date, give this run's probabilities as "
    "the earlier ones.\n\n"
    "Either date may be a plain map instead. All its pixels are then trusted alike, which "
    "gains less.",
    [
        RasterInput("input", "Earlier class probabilities", "Or a map. The results take its grid."),
        RasterInput("new", "New date's class probabilities", "Or a map."),
        *UPDATE_OPTIONS,
        FeaturesInput(
            "transitions",
            "Or a table of transitions",
            "Such as that of the land-cover change, over a like span of time. Its fields are "
            "from_class, to_class, and probability, hectares or pixels.",
            geometry=NO_GEOMETRY,
            optional=True,
        ),
        LayerInput(
            "mask",
            "Clear part of the new date",
            "Use the new date only inside these polygons, or where this raster is neither 0 "
            "nor nodata. The rest is carried forward.",
            optional=True,
        ),
        RasterOutput("output", "Updated map", "The likeliest class."),
        RasterOutput(
            "output_probabilities",
            "Updated class probabilities",
            "A band for each class. Keep them for the next date.",
            optional=True,
        ),
    ],
    _update,
    [Value("changed_pixels", "Pixels that changed class", int)],
    tags="bayes,time series,monitoring,clouds,gap filling,probabilities",
)
