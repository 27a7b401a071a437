"""The simulated inputs of `breadth.py`, from seeds that no other benchmark uses. Made once."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from osgeo import gdal

from spectracover.api import stack_bands
from spectracover.benchmarks import scenes
from spectracover.benchmarks.scenes import NORTH, PIXEL, SCENES, WEST, Recipe

SIDES = {"tiny": 600, "small": 1100, "large": 3480, "tile": 10_980}  # in the last three, 1:10:100
COPIES = {  # the ending and the creation options
    "compressed": ("tif", ["TILED=YES", "COMPRESS=DEFLATE", "PREDICTOR=2", "BIGTIFF=IF_SAFER"]),
    "striped": ("tif", ["COMPRESS=LZW", "BIGTIFF=IF_SAFER"]),
    "jp2": ("jp2", ["REVERSIBLE=YES", "QUALITY=100"]),
}
METRES = {  # Sentinel-2's bands, the finest first
    **dict.fromkeys(["B02", "B03", "B04", "B08"], 10),
    **dict.fromkeys(["B05", "B06", "B07", "B8A", "B11", "B12"], 20),
    **dict.fromkeys(["B01", "B09"], 60),
}
BAND_FILES = {"band-files": "tif", "jp2-band-files": "jp2", "cloud-masked-stack": "jp2"}
RECIPES = {"band-files": {"bands": 12}, "200-bands": {"bands": 200}, "40-classes": {"classes": 40}}
VARIANTS = [
    *["plain", *COPIES, *BAND_FILES, "other-crs", "200-bands", "40-classes", "half-empty"],
    *["10k-polygons", "100k-points", "5m-pixels", "probabilities"],
]


def _point(row: int, col: int) -> str:
    return f"POINT({WEST + (col + 0.5) * PIXEL} {NORTH - (row + 0.5) * PIXEL})"


@dataclass(frozen=True)
class Inputs:
    size: str
    variant: str = "plain"
    seed: int = 21

    @property
    def side(self) -> int:
        """With 200 bands, it has a tenth of the pixels."""
        side = SIDES[self.size]
        return max(round(side / math.sqrt(10)), 300) if self.variant == "200-bands" else side

    @property
    def folder(self) -> Path:
        name = self.variant if self.variant in RECIPES else "plain"
        name = "band-files" if self.variant in BAND_FILES else name
        recipe = Recipe(self.side, seed=self.seed)._replace(**RECIPES.get(name, {}))
        return scenes.scene_folder(SCENES / "breadth", f"{self.size}-{name}-{self.seed}", recipe)

    @property
    def later(self) -> Inputs:
        """The same place at another date."""
        return Inputs(self.size, self.variant, self.seed + 1)

    @property
    def truth(self) -> str:
        return str(self.folder / "truth.tif")

    @property
    def rasters(self) -> list[str]:
        scene = str(self.folder / "scene.tif")
        if self.variant in COPIES:
            ending, options = COPIES[self.variant]
            return [self._copy(scene, f"{self.variant}.{ending}", creationOptions=options)]
        if self.variant == "cloud-masked-stack":
            return [self.made("stack.vrt", self._cloud_masked)]
        if self.variant in BAND_FILES:
            return self._band_files()
        if self.variant == "other-crs":
            warp = "-srcband 1 -t_srs EPSG:4326 -ts 1200 0 -r average -ot Float32 -dstnodata -1"
            return [
                scene,
                self.made("height.tif", lambda to: gdal.Warp(str(to), scene, options=warp)),
            ]
        return [self.made("half.tif", self._half_empty) if self.variant == "half-empty" else scene]

    @property
    def imagery(self) -> dict[str, Any]:
        return {"INPUT": self.rasters[0], "EXTRA_INPUTS": self.rasters[1:]}

    @property
    def labels(self) -> dict[str, Any]:
        if self.variant == "5m-pixels":
            side = min(self.side, math.isqrt(5_000_000))
            labels = self._copy(self.truth, "labels.tif", srcWin=[0, 0, side, side])
            return {"TRAINING_RASTER": labels}
        path = str(self.folder / "train.gpkg")
        if self.variant == "10k-polygons":
            path = self._features("polygons.gpkg", 10_000, partial(scenes.square, side=4))
        if self.variant == "100k-points":
            path = self._features("100k-points.gpkg", 100_000, _point)
        return {"TRAINING": path, "CLASS_FIELD": "class"}

    @property
    def points(self) -> str:
        return self._features("points.gpkg", 1000, _point)

    def made(self, name: str, make: Callable[[Path], object]) -> str:
        """A file that is made on first use. One that was interrupted is made again."""
        path, done = self.folder / name, self.folder / f".{name}.done"
        if not done.exists():
            path.unlink(missing_ok=True)
            make(path)
            done.touch()
        return str(path)

    def _copy(self, source: str, name: str, **options: Any) -> str:
        return self.made(name, lambda path: gdal.Translate(str(path), source, **options))

    def _band_files(self) -> list[str]:
        scene, ending = str(self.folder / "scene.tif"), BAND_FILES[self.variant]
        options = COPIES["jp2"][1] if ending == "jp2" else []
        return [
            self._copy(
                scene,
                f"{name}.{ending}",
                bandList=[at],
                xRes=size,
                yRes=size,
                creationOptions=options,
            )
            for at, (name, size) in enumerate(METRES.items(), 1)
        ]

    def _cloud_masked(self, path: Path) -> None:
        """As `stackbands` makes of a Sentinel-2 product. Some parcels are under cloud."""

        def classify_scene(target: Path) -> None:
            with gdal.Translate("", self.truth, format="MEM", xRes=20, yRes=20) as coarse:
                cloud = coarse.ReadAsArray() == 1
                cloud[: len(cloud) // 2] = False
                coarse.WriteArray(np.where(cloud, 9, 4))
                gdal.Translate(str(target), coarse, creationOptions=COPIES["jp2"][1])

        stack_bands([*self._band_files(), self.made("SCL.jp2", classify_scene)], path)

    def _features(self, name: str, count: int, shape: Callable[[int, int], str]) -> str:
        def make(path: Path) -> None:
            truth, cells = gdal.Open(self.truth).ReadAsArray(), self.side // 5
            chosen = np.random.default_rng(self.seed).choice(cells**2, min(count, cells**2), False)
            places = zip(*(5 * each for each in np.divmod(chosen, cells)))
            scenes.write_features(path, [(shape(*at), int(truth[at])) for at in places])

        return self.made(name, make)

    def _half_empty(self, path: Path) -> None:
        """Nodata below the diagonal, as at the edge of a swath."""
        source = str(self.folder / "scene.tif")
        options = ["TILED=YES", "BIGTIFF=IF_SAFER"]
        with gdal.Translate(str(path), source, noData=0, creationOptions=options) as dataset:
            for top in range(0, self.side, 256):
                values = dataset.ReadAsArray(0, top, self.side, min(256, self.side - top))
                values[:, np.tri(values.shape[1], self.side, top, bool)] = 0
                dataset.WriteArray(values, 0, top)
