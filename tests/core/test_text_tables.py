"""CSV files as spreadsheets save them."""

from pathlib import Path

import numpy as np
import pytest
from helpers import classified, crs_of, read_raster
from osgeo import ogr, osr

from spectracover.api import InputError
from spectracover.core.raster.vectors.features import read_features
from spectracover.core.samples.library_files import read_library

POINTS = [["x", "y", "class"], [500105.5, 4999905.25, "Forêt, wet"], [500405.5, 4999905, "=1+1"]]
SPECTRA = [["wavelength", "Forêt, wet", "sand"], [0.45, 1234.5, 200], [0.865, 4000, 2500.25]]


def saved(rows, delimiter=",", point=".", group="", end="\n", before="", after="", between=""):
    def cell(value):
        if not isinstance(value, str):
            value = f"{value:,}".translate(str.maketrans({",": group, ".": point}))
        return f'"{value}"' if delimiter in value else value

    text = before + f"\n{between}".join(delimiter.join(map(cell, row)) for row in rows) + after
    Path("table.csv").write_bytes(text.replace("\n", end).encode())
    return "table.csv"


FORMS = [
    {},
    {"delimiter": ";", "point": ","},
    {"delimiter": ";", "point": ",", "group": ".", "before": "\ufeff", "end": "\r\n"},
    {"delimiter": ";", "before": "sep=;\n"},
    {"delimiter": "\t", "point": ",", "group": "\u202f", "end": "\r"},
    {"group": ",", "between": ",,\n\n", "after": "\n,,\n"},
    {"after": "\nTotal,7,8\n"},
    {"point": ",", "before": "Field survey, 2024\n\n"},
    {"delimiter": ";", "point": ",", "before": "Plots, by class;;\nSite:;North;\n;;\n"},
]


def points_in(path):
    rows = read_features(path).rows
    return [[*ogr.CreateGeometryFromWkb(r.wkb).GetPoint_2D(), r.values["class"]] for r in rows]


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_points_and_spectra(form):
    assert points_in(saved(POINTS, **form)) == POINTS[1:]
    for rows in (SPECTRA, [["name", 450, 865], *list(zip(*SPECTRA))[1:]]):
        library = read_library(saved(rows, **form))
        assert library.values.tolist() == [[1234.5, 4000], [200, 2500.25]]
        assert library.wavelengths.tolist() == [450, 865]
        assert library.fields == {"name": ["Forêt, wet", "sand"]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            b"x;y;class\n1.234;5.678;a\n",
            "line 2 of 't.csv', '1.234' may have decimals or thousands",
        ),
        (b"x;y;class\n1,5;2;a\n1.5;2;b\n", "line 3 of 't.csv', '1.5' has another decimal mark"),
        (b"x,y,class\n1,2,a\n\n1,2O,b\n", "line 4 of 't.csv', '2O' is not a coordinate"),
        (b"x,y,class\n1,5,2,5,a\n", "Line 2 of 't.csv' has more cells than its header"),
        (b"right,up,class\n1,2,a\n", "needs columns named x and y"),
        (b"x,y,class\n", "no rows"),
        ("x,y,class\n1,2,a\n".encode("utf-16"), "Save it as CSV UTF-8"),
        ("x,y,class\n1,2,Forêt\n".encode("cp1252"), "letters that cannot be read"),
    ],
)
def test_an_ambiguous_table_is_refused_with_the_cause(scene, content, message):
    Path("t.csv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_features("t.csv") and classified(scene.image, "t.csv")


def test_degrees_are_wgs_84_and_the_toolbox_takes_the_file(run, scene):
    convert = osr.CoordinateTransformation(crs_of(32633), crs_of(4326))
    rows = [
        [
            *convert.TransformPoint(500005 + 10 * col, 4999995 - 10 * row)[1::-1],
            scene.names[col // 30],
        ]
        for row, col in np.argwhere(scene.trained).tolist()
    ]
    path = Path(saved([["Latitude", "Longitude", "class"], *rows], ";", ",", before="Plots\n"))
    run("minimumdistance", INPUT=scene.image, TRAINING=path, CLASS_FIELD="class", OUTPUT="out.tif")
    assert (read_raster("out.tif") == scene.nearest_mean()).all()
