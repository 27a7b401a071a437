"""Every operation. The toolbox, the API and the reference follow this list."""

from __future__ import annotations

from ..methods.training import METHODS
from ..packages import Registry
from .base import Operation
from .classify import classification

# Each method has an operation without being listed. One that is listed takes its place.
_LISTED: Registry[Operation] = Registry(
    {
        "autoclassify": "operations.classify.AUTO_CLASSIFY",
        "kmeans": "operations.classify.KMEANS",
        "applymodel": "operations.classify.APPLY_MODEL",
        "applymodeltofolder": "operations.classify.APPLY_TO_FOLDER",
        "findimagery": "operations.find_imagery.FIND_IMAGERY",
        "stackbands": "operations.prepare.STACK_BANDS",
        "composite": "operations.composite.COMPOSITE",
        "spectralindices": "operations.prepare.SPECTRAL_INDICES",
        "contextfeatures": "operations.prepare.CONTEXT_FEATURES",
        "segment": "operations.prepare.SEGMENT",
        "examplescene": "operations.prepare.EXAMPLE_SCENE",
        "inspecttraining": "operations.training_data.INSPECT_TRAINING",
        "compareclassifiers": "operations.training_data.COMPARE_CLASSIFIERS",
        "robustfeatures": "operations.training_data.ROBUST_FEATURES",
        "applyfeatures": "operations.training_data.APPLY_FEATURES",
        "smoothmap": "operations.refine.SMOOTH_MAP",
        "reclassify": "operations.reclassify.RECLASSIFY",
        "editmap": "operations.refine.EDIT_MAP",
        "mappolygons": "operations.refine.MAP_POLYGONS",
        "classareas": "operations.refine.CLASS_AREAS",
        "classcover": "operations.refine.CLASS_COVER",
        "samplingdesign": "operations.accuracy.SAMPLING_DESIGN",
        "labelunits": "operations.accuracy.LABEL_UNITS",
        "exportsample": "operations.interpreters.EXPORT_SAMPLE",
        "joinanswers": "operations.interpreters.JOIN_ANSWERS",
        "compareinterpreters": "operations.interpreters.COMPARE_INTERPRETERS",
        "accuracyassessment": "operations.accuracy.ACCURACY_ASSESSMENT",
        "comparemaps": "operations.accuracy.COMPARE_MAPS",
        "mapwater": "operations.water.MAP_WATER",
        "comparewaterindices": "operations.water.COMPARE_WATER_INDICES",
        "landcoverchange": "operations.change.LAND_COVER_CHANGE",
        "spectralchange": "operations.change.SPECTRAL_CHANGE",
        "updatemap": "operations.change.UPDATE_MAP",
    }
)
OPERATIONS = {**{id: classification(method) for id, method in METHODS.items()}, **_LISTED}
