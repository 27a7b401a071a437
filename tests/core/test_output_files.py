"""What a run writes beside its outputs, and tables in every format."""

import csv
import os
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import pytest
from helpers import (
    UTM,
    classified,
    crs_of,
    files_here,
    gdal_errors,
    read_rows,
    write_raster,
    write_vector,
)
from osgeo import gdal, ogr, osr

from spectracover.api import class_areas
from spectracover.core.errors import OutputError
from spectracover.core.outputs import Outputs
from spectracover.core.raster.vectors.features import geometry_type
from spectracover.core.table import Table, write_table

KILLED = """
import os, sys
from pathlib import Path
from spectracover.core.raster.decoded import PREFIX
from spectracover.core.outputs import scratch_folder
with scratch_folder(Path(sys.argv[1]), PREFIX) as folder:
    (folder / "0.tif").touch()
    print(flush=True)
    sys.stdin.read()
"""


def test_a_run_leaves_the_draft_of_another_that_is_still_going():
    with Outputs() as slow:
        slow.draft("a.txt").write_text("slow")
        with Outputs() as quick:
            quick.draft("a.txt").write_text("quick")
    assert Path("a.txt").read_text() == "slow" and files_here() == ["a.txt"]


def test_decoded_copies_are_removed_once_their_run_is_dead(scene, installed, monkeypatch):
    (folder := Path("temp").absolute()).mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    command, pipe = [sys.executable, "-c", KILLED, folder], subprocess.PIPE
    with subprocess.Popen(command, env=installed, stdin=pipe, stdout=pipe) as other:
        other.stdout.readline()
        classified(scene.image, scene.training)
        assert len(list(folder.glob("*/0.tif"))) == 1
        other.kill()
    classified(scene.image, scene.training)
    assert not os.listdir(folder)  # noqa: PTH208


def test_if_one_output_cannot_be_put_in_place_none_is():
    for name in ("a.tif", "a.tif.aux.xml"):
        Path(name).write_text("old")
    with pytest.raises(OutputError, match=r"c\.txt"), Outputs() as outputs:
        for name in ("a.tif", "b.txt", "c.txt"):
            outputs.draft(name).write_text("new")
        Path("c.txt").mkdir()
    assert files_here() == ["a.tif", "a.tif.aux.xml", "c.txt"]
    assert Path("a.tif").read_text() == "old"


@pytest.mark.parametrize(
    ("style", "namesake", "kept"),
    [
        ("<qgis><pipe><rasterrenderer/></pipe></qgis>", "map.shp", False),
        ("<qgis><pipe><rasterrenderer/></pipe></qgis>", "map.jp2", True),
        ("<qgis><renderer-v2/></qgis>", "map.gpkg", True),
    ],
)
def test_only_the_map_s_own_style_is_removed(scene, style, namesake, kept):
    classified(scene.image, scene.training)
    Path("map.qml").write_text(style)
    Path(namesake).touch()
    classified(scene.image, scene.training)
    assert Path("map.qml").exists() == kept


@pytest.mark.parametrize("suffix", ["shp", "sqlite", "gpkg", "geojson", "fgb", "gml", "tab", "ods"])
def test_a_table_without_geometry_opens_in_every_format(run, scene, suffix):
    from qgis.core import QgsVectorLayer

    image = write_raster("map.tif", scene.truth)
    layer = QgsVectorLayer(run("classareas", INPUT=image, OUTPUT=f"a.{suffix}")["OUTPUT"])
    assert [row["pixels"] for row in layer.getFeatures()] == [1800] * 3


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "ods"])
def test_a_sample_in_a_spreadsheet_has_longitude_and_latitude(run, scene, suffix):
    given = {"INPUT": write_raster("map.tif", scene.truth), "SAMPLE_SIZE": 30}
    run("samplingdesign", **given, OUTPUT="p.gpkg")
    run("samplingdesign", **given, OUTPUT=f"p.{suffix}")
    with gdal_errors(), ogr.Open("p.gpkg") as dataset:
        points = [each.GetGeometryRef().GetPoint_2D() for each in dataset.GetLayer()]
        back = osr.CoordinateTransformation(crs_of(4326), crs_of(UTM))
        for row, point in zip(read_rows(f"p.{suffix}"), points):
            found = back.TransformPoint(float(row["longitude"]), float(row["latitude"]))
            assert found[:2] == pytest.approx(point, abs=0.001, rel=0)


