"""Default settings on public imagery. The floors are low: they only catch faults."""

import numpy as np
import pytest
from helpers import ALL_METHODS, info, read_raster

from spectracover.api import assess, stack_bands, train
from spectracover.core.raster.band_reading import read_bands


def north_carolina(data):
    folder = data / "nc-landsat7"
    first, *rest = (str(folder / f"lsat7_2000_{band}0.tif") for band in (1, 2, 3, 4, 5, 7))
    training = {"TRAINING": folder / "landsat96_polygons.shp", "CLASS_FIELD": "label"}
    reference = {"REFERENCE": folder / "landsat96_points.shp", "REFERENCE_FIELD": "id"}
    return {"INPUT": first, "EXTRA_INPUTS": rest, **training}, reference, 562, 0.35


def amazon(data):
    folder = data / "rstoolbox-amazon" / "sentinel2"
    polygons = folder / "training_polygons.gpkg"
    given = {"INPUT": folder / "sen2.tif", "TRAINING": polygons, "CLASS_FIELD": "class"}
    return given, {"REFERENCE": polygons, "REFERENCE_FIELD": "class"}, 2370, 0.85


def indian_pines(data):
    folder = data / "indian-pines"
    training, test = (folder / "splits" / f"random30_0_{part}.tif" for part in ("train", "test"))
    given = {"INPUT": folder / "indian_pines_corrected.tif", "TRAINING_RASTER": training}
    return given, {"REFERENCE_RASTER": test}, (read_raster(test) > 0).sum(), 0.3


def potsdam(data):
    folder = data / "enmap-potsdam"
    labels = folder / "enmap_landcover_unstyled.tif"
    given = {"INPUT": folder / "enmap_potsdam_mosaic.tif", "TRAINING_RASTER": labels}
    return given, {"REFERENCE_RASTER": labels}, 5672, 0.5


@pytest.mark.parametrize("method", ALL_METHODS)
@pytest.mark.parametrize("site", [north_carolina, amazon, indian_pines, potsdam])
def test_real_scenes_are_mapped_and_assessed(run, data, site, method):
    given, reference, count, floor = site(data)
    floor *= 0.75 if method == "binaryencoding" else 1  # one bit a band says little
    if (site, method) == (potsdam, "randomforest"):
        given["TREES"] = 10  # the other sites grow all 100, in far less time
    output = run(method, **given, OUTPUT="map.tif")["OUTPUT"]
    results = run("accuracyassessment", INPUT=output, **reference)
    assert results["SAMPLE_COUNT"] == count and results["OVERALL_ACCURACY"] > floor


@pytest.mark.parametrize(
    ("method", "target"),
    [
        ("maximumlikelihood", 0.845),
        ("mahalanobis", 0.828),
        ("nearestneighbors", 0.9),
        ("neuralnetwork", 0.89),
        ("randomforest", 0.9),
        ("supportvectormachine", 0.9),
    ],
)
def test_statlog_reaches_the_published_accuracies(data, method, target):
    training, test = (
        np.loadtxt(data / "statlog-landsat" / name, str, delimiter=",", skiprows=1)
        for name in ("train.csv", "test.csv")
    )
    model = train(training[:, :-1], training[:, -1], method=method)
    assert (model.predict(test[:, :-1]) == test[:, -1]).mean() >= target


def test_landsat_5_is_classified_from_its_mtl_file(data):
    folder = data / "rstoolbox-amazon" / "landsat5"
    [mtl], polygons = folder.glob("*_MTL.txt"), folder / "training_polygons.gpkg"
    model = train(mtl, polygons, "class")
    model.classify(mtl, "map.tif")
    assert model.bands == ["B1", "B2", "B3", "B4", "B5", "B7"]
    assert assess("map.tif", polygons, "class").overall_accuracy > 0.95
    # From the file's own rounded gain, and the sun's distance on 14 August.
    radiance = read_raster(next(folder.glob("*_B4.TIF"))) * 0.876 - 2.38602
    expected = np.pi * radiance * 1.0129**2 / (1031 * np.sin(np.radians(49.75588889)))
    nir = info(stack_bands(mtl, "stack.vrt"))["bands"][3]
    np.testing.assert_allclose(
        read_raster("stack.vrt")[3] * nir["scale"] + nir["offset"], expected, rtol=1e-3
    )


def test_potsdam_by_spectral_angle_from_the_berlin_library_agrees_with_spectral_python(run, data):
    spectral, folder = pytest.importorskip("spectral"), data / "enmap-potsdam"
    image = folder / "enmap_potsdam_mosaic.tif"
    library = folder / "speclib-berlin" / "library_berlin.sli"
    run("spectralangle", INPUT=image, LIBRARY=library, LIBRARY_FIELD="level_2", OUTPUT="map.tif")
    spectra = spectral.envi.open(library.with_suffix(".hdr"))
    centres = np.array([band.wavelength for band in read_bands(image)])
    samples = np.array(spectra.bands.centers) * 1000
    used = abs(centres[:, None] - samples).min(axis=1) < 7
    references = np.array([np.interp(centres[used], samples, each) for each in spectra.spectra])
    found = read_raster("map.tif")
    pixels = read_raster(image)[used][:, found < 254].T.astype(float)
    nearest = spectral.spectral_angles(pixels[None], references)[0].argmin(axis=1)
    names = np.loadtxt(library.with_suffix(".csv"), str, delimiter=",", skiprows=1)[:, 2]
    agreement = (np.unique(names, return_inverse=True)[1][nearest] + 1 == found[found < 254]).mean()
    print(agreement)
    assert agreement > 0.95
