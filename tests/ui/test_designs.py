"""Declaring a sampling design in the dock."""

from pathlib import Path

import pytest
from helpers import box, classified, point, read_rows, write_vector

from spectracover.api import assess

pytest.importorskip("qgis.core")
from driver import load
from qgis.PyQt.QtTest import QTest

from spectracover.scripts.window import wait_for


@pytest.fixture
def plain(user, scene):
    user.look_at(load(scene.image))
    classified(scene.image, scene.training)
    load(Path("map.tif").absolute())
    load(scene.reference)
    return user.open(5)


def test_a_design_is_asked_for_and_declared_for_one_layer(user, scene, plain):
    step = plain
    user.click(step.assess)
    assert "set the sampling design" in step.summary.text()
    assert "Adjusted ha" not in step.report.path.read_text(encoding="utf-8")

    user.choose(step.placement, "Simple")
    assert not step.result.isVisible()
    user.click(step.assess)
    expected = assess("map.tif", scene.reference, "class", design="simple")
    assert f"Overall accuracy {100 * expected.overall_accuracy:.1f}%" in step.summary.text()
    assert "Adjusted ha" in step.report.path.read_text(encoding="utf-8")

    load(write_vector("picked.gpkg", [(point(1, 1), "forest")]))
    user.settle()
    user.choose(step.layer, "picked")
    assert step.placement.currentIndex() == 0


@pytest.fixture
def step(user, plain):
    step = plain
    zones = [(box(0, 0, 90, 48), "hill"), (box(0, 48, 90, 12), "vale")]
    load(write_vector("districts.gpkg", zones, fields=["district"]))
    user.settle()
    user.choose(step.zones, "districts")
    user.choose(step.zone_field, "district")
    return step


def test_zones_take_their_finest_names_until_the_user_chooses(user, step):
    rows = [(box(0, 0, 90, 48), "Peru", "hill", "up"), (box(0, 48, 90, 12), "Peru", "vale", None)]
    load(write_vector("parts.gpkg", rows, fields=["NAME_0", "NAME_1", "VARNAME_1"]))
    user.settle()
    user.choose(step.zones, "parts")
    assert step.zone_field.currentField() == "NAME_1"
    user.choose(step.zone_field, "NAME_0")
    assert step.zone_field.currentField() == "NAME_0"


def test_zones_and_the_level_reach_the_report(user, scene, step):
    user.choose(step.placement, "Simple")
    user.choose(step.level, "90")
    user.click(step.assess)
    given = {"design": "simple", "confidence": 0.9, "zones": "districts.gpkg"}
    expected = assess("map.tif", scene.reference, "class", zone_field="district", **given)
    assert f"90% interval: {100 * expected.overall.low:.1f} to" in step.summary.text()
    assert step.assessment.zones[1].overall == expected.zones[1].overall
    assert "<b>vale</b>" in step.report.path.read_text(encoding="utf-8")
    user.choose(step.level, "99")
    assert not step.result.isVisible()


def test_the_size_and_precision_show_before_drawing_and_topping_up(user, step):
    said = []

    def outlook(dialog):
        wait_for(lambda: not dialog.outlook.text().startswith("Working"))
        said.append(dialog.outlook.text())

    def plan(dialog):
        for letters in ("wa", "ter"):
            QTest.keyClicks(dialog.options.wrappers["TARGET_CLASS"].wrappedWidget(), letters)
            outlook(dialog)

    def top_up(dialog):
        dialog.options.wrappers["SAMPLE_SIZE"].wrappedWidget().setValue(400)
        user.click(dialog.top_up, wait=False)
        outlook(dialog)

    user.answer(step.design, plan)
    first = read_rows("sample.gpkg")
    assert "no class 'wa'" in said[0] and "The area of water should be known" in said[1]
    assert said[1].startswith(f"{len(first)} points")
    assert "water, in vale" in {row["stratum"] for row in first}
    user.answer(step.design, top_up)
    assert f"New points among them: {400 - len(first)}." in said[2]
    assert step.layer.currentLayer().featureCount() == 400
