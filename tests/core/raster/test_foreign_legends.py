"""Other programs' attribute tables, undeclared fill, and marks for "no label"."""

from pathlib import Path

import numpy as np
import pytest
from helpers import gdal_errors, point, read_raster, read_rows, write_raster, write_vector
from osgeo import gdal, ogr

from spectracover.api import InputError, Job, assess, train
from spectracover.core.legend import encode_labels
from spectracover.core.raster.class_map import survey_map
from spectracover.inputs import as_band

STRIPES = np.arange(3).repeat(10)[None].repeat(12, 0)
NAMES = ["wet", "wood", "town"]


def striped(codes, path="m.tif", dtype="i4", **band):
    return write_raster(path, np.array(codes, dtype)[STRIPES], **band)


def reference(labels, extra=()):
    """Four points in each stripe, and then the extra labels in the first."""
    rows = [(point(10 * at + 3, row), each) for at, each in enumerate(labels) for row in range(4)]
    return write_vector("r.gpkg", rows + [(point(5, row), each) for row, each in enumerate(extra)])


def legend_of(raster):
    return survey_map(as_band(raster), Job())[0].legend


def score(*given, **options):
    result = assess(*given, **options)
    return round(result.counts.trace() / result.counts.sum(), 3), result.sample_count


@gdal_errors()
def add_table(path, columns, binning=None):
    kinds = {int: gdal.GFT_Integer, float: gdal.GFT_Real, str: gdal.GFT_String}
    table = gdal.RasterAttributeTable()
    for at, (title, cells) in enumerate(columns.items()):
        table.CreateColumn(title, kinds[type(cells[0])], gdal.GFU_Generic)
        for row, cell in enumerate(cells):
            table.SetValueAsString(row, at, str(cell))
    if binning:
        table.SetLinearBinning(*binning)
    pam = gdal.config_option("GTIFF_WRITE_RAT_TO_PAM", "YES")
    with pam, gdal.Open(str(path), gdal.GA_Update) as dataset:
        dataset.GetRasterBand(1).SetDefaultRAT(table)


@gdal_errors()
def add_dbf(path, columns):
    kinds = {int: ogr.OFTInteger, float: ogr.OFTReal, str: ogr.OFTString}
    with ogr.GetDriverByName("ESRI Shapefile").CreateDataSource("vat.dbf") as dataset:
        layer = dataset.CreateLayer("vat", geom_type=ogr.wkbNone)
        for title, cells in columns.items():
            layer.CreateField(ogr.FieldDefn(title, kinds[type(cells[0])]))
        for cells in zip(*columns.values()):
            feature = ogr.Feature(layer.GetLayerDefn())
            for title, cell in zip(columns, cells):
                feature.SetField(title, cell)
            layer.CreateFeature(feature)
    Path("vat.dbf").rename(f"{path}.vat.dbf")


CODES, COUNTS = [2, 3, 4], [120.0, 2e7, 123456789.0]
GREYS = dict.fromkeys(("Red", "Green", "Blue"), (0.0, 0.2, 1.0))


@pytest.mark.parametrize("as_layer", [False, True])
@pytest.mark.parametrize(
    ("add", "columns", "names"),
    [
        (add_dbf, {"Value": CODES, "Count": COUNTS}, ["2", "3", "4"]),
        (add_dbf, {"Value": CODES, "Count": COUNTS, **GREYS}, ["2", "3", "4"]),
        (add_dbf, {"OID": [0, 1, 2], "Value": CODES, "Count": COUNTS, "Nutzung": NAMES}, NAMES),
        (add_dbf, {"Value": CODES, "Count": COUNTS, "LABEL3": NAMES, **GREYS}, NAMES),
        (add_dbf, {"Value": CODES, "Source": ["a", "b", "c"], "Class_name": NAMES}, NAMES),
        (add_table, {"id": CODES, "hue": ["#102030"] * 3, "veg": NAMES}, NAMES),
        (add_table, {"cat": CODES[::-1], "label": NAMES[::-1]}, NAMES),
        (add_table, {"Histogram": [0, 1, 7, 8, 9], "Class_Names": ["", "", *NAMES]}, NAMES),
        (
            add_table,
            {"value": CODES, "name": ["2 - wet", "03: wood", "5 - town"]},
            ["wet", "wood", "5 - town"],
        ),
    ],
)
def test_attribute_tables_give_the_names_they_mean(qgis_started, add, columns, names, as_layer):
    from qgis.core import QgsRasterLayer

    if as_layer and "Source" in columns and int(gdal.VersionInfo()) < 3_110_000:
        pytest.skip("QGIS reads the .dbf itself here, and labels the layer by its first text")
    add(path := striped(CODES, dtype="u1"), columns)
    legend = legend_of(QgsRasterLayer(str(path)) if as_layer else path)
    assert (legend.codes, legend.names) == (CODES, names)


