import copy
import json
import warnings
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from file_server import FileServer
from helpers import gdal_errors, info, read_raster, write_raster, write_vector
from osgeo import gdal
from stac_server import (
    CRS,
    NORTH,
    SIDE,
    WEST,
    asset_of,
    degrees,
    free_port,
    item_of,
    saved,
    sentinel_item,
    stac_api,
)

from spectracover import api
from spectracover.core import web
from spectracover.core.errors import Cancelled, InputError
from spectracover.core.job import Job
from spectracover.core.raster.band_reading import read_bands
from spectracover.core.raster.class_table import RECORD_KEY
from spectracover.core.tools.stac import presets, search

DAYS = "2023-05-02", "2023-05-12", "2023-05-22", "2023-06-01", "2023-06-11"
CREDIT = "Contains modified Copernicus Sentinel data 2023"
BOX = (*degrees([(WEST + 210, NORTH - 1000)])[0], *degrees([(WEST + 990, NORTH - 150)])[0])
NO_CLOUD = np.zeros((SIDE // 2,) * 2, bool)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with FileServer(folder := tmp_path_factory.mktemp("stac")) as files:
        pairs = [sentinel_item(files, f"S2A_{at}", day, at) for at, day in enumerate(DAYS)]
        items, truth = zip(*pairs)
        with stac_api(folder, items) as url:
            yield SimpleNamespace(url=url, files=files, items=items, truth=np.array(truth))


@pytest.fixture
def stac(served, tmp_path, monkeypatch):
    monkeypatch.setenv("SPECTRACOVER_FETCHED", str(tmp_path / "fetched"))
    monkeypatch.setattr(web, "PAUSES", (0,) * len(web.PAUSES))
    served.files.reset()
    gdal.VSICurlClearCache()
    return served


def find(catalog, **options):
    if not isinstance(catalog, str):
        Path("items.json").write_text(json.dumps(saved(catalog)))
        catalog = "items.json"
    usual = {"extent": BOX, "start": "2023-05-01", "end": "2023-06-30", "output": "out.tif"}
    return api.find_imagery(catalog=catalog, **usual | options)


def cut(truth, west=WEST):
    """To the result's ground."""
    about = info("out.tif")
    (width, height), (x, _, _, y, _, _) = about["size"], about["geoTransform"]
    col, row = round((x - west) / 10), round((NORTH - y) / 10)
    return truth[..., row : row + height, col : col + width]


def median(truth):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return np.nanmedian(truth, axis=0)


def assert_result(truth):
    np.testing.assert_allclose(read_raster("out.tif"), cut(truth), atol=1e-6)


def test_a_median_in_reflectance_from_several_pages(stac, monkeypatch):
    monkeypatch.setattr(search, "PAGE_ITEMS", 2)
    result = find(stac.url, collection="sentinel-2-l2a")
    assert_result(median(stac.truth))
    bands = read_bands("out.tif")
    assert [(b.name, b.wavelength, b.scale) for b in bands] == [
        *(("B2", 492, 1), ("B4", 665, 1), ("B8", 833, 1), ("B11", 1614, 1))
    ]
    rows = list(result.output_scenes)
    assert [row["date"] for row in rows] == list(DAYS)
    assert {row["credit"] for row in rows} == {CREDIT} and all(row["licence"] for row in rows)
    clear = 100 * np.isfinite(cut(stac.truth)[:, 0]).mean(axis=(1, 2))
    assert [row["area_clear_percent"] for row in rows] == pytest.approx(clear, abs=0.01)
    assert not list(Path("fetched").iterdir())


def test_months_dates_and_chosen_bands(stac):
    find(stac.url, period="month", bands="nir red")
    assert_result(np.vstack([median(stac.truth[:3]), median(stac.truth[3:])])[[2, 1, 6, 5]])
    assert not [path for _, path, _ in stac.files.requests if "B02" in path]
    find(stac.url, period="date", skip_dates=DAYS[1], end=DAYS[2])
    assert_result(np.vstack(stac.truth[[0, 2]]))
    assert [str(band.date) for band in read_bands("out.tif")[::4]] == [DAYS[0], DAYS[2]]


@pytest.mark.parametrize(
    ("style", "shift", "properties"),
    [
        ("planetary", 1000, {}),
        ("planetary", 0, {"s2:processing_baseline": "03.01"}),
        ("old", 0, {"earthsearch:boa_offset_applied": True}),
        ("old", 1000, {"earthsearch:boa_offset_applied": False}),
        ("old", 0, {"earthsearch:boa_offset_applied": False}),  # as some items wrongly say
    ],
)
def test_the_offset_is_taken_off_exactly_once(stac, style, shift, properties):
    item, truth = sentinel_item(stac.files, "offset", DAYS[0], 9, style, shift, **properties)
    find([item, *stac.items[1:3]])
    assert_result(median([truth, *stac.truth[1:3]]))


def test_a_scene_counts_once_though_it_was_processed_twice_and_lies_in_two_tiles(stac):
    older = {"s2:processing_baseline": "04.00"}
    old, _ = sentinel_item(stac.files, "S2A_old", DAYS[0], 7, sky=NO_CLOUD, **older)
    beside, other = sentinel_item(stac.files, "S2A_w", DAYS[0], 8, west=WEST - 200, sky=NO_CLOUD)
    result = find([old, *stac.items[:3], beside], output_count="count.tif")
    assert "S2A_old" not in [row["id"] for row in result.output_scenes]
    assert read_raster("count.tif").max() == 3
    other = np.roll(other, -20, axis=2)
    first = np.where(np.isnan(stac.truth[0]), other, stac.truth[0])
    views = [cut(median([view, *stac.truth[1:3]])) for view in (first, other)]
    assert any(np.allclose(read_raster("out.tif"), view, atol=1e-6) for view in views)


def test_a_scene_that_is_all_cloud_is_not_fetched(stac):
    white, _ = sentinel_item(stac.files, "white", DAYS[1], 1, sky=~NO_CLOUD)
    assert find([white, stac.items[0]]).scene_count == 1
    assert {path for _, path, _ in stac.files.requests if "white" in path} == {"/white/SCL.tif"}


def test_landsat_7_and_8_in_two_zones_are_matched_by_role(stac):
    items, keys = [], ("red", "nir08", "lwir")
    for id, numbers, crs, base in (
        ("LE07", (3, 4, 6), 32632, 9000),
        ("LC08", (4, 5, 10), CRS, 12000),
    ):
        corner = (WEST - 600, NORTH + 600) if crs == CRS else (970_800, 5_019_600)
        assets = {
            key: asset_of(
                stac.files,
                f"{id}/{id}_SR_B{number}.TIF",
                np.full((100, 100), base + 4000 * at, np.uint16),
                *(30, corner, crs),
                **{"eo:bands": [{"name": f"X_B{number}", "common_name": key}]},
            )
            for at, (key, number) in enumerate(zip(keys, numbers))
        }
        sky = np.full((100, 100), 21824, np.uint16)
        assets["qa_pixel"] = asset_of(stac.files, f"{id}/QA_PIXEL.TIF", sky, 30, corner, crs)
        bounds = corner[0], corner[1] - 3000, corner[0] + 3000, corner[1]
        name = f"{id}_L2SP_190028_20230502_02_T1"
        items.append(item_of(name, DAYS[len(items)], "landsat-c2-l2", assets, bounds, crs))
    assert "U.S. Geological Survey" in find(items).credits
    assert [band.name for band in read_bands("out.tif")] == ["red", "nir"]
    expected = np.array([10_500, 14_500]) * 2.75e-5 - 0.2
    assert np.allclose(read_raster("out.tif").T, expected, atol=1e-6)


def test_polygons_give_the_area_and_the_map_carries_the_credit(stac):
    def square(x, side):
        ring = [(x, 0), (x + side, 0), (x + side, side), (x, side), (x, 0)]
        return f"POLYGON(({','.join(f'{WEST + x} {NORTH - 100 - y}' for x, y in ring)}))"

    write_vector("area.gpkg", [(square(100, 200), "a"), (square(500, 400), "b")], CRS)
    find(stac.url, extent=None, mask="area.gpkg")
    inside = np.zeros((SIDE, SIDE), bool)
    inside[10:30, 10:30] = inside[10:50, 50:90] = True
    assert_result(np.where(inside, median(stac.truth), np.nan))
    assert info("out.tif")["size"] == [80, 40]
    api.stack_bands(["out.tif"], "stack.vrt")
    api.minimum_distance("stack.vrt", "map.tif", training="area.gpkg", class_field="class")
    assert json.loads(info("map.tif")["metadata"][""][RECORD_KEY])["credits"] == [CREDIT]


@pytest.mark.parametrize("seed", range(3))
def test_passing_errors_do_not_change_the_result(stac, seed):
    stac.files.fail(0.1, seed=seed)
    find(stac.url)
    assert_result(median(stac.truth))


def test_a_stalled_run_is_cancelled_and_the_next_fetches_only_the_rest(stac):
    files = stac.files
    files.fault = lambda request: "stall" if request.path == "/S2A_4/B11.tif" else None
    with pytest.raises(Cancelled):
        find(stac.url, job=Job(is_cancelled=lambda: len(list(Path().glob("fetched/*.tif"))) == 24))
    assert files.stalling.is_set() and not Path("out.tif").exists()
    files.release()
    files.reset()
    find(stac.url)
    assert_result(median(stac.truth))
    assert {path for _, path, _ in files.requests} == {"/S2A_4/B11.tif"}


def test_tokens_are_renewed_and_reach_no_output_or_log(stac, log, monkeypatch):
    files, tokens = stac.files, []

    def gate(request):
        if request.path == "/token/sentinel-2-l2a":
            tokens.append(f"sig=SECRET{len(tokens)}")
            return 200, {}, {"token": tokens[-1]}
        expired = len(tokens) == 1 and request.path.startswith("/S2A_3/B")
        return 403 if expired or not request.path.endswith(tokens[-1]) else None

    files.fault = gate
    preset = presets.Preset("Test", stac.url, "sentinel-2-l2a", f"{files.url}/token")
    monkeypatch.setattr(search, "PRESETS", [preset])
    find("", job=log.job, output_scenes="scenes.csv")
    assert_result(median(stac.truth))
    written = b"".join(path.read_bytes() for path in Path().glob("*.*"))
    assert len(tokens) == 2 and b"SECRET" not in written and "SECRET" not in log.text
    files.fault = lambda request: gate(request) if "token" in request.path else 403
    with pytest.raises(InputError, match="refuses access") as error:
        find("")
    assert "SECRET" not in str(error.value)


@pytest.mark.parametrize("form", ["{}", "file://{}", "/vsicurl/file://{}", "GTIFF_DIR:1:{}"])
def test_a_catalogue_cannot_point_at_local_files(stac, form):
    item = copy.deepcopy(stac.items[0])
    item["assets"]["red"]["href"] = form.format(stac.files.folder / "S2A_0" / "B04.tif")
    with pytest.raises(InputError, match="no web address"):
        find([item])


def test_nor_can_its_files(stac):
    item, folder = copy.deepcopy(stac.items[0]), stac.files.folder
    local = str(write_raster("local.tif", np.ones((8, 8), np.uint16)))
    with gdal_errors():
        gdal.Translate(str(folder / "virtual.tif"), local, format="VRT")
        with gdal.Translate(str(folder / "overviews.tif"), local) as file:
            file.SetMetadataItem("OVERVIEW_FILE", local, "OVERVIEWS")
    for name in ("virtual", "overviews"):
        item["assets"]["red"]["href"] = f"{stac.files.url}/{name}.tif"
        with pytest.raises(InputError, match="GeoTIFF"):
            find([item])


def test_nor_can_a_redirect(stac):
    moved = 302, {"Location": (stac.files.folder / "S2A_0" / "B04.tif").as_uri()}, None
    stac.files.fault = lambda request: moved if request.path.endswith("B04.tif") else None
    with pytest.raises(InputError, match="Cannot fetch"):
        find(stac.items[:1])


def test_an_api_that_pages_by_get_or_by_merged_posts(stac):
    pages = {
        "/get": {"type": "Catalog", "links": [{"rel": "search", "href": "/one"}]},
        "/one": saved(stac.items[:1]) | {"links": [{"rel": "next", "href": "two?page=2"}]},
        "/two": saved(stac.items[1:3]),
        "/post": {"type": "Catalog", "links": [{"rel": "search", "href": "/s", "method": "POST"}]},
    }
    more = {"rel": "next", "href": "/s", "method": "POST", "merge": True, "body": {"page": 2}}

    def answer(request):
        if request.body:
            last = request.body.keys() >= {"bbox", "page"}
            return 200, {}, pages["/two"] if last else pages["/one"] | {"links": [more]}
        page = pages.get(request.path.partition("?")[0])
        return page and (200, {}, page)

    stac.files.fault = answer
    for root in ("get", "post"):
        find(f"{stac.files.url}/{root}")
        assert_result(median(stac.truth[:3]))


def test_another_sensor_in_one_file_needs_a_scale_from_somewhere(stac, log):
    values = np.random.default_rng(0).integers(1, 9000, (2, SIDE, SIDE), np.uint16)
    bands = [{"eo:common_name": "red"}, {"name": "edge", "eo:center_wavelength": 0.72}]
    assets = {"image": asset_of(stac.files, "other.tif", values, 10, bands=bands)}
    bounds = WEST, NORTH - 10 * SIDE, WEST + 10 * SIDE, NORTH
    terms = {"license": "CC-BY-4.0", "providers": [{"name": "A survey"}]}
    item = item_of("flight", DAYS[0], "air", assets, bounds, **terms)
    with pytest.raises(InputError, match="Give the scale"):
        find([item])
    (row,) = find([item], scale=1e-4, job=log.job).output_scenes
    assert_result(values / 1e4)
    assert (row["licence"], row["credit"]) == ("CC-BY-4.0", "A survey")
    assert [(b.name, b.wavelength) for b in read_bands("out.tif")] == [("red", None), ("edge", 720)]
    assert "No clouds are masked" in log.text


def test_its_text_stays_text(stac):
    item = copy.deepcopy(stac.items[0]) | {"id": "=1+1\n<b>"}
    find([item], output_scenes="scenes.csv")
    assert Path("scenes.csv").read_text().splitlines()[1].startswith("'=1+1 <b>,")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": "2020-01-01", "end": "2020-02-01"}, "no scene of this area"),
        ({"extent": (1, 1, 1.1, 1.1)}, "no scene of this area"),
        ({"collection": "nothing"}, "Choose a collection.*sentinel-2-l2a"),
        ({"max_cloud": 5}, "clearest scene has 10% cloud"),
        ({"extent": (0, 40, 20, 50)}, "the limit is 100,000"),
        ({"extent": (WEST, 0, WEST + 1, 1)}, "Check its CRS"),
        ({"extent": None}, "Give an extent"),
        ({"end": "2023-01-01"}, "before the first"),
        ({"end": "2023-06"}, "Write each date"),
        ({"end": None}, "last date"),
        ({"bands": "B99"}, "no band 'B99'"),
    ],
)
def test_refusals_come_before_any_pixel(stac, options, message):
    with pytest.raises(InputError, match=message):
        find(stac.url, **options)
    assert not stac.files.requests


