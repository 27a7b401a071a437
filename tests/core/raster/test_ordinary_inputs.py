"""More imagery and labels as users have them, through the toolbox and the API."""

from pathlib import Path

import numpy as np
import pytest
from helpers import (
    box,
    classified,
    gdal_errors,
    info,
    read_raster,
    write_raster,
    write_vector,
)
from osgeo import gdal

from spectracover.api import METHODS, InputError, stack_bands, train

qgis = pytest.importorskip("qgis.core")


def counts_from(run, scene, training, field="class"):
    feedback = qgis.QgsProcessingFeedback()
    given = {"INPUT": scene.image, "TRAINING": training, "CLASS_FIELD": field}
    run("minimumdistance", feedback, **given, OUTPUT="map.tif")
    return feedback.textLog().partition("Training pixels: ")[2].partition(".\n")[0]


def test_a_subdataset_is_read_and_its_container_explained(run, scene):
    with gdal_errors():
        gdal.Translate("a.nc", str(scene.image), format="netCDF", outputType=gdal.GDT_Int32).Close()
    parts = [f'NETCDF:"{Path("a.nc").absolute()}":Band{n}' for n in range(1, 5)]
    assert (classified(parts, scene.training) == scene.nearest_mean()).all()
    run(
        "minimumdistance",
        **{**scene.parameters, "INPUT": parts[0]},
        EXTRA_INPUTS=parts[1:],
        OUTPUT="b.tif",
    )
    assert (read_raster("b.tif") == scene.nearest_mean()).all()
    with pytest.raises(InputError, match="Choose one of its parts: NETCDF"):
        train("a.nc", scene.training, "class")


def test_a_web_layer_is_refused_with_the_remedy(run, scene):
    tiles = qgis.QgsRasterLayer(
        f"type=xyz&url={Path.cwd().as_uri()}/{{z}}/{{x}}/{{y}}.png", "tiles", "wms"
    )
    with pytest.raises(qgis.QgsProcessingException, match=r"'tiles' is a web .* Export > Save As"):
        run("minimumdistance", **{**scene.parameters, "INPUT": tiles}, OUTPUT="map.tif")


@pytest.mark.parametrize("form", ["one file", "band files", "stacked"])
def test_an_undeclared_border_of_zeros_is_nodata(scene, log, form):
    values, border = scene.values.copy(), np.add.outer(range(60), range(90)) < 14
    values[:, border], values[0, 40, 40] = 0, 0
    files = [write_raster(f"B{at}.tif", band) for at, band in enumerate(values)]
    imagery = {"one file": write_raster("a.tif", values), "band files": files}.get(form)
    if form == "stacked":
        imagery = stack_bands(
            [*files, write_raster("dem.tif", scene.values[0] + 0.5)], "a.vrt", job=log.job
        )
    assert ((classified(imagery, scene.training, job=log.job) == 255) == border).all()
    assert "0 in every band" in log.text and "on nodata: 10" in log.text
    declared = write_raster("declared.tif", values, NoDataValue=9)
    assert ((classified(declared, scene.training) == 255) == border).all()


