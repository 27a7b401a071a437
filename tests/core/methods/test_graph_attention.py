"""The graph attention network: its graph, its arithmetic, and its maps."""

import sys
from itertools import permutations

import numpy as np
import pytest
from helpers import Log, box, point, read_raster, write_raster, write_vector
from scipy.spatial.distance import pdist
from scipy.special import log_softmax, softmax

from spectracover.api import InputError, Job, load_model, train
from spectracover.core.classifiers.graph import network, nodes
from spectracover.core.classifiers.graph import network as layers
from spectracover.core.classifiers.graph.network import Batch
from spectracover.core.errors import Cancelled, MissingPackageError
from spectracover.core.features.context import ContextFeatures
from spectracover.core.methods.graph import training_graph
from spectracover.core.methods.graph.learning import Guesser, mixedness
from spectracover.core.methods.graph.method import INPUTS, _band_axes
from spectracover.core.model.training import read_training
from spectracover.core.raster.grid import Window
from spectracover.core.raster.tile import Tile
from spectracover.inputs import as_labels, as_stack

QUICK = {"method": "graphattention", "steps": 40}


def fields(seed, side=96, noise=1.0):
    """Simulated: square fields of three classes, which single pixels barely tell apart."""
    rng = np.random.default_rng(seed)
    truth = np.kron(rng.integers(1, 4, (side // 16, side // 16)), np.ones((16, 16), np.uint8))
    truth = np.roll(truth, (3, 5), (0, 1)).astype(np.uint8)
    values = 1.5 * np.eye(4)[:, truth] + rng.normal(0, noise, (4, side, side))
    return (1000 + 50 * values).astype(np.float32), truth


def sparse_labels(truth, count=90):
    labels = np.zeros_like(truth)
    chosen = np.random.default_rng(0).choice(truth.size, count, replace=False)
    labels.flat[chosen] = truth.flat[chosen]
    return write_raster("labels.tif", labels, NoDataValue=0)


def mapped(model, imagery, **options):
    model.classify(imagery, "map.tif", **options)
    return read_raster("map.tif")


def small_graph(side=14):
    rng = np.random.default_rng(0)
    valid = rng.random((side, side)) > 0.1
    values = (rng.normal(size=(3, side, side)) * valid).astype(np.float32)
    return nodes.graph_of(Tile.of(values, valid, Window(0, 0, side, side)), 3)


def random_network(rng):
    shapes = [layers.new_attention(3, 2, 3, rng), layers.new_attention(6, 3, 2, rng)]
    shapes.append(layers.new_dense(6, 4, rng))
    return [{name: rng.normal(0, 0.5, w.shape) for name, w in layer.items()} for layer in shapes]


def test_every_gradient_matches_finite_differences():
    rng, (graph, _) = np.random.default_rng(1), small_graph()
    graph = nodes.Graph(
        graph.values.astype(float), graph.links._replace(traits=graph.links.traits.astype(float))
    )
    weights, batch = random_network(rng), Batch.around(np.array([7, 0, 12]), graph, 2)
    targets = rng.random((3, 4))

    def loss_with(array, at, change):
        array[at] += change
        scores = network.forward(weights, batch)[0]
        array[at] -= change
        return -(targets * log_softmax(scores, axis=1)).sum()

    for layer, gradients in zip(weights, network.forward(weights, batch).cross_entropy(targets)[1]):
        assert gradients.keys() == layer.keys()
        for name, array in layer.items():
            steps = [
                loss_with(array, at, 1e-6) - loss_with(array, at, -1e-6)
                for at in np.ndindex(array.shape)
            ]
            assert np.abs(steps).max() > 0
            assert gradients[name].ravel() == pytest.approx(np.array(steps) / 2e-6, abs=1e-6), name


def test_a_layer_is_the_textbook_sum_over_neighbours_and_their_pairs():
    (graph, _), weights = small_graph(), random_network(np.random.default_rng(2))[0]
    rows = graph.values.astype(float)
    found = (
        layers.attention(weights, rows, graph.links)[0] - rows @ weights["own"] - weights["bias"]
    )
    for head, node in np.ndindex(2, len(rows)):
        units, present = slice(3 * head, 3 * head + 3), ~graph.links.absent[node]
        z = rows[graph.links.neighbours[node, present]] @ weights["message"][:, units]
        ends = z[0] @ weights["ends"][head, :, 0] + z @ weights["ends"][head, :, 1]
        traits = graph.links.traits[node, present] @ weights["traits"][head]
        a = softmax(np.maximum(ends, 0.2 * ends) + traits)
        pairs = sum(a[j] * a[k] * z[j] * z[k] for j, k in permutations(range(len(a)), 2))
        expected = a @ z + weights["pairs"][head, 0] * pairs
        assert found[node, units] == pytest.approx(expected, abs=1e-5)


def test_a_batch_gives_what_the_whole_graph_gives():
    (graph, _), weights = small_graph(60), random_network(np.random.default_rng(3))
    whole = network.forward(weights, Batch(graph.values, [graph.links] * 2))[0]
    batch = Batch.around(np.array([300, 5]), graph, 2)
    assert len(batch.rows) < len(whole) / 2
    assert network.forward(weights, batch)[0] == pytest.approx(whole[[300, 5]], abs=1e-5)


def test_neighbours_touch_or_are_similar_and_near():
    graph, labels = small_graph(40)
    (neighbours, traits), present = graph.links, ~graph.links.absent
    padded = np.pad(labels, 1, constant_values=-1)
    for node, row in enumerate(neighbours):
        sides = [np.roll(padded, way, axis)[padded == node] for way in (1, -1) for axis in (0, 1)]
        spatial = row[1:7][present[node, 1:7]]
        assert len(spatial) == min(len(set(np.concatenate(sides)) - {node, -1}), 6)
        lengths = [(np.concatenate(sides) == other).sum() for other in spatial]
        assert 3 * traits[node, 1 : 1 + len(spatial), nodes.BORDER] == pytest.approx(lengths)
        assert len(set(row)) == present[node].sum()
    contrasts = traits[:, 7:, nodes.CONTRAST]
    anywhere = np.sqrt(np.square(graph.values - graph.values[:, None]).mean(axis=2))
    assert contrasts == pytest.approx(np.take_along_axis(anywhere, neighbours[:, 7:], 1), abs=1e-5)
    assert contrasts.mean() < 0.6 * anywhere.mean() and traits[..., nodes.DISTANCE].max() < 2


def test_a_label_fills_its_field_and_stops_at_the_edge():
    values = np.zeros((1, 16, 32), np.float32)
    values[:, :, 15:] = 5
    graph, labels = nodes.graph_of(
        Tile.of(values, np.ones((16, 32), bool), Window(0, 0, 32, 16)), 4
    )
    votes = np.zeros((len(graph.values), 2), np.float32)
    votes[labels[8, 12], 0] = 1
    guesses = Guesser(graph, votes).guess(np.full(votes.shape, [0.3, 0.7]))
    assert guesses.sum(axis=1) == pytest.approx(1)
    assert np.array_equal(guesses.argmax(axis=1)[labels], values[0] > 0)


def test_context_removes_most_errors_here_and_on_another_scene(monkeypatch):
    (values, truth), (other, other_truth) = fields(0), fields(1)
    image, labels = write_raster("a.tif", values), sparse_labels(truth)
    alone = mapped(train(image, labels, method="maximumlikelihood"), image) != truth
    train(image, labels, **QUICK).save("graph.scmodel")
    for name in [*(name for name in sys.modules if name.startswith("scipy")), "sklearn"]:
        monkeypatch.setitem(sys.modules, name, None)
    model = load_model("graph.scmodel")
    assert (mapped(model, image) != truth).mean() < alone.mean() / 3
    assert (mapped(model, write_raster("b.tif", other)) != other_truth).mean() < alone.mean() / 3
    with pytest.raises(MissingPackageError, match="scipy"):
        train(image, labels, **QUICK)


def test_windows_leave_no_seams_and_nodata_stays():
    values, truth = fields(2, 208)
    values[1, 50:90, 60:140] = values[0, ::17, ::13] = np.nan
    image = write_raster("a.tif", values)
    model = train(image, sparse_labels(truth), superpixel_size=2, **QUICK)
    whole = mapped(model, image, rules="whole.tif")
    parts = mapped(model, image, rules="parts.tif", job=Job(window_pixels=70**2))
    assert np.array_equal(whole == 255, np.isnan(values).any(axis=0))
    assert np.array_equal(whole, parts)
    rules = read_raster("whole.tif")[:, whole < 255]
    assert np.abs(read_raster("parts.tif")[:, whole < 255] - rules).max() < 1e-4
    assert np.allclose(rules.sum(axis=0), 1, atol=1e-5)


def test_borders_and_thin_lines_are_sharp_to_the_pixel():
    values, truth = fields(3, noise=0.1)
    truth[:, 41], values[:, :, 41] = 1, values[:, truth == 1][:, :96]
    image = write_raster("a.tif", values)
    found = mapped(train(image, sparse_labels(truth), **QUICK), image)
    assert (found == truth).mean() > 0.998 and (found[:, 41] == 1).mean() > 0.95


def test_the_seed_and_each_part_change_the_model_but_threads_do_not(scene):
    def weights(**options):
        given = {**QUICK, "steps": 10, **options}
        path = train(scene.image, scene.training, "class", **given).save("graph.scmodel")
        with np.load(path) as arrays:
            return arrays["member0.nodes.2.own"].tobytes()

    assert weights(job=Job(threads=1)) == weights(job=Job(threads=3))
    changes = [
        {},
        {"seed": 1},
        {"attention": False},
        {"interactions": False},
        {"semi_supervised": False},
    ]
    assert len({weights(**change) for change in changes}) == len(changes)


def test_a_large_scene_trains_on_a_bounded_graph(monkeypatch):
    for name, value in {"MOST_SITES": 30, "PATCHES": 1}.items():
        monkeypatch.setattr(training_graph, name, value)
    (values, truth), log = fields(4, 400, noise=0.5), Log()
    image = write_raster("a.tif", values)
    model = train(image, write_raster("labels.tif", truth), job=log.job, **QUICK)
    count = int(log.text.split("Training on ")[1].split()[0].replace(",", ""))
    assert count < 3500 and (mapped(model, image) == truth).mean() > 0.97  # of 10,000 nodes


@pytest.mark.parametrize("shape", [(1, 2), (2, 3), (1, 40), (9, 9)])
@pytest.mark.parametrize("bands", [1, 3])
def test_tiny_flat_scenes_with_a_point_for_each_class(shape, bands):
    truth = 1 + (np.indices(shape)[1] >= shape[1] // 2)
    image = write_raster("a.tif", np.array([truth * 100] * bands, np.uint16))
    points = write_vector("points.gpkg", [(point(0, 0), 1), (point(shape[1] - 1, 0), 2)])
    assert np.array_equal(mapped(train(image, points, "class", **QUICK), image), truth)


def test_progress_rises_and_a_cancel_stops_the_training(scene):
    seen = []
    job = Job(on_progress=seen.append, is_cancelled=lambda: bool(seen) and seen[-1] > 0.6)
    with pytest.raises(Cancelled):
        train(scene.image, scene.training, "class", job=job, **QUICK)
    assert np.diff(seen).min() > -1e-9 and seen[-1] < 0.65


def test_one_class_and_arrays_are_refused(scene):
    with pytest.raises(InputError, match="Only one class"):
        train(scene.image, write_vector("one.gpkg", [(point(3, 3), "a")]), "class", **QUICK)
    with pytest.raises(InputError, match="imagery"):
        train(np.eye(2), [1, 2], **QUICK)


def test_the_toolbox_trains_from_polygons_and_applies_the_model(run, scene):
    first = run(
        "graphattention", **scene.parameters, STEPS=40, OUTPUT="a.tif", OUTPUT_MODEL="a.scmodel"
    )
    second = run("applymodel", INPUT=scene.image, MODEL=first["OUTPUT_MODEL"], OUTPUT="b.tif")
    assert np.array_equal(read_raster(first["OUTPUT"]), read_raster(second["OUTPUT"]))
    assert (read_raster(first["OUTPUT"]) == scene.truth).mean() > 0.99


def test_a_smooth_height_band_does_not_drown_the_spectra():
    values, truth = fields(5)
    rows, cols = np.indices(truth.shape, np.float32)
    labels, height = sparse_labels(truth), rows + 20 * np.sin(cols / 20)
    images = write_raster("a.tif", values), write_raster("b.tif", [*values, height])
    plain, tall = ((mapped(train(each, labels, **QUICK), each) == truth).mean() for each in images)
    assert tall > plain - 0.025


def test_a_wild_pixel_spoils_little_around_it():
    values, truth = fields(6)
    image = write_raster("a.tif", values)
    model = train(image, sparse_labels(truth), **QUICK)
    before, values[:, 40, 40] = mapped(model, image), 1e17
    assert (mapped(model, write_raster("b.tif", values)) != before).sum() < 40


@pytest.mark.parametrize(("split", "floor"), [("random30_0", 0.93), ("blocks", 0.8)])
def test_indian_pines_is_far_better_than_by_pixel(data, split, floor):
    folder = data / "indian-pines"
    image = folder / "indian_pines_corrected.tif"
    labels, test = (folder / "splits" / f"{split}_{half}.tif" for half in ("train", "test"))
    found, truth = mapped(train(image, labels, method="graphattention"), image), read_raster(test)
    assert (found == truth)[truth > 0].mean() > floor


def test_a_pixel_counts_more_where_labels_change_within_nodes():
    rng = np.random.default_rng(0)
    assert mixedness(np.tile([[9.0, 0], [0, 4], [1, 0]], (50, 1))) == 0
    assert mixedness(rng.multinomial(8, [0.7, 0.2, 0.1], 2000).astype(float)) > 0.95
    truth, log = rng.integers(1, 4, (60, 60)).astype(np.uint8), Log()
    image = write_raster("a.tif", 3 * np.eye(4)[:, truth] + rng.normal(size=(4, 60, 60)))
    model = train(image, write_raster("labels.tif", truth), job=log.job, **QUICK)
    assert float(log.text.split("a weight of ")[1][:4]) > 0.6
    assert (mapped(model, image) == truth).mean() > 0.95  # the best possible is 0.97


def test_fine_cover_survives_when_labels_lie_inside_pure_patches():
    rng, log = np.random.default_rng(0), Log()
    truth = np.kron(rng.integers(1, 4, (40, 40)), np.ones((2, 2), np.uint8))
    truth[:16] = np.repeat([1, 2, 3, 1, 2, 3, 1, 2], 10)
    image = write_raster("a.tif", 3 * np.eye(4)[:, truth] + rng.normal(0, 0.5, (4, 80, 80)))
    squares = [(box(col + 3, 4, 4, 4), int(truth[0, col])) for col in range(0, 80, 10)]
    model = train(image, write_vector("t.gpkg", squares), "class", job=log.job, **QUICK)
    assert float(log.text.split("a weight of ")[1][:4]) > 0.6
    assert (mapped(model, image) == truth).mean() > 0.99


@pytest.mark.parametrize("bands", [5, 60])
def test_single_pixels_are_as_far_apart_as_in_their_standardised_bands(bands):
    rng, job = np.random.default_rng(0), Job().quiet()
    values = np.cumsum(np.cumsum(rng.normal(size=(40, 40, 5)), 0), 1) @ rng.normal(size=(5, bands))
    values = (values + rng.normal(0, 0.01, values.shape)) * rng.uniform(1, 100, bands)
    stack = as_stack(write_raster("a.tif", values.transpose(2, 0, 1)), job)
    labels = as_labels(sparse_labels(rng.integers(1, 3, (40, 40), np.uint8)), None)
    training, step = (
        read_training(stack, labels, 0, job),
        ContextFeatures.fit(INPUTS, stack, 0, job),
    )
    seen = training.with_step(step, job).samples.pixels.values @ _band_axes(step, training.spectra)
    spectra = training.spectra.pixels.values
    errors = pdist(seen) / pdist(spectra / spectra.std(axis=0)) - 1
    assert abs(errors).mean() < (1e-4 if bands < INPUTS.components else 0.02)


@pytest.mark.parametrize("draw", [0, 1])
def test_jasper_ridge_from_small_squares_is_as_good_as_a_forest(data, draw):
    folder = data / "jasper-ridge"
    image, squares = folder / "image.tif", f"{folder / 'training.gpkg'}|layername=draw{draw}"
    methods = "graphattention", "randomforest"
    maps = (mapped(train(image, squares, "class", m), image) for m in methods)
    graph, forest = ((each == read_raster(folder / "labels.tif")).mean() for each in maps)
    assert graph > forest - 0.01