def test_rows_follow_the_binning_and_colours_may_be_fractions():
    add_table(path := striped(CODES), {**GREYS, "Class_Names": NAMES}, (2, 1))
    assert legend_of(path).classes == tuple(zip(CODES, NAMES, ["#000000", "#333333", "#ffffff"]))


@pytest.mark.parametrize("labels", [[1, 2, 3], [0, 1, 2], NAMES])
def test_arcgis_class_values_are_codes_too(labels):
    add_dbf(
        path := striped([0, 1, 2]),
        {"Value": [0, 1, 2], "Classvalue": [1, 2, 3], "Class_name": NAMES},
    )
    assert score(path, reference(labels), "class") == (1, 12)


def test_names_match_through_numbers_and_separators():
    path = striped([0, 1, 2], CategoryNames=("Bare_soil", "wood [Green] 12 points", "2 - town"))
    assert score(path, reference(["bare soil", "7 - Wood", "2 - town"]), "class") == (1, 12)


def test_only_stray_punctuation_is_ignored():
    labels = ["wet.", "wet", "'wet'", "A+", "A-", "<5", ">5", ".5", "5,", "5"]
    legend, classes = encode_labels(labels, {}, "", Job())
    assert [legend.names[at] for at in classes] == ["wet"] * 3 + labels[3:8] + ["5", "5"]


@pytest.mark.parametrize(
    ("fill", "dtype"), [(-9999, "f4"), (-1, "i2"), (255, "u1"), (65535, "u2"), (-(2**31), "i4")]
)
def test_undeclared_fill_is_no_class(run, fill, dtype):
    path = write_raster("m.tif", np.pad(STRIPES * 40, 2, constant_values=fill).astype(dtype))
    run("classareas", INPUT=path, OUTPUT="areas.gpkg")
    assert [(r["code"], r["pixels"]) for r in read_rows("areas.gpkg")] == [
        (0, 120),
        (40, 120),
        (80, 120),
    ]
    rows = [(point(0, 0), 0), (point(5, 5), 0), (point(15, 5), 40)]
    assert score(path, write_vector("r.gpkg", rows), "class") == (1, 2)
    run("smoothmap", INPUT=path, OUTPUT="smooth.tif")
    assert legend_of("smooth.tif").codes == [0, 40, 80] and read_raster("smooth.tif")[2, 2] == 0


@pytest.mark.parametrize(
    "codes", [[-1, 0, 1], [-1, 1, 1], [-2, -1, 3], [0, 0, 255], [85, 170, 255]]
)
def test_codes_that_look_like_fill_can_be_classes(codes):
    assert legend_of(striped(codes)).codes == sorted(set(codes))
    assert score("m.tif", reference(codes), "class") == (1, 12)
    assert score("m.tif", striped(codes, "r.tif")) == (1, 360)


@pytest.mark.parametrize(
    ("labels", "extra"),
    [
        ([0, 1, 2], [-1, -9999, 255]),
        (["0", "1", "2"], ["NA", "#N/A", "<Null>", "?", "None", "-1", "."]),
        (["0", "1", "2"], ["#N/D", "#¡VALOR!", "sin datos", "k. A.", "inconnu", "no class"]),
        (NAMES, ["n/a", "NULL", "None", "Unknown", "-", "-1"]),
    ],
)
def test_marks_for_no_label_are_counted(log, labels, extra):
    path = striped([0, 1, 2], CategoryNames=tuple(NAMES))
    assert score(path, reference(labels, extra), "class", job=log.job) == (1, 12)
    assert f"{len(extra)} features count as not labelled" in log.text


