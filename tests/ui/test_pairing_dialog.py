"""Pairing a map's classes with a reference's in the dock."""

from pathlib import Path

import numpy as np
import pytest
from helpers import UTM, point, write_vector
from thematic_helpers import write_map

qgis = pytest.importorskip("qgis.core")
from driver import load  # noqa: E402
from qgis.PyQt.QtCore import QTimer  # noqa: E402
from qgis.PyQt.QtWidgets import QApplication, QDialogButtonBox  # noqa: E402

CODES = np.repeat([[10, 30, 40, 80]], 10, axis=0)
NAMES = {10: "Tree cover", 30: "Grassland", 40: "Cropland", 80: "Permanent water bodies"}


def opened(user, names, labels):
    map = load(Path(write_map("cover.tif", CODES, names, crs=UTM)))
    rows = [(point(col, row), label) for row in range(10) for col, label in enumerate(labels)]
    reference = load(write_vector("checks.gpkg", rows))
    step = user.open(5)
    step.state.set(map=map.id(), reference=reference.id(), reference_field="class")
    user.settle()
    return step


def confirm(user, opener, **changes):
    """Gives the pairs that were on show."""
    shown = {}

    def fill(dialog):
        shown.update(dialog.pairs)
        for name, choice in changes.items():
            dialog.choices[name].setCurrentText(choice)

    answer_later(user, opener, fill)
    return list(shown.values())


def answer_later(user, opener, fill):
    """The dialog opens once the map has been read."""

    def look():
        if dialog := QApplication.activeModalWidget():
            timer.stop()
            fill(dialog)
            box = dialog.findChild(QDialogButtonBox)
            user.click(next(each for each in box.buttons() if each.text() == "Assess"), wait=False)

    timer = QTimer(interval=10, timeout=look)
    timer.start()
    user.click(opener)
    timer.stop()


@pytest.mark.parametrize(
    ("names", "labels", "suggested"),
    [
        (NAMES, ["non-crop", "non-crop", "crop", "non-crop"], None),
        (None, ["non-crop", "non-crop", "crop", "non-crop"], None),  # by the points
        (NAMES, ["forest", "pasture", "farmland", "lake"], None),
        (NAMES, ["Tree cover", "Grassland", "B", "Permanent water bodies"], None),
        (
            {10: "rest", 30: "rest", 40: "crop", 80: "rest"},
            ["forest", "grass", "crops", "water"],
            ["crop", "rest", "rest", "rest"],
        ),
    ],
)
def test_a_pairing_is_suggested(user, names, labels, suggested):
    step = opened(user, names, labels)
    assert confirm(user, step.assess) == (suggested or labels)
    assert step.assessment.overall_accuracy == 1


def test_a_pairing_is_changed_and_kept_in_the_project(user):
    step = opened(user, NAMES, ["non-crop", "non-crop", "crop", "non-crop"])
    confirm(user, step.assess, Grassland="crop")
    assert "75.0%" in step.summary.text()
    assert "Grassland, Cropland" in step.report.path.read_text(encoding="utf-8")
    project = qgis.QgsProject.instance()
    project.write("project.qgz")
    project.clear()
    project.read("project.qgz")
    user.settle()
    assert confirm(user, step.assess) == [] and step.assessment.overall_accuracy == 0.75
    assert confirm(user, step.pair, Grassland="None of these")[1] == "crop"
    assert "can only be wrong: Grassland" in step.summary.text()