def test_polygons_in_a_spreadsheet_keep_their_outlines(run, scene):
    run("segment", INPUT=scene.image, OUTPUT="s.tif", OUTPUT_POLYGONS="s.csv")
    with Path("s.csv").open() as file:
        assert all(
            "POLYGON ((" in row["WKT"] and "((1" in row["WKT"] for row in csv.DictReader(file)
        )


def test_a_locked_geopackage_is_refused_at_the_start(run, scene):
    from qgis.core import QgsProcessingException

    given = {"INPUT": write_raster("map.tif", scene.truth), "SAMPLE_SIZE": 30}
    given["OUTPUT"] = f"ogr:dbname='{Path('a.gpkg').absolute()}' table=\"points\" (geom)"
    run("samplingdesign", **given)
    with (
        closing(sqlite3.connect("a.gpkg")) as other,
        gdal.config_option("SQLITE_BUSY_TIMEOUT", "1"),
    ):
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(QgsProcessingException, match="another program"):
            run("samplingdesign", **given)


@pytest.mark.parametrize("suffix", ["shp", "sqlite", "geojson", "json", "fgb", "gml", "tab", "kml"])
def test_a_sample_keeps_its_names_and_places_in_every_format(run, scene, suffix):
    labels = write_vector("t.gpkg", [(wkt, f"{name} ñ") for wkt, name, _ in scene.rows])
    classified(scene.image, labels)
    found = []
    for name in ("p.gpkg", f"p.{suffix}"):
        run("samplingdesign", INPUT=Path("map.tif"), SAMPLE_SIZE=30, OUTPUT=name)
        with gdal_errors(), gdal.VectorTranslate(f"{name}.gpkg", name, dstSRS=crs_of(UTM)) as data:
            rows = [(f["stratum"], f.GetGeometryRef().GetPoint_2D()) for f in data.GetLayer()]
        found.append([(name, round(x), round(y)) for name, (x, y) in rows])
    assert found[0] == found[1]


@pytest.mark.parametrize("suffix", ["gpkg", "shp", "csv"])
def test_mixed_and_missing_shapes_are_written(suffix):
    with gdal_errors():
        lines = ("LINESTRING(0 0,1 1)", "MULTILINESTRING Z((0 0 1,2 2 1))")
        shapes = [bytes(ogr.CreateGeometryFromWkt(wkt).ExportToIsoWkb()) for wkt in lines]
    rows = [["a", "stale"], ["b", "stale"], [None, "stale"]]
    table = Table({"name": str, "wkt": str}, rows, [*shapes, b""], geometry_type(shapes))
    write_table(Path(f"a.{suffix}"), [table, table])
    with gdal_errors(), ogr.Open(f"a.{suffix}") as dataset:
        found = [
            (f["name"] or None, f.geometry() and f.geometry().Length()) for f in dataset.GetLayer()
        ]
    assert found == [("a", 2**0.5), ("b", 8**0.5), (None, None)] * 2


def test_a_table_does_not_replace_a_shapefiles_attributes(run, scene):
    write_vector("zones.shp", [row[:2] for row in scene.rows])
    before = read_rows("zones.shp")
    with pytest.raises(Exception, match="part of a shapefile"):
        run("classareas", INPUT=write_raster("map.tif", scene.truth), OUTPUT="zones.dbf")
    assert read_rows("zones.shp") == before


def test_an_output_may_name_a_table_as_layers_do(run, scene):
    path = write_vector("project.gpkg", [row[:2] for row in scene.rows])
    given = {"INPUT": write_raster("map.tif", scene.truth), "OUTPUT": f"{path}|layername=areas"}
    assert run("classareas", **given)["OUTPUT"] == given["OUTPUT"]
    with closing(sqlite3.connect(path)) as database:
        tables = database.execute("SELECT table_name FROM gpkg_contents").fetchall()
    assert sorted(tables) == [("areas",), ("project",)]


