"""Spectral libraries as training, and signatures saved as libraries."""

from pathlib import Path

import numpy as np
import pytest
from helpers import classified, info, read_raster, write_raster

from spectracover.api import InputError, Job, train
from spectracover.core import language
from spectracover.core.model.training import read_training
from spectracover.core.outputs import Outputs
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.samples.library import resample
from spectracover.core.samples.library_files import read_library, write_signatures
from spectracover.inputs import as_labels, as_stack

FINE = np.r_[400:1301:5, 1500:2401:5]  # nanometres, with a gap
CENTRES = np.array([480, 560, 660, 850, 1400, 1650, 2200])
NAMES = ["grass", "soil", "water"]


def reflectance(nm):
    grass = 0.04 + 0.4 / (1 + np.exp((715 - nm) / 15)) * np.exp(-(((nm - 900) / 900) ** 2))
    return np.array([grass, 0.03 + nm / 6000, 0.08 * np.exp(-nm / 600)])


def write_envi(path, values, wavelengths, names=NAMES, dtype=">f4", more=""):
    values.astype(dtype).tofile(path)
    Path(path).with_suffix(".hdr").write_text(
        f"ENVI\nsamples = {values.shape[1]}\nlines   = {len(values)}\nbands = 1\n"
        f"file type = ENVI Spectral Library\ndata type = 4\nbyte order = {int(dtype[0] == '>')}\n"
        f"spectra names = {{\n {', '.join(names)}}}\n"
        f"wavelength = {{\n{', '.join(map(str, wavelengths))}}}\n{more}"
    )
    return path


def write_csv(path, rows):
    Path(path).write_text("".join(",".join(map(str, row)) + "\n" for row in rows), encoding="utf-8")
    return path


def image(factor=1, offset=0, dtype="f4", **per_band):
    """Each row is one of the spectra, a little brighter to the right."""
    values = reflectance(CENTRES).T[:, :, None] * np.linspace(0.9, 1.1, 8) * factor + offset
    metadata = [{"wavelength": str(centre), "fwhm": "30"} for centre in CENTRES]
    return write_raster("image.tif", values.astype(dtype), Metadata=metadata, **per_band)


EXPECTED = np.repeat([[1], [2], [3]], 8, axis=1)
LIBRARIES = {
    "envi": lambda: write_envi("a.sli", reflectance(FINE) * 1e4, FINE / 1000),
    "header": lambda: write_envi("a.sli", reflectance(FINE), FINE) and "a.hdr",
    "stated": lambda: write_envi(
        "a.sli",
        reflectance(FINE) * 1000,
        1e7 / FINE,
        NAMES,
        "<f4",
        "reflectance scale factor = 1000\nwavelength units = Wavenumber\n",
    ),
    "columns": lambda: write_csv(
        "a.csv", [["Wavelength (µm)", *NAMES], *zip(FINE / 1000, *reflectance(FINE) * 100)]
    ),
    "rows": lambda: write_csv(
        "a.csv",
        [["id", "name", *(f"{nm} nm" for nm in FINE)], *zip("789", NAMES, *reflectance(FINE).T)],
    ),
}


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize(
    "scale",
    [
        {},
        {"factor": 1e4, "dtype": "u2"},
        {"factor": 1e4, "offset": 1000, "Scale": 1e-4, "Offset": -0.1},
    ],
)
def test_units_and_scales_are_reconciled(library, scale, log):
    found = classified(image(**scale), LIBRARIES[library](), None, "minimumdistance", log.job)
    assert (found == EXPECTED).all()
    assert info("map.tif")["bands"][0]["categories"][1:4] == NAMES
    assert "not covered by the library: band 5" in log.text


def test_a_band_is_the_spectrum_weighted_by_a_gaussian_response():
    bands = read_bands(
        write_raster(
            "wide.tif",
            np.ones((2, 1, 1)),
            Metadata=[{"wavelength": "700", "fwhm": "60"}, {"wavelength": "712.5"}],
        )
    )
    found = resample(read_library(LIBRARIES["header"]()), bands, Job())
    nm = np.arange(500, 900, 0.1)
    weights = np.exp(-0.5 * ((nm - 700) / (60 / 2.35482)) ** 2)
    np.testing.assert_allclose(found[:, 0], reflectance(nm) @ weights / weights.sum(), rtol=2e-3)
    np.testing.assert_allclose(
        found[:, 1], reflectance(np.array([710, 715])).mean(axis=1), rtol=1e-6
    )


