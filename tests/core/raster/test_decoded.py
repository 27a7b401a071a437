"""JPEG 2000 is decoded once, into copies that stand in for it exactly."""

import pickle
import shutil
import tempfile
from pathlib import Path

import numpy as np
import pytest
from helpers import Log, box, gdal_errors, read_raster, write_raster, write_vector
from osgeo import gdal
from products import sentinel, write_jp2

from spectracover import inputs
from spectracover.api import Cancelled, Job, load_model, smooth_map, stack_bands, train
from spectracover.core.model import mapping
from spectracover.core.raster import collar
from spectracover.core.raster import decoded as module
from spectracover.core.raster.decoded import decoded
from spectracover.core.raster.reader import Reader
from spectracover.core.raster.runner import MEMORY_BYTES, map_windows


@pytest.fixture
def temporary(monkeypatch):
    Path("temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(Path("temp").absolute()))
    return lambda: list(Path("temp").rglob("*.tif"))


def band_files(folder="R&D <1>"):
    random, paths = np.random.default_rng(0), []
    for name, size in (("B02", 10), ("B03", 10), ("B11", 20)):
        paths.append(Path(folder, f"{name}.jp2").absolute())
        write_jp2(paths[-1], random.integers(1, 9000, (600 // size,) * 2, np.uint16), size)
    return paths


@gdal_errors()
def built(resolution="highest"):
    """As QGIS builds it, beside its files, and with one that is no JPEG 2000."""
    paths = band_files()
    gdal.Translate(str(paths[1].with_suffix(".tif")), str(paths[1]))
    paths[1], vrt = paths[1].with_suffix(".tif"), paths[0].with_name("built.vrt")
    gdal.BuildVRT(str(vrt), list(map(str, paths)), separate=True, resolution=resolution).Close()
    return vrt


def content(stack):
    with Reader(stack) as reader:
        block = reader.read(stack.grid.whole)
    return np.where(block.missing(), np.nan, stack.scaled(block.values))


@pytest.mark.parametrize(
    "make",
    [
        band_files,
        built,
        lambda: sentinel("1C"),
        lambda: stack_bands(sentinel(), "stack.vrt"),
        lambda: shutil.make_archive("product", "zip", ".", sentinel().name),
    ],
)
def test_the_copies_give_the_same_pixels_without_the_originals(make, temporary):
    stack = inputs.as_stack(make(), Job())
    expected = content(stack)
    with decoded(stack, Job()) as (copy, _):
        for original in (*Path().rglob("*.jp2"), *Path().glob("*.zip")):
            original.unlink()
        np.testing.assert_array_equal(content(copy), expected)
        assert list(map(str, copy.bands)) == list(map(str, stack.bands))
        assert temporary()
    assert not temporary()


def test_files_that_are_read_from_their_overviews_stay_as_they_are(temporary):
    stack = inputs.as_stack(built("lowest"), Job())
    with decoded(stack, Job()) as (copy, _):
        np.testing.assert_array_equal(content(copy), content(stack))
        assert len(temporary()) == 1


def test_nothing_is_copied_where_it_would_not_pay_or_fit(temporary, monkeypatch):
    stack = inputs.as_stack(band_files(), Job())
    for imagery, needed in ((stack, lambda: 0.2), (stack.select([0, 1]), lambda: 1)):
        with decoded(imagery, Job(), needed, read_twice=False) as (same, _):
            assert same is imagery
    monkeypatch.setattr(module, "_free_bytes", lambda: 20_000)
    with decoded(stack, Job()) as (same, _):
        assert same is stack


def test_a_cancel_leaves_no_copies(temporary):
    stack, job = inputs.as_stack(band_files(), Job()), Job(is_cancelled=lambda: bool(temporary()))
    with pytest.raises(Cancelled), decoded(stack, job):
        pass
    assert not list(Path("temp").iterdir())


def test_the_map_is_that_of_the_same_bands_as_geotiff(temporary):
    paths, log = band_files(), Log()
    with gdal_errors():
        plain = [path.with_suffix(".tif") for path in paths]
        for path, copy in zip(paths, plain):
            gdal.Translate(str(copy), str(path))
    model = train(
        paths, write_raster("labels.tif", 1 + (read_raster(plain[0]) > 4000).astype("u1"))
    )
    model.classify(paths, "copied.tif", job=log.job)
    model.classify(plain, "plain.tif")
    assert "decoded once" in log.text
    assert (read_raster("copied.tif") == read_raster("plain.tif")).all()


def test_decoders_share_a_thread_limit_for_just_the_read(monkeypatch):
    monkeypatch.setattr("spectracover.core.raster.runner.core_count", lambda: 16)
    stack, seen, read = inputs.as_stack(band_files()[0], Job()), [], gdal.Dataset.ReadAsArray

    def watched(*given, **named):
        seen.append(gdal.GetConfigOption("GDAL_NUM_THREADS"))
        return read(*given, **named)

    monkeypatch.setattr(gdal.Dataset, "ReadAsArray", watched)
    for threads, memory in ((1, 0), (4, MEMORY_BYTES // 2), (16, 0)):
        reader = Reader(stack)
        with (
            reader,
            map_windows(
                reader.read, [stack.grid.whole], Job(threads=threads), memory
            ) as read_blocks,
        ):
            list(read_blocks)
    assert seen == ["1", "2", None]
    assert gdal.GetConfigOption("GDAL_NUM_THREADS") is None


def test_only_the_files_behind_the_used_bands_and_the_mask_are_copied(temporary):
    stack = inputs.as_stack(sentinel(), Job())
    with decoded(stack, Job(), used=[1, 5]) as (copy, _):
        np.testing.assert_array_equal(content(copy), content(stack))
        assert len(temporary()) == 3
        assert copy.sources[0].block == stack.sources[0].block


@pytest.mark.parametrize(
    "algorithm",
    ["kmeans", "segment", "contextfeatures", "spectralindices", "mapwater", "spectralchange"],
)
def test_algorithms_give_the_same_with_and_without_copies(algorithm, run, temporary, monkeypatch):
    random, names = np.random.default_rng(0), ("B02", "B03", "B04", "B08", "B11", "B12")
    for day in ("a", "b"):
        for name in names:
            size = 20 if name > "B1" else 10
            values = random.integers(1, 4000, (600 // size,) * 2, np.uint16)
            write_jp2(Path(day, f"T33TWK_20230625T234621_{name}.jp2"), values, size)
        stack_bands(day, f"{day}.vrt")
    given = {"INPUT": "a.vrt", "BEFORE": "a.vrt", "AFTER": "b.vrt"}
    copied, copy = [], module._copy
    monkeypatch.setattr(module, "_copy", lambda *each: copied.append(copy(*each)))
    run(algorithm, **given, OUTPUT="copied.tif")
    monkeypatch.setattr(module, "MOST_BYTES", 0)
    run(algorithm, **given, OUTPUT="plain.tif")
    assert copied and not temporary()
    np.testing.assert_array_equal(read_raster("copied.tif"), read_raster("plain.tif"))


@pytest.mark.parametrize(
    ("rows", "field", "message"),
    [
        ([(box(1, 1, 5, 5), 1), (box(9, 9, 5, 5), 2)], "kind", "kind"),
        ([(box(100, 1, 5, 5), 1), (box(109, 9, 5, 5), 2)], "class", "No label"),
        ([(box(1, 1, 5, 5), 1)], "class", "Only one class"),
    ],
)
def test_bad_labels_are_refused_before_the_scene_is_decoded(run, monkeypatch, rows, field, message):
    first, second, _ = map(str, band_files())
    copied = []
    monkeypatch.setattr(module, "_copy", lambda *each: copied.append(each))
    given = {"INPUT": first, "EXTRA_INPUTS": [second], "TRAINING": write_vector("t.gpkg", rows)}
    with pytest.raises(Exception, match=message):
        run("minimumdistance", **given, CLASS_FIELD=field, OUTPUT="map.tif")
    assert not copied


def halves():
    return write_vector("t.gpkg", [(box(1, 1, 8, 8), 1), (box(20, 20, 8, 8), 2)])


@pytest.mark.parametrize("method", ["minimumdistance", "kmeans"])
def test_the_api_decodes_once_for_training_and_the_first_map(method, temporary):
    paths, log = band_files(), Log()
    model = train(paths, None if method == "kmeans" else halves(), "class", method, job=log.job)
    assert temporary()
    pickle.loads(pickle.dumps(model)).classify(paths, "again.tif")
    model.classify(paths, "map.tif", job=log.job)
    assert log.text.count("decoded once") == 1 and not temporary()
    assert (read_raster("map.tif") == read_raster("again.tif")).all()


def test_only_the_latest_living_model_keeps_copies_and_only_of_unchanged_files(temporary):
    paths, labels = band_files(), halves()
    first, second = (train(paths, labels, "class", "minimumdistance") for _ in range(2))
    assert len(temporary()) == len(paths)
    first.classify(paths, "before.tif")
    write_jp2(paths[0], read_raster(paths[0])[::-1].copy(), 10)
    first.classify(paths, "first.tif")
    second.classify(paths, "second.tif")
    assert (read_raster("second.tif") == read_raster("first.tif")).all()
    assert (read_raster("second.tif") != read_raster("before.tif")).any()
    train(paths, labels, "class", "minimumdistance")
    assert not temporary()


def test_compressed_strips_are_copied_for_work_on_neighbours_and_keep_their_metadata(temporary):
    values = np.random.default_rng(0).integers(1, 4000, (3, 40, 1100), np.uint16)
    path = write_raster("s.tif", values, options=["COMPRESS=LZW"], Metadata={"scale_factor": "2"})
    stack = inputs.as_stack(path, Job())
    with decoded(stack, Job()) as (same, _), decoded(stack, Job(), halos=True) as (copy, _):
        assert same is stack and copy.sources[0].direct and len(temporary()) == 1
        np.testing.assert_array_equal(content(copy), content(stack))
        with gdal_errors(), copy.sources[0].open() as dataset:
            assert dataset.GetRasterBand(1).GetMetadata() == {"scale_factor": "2"}
    classes, log = write_raster("m.tif", 1 + (values[0] > 2000).astype("u1")), Log()
    smooth_map(input=classes, imagery=path, output="a.tif", job=log.job)
    smooth_map(input=classes, imagery=write_raster("plain.tif", values), output="b.tif")
    assert "decoded once" in log.text and (read_raster("a.tif") == read_raster("b.tif")).all()


def test_a_check_that_would_decode_much_of_the_scene_is_made_on_its_copies(monkeypatch):
    paths, checked = band_files()[:2], []
    model = load_model(train(paths, halves(), "class", "minimumdistance").save("m.scmodel"))
    monkeypatch.setattr(mapping, "check_values", lambda model, stack, job: checked.append(stack))
    model.classify(paths, "map.tif")
    assert [source.direct for stack in checked for source in stack.sources] == [True, True]


def test_the_fill_of_jpeg_2000_is_looked_for_again_only_once_it_has_changed(monkeypatch):
    paths, reads, read = [Path(f"B0{at}.jp2").absolute() for at in (2, 3, 4)], [], collar._values
    monkeypatch.setattr(collar, "_values", lambda *given: reads.append(1) or read(*given))
    for border in (0, 20):
        for at, path in enumerate(paths):
            values = np.random.default_rng(at).integers(1, 9000, (60, 60), np.uint16)
            values[:, :border] = 0
            write_jp2(path, values, 10)
        first, count = inputs.as_stack(paths, Job()), len(reads)
        assert inputs.as_stack(paths, Job()) == first and len(reads) == count
        assert bool(first.bands[0].collar.seen) == bool(border)
