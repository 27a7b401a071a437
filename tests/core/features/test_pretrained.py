"""Features from the real networks. These tests skip where the weights cannot be downloaded."""

import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, classified, read_raster, write_raster
from pretrained_helpers import QUICK, fetched, striped_scene, stripes
from scipy.ndimage import map_coordinates
from series_helpers import days_of, files_for, training, year_of

from spectracover.api import Job, SpectracoverError, load_model, train
from spectracover.core.features.pretrained import chips
from spectracover.core.features.pretrained.chips import Layout, Memo
from spectracover.core.features.pretrained.networks import interpolated
from spectracover.core.features.pretrained.step import PretrainedFeatures, _components
from spectracover.core.features.pretrained.weights import NETWORKS
from spectracover.core.raster.grid import Window
from spectracover.core.raster.reader import Reader
from spectracover.inputs import as_stack

QUIET = Job().quiet()
PUBLISHED = json.loads(Path(__file__).with_name("pretrained_reference.json").read_text())


@pytest.fixture
def quick(monkeypatch):
    return fetched("quick", monkeypatch)


@pytest.fixture
def passes(quick, monkeypatch):
    """The shape of each image that goes through the quick network."""
    shapes = []

    def forward(tensors, image):
        shapes.append(image.shape)
        return quick.forward(tensors, image)

    monkeypatch.setitem(NETWORKS, "quick", quick._replace(forward=forward))
    return shapes


def image(height, width):
    band, row, col = np.ogrid[:3, :height, :width]
    waves = np.sin(row * (band + 1) / 9 + col * col / 300)
    return np.float32(waves + np.cos(col / (band + 2)) * (row % 23 > 9))


def test_dinov2_gives_the_figures_of_transformers(monkeypatch):
    network = fetched("default", monkeypatch)
    cells = network.forward(network.weights.read(), image(70, 112))
    assert cells.dtype == np.float32
    # They have a deviation of 2.2, and differ by the approximation of GELU.
    np.testing.assert_allclose(cells.ravel()[::97], PUBLISHED["default"], atol=0.03)


def test_resnet_gives_the_figures_of_timm(quick):
    cells = quick.forward(quick.weights.read(), image(80, 112))
    np.testing.assert_allclose(cells.ravel()[::397], PUBLISHED["quick"], atol=2e-4)


def test_interpolation_is_scipys():
    random = np.random.default_rng(0)
    planes, (rows, cols) = random.random((2, 5, 7), np.float32), random.uniform(-1, 8, (2, 20))
    places = np.meshgrid(rows, cols, indexing="ij")
    expected = [map_coordinates(plane, places, order=1, mode="nearest") for plane in planes]
    np.testing.assert_allclose(interpolated(planes, rows, cols), expected, atol=1e-6)


@pytest.mark.parametrize("network", NETWORKS.values())
def test_chips_of_like_size_cover_any_scene(network):
    grid = as_stack(write_raster("a.tif", np.ones((2, 2), "u1")), QUIET).grid
    for width in [1, 9, *np.random.default_rng(0).integers(1, 5000, 100).tolist()]:
        layout = Layout.of(network, replace(grid, width=width))
        weights = np.zeros(layout.whole.shape)
        for chip in layout.chips_in(layout.whole):
            weights[layout.whole.slices(chip)] += layout.fading(chip)
        sizes = list(map(len, layout.cols))
        assert max(sizes) <= min(network.chip, min(sizes) + 1)
        assert weights.min() > 0 and layout.whole.width * layout.cell >= width
        assert layout.quartet_at(0, width - 1)[-1].right == layout.whole.width


@pytest.mark.parametrize(
    ("size", "crs", "cell"),
    [(10, 32633, 10), (0.05, 32633, 30), (0.001, 32633, 60), (4.5e-7, 4326, 30), (0.05, None, 10)],
)
def test_the_working_scale_follows_the_ground(size, crs, cell):
    transform = (0 if crs == 4326 else WEST, size, 0, 0, 0, -size)
    grid = as_stack(write_raster("a.tif", np.ones((2, 2), "u1"), transform, crs), QUIET).grid
    assert Layout.of(NETWORKS["default"], grid).cell == cell


