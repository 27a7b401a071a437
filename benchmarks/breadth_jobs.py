"""What `breadth.py` asks of each algorithm: its defaults, and the inputs that it needs."""

from __future__ import annotations

import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from spectracover.api import METHODS
from spectracover.benchmarks.breadth_inputs import Inputs

ROLES = {"BAND_ROLES": "ultrablue=1, blue=2, green=3, red=4, nir=6, swir1=9, swir2=10"}
RASTER, VIRTUAL, TABLE = ({"OUTPUT": f"out.{ending}"} for ending in ("tif", "vrt", "gpkg"))
REPORT = {"OUTPUT_REPORT": "report.html"}

Parameters = dict[str, Any]  # outputs are named within the run's own folder


def _training(given: Inputs) -> Parameters:
    return given.imagery | given.labels


def _maps(given: Inputs) -> Parameters:
    rules = {"OUTPUT_CONFIDENCE": "confidence.tif", "OUTPUT_RULES": "rules.tif"}
    return RASTER | rules if given.variant == "probabilities" else RASTER


def _guide(given: Inputs) -> Parameters:
    """The plain job is a majority filter. Any other variant's imagery makes it edge-aware."""
    return {} if given.variant == "plain" else {"IMAGERY": given.rasters[0]}


def _reference(given: Inputs) -> Parameters:
    return {"REFERENCE": given.points, "REFERENCE_FIELD": "class"}


def _answers(given: Inputs) -> Parameters:
    """Two interpreters, who each label the sample from one date's truth."""
    import processing

    def run(algorithm: str, name: str, **parameters: Any) -> str:
        def make(path: Path) -> None:
            processing.run(f"spectracover:{algorithm}", parameters | {"OUTPUT": str(path)})

        return given.made(f"{given.variant}-{name}.gpkg", make)

    sample = run("samplingdesign", "sample", INPUT=given.truth, SAMPLE_SIZE=1000)
    answers = [
        run("labelunits", name, INPUT=sample, MAP=given.truth, REFERENCE_RASTER=truth)
        for name, truth in (("first", given.truth), ("second", given.later.truth))
    ]
    return {"INPUT": sample, "ANSWERS": answers}


def _output_of(algorithm: str, output: str, name: str, given: Inputs) -> str:
    import processing

    def make(path: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            outputs = {"OUTPUT": f"{folder}/out.tif", output: str(path)}
            processing.run(f"spectracover:{algorithm}", _training(given) | outputs)

    return given.made(f"{given.variant}-{name}", make)


def _model(given: Inputs) -> Parameters:
    return {"MODEL": _output_of("maximumlikelihood", "OUTPUT_MODEL", "model.scmodel", given)}


def _folder(given: Inputs) -> Parameters:
    """The scene, twice."""
    folder, rasters = given.folder / f"{given.variant}-scenes", list(map(Path, given.rasters))
    for scene in "ab":
        for raster in rasters:
            link = folder / f"{scene}{'/' if rasters[1:] else '-'}{raster.name}"
            link.parent.mkdir(parents=True, exist_ok=True)
            if not link.exists():
                os.link(raster, link)
    return {"FOLDER": str(folder), "OUTPUT": "maps"}


def _two_dates(given: Inputs) -> Parameters:
    (first, *more), (then, *later) = given.rasters, given.later.rasters
    return {"BEFORE": first, "BEFORE_EXTRA": more, "AFTER": then, "AFTER_EXTRA": later}


TIMED_APART = {"findimagery"}  # against a server, by find_imagery.py
JOBS: dict[str, Callable[[Inputs], Parameters]] = {
    **dict.fromkeys(METHODS, lambda g: _training(g) | _maps(g)),
    "kmeans": lambda g: g.imagery | _maps(g),
    "applymodel": lambda g: g.imagery | _model(g) | _maps(g),
    "applymodeltofolder": lambda g: _folder(g) | _model(g),
    "stackbands": lambda g: {"INPUTS": g.rasters} | VIRTUAL,
    "composite": lambda g: (
        {"INPUTS": g.rasters + g.later.rasters, "DATES": "2023-04-10, 2023-05-25"} | RASTER
    ),
    "spectralindices": lambda g: g.imagery | ROLES | {"INDICES": ["NDVI"]} | RASTER,
    "contextfeatures": lambda g: g.imagery | RASTER,
    "segment": lambda g: g.imagery | RASTER,
    "examplescene": lambda g: RASTER,
    "inspecttraining": lambda g: _training(g) | TABLE | REPORT,
    "compareclassifiers": lambda g: _training(g) | REPORT,
    "robustfeatures": lambda g: _training(g) | VIRTUAL | REPORT,
    "applyfeatures": lambda g: (
        {"SELECTION": _output_of("robustfeatures", "OUTPUT", "robust.vrt", g)} | g.imagery | VIRTUAL
    ),
    "smoothmap": lambda g: {"INPUT": g.truth} | _guide(g) | RASTER,
    "reclassify": lambda g: {"INPUT": g.truth, "CLASS_TABLE": [1, "a", 2, "a"]} | RASTER,
    "editmap": lambda g: (
        {"INPUT": g.truth, "EDITS": g.labels["TRAINING"], "CLASS_FIELD": "class"} | RASTER
    ),
    "mappolygons": lambda g: {"INPUT": g.truth} | TABLE,
    "classareas": lambda g: {"INPUT": g.truth} | TABLE,
    "classcover": lambda g: {"INPUT": g.truth, "OUTPUT_CSV": "points.csv"} | RASTER,
    "accuracyassessment": lambda g: {"INPUT": g.later.truth} | _reference(g) | REPORT,
    "samplingdesign": lambda g: {"INPUT": g.truth, "SAMPLE_SIZE": 1000} | TABLE,
    "labelunits": lambda g: (
        {"INPUT": g.points, "MAP": g.truth, "REFERENCE_RASTER": g.truth} | TABLE
    ),
    "exportsample": lambda g: {"INPUT": _answers(g)["INPUT"]} | TABLE,
    "joinanswers": lambda g: _answers(g) | TABLE,
    "compareinterpreters": lambda g: _answers(g) | TABLE | REPORT,
    "comparemaps": lambda g: {"INPUTS": [g.truth, g.later.truth]} | _reference(g) | REPORT,
    "mapwater": lambda g: g.imagery | ROLES | RASTER,
    "comparewaterindices": lambda g: (
        g.imagery | ROLES | {"REFERENCE_RASTER": g.truth, "WATER_CLASS": "1"} | TABLE
    ),
    "landcoverchange": lambda g: {"INPUTS": [g.truth, g.later.truth]} | RASTER,
    "spectralchange": lambda g: _two_dates(g) | RASTER,
    "updatemap": lambda g: {"INPUT": g.truth, "NEW": g.later.truth} | RASTER,
}
