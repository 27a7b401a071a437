"""Spectral indices: their formulas, band roles and scaling."""

import numpy as np
import pytest
from helpers import info, read_raster, write_raster
from products import landsat, numbers

from spectracover.core.features.indices import INDICES
from spectracover.core.raster.sensors import SENSOR

NAMES = ["coastal", "blue", "green", "red", "red edge", "nir", "swir1", "swir2"]
VALUES = np.random.default_rng(0).uniform(0.01, 0.5, (8, 20, 30))
VALUES[1] /= 5  # keeps the denominators of EVI and VARI from 0


def textbook(values):
    ultra, b, g, r, edge, n, s1, s2 = values
    cr, cg, cb = np.array([r, g, b]) / (r + g + b)
    found = {
        "NDVI": (n - r) / (n + r),
        "GNDVI": (n - g) / (n + g),
        "NDRE": (n - edge) / (n + edge),
        "EVI": 2.5 * (n - r) / (n + 6 * r - 7.5 * b + 1),
        "EVI2": 2.5 * (n - r) / (n + 2.4 * r + 1),
        "SAVI": 1.5 * (n - r) / (n + r + 0.5),
        "OSAVI": (n - r) / (n + r + 0.16),
        "MSAVI": 0.5 * (2 * n + 1 - np.sqrt((2 * n + 1) ** 2 - 8 * (n - r))),
        "NDMI": (n - s1) / (n + s1),
        "NDBI": (s1 - n) / (s1 + n),
        "UI": (s2 - n) / (s2 + n),
        "BSI": (s1 + r - n - b) / (s1 + r + n + b),
        "NBR": (n - s2) / (n + s2),
        "NBR2": (s1 - s2) / (s1 + s2),
        "BAI": 1 / ((0.1 - r) ** 2 + (0.06 - n) ** 2),
        "MIRBI": 10 * s2 - 9.8 * s1 + 2,
        "ExG": 2 * cg - cr - cb,
        "ExGR": 2 * cg - cr - cb - (1.4 * cr - cg),
        "GCC": cg,
        "GLI": (2 * g - r - b) / (2 * g + r + b),
        "VARI": (g - r) / (g + r - b),
        "NGRDI": (g - r) / (g + r),
        "MGRVI": (g * g - r * r) / (g * g + r * r),
        "RGBVI": (g * g - r * b) / (g * g + r * b),
    }
    for suffix, x in {"": g, "_ultrablue": ultra, "_blue": b, "_red": r}.items():
        found |= {
            f"NDWI{suffix}": (x - n) / (x + n),
            f"MNDWI{suffix}": (x - s1) / (x + s1),
            f"MNDWI2{suffix}": (x - s2) / (x + s2),
            f"AWEIns{suffix}": 4 * (x - s1) - (0.25 * n + 2.75 * s2),
            f"AWEIs{suffix}": b + 2.5 * x - 1.5 * (n + s1) - 0.25 * s2,
        }
    return found


@pytest.fixture
def indices(run):
    def indices(path, *names, **options):
        run("spectralindices", INPUT=path, INDICES=list(names), OUTPUT="out.tif", **options)
        titles = [band["description"] for band in info("out.tif")["bands"]]
        return dict(zip(titles, read_raster("out.tif").reshape(len(titles), -1, 30)))

    return indices


def test_every_formula(indices):
    found = indices(write_raster("a.tif", VALUES, Description=NAMES))
    assert list(found) == list(textbook(VALUES))
    for name, expected in textbook(VALUES).items():
        np.testing.assert_allclose(found[name], expected, rtol=1e-3, atol=1e-5, err_msg=name)


@pytest.mark.parametrize(
    ("scale", "offset", "metadata", "options"),
    [
        (1e-4, 0, {}, {"SENSOR": "sentinel-2"}),
        (1e-4, -0.1, {"Scale": 1e-4, "Offset": -0.1}, {}),
        (1e-4, -0.1, {}, {"OFFSET": -0.1}),
        (2.75e-5, -0.2, {}, {"SCALE": 2.75e-5, "OFFSET": -0.2}),
    ],
)
def test_scaled_integers_give_the_index_of_reflectance(indices, scale, offset, metadata, options):
    stored = np.rint((VALUES - offset) / scale).astype(np.uint16)
    found = indices(write_raster("a.tif", stored, Description=NAMES, **metadata), "SAVI", **options)
    np.testing.assert_allclose(found["SAVI"], textbook(VALUES)["SAVI"], atol=1e-3)


def test_landsat_numbers_are_scaled_by_their_file_names_or_refused(indices):
    stored = np.rint((VALUES + 0.2) / 2.75e-5).astype(np.uint16)
    stem = "LC08_L2SP_190024_20200601_20200824_02_T1_SR_B"
    red, nir = (write_raster(f"{stem}{n}.TIF", stored[at]) for n, at in ((4, 3), (5, 5)))
    found = indices(red, "NDVI", EXTRA_INPUTS=[str(nir)])
    np.testing.assert_allclose(found["NDVI"], textbook(VALUES)["NDVI"], atol=1e-3)
    with pytest.raises(Exception, match="give the reflectance scale"):
        indices(write_raster("a.tif", stored, Description=NAMES), "NDVI")


