"""Importing on demand: packages that a stock QGIS may lack, and the classes that a run needs."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from types import ModuleType
from typing import TypeVar

from .errors import MissingPackageError
from .language import tr


def require(module: str, package: str, purpose: str) -> ModuleType:
    """Import `module`, or say how to install `package` on this platform."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        place, command = _install_step(package)
        advice = tr(
            "{} needs {}, which could not be imported ({}). Run this command {}, then restart QGIS "
            "or Python:",
            purpose,
            package,
            error,
            place,
        )
        missing = MissingPackageError(f"{advice} {command}")
        missing.advice, missing.command = advice, command
        raise missing from error


def _install_step(package: str) -> tuple[str, str]:
    """Where to run a command, and the command."""
    terminal = tr("in a terminal")
    if Path(sys.prefix, "conda-meta").is_dir():
        return terminal, f'conda install -p "{sys.prefix}" -c conda-forge {package}'
    if "FLATPAK_ID" in os.environ:
        return terminal, f"flatpak run --command=pip3 org.qgis.qgis install --user {package}"
    if sys.platform == "win32":
        return tr("in the OSGeo4W Shell"), f"python -m pip install {package}"
    if sys.platform == "darwin":
        return tr("with the Python inside QGIS.app"), f"python3 -m pip install {package}"
    if sys.prefix == "/usr" and Path("/etc/debian_version").exists():  # where pip refuses
        return terminal, f"sudo apt install python3-{package.replace('scikit-learn', 'sklearn')}"
    return terminal, f"python3 -m pip install {package}"


Kind = TypeVar("Kind")


class Registry(Mapping[str, Kind]):
    def __init__(self, places: Mapping[str, str]) -> None:
        """A place is a path within the core, such as "classifiers.kmeans.KMeans"."""
        self.places = places

    def __getitem__(self, id: str) -> Kind:
        module, _, name = self.places[id].rpartition(".")
        # Not importlib: QGIS would not see the module, and would keep a stale one on a reload.
        return getattr(__import__(f"{__package__}.{module}", fromlist=[name]), name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)
