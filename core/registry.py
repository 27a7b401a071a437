"""A table of classes that imports each only when it is asked for, so a run loads just its own."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TypeVar

Kind = TypeVar("Kind")


class Registry(Mapping[str, Kind]):
    def __init__(self, places: Mapping[str, str]) -> None:
        """A place is a class's path within the core, such as "classifiers.kmeans.KMeans"."""
        self.places = places

    def __getitem__(self, id: str) -> Kind:
        module, _, name = self.places[id].rpartition(".")
        # Not importlib: QGIS would not see the module, and would keep a stale one on a reload.
        return getattr(__import__(f"{__package__}.{module}", fromlist=[name]), name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.places)

    def __len__(self) -> int:
        return len(self.places)
