"""Assessing a map against a reference, from files to figures."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from ..distributions import USUAL_LEVEL
from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import NO_LABEL, encode_labels, group_numbers, label_key, label_list
from ..raster.bands import Band
from ..raster.recoding import Recoding
from ..raster.zoning import Zoning
from ..samples.labels import LabelSource
from .accuracy import Accuracy, estimate_accuracy
from .declared_design import Declaration, declared_design
from .design import NO_DESIGN, choose_design, plain_counts, within_span
from .estimator import Estimator
from .evidence import Evidence, gather_evidence
from .probabilities import ProbabilityQuality, probability_quality, read_probabilities
from .sharpening import sharpened
from .units import AUTOMATIC, UNSURE_FIELD, Design, SampleUnits, design_column
from .zones import ZoneAccuracy, assess_zones

CHANCE_OVERLAP = 0.25  # with more of a random sample on training pixels, it was likely trained on
SMALL_SPAN = 0.55  # 30 random points all but never span less of a map than this
FEW_POINTS = 30  # fewer leave even a 90% accuracy open by more than 20 points
NOT_FLAGGED = (None, 0, "false", "no", "n", "f")


@dataclass(frozen=True, repr=False)
class Assessment(Accuracy):
    evidence: Evidence
    design: Design
    warnings: list[str]  # what limits the figures, the gravest first
    probabilities: ProbabilityQuality | None
    zones: list[ZoneAccuracy]
    clusters: int  # independent points, plots, polygons or patches

    @property
    def training_overlap(self) -> float:
        """The share of the reference that the map was trained on; NaN if the map does not say."""
        overlap = self.evidence.overlaps[0]
        return np.nan if overlap is None else overlap / self.sample_count

    def __repr__(self) -> str:
        return f"<Assessment of {self.evidence.maps[0].name}: {self.overall_accuracy:.1%} overall>"


def assess_map(
    band: Band,
    reference: LabelSource,
    said: Declaration,
    probability_bands: Sequence[Band],
    job: Job,
    table: Recoding | None = None,
    zoning: Zoning | None = None,
    sharpen: bool = False,
) -> Assessment:
    evidence = gather_evidence([band], reference, job.stage(0, 0.6), table)
    estimator, spots = estimators_for(evidence, said, job.stage(0.6, 0.6))
    probabilities = None
    if probability_bands:
        probabilities = read_probabilities(probability_bands, evidence, 0, job.stage(0.6, 0.7))
    if sharpen:
        design = sharpened(estimator.design, evidence, probability_bands, job.stage(0.7, 0.7))
        estimator = spots = Estimator(estimator.units, design)
    job.info(estimator.design.statement)
    accuracy = estimate_accuracy(estimator, evidence.classes, evidence.unclassified, job)
    return Assessment(
        **vars(accuracy),
        evidence=evidence,
        design=estimator.design,
        warnings=limitations(evidence, estimator, job),
        probabilities=None if probabilities is None else probability_quality(probabilities, spots),
        zones=assess_zones(evidence, estimator, zoning, job.stage(0.7, 1)) if zoning else [],
        clusters=estimator.clusters,
    )


def estimators_for(evidence: Evidence, said: Declaration, job: Job) -> tuple[Estimator, Estimator]:
    """For the units of the evidence, and for its locations. Points are both."""
    estimator = _estimator(evidence, evidence.units, said, job)
    if evidence.kind == "point":
        return estimator, estimator
    return estimator, _estimator(evidence, evidence.locations.units, said, job)


def _estimator(evidence: Evidence, units: SampleUnits, said: Declaration, job: Job) -> Estimator:
    if declared := declared_design(evidence, said, job):
        design, units = declared[0], units._replace(groups=declared[1])
        design = within_span(design, replace(evidence, units=units))
        if design.sample_only and said.design == AUTOMATIC:
            design = replace(design, cautions=(tr(NO_DESIGN),))
    else:
        design = choose_design(evidence, units, said.design)
    if units.groups is not None and (count := len(np.unique(units.groups))) < len(units.groups):
        shared = tr(
            "Points that share a pixel or a unit are not independent, so the intervals take the "
            "{:,} points as {:,} clusters.",
            len(units.groups),
            count,
        )
        design = replace(design, statement=f"{design.statement} {shared}")
    return Estimator(units, replace(design, level=said.level))


def unsure_count(evidence: Evidence) -> int:
    """Of the features that were used, those that their interpreter flagged."""
    flags = design_column(evidence.features, UNSURE_FIELD) if evidence.features else []
    used = np.unique(evidence.units.unit).tolist() if flags else []
    return sum(bool(flags[at]) and label_key(flags[at]) not in NOT_FLAGGED for at in used)


def limitations(evidence: Evidence, estimator: Estimator, job: Job) -> list[str]:
    """What a reader must know before trusting the figures. Each is also logged."""
    found = [text for text, _ in _overlaps(evidence, estimator.design)]
    found += [*evidence.cautions, *_thin_strata(estimator), *_gaps(evidence, estimator)]
    found += estimator.design.cautions
    for warning in found:
        job.warn(warning)
    for note in minor_omissions(evidence):
        job.info(note)
    return found


def minor_omissions(evidence: Evidence) -> list[str]:
    """What was left out of the reference, but is too little for a warning."""
    return [text for text, much in evidence.left_out.notes() if not much]


def grave_warnings(evidence: Evidence, design: Design) -> list[str]:
    """Those of the limitations that may make the figures wrong."""
    overlaps = [text for text, by_chance in _overlaps(evidence, design) if not by_chance]
    return [*overlaps, *design.cautions]


def _overlaps(evidence: Evidence, design: Design) -> Iterator[tuple[str, bool]]:
    total, clustered = int(evidence.units.pixels.sum()), evidence.units.clustered
    for each, overlap in zip(evidence.maps, evidence.overlaps):
        if overlap:
            by_chance = design.is_stored and overlap <= CHANCE_OVERLAP * total
            facts = overlap, total, overlap / total, each.name
            text = (
                tr("{:,} of the {:,} reference pixels ({:.1%}) were used to train '{}'.", *facts)
                if clustered
                else tr(
                    "{:,} of the {:,} reference points ({:.1%}) were used to train '{}'.", *facts
                )
            )
            yield f"{text} {_effect_of_overlap(by_chance, clustered)}", by_chance


def _effect_of_overlap(by_chance: bool, clustered: bool) -> str:
    if by_chance:
        return tr(
            "They fell there by chance, so the figures hold unless they were picked for training."
        )
    if clustered:
        return tr("They flatter its accuracy, so use independent reference data.")
    return tr("Unless they fell there by chance, its accuracy is overstated.")


def _thin_strata(estimator: Estimator) -> Iterator[str]:
    sizes, names = estimator.design.sizes, np.array(estimator.design.stratum_names)
    if estimator.unsampled.any():
        text = tr(
            "Nothing can be estimated for {} ({:.2%} of the area), where there is no labelled "
            "reference. The accuracies describe the rest of the map.",
            listing(names[estimator.unsampled], 30),
            sizes[estimator.unsampled].sum() / sizes.sum(),
        )
        widened = tr("The intervals allow for anything there.")
        if estimator.design.classes is not None:
            text += " " + tr("The adjusted areas take that ground as it is mapped.")
        yield text if estimator.units.clustered else f"{text} {widened}"
    if estimator.single.any():
        yield tr(
            "There is just one point in {}. Standard errors that depend on it cannot be "
            "estimated, and the intervals allow for anything there.",
            listing(names[estimator.single], 30),
        )
    if estimator.units.clustered and not estimator.freedom:
        yield tr("The reference is a single polygon or patch, so no interval can be estimated.")


def _gaps(evidence: Evidence, estimator: Estimator) -> Iterator[str]:
    if evidence.unlabelled:
        yield tr(
            "{:,} reference features have no label yet and were left out. This is harmless "
            "if the rest were labelled in random order, but not if hard ones were skipped.",
            evidence.unlabelled,
        )
    yield from (text for text, much in evidence.left_out.notes() if much)
    if estimator.clusters < FEW_POINTS and not estimator.design.sample_only:
        yield tr(
            "{} points or plots are too few to judge a map. Label at least {}, and about 50 for "
            "each class that matters.",
            estimator.clusters,
            FEW_POINTS,
        )
    speaks_for_map = not estimator.design.sample_only and estimator.clusters >= FEW_POINTS
    if speaks_for_map and evidence.span < SMALL_SPAN:
        yield tr(
            "The reference spans only {:.0%} of the map, which a random sample of all of it would "
            "not. If it was clipped or drawn for a district, clip the map to that district too.",
            evidence.span,
        )


def assess_labels(
    predicted: ArrayLike,
    truth: ArrayLike,
    groups: ArrayLike | None,
    unlabelled: int | None,
    job: Job,
    level: float = USUAL_LEVEL,
) -> Accuracy:
    """Plain counts of two arrays. A row that lacks either label is left out."""
    if not np.ndim(truth) or np.shape(np.squeeze(predicted)) != np.shape(np.squeeze(truth)):
        raise InputError(
            tr(
                "The predictions have shape {}, but the reference has {}.",
                np.shape(predicted),
                np.shape(truth),
            )
        )
    expected = label_list(truth, unlabelled)
    legend, classes = encode_labels(
        [*label_list(predicted), *expected], {}, tr("The array of labels"), job
    )
    mapped, reference = classes.astype(np.intp).reshape(2, -1)
    rows = np.flatnonzero((mapped != NO_LABEL) & (reference != NO_LABEL))
    unit = group_numbers(groups, len(mapped))
    if not len(rows):
        raise InputError(tr("No row has both a predicted and a true label."))
    is_name = np.array([isinstance(label_key(name), str) for name in legend.names])
    if not set(is_name[mapped[rows]]) & set(is_name[reference[rows]]):
        raise InputError(tr("One array has codes and the other names. Give both the same kind."))
    if len(rows) < len(mapped):
        job.warn(tr("Rows left out, without a label or a value: {:,}.", len(mapped) - len(rows)))
    clusters = (
        np.arange(len(rows)) if unit is None else np.unique(unit[rows], return_inverse=True)[1]
    )
    units = SampleUnits(
        mapped[None, rows], reference[rows], np.ones(len(rows)), clusters, unit is not None
    )
    design = replace(plain_counts(units), level=level)
    return estimate_accuracy(Estimator(units, design), legend.classes, False, job)
