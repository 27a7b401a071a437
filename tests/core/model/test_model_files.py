"""Model files, and applying a model to other scenes."""

import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
from helpers import ALL_METHODS, files_here, read_raster, write_raster

from spectracover.api import InputError, load_model, train
from spectracover.core.model import file

NAMES = ["B2", "B3", "B4", "B8"]


def wavelengths(*values):
    return [{"wavelength": str(value)} for value in values]


@pytest.fixture
def model(scene):
    details = {"Description": NAMES, "Metadata": wavelengths(490, 560, 665, 842)}
    return train(
        write_raster("first.tif", scene.values, **details),
        scene.training,
        "class",
        "minimumdistance",
    )


def rewritten(path, changes):
    with zipfile.ZipFile(path) as source, zipfile.ZipFile("changed.scmodel", "w") as target:
        for name in source.namelist():
            target.writestr(name, changes.get(name, source.read(name)))
    return "changed.scmodel"


@pytest.mark.parametrize("method", ALL_METHODS)
def test_a_saved_model_gives_the_same_map(scene, method):
    model = train(scene.image, scene.training, "class", method)
    model.classify(scene.image, "a.tif", rules="a_rules.tif")
    loaded = load_model(model.save("m.scmodel"))
    loaded.classify(scene.image, "b.tif", rules="b_rules.tif")
    assert (loaded.method, loaded.classes, loaded.bands) == (method, model.classes, NAMES)
    assert Path("a.tif").read_bytes() == Path("b.tif").read_bytes()
    assert (read_raster("a_rules.tif") == read_raster("b_rules.tif")).all()


@pytest.mark.parametrize(
    ("order", "details"),
    [
        ([0, 1, 2, 3], {}),
        ([3, 2, 1, 0], {"Description": ["SR_B08", "b4", "Band 03 (green)", "B02"]}),
        ([1, 0, 0, 3, 2], {"Description": ["B3", "B1", "B2", "B8", "B4"]}),
        ([3, 2, 1, 0], {"Metadata": wavelengths(0.833, 0.6646, 0.5598, 0.4924)}),
    ],
)
def test_bands_are_found_by_wavelength_name_or_position(scene, model, order, details):
    model.classify(write_raster("other.tif", scene.values[order], **details), "map.tif")
    assert (read_raster("map.tif") == scene.nearest_mean()).all()


def test_band_files_are_found_by_their_names(scene):
    names = ["blue.tif", "green.tif", "red.tif", "nir.tif"]
    files = [write_raster(name, band) for name, band in zip(names, scene.values)]
    train(files, scene.training, "class", "minimumdistance").classify(sorted(files), "map.tif")
    assert (read_raster("map.tif") == scene.nearest_mean()).all()


@pytest.mark.parametrize(
    ("order", "details", "message"),
    [
        ([0, 1, 2], {}, r"trained on 4 bands \(B2, B3, B4, B8\), but the imagery has 3"),
        ([0, 1, 2, 3, 0], {}, "the imagery has 5"),
        ([0, 1, 2, 3], {"Description": ["B2", "B3", "B4", "B11"]}, "'B11' in place of 'B8'"),
        (
            [0, 1, 2, 3],
            {"Description": NAMES, "Metadata": wavelengths(490, 560, 665, 590)},
            "590 nm in place of 842",
        ),
    ],
)
def test_other_bands_are_refused(scene, model, order, details, message):
    with pytest.raises(InputError, match=message):
        model.classify(write_raster("other.tif", scene.values[order], **details), "map.tif")
    assert files_here() == ["first.tif", "other.tif"]


@pytest.mark.parametrize("factor", [1e-4, 1e4])
def test_another_scale_is_refused_unless_the_metadata_undo_it(scene, model, factor):
    with pytest.raises(InputError, match="on another scale"):
        model.classify(write_raster("other.tif", scene.values * factor), "map.tif")
    model.classify(write_raster("other.tif", scene.values * factor, Scale=1 / factor), "map.tif")
    assert (read_raster("map.tif") == scene.nearest_mean()).all()


@pytest.mark.parametrize("method", ["maximumlikelihood", "minimumdistance"])
def test_an_offset_that_would_give_one_class_is_refused(scene, method):
    values = scene.values.astype(float)
    values[:, :, 30:60] = 3 * values[:, :, 30:60] - 1500  # a bright class that varies widely
    model = train(write_raster("a.tif", values), scene.training, "class", method)
    with pytest.raises(InputError, match="another scale"):
        model.classify(write_raster("b.tif", values + 1000), "map.tif")


