"""Spectral indices."""

from __future__ import annotations

from typing import Any

from ..core.job import Job
from ..core.language import tr
from ..core.outputs import GEOTIFF
from ..core.thematic.indices import INDICES, Index
from ..core.thematic.reflectance import OPTIONS
from .arguments import Arguments
from .base import Algorithm, Work
from .choices import NamedChoices
from .parameters import Parameter, declare, from_option
from .thematic_parameters import given_scene, raster_output, scene


def index_choice(
    name: str, label: str, help: str, indices: tuple[Index, ...], **details: Any
) -> Parameter:
    titles = [
        f"{each.name} ({tr(each.theme)}: {', '.join(dict.fromkeys(each.roles))})"
        for each in indices
    ]
    details |= {"options": titles, "names": [each.name for each in indices], "optional": True}
    return declare(NamedChoices, name, label, help, **details)


class SpectralIndices(Algorithm):
    ID, TITLE, GROUP = "spectralindices", "Spectral indices", "Prepare imagery"
    TAGS = "ndvi,ndwi,evi,savi,nbr,vegetation,water,burn,drone,rgb"
    HELP = (
        "Computes indices of vegetation, water, built-up land, soil and burns, and those for RGB "
        "drone images. Each becomes a band of one raster, which a classifier can take as more "
        "bands.\n\n"
        "Bands are known by their wavelengths or names, or from the sensor. You can also set "
        "their roles by hand. The log says which band was taken for what, and how its values "
        "were scaled to reflectance."
    )

    def declare(self) -> list[Parameter]:
        help = "Leave it empty for every index that the bands allow."
        return [
            *scene(),
            index_choice("INDICES", "Indices", help, INDICES, allowMultiple=True),
            *map(from_option, OPTIONS),
            raster_output("OUTPUT", "Indices", "A band for each index, named for it."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.thematic.index_bands import write_indices

        imagery, options = given_scene(given, job), given.options(OPTIONS)
        asked = [INDICES[at] for at in dict.fromkeys(given.positions("INDICES"))]
        return lambda results, job: write_indices(
            imagery, asked, results.draft(results.path("OUTPUT"), GEOTIFF), options, job
        )
