"""Classes, and how users' labels become them."""

from __future__ import annotations

import numbers
import re
import unicodedata
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Union

import numpy as np

from .errors import InputError, listing
from .job import Job
from .language import tr
from .palette import colour_for

MAX_CLASSES = 1000
MAX_CODE = 2**31 - 3
UNCLASSIFIED = "Unclassified"
UNCLASSIFIED_COLOUR = "#000000"
NO_LABEL = -1

Label = Union[int, float, str, None]


class LandClass(NamedTuple):
    code: int
    name: str
    colour: str  # "#rrggbb"


class Style(NamedTuple):
    """How a layer shows one of its labels. Either part may be empty."""

    name: str = ""
    colour: str = ""


class Legend(NamedTuple):
    """Classes in order of their codes. Elsewhere, a class is its position in this order."""

    classes: tuple[LandClass, ...]
    numbered: bool = True  # whether the user gave the codes; text labels get theirs from us

    @property
    def size(self) -> int:
        return len(self.classes)

    @property
    def codes(self) -> list[int]:
        return [each.code for each in self.classes]

    @property
    def names(self) -> list[str]:
        return [each.name for each in self.classes]

    @property
    def dtype(self) -> np.dtype:
        """The smallest type that holds the codes, and above them unclassified and nodata."""
        low, high = min(self.codes, default=0), max(self.codes, default=0)
        types = [np.iinfo(name) for name in ("uint8", "uint16", "int16", "int32")]
        return next(each.dtype for each in types if each.min <= low and high <= each.max - 2)

    @property
    def nodata(self) -> int:
        return int(np.iinfo(self.dtype).max)

    @property
    def unclassified(self) -> LandClass:
        return LandClass(self.nodata - 1, UNCLASSIFIED, UNCLASSIFIED_COLOUR)

    def select(self, positions: Iterable[int]) -> Legend:
        return self._replace(classes=tuple(self.classes[at] for at in positions))

    def find(self, label: object) -> int | None:
        """The position of the class with this name or, failing that, this code."""
        key = label_key(label)
        keys = [label_key(name) for name in self.names]
        for known in (keys, self.codes):
            if key in known:
                return known.index(key)  # type: ignore[arg-type]
        return None


def clean_label(value: object) -> Label:
    """A label as an int where it is one, however it was typed; None where it is empty."""
    if isinstance(value, (numbers.Real, np.bool_)):
        number = float(value)
        return None if number != number else int(number) if number.is_integer() else number
    if isinstance(value, bytes):
        value = value.decode(errors="replace")
    text = "" if value is None else unicodedata.normalize("NFC", str(value)).strip()
    whole = re.fullmatch(r"([+-]?\d{1,18})([.,]0{1,2}|\.0*)?", text)
    return int(whole[1]) if whole else text or None


def label_key(value: object) -> Label:
    """What two labels share if they mean the same class."""
    label = clean_label(value)
    return " ".join(label.casefold().split()) if isinstance(label, str) else label


def names_no_class(name: str, class_count: int) -> bool:
    """Whether a name marks pixels without a class. Of two classes, background is one."""
    words = "unclassified|unlabell?ed|no ?data" + "|background" * (class_count > 2)
    return bool(re.fullmatch(rf"[\W\d]*({words})[\W\d]*", name, re.IGNORECASE))


def encode_labels(
    labels: Sequence[Hashable], styles: Mapping[Any, Style], origin: str, job: Job
) -> tuple[Legend, np.ndarray]:
    """The legend of some labels, and each label's class or NO_LABEL.

    `styles` is keyed by `label_key`. `origin` names the labels in messages.
    """
    keys = {label: label_key(label) for label in dict.fromkeys(labels)}
    spellings: dict[Label, list[Hashable]] = {}
    for label, key in keys.items():
        if key is not None:
            spellings.setdefault(key, []).append(label)
    _check_categorical(list(spellings), origin)
    for variants in spellings.values():
        if len(variants) > 1:
            job.info(tr("Read as one class: {}.", listing(map(repr, variants))))
    numbered = all(isinstance(key, int) for key in spellings)
    order = sorted(spellings, key=int if numbered else str)  # type: ignore[arg-type]
    names = [str(clean_label(spellings[key][0])) for key in order]
    looks = [styles.get(key, Style()) for key in order]
    codes: Sequence[int] = range(1, len(order) + 1)
    if numbered:
        codes = [int(name) for name in names]
        names = [look.name or name for look, name in zip(looks, names)]
    colours = [look.colour or default for look, default in zip(looks, colour_for(names))]
    position = {key: at for at, key in enumerate(order)}
    classes = np.array([position.get(keys[label], NO_LABEL) for label in labels], np.int32)
    return Legend(tuple(map(LandClass, codes, names, colours)), numbered), classes


def _check_categorical(keys: list[Label], origin: str) -> None:
    if not keys:
        raise InputError(tr("{} holds no labels: every value is empty.", origin))
    if fractions := [key for key in keys if isinstance(key, float)]:
        raise InputError(
            tr(
                "{} holds measurements such as {:g}, not classes. Classes are whole numbers or "
                "text.",
                origin,
                fractions[0],
            )
        )
    if garbled := [key for key in keys if "\ufffd" in str(key)]:
        raise InputError(
            tr(
                "{} has letters that cannot be read, as in '{}'. Save it as UTF-8, or set the "
                "layer's encoding.",
                origin,
                garbled[0],
            )
        )
    if len(keys) > MAX_CLASSES:
        raise InputError(
            tr(
                "{} has more than {:,} different values, the limit for classes. It looks like an "
                "id or a measurement.",
                origin,
                MAX_CLASSES,
            )
        )
    if huge := [key for key in keys if isinstance(key, int) and abs(key) > MAX_CODE]:
        raise InputError(tr("{} has the code {}; the limit is {:,}.", origin, huge[0], MAX_CODE))
