"""Using only some of the imagery's bands, in any order."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..options import Option
from .stack import MAX_BANDS, Stack


class BandNumbers(Option):
    def clean(self, value: Any) -> list[int]:
        text = value if isinstance(value, str) else ",".join(map(str, np.ravel(value)))
        numbers: list[int] = []
        for item in re.findall(r"[^\s,;()\[\]]+", re.sub(r"\s*[-–]\s*", "-", text)):
            span = re.fullmatch(r"(\d{1,4})(?:-(\d{1,4}))?", item)
            if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]) <= MAX_BANDS:
                raise self.refusal(value, tr("Give positions and ranges from 1, such as 1-4, 7."))
            numbers += range(int(span[1]), int(span[2] or span[1]) + 1)
        if len(set(numbers)) < len(numbers):
            raise self.refusal(value, tr("It has a band twice."))
        return numbers


BANDS = BandNumbers(
    "bands",
    "Bands to use",
    "Positions among all the imagery's bands as the log lists them, such as 1-4, 7. Leave it empty "
    "to use them all.",
    advanced=True,
)


def chosen_bands(imagery: Stack, numbers: Sequence[int] | None, job: Job) -> Stack:
    if not numbers:
        return imagery
    if max(numbers) > len(imagery.bands):
        raise InputError(
            tr("There is no band {}: the imagery has {}.", max(numbers), len(imagery.bands))
        )
    stack = imagery.select([number - 1 for number in numbers])
    job.info(tr("Bands chosen: {}.", listing(stack.bands, most=13)))
    return stack
