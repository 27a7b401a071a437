"""Importing the packages that a stock QGIS may lack."""

from __future__ import annotations

import importlib
import os
import sys
from pathlib import Path
from types import ModuleType

from .errors import MissingPackageError


def require(module: str, package: str, purpose: str) -> ModuleType:
    """Import `module`, or say how to install `package` on this platform."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise MissingPackageError(
            f"{purpose} needs {package}, which could not be imported ({error}). "
            f"{_install_step(package)}, then restart QGIS or Python."
        ) from error


def _install_step(package: str) -> str:
    if Path(sys.prefix, "conda-meta").is_dir():
        return f"Run 'conda install -c conda-forge {package}'"
    if "FLATPAK_ID" in os.environ:
        return f"Run 'flatpak run --command=pip3 org.qgis.qgis install --user {package}'"
    if sys.platform == "win32":
        return f"Run 'python -m pip install {package}' in the OSGeo4W Shell"
    if sys.platform == "darwin":
        return f"Run 'python3 -m pip install {package}' with the Python inside QGIS.app"
    return f"Install your distribution's {package} package, or run 'pip install {package}'"