def test_what_differs_between_chips_is_no_leading_component():
    random = np.random.default_rng(0)
    ground, described = random.normal(size=(10, 90)), {}
    for col in range(0, 81, 8):
        chip = Window(col, 0, 10, 10)
        own = np.full(chip.shape, random.normal())
        planes = [ground[:, col : col + 10]] * 14 + [own] * 16
        described[chip] = np.float32(planes + random.normal(0, 0.1, (30, 10, 10)))
    first = _components(described)[0][0]
    assert abs(first[:14].sum()) > 10 * abs(first[14:].sum())


def test_only_the_last_used_chips_are_kept(monkeypatch):
    monkeypatch.setattr(chips, "KEPT_BYTES", 16)
    memo, made = Memo(), []
    for key in "abacab":
        memo.get(key, lambda key=key: made.append(key) or np.zeros(1))
    assert "".join(made) == "abcb"


def test_two_windows_describe_the_chips_that_they_share_side_by_side(quick):
    stack = as_stack(striped_scene()[0], QUIET)
    both = threading.Barrier(2, timeout=20)

    def forward(tensors, image):
        both.wait()
        return quick.forward(tensors, image)

    fitted = PretrainedFeatures.fit(quick, stack, QUIET)
    step = replace(fitted, network=quick._replace(forward=forward), seen=Memo())
    windows = Window(150, 0, 100, 60), Window(150, 60, 100, 60)
    with Reader(stack.then(step.on_scene(stack, QUIET))) as reader, ThreadPoolExecutor(2) as pool:
        first = pool.submit(reader.read, windows[0])
        while not (both.n_waiting or first.done()):
            time.sleep(0.001)
        second = reader.read(windows[1])
    with Reader(stack.then(fitted)) as reader:
        for window, tile in zip(windows, (first.result(), second)):
            np.testing.assert_array_equal(tile.values, reader.read(window).values)


@pytest.mark.parametrize("metres", [10, 0.07, 0.05])
def test_any_window_has_the_features_of_the_whole_scene(quick, metres):
    values, _ = stripes(70, 1000)
    values[:, 20:40, 100:330] = 0
    path = write_raster("a.tif", values, (WEST, metres, 0, NORTH, 0, -metres), NoDataValue=0)
    stack = as_stack(path, QUIET)
    with Reader(stack.then(PretrainedFeatures.fit(quick, stack, QUIET))) as reader:
        whole = reader.read(stack.grid.whole)
        assert np.isfinite(whole.values).all() and (whole.valid == values.all(axis=0)).all()
        for window in [*stack.grid.windows(283, 37), Window(0, 0, 1, 1), Window(999, 69, 1, 1)]:
            np.testing.assert_allclose(
                reader.read(window).values, whole.crop(window).values, atol=1e-6
            )


@pytest.mark.parametrize("name", list(NETWORKS))
def test_shapes_are_told_apart_and_the_saved_model_maps_alike(name, monkeypatch, log):
    network, (imagery, squares, truth) = fetched(name, monkeypatch), striped_scene()
    assert (classified(imagery, squares) == truth).mean() < 0.6
    options = {"pretrained": True, "pretrained_model": name, "job": log.job}
    model = train(imagery, squares, "class", "minimumdistance", **options)
    model.classify(imagery, "map.tif")
    assert (read_raster("map.tif") == truth).mean() > 0.95
    assert f"{network.title} needs about 1 s" in log.text
    model.save("a.scmodel")
    load_model("a.scmodel").classify(imagery, "again.tif", job=Job(window_pixels=70**2))
    assert (read_raster("again.tif") == read_raster("map.tif")).all()
    monkeypatch.setenv("SPECTRACOVER_WEIGHTS", "elsewhere")
    with pytest.raises(SpectracoverError, match=f"weights of {network.weights.repository}"):
        load_model("a.scmodel").classify(imagery, "none.tif")
    assert not Path("elsewhere").exists()


