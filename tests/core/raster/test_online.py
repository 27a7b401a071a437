import itertools

import numpy as np
import pytest
from file_server import FileServer
from helpers import gdal_errors, read_raster, write_raster
from osgeo import gdal

from spectracover import api
from spectracover.core import web
from spectracover.core.errors import Cancelled, InputError
from spectracover.core.job import Job
from spectracover.core.raster.band_reading import read_bands


@pytest.fixture
def server(scene, tmp_path, monkeypatch):
    monkeypatch.setattr(web, "PAUSES", (0,) * len(web.PAUSES))
    with gdal_errors():
        options = "-of COG -co BLOCKSIZE=128 -outsize 600 600 -r cubic"
        gdal.Translate("scene.tif", str(scene.image), options=options)
    gdal.VSICurlClearCache()
    with FileServer(tmp_path) as server:
        yield server


@pytest.fixture
def model(scene):
    return api.train(scene.image, scene.training, "class", "minimumdistance")


@pytest.mark.parametrize("seed", range(4))
def test_a_server_that_often_fails_gives_the_same_map(server, model, seed):
    model.classify("scene.tif", "local.tif")
    server.fail(0.2, seed=seed)
    model.classify(f"/vsicurl/{server.url}/scene.tif", "map.tif", job=Job(window_pixels=2**15))
    assert np.array_equal(read_raster("map.tif"), read_raster("local.tif"))


@pytest.mark.parametrize("threads", [1, 2])
def test_a_cancel_does_not_wait_for_a_stalled_server(server, model, threads, monkeypatch):
    monkeypatch.setattr(web, "STALL_SECONDS", 3600)

    def stall(fraction):
        if not server.stalling.is_set():
            gdal.VSICurlClearCache()
        server.fault = lambda request: "stall"

    job = Job(on_progress=stall, is_cancelled=server.stalling.is_set, threads=threads)
    with pytest.raises(Cancelled):
        model.classify(f"/vsicurl/{server.url}/scene.tif", "map.tif", job=job)


def test_an_answer_that_breaks_off_in_the_header_loses_no_tag(server):
    write_raster("small.tif", np.ones((8, 8), np.uint8), NoDataValue=7, Scale=0.5)
    gets = itertools.count()
    server.fault = lambda r: "cut" if "Range" in r.headers and not next(gets) else None
    (band,) = read_bands(f"/vsicurl/{server.url}/small.tif")
    assert (band.nodata, band.scale) == (7, 0.5) and band.source.grid.crs


def test_a_missing_file_is_refused_at_once_and_found_once_it_is_there(server, model):
    server.fault = lambda request: 404
    with pytest.raises(InputError, match="404") as error:
        model.classify(path := f"/vsicurl/{server.url}/scene.tif?sig=SECRET", "map.tif")
    assert "SECRET" not in str(error.value)
    assert [path for _, path, _ in server.requests].count("/scene.tif?sig=SECRET") < 4
    server.reset()
    model.classify(path, "map.tif")
