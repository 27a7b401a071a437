"""Assessments and comparisons as JSON, whose keys and names never depend on the language."""

from __future__ import annotations

import json
import math
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np

from ... import __version__
from ..accuracy.accuracy import Accuracy
from ..accuracy.assessment import Assessment
from ..accuracy.comparison import Comparison
from ..accuracy.evidence import Evidence


def run_record(evidence: Evidence) -> dict[str, Any]:
    """What is needed to repeat a run."""
    return {
        "version": __version__,
        "reference": evidence.reference,
        "reference_field": evidence.field,
        "unit": evidence.kind,
        "units": evidence.unit_count,
        "class_matching": evidence.matches,
        "maps": [
            {
                "name": each.name,
                "grid": str(each.grid),
                "made_with": {k: v for k, v in each.record.items() if k != "training_sites"},
            }
            for each in evidence.maps
        ],
    }


def as_json(result: Assessment | Comparison) -> str:
    content = {
        **(_assessment(result) if isinstance(result, Assessment) else _comparison(result)),
        "matrix_orientation": "rows are the map, columns the reference",
        "design": {
            "name": result.design.name,
            "statement": result.design.statement,
            "sample_only": result.design.sample_only,
        },
        "left_out": _left_out(result.evidence),
        "warnings": result.warnings,
        "record": run_record(result.evidence),
    }
    return json.dumps(_plain(content), indent=1, ensure_ascii=False, allow_nan=False)


def _left_out(evidence: Evidence) -> dict[str, int]:
    counts = evidence.left_out
    return {
        "features_without_label": evidence.unlabelled,
        "features_without_geometry": counts.undrawn,
        "features_off_map": counts.outside,
        "pixels_on_nodata": counts.on_nodata,
        "pixels_in_two_classes": counts.conflicts,
    }


def _assessment(assessment: Assessment) -> dict[str, Any]:
    mapped = assessment.evidence.mapped[0]
    return {
        "overall_accuracy": assessment.overall_accuracy,
        "sample_count": assessment.sample_count,
        **{each.name: getattr(assessment, each.name) for each in fields(Accuracy)},
        "mapped_pixels": mapped.pixels,
        "mapped_hectares": mapped.hectares,
        "training_overlap": assessment.training_overlap,
        "probabilities": assessment.probabilities,
    }


def _comparison(comparison: Comparison) -> dict[str, Any]:
    test = "mcnemar" if comparison.by_mcnemar else "design"
    return {"ranking": comparison.ranking, "pairs": comparison.pairs, "test": test}


def _plain(value: Any) -> Any:
    """What cannot be estimated becomes null."""
    if isinstance(value, (np.ndarray, np.generic)):
        value = value.tolist()
    elif is_dataclass(value):
        value = vars(value)
    elif hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, (list, tuple)):
        return [_plain(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
