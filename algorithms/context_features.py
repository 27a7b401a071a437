"""Features that describe each pixel's surroundings."""

from __future__ import annotations

from qgis.core import QgsProcessingParameterRasterDestination

from ..core.job import Job
from ..core.options import SEED, settle
from ..core.outputs import GEOTIFF
from ..core.spatial.options import FEATURE_OPTIONS, context_from
from .arguments import Arguments
from .base import Algorithm, Work
from .classify import given_imagery, imagery_parameters
from .parameters import Parameter, declare, from_option
from .results import Results


class ContextFeatures(Algorithm):
    ID, TITLE, GROUP = "contextfeatures", "Context features", "Prepare imagery"
    TAGS = "pca,mnf,principal components,texture,glcm,haralick,filter,neighbourhood,spatial"
    HELP = (
        "Describes each pixel by its surroundings. The result has the imagery's MNF or principal "
        "components, the same after edge-preserving filtering at each radius and, on request, "
        "local statistics and co-occurrence texture. For the components alone, set the filter's "
        "radii to 0.\n\n"
        "Train any classifier on the result. Its model remembers how the features were made, so "
        "apply it to the raw bands of other scenes: do not run this tool on them.\n\n"
        "Context helps where fields are many pixels wide and can harm elsewhere. Judge it on "
        "reference data that lie further from the training data than the largest radius."
    )

    def declare(self) -> list[Parameter]:
        help = "A GeoTIFF with a named band for each feature."
        return [
            *imagery_parameters(),
            *map(from_option, (*FEATURE_OPTIONS, SEED)),
            declare(QgsProcessingParameterRasterDestination, "OUTPUT", "Context features", help),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.model.lineage import make_features

        context = context_from(settle(FEATURE_OPTIONS, given.options(FEATURE_OPTIONS), self.ID))
        imagery, seed = given_imagery(given, job), given.option(SEED)

        def work(results: Results, job: Job) -> None:
            path = results.draft(results.path("OUTPUT"), GEOTIFF)
            make_features(context, imagery, path, seed, job)

        return work
