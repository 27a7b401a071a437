"""Change between two scenes, without labels."""

from __future__ import annotations

from ..core.job import Job
from ..core.outputs import GEOTIFF
from ..core.report.page import SUFFIXES
from ..core.thematic.spectral_change import OPTIONS, ChangeFiles, spectral_change
from .arguments import Arguments
from .base import Algorithm, Work
from .parameters import Parameter, from_option
from .results import Results
from .thematic_parameters import ON_REQUEST, given_scene, mask, raster_output, report_output, scene


class SpectralChange(Algorithm):
    ID, TITLE, GROUP = "spectralchange", "Spectral change (IR-MAD)", "Water and change"
    TAGS = "change detection,unsupervised,mad,alteration,disturbance"
    HELP = (
        "Finds where two scenes differ, without labels. The mask is 1 for changed and 0 for "
        "unchanged, on the earlier scene's grid.\n\n"
        "It uses iteratively reweighted multivariate alteration detection, which ignores "
        "differences of gain and offset. The scenes need no calibration, and may come from "
        "different sensors.\n\n"
        "Most of the area must be unchanged. Clouds, crops at another stage and poor registration "
        "are spectral change too, so mask clouds and compare like seasons."
    )
    NUMBERS = (
        ("CHANGED_HECTARES", "Area that changed (ha)"),
        ("CHANGED_SHARE", "Share of the area that changed"),
    )

    def declare(self) -> list[Parameter]:
        return [
            *scene("BEFORE", "BEFORE_EXTRA", "Earlier scene"),
            *scene("AFTER", "AFTER_EXTRA", "Later scene"),
            *map(from_option, OPTIONS),
            mask(),
            raster_output("OUTPUT", "Change mask", "1 for changed and 0 for unchanged."),
            raster_output("OUTPUT_MAGNITUDE", "Magnitude", "The root of chi-square.", **ON_REQUEST),
            raster_output(
                "OUTPUT_VARIATES",
                "MAD variates",
                "Standardised differences. As a colour composite, they show kinds of change.",
                **ON_REQUEST,
            ),
            report_output("The area, and the magnitude's histogram with the threshold."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.report.masks import write_spectral_change_report

        before, after = (given_scene(given, job, n, f"{n}_EXTRA") for n in ("BEFORE", "AFTER"))
        region, options = given.region("BEFORE"), given.options(OPTIONS)

        def work(results: Results, job: Job) -> None:
            others = map(results.path, ("OUTPUT_MAGNITUDE", "OUTPUT_VARIATES"))
            files = ChangeFiles(
                results.draft(results.path("OUTPUT"), GEOTIFF),
                *(results.optional_draft(path, GEOTIFF) for path in others),
            )
            report = results.optional_draft(results.path("OUTPUT_REPORT"), SUFFIXES)
            change = spectral_change(before, after, region, files, options, job.stage(0, 0.95))
            if report:
                write_spectral_change_report(report, change, files.mask, job.stage(0.95, 1))
            tally = change.tally
            results.numbers(CHANGED_HECTARES=tally.hectares[1], CHANGED_SHARE=tally.shares[1])

        return work
