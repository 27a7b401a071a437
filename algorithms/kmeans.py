"""Unsupervised classification."""

from __future__ import annotations

from ..core.classifiers.kmeans import KMeans
from ..core.job import Job
from ..core.options import SEED
from .arguments import Arguments
from .base import Algorithm, Work
from .classify import (
    given_imagery,
    given_map_files,
    imagery_parameters,
    map_parameters,
    model_output,
)
from .parameters import Parameter, from_option
from .results import Results


class Cluster(Algorithm):
    ID, TITLE, GROUP = KMeans.id, KMeans.title, "Classify"
    TAGS = "unsupervised,classification,cluster,k-means"
    HELP = (
        f"{KMeans.description}\n\n"
        "The clusters are found in a seeded sample of the pixels inside the mask and the extent, "
        "and numbered from dark to bright. Every pixel then goes to the nearest centre. The log "
        "lists the centres and the mapped areas."
    )

    def declare(self) -> list[Parameter]:
        return [
            *imagery_parameters(),
            *map(from_option, (*KMeans.options, SEED)),
            *map_parameters(f"the {KMeans.rule}"),
            model_output("The clusters' centres, to apply to other scenes."),
        ]

    def plan(self, given: Arguments, job: Job) -> Work:
        from ..core.model.clustering import cluster_imagery
        from ..core.model.file import SUFFIXES, write_model
        from ..core.model.mapping import apply_model
        from ..core.raster.decoded import decoded

        method, imagery = KMeans(**given.options(KMeans.options)), given_imagery(given, job)
        region, seed = given.region("INPUT"), given.option(SEED)
        map_files = given_map_files(given)

        def work(results: Results, job: Job) -> None:
            files = map_files(results)
            model_draft = results.optional_draft(results.path("OUTPUT_MODEL"), SUFFIXES)
            with decoded(imagery, job, lambda: region.share_of(imagery.grid)) as (stack, job):
                model = cluster_imagery(method, stack, region, seed, job.stage(0, 0.3))
                apply_model(model, stack, files, region, job.stage(0.3, 1))
            if model_draft:
                write_model(model, model_draft)

        return work
