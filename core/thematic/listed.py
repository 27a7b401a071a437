"""An option that is typed as text in the toolbox, and may be a list or a mapping in a script."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import numpy as np

from ..options import Option


class Listed(Option):
    def clean(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            value = [f"{key}={each}" for key, each in value.items()]
        return "; ".join(map(str, np.ravel(value))).strip()
