"""Reading those parameters of a run that open nothing: numbers, texts, choices and options."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from qgis.core import (
    NULL,
    QgsMapLayer,
    QgsProcessingAlgorithm,
    QgsProcessingContext,
    QgsProperty,
)

from .. import inputs, layers
from ..core.gdal_scope import reproject_bounds
from ..core.options import Choice, Flag, Integer, Number, Option
from .choices import has_names, positions_by_name


class Settings:
    def __init__(
        self,
        algorithm: QgsProcessingAlgorithm,
        parameters: dict[str, Any],
        context: QgsProcessingContext,
    ) -> None:
        self._algorithm, self._parameters, self._context = algorithm, parameters, context

    def has(self, name: str) -> bool:
        value = self._parameters.get(name)
        return not (value is None or value == NULL or value == "" or value == [])

    def text(self, name: str) -> str:
        return self._read("String", name)

    def integer(self, name: str) -> int | None:
        return self._read("Int", name) if self.has(name) else None

    def crs(self, name: str) -> str:
        """WKT, or empty if it was not given."""
        crs = layers.wkt(self._read("Crs", name)) if self.has(name) else ""
        if not crs and self.has(name) and isinstance(self._parameters[name], (str, int)):
            return str(self._parameters[name])  # for the core to read or refuse
        return crs

    def positions(self, name: str) -> list[int]:
        """What was picked from a list of choices."""
        if has_names(value := self._parameters.get(name)):
            return positions_by_name(self._algorithm.parameterDefinition(name), value)
        return self._read("Enums", name) if self.has(name) else []

    def paths(self, name: str) -> list[str]:
        """Files or folders. A layer among them stands for its file."""
        values = self._parameters[name] if self.has(name) else []
        if isinstance(values, QgsProperty):
            values = values.value(self._context.expressionContext())[0]
        return [
            each.source() if isinstance(each, QgsMapLayer) else str(each)
            for each in inputs.as_list(values)
        ]

    def extent(self, name: str) -> Callable[[str], tuple[float, ...] | None]:
        """A function, for any thread, that gives the rectangle in a CRS that is not yet known."""
        if not self.has(name):
            return lambda crs: None
        box, own = self._read("Extent", name), self._read("ExtentCrs", name).toWkt()
        bounds = box.xMinimum(), box.yMinimum(), box.xMaximum(), box.yMaximum()
        return lambda crs: reproject_bounds(bounds, own, crs)

    def option(self, option: Option) -> Any:
        name = option.name.upper()
        if not self.has(name):
            return option.default
        if isinstance(option, Choice):
            named = has_names(self._parameters[name])
            return option.choices[self.positions(name)[0] if named else self._read("Enum", name)]
        kinds = {Flag: "Boolean", Integer: "Double", Number: "Double"}
        value = self._parameters[name]
        if type(option) in kinds or isinstance(value, QgsProperty):
            value = self._read(kinds.get(type(option), "String"), name)
        return option.clean(value)

    def options(self, options: Sequence[Option]) -> dict[str, Any]:
        return {option.name: self.option(option) for option in options}

    def _read(self, kind: str, name: str) -> Any:
        return getattr(self._algorithm, f"parameterAs{kind}")(self._parameters, name, self._context)
