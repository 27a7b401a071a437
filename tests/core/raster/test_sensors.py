"""Telling which band is which."""

import numpy as np
import pytest
from helpers import write_raster
from osgeo import gdal

from spectracover.core.errors import InputError
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.sensors import SENSORS, band_roles, find_roles, identify


def stack(count, name="stack.tif", dtype="u2", **per_band):
    return read_bands(write_raster(name, np.ones((count, 2, 2), dtype), **per_band))


def files(*names):
    return [band for name in names for band in stack(1, f"{name}.tif")]


def roles(bands, sensor=None):
    return [channel.role for channel in identify(bands, sensor)]


def test_a_band_number_means_nothing_without_its_sensor():
    assert roles(files("LC08_L2SP_SR_B4", "LT05_L2SP_SR_B4", "B4")) == ["red", "nir", ""]
    unsure = stack(4, Description=["B2", "B3", "B4", "B5"])
    with pytest.raises(InputError, match="no band known to be red or near infrared"):
        find_roles(unsure, ["red", "nir"])
    assert find_roles(unsure, ["red", "nir"], "landsat-oli") == [2, 3]
    assert find_roles(unsure, ["red", "nir"], "landsat-tm") == [1, 2]
    assert roles(stack(6, "LC08_stack.tif")) == [""] * 6


def test_numbers_that_only_one_sensor_has():
    bands = stack(5, Description=["B04", "B8A", "B08", "B11", "SCL"])
    assert band_roles(bands) == {"red": 0, "nir": 2, "swir1": 3, "quality": 4}
    assert identify(bands)[1] == ("nir", 865, 21)


def test_unnamed_bands_take_the_usual_order_of_a_chosen_sensor():
    assert roles(stack(6), "landsat-tm") == ["blue", "green", "red", "nir", "swir1", "swir2"]
    assert roles(files(*"abcd"), "sequoia") == ["green", "red", "rededge", "nir"]
    assert band_roles(stack(8, "1_3B_AnalyticMS_SR_8b.tif"))["green"] == 3
    assert roles(stack(4) + files("dem"), "planetscope") == ["blue", "green", "red", "nir", ""]
    with pytest.raises(InputError, match="9 bands are not a usual stack of Sentinel-2"):
        find_roles(stack(9), ["red"], "sentinel-2")


def test_words_wavelengths_and_colours():
    named = ["Near Infrared", "Red edge", "red (665 nm)", "coastal_blue", "SWIR_1", "red mean"]
    assert roles(stack(6, Description=named)) == ["nir", "rededge", "red", "ultrablue", "swir1", ""]
    assert roles(files("field_nir", "red_river", "LC08_QA_PIXEL")) == ["nir", "", "quality"]
    narrow = [{"wavelength": str(um), "fwhm": "0.01"} for um in (0.63, 0.662, 0.69, 0.85, 1.1)]
    assert band_roles(stack(5, Metadata=narrow)) == {"red": 1, "nir": 3}
    assert identify(stack(5, Metadata=narrow))[3] == ("nir", 850, 10)
    assert roles(stack(3, dtype="u1")) == ["red", "green", "blue"]
    assert roles(stack(4, dtype="u1", options=["PHOTOMETRIC=RGB", "ALPHA=NO"])) == [""] * 4
    colours = [gdal.GCI_BlueBand, gdal.GCI_GreenBand, gdal.GCI_RedBand, gdal.GCI_Undefined]
    assert roles(stack(4, ColorInterpretation=colours)) == ["blue", "green", "red", ""]


def test_every_layout_lists_bands_of_its_sensor():
    for sensor in SENSORS.values():
        sizes = [len(layout.split()) for layout in sensor.layouts]
        assert len(set(sizes)) == len(sizes)
        assert set(" ".join(sensor.layouts).split()) <= set(sensor.bands)
