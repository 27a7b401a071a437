"""Making a translated parameter, from its texts or from one of the core's options."""

from __future__ import annotations

import math
from typing import Any, Union

from qgis.core import (
    Qgis,
    QgsProcessingParameterBoolean,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
)
from qgis.core import QgsProcessingParameterDefinition as Parameter

from ..core.language import tr
from ..core.options import (
    PER_CLASS_FORMAT,
    Choice,
    Flag,
    Integer,
    Number,
    Option,
    PerClass,
)
from ..core.sensors import SENSOR, SENSORS
from .choices import NamedChoices

NumberType = Qgis.ProcessingNumberParameterType
Help = Union[str, tuple[str, ...]]  # the parts of a tuple are translated one by one


def declare(
    kind: type, name: str, label: str, help: Help, *, advanced: bool = False, **details: Any
) -> Parameter:
    if "fileFilter" in details:
        details["fileFilter"] = ";;".join(map(tr, details["fileFilter"].split(";;")))
    parameter = kind(name, tr(label), **details)
    parameter.setHelp(" ".join(map(tr, [help] if isinstance(help, str) else help)))
    if advanced:
        parameter.setFlags(parameter.flags() | Qgis.ProcessingParameterFlag.Advanced)
    return parameter


def from_option(option: Option) -> Parameter:
    kind, details = _kind_of(option)
    help = (option.help, PER_CLASS_FORMAT) if isinstance(option, PerClass) else option.help
    usual = {"defaultValue": option.default, "optional": option.default is None}
    details = {**usual, **details, "advanced": option.advanced}
    return declare(kind, option.name.upper(), option.label, help, **details)


def _kind_of(option: Option) -> tuple[type, dict[str, Any]]:
    """The class of its parameter, and what that class needs to know."""
    if isinstance(option, Choice):
        return NamedChoices, {
            "names": option.choices,
            "options": [_title(option, choice) for choice in option.choices],
            "defaultValue": option.choices.index(option.default),
        }
    if isinstance(option, (Number, Integer)):
        kind = NumberType.Integer if isinstance(option, Integer) else NumberType.Double
        high = {"maxValue": option.high} if option.high < math.inf else {}
        return QgsProcessingParameterNumber, {"type": kind, "minValue": option.low, **high}
    if isinstance(option, Flag):
        return QgsProcessingParameterBoolean, {}
    return QgsProcessingParameterString, {}


def _title(option: Choice, choice: str) -> str:
    is_sensor = option.choices == SENSOR.choices and choice in SENSORS
    return tr(SENSORS[choice].title if is_sensor else choice.capitalize())
