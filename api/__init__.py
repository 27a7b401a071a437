"""Spectracover for the Python console and for scripts.

    model = train("scene.tif", "train.gpkg", field="class", method="maximumlikelihood")
    model.classify("scene.tif", "map.tif")
    assess("map.tif", "check.gpkg", field="class").overall_accuracy

Imagery is a path, a QGIS layer or a list of them. Paths need GDAL but not QGIS, and arrays need
neither, which is why the imports that reach GDAL stand inside the functions. Messages go to the
"spectracover" logger, or to the `job` that any function takes.
"""

import sys

from ..core.accuracy.response import ResponseDesign, Rule
from ..core.errors import Cancelled, InputError, SpectracoverError
from ..core.model.methods import METHODS
from ..core.outputs import Host, Outputs
from .accuracy import assess, compare
from .given import Job
from .imagery import stack_bands
from .model import Model, load_model
from .training import cluster, compare_methods, train

__all__ = [
    "METHODS",
    "Cancelled",
    "InputError",
    "Job",
    "Model",
    "ResponseDesign",
    "Rule",
    "SpectracoverError",
    "assess",
    "cluster",
    "compare",
    "compare_methods",
    "load_model",
    "stack_bands",
    "train",
]


def _find_host() -> Host:
    """Within QGIS, outputs may be loaded as layers. A plain script never loads QGIS."""
    if "qgis.core" not in sys.modules:
        return Host()
    from ..open_layers import OpenLayers

    return OpenLayers()


Outputs.find_host = _find_host