def test_each_chip_is_described_once_but_anew_if_the_file_changes(passes):
    imagery, squares, truth = striped_scene()
    model = train(imagery, squares, "class", "minimumdistance", **QUICK)
    model.classify(imagery, "map.tif", job=Job(threads=2, window_pixels=64**2))
    assert len(passes) == 2
    write_raster(imagery, stripes()[0][..., ::-1])
    model.classify(imagery, "map.tif")
    assert len(passes) == 4 and (read_raster("map.tif") == truth[:, ::-1]).mean() > 0.95


@pytest.mark.parametrize(
    "options",
    [
        {"method": "maximumlikelihood"},
        {"method": "randomforest", "trees": 10, "context": 2, "smoothing": 2},
    ],
)
def test_other_methods(quick, options):
    imagery, squares, truth = striped_scene()
    assert (classified(imagery, squares, **QUICK, **options) == truth).mean() > 0.9


def test_another_scene_is_judged_by_its_bands(quick):
    imagery, squares, _ = striped_scene()
    model, values = train(imagery, squares, "class", "minimumdistance", **QUICK), stripes()[0]
    model.classify(
        write_raster("grey.tif", values[[0, 0, 0]] + np.eye(3)[:, :1, None] / 100), "a.tif"
    )
    with pytest.raises(SpectracoverError, match="another scale"):
        model.classify(write_raster("deep.tif", values * 257.0), "b.tif")


def test_heights_beside_a_grey_photograph_are_no_colour(quick, log):
    _, labels, _ = striped_scene()
    grey = write_raster("grey.tif", stripes()[0][0])
    heights = write_raster("heights.tif", np.float32(read_raster(grey)[::-1]) / 9)
    train([grey, heights], labels, "class", job=log.job, **QUICK)
    assert "red, green and blue: grey.tif, grey.tif, grey.tif" in log.text


def test_one_band_is_shown_in_grey(quick):
    _, squares, truth = striped_scene()
    imagery = write_raster("a.tif", stripes()[0][0])
    assert (classified(imagery, squares, **QUICK) == truth).mean() > 0.9


def test_known_colours_are_shown_in_their_order_whatever_their_unit(quick, log):
    _, squares, truth = striped_scene()
    values = stripes()[0] / np.float32(1000)
    names = ["blue", "green", "red", "nir"]
    imagery = write_raster("a.tif", [*values, values[0] ** 2], Description=names)
    found = classified(imagery, squares, job=log.job, indices=["NDVI"], **QUICK)
    assert "red, green and blue: red, green, blue." in log.text and (found == truth).mean() > 0.9


def test_a_series_is_refused():
    days = days_of("2023-04-01", 6, 30)
    with pytest.raises(SpectracoverError, match="an image of one date"):
        train(files_for(days, year_of(days)), training(), "class", pretrained=True)


def test_the_toolbox_takes_a_folder_of_weights(quick, run, monkeypatch):
    imagery, squares, truth = striped_scene()
    folder = quick.weights.path.parent
    monkeypatch.setenv("SPECTRACOVER_WEIGHTS", "kept")
    monkeypatch.setenv("HF_ENDPOINT", "nowhere")
    given = {"INPUT": Path(imagery), "TRAINING": squares, "CLASS_FIELD": "class"}
    given |= {"PRETRAINED": True, "PRETRAINED_MODEL": 1, "WEIGHTS_FOLDER": folder}
    run("minimumdistance", **given, OUTPUT="map.tif", OUTPUT_MODEL="a.scmodel")
    run("applymodel", INPUT=Path(imagery), MODEL=Path("a.scmodel"), OUTPUT="again.tif")
    assert (read_raster("map.tif") == truth).mean() > 0.95
    assert (read_raster("map.tif") == read_raster("again.tif")).all()
