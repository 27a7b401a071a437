"""Coordinates in columns, workbooks, KML folders, longitudes past 180 and damaged files."""

import csv
import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, UTM, WEST, crs_of, gdal_errors, point, write_raster, write_vector
from osgeo import gdal, ogr, osr

from spectracover.api import InputError, assess, train
from spectracover.inputs import as_features

CELLS = [(col, row) for col in range(2, 90, 5) for row in (7, 30)]


def layer_of(path, name="t"):
    return pytest.importorskip("qgis.core").QgsVectorLayer(path, name, "ogr")


def moved(x, y, source=UTM, target=4326):
    return osr.CoordinateTransformation(crs_of(source), crs_of(target)).TransformPoint(x, y)[:2]


def xy(col, row):
    return WEST + 10 * col + 5, NORTH - 10 * row - 5


def table(titles, cells, name="t.csv", above=()):
    """`cells` gives a row's coordinates from its x, y, longitude and latitude."""
    rows = [[*cells(*xy(*cell), *moved(*xy(*cell))), cell[0] // 30 + 1] for cell in CELLS]
    with Path(name).open("w", newline="") as file:
        csv.writer(file).writerows([*above, [*titles, "class "], *rows])
    return str(Path(name).absolute())


@pytest.fixture
def scores(run, scene):
    def scores(reference, **more):
        given = {"REFERENCE": reference, "REFERENCE_FIELD": "class", **more}
        found = run("accuracyassessment", INPUT=write_raster("m.tif", scene.truth), **given)
        return found["OVERALL_ACCURACY"] == pytest.approx(1) and found["SAMPLE_COUNT"]

    return scores


def degrees(x, y, lon, lat):
    return lon, lat


@pytest.mark.parametrize("as_layer", [False, True])
@pytest.mark.parametrize(
    ("titles", "cells"),
    [
        (["decimalLongitude", "decimalLatitude"], degrees),
        (["_gps_longitude", "_gps_latitude"], degrees),
        (["Long. (°E)", "Lat. (°N)"], degrees),
        (["POINT_X", "POINT_Y"], degrees),
        (["UTM_N", "UTM_E"], lambda x, y, lon, lat: (y, x)),
        (["X", "Y", "lon", "lat"], lambda x, y, lon, lat: (x - 9e4, y, lon, lat)),
        (["X", "Y", "lon", "lat"], lambda x, y, lon, lat: (x, y, round(lon, 2), round(lat, 2))),
        (["lon", "lat", "plot_lon", "plot_lat"], lambda x, y, lon, lat: (lon, lat, 1, 2)),
        (["the_geom"], lambda x, y, lon, lat: [f"Point ({x} {y})"]),
        (
            ["geom"],
            lambda x, y, *_: [ogr.CreateGeometryFromWkt(f"POINT({x} {y})").ExportToWkb().hex()],
        ),
        (
            [".geo"],
            lambda x, y, *d: [json.dumps({"geodesic": False, "type": "Point", "coordinates": d})],
        ),
        (["lon", "lat", ".geo"], lambda x, y, *d: [*d, '{"type":"MultiPoint","coordinates":[]}']),
    ],
)
def test_coordinates_are_found_by_their_titles(scores, titles, cells, as_layer):
    path = table(titles, cells)
    assert scores(layer_of(path) if as_layer else path) == len(CELLS)


def test_columns_and_their_crs_can_be_chosen(scores, scene):
    titles = ["start_lon", "start_lat", "end_lon", "end_lat", "a", "b"]
    path = table(titles, lambda x, y, *d: (0, 0, *d, *moved(x, y, UTM, 3035)))
    with pytest.raises(InputError, match="several pairs of coordinates: start_lon, start_lat"):
        as_features(path)
    assert scores(path, X_FIELD="end_lon", Y_FIELD="end_lat") == len(CELLS)
    for given in (path, layer_of(path)):
        assert scores(given, X_FIELD="a", Y_FIELD="b", TABLE_CRS="EPSG:3035") == len(CELLS)
    chosen = {"x_field": "A", "y_field": "B", "table_crs": 3035}
    model = train(scene.image, path, "class", "minimumdistance", **chosen)
    assert model._trained.record["training_pixels"] == dict.fromkeys("123", 12)
    assert assess("m.tif", path, "class", **chosen).sample_count == len(CELLS)
    for wrong, message in [
        ({"y_field": "c"}, "no column 'c'"),
        ({"table_crs": "UTM"}, "CRS 'UTM'"),
    ]:
        with pytest.raises(InputError, match=message):
            train(scene.image, path, "class", **chosen | wrong)


@gdal_errors()
def workbook(path, sheets):
    with ogr.GetDriverByName(Path(path).suffix[1:].upper()).CreateDataSource(path) as book:
        for title, file in sheets.items():
            rows = list(csv.reader(Path(file).read_text().splitlines()))
            sheet = book.CreateLayer(title, geom_type=ogr.wkbNone)
            for at in range(max(map(len, rows))):
                sheet.CreateField(ogr.FieldDefn(f"Field{at + 1}"))  # which is not written
            for cells in rows:
                feature = ogr.Feature(sheet.GetLayerDefn())
                for at, cell in enumerate(cells):
                    feature.SetField(at, cell)
                sheet.CreateFeature(feature)
    return str(Path(path).absolute())


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_the_sheet_with_coordinates_is_read_below_its_title(scores, suffix):
    plots = table(["lon", "lat"], degrees, above=[["Survey of 2024"], []])
    notes = table(["who", "when"], degrees, "notes.csv")
    assert scores(workbook(f"a.{suffix}", {"Notes": notes, "Plots": plots})) == len(CELLS)
    two = workbook(f"b.{suffix}", {"May": plots, "June": plots})
    with pytest.raises(InputError, match="has the layers May, June"):
        as_features(two)
    assert scores(f"{two}|layername=June") == len(CELLS)


@pytest.mark.parametrize("name", ["k.kml", "k.kmz"])
def test_every_folder_of_a_kml_file_counts(scores, name):
    marks = [
        "<Placemark><name>{}</name><Point><coordinates>{},{}</coordinates></Point></Placemark>".format(
            cell[0] // 30 + 1, *moved(*xy(*cell))
        )
        for cell in CELLS
    ]
    one, two, three = ("".join(marks[at : at + 12]) for at in (0, 12, 24))
    inner = f"<Folder><name>2</name>{two}<Folder><name>3</name>{three}</Folder></Folder>"
    text = f'<kml xmlns="http://www.opengis.net/kml/2.2"><Document><name>1</name>{one}{inner}</Document></kml>'
    Path("k.kml").write_text(text)
    with zipfile.ZipFile("k.kmz", "w") as archive:
        archive.writestr("doc.kml", text)
    path = str(Path(name).absolute())
    assert scores(path, REFERENCE_FIELD="Name") == scores(path, REFERENCE_FIELD="folder") == 36
    assert scores(f"{path}|layername=3", REFERENCE_FIELD="Name") == 12


def ring(west, east):
    return f"(({west} -10.1,{east} -10.1,{east} -10.2,{west} -10.2,{west} -10.1))"


@pytest.mark.parametrize("west", [179.55, -180.45])
@pytest.mark.parametrize(
    ("wkt", "pixels"),
    [
        ("POINT(-179.905 -10.105)", 1),
        ("POINT(180.095 -10.105)", 1),
        ("POINT(179.905 -10.105)", 1),
        (f"POLYGON{ring(-179.9, -179.8)}", 100),
        (f"POLYGON{ring(179.9, -179.9)}", 200),
        (f"POLYGON{ring(179.9, 180.1)}", 200),
        (f"MULTIPOLYGON({ring(179.9, 180)},{ring(-180, -179.9)})", 200),
        (f"POLYGON{ring(-180, 180)}", 900),
    ],
)
def test_longitudes_wrap_at_180_degrees(scene, west, wkt, pixels):
    image = write_raster("a.tif", scene.values, (west, 0.01, 0, -10, 0, -0.01), 4326)
    labels = write_vector("t.gpkg", [(wkt, "a"), ("POINT(179.605 -10.505)", "b")], 4326)
    model = train(image, labels, "class", "minimumdistance")
    assert model._trained.record["training_pixels"] == {"a": pixels, "b": 1}


@pytest.mark.parametrize("crs", [3857, 32760])
def test_a_projected_map_across_180_degrees(scene, crs):
    x, y = moved(179.99, -17, 4326, crs)
    path = write_raster("m.tif", scene.truth, (x, 100, 0, y, 0, -100), crs)
    places = [moved(x + 100 * col + 50, y - 100 * row - 50, crs) for col, row in CELLS]
    rows = [("POINT({} {})".format(*p), cell[0] // 30 + 1) for p, cell in zip(places, CELLS)]
    result = assess(path, write_vector("r.gpkg", rows, 4326), "class")
    assert (result.counts == 12 * np.eye(3)).all()


@pytest.mark.parametrize("as_layer", [False, True])
@pytest.mark.parametrize(
    "cut", ["t.shp", "t.dbf", "t.shx", "t.fgb", "t.gpkg", "t.geojson", "t.gml"]
)
def test_a_truncated_file_is_refused(qgis_started, cut, as_layer):
    whole = write_vector("whole.gpkg", [(point(n % 90, n // 90), n % 3) for n in range(3000)])
    name = "t.shp" if cut in ("t.dbf", "t.shx") else cut
    with gdal_errors():
        gdal.VectorTranslate(name, str(whole), geometryType="POINT").Close()
    os.truncate(cut, Path(cut).stat().st_size * 3 // 4)
    with pytest.raises(InputError, match=r"Cannot read|damaged|QGIS can open"):
        as_features(layer_of(name) if as_layer else name)


def test_names_and_errors_hold_no_token(qgis_started, scene):
    address = "labels.gpkg?sig=SECRET.SECRET"
    Path(address).write_bytes(scene.training.read_bytes())
    for given in (address, layer_of(address, address.rpartition(".")[0])):
        assert as_features(given).name == "labels.gpkg"
    assert "SECRET" not in str(
        InputError("Cannot open '/vsicurl/https://me:SECRET@host/a?s=SECRET'")
    )


@pytest.mark.parametrize(
    ("lon", "lat"),
    [
        ("0°30'36\"W", "12°15'0.0\"S"),
        ("W 0° 30.6'", "S12 15"),
        ("-0:30:36", "-12:15:00"),
        ("0,51° W", "-12,25°"),
        ("-0.51", "12º 15\u2032 s"),
    ],
)
def test_angles_are_read_as_people_type_them(lon, lat):
    Path("t.csv").write_text(f"lon;lat;class\n{lon};{lat};1\n;;2\n", "utf-8")
    typed, blank = as_features("t.csv").rows
    assert ogr.CreateGeometryFromWkb(typed.wkb).GetPoint_2D() == pytest.approx((-0.51, -12.25))
    assert not blank.wkb


@pytest.mark.parametrize("lon", ["10°75'W", "10°30'O", "10.5°30'"])
def test_doubtful_angles_are_refused(lon):
    Path("t.csv").write_text(f"lon;lat;class\n{lon};12°S;1\n", "utf-8")
    with pytest.raises(InputError, match=r"line 2 .* is not a coordinate"):
        as_features("t.csv")