def test_the_map_makes_any_word_a_class():
    names = ("None", "NA", "High")
    assert score(striped([0, 1, 2], CategoryNames=names), reference(names, ["null"]), "class") == (
        1,
        12,
    )


@pytest.mark.parametrize(
    ("labels", "options", "names"),
    [
        (["None", "Low", "High", "NA"], {}, ["High", "Low", "None"]),
        (["10", "20", "None", "NaN"], {}, ["10", "20"]),
        (["10", "20", "unbekannt", "sem dados"], {}, ["10", "20"]),
        (["FO", "NA", "UR"], {}, ["FO", "NA", "UR"]),
        ([-1, 1, 2, 3], {}, ["1", "2", "3"]),
        ([-1, 1, 2, 3], {"unlabelled": 3}, ["-1", "1", "2"]),
        ([-1, 0, 1, -9999], {}, ["-1", "0", "1"]),
        ([-1, 1, 1, 1], {}, ["-1", "1"]),
        ([1, 2, 3, 255], {}, ["1", "2", "3", "255"]),
    ],
)
def test_training_keeps_what_can_be_a_class(scene, labels, options, names):
    rows = [(point(20 * at, 3), label) for at, label in enumerate(labels)]
    model = train(scene.image, write_vector("t.gpkg", rows), "class", "minimumdistance", **options)
    assert [each.name for each in model.classes] == names


def test_zero_in_a_reference_raster_is_a_class_no_label_or_refused():
    mapped = STRIPES.astype("u1")
    mapped[1:, :10] = 1
    path = write_raster("m.tif", mapped)
    assert score(path, striped([0, 1, 2], "r.tif")) == (round(250 / 360, 3), 360)
    half = write_raster("half.tif", (STRIPES * (np.arange(12) < 6)[:, None]).astype("u1"))
    with pytest.raises(InputError, match="0 covers 67%"):
        assess(path, half)
    assert score(path, half, unlabelled=0) == (1, 120)


@pytest.mark.parametrize(
    "columns",
    [
        {"class": NAMES, "code": [1, 2, 3]},
        {"class": NAMES, "ID": [1, 2, 3]},
        {"Count": [7, 8, 9], "DN": [1, 2, 3], "cover": NAMES},
        {"ID": [0, 1, 2], "GRIDCODE": [1, 2, 3], "Name": NAMES},
        {"Min": [0.5, 1.5, 2.5], "Max": [1.5, 2.5, 3.5], "Class": NAMES},
        {"Histogram": [0, 7, 8, 9], "Class_Names": ["", *NAMES], "code": [0, 30, 20, 10]},
        {"Value": [1, 2, 3], "LABEL1": ["wild", "wild", "built"], "LABEL3": NAMES},
        {"Value": [1, 2, 3], "ProjName": ["survey"] * 3, "LandUse": NAMES},
    ],
)
def test_codes_and_names_are_found_in_any_column(columns):
    table = gdal.RasterAttributeTable()
    for at, (title, cells) in enumerate(columns.items()):
        usage = {"Min": gdal.GFU_Min, "Max": gdal.GFU_Max}.get(title, gdal.GFU_Generic)
        table.CreateColumn(title, gdal.GFT_String, usage)
        for row, cell in enumerate(cells):
            table.SetValueAsString(row, at, str(cell))
    assert legend_of(striped([1, 2, 3], DefaultRAT=table)).names == NAMES


@pytest.mark.parametrize("form", ["{} {}", "Class {}: {}", "[{}] {}", "{1} ({0})"])
def test_names_that_hold_their_codes_are_matched(form):
    names = tuple(form.format(*each) for each in enumerate(NAMES))
    assert score(striped([0, 1, 2], CategoryNames=names), reference(NAMES), "class") == (1, 12)
