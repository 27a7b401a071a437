"""Awkward imagery, maps, labels and paths give every algorithm the result of clean ones."""

import os
from pathlib import Path

import numpy as np
import pytest
from helpers import box, files_here, gdal_errors, point, read_rows, write_raster, write_vector
from osgeo import gdal

from spectracover.api import stack_bands, train

qgis = pytest.importorskip("qgis.core")

ODD = "it's é水 & %1 #"
NAMES = ["blue", "green", "red", "nir", "swir1", "swir2"]
SPECTRA = {
    "forest": [300, 600, 400, 3500, 1500, 700],
    "urban": [1400, 1500, 1700, 2100, 2600, 2400],
    "water": [700, 800, 500, 300, 200, 150],
}
TRUTH = np.tile(np.arange(36) // 12, (24, 1))
HOLE = np.add.outer(range(24), range(36)) < 8
VALUES = np.array([*SPECTRA.values()]).T[:, TRUTH] + np.random.default_rng(0).integers(
    -99, 99, (6, 24, 36)
)
LATER = np.dstack([VALUES[..., :30], VALUES[..., 10:16]]) + np.random.default_rng(1).integers(
    0, 40, VALUES.shape
)
BOXES = [
    (box(12 * at + 2, row, 5, 3), name) for at, name in enumerate(SPECTRA) for row in (3, 9, 15)
]
POINTS = [
    (point(col, row), [*SPECTRA][col // 12]) for col in range(1, 36, 3) for row in (1, 20, 22)
]

LABELS = {"TRAINING": "labels", "CLASS_FIELD": "class"}
CHECKS = {"REFERENCE": "checks", "REFERENCE_FIELD": "class"}
IMAGE, TRAINED = {"INPUT": "image"}, {"INPUT": "image", **LABELS}
# What each algorithm takes, and its main result.
RUNS = {
    "maximumlikelihood": (TRAINED, "OUTPUT.tif"),
    "spectralangle": (TRAINED | {"CONTEXT": 1}, "OUTPUT.tif"),
    "graphattention": (TRAINED, "OUTPUT.tif"),
    "autoclassify": (TRAINED | {"BUDGET": 1}, "OUTPUT.tif"),
    "kmeans": (IMAGE, "OUTPUT.tif"),
    "applymodel": (IMAGE | {"MODEL": "model"}, "OUTPUT.tif"),
    "stackbands": ({"EXTRA_INPUTS": ["image"]}, "OUTPUT.vrt"),
    "spectralindices": (IMAGE, "OUTPUT.tif"),
    "contextfeatures": (IMAGE, "OUTPUT.tif"),
    "segment": (IMAGE, "OUTPUT.tif"),
    "inspecttraining": (TRAINED, "OUTPUT_STATISTICS.csv"),
    "compareclassifiers": (TRAINED | {"METHODS": [0, 2]}, "OUTPUT_CLASSES.csv"),
    "robustfeatures": (TRAINED, "OUTPUT.vrt"),
    "mapwater": (IMAGE, "OUTPUT.tif"),
    "comparewaterindices": (IMAGE | CHECKS, "OUTPUT.csv"),
    "spectralchange": ({"BEFORE": "image", "AFTER": "later"}, "OUTPUT.tif"),
    "smoothmap": ({"INPUT": "map", "IMAGERY": "image"}, "OUTPUT.tif"),
    "updatemap": ({"INPUT": "map", "NEW": "new map"}, "OUTPUT.tif"),
    "landcoverchange": ({"INPUTS": ["map", "new map"]}, "OUTPUT.tif"),
    "classareas": ({"INPUT": "map"}, "OUTPUT.csv"),
    "classcover": ({"INPUT": "map", "CELL_SIZE": 40}, "OUTPUT.tif"),
    "samplingdesign": ({"INPUT": "map", "SAMPLE_SIZE": 30}, "OUTPUT.csv"),
    "accuracyassessment": ({"INPUT": "map", **CHECKS}, "OUTPUT_CLASSES.csv"),
    "comparemaps": ({"INPUTS": ["map", "new map"], **CHECKS}, "OUTPUT_PAIRS.csv"),
}


SLOW = {"autoclassify", "graphattention", "robustfeatures"}


def holed(values, fill, dtype="u2"):
    return np.where(HOLE, fill, values).astype(dtype)


def image(path, values, **more):
    return str(write_raster(path, values, **{"Description": NAMES, "Scale": 1e-4} | more))


def class_map(path, codes, **more):
    return str(write_raster(path, codes, CategoryNames=[["", *SPECTRA]], **more))


def clean(folder):
    files = {
        "image": image(folder / "image.tif", holed(VALUES, 9), NoDataValue=9),
        "later": image(folder / "later.tif", LATER.astype("u2")),
        "map": class_map(folder / "map.tif", holed(TRUTH + 1, 255, "u1"), NoDataValue=255),
        "new map": class_map(folder / "new.tif", np.roll(TRUTH + 1, 3).astype("u1")),
        "labels": str(write_vector(folder / "labels.gpkg", BOXES)),
        "checks": str(write_vector(folder / "checks.gpkg", POINTS)),
        "model": str(folder / "a.scmodel"),
    }
    train(files["image"], files["labels"], "class").save(files["model"])
    return files


def cloudy(folder):
    """A stack of band files with clouds, and a map with a mask band."""
    bands = holed(VALUES, 9000)
    files = [image(folder / f"{n}.tif", band, Description=n) for n, band in zip(NAMES, bands)]
    files += [write_raster(folder / "SCL.tif", holed(4, 9, "u1"))]
    masked = class_map(folder / "map.tif", holed(TRUTH + 1, 2, "u1"))
    with gdal_errors(), gdal.Open(masked, gdal.GA_Update) as dataset:
        dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
        dataset.GetRasterBand(1).GetMaskBand().WriteArray(holed(255, 0, "u1"))
    return {"image": str(stack_bands(files, folder / f"{ODD}.vrt")), "map": masked}


def floats(folder):
    """Fill of several kinds, each in one band only, and a scale and offset of their own."""
    values = (VALUES * 2 + 5000).astype("f4")
    for at, fill in enumerate([np.nan, np.inf, -3.4e38, -9.2e18]):
        values[1 + at % 2 * 2, at::4][HOLE[at::4]] = fill
    return {
        "image": image(folder / f"{ODD}.tif", values, Scale=5e-5, Offset=-0.25),
        "map": class_map(folder / "map.tif", holed(TRUTH + 1, np.nan, "f4")),
    }


def in_qgis(folder):
    """Nodata that only QGIS knows of, and untidy labels in another CRS."""
    found = {"image": image(folder / "a.tif", holed(VALUES, 20000))}
    found["map"] = class_map(folder / "map.tif", holed(TRUTH + 1, 7, "u1"))
    for key, fill in (("image", 2), ("map", 7)):
        found[key] = qgis.QgsRasterLayer(found[key], "<b>x</b>")
        for band in range(found[key].bandCount()):
            found[key].dataProvider().setUserNoDataValue(
                band + 1, [qgis.QgsRasterRange(fill, fill)]
            )
    for key, rows in (("labels", BOXES), ("checks", POINTS)):
        rows = [*rows[:-1], (rows[-1][0], "Water "), (rows[0][0], None), (None, "urban")]
        rows += [(rows[0][0].replace(" 4999", " 4888"), "urban")]
        source = write_vector(folder / f"{key}.gpkg", rows)
        found[key] = str(folder / f"{ODD}{key}.gpkg")
        with gdal_errors():
            gdal.VectorTranslate(found[key], str(source), dstSRS="EPSG:4326", dim="XYZM").Close()
    return found


def collared(folder):
    """An undeclared border of zeros."""
    return {"image": image(folder / "a.tif", holed(VALUES, 0))}


FORMS = [cloudy, floats, in_qgis, collared]


@pytest.fixture(scope="module")
def forms(qgis_started, tmp_path_factory):
    found = {}
    for form in (clean, *FORMS):
        (folder := tmp_path_factory.mktemp("forms") / ODD).mkdir()
        found[form.__name__] = form(folder)
    return found


def number_in(cell):
    try:
        return float(cell)
    except ValueError:
        return sum(cell.encode())


@gdal_errors()
def values_in(path):
    """A table's cells, or a raster's scaled values with NaN for nodata."""
    if path.endswith(".csv"):
        return [number_in(cell) for row in read_rows(path) for cell in row.values()]
    with gdal.Open(path) as dataset:
        bands = [dataset.GetRasterBand(at + 1) for at in range(dataset.RasterCount)]
        values = np.array(
            [b.ReadAsArray() * (b.GetScale() or 1.0) + (b.GetOffset() or 0) for b in bands], float
        )
        hidden = [
            (b.GetMaskBand().ReadAsArray() == 0) | (b.ReadAsArray() == b.GetNoDataValue())
            for b in bands
        ]
    values[:, (np.array(hidden) | ~(abs(values) < 1e12)).any(axis=0)] = np.nan
    return values


def start(run, algorithm, files, name):
    taken, output = RUNS[algorithm]
    given = {
        key: [*map(files.get, value)] if key.endswith("INPUTS") else files.get(str(value), value)
        for key, value in taken.items()
    }
    key, ending = Path(output).stem, Path(output).suffix
    return run(algorithm, **given, **{key: name if Path(name).suffix else name + ending})[key]


@pytest.mark.parametrize("algorithm", sorted(set(RUNS) - SLOW))
def test_awkward_inputs_give_the_result_of_clean_ones(run, forms, algorithm):
    expected = values_in(start(run, algorithm, forms["clean"], "clean"))
    for form in FORMS:
        found = values_in(start(run, algorithm, forms["clean"] | forms[form.__name__], ODD))
        np.testing.assert_allclose(found, expected, 1e-3, 1e-3, err_msg=form.__name__)


@pytest.mark.parametrize("algorithm", sorted(SLOW))
def test_clouds_are_nodata(run, forms, algorithm):
    found = values_in(start(run, algorithm, forms["clean"] | forms["cloudy"], ODD))
    assert (np.isnan(found) == HOLE).all()


@pytest.mark.parametrize("algorithm", RUNS)
def test_an_output_that_cannot_be_written_is_refused(run, forms, algorithm):
    files, (taken, output) = forms["clean"], RUNS[algorithm]
    first = files[np.ravel(next(iter(taken.values())))[0]]
    Path("locked").mkdir(0o500)
    refused = {first: "also an input|not supported|Incorrect"}
    refused |= {} if os.access("locked", os.W_OK) else {"locked/a": "locked' is read-only"}
    refused |= {} if output.endswith(".csv") else {"a.img": r"\.tif|\.vrt|\.img"}
    before = Path(first).read_bytes()
    for name, message in refused.items():
        with pytest.raises(qgis.QgsProcessingException, match=message):
            start(run, algorithm, files, name)
    assert Path(first).read_bytes() == before and files_here() == ["locked"]
