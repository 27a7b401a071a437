"""Spectracover for the Python console, scripts and notebooks.

    model = train("scene.tif", "train.gpkg", field="class", method="maximumlikelihood")
    model.classify("scene.tif", "map.tif")
    assess("map.tif", "check.gpkg", field="class").overall_accuracy

Every Processing algorithm is also a function here, such as `class_areas` and `map_water`. Imagery
is a path, a QGIS layer or a list of them. Paths need GDAL but not QGIS, and arrays need neither.
Messages go to the "spectracover" logger, or to the `job` that any function takes.
"""

import sys
from functools import cache
from typing import Any

from ..core.accuracy.response import ResponseDesign as ResponseDesign
from ..core.accuracy.response import Rule as Rule
from ..core.errors import Cancelled as Cancelled
from ..core.errors import InputError as InputError
from ..core.errors import SpectracoverError as SpectracoverError
from ..core.host import Host as _Host
from ..core.job import Job as Job
from ..core.methods.training import METHODS as METHODS
from .accuracy import assess as assess
from .accuracy import compare as compare
from .accuracy import compare_methods as compare_methods
from .estimator import SpectracoverClassifier as SpectracoverClassifier
from .model import Model as Model
from .model import load_model as load_model
from .training import cluster as cluster
from .training import stack_bands as stack_bands
from .training import train as train
from .training import training_pixels as training_pixels

_PLUGIN = __name__.rpartition(".")[0]


@cache
def _functions() -> dict[str, Any]:
    """Made on first use, so that a script which only trains and maps does not load every tool."""
    from ..core.operations.registry import OPERATIONS
    from .functions import function_of

    found = {each.name: function_of(each) for each in OPERATIONS.values()}
    ours = [
        n for n, each in globals().items() if getattr(each, "__module__", "").startswith(_PLUGIN)
    ]
    return found | {"__all__": sorted({*found, *(name for name in ours if name[0] != "_")})}


def __getattr__(name: str) -> Any:
    if (name == "__all__" or not name.startswith("_")) and name in _functions():
        return _functions()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return _functions()["__all__"]


def _host() -> _Host:
    """A plain script never loads QGIS."""
    if "qgis.core" not in sys.modules:
        return _Host()
    from ..qgis_host import QgisHost

    return QgisHost()


_Host.current = _host