@pytest.mark.parametrize(
    "method", ["spectralangle", "spectraldivergence", "binaryencoding", "minimumdistance"]
)
def test_the_toolbox_keeps_each_spectrum_of_a_class(run, method):
    write_envi("a.sli", reflectance(FINE), FINE)
    write_csv(
        "a.csv", [["spectra names", "level"], ["water", "odd"], ["soil", "even"], ["grass", "odd"]]
    )
    given = {"INPUT": image(), "LIBRARY": Path("a.sli"), "LIBRARY_FIELD": "Level"}
    run(method, **given, OUTPUT="out.tif", OUTPUT_MODEL="m.scmodel")
    assert (read_raster("out.tif") == EXPECTED % 2 + 1).all()
    run("applymodel", INPUT=given["INPUT"], MODEL=Path("m.scmodel"), OUTPUT="again.tif")
    assert (read_raster("again.tif") == EXPECTED % 2 + 1).all()


@pytest.mark.parametrize(
    ("scale", "message"),
    [
        ({"factor": 1e4, "offset": 1000}, "not plain reflectance"),
        ({"factor": 200, "offset": 20, "dtype": "u1"}, "not plain reflectance"),
    ],
)
def test_imagery_that_is_not_reflectance_is_refused(scale, message):
    for library in ("envi", "columns"):
        with pytest.raises(InputError, match=message):
            train(image(**scale), LIBRARIES[library](), method="spectralangle")


def test_what_cannot_work_is_explained():
    good, bare = LIBRARIES["envi"](), write_raster("bare.tif", read_raster(image()))
    for imagery, library, field, method, message in [
        (image(), good, None, "maximumlikelihood", "can train only .*spectralangle"),
        (image(), good, "level", "spectralangle", "no column 'level'. It has: name"),
        (bare, good, None, "spectralangle", "The imagery has no wavelengths"),
        (
            image(),
            write_envi("b.sli", reflectance(FINE), FINE * 20),
            None,
            "spectralangle",
            "8000 to 48000 nm",
        ),
        (
            image(),
            write_envi("c.sli", reflectance(FINE) * 1e6, FINE),
            None,
            "spectralangle",
            "from 0 to 1",
        ),
        (image(), "lost.sli", None, "spectralangle", "needs both"),
    ]:
        with pytest.raises(InputError, match=message):
            train(imagery, library, field, method)


@pytest.mark.parametrize("name", ["out.sli", "out.csv"])
@pytest.mark.parametrize("names", [None, ["B2", "B3", "B4", "B8"]])
def test_exported_signatures_give_the_same_map_and_legend(scene, name, names):
    imagery = write_raster("image.tif", scene.values, Description=names)
    labels = as_labels(scene.training, "code", "class")
    training = read_training(as_stack(imagery, Job()), labels, 0, Job())
    with Outputs() as outputs:
        write_signatures(outputs, name, training.samples, training.stack)
    assert (classified(imagery, name, None) == scene.nearest_mean()).all()
    assert train(imagery, name, method="spectralangle").classes == training.samples.legend.classes
    if name.endswith("sli"):
        peer = pytest.importorskip("spectral.io.envi").open("out.hdr")
        assert (peer.spectra == training.samples.means).all() and peer.names == list(scene.names)


@pytest.mark.parametrize("title", ["Site:,North,", "Spectra, field campaign, 2020"])
def test_a_title_as_wide_as_the_header_is_skipped(title):
    Path("a.csv").write_text(f"{title}\nWavelength (nm),oak,ash\n450,0.1,0.2\n550,0.3,0.4\n")
    library = read_library("a.csv")
    assert library.fields == {"name": ["oak", "ash"]} and library.wavelengths.tolist() == [450, 550]


@pytest.mark.parametrize("name, text", [("out.sli", "out.hdr"), ("out.csv", "out.csv")])
def test_signatures_are_saved_and_read_alike_in_every_language(scene, monkeypatch, name, text):
    stack = as_stack(write_raster("unnamed.tif", scene.values), Job())
    samples = read_training(stack, as_labels(scene.training, "class"), 0, Job()).samples
    found = []
    for translator in (str, "«{}»".format):
        monkeypatch.setattr(language, "_translator", translator)
        with Outputs() as outputs:
            write_signatures(outputs, name, samples, stack)
        found.append((Path(text).read_bytes(), read_library(name).fields))
    assert found[0] == found[1]
