"""The options of robust features."""

from __future__ import annotations

import re
from dataclasses import replace
from typing import Any

from ...language import later
from ...options import SEED, Choice, Number, Option
from ...raster.sensors import SENSOR


class FeatureList(Option):
    """Names separated by commas, semicolons or lines, other than inside brackets."""

    def clean(self, value: Any) -> list[str]:
        items = re.split(r"[,;\n](?![^()]*\))", value) if isinstance(value, str) else value
        return [text for item in items if (text := str(item).strip())]


NAMES = (
    "Separate names by commas: a band's name, number or role (B4, 3, nir), matched(B4), dark(B4), "
    "ND(B8, B4), NDVI, NDWI, MNDWI, NDMI, NBR, or a whole kind: band, matched, dark. A matched "
    "band is rescaled to look like the training scene's, a dark one has its haze subtracted, and "
    "ND is a normalised difference."
)
TESTERS = {
    later("maximum likelihood"): "maximumlikelihood",
    later("random forest"): "randomforest",
    later("nearest neighbours"): "nearestneighbors",
    later("minimum distance"): "minimumdistance",
    later("support vector machine"): "supportvectormachine",
    later("neural network"): "neuralnetwork",
}
INCLUDE = FeatureList(
    "include",
    "Features to keep in any case",
    f"Features that you know to matter, however unstable. {NAMES}",
)
EXCLUDE = FeatureList(
    "exclude",
    "Features to leave out",
    "Features that you know will differ in the other scene. A band takes with it all that is "
    f"made from it. {NAMES} ND alone stands for them all.",
)
CUT = Number(
    "cut",
    "Least stability of a feature (0 to 1)",
    "At 1, the simulated changes leave a feature exactly as it was. Lower it to keep more "
    "features. Stability is the lower 95% bound of the intraclass correlation (ICC).",
    default=0.85,
    high=1,
)
STRENGTH = Number(
    "strength",
    "Strength of the simulated changes",
    "Multiplies them all. With a target scene, it multiplies the variation around what was "
    "measured.",
    default=1.0,
    low=0.1,
    high=5,
    advanced=True,
)
METHOD = Choice(
    "method",
    "Classifier for the report",
    "It measures accuracy before and after, and has no part in the selection.",
    default="maximum likelihood",
    choices=tuple(TESTERS),
    advanced=True,
)
TARGET_SENSOR = replace(
    SENSOR, name="target_sensor", label="Sensor of the target scene", advanced=True
)
ROBUST_OPTIONS = (INCLUDE, EXCLUDE, CUT, STRENGTH, METHOD, SENSOR, TARGET_SENSOR, SEED)
