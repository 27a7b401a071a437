"""Run inside the QGIS desktop by test_desktop.py: from an image to a report, and a reload."""

import json
import os
import sys
import traceback
from pathlib import Path

import processing
import qgis.utils
from qgis.core import QgsApplication, QgsProject
from qgis.PyQt.QtCore import QTimer
from qgis.PyQt.QtWidgets import QAction, QDockWidget, QSpinBox

found = {"errors": []}


def tour():
    import spectracover

    spectracover.__path__.append(os.environ["CHECKOUT"])  # for scripts/, which does not ship
    sys.path.append(os.path.join(os.environ["CHECKOUT"], "tests"))  # noqa: PTH118
    from driver import Driver, Key, load

    window, folder = qgis.utils.iface.mainWindow(), Path(os.environ["FOLDER"])
    window.resize(1366, 768)
    QgsProject.instance().setPresetHomePath(str(folder))
    files = {"OUTPUT": "scene.tif", "OUTPUT_TRAINING": "training.gpkg", "OUTPUT_TRUTH": "truth.tif"}
    outputs = {name: str(folder / file) for name, file in files.items()}
    processing.run("spectracover:examplescene", {"SIZE": 200, **outputs})
    user = Driver(qgis.utils.iface, qgis.utils.plugins["spectracover"])
    user.look_at(load(folder / "scene.tif"))
    load(folder / "training.gpkg")
    truth = load(folder / "truth.tif")
    names = {each.value: each.label for each in truth.renderer().classes()}

    classify = user.open(3)
    user.click(classify.run)
    found["clicks"] = user.clicks
    user.click(classify.live)
    found["previewed"] = classify.preview.overlay is not None
    found["scrolls"] = [
        n for n in (1, 2, 3, 4, 5) if user.go(n).height() > user.dock.steps.height()
    ]
    assess = user.go(5)
    user.answer(assess.design, lambda dialog: dialog.findChild(QSpinBox).setValue(24))
    user.click(assess.label)
    for _ in range(24):
        name = names[truth.dataProvider().sample(user.canvas.center(), 1)[0]]
        user.press(user.canvas, str(sorted(names.values()).index(name) + 1))
    user.press(user.canvas, Key.Key_Escape)
    user.click(assess.assess)
    found.update(report=str(assess.report.path), accuracy=assess.assessment.overall_accuracy)
    found.update(package=spectracover.__file__, size=[window.width(), window.height()])

    def ours():
        kinds = QAction, QDockWidget
        return [e.objectName() for e in window.findChildren(kinds) if "Spectrac" in e.objectName()]

    def tools():
        return {each.id() for each in QgsApplication.processingRegistry().algorithms()}

    before = tools()
    qgis.utils.unloadPlugin("spectracover")
    found["unloaded"] = ours()
    qgis.utils.loadPlugin("spectracover")
    qgis.utils.startPlugin("spectracover")
    user = Driver(qgis.utils.iface, qgis.utils.plugins["spectracover"])
    user.settle()
    found["lost"] = sorted(before - tools())
    found["reloaded"] = user.dock.assess.layer.currentLayer().name()


def restart():
    """Tells whether the dock came back, and closes it for the next start."""
    plugin = qgis.utils.plugins["spectracover"]
    found["imported"] = "spectracover.ui.dock" in sys.modules
    found["open"] = plugin.action.isChecked() and plugin.dock.isVisible()
    if found["open"]:
        plugin.dock.close()


def main():
    """An uncaught error would leave QGIS waiting at a dialog."""
    sys.excepthook = lambda *error: found["errors"].extend(traceback.format_exception(*error))
    try:
        restart() if Path(os.environ["FOLDER"], "found.json").exists() else tour()
    except Exception:  # noqa: BLE001
        sys.excepthook(*sys.exc_info())
    Path(os.environ["FOLDER"], "found.json").write_text(json.dumps(found))
    QgsProject.instance().clear()
    qgis.utils.iface.actionExit().trigger()


QTimer.singleShot(0, main)
