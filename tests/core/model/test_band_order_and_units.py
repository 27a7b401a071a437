"""A model refuses bands in another order or other units, and no scene that is merely different."""

import numpy as np
import pytest
from helpers import read_raster, write_raster

from spectracover.api import load_model, train
from spectracover.core.errors import InputError


def model_of(scene, imagery):
    return train(imagery, scene.training, "class", "minimumdistance")


def extra_band(scene, means, noise):
    """Simulated: one mean for each third of the scene."""
    random = np.random.default_rng(1)
    return np.repeat(means, 30) + random.normal(0, noise, scene.truth.shape)


@pytest.mark.parametrize("order", [[3, 2, 1, 0], [2, 1, 0, 3], [3, 0, 1, 2]])
def test_unnamed_bands_in_another_order_are_refused(scene, order):
    model = model_of(scene, write_raster("a.tif", scene.values))
    other = write_raster("b.tif", scene.values[order])
    right = ", ".join(str(at + 1) for at in np.argsort(order))
    with pytest.raises(InputError, match=f"another order.* as {right}"):
        model.classify(other, "map.tif")
    assert model.classify(other, "map.tif", check_values=False)


@pytest.mark.parametrize("details", [{}, {"Description": ["B2", "B3", "B4", "B8"]}])
def test_the_training_files_are_put_back_in_order(scene, details):
    files = [
        write_raster("wet.tif", scene.values, **details),
        write_raster("dry.tif", np.roll(scene.values, 30, axis=2), **details),
    ]
    model = model_of(scene, files)
    model.classify(files, "expected.tif")
    model.classify(files[::-1], "map.tif")
    assert (read_raster("map.tif") == read_raster("expected.tif")).all()


@pytest.mark.parametrize(
    ("then", "now"),
    [
        (("20230410", "20230820"), ("20240415", "20240811")),
        (("20230410", "20230820"), ("20240415", "20230811")),  # by season
        (("20000317", "20030206"), ("20100401", "20150301")),  # years apart, so in sequence
    ],
)
def test_other_dates_take_the_places_of_their_counterparts(scene, then, now):
    def files(days):
        layers = scene.values, np.roll(scene.values, 30, axis=2)
        return [write_raster(f"S2_{day}.tif", each) for day, each in zip(days, layers)]

    model = load_model(model_of(scene, files(then)).save("m.scmodel"))
    model.classify(files(then), "expected.tif")
    for given in (files(now), files(now)[::-1]):
        model.classify(given, "map.tif")
        assert (read_raster("map.tif") == read_raster("expected.tif")).all()


@pytest.mark.parametrize("offset", [0, 1000])
def test_a_model_of_unscaled_values_maps_the_same_values_with_a_scale(scene, offset):
    scaled = write_raster("b.tif", scene.values + offset, Scale=1e-4, Offset=-offset / 1e4)
    model_of(scene, scene.image).classify(scaled, "map.tif")
    assert (read_raster("map.tif") == scene.nearest_mean()).all()


def test_sentinel_2s_offset_on_one_date_of_two_is_refused(scene):
    first, second = write_raster("a.tif", scene.values), np.roll(scene.values, 30, axis=2)
    model = model_of(scene, [first, write_raster("b.tif", second)])
    with pytest.raises(InputError, match="offset of 1,000"):
        model.classify([first, write_raster("c.tif", second + 1000)], "map.tif")


def test_a_model_of_reflectance_maps_a_products_unscaled_files(scene):
    names = [f"HLS.S30.T33UUP.2023100T100031.v2.0.B0{number}.tif" for number in (2, 3, 4, 8)]
    files = [write_raster(name, band.astype(np.int16)) for name, band in zip(names, scene.values)]
    model_of(scene, write_raster("a.tif", scene.values, Scale=1e-4)).classify(files, "map.tif")
    assert (read_raster("map.tif") == scene.nearest_mean()).all()


CONVERSIONS = {
    "power": ([-7, -13, -22], 1.5, lambda decibels: 10 ** (decibels / 10)),
    "amplitude": ([-7, -13, -22], 1.5, lambda decibels: 10 ** (decibels / 20)),
    "kelvins": ([18, 30, 12], 2, lambda degrees: degrees + 273.15),
    "whole numbers": ([0.8, 0.2, -0.2], 0.05, lambda index: index * 100),
}


@pytest.mark.parametrize("back", [False, True])
@pytest.mark.parametrize("kind", CONVERSIONS)
def test_one_band_in_other_units_is_refused(scene, kind, back):
    means, noise, convert = CONVERSIONS[kind]
    band = extra_band(scene, means, noise)
    first, second = (convert(band), band) if back else (band, convert(band))
    model = model_of(scene, [scene.image, write_raster("a.tif", first)])
    with pytest.raises(InputError, match=r"another scale.*b\.tif"):
        model.classify([scene.image, write_raster("b.tif", second)], "map.tif")


@pytest.mark.parametrize(
    ("means", "shift"), [([290, 300, 285], -30), ([300, 340, 280], 500), ([-7, -13, -22], 4)]
)
def test_another_season_or_height_is_not_other_units(scene, means, shift):
    band = extra_band(scene, means, 1.5)
    imagery = [scene.image, write_raster("a.tif", band)]
    model = train(
        imagery, scene.training, "class", "binaryencoding"
    )  # which the shift barely moves
    assert model.classify([scene.image, write_raster("b.tif", band + shift)], "map.tif")


@pytest.mark.parametrize("start", [0, 30, 60])
def test_unnamed_bands_of_one_class_are_mapped(scene, start):
    model = model_of(scene, write_raster("a.tif", scene.values))
    model.classify(write_raster("b.tif", scene.values[:, :, start : start + 30]), "map.tif")
    assert (read_raster("map.tif") == scene.nearest_mean()[:, start : start + 30]).all()


@pytest.mark.parametrize("years", [(2000, 2003), (2003, 2000)])
def test_taizhou_of_another_year_is_mapped_unless_its_bands_are_reversed(data, years):
    first, second = (read_raster(data / "taizhou" / f"{year}TM") for year in years)
    labels = np.digitize(first[3], np.percentile(first[3], [10, 60])).astype(np.uint8) + 1
    model = train(
        write_raster("a.tif", first), write_raster("labels.tif", labels), method="minimumdistance"
    )
    assert model.classify(write_raster("b.tif", second), "map.tif")
    assert model.classify(write_raster("c.tif", second[:, :40, :40]), "map.tif")
    with pytest.raises(InputError, match=r"another (order|scale)"):
        model.classify(write_raster("d.tif", second[::-1]), "map.tif")
