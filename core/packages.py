"""Importing the packages that a stock QGIS may lack."""

from __future__ import annotations

import gc
import importlib
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from .errors import MissingPackageError
from .language import tr

FEW_FROZEN = 1000  # Python itself freezes a few hundred objects


def require(module: str, package: str, purpose: str) -> ModuleType:
    """Import `module`, or say how to install `package` on this platform."""
    try:
        with collector_paused():
            return importlib.import_module(module)
    except ImportError as error:
        raise MissingPackageError(
            tr(
                "{} needs {}, which could not be imported ({}). {}, then restart QGIS or Python.",
                purpose,
                package,
                error,
                _install_step(package),
            )
        ) from error


def _install_step(package: str) -> str:
    if Path(sys.prefix, "conda-meta").is_dir():
        return tr("Run 'conda install -c conda-forge {}'", package)
    if "FLATPAK_ID" in os.environ:
        return tr("Run 'flatpak run --command=pip3 org.qgis.qgis install --user {}'", package)
    if sys.platform == "win32":
        return tr("Run 'python -m pip install {}' in the OSGeo4W Shell", package)
    if sys.platform == "darwin":
        return tr("Run 'python3 -m pip install {}' with the Python inside QGIS.app", package)
    return tr("Install your distribution's {} package, or run 'pip install {}'", package, package)


@contextmanager
def collector_paused() -> Iterator[None]:
    """Importing makes no garbage, yet sets off sweeps of all that it and QGIS have loaded."""
    was_enabled, modules = gc.isenabled(), len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        # Counting the new objects as old spares two sweeps, unless the host keeps its own frozen.
        if len(sys.modules) > modules and gc.get_freeze_count() < FEW_FROZEN:
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()
