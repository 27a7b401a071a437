"""Declaring a sampling design in the dock."""

from pathlib import Path

import pytest
from helpers import classified, point, write_vector

from spectracover.api import assess

pytest.importorskip("qgis.core")
from driver import load


def test_a_design_is_asked_for_and_declared_for_one_layer(user, scene):
    user.look_at(load(scene.image))
    classified(scene.image, scene.training)
    load(Path("map.tif").absolute())
    load(scene.reference)
    step = user.open(5)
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
