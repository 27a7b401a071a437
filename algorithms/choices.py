"""Lists of choices that a script may pick from by name as well as by number."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from qgis.core import QgsProcessingParameterEnum

from ..core.errors import InputError, listing
from ..core.language import tr

NAMES = "spectracover_names"


class NamedChoices(QgsProcessingParameterEnum):
    def __init__(self, *details: Any, names: Sequence[str] = (), **more: Any) -> None:
        """`names` are the untranslated ones, in the order of the options."""
        super().__init__(*details, **more)
        self.setMetadata({NAMES: list(names)})

    def clone(self) -> NamedChoices:
        copy = NamedChoices(self.name())
        copy.fromVariantMap(self.toVariantMap())
        return copy

    def checkValueIsAcceptable(self, value: Any, context: Any = None) -> bool:
        """The run refuses a wrong name, and can say which are right."""
        return has_names(value) or super().checkValueIsAcceptable(value, context)


def has_names(value: Any) -> bool:
    items = value if isinstance(value, (list, tuple)) else [value]
    return any(isinstance(item, str) and re.search("[A-Za-z]", item) for item in items)


def positions_by_name(parameter: QgsProcessingParameterEnum, value: Any) -> list[int]:
    names = parameter.metadata().get(NAMES) or parameter.options()
    known = {
        _key(spelling): at
        for spellings in (parameter.options(), range(len(names)), names)
        for at, spelling in enumerate(spellings)
    }
    items = value if isinstance(value, (list, tuple)) else [value]
    if parameter.allowMultiple() and isinstance(value, str) and _key(value) not in known:
        items = re.findall(r"[^\s,;]+", value)
    too_many = len(items) > 1 and not parameter.allowMultiple()
    if too_many or any(_key(item) not in known for item in items):
        raise InputError(
            tr("{} cannot be {!r}. Choose from: {}.", parameter.name(), value, listing(names, 50))
        )
    return [known[_key(item)] for item in items]


def _key(name: object) -> str:
    return re.sub(r"(?<=.)[\s_'-]", "", str(name).strip().casefold())
