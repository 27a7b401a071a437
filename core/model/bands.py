"""What a model remembers of the bands that it was trained on."""

from __future__ import annotations

import datetime
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from ..language import tr
from ..spatial.recipe import Recipe


class ModelBand(NamedTuple):
    """A band of the training imagery."""

    name: str = ""
    wavelength: float | None = None  # nanometres
    file: str = ""  # the name of the file, where it held this band alone
    scale: float = 1.0
    offset: float = 0.0
    used: bool = True
    low: float = 0.0  # the range of its training values, after scale and offset
    high: float = 0.0
    date: str = ""  # as 2023-04-10, where it is known

    @classmethod
    def read(
        cls,
        name: str,
        wavelength: float | None,
        file: str,
        used: bool,
        date: str = "",
        **numbers: float,
    ) -> ModelBand:
        """From the fields in a file, which may be of any type."""
        values = {key: float(value) for key, value in numbers.items()}
        wavelength = wavelength and float(wavelength)
        date = date and datetime.date.fromisoformat(date).isoformat()
        return cls(str(name), wavelength, str(file), used=bool(used), date=date, **values)


@dataclass(frozen=True)
class Lineage:
    """How to make a model's bands from raw ones, where it was trained on context features."""

    RAW: ClassVar[int] = -1

    bands: tuple[ModelBand, ...]  # the raw ones
    recipes: list[tuple[Recipe, list[int]]]  # each with the positions of its inputs among them
    origins: list[tuple[int, int]]  # of each used band: a recipe and its column, or RAW and a band

    def plain(self) -> dict[str, Any]:
        return {
            "bands": [band._asdict() for band in self.bands],
            "recipes": [(recipe.plain(), inputs) for recipe, inputs in self.recipes],
            "origins": self.origins,
        }

    @classmethod
    def from_plain(cls, plain: dict[str, Any]) -> Lineage:
        bands = tuple(ModelBand.read(**band) for band in plain["bands"])
        recipes = [(Recipe.from_plain(each), list(inputs)) for each, inputs in plain["recipes"]]
        origins = [(maker, at) for maker, at in plain["origins"]]
        known = {(cls.RAW, at) for at, band in enumerate(bands) if band.used}
        for maker, (recipe, inputs) in enumerate(recipes):
            if len(inputs) == len(recipe.centre) and {(cls.RAW, at) for at in inputs} <= known:
                known |= {(maker, at) for at in range(len(recipe.names))}
        if not known.issuperset(origins):
            raise ValueError(tr("its features do not follow from its raw bands"))
        return cls(bands, recipes, origins)
