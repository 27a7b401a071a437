"""Assessing a map against a reference, from files to figures."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..errors import listing
from ..job import Job
from ..raster.bands import Band
from ..training.labels import LabelSource
from .accuracy import Accuracy, estimate_accuracy
from .design import choose_design
from .estimator import Estimator
from .evidence import Evidence, gather_evidence
from .probabilities import ProbabilityQuality, probability_quality, read_probabilities
from .units import Design


@dataclass(frozen=True, repr=False)
class Assessment(Accuracy):
    evidence: Evidence
    design: Design
    warnings: list[str]  # what limits the figures, the gravest first
    probabilities: ProbabilityQuality | None

    @property
    def training_overlap(self) -> float:
        """The share of the reference that the map was trained on; NaN if the map does not say."""
        overlap = self.evidence.overlaps[0]
        return np.nan if overlap is None else overlap / self.sample_count

    def __repr__(self) -> str:
        return f"<Assessment of {self.evidence.maps[0].name}: {self.overall_accuracy:.1%} overall>"


def assess_map(
    band: Band, reference: LabelSource, wanted: str, probability_bands: Sequence[Band], job: Job
) -> Assessment:
    evidence = gather_evidence([band], reference, job.stage(0, 0.8))
    estimator = Estimator(evidence.units, choose_design(evidence, evidence.units, wanted))
    job.info(estimator.design.statement)
    accuracy = estimate_accuracy(estimator, evidence.classes, evidence.unclassified)
    quality = None
    if probability_bands:
        probabilities = read_probabilities(probability_bands, evidence, 0, job.stage(0.8, 1))
        truth = evidence.locations.units.reference
        quality = probability_quality(probabilities, truth, location_weights(evidence, wanted))
    warnings = limitations(evidence, estimator)
    for warning in warnings:
        job.warn(warning)
    return Assessment(
        **vars(accuracy),
        evidence=evidence,
        design=estimator.design,
        warnings=warnings,
        probabilities=quality,
    )


def location_weights(evidence: Evidence, wanted: str) -> np.ndarray:
    units = evidence.locations.units
    return Estimator(units, choose_design(evidence, units, wanted)).weights


def limitations(evidence: Evidence, estimator: Estimator) -> list[str]:
    """What a reader must know before trusting the figures."""
    design, total = estimator.design, int(evidence.units.pixels.sum())
    what = "points" if evidence.kind == "point" else "pixels"
    found = [
        f"{overlap:,} of the {total:,} reference {what} ({overlap / total:.1%}) were used to train "
        f"'{each.name}', so its accuracy is overstated. Use independent reference data."
        for each, overlap in zip(evidence.maps, evidence.overlaps)
        if overlap
    ]
    names = np.array(design.stratum_names)
    if estimator.unsampled.any():
        share = design.sizes[estimator.unsampled].sum() / design.sizes.sum()
        found.append(
            f"Nothing can be estimated for {listing(names[estimator.unsampled], 30)} ({share:.2%} "
            "of the area), where there is no labelled reference. The figures describe the rest "
            "of the map."
            + " The intervals allow for anything in that area."
            * (not evidence.units.clustered)
        )
    if estimator.single.any():
        found.append(
            f"There is just one point in {listing(names[estimator.single], 30)}. Standard errors "
            "that depend on it cannot be estimated, and the intervals allow for anything in that "
            "area."
        )
    if evidence.units.clustered and not estimator.freedom:
        found.append("The reference is a single polygon or patch, so no interval can be estimated.")
    if evidence.unlabelled:
        found.append(
            f"{evidence.unlabelled:,} reference features have no label yet and were left out. "
            "This is harmless if the rest were labelled in random order, not if the hard ones "
            "were skipped."
        )
    covered = estimator.weights.sum() + design.sizes[estimator.unsampled].sum()
    if design.hectares and (part := covered / evidence.mapped[0].hectares.sum()) < 0.99:
        found.append(
            f"The sample was drawn from {part:.0%} of the map, and describes only that part."
        )
    return found
