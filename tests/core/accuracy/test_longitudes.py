"""Rasters whose longitudes run from 0 to 360 meet those from -180 to 180."""

import numpy as np
import pytest
from helpers import gdal_errors, read_rows, write_raster, write_vector
from osgeo import gdal

from spectracover import api

WESTS = [(-60, 300), (300, -60)]


def placed(name, values, west, size=0.01):
    return write_raster(name, values, (west, size, 0, 10, 0, -size), 4326)


def centres(places, west):
    return [f"POINT({west + (col + 0.5) / 100} {10 - (row + 0.5) / 100})" for col, row in places]


@pytest.mark.parametrize(("west", "other"), [*WESTS, (179.7, -180.3)])
@pytest.mark.parametrize("projected", [False, True])
def test_units_are_labelled_from_a_reference_a_turn_away(scene, west, other, projected):
    points = centres([(15, 30), (45, 30), (75, 30)], west)
    units = write_vector("units.gpkg", [(each, 0) for each in points], 4326, ["number"])
    coarse = placed("map.tif", scene.truth, west)
    if projected:
        with gdal_errors():
            crs = f"+proj=laea +lat_0=10 +lon_0={west} +datum=WGS84"
            gdal.Warp("flat.tif", str(coarse), dstSRS=crs, dstNodata=0).Close()
    fine = placed("fine.tif", scene.truth.repeat(2, 0).repeat(2, 1), other, 0.005)
    api.label_units(units, "flat.tif" if projected else coarse, fine, "labelled.gpkg")
    assert [row["reference"] for row in read_rows("labelled.gpkg")] == ["1", "2", "3"]


@pytest.mark.parametrize(("west", "other"), WESTS)
def test_training_sites_are_found_on_a_map_a_turn_away(scene, west, other):
    labels = placed("labels.tif", np.uint8(scene.truth * scene.trained), west)
    model = api.train(placed("a.tif", scene.values, west), labels, method="minimumdistance")
    model.classify(placed("b.tif", scene.values, other), "map.tif")
    places = [(col, row) for col in (10, 40, 70) for row in (8, 50)]
    rows = [(wkt, 1 + col // 30) for wkt, (col, _) in zip(centres(places, west), places)]
    found = api.assess("map.tif", write_vector("r.gpkg", rows, 4326), "class")
    assert found.training_overlap == 0.5
