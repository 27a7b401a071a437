"""What step 3 chose: the method and its options."""

from __future__ import annotations

from typing import Any, NamedTuple

from ..algorithms.reader import ParameterReader
from ..core.features.derived import PRETRAINED, PRETRAINED_OPTIONS
from ..core.features.options import OBJECTS
from ..core.methods.training import METHODS, Method, Surroundings, spatial_options
from ..core.options import Option
from .background import algorithm, project_context
from .state import State

SAVED = "applymodel"
# These describe the imagery, so they stay as they are when the method changes.
SHARED = [each.name.upper() for each in PRETRAINED_OPTIONS]


class ChosenMethod(NamedTuple):
    id: str
    values: dict[str, Any]  # of the algorithm's parameters that are not at their default

    @classmethod
    def of(cls, state: State) -> ChosenMethod:
        id = state.get("method")
        if id not in METHODS and not (id == SAVED and state.path("model")):
            id = next(iter(METHODS))
        values, shared = state.get("options", {}).get(id, {}), state.get("pretrained")
        if id == SAVED or shared is None:  # earlier releases kept them with each method
            return cls(id, values)
        return cls(id, {name: values[name] for name in values if name not in SHARED} | shared)

    def store(self, state: State, **choices: Any) -> None:
        if self.id != SAVED:
            choices["pretrained"] = {k: v for k, v in self.values.items() if k in SHARED}
        state.set(options={**state.get("options", {}), self.id: self.values}, **choices)

    def method(self) -> tuple[Method, Surroundings]:
        kind, arguments = METHODS[self.id], self._arguments()
        around = Surroundings(**arguments.options(dock_spatial_options(kind)))
        return kind(**arguments.options(kind.options)), around

    def pretrained(self) -> dict[str, Any]:
        """The options for pretrained features, if they are ticked."""
        ticked = self.values.get(PRETRAINED.name.upper())
        return self._arguments().options(PRETRAINED_OPTIONS) if ticked else {}

    def _arguments(self) -> ParameterReader:
        return ParameterReader(algorithm(self.id), self.values, project_context())


def dock_spatial_options(method: type[Method]) -> list[Option]:
    """Objects need segments, which only the toolbox takes."""
    return [option for option in spatial_options(method) if option is not OBJECTS]
