"""Segmentation, the statistics of objects, and classifying them."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import box, gdal_errors, point, read_raster, read_rows, write_raster, write_vector
from osgeo import gdal, ogr

from spectracover.api import InputError, Job, load_model, train
from spectracover.core.features.objects import segment_ids
from spectracover.core.raster.polygons import line_by_line
from spectracover.core.tools import segmentation as merging
from spectracover.core.tools.segmentation import WeightedBands, segment
from spectracover.inputs import as_features, as_stack


def parcels(side=200, count=14, seed=0):
    """Irregular parcels, each of its own colour, with noise."""
    generator = np.random.default_rng(seed)
    rows, cols = np.indices((side, side))
    sites = generator.uniform(0, side, (count, 2, 1, 1))
    truth = np.hypot(rows - sites[:, 0], cols - sites[:, 1]).argmin(axis=0)
    colours = 50 + 75 * np.array(np.unravel_index(generator.permutation(27)[:count], (3, 3, 3)))
    return truth, (colours[:, truth] + generator.normal(0, 8, (3, side, side))).astype(np.uint8)


def segmented(path, scale=30, job=None):
    segment(
        [WeightedBands(as_stack(path, Job()))], scale, Path("s.tif").absolute(), 0, job or Job()
    )
    return read_raster("s.tif")


def purity(segments, truth):
    table = np.zeros((segments.max() + 1, truth.max() + 1))
    np.add.at(table, (segments, truth), 1)
    return table.max(axis=1).sum() / table.sum()


def test_objects_are_connected_follow_edges_and_grow_with_the_scale():
    from scipy.ndimage import label

    truth, values = parcels()
    image, counts = write_raster("image.tif", values), []
    for scale in (6, 15, 40):
        found = segmented(image, scale)
        assert np.array_equal(np.unique(found), np.arange(1, found.max() + 1))
        assert all(label(found == each)[1] == 1 for each in range(1, found.max() + 1, 7))
        assert purity(found, truth) > 0.99
        counts.append(found.max())
    assert counts[0] > counts[1] > counts[2] == 14


@pytest.mark.parametrize("side", [37, 64])
def test_tiles_leave_no_trace_in_the_objects(side):
    truth, values = parcels()
    image = write_raster("image.tif", values)
    job = Job(window_pixels=side**2)
    whole, tiled = segmented(image, 6), segmented(image, 6, job)
    # Within a parcel, where only noise decides, the order of merging may differ.
    assert purity(tiled, truth) > 0.99 and tiled.max() == pytest.approx(whole.max(), rel=0.1)

    def cuts_on_tile_edges(segments):
        return sum(
            np.count_nonzero(np.diff(s)[:, side - 1 :: side]) for s in (segments, segments.T)
        )

    assert cuts_on_tile_edges(tiled) == pytest.approx(cuts_on_tile_edges(whole), rel=0.15)
    assert np.array_equal(tiled, segmented(image, 6, replace(job, threads=1)))


def test_only_the_regions_near_the_front_are_held(monkeypatch):
    held, add = [], merging.Merger.add
    monkeypatch.setattr(
        merging.Merger, "add", lambda self, *a: (add(self, *a), held.append(self.waiting))[0]
    )
    tall = np.concatenate([parcels(seed=seed)[1] for seed in range(6)], axis=1)
    segmented(write_raster("image.tif", tall), 10, Job(window_pixels=200**2))
    assert max(held) < 200 * 100 / 9 and held[-1] == 0


def test_transparency_is_no_object_and_heights_part_one_colour(run):
    truth, values = parcels(120, 3)
    rows, cols = np.indices(truth.shape)
    alpha, crown = np.where(rows + cols < 40, 0, 255), np.hypot(rows - 70, cols - 60) < 17
    rgba = np.vstack([values, [alpha]]).astype("u1")
    image = write_raster("ortho.tif", rgba, options=["PHOTOMETRIC=RGB", "ALPHA=YES"])
    heights = np.where(cols > 100, np.nan, 6.0 * crown)
    found = run("segment", INPUT=image, HEIGHT=write_raster("h.tif", heights), OUTPUT="s.tif")
    segments = read_raster("s.tif")
    assert np.array_equal(segments == 0, alpha == 0) and found["SEGMENT_COUNT"] == segments.max()
    assert purity(segments, truth * 2 + crown) > 0.99
    assert purity(segmented(image), truth * 2 + crown) < 0.97


def test_polygons_have_the_objects_outlines_and_statistics(run, monkeypatch):
    monkeypatch.setattr("spectracover.core.raster.planner.SIDES", (32,))
    monkeypatch.setattr("spectracover.core.tools.object_polygons.BATCH", 5)
    values = parcels(90, 6)[1]
    image = write_raster("image.tif", values, Description=["Red", "Green", "Blue"])
    heights = np.where(np.arange(90) < 50, values[0] / 10, np.nan)
    given = {"INPUT": image, "HEIGHT": write_raster("h.tif", heights), "SCALE": 15}
    run("segment", **given, OUTPUT="s.tif", OUTPUT_POLYGONS="s.gpkg")
    segments, rows = read_raster("s.tif"), read_rows("s.gpkg")
    assert sorted(row["segment"] for row in rows) == list(range(1, segments.max() + 1))
    with gdal_errors(), ogr.Open("s.gpkg") as dataset:
        shapes = [feature.geometry().Clone() for feature in dataset.GetLayer()]
    green = values[1].astype(float)
    for row, shape in zip(rows, shapes):
        inside = segments == row["segment"]
        steps = np.diff(green, axis=0)[inside[1:] & inside[:-1]].tolist()
        steps += np.diff(green, axis=1)[inside[:, 1:] & inside[:, :-1]].tolist()
        axes = np.linalg.eigvalsh(np.cov(np.nonzero(inside), bias=True)) + 1 / 12
        known = heights[inside & ~np.isnan(heights)]
        expected = {
            "pixels": shape.Area() / 100,
            "area_m2": inside.sum() * 100 / 0.9996**2,
            "compact": 16 * shape.Area() / shape.Boundary().Length() ** 2,
            "elongation": np.sqrt(axes[1] / axes[0]),
            "green_mean": green[inside].mean(),
            "green_sd": green[inside].std(),
            "green_tex": np.sqrt(np.mean(np.square(steps or [0]))),
            "height_mean": known.mean() if known.size else None,
        }
        assert {name: row[name] for name in expected} == pytest.approx(expected, rel=1e-4)
    assert shapes and all(shape.IsValid() for shape in shapes)
    assert {path.name.split(".")[0] for path in Path().iterdir()} == {"h", "image", "s"}


SQUARES = np.arange(54).reshape(6, 9).repeat(10, axis=0).repeat(10, axis=1)


def test_each_object_takes_the_commonest_class_of_all_its_pixels(run, scene):
    numbers = np.where(SQUARES == 7, -1, SQUARES % 50 * 1_000_003).astype(np.int32)  # some in two
    segments = write_raster("s.tif", numbers, NoDataValue=-1)
    outputs = {"OUTPUT": "a.tif", "OUTPUT_RULES": "r.tif", "OUTPUT_MODEL": "m.scmodel"}
    run("minimumdistance", **scene.parameters, SEGMENTS=segments, **outputs)
    found, shares = read_raster("a.tif"), read_raster("r.tif")
    for number in np.unique(numbers)[1:]:
        votes = np.bincount(scene.nearest_mean()[numbers == number], minlength=4)
        assert (found[numbers == number] == votes.argmax()).all()
        assert shares[:, numbers == number][:, 0] == pytest.approx(votes[1:] / votes.sum())
    assert np.array_equal(found == 255, numbers < 0)
    extent, job = (500_250, 4_999_550, 500_650, 4_999_950), Job(window_pixels=500)
    load_model("m.scmodel").classify(
        scene.image, "b.tif", segments=segments, extent=extent, job=job
    )
    assert np.array_equal(read_raster("b.tif"), found[5:45, 25:65])
    shapes = write_vector("s.gpkg", [(box(30 * at, 0, 30, 50), at) for at in range(3)])
    run("applymodel", INPUT=scene.image, MODEL="m.scmodel", SEGMENTS=shapes, OUTPUT="c.tif")
    assert np.array_equal(read_raster("c.tif")[:50], scene.truth[:50])
    assert (read_raster("c.tif")[50:] == 255).all()


@pytest.mark.parametrize("objects", ["statistics", "statistics and shape"])
def test_statistics_tell_apart_classes_that_differ_only_in_texture(objects, log):
    from scipy.ndimage import uniform_filter

    generator, truth = np.random.default_rng(0), 1 + SQUARES % 2
    rough, soft = generator.normal(size=(2, 3, 60, 90))
    values = 100 + 10 * np.where(truth == 1, rough, 3 * uniform_filter(soft, (1, 3, 3)))
    image, segments = write_raster("image.tif", values), write_raster("s.tif", SQUARES.astype("u1"))
    # Each polygon grazes the object to its left, which is of the other class.
    rows = [
        (box(10 * c - 1, 10 * r, 11, 10), int(truth[10 * r, 10 * c]))
        for r in (0, 2, 4)
        for c in (1, 4, 7)
    ]
    rows += [(point(10 * c + 5, 15), int(truth[15, 10 * c])) for c in range(9)]
    labels = write_vector("t.gpkg", rows)
    model = train(
        image, labels, "class", "mahalanobis", segments=segments, objects=objects, job=log.job
    )
    assert "Training pixels: 1 7, 2 11" in log.text
    model.classify(image, "a.tif")
    assert np.array_equal(read_raster("a.tif"), truth)
    model = load_model(model.save("m.scmodel"))
    model.classify(
        image, "b.tif", segments=segments, confidence="c.tif", job=Job(window_pixels=17**2)
    )
    assert np.array_equal(read_raster("b.tif"), truth)
    with pytest.raises(InputError, match="needs segments"):
        model.classify(image, "b.tif")


def test_unusable_segments_are_named(scene):
    model = train(scene.image, scene.training, "class")
    for segments, message in [
        (write_raster("floats.tif", scene.values[0] / 7), "holds measurements"),
        (write_raster("empty.tif", scene.truth * 0, NoDataValue=0), "No segment"),
        (write_vector("away.gpkg", [(box(500, 0, 5, 5), 1)]), "No segment"),
        (scene.image, "4 bands"),
    ]:
        with pytest.raises(InputError, match=message):
            model.classify(scene.image, "map.tif", segments=segments)
    with pytest.raises(InputError, match="needs segments"):
        train(scene.image, scene.training, "class", objects="statistics")


@pytest.mark.parametrize("shape", [(1, 2), (1, 40), (40, 1), (3, 3), (50, 70)])
@pytest.mark.parametrize("transform", [None, (500_000, 8, 6, 5_000_000, 6, -8)])
def test_any_grid_gives_polygons_that_burn_back_to_the_segments(run, shape, transform):
    values = np.random.default_rng(0).random((2, *shape))
    values[:, 10:45, 5:50] = np.nan
    image = write_raster("image.tif", values, transform=transform)
    run("segment", INPUT=image, SCALE=4, OUTPUT_POLYGONS="s.gpkg")
    segments, grid = segmented(image, 4), as_stack(image, Job()).grid
    with segment_ids(as_features("s.gpkg"), grid, Job()) as read:
        burnt = read(grid.whole)
    assert np.array_equal(burnt < 0, segments == 0)
    assert np.array_equal(segmented(image, 4, Job(window_pixels=100)) == 0, segments == 0)
    numbers = np.array([row["segment"] for row in read_rows("s.gpkg")])
    assert np.array_equal(numbers[burnt[burnt >= 0]], segments[burnt >= 0])


@pytest.mark.parametrize("share", [0.2, 0.48, 0.6, 0.95])
def test_a_cancel_leaves_no_files(run, share):
    from qgis.core import QgsProcessingException, QgsProcessingFeedback

    feedback, image = QgsProcessingFeedback(), write_raster("image.tif", parcels(60)[1])
    feedback.progressChanged.connect(lambda done: done >= 90 * share and feedback.cancel())
    with pytest.raises(QgsProcessingException, match="Cancelled"):
        run("segment", feedback, INPUT=image, OUTPUT="s.tif", OUTPUT_POLYGONS="s.gpkg")
    assert [path.name for path in Path().iterdir()] == ["image.tif"]


def test_gdal_keeps_little_of_a_raster_that_it_goes_through_line_by_line(log):
    path = write_raster("tall.tif", np.ones((4000, 200), np.int32), options=["COMPRESS=DEFLATE"])
    with gdal_errors(), gdal.Open(str(path)) as source:
        band, before = source.GetRasterBand(1), gdal.GetCacheUsed()
        target = gdal.GetDriverByName("MEM").Create("", 200, 4000)
        with line_by_line(log.job, source) as callback:
            gdal.SieveFilter(band, None, target.GetRasterBand(1), 2, callback=callback)
        assert gdal.GetCacheUsed() - before < 4000 * 200
