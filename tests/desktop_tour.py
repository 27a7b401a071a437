"""Run inside the QGIS desktop by test_desktop.py: the function that $TOUR names."""

import json
import os
import sys
import traceback
from pathlib import Path

import processing
import qgis.utils
from qgis.core import QgsApplication, QgsProject, QgsRasterLayer
from qgis.PyQt.QtCore import Qt, QTimer
from qgis.PyQt.QtWidgets import QAction, QDockWidget, QSpinBox
from qgis.utils import iface

FOLDER = Path(os.environ["FOLDER"])
LAKE = 402_960, 98_400
found = {"errors": []}


def arrive(width, height):
    import spectracover

    spectracover.__path__.append(os.environ["CHECKOUT"])  # for scripts/, which does not ship
    sys.path.append(os.path.join(os.environ["CHECKOUT"], "tests"))  # noqa: PTH118
    from driver import Driver

    iface.mainWindow().showNormal()
    iface.mainWindow().resize(width, height)
    for panel in iface.mainWindow().findChildren(QDockWidget):
        if "Browser" in panel.objectName():
            panel.close()
    QgsProject.instance().setPresetHomePath(str(FOLDER))
    found["package"] = spectracover.__file__
    return Driver(iface, qgis.utils.plugins["spectracover"])


def shoot(user, name):
    """Keeps a picture to look at, and notes a step that does not fit."""
    iface.messageBar().clearWidgets()
    user.settle()
    user.canvas.waitWhileRendering()
    window, page = iface.mainWindow(), user.dock.steps.currentWidget()
    window.grab().save(str(FOLDER / f"{name}.png"))
    found["size"] = [window.width(), window.height()]
    if page.verticalScrollBar().maximum() or page.horizontalScrollBar().maximum():
        found.setdefault("scrolls", []).append(name)


def select(user, step, name):
    user.click_row(step.table, next(e for e in step.table.class_rows if e.text(0) == name))


def label_points(user, assess, count, true_class):
    user.answer(assess.design, lambda dialog: dialog.findChild(QSpinBox).setValue(count))
    user.click(assess.label)
    for number in range(count):
        rows = assess.session.page.classes.rows
        keys = {row.text(0): row.text(1) for row in rows}
        if number == count // 2:
            shoot(user, "labelling")
        user.press(user.canvas, keys[true_class(user.canvas.center())])
    user.press(user.canvas, Qt.Key.Key_Escape)


def eye(path):
    """What an interpreter would see at a point."""
    layer = QgsRasterLayer(str(path))
    names = {each.value: each.label for each in layer.renderer().classes()}
    return lambda point: names[layer.dataProvider().sample(point, 1)[0]]


def product_to_pdf():
    """From a download, without any labels. The plan says where each class can be seen."""
    plan, user = json.loads((FOLDER / "plan.json").read_text()), arrive(1280, 660)
    from driver import LEFT, RIGHT

    imagery = user.open(1)
    shoot(user, "empty")
    user.answer(imagery.files, plan["product"])
    user.click(imagery.false)
    shoot(user, "imagery")

    training = user.go(2)
    user.click(training.new)
    for name, places in plan["samples"].items():
        user.answer(training.tools.add, name)
        if name in plan["groups"]:
            user.answer(training.tools.group, plan["groups"][name])
        if not training.grow.isChecked():
            user.click(training.grow)
        for place in places:
            user.point_at(*place, LEFT)
    user.click(training.tools.save)
    shoot(user, "training")
    found["samples"] = user.dock.workspace.state.layer("training").featureCount()

    classify = user.go(3)
    user.click(classify.live)
    found["previewed"] = classify.preview.overlay is not None
    shoot(user, "preview")
    user.click(classify.run)
    shoot(user, "classified")

    refine = user.go(4)
    user.choose(refine.becomes, plan["correction"]["class"])
    user.click(refine.draw)
    for corner in plan["correction"]["corners"]:
        user.point_at(*corner, LEFT)
    user.point_at(*corner, RIGHT)
    user.press(refine.radius, Qt.Key.Key_Up)
    shoot(user, "refining")
    user.click(refine.write)
    shoot(user, "refined")

    assess, seen = user.go(5), eye(FOLDER / "truth.tif")
    label_points(user, assess, 60, lambda at: plan["groups"].get(seen(at), seen(at)))
    user.click(assess.assess)
    shoot(user, "assessed")
    found.update(map=assess.map.currentLayer().source(), report=str(assess.report.path))
    overall = assess.assessment.overall
    found.update(accuracy=overall.value, interval=[overall.low, overall.high])
    found["labels"] = [
        (each["reference"], seen(each.geometry().asPoint()))
        for each in assess.layer.currentLayer().getFeatures()
    ]
    found["whole_view"] = (
        user.canvas.extent().width() > assess.map.currentLayer().extent().width() / 2
    )

    user.answer(user.go(4).hand_over.pdf, "Land cover")
    shoot(user, "printed")
    found["pdf"] = str(refine.page.path)


def tutorial():
    """As docs/tutorial.md tells it, and then a reload of the plugin."""
    user, window = arrive(1366, 768), iface.mainWindow()
    from driver import LEFT, Driver, wait_for

    user.plugin.examples.actions()[0].trigger()
    user.settle()
    found["shown"] = user.dock.imagery.layer.currentLayer().renderer().usesBands()
    user.click(user.go(1).false)
    shoot(user, "imagery")
    training = user.go(2)
    select(user, training, "Water")
    user.click(training.grow)
    layer = user.dock.workspace.state.layer("training")
    user.point_at(*LAKE, LEFT)
    found["grown"] = layer.isModified()
    shoot(user, "training")
    user.click(training.tools.undo)

    user.click(user.go(1).natural)
    classify = user.go(3)
    user.click(classify.live)
    found["previewed"] = classify.preview.overlay is not None
    shoot(user, "preview")
    user.click(classify.run)
    refine = user.go(4)
    user.press(refine.radius, Qt.Key.Key_Up)
    user.click(refine.write)
    shoot(user, "refined")
    assess = user.go(5)
    user.click(assess.assess)
    shoot(user, "assessed")
    found.update(report=str(assess.report.path), accuracy=assess.assessment.overall_accuracy)
    found["warnings"] = assess.assessment.warnings
    found["files"] = [each.source() for each in QgsProject.instance().mapLayers().values()]
    label_points(user, assess, 12, lambda at: "Water")
    layer.rollBack()

    dialog = processing.createAlgorithmDialog("spectracover:maximumlikelihood")
    dialog.show()
    user.settle()
    dialog.grab().save(str(FOLDER / "toolbox.png"))
    user.click(dialog.runButton())
    found["toolbox"] = "OUTPUT" in wait_for(dialog.results)
    dialog.close()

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
    user = Driver(iface, qgis.utils.plugins["spectracover"])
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
        globals()[os.environ["TOUR"]]()
    except Exception:  # noqa: BLE001
        sys.excepthook(*sys.exc_info())
    (FOLDER / "found.json").write_text(json.dumps(found))
    QgsProject.instance().clear()
    iface.actionExit().trigger()


QTimer.singleShot(0, main)
