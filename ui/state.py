"""The dock's choices, kept in the project."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from qgis.core import QgsMapLayer, QgsProject
from qgis.PyQt.QtCore import QObject, QStandardPaths, pyqtSignal

SCOPE = "spectracover"


class State(QObject):
    """The project is the only copy, so a project that is opened brings its own choices."""

    changed = pyqtSignal()

    def get(self, key: str, default: Any = None) -> Any:
        text, found = QgsProject.instance().readEntry(SCOPE, key)
        return json.loads(text) if found else default

    def set(self, **values: Any) -> None:
        """None takes a choice back, so that it is guessed again."""
        if news := {key: value for key, value in values.items() if value != self.get(key)}:
            for key, value in news.items():
                if value is None:
                    QgsProject.instance().removeEntry(SCOPE, key)
                else:
                    QgsProject.instance().writeEntry(SCOPE, key, json.dumps(value))
            self.changed.emit()

    def switch(self, key: str, id: str, dependants: Sequence[str]) -> None:
        """Choose another layer. Each keeps its own `dependants`, for when it is chosen again."""
        kept = self.get(f"{key}_kept", {})
        kept[self.get(key, "")] = {name: self.get(name) for name in dependants}
        own = kept.pop(id, dict.fromkeys(dependants))
        kept = {each: kept[each] for each in kept if each in QgsProject.instance().mapLayers()}
        self.set(**{key: id, f"{key}_kept": kept or None}, **own)

    def layer(self, key: str) -> Any:
        """None if there is none, or it is gone or broken."""
        return valid_layer(self.get(key, ""))

    def field(self, key: str, layer_key: str) -> str:
        """Empty unless the layer has the field."""
        layer, name = self.layer(layer_key), self.get(key, "")
        return name if layer is not None and name in layer.fields().names() else ""

    def path(self, key: str) -> str:
        return QgsProject.instance().readPath(self.get(key, ""))

    def set_path(self, key: str, path: str) -> None:
        """Relative to the project, if that is how it keeps its layers."""
        self.set(**{key: QgsProject.instance().writePath(path) or None})

    def is_open(self, key: str) -> bool:
        """Whether a layer is still to be chosen. The user may also have chosen none, and a
        broken layer stays chosen, since it may be repaired."""
        return self.get(key) != "" and QgsProject.instance().mapLayer(self.get(key, "")) is None


def valid_layer(id: str) -> QgsMapLayer | None:
    layer = QgsProject.instance().mapLayer(id)
    return layer if layer is not None and layer.isValid() else None


def work_folder() -> Path:
    """Where new files go. Never a temporary folder, where hours of labelling would be lost."""
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    return Path(QgsProject.instance().homePath() or Path(documents, "Spectracover"))


def new_file(stem: str, suffix: str) -> Path:
    """A name in the work folder that no file has yet."""
    stem = re.sub(r"[^\w-]+", "_", stem).encode()[:150].decode(errors="ignore")
    number, path = 1, work_folder() / f"{stem}{suffix}"
    while os.path.exists(path):  # noqa: PTH110 (Path's raises in a forbidden folder)
        number += 1
        path = path.with_name(f"{stem}_{number}{suffix}")
    return path