@pytest.mark.parametrize("stacked", [False, True])
def test_the_black_shadows_of_a_photograph_are_not_its_border(scene, stacked):
    values, border = (scene.values[:3] // 8).astype("u1"), np.add.outer(range(60), range(90)) < 14
    values[:, border], values[:, 30:40, 20:28], values[:, 50, 70] = 0, 0, 0
    photo = write_raster("a.tif", values)
    photo = stack_bands(photo, "a.vrt") if stacked else photo
    assert ((classified(photo, scene.training) == 255) == border).all()


@pytest.mark.parametrize("one_file", [False, True])
def test_terrain_that_is_zero_at_sea_is_no_border(scene, one_file):
    terrain = scene.values[:3] * np.float32(0.1) * (scene.truth < 3)
    files = [write_raster(f"{n}.tif", b) for n, b in zip(("dem", "slope", "aspect"), terrain)]
    files = [write_raster("terrain.tif", terrain)] if one_file else files
    assert (classified([scene.image, *files], scene.training) != 255).all()
    if not one_file:  # alone, three bands that are all 0 cannot be told from a border
        assert (classified(files[0], scene.training) != 255).all()


@pytest.mark.parametrize("unit", [1, 1e-4])
@pytest.mark.parametrize("method", ["maximumlikelihood", "spectralangle"])
def test_an_undeclared_sentinel_offset_is_refused_either_way(scene, unit, method):
    values = (scene.values - scene.values.min()) * 4.0 + 100
    plain, shifted = (write_raster(f"{add}.tif", (values + add) * unit) for add in (0, 1000))
    for trained_on, other, remedy in [
        (plain, shifted, -1000 * unit),
        (shifted, plain, 1000 * unit),
    ]:
        model = train(trained_on, scene.training, "class", method)
        with pytest.raises(InputError, match=f"an offset of {remedy:,g} in Stack bands"):
            model.classify(other, "map.tif")
        model.classify(stack_bands(other, "mended.vrt", offset=remedy), "mended.tif")
        assert (
            read_raster("mended.tif") == classified(trained_on, scene.training, method=method)
        ).all()


def test_heights_beside_tiny_values_lose_no_precision(scene):
    mixed = (
        scene.values * np.array([1e-7, 1e-7, 1e-7, 1])[:, None, None]
        + np.array([0, 0, 0, 1e7])[:, None, None]
    )
    files = [write_raster("a.tif", mixed[:3]), write_raster("dem.tif", mixed[3])]
    found, expected = (
        classified(each, scene.training, method="maximumlikelihood")
        for each in (files, scene.image)
    )
    assert (found == expected).all()


def test_oblong_pixels_in_a_crs_without_a_code(scene):
    crs = "+proj=laea +lat_0=12.5 +lon_0=7.25 +datum=WGS84"
    image = write_raster("a.tif", scene.values, (0, 10, 0, 0, 0, -25), crs)
    labels = write_raster("t.tif", scene.truth * scene.trained, (0, 10, 0, 0, 0, -25), crs)
    areas = train(image, labels, method="minimumdistance").classify(image, "map.tif")
    assert (read_raster("map.tif") == scene.nearest_mean()).all()
    assert sum(area.hectares for area in areas) == pytest.approx(5400 * 0.025, rel=1e-4)
    assert "12.5" in info("map.tif")["coordinateSystem"]["wkt"]


def test_a_filter_a_join_and_a_virtual_field_count(run, scene):
    layer = qgis.QgsVectorLayer(str(scene.training), "training")
    table = write_vector(
        "names.gpkg",
        [(None, 1, "green"), (None, 2, "grey"), (None, 3, "blue")],
        fields=("code", "hue"),
    )
    names, join = qgis.QgsVectorLayer(str(table), "names"), qgis.QgsVectorLayerJoinInfo()
    qgis.QgsProject.instance().addMapLayers([layer, names])
    layer.setSubsetString("code > 1")
    join.setJoinLayer(names)
    join.setJoinFieldName("code")
    join.setTargetFieldName("code")
    layer.addJoin(join)
    layer.addExpressionField("upper(class)", qgis.QgsField("loud", layer.fields()["class"].type()))
    assert counts_from(run, scene, layer.id(), "names_hue") == "blue 160, grey 160"
    assert counts_from(run, scene, layer.id(), "loud") == "URBAN 160, WATER 160"
    assert [each.name for each in train(scene.image, layer, "names_hue").classes] == [
        "blue",
        "grey",
    ]


def test_of_two_layers_with_one_name_the_picked_one_is_used(run, scene):
    other = write_vector("other.gpkg", [(box(0, 0, 2, 2), "a"), (box(50, 0, 3, 2), "b")])
    layers = [qgis.QgsVectorLayer(str(path), "training") for path in (scene.training, other)]
    qgis.QgsProject.instance().addMapLayers(layers)
    assert counts_from(run, scene, layers[1].id()) == "a 4, b 6"
    assert counts_from(run, scene, layers[0].id()) == "forest 160, urban 160, water 160"


@pytest.mark.parametrize("method", METHODS)
def test_a_class_of_one_pixel_is_kept_and_one_class_is_refused(scene, method):
    rows = [(box(5, 5, 8, 8), "a"), (box(40, 5, 1, 1), "b"), (box(70, 5, 3, 1), "c")]
    model = train(scene.image, write_vector("few.gpkg", rows), "class", method)
    assert [each.name for each in model.classes] == ["a", "b", "c"]
    if method == "parallelepiped":  # its boxes are thresholds
        return
    with pytest.raises(InputError, match="one class"):
        train(scene.image, write_vector("one.gpkg", rows[:1]), "class", method)


def test_band_numbers_are_not_matched_across_sensors(scene):
    landsat_5 = [write_raster(f"LT05_B{n}.tif", band) for n, band in enumerate(scene.values, 1)]
    names = ["B1", "B2", "B3", "B4", "B8A"]
    sentinel = write_raster("a.tif", scene.values[[0, 1, 2, 3, 3]], Description=names)
    with pytest.raises(InputError, match="cannot be matched by name or wavelength"):
        train(landsat_5, scene.training, "class").classify(sentinel, "map.tif")
    bare = [write_raster(f"B{n}.tif", band) for n, band in enumerate(scene.values, 1)]
    with pytest.raises(InputError, match="name it in Stack bands"):
        train(bare, scene.training, "class").classify(sentinel, "map.tif")
