import json
from pathlib import Path

import numpy as np
import pytest
from file_server import FileServer
from helpers import read_raster, write_vector
from stac_server import CRS, NORTH, SIDE, WEST, free_port, saved, sentinel_item, stac_api

pytest.importorskip("qgis.core")
from driver import Key, load
from qgis.core import QgsSettings
from qgis.PyQt.QtCore import QDate

from spectracover.scripts.window import wait_for

CLOUDY_ROWS = {"2023-05-02": 0, "2023-05-12": 16, "2023-06-01": 56, "2023-06-11": 64}


@pytest.fixture
def served(user, tmp_path, monkeypatch):
    monkeypatch.setenv("SPECTRACOVER_FETCHED", str(tmp_path / "fetched"))
    with FileServer(tmp_path) as files:
        rows = np.indices((SIDE // 2,) * 2)[0]
        pairs = [
            sentinel_item(files, f"S2A_{count}", day, count, sky=rows < count)
            for day, count in CLOUDY_ROWS.items()
        ]
        files.items, files.truth = zip(*pairs)
        with stac_api(tmp_path, files.items) as url:
            QgsSettings().setValue("connections/stac/items/Mine/url", url)
            yield files
            QgsSettings().remove("connections/stac")


def opened(user):
    east, south = WEST + 10 * SIDE, NORTH - 10 * SIDE
    ring = f"{WEST} {NORTH},{east} {NORTH},{east} {south},{WEST} {south},{WEST} {NORTH}"
    write_vector("field.gpkg", [(f"POLYGON(({ring}))", "a")], CRS)
    user.look_at(load(Path("field.gpkg").absolute()))
    step = user.open(1)
    user.click(step.find_first)
    user.choose(step.finder.source, "Mine")
    step.finder.start.setDate(QDate(2023, 5, 1))
    step.finder.end.setDate(QDate(2023, 6, 30))
    return step, step.finder


def test_from_a_polygon_to_the_imagery(user, served):
    step, page = opened(user)
    user.choose(page.area, "field")
    assert not served.requests and not page.fetch.isEnabled()
    user.click(page.search)
    assert [item.text(1) for item in page.table.rows] == ["0%", "25%", "88%", "100%"]
    assert page.hint.text() == "2 of 4 dates, about 0.2 MB to fetch."
    user.click(page.fetch)
    assert not page.isVisible() and "Copernicus Sentinel data 2023" in user.messages
    made = read_raster(step.layer.currentLayer().source())
    assert np.allclose(made, np.nanmedian(served.truth[:2], axis=0), atol=1e-6)
    assert step.hint.text().startswith("4 of 4 bands")


def test_saved_items_for_the_view_become_a_series(user, served):
    step, page = opened(user)
    Path("mine.json").write_text(json.dumps(saved(served.items)))
    user.answer(page.open_items, str(Path("mine.json").absolute()))
    user.click(page.search)
    user.choose(page.period, "Every date")
    user.click(page.fetch)
    assert step.hint.text().startswith("2 of 2 dates, 4 of 4 bands")


def test_a_changed_date_clears_the_list_and_faults_are_told_on_the_page(user, served):
    _, page = opened(user)
    user.click(page.search)
    user.press(page.start, Key.Key_Up)
    assert not page.table.rows and not page.fetch.isEnabled()
    user.click(page.search)
    assert page.hint.text() == "The last date is before the first."
    user.press(page.start, Key.Key_Down)
    QgsSettings().setValue("connections/stac/items/Mine/url", f"http://127.0.0.1:{free_port()}")
    user.click(page.search)
    assert page.hint.text().startswith("Cannot reach 127.0.0.1")


def test_a_stalled_fetch_can_be_cancelled(user, served):
    step, page = opened(user)
    user.click(page.search)
    served.fault = lambda request: "stall"
    user.click(page.fetch, wait=False)
    wait_for(served.stalling.is_set)
    user.click(page.fetching.cancel)
    served.release()
    user.click(page.fetch)
    assert step.layer.currentLayer() is not None