def test_being_offline_and_what_is_no_catalogue(stac):
    with pytest.raises(InputError, match=r"Cannot reach 127.0.0.1"):
        find(f"http://127.0.0.1:{free_port()}")
    for odd in ([], {"type": "Catalog", "links": []}, saved([{"id": 1}])):
        stac.files.fault = lambda request, odd=odd: (200, {}, odd)
        with pytest.raises(InputError, match="not a STAC API"):
            find(stac.files.url)


def test_processing_takes_a_connection_of_qgis_with_its_password(stac, run):
    from qgis.core import QgsSettings

    (stac.files.folder / "mine.json").write_text(json.dumps(saved(stac.items)))
    settings, key = QgsSettings(), "connections/stac/items/Mine"
    for name, value in ("url", f"{stac.files.url}/mine.json"), ("username", "a"), ("password", "b"):
        settings.setValue(f"{key}/{name}", value)
    stac.files.fault = lambda request: (
        None if request.headers["Authorization"] == "Basic YTpi" else 401
    )
    extent = f"{WEST + 200},{WEST + 900},{NORTH - 700},{NORTH - 100} [EPSG:{CRS}]"
    try:
        run(
            "findimagery",
            CATALOG="Mine",
            EXTENT=extent,
            START=DAYS[0],
            END=DAYS[4],
            OUTPUT="out.tif",
        )
    finally:
        settings.remove(key)
    assert info("out.tif")["size"] == [70, 60]
    assert_result(median(stac.truth))


def test_the_search_and_the_files_go_through_the_proxy_of_qgis(stac, qgis_started):
    from qgis.core import QgsNetworkAccessManager
    from qgis.PyQt.QtNetwork import QNetworkProxy

    (stac.files.folder / "mine.json").write_text(json.dumps(saved(stac.items)))
    manager = QgsNetworkAccessManager.instance()
    with FileServer(stac.files.folder) as proxy:
        way = QNetworkProxy(QNetworkProxy.ProxyType.HttpProxy, "127.0.0.1", proxy.server_port)
        manager.setFallbackProxyAndExcludes(way, [], [])
        try:
            find(f"{stac.files.url}/mine.json")
        finally:
            manager.setFallbackProxyAndExcludes(QNetworkProxy(), [], [])
    assert_result(median(stac.truth))
    assert not stac.files.requests