@pytest.mark.parametrize("suffix", ["gpkg", "sqlite", "xlsx", "ods"])
def test_a_file_with_other_layers_is_not_replaced(run, scene, suffix):
    from qgis.core import QgsProcessingException

    image, path = write_raster("map.tif", scene.truth), Path(f"project.{suffix}")
    with gdal_errors():
        gdal.VectorTranslate(str(path), str(scene.training), layerName="roads").Close()
    before = path.read_bytes()
    with pytest.raises(OutputError, match="would be lost: roads"):
        class_areas(image, path)
    with pytest.raises(QgsProcessingException, match="would be lost: roads"):
        run("classareas", INPUT=image, OUTPUT=path)
    assert path.read_bytes() == before


def test_a_geopackages_rasters_and_projects_are_not_lost(scene):
    image = write_raster("map.tif", scene.truth)
    with gdal_errors():
        gdal.Translate("a.gpkg", str(image), creationOptions=["RASTER_TABLE=photo"]).Close()
    class_areas(image, "b.gpkg")
    with closing(sqlite3.connect("b.gpkg")) as database:
        database.execute("CREATE TABLE qgis_projects (name TEXT PRIMARY KEY, content BLOB)")
    for path, name in (("a.gpkg", "photo"), ("b.gpkg", "qgis_projects")):
        with pytest.raises(OutputError, match=f"would be lost: {name}"):
            class_areas(image, path)


@pytest.mark.parametrize("suffix", ["gpkg", "sqlite", "xlsx", "ods"])
def test_an_empty_file_or_an_earlier_output_is_replaced(scene, suffix):
    path = Path(f"Áreas & 'shares' of the land-cover map v1.2 [draft].{suffix}")
    path.touch()
    for classes in (3, 2):
        class_areas(write_raster("map.tif", scene.truth.clip(1, classes)), path)
        assert len(read_rows(path)) == classes


def test_a_style_saved_in_an_earlier_output_does_not_keep_it(scene):
    class_areas(write_raster("map.tif", scene.truth), "a.gpkg")
    with gdal_errors(), ogr.Open("a.gpkg", update=True) as dataset:
        dataset.CreateLayer("layer_styles", geom_type=ogr.wkbNone)
    class_areas(write_raster("map.tif", scene.truth.clip(1, 2)), "a.gpkg")
    assert len(read_rows("a.gpkg")) == 2


def test_a_table_without_a_name_takes_its_geopackages(run, scene):
    path = write_vector("roads.gpkg", [row[:2] for row in scene.rows]).rename("all.gpkg").absolute()
    given = {"INPUT": write_raster("map.tif", scene.truth)}
    made = run("classareas", **given, OUTPUT=f"ogr:dbname='{path}' table=\"\" (geom)")
    assert made["OUTPUT"] == f"{path}|layername=all" and len(read_rows(path)) == len(scene.rows)


def test_the_layer_behind_a_virtual_reference_is_an_input(run, scene):
    from qgis.core import QgsProcessingException

    classified(scene.image, scene.training)
    gdal.VectorTranslate("r.shp", str(scene.training))
    source = '<SrcDataSource relativeToVRT="1">r.shp</SrcDataSource>'
    layer = f'<OGRVRTLayer name="r">{source}</OGRVRTLayer>'
    Path("r.vrt").write_text(f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>")
    given = {"INPUT": Path("map.tif"), "REFERENCE": Path("r.vrt"), "REFERENCE_FIELD": "class"}
    with pytest.raises(QgsProcessingException, match="also an input"):
        run("accuracyassessment", OUTPUT_UNITS=Path("r.shp"), **given)


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_a_private_output_stays_private(scene):
    classified(scene.image, scene.training)
    Path("map.tif").chmod(0o600)
    classified(scene.image, scene.training)
    assert Path("map.tif").stat().st_mode & 0o777 == 0o600