def test_band_numbers_of_another_sensor_are_not_trusted(scene):
    def files(prefix):
        return [write_raster(f"{prefix}_B{n}.TIF", band) for n, band in enumerate(scene.values, 1)]

    model = train(files("LE07_L2SP_2001"), scene.training, "class")
    assert model.classify(files("LT05_L2SP_1990"), "map.tif")
    with pytest.raises(InputError, match="from another sensor"):
        model.classify(files("LC08_L2SP_2020"), "map.tif")


def test_a_scene_of_one_class_is_not_taken_for_another_scale(scene, model):
    areas = model.classify(write_raster("lake.tif", scene.values[:, :, 60:]), "map.tif")
    assert max(areas, key=lambda area: area.pixels).name == "water"


def test_unreadable_models_are_named(model, monkeypatch):
    path = model.save("m.scmodel")
    with zipfile.ZipFile(path) as archive:
        manifest = json.loads(archive.read("model.json"))

    def array(values):
        np.save(content := io.BytesIO(), values)
        return content.getvalue()

    for changes, message in [
        ({"model.json": json.dumps({**manifest, "format_version": 99})}, "newer Spectracover"),
        ({"model.json": json.dumps({**manifest, "classes": manifest["classes"][:2]})}, "damaged"),
        ({"model.json": "[]"}, "damaged"),
        ({"member0.gain.npy": array(np.array([print], object))}, "damaged"),
        ({"member0.gain.npy": array(np.ones(3))}, "damaged"),
        ({"member0.centre.npy": array(np.full(4, np.nan))}, "damaged"),
    ]:
        with pytest.raises(InputError, match=message):
            load_model(rewritten(path, changes))
    with pytest.raises(InputError, match="No such file"):
        load_model("missing.scmodel")
    monkeypatch.setattr(file, "MAX_BYTES", 100)
    with pytest.raises(InputError, match="the limit for models"):
        load_model(path)


def test_a_model_with_singular_covariances_is_refused(scene):
    path = train(scene.image, scene.training, "class").save("m.scmodel")
    np.save(zeros := io.BytesIO(), np.zeros((3, 4, 4)))
    with pytest.raises(InputError, match="changed"):
        load_model(rewritten(path, {"member0.covariances.npy": zeros.getvalue()}))


def test_a_corrupted_model_is_refused_or_unharmed(scene, model):
    content, random = model.save("m.scmodel").read_bytes(), np.random.default_rng(0)
    pixels, refused = scene.values[:, 0].T, 0
    for trial in range(300):
        damaged = bytearray(
            content[: random.integers(1, len(content))] if trial % 5 == 0 else content
        )
        damaged[random.integers(len(damaged))] ^= 1 << random.integers(8)
        Path("damaged.scmodel").write_bytes(damaged)
        try:
            assert (load_model("damaged.scmodel").predict(pixels) == model.predict(pixels)).all()
        except InputError:
            refused += 1
    assert refused > 150


@pytest.mark.parametrize("offset", [1000, 1300])  # the first is Sentinel-2's
@pytest.mark.parametrize("kind", ["context", "objects"])
def test_a_model_with_context_refuses_such_an_offset_too(scene, kind, offset):
    values, (rows, cols) = scene.values.astype(float), np.indices(scene.truth.shape)
    values[:, :, 30:60] = 3 * values[:, :, 30:60] - 1500
    segments = write_raster("segments.tif", (rows // 3 * 30 + cols // 3).astype(np.int32))
    given = {"segments": segments} if kind == "objects" else {}
    options = {"objects": "statistics", **given} if given else {"context": (2,)}
    model = train(write_raster("a.tif", values), scene.training, "class", **options)
    assert len(model.classify(write_raster("b.tif", values + 10), "map.tif", **given)) == 3
    with pytest.raises(InputError, match="another scale"):
        model.classify(write_raster("c.tif", values + offset), "map.tif", **given)


def test_each_method_is_registered_under_its_own_id():
    from spectracover.core.classifiers.registry import CLASSIFIERS
    from spectracover.core.methods.training import METHODS

    assert all(id == kind.id for table in (METHODS, CLASSIFIERS) for id, kind in table.items())