def test_a_stacked_product_needs_no_options(run):
    stack = run("stackbands", INPUTS=[str(landsat())], OUTPUT="stack.vrt")["OUTPUT"]
    run("spectralindices", INPUT=stack, INDICES=[0], OUTPUT="ndvi.tif")
    red, nir = (numbers(band)[5:] * 2.75e-5 - 0.2 for band in (4, 5))
    assert read_raster("ndvi.tif")[5:] == pytest.approx((nir - red) / (nir + red), abs=1e-5)


def test_a_drone_image_gets_only_what_its_bands_allow(indices):
    path = write_raster("a.tif", (500 * VALUES[[3, 2, 1]]).astype(np.uint8))
    assert set(indices(path)) == {each.name for each in INDICES if each.theme == "RGB"}
    with pytest.raises(Exception, match=r"NDVI needs .* near infrared.* allow: ExG"):
        indices(path, "NDVI")


def test_roles_from_a_sensor_or_by_hand(indices):
    path, expected = write_raster("a.tif", VALUES[[1, 2, 3, 5, 6, 7]]), textbook(VALUES)
    with pytest.raises(Exception, match="unknown which band is which"):
        indices(path)
    for options in (
        {"SENSOR": SENSOR.choices.index("landsat-tm")},
        {"SENSOR": "Landsat TM"},
        {"BAND_ROLES": "Red = 3; NIR: 4"},
    ):
        np.testing.assert_allclose(
            indices(path, "NDVI", **options)["NDVI"], expected["NDVI"], atol=1e-6
        )
    for typed in ("red=3, nir=3", "red 3", "mauve=1", "red=3.5", "red=9"):
        with pytest.raises(Exception, match=r"its own band|no band 9"):
            indices(path, BAND_ROLES=typed)


def test_digital_numbers_get_no_index_that_needs_reflectance(indices):
    path = write_raster("a.tif", (500 * VALUES).astype(np.uint8), Description=NAMES)
    assert {"NDVI", "EVI"} & set(indices(path)) == {"NDVI"}
    with pytest.raises(Exception, match="EVI cannot be computed from digital numbers"):
        indices(path, "EVI")


def test_gaps_collars_and_negative_reflectance(indices):
    values = VALUES.copy()
    values[:, 0, 0], values[6, 0, 1], values[[2, 6], 0, 2] = 0, -9999, (0.01, -0.02)
    path = write_raster("a.tif", values, Description=NAMES, NoDataValue=-9999)
    found = indices(path, "SAVI", "MNDWI")
    assert np.isnan(found["SAVI"][0, :3]).tolist() == [True, False, False]
    np.testing.assert_equal(found["MNDWI"][0, :3], [np.nan, np.nan, 1])


def test_indices_are_chosen_by_name_or_number(run):
    given = {"INPUT": write_raster("a.tif", VALUES, Description=NAMES), "OUTPUT": "out.tif"}
    for asked in ("ndvi, MNDWI2_blue", ["NDVI", 36], [0, 36], "0,36"):
        run("spectralindices", **given, INDICES=asked)
        assert [b["description"] for b in info("out.tif")["bands"]] == ["NDVI", "MNDWI2_blue"]
    with pytest.raises(Exception, match=r"cannot be 'NVDI'. Choose from: NDVI"):
        run("spectralindices", **given, INDICES="NVDI")


@pytest.mark.parametrize(
    ("spectrum", "added", "options", "left"),
    [
        ([0.03, 0.06, 0.04, 0.35], 0.1, {}, 0),
        ([0.04, 0.04, 0.02, 0.01], 0.1, {}, 0),
        ([0.03, 0.06, 0.04, 0.35], 0.1, {"OFFSET": 0}, 0.1),
        ([0.11, 0.13, 0.15, 0.22], 0, {}, 0),
        ([0.12, 0.10, 0.07, 0.35], 0, {}, 0),
    ],
    ids=["leaves", "water", "kept on request", "desert", "haze"],
)
def test_the_offset_of_sentinel_2_is_recognised(indices, spectrum, added, options, left):
    values = np.reshape(spectrum, (4, 1, 1)) * (0.9 + VALUES[4:] / 2)
    stored = np.rint(10_000 * (values + added)).astype(np.uint16)
    path = write_raster("a.tif", stored, Description=["B2", "B3", "B4", "B8"])
    red, nir = values[2:] + left
    found = indices(path, "NDVI", **options)["NDVI"]
    np.testing.assert_allclose(found, (nir - red) / (nir + red), atol=5e-3)
