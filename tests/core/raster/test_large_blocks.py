"""Files with large blocks read as any others do, with each block decoded about once."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import Log, box, gdal_errors, read_raster, write_raster, write_vector
from osgeo import gdal

from spectracover import inputs
from spectracover.api import InputError, Job, load_model, train
from spectracover.core.raster import large_blocks
from spectracover.core.raster import stack as stacks
from spectracover.core.raster.decoded import decoded
from spectracover.core.raster.grid import Window
from spectracover.core.raster.planner import plan_windows
from spectracover.core.raster.reader import Reader

TILES = ["TILED=YES", "BLOCKXSIZE=32", "BLOCKYSIZE=32"]
LAYOUTS = {
    "by pixel": [*TILES, "COMPRESS=DEFLATE"],
    "by band": [*TILES, "COMPRESS=DEFLATE", "INTERLEAVE=BAND"],
    "strips": ["BLOCKYSIZE=20", "COMPRESS=LZW"],
    "plain": TILES,
}
VALUES = np.random.default_rng(0).integers(1, 9000, (40, 70, 90), np.uint16)


@pytest.fixture
def decodings(monkeypatch):
    """Makes small blocks count as large, and lists those that are taken in."""

    class Noting(dict):
        def __setitem__(self, source, value):
            found.append(value[0])
            super().__setitem__(source, value)

    found = []
    monkeypatch.setattr(large_blocks, "LARGE_BYTES", 2**10)
    monkeypatch.setattr(large_blocks, "_held", Noting())
    monkeypatch.setattr(stacks, "BLOCK_BYTES", 2**15)
    monkeypatch.setattr(stacks, "WINDOW_BYTES", 2**13)
    yield found
    assert not large_blocks._held


def scene(layout="by pixel", dtype="u2"):
    path = write_raster("s.tif", VALUES.astype(dtype), options=LAYOUTS[layout])
    return inputs.as_stack(path, Job())


def content(stack, window=None):
    with Reader(stack) as reader:
        tile = reader.read(window or stack.grid.whole)
    return np.where(tile.missing(), np.nan, tile.values).reshape(-1, *tile.window.shape)


@pytest.mark.parametrize("dtype", ["u2", "f4"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_window_and_the_copy_have_the_files_values(layout, dtype, decodings):
    stack, random = scene(layout, dtype), np.random.default_rng(1)
    assert stack.large_blocks
    for col, row, width, height in random.integers(1, 35, (5, 4)).tolist():
        found = content(stack.select([7, 2]), Window(col, row, width, height))
        assert (found == VALUES[[7, 2], row : row + height, col : col + width]).all()
    decodings.clear()
    with decoded(stack, Job(), read_twice=False) as (copy, _):
        assert len(decodings) == len(stack.grid.windows(*stack.block))
        assert not copy.large_blocks and (content(copy) == VALUES).all()


@pytest.mark.parametrize("layout", ["by pixel", "by band"])
def test_the_windows_of_an_extent_decode_each_of_its_blocks_once(layout, decodings):
    stack, part = scene(layout), Window(20, 10, 40, 50)
    windows = plan_windows(stack, Job(), part=part).windows
    decodings.clear()
    with Reader(stack) as reader:
        assert sum(reader.read(window).window.size for window in windows) == part.size
    assert len(windows) > len(decodings) == 4


@gdal_errors()
@pytest.mark.parametrize("overviews", [[], [2, 4]])
@pytest.mark.parametrize("mask", ["internal", "external", "alpha"])
def test_rough_looks_warps_and_masks_are_as_gdal_gives_them(mask, overviews, request):
    inside = gdal.config_option("GDAL_TIFF_INTERNAL_MASK", "YES" if mask == "internal" else "NO")
    with inside, gdal.Open(scene().sources[0].path, gdal.GA_Update) as file:
        if mask == "alpha":
            (shown := file.GetRasterBand(len(VALUES))).SetColorInterpretation(gdal.GCI_AlphaBand)
        else:
            file.CreateMaskBand(gdal.GMF_PER_DATASET)
            shown = file.GetRasterBand(1).GetMaskBand()
        shown.WriteArray(np.uint8(255) * (VALUES[0] > 900))
        file.BuildOverviews("AVERAGE", overviews)
    stack = inputs.as_stack("s.tif", Job())

    def looks():
        rough = stack.glimpse(Window(10, 6, 72, 60), 72 * 60 // 4)
        moved = replace(stack, grid=stack.grid.part(Window(-5, 40, 50, 50)))
        return [*map(content, (rough, moved, replace(stack, grid=stack.grid.scaled(3, 3))))]

    expected, decodings = looks(), request.getfixturevalue("decodings")
    for found, wanted in zip(looks(), expected):
        np.testing.assert_array_equal(found, wanted)
    assert decodings


def test_a_rough_look_at_many_bands_in_strips_decodes_each_strip_once(decodings, monkeypatch):
    monkeypatch.setattr(large_blocks, "LARGE_BYTES", 2**30)
    values = np.tile(VALUES[:, :69], (4, 1, 1))
    stack = inputs.as_stack(write_raster("s.tif", values, options=["COMPRESS=LZW"]), Job())
    assert (content(stack.glimpse(stack.grid.whole, 700)) == values[:, 1::3, 1::3]).all()
    assert len(decodings) == 23


@gdal_errors()
def test_a_file_behind_a_virtual_raster_is_copied_too(decodings):
    gdal.Translate("s.vrt", scene().sources[0].path).Close()
    with decoded(inputs.as_stack("s.vrt", Job()), Job()) as (copy, _):
        assert copy.sources[0].stand_in and (content(copy) == VALUES).all()


def test_the_map_is_that_of_small_blocks(request):
    path, log = scene().sources[0].path, Log()
    labels = write_vector("l.gpkg", [(box(0, 0, 40, 60), 1), (box(45, 0, 40, 60), 2)])
    model = train(path, labels, "class", "minimumdistance")
    model.classify(path, "small.tif")
    request.getfixturevalue("decodings")
    model = load_model(train(path, labels, "class", "minimumdistance").save("m.scmodel"))
    model.classify(path, "large.tif", job=log.job)
    assert "decoded once" in log.text
    assert (read_raster("small.tif") == read_raster("large.tif")).all()


def test_a_damaged_block_is_refused_by_name(decodings):
    stack = scene()
    path = Path(stack.sources[0].path)
    path.write_bytes(path.read_bytes()[:-20_000] + bytes(20_000))
    with pytest.raises(InputError, match=r"Cannot read 's\.tif'"):
        content(stack)
