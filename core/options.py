"""Options, declared once for the API and the toolbox."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from .errors import InputError, listing
from .language import later, tr
from .legend import Legend

PER_CLASS_FORMAT = later(
    "Give one number for all classes, a list in the order of the class codes (2; 3.5; 4), "
    "or names or codes with values (water=2; forest=3.5)."
)
# name=value. A comma before digits is a decimal one, unless the digits start the next name.
PAIR = re.compile(r"[\s,;]*([^;\n]+?)\s*=\s*([^\s,;=]+(?:,\d+(?![^,;\n]*=))?)")


@dataclass(frozen=True)
class Option:
    accepts: ClassVar[str] = "str"  # what a script may give
    name: str  # the API's keyword and, in upper case, the Processing parameter
    label: str
    help: str
    default: Any = None
    low: float = 0
    high: float = math.inf
    advanced: bool = False

    @property
    def optional(self) -> bool:
        return self.default is None

    def clean(self, value: Any) -> Any:
        """The value as plain data, or an InputError."""
        raise NotImplementedError

    def refusal(self, value: object, wanted: str) -> InputError:
        label = tr(self.label)
        return InputError(tr("{} ({}) cannot be {!r}. {}", label, self.name, value, wanted))

    def number(self, value: Any) -> float:
        if isinstance(value, str) and re.fullmatch(r"\s*[1-9]\d{0,2},\d{3}\s*", value):
            raise self.refusal(
                value, tr("That comma may mark decimals or thousands; use a point or none.")
            )
        try:
            number = float(value.replace(",", ".") if isinstance(value, str) else value)
        except (TypeError, ValueError):
            number = math.nan
        if not (self.low <= number <= self.high and math.isfinite(number)):
            raise self.refusal(value, self._range())
        return number

    def whole_number(self, value: Any) -> int:
        if not (number := self.number(value)).is_integer():
            raise self.refusal(value, tr("Give a whole number."))
        return int(number)

    def _range(self) -> str:
        if self.low == -math.inf:
            return tr("Give a number.")
        if self.high < math.inf:
            return tr("Give a number from {:g} to {:,.10g}.", self.low, self.high)
        return tr("Give a number from {:g} upwards.", self.low)


class Number(Option):
    accepts = "float"

    def clean(self, value: Any) -> float:
        return self.number(value)


class Distance(Number):
    """In the units of the CRS of the raster `input`."""


class Integer(Option):
    accepts = "int"

    def clean(self, value: Any) -> int:
        return self.whole_number(value)


class Text(Option):
    def clean(self, value: Any) -> str:
        return str(value).strip()


class Flag(Option):
    accepts = "bool"

    def clean(self, value: Any) -> bool:
        if value not in (True, False):
            raise self.refusal(value, tr("Give True or False."))
        return bool(value)


@dataclass(frozen=True)
class Choice(Option):
    choices: tuple[str, ...] = ()  # Processing models store a position, so only ever append
    title: Callable[[str], str] = field(default=lambda choice: tr(choice.capitalize()))

    def clean(self, value: Any) -> Any:
        """Case, spaces and hyphens do not count."""
        known = {choice_key(choice): choice for choice in self.choices}
        if not isinstance(value, str) or choice_key(value) not in known:
            raise self.refusal(value, tr("Choose from: {}.", listing(self.choices, 50)))
        return known[choice_key(value)]


class Choices(Choice):
    accepts = "list of str"

    def clean(self, value: Any) -> list[str]:
        items = (
            re.findall(r"[^\s,;]+", value) if isinstance(value, str) else np.ravel(value).tolist()
        )
        return list(dict.fromkeys(map(super().clean, items)))


def choice_key(name: object) -> str:
    return re.sub(r"(?<=.)[\s_'-]", "", str(name).strip().casefold())


class Integers(Option):
    accepts = "list of int"

    def clean(self, value: Any) -> list[int]:
        items = re.findall(r"[^\s,;()\[\]]+", value) if isinstance(value, str) else np.ravel(value)
        if not 1 <= len(items) <= 10:
            raise self.refusal(value, tr("Give 1 to 10 whole numbers."))
        return [self.whole_number(item) for item in items]


class PerClass(Option):
    """One number, a number for each class in order, or numbers for named classes."""

    accepts = "float, list or dict"

    def clean(self, value: Any) -> float | list[float] | dict[str, float] | None:
        if isinstance(value, str):
            value = self._parse(value.strip())
        if hasattr(value, "keys") and list(value.keys()) != list(range(len(value))):
            value = dict(value)  # a Series names its classes, unless it only numbers its rows
        if isinstance(value, Mapping):
            return {str(label).strip(): self.number(each) for label, each in value.items()}
        if isinstance(value, Iterable):
            numbers = [self.number(each) for each in value]
            return numbers[0] if len(numbers) == 1 else numbers or None
        return self.number(value)

    def by_class(self, value: Any, legend: Legend) -> np.ndarray:
        """A cleaned value as a number for each class, NaN where it gives none."""
        classes = tr("The classes are: {}.", listing(legend.names, 30))
        if isinstance(value, list) and len(value) != legend.size:
            raise self.refusal(
                value, tr("It has {} values for {} classes. {}", len(value), legend.size, classes)
            )
        if not isinstance(value, dict):
            return np.full(legend.size, np.nan if value is None else value, float)
        numbers = np.full(legend.size, np.nan)
        for label, number in value.items():
            if (position := legend.find(label)) is None:
                raise self.refusal(
                    value, tr("No class with samples is called '{}'. {}", label, classes)
                )
            numbers[position] = number
        return numbers

    def _parse(self, text: str) -> list[str] | dict[str, str]:
        if "=" in text:
            pairs = PAIR.findall(text)
            if len(dict(pairs)) != text.count("=") or PAIR.sub("", text).strip(" ,;"):
                raise self.refusal(text, tr(PER_CLASS_FORMAT))
            return dict(pairs)
        if re.search(r"[;\s]", text):
            return [item for item in re.split(r",?[;\s]+", text.strip("[]()")) if item]
        if re.fullmatch(r"[1-9]\d*,\d+", text):
            raise self.refusal(
                text, tr("Use a point for decimals, or a semicolon between two values.")
            )
        return [text] if re.fullmatch(r"0,\d+", text) else re.findall(r"[^,()\[\]]+", text)


SEED = Integer(
    "seed", "Random seed", "The same seed gives the same result.", 0, high=2**31 - 1, advanced=True
)


def settle(options: Sequence[Option], given: Mapping[str, Any], owner: str) -> dict[str, Any]:
    """The checked value of every option, from what was given or from its default."""
    names = [option.name for option in options]
    if unknown := [name for name in given if name not in names]:
        raise InputError(
            tr("{} has no option '{}'. It has: {}.", owner, unknown[0], listing(names))
        )
    values = [(o, o.default if given.get(o.name) is None else given[o.name]) for o in options]
    return {option.name: None if value is None else option.clean(value) for option, value in values}


class Listed(Option):
    def clean(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            value = [f"{key}={each}" for key, each in value.items()]
        return "; ".join(map(str, np.ravel(value))).strip()
