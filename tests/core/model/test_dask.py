"""Mapping on a real Dask scheduler, whose workers are processes of their own on loopback."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from copy import copy
from pathlib import Path

import numpy as np
import pytest
from helpers import NORTH, WEST, box, read_raster, write_raster, write_vector
from osgeo import gdal
from pretrained_helpers import QUICK, fetched, striped_scene
from series_helpers import TRUTH, days_of, files_for, training, year_of

from spectracover.api import Cancelled, Job, SpectracoverError, composite, train
from spectracover.core.model import remote
from spectracover.core.raster import cluster

distributed = pytest.importorskip("distributed")

SMALL_WINDOWS = Job(window_pixels=256)
# Even without a dashboard, Dask opens a port for its status pages.
NO_WEB = {"dashboard_address": "127.0.0.1:0", "dashboard": False}
WORKER = f"""
import asyncio, sys, distributed
async def main():
    async with distributed.Worker(sys.argv[1], host="127.0.0.1", nthreads=2, **{NO_WEB!r}) as it:
        await it.finished()
asyncio.run(main())
"""


@contextmanager
def scheduler():
    options = {"host": "127.0.0.1", "protocol": "tcp", "scheduler_kwargs": NO_WEB}
    local = distributed.LocalCluster(n_workers=0, dashboard_address=None, **options)
    with local, distributed.Client(local, set_as_default=False) as client:
        yield client


@contextmanager
def workers(client, environment, count=1, prelude=""):
    """They have the installed plugin, but neither QGIS nor scikit-learn."""
    code = "import sys; sys.modules.update(qgis=None, sklearn=None)\n" + prelude + WORKER
    command, before = [sys.executable, "-c", code, client.scheduler.address], len(client.nthreads())
    started = [subprocess.Popen(command, env=environment, cwd=sys.prefix) for _ in range(count)]
    try:
        client.wait_for_workers(before + count, 60)
        yield started
    finally:
        for process in started:
            process.kill()
            process.wait()
        until(lambda: client.status != "running" or len(client.nthreads()) <= before)


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.fixture(scope="module")
def client(installed):
    with scheduler() as client, workers(client, installed, 2):
        yield client


@pytest.fixture(scope="module")
def scene(scene, tmp_path_factory):
    """In tiles, so that it makes 24 windows."""
    scene, path = copy(scene), tmp_path_factory.mktemp("tiled") / "image.tif"
    tiles = ["TILED=YES", "BLOCKXSIZE=16", "BLOCKYSIZE=16"]
    scene.image = write_raster(path, scene.values, options=tiles)
    return scene


@pytest.fixture(scope="module")
def model(scene):
    return train(scene.image, scene.training, "class")


def same(first, second):
    return np.array_equal(read_raster(first), read_raster(second), equal_nan=True)


def windows_done(client):
    count = lambda dask_worker: dask_worker.state.executed_count  # noqa: E731
    return np.array(list(client.run(count).values()))


@pytest.mark.parametrize(
    ("training", "mapping"),
    [
        ({}, {"extent": (WEST + 50, NORTH - 500, WEST + 800, NORTH - 30)}),
        ({"method": "randomforest", "trees": 5}, {"scene_priors": True}),
        ({"context": 2, "smoothing": 2}, {}),
    ],
)
def test_the_cluster_gives_the_local_files(client, scene, training, mapping):
    model = train(scene.image, scene.training, "class", **training)
    mask, before = write_vector("mask.gpkg", [(box(3, 4, 70, 40), 1)]), windows_done(client)
    areas = []
    for name, where in (("here", None), ("there", client)):
        files = {"confidence": f"{name}_c.tif", "rules": f"{name}_r.tif", "mask": mask}
        given = {**files, **mapping, "client": where, "job": SMALL_WINDOWS}
        areas.append(model.classify(scene.image, f"{name}.tif", **given))
    assert areas[0] == areas[1]
    assert all(same(f"here{each}.tif", f"there{each}.tif") for each in ("", "_c", "_r"))
    assert (windows_done(client) > before).all()
    until(lambda: not client.cluster.scheduler.tasks)


def test_applymodel_maps_a_mosaic_at_a_schedulers_address(client, scene, model, run):
    halves = [
        write_raster(f"{col}.tif", half, (WEST + 10 * col, 10, 0, NORTH, 0, -10))
        for col, half in ((0, scene.values[..., :40]), (40, scene.values[..., 40:]))
    ]
    with gdal.ExceptionMgr():
        gdal.BuildVRT("mosaic.vrt", list(map(str, halves))).Close()
    model.classify(scene.image, "here.tif")
    given = {"INPUT": Path("mosaic.vrt"), "MODEL": model.save("m.scmodel")}
    before = windows_done(client)
    run("applymodel", **given, DASK_SCHEDULER=f" {client.scheduler.address} ", OUTPUT="there.tif")
    assert same("here.tif", "there.tif") and windows_done(client).sum() > before.sum()


def test_a_folder_sends_the_model_once_and_few_windows_at_a_time(client, scene, model, monkeypatch):
    Path("scenes").mkdir()
    for name in "abc":
        shutil.copy(scene.image, f"scenes/{name}.tif")
    packed, pack, in_flight = [], remote.model_bytes, []
    monkeypatch.setattr(remote, "model_bytes", lambda each: packed.append(each) or pack(each))

    def held():
        return sum("call" in str(key) for key in list(client.futures))

    def count(fraction):
        until(lambda: held() <= 2 * 4 + 1)  # Dask lets go of finished ones in its own time
        in_flight.append(held())

    job = Job(window_pixels=256, on_progress=count)
    made = model.classify_folder("scenes", "maps", client=client, job=job)
    model.classify(scene.image, "here.tif")
    assert [same("here.tif", path) for path in made.mapped] == [True] * 3
    assert len(packed) == 1 and max(in_flight) > 0


def test_a_killed_worker_changes_nothing(scene, model, installed):
    """Even the only one, which takes the model and unfinished windows with it."""
    model.classify(scene.image, "here.tif")
    with scheduler() as client, workers(client, installed) as (first,), ExitStack() as later:

        def replace_worker(fraction):
            if fraction > 0.3 and first.poll() is None:
                first.kill()
                first.wait()
                until(lambda: not client.nthreads())
                later.enter_context(workers(client, installed))

        job = Job(window_pixels=128, on_progress=replace_worker)
        model.classify(scene.image, "there.tif", client=client, job=job)
        assert first.returncode and windows_done(client).sum() > 10
    assert same("here.tif", "there.tif")


def test_a_cancel_leaves_nothing_here_or_there(client, scene, model):
    seen = [0.0]
    job = Job(window_pixels=128, on_progress=seen.append, is_cancelled=lambda: seen[-1] > 0.3)
    with pytest.raises(Cancelled):
        model.classify(scene.image, "map.tif", client=client, job=job)
    assert not list(Path().iterdir())
    until(lambda: not client.cluster.scheduler.tasks)


def test_workers_that_cannot_see_the_imagery_say_so(client, scene, model):
    path = "/vsimem/only-here.tif"
    write_raster(path, scene.values)
    with pytest.raises(SpectracoverError, match=f"worker on .* cannot see '{path}'.*same path"):
        model.classify(path, "map.tif", client=client)
    write = lambda content: gdal.FileFromMemBuffer(path, content)  # noqa: E731
    client.run(write, write_raster("other.tif", scene.values[::-1]).read_bytes())
    with pytest.raises(SpectracoverError, match="sees a different file"):
        model.classify(path, "map.tif", client=client)
    assert not Path("map.tif").exists()


@pytest.mark.parametrize(
    ("prelude", "message"),
    [
        ("import spectracover; spectracover.__version__ = '0.0.1'", "here, but 0.0.1 on tcp://"),
        ("sys.modules['spectracover'] = None", "Cannot import spectracover on tcp://"),
    ],
)
def test_a_worker_needs_the_same_version(client, scene, model, installed, prelude, message):
    with workers(client, installed, 1, prelude), pytest.raises(SpectracoverError, match=message):
        model.classify(scene.image, "map.tif", client=client)


def test_a_cluster_that_cannot_work_is_refused(scene, model, monkeypatch):
    def refused(where, message):
        with pytest.raises(SpectracoverError, match=message):
            model.classify(scene.image, "map.tif", client=where)

    monkeypatch.setattr(cluster, "TIMEOUT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        refused(f"tcp://127.0.0.1:{deaf.getsockname()[1]}", "Cannot reach a Dask scheduler")
    refused(8786, "Expected a Dask client")
    with scheduler() as client:
        refused(client, "has no workers")
    refused(client, "is closed")


def test_losing_the_scheduler_ends_the_run(scene, model, installed):
    with scheduler() as client, workers(client, installed):
        address = client.scheduler.address

        def stop_scheduler(fraction):
            if fraction > 0.3 and client.status == "running":
                client.close()
                client.cluster.close()

        job = Job(window_pixels=128, on_progress=stop_scheduler)
        with pytest.raises(SpectracoverError, match="scheduler was lost"):
            model.classify(scene.image, "map.tif", client=address, job=job)
    assert not list(Path().iterdir())


def test_a_series_with_indices_and_terrain_is_mapped_as_on_one_machine(client):
    then, now = days_of("2022-01-10", 24, 15), days_of("2023-01-03", 19, 19)
    heights = write_raster("dem.tif", np.random.default_rng(0).normal(300, 2, TRUTH.shape))
    options = {"indices": "NDVI", "terrain": heights, "method": "mahalanobis"}
    model = train(files_for(then, year_of(then)), training(), "class", **options)
    folder = files_for(now, year_of(now, seed=1), "next")[0].parent
    model.classify(folder, "here.tif", terrain=heights)
    model.classify(folder, "there.tif", terrain=heights, client=client, job=SMALL_WINDOWS)
    assert (read_raster("there.tif") == read_raster("here.tif")).all()
    assert (read_raster("there.tif") == TRUTH).mean() > 0.9


@pytest.mark.parametrize("options", [{"period": "season"}, {"statistic": "greenest"}])
def test_a_composite_is_made_as_on_one_machine(client, options):
    days = days_of("2023-01-03", 8, 40)
    given = {"folder": files_for(days, year_of(days))[0].parent, "job": Job(window_pixels=2048)}
    given |= {"mask": write_vector("mask.gpkg", [(box(3, 4, 30, 20), 1)]), **options}
    before = windows_done(client)
    here, there = (
        composite(**given, output=f"{name}.tif", output_count=f"{name}_n.tif", dask_scheduler=at)
        for name, at in (("here", None), ("there", client.scheduler.address))
    )
    assert same("here.tif", "there.tif") and same("here_n.tif", "there_n.tif")
    assert here.empty_pixels == there.empty_pixels and read_raster("there_n.tif").any()
    assert windows_done(client).sum() > before.sum()


def test_workers_compute_pretrained_features(installed, monkeypatch):
    folder = str(fetched("quick", monkeypatch).weights.path.parent)
    imagery, squares, _ = striped_scene()
    imagery, job = Path(imagery).absolute(), Job(window_pixels=100**2)
    model = train(imagery, squares, "class", **QUICK)
    model.classify(imagery, "here.tif", job=job)
    with scheduler() as client, workers(client, {**installed, "SPECTRACOVER_WEIGHTS": folder}):
        model.classify(imagery, "there.tif", client=client, job=job)
    assert same("here.tif", "there.tif")
