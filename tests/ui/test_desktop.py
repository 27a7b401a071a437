"""The built ZIP in the real QGIS desktop, on a virtual screen. It leaves screenshots to look at."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from helpers import info, read_raster, write_raster
from numpy.lib.stride_tricks import sliding_window_view
from products import CLEAR, landsat

from spectracover.api import example_scene, train
from spectracover.scripts.build_zip import ROOT
from spectracover.scripts.desktop import desktop_command

pytest.importorskip("qgis.core")
pytestmark = pytest.mark.skipif(
    not shutil.which("xvfb-run") and "CI" not in os.environ, reason="needs Xvfb"
)
SAMPLES = 5  # of each class


@pytest.fixture
def start(installed, tmp_path):
    environment = {**installed, "QT_QPA_PLATFORM": "xcb", "XDG_RUNTIME_DIR": str(tmp_path)}
    environment |= {"CHECKOUT": str(ROOT), "FOLDER": str(tmp_path)}
    del environment["QGIS_CUSTOM_CONFIG_PATH"]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24"]
    qgis = [*desktop_command(tmp_path), "--code", ROOT / "tests" / "desktop_tour.py"]

    def start(tour):
        Path("found.json").unlink(missing_ok=True)
        command = [*screen, "timeout", "200", *qgis]
        done = subprocess.run(command, env={**environment, "TOUR": tour}, capture_output=True)
        assert Path("found.json").exists(), done.stderr.decode()
        found = json.loads(Path("found.json").read_text())
        assert not found["errors"], "".join(found["errors"])
        assert done.returncode == 0
        return found

    return start


def test_the_tutorial_a_reload_and_a_restart(start, installed, tmp_path):
    found = start("tutorial")
    assert found["package"].startswith(installed["QGIS_PLUGINPATH"])
    assert (
        found["grown"] and found["previewed"] and found["toolbox"] and found["shown"] == [3, 2, 1]
    )
    assert (found["size"], found.get("scrolls")) == ([1366, 768], None)
    assert found["accuracy"] > 0.9 and found["warnings"] == []
    assert {Path(file).parent for file in found["files"]} == {tmp_path}
    assert "Error matrix" in Path(found["report"]).read_text(encoding="utf-8")
    assert (found["unloaded"], found["lost"], found["reloaded"]) == ([], [], "sample")
    assert start("restart") == {"errors": [], "open": True, "imported": True}
    assert start("restart") == {"errors": [], "open": False, "imported": False}


def real_product(data):
    """The published polygons stay out of QGIS. A map from them stands in for the analyst's eye."""
    source = data / "rstoolbox-amazon" / "landsat5"
    shutil.copytree(source, "product", ignore=shutil.ignore_patterns("*.gpkg"))
    [metadata] = Path("product").absolute().glob("*_MTL.txt")
    model = train(metadata, source / "training_polygons.gpkg", "class", "nearestneighbors")
    model.classify(metadata, "truth.tif")
    return metadata, {"cleared": "open land", "fallen_dry": "open land"}


def simulated_product():
    example_scene("scene.tif", size=300, output_truth="truth.tif")
    metadata, scene = landsat("product"), read_raster("scene.tif")
    numbers = ((scene / 1e4 + 0.2) / 2.75e-5).astype("u2")
    bands = dict(zip((f"SR_B{n}" for n in range(1, 8)), [numbers[0] - 200, *numbers]))
    for file in Path("product").glob("*.TIF"):
        name = file.stem.partition("_T1_")[2]
        flat = np.full_like(numbers[0], 0 if name == "QA_RADSAT" else CLEAR)
        write_raster(file, bands.get(name, flat), info("scene.tif")["geoTransform"], 32631)
    return metadata, {"Cropland": "Farmland", "Grassland": "Farmland"}


def names_in(path):
    """By code."""
    return np.array(info(path)["bands"][0]["categories"])


def places_to_click():
    """For each class, some random places well inside it."""
    truth, about, random = read_raster("truth.tif"), info("truth.tif"), np.random.default_rng(0)
    west, size, _, north, *_ = about["geoTransform"]
    squares, places = sliding_window_view(truth, (5, 5)), {}
    for code, name in enumerate(names_in("truth.tif").tolist()):
        if len(inside := np.argwhere((squares == code).all(axis=(2, 3))) + 2.5):
            chosen = random.choice(inside, SAMPLES, replace=False)
            places[name] = [(west + col * size, north - row * size) for row, col in chosen]
    return places, size


def test_from_a_landsat_product_without_labels_to_a_pdf(start, request):
    try:
        metadata, groups = real_product(request.getfixturevalue("data"))
    except pytest.skip.Exception:
        metadata, groups = simulated_product()
    samples, size = places_to_click()
    [(x, y), *_] = samples[next(iter(groups))]
    corners = [(x + i * size, y + j * size) for i, j in ((-2, -2), (2, -2), (2, 2), (-2, 2))]
    water = next(name for name in samples if name.lower() == "water")
    plan = {"product": str(metadata), "samples": samples, "groups": groups}
    plan["correction"] = {"class": water, "corners": corners}
    Path("plan.json").write_text(json.dumps(plan))

    found = start("product_to_pdf")
    assert (found["size"], found.get("scrolls")) == ([1280, 660], None)
    assert found["samples"] == SAMPLES * len(samples) and found["previewed"]
    about, mapped = info(found["map"]), {groups.get(name, name) for name in samples}
    record = json.loads(about["metadata"][""]["SPECTRACOVER"])
    assert set(filter(None, names_in(found["map"]))) == mapped
    assert record["corrections"][0]["pixels"] > 0 and record["smoothed"]
    assert all(label == groups.get(seen, seen) for label, seen in found["labels"])
    truth = np.array([groups.get(name, name) for name in names_in("truth.tif")])
    right = truth[read_raster("truth.tif")] == names_in(found["map"])[read_raster(found["map"])]
    assert 0.7 < found["interval"][0] < right.mean() < found["interval"][1]
    assert found["whole_view"]
    assert Path(found["pdf"]).read_bytes().startswith(b"%PDF")
    text = subprocess.check_output(["pdftotext", found["pdf"], "-"], text=True)
    assert f"Overall accuracy {100 * found['accuracy']:.1f}%" in text
    assert all(part in text for part in (*mapped, "Reference points: 60."))
