"""A map's patches as polygons."""

from pathlib import Path

import numpy as np
import pytest
from helpers import TRANSFORM, classified, gdal_errors, read_raster, read_rows, write_raster
from osgeo import ogr

from spectracover.api import map_polygons, smooth_map


def speckled():
    generator = np.random.default_rng(0)
    fields = np.kron(generator.integers(0, 3, (4, 5)), np.ones((10, 10), int))
    return np.where(generator.random((40, 50)) < 0.2, generator.integers(0, 4, (40, 50)), fields)


def patch_sums(codes, weights, wanted):
    from scipy.ndimage import label

    return sorted(np.bincount(label(codes == wanted)[0].ravel(), weights.ravel())[1:])


def hectares_of(rows, code):
    return sorted(row["hectares"] for row in rows if row["code"] == code)


def test_hectares_are_those_of_the_ellipsoid_and_zero_is_a_class():
    codes = speckled().astype("u1")
    source = write_raster("map.tif", codes, (170, 0.5, 0, 75, 0, -0.5), 4326, NoDataValue=3)
    map_polygons(source, output="out.gpkg")
    # The closed form for the area between two parallels of WGS 84.
    b, e, sines = 6356752.314245, 0.0818191908426, np.sin(np.radians(75 - np.arange(41) / 2))
    zones = b**2 / 2 * (sines / (1 - (e * sines) ** 2) + np.arctanh(e * sines) / e)
    pixels = np.outer(-np.diff(zones) * np.radians(0.5) / 1e4, np.ones(50))
    rows = read_rows("out.gpkg")
    assert {row["code"] for row in rows} == {0, 1, 2}
    for code in range(3):
        assert hectares_of(rows, code) == pytest.approx(patch_sums(codes, pixels, code), 1e-4)


@gdal_errors()
@pytest.mark.parametrize("transform", [TRANSFORM, (500_000, 8, 6, 5_000_000, 6, -8)])
def test_the_minimum_size_is_that_of_smoothing(transform):
    source = write_raster("map.tif", speckled().astype("i2"), transform)
    smooth_map(source, min_size=6, output="sieved.tif")
    for size in ({"min_size": 6}, {"min_size": 0.06, "unit": "hectares"}):
        map_polygons(source, **size, output="out.gpkg")
        for code in range(3):
            expected = patch_sums(read_raster("sieved.tif"), np.full(2000, 0.01 / 0.9996**2), code)
            assert hectares_of(read_rows("out.gpkg"), code) == pytest.approx(expected, 1e-5)
    with ogr.Open("out.gpkg") as dataset:
        shapes = [feature.GetGeometryRef().Clone() for feature in dataset.GetLayer()]
    assert all(shape.IsValid() for shape in shapes)
    assert sum(shape.GetArea() for shape in shapes) == pytest.approx(200_000)


def test_a_map_without_a_crs_has_no_hectares(log):
    source = write_raster("map.tif", speckled().astype("u1"), transform=None)
    map_polygons(source, output="out.gpkg", job=log.job)
    assert {row["hectares"] for row in read_rows("out.gpkg")} == {None}
    assert "has no CRS" in log.text


def test_the_layer_has_the_names_and_colours_of_the_map(run, scene):
    from qgis.core import QgsProject, QgsRasterLayer

    classified(scene.image, scene.training, threshold=150)
    run("mappolygons", load=True, INPUT=Path("map.tif"), MIN_SIZE=2, OUTPUT="TEMPORARY_OUTPUT")
    [layer], raster = QgsProject.instance().mapLayers().values(), QgsRasterLayer("map.tif")
    shown = {each.value(): each.symbol().color().name() for each in layer.renderer().categories()}
    assert shown == {each.label: each.color.name() for each in raster.renderer().classes()}
    assert layer.fields().names() == ["code", "name", "hectares"]
    assert layer.uniqueValues(1) == {*scene.names, "Unclassified"}
