"""The design that sample points carry in their fields."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from ..errors import InputError, listing
from ..language import tr
from ..legend import clean_label, label_key
from ..raster.areas import Tally
from ..vector.features import Features
from .evidence import Evidence
from .sampling import STRATIFIED, SYSTEMATIC
from .units import DESIGN_FIELD, FRAME_FIELD, HECTARES_FIELD, SIZE_FIELD, STRATUM_FIELD, Design

SHAPEFILE_NAME_LENGTH = 10
SAME_SIZE = 0.9  # a stratum is a class of the map if it has at least this share of its pixels


def carries_design(features: Features) -> bool:
    return _field(features, STRATUM_FIELD) is not None and _field(features, SIZE_FIELD) is not None


def carried_design(evidence: Evidence, features: Features) -> Design:
    (names, strata), mapped = _strata(features), evidence.mapped[0]
    pixels = _per_stratum(features, SIZE_FIELD, strata)
    hectares = _hectares(_per_stratum(features, HECTARES_FIELD, strata), pixels, mapped)
    kind = str((_field(features, DESIGN_FIELD) or [STRATIFIED])[0])
    design = Design(
        kind,
        strata=strata[evidence.units.unit],
        sizes=pixels if hectares is None else hectares,
        stratum_names=names,
        populations=pixels,
        off_map=np.bincount(strata[evidence.off_map], minlength=len(names)),
        hectares=hectares is not None,
        statement=_statement(kind),
    )
    design = replace(design, classes=_classes_of_strata(design, pixels, evidence))
    design = _with_lost_strata(design, pixels, _per_stratum(features, FRAME_FIELD, strata)[0])
    return _scaled_to_map(design, float(mapped.hectares.sum()))


def is_whole_map(design: Design, evidence: Evidence) -> bool:
    """Whether the sample has one stratum, and that is the map."""
    pixels, whole = design.populations, evidence.mapped[0].pixels.sum()
    return pixels is not None and len(pixels) == 1 and SAME_SIZE < pixels[0] / whole <= 1


def _field(features: Features, name: str) -> list[Hashable] | None:
    spellings = (name, name[:SHAPEFILE_NAME_LENGTH])
    return next((features.column(f) for f in features.fields if f.lower() in spellings), None)


def _strata(features: Features) -> tuple[list[str], np.ndarray]:
    """Their names, and the position among them of each point's."""
    labels = _field(features, STRATUM_FIELD) or []
    keys = list(map(label_key, labels))
    if strays := [row.id for row, key in zip(features.rows, keys) if key is None]:
        raise InputError(
            tr(
                "Points {} of '{}' have no stratum, so they are not part of its sample. Remove "
                "them, or choose a design yourself.",
                listing(strays),
                features.name,
            )
        )
    names = {key: str(clean_label(label)) for key, label in zip(keys, labels)}
    numbers = {key: at for at, key in enumerate(names)}
    return list(names.values()), np.array([numbers[key] for key in keys])


def _hectares(stored: np.ndarray, pixels: np.ndarray, mapped: Tally) -> np.ndarray | None:
    if np.isnan(stored).any() and abs(pixels.sum() / mapped.pixels.sum() - 1) < 1e-3:
        stored = pixels * mapped.hectares.sum() / pixels.sum()  # the strata divide up this map
    return None if np.isnan(stored).any() else stored


def _statement(kind: str) -> str:
    text = tr("The points carry their design, {} sampling, and the estimates follow it.", tr(kind))
    if kind == SYSTEMATIC:
        text += " " + tr(
            "Its variance is taken as that of a simple random sample, which is usually larger."
        )
    return text


def _scaled_to_map(design: Design, hectares: float) -> Design:
    """On a map that is only part of what was sampled, its known area beats the points' estimate."""
    on_map = np.bincount(design.strata, minlength=len(design.sizes))
    points = np.maximum(on_map + design.off_map, 1)
    inside = 1 - design.off_map / points
    estimate = design.sizes @ inside
    error = (design.sizes**2 @ (inside * (1 - inside) / points)) ** 0.5
    if not (design.hectares and 0 < hectares <= estimate + 3 * error):
        return design  # the map reaches beyond the sample
    return replace(design, sizes=design.sizes * hectares / estimate)


def _per_stratum(features: Features, name: str, strata: np.ndarray) -> np.ndarray:
    """The one positive number that the points of each stratum have. Only the size is required."""
    column = [clean_label(value) for value in _field(features, name) or [None]]
    result = np.full(strata.max() + 1, np.nan)
    if name != SIZE_FIELD and all(value is None for value in column):
        return result
    try:
        result[strata] = values = np.array(column, float)
    except ValueError as error:
        raise InputError(
            tr("The field '{}' of '{}' must hold numbers: {}.", name, features.name, error)
        ) from error
    if (wrong := ~(values > 0) | ~np.isclose(result[strata], values, rtol=1e-6)).any():
        ids = listing(features.rows[at].id for at in np.flatnonzero(wrong).tolist())
        raise InputError(
            tr(
                "The field '{}' of '{}' must be one positive number in each stratum, but is not "
                "at points {}. If the layer joins two samples, assess each by itself.",
                name,
                features.name,
                ids,
            )
        )
    return result


def _classes_of_strata(design: Design, pixels: np.ndarray, evidence: Evidence) -> np.ndarray | None:
    """The class of each stratum, if the sample was stratified by this very map."""
    positions = {label_key(each.name): at for at, each in enumerate(evidence.classes)}
    classes = np.array([positions.get(label_key(name), -1) for name in design.stratum_names])
    mapped = evidence.mapped[0].pixels[classes]
    alike = (classes >= 0) & (SAME_SIZE * mapped <= pixels) & (pixels <= mapped)
    same = alike.all() and (classes[design.strata] == evidence.units.mapped[0]).all()
    return classes if same else None


def _with_lost_strata(design: Design, pixels: np.ndarray, frame: float) -> Design:
    """Strata whose points were all deleted or filtered out still belong to the map."""
    lost = frame - pixels.sum()
    if not lost > 0.5:
        return design
    return replace(
        design,
        sizes=np.append(design.sizes, lost * design.sizes.sum() / pixels.sum()),
        stratum_names=[*design.stratum_names, tr("strata with no point in the layer")],
        classes=None if design.classes is None else np.append(design.classes, -1),
        populations=np.append(pixels, lost),
        off_map=np.append(design.off_map, 0),
    )
