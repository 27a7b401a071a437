"""The dock's preview on a simulated Sentinel-2 tile: from each change to the picture on screen.

`preview.py compressed`, or another of breadth's variants, times only a wide view's first picture
and its last.
"""

from __future__ import annotations

import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

from qgis.core import QgsFeature, QgsProject, QgsRasterLayer, QgsRectangle, QgsVectorLayer

from spectracover.benchmarks.breadth_inputs import Inputs
from spectracover.plugin import Plugin
from spectracover.scripts.headless import start_qgis
from spectracover.scripts.window import Window, wait_for

METHODS = ("maximumlikelihood", "mahalanobis", "minimumdistance", "spectralangle")
OPTION = {"maximumlikelihood": "REJECT_PROBABILITY"}
REPEATS = 7


def latency(dock: Any, change: Callable[[int], Any]) -> float:
    """The median, in milliseconds."""
    preview, seconds = dock.classify.preview, []
    for turn in range(REPEATS):
        wait_for(lambda: dock.workspace.is_idle)
        before, start = preview.overlay.picture, time.perf_counter()
        change(turn)
        wait_for(lambda before=before: preview.overlay.picture is not before)  # type: ignore[misc]
        dock.workspace.canvas.viewport().repaint()
        seconds.append(time.perf_counter() - start)
    return 1000 * statistics.median(seconds)


def changes(dock: Any, method: str) -> dict[str, Callable[[int], Any]]:
    canvas, whole = dock.workspace.canvas, dock.workspace.rasters[0].extent()
    samples = dock.workspace.state.layer("training")
    option = dock.classify.method.options.wrappers[OPTION.get(method, "THRESHOLD")].wrappedWidget()

    def pan(share: float) -> Callable[[int], None]:
        def move(turn: int) -> None:
            view = QgsRectangle(whole)
            view.scale(
                share, whole.center().x(), whole.center().y() + whole.height() * (turn - 3) / 50
            )
            canvas.setExtent(view)

        return move

    def add_sample(turn: int) -> None:
        feature, first = QgsFeature(samples.fields()), next(samples.getFeatures())
        shape = first.geometry()
        shape.translate(200 * (turn + 1), 0)
        feature.setGeometry(shape)
        feature["class"] = first["class"]
        samples.addFeature(feature)

    def set_option(turn: int) -> None:
        option.setValue((turn + 1) / 1000) if method in OPTION else option.setText(f"{90 + turn}")

    return {
        "pan, 1:1": pan(0.06),
        "pan, whole tile": pan(1),
        "sample": add_sample,
        "option": set_option,
    }


def wide_view(dock: Any) -> None:
    wait_for(lambda: dock.workspace.is_idle)
    preview, start = dock.classify.preview, time.perf_counter()
    before = preview.overlay.picture
    dock.workspace.canvas.setExtent(dock.workspace.rasters[0].extent())
    wait_for(lambda: preview.overlay.picture is not before)
    dock.workspace.canvas.viewport().repaint()
    first = time.perf_counter() - start
    wait_for(lambda: dock.workspace.is_idle)
    print(f"first picture {1000 * first:.0f} ms; last {time.perf_counter() - start:.1f} s")


def main(variant: str = "plain") -> None:
    start_qgis()
    given = Inputs("tile", variant)
    window = Window()
    raster = QgsRasterLayer(given.rasters[0], "image")
    samples = QgsVectorLayer(given.labels["TRAINING"], "training")
    QgsProject.instance().addMapLayers([raster, samples])
    samples.startEditing()
    window.mapCanvas().freeze()  # drawing the image is QGIS's own work
    window.mapCanvas().setExtent(raster.extent().buffered(-0.47 * raster.extent().width()))
    plugin = Plugin(window)
    plugin.add_action()
    window.show()
    plugin.action.trigger()
    dock: Any = plugin.dock
    dock.classify.live.setChecked(True)
    wide_view(dock)
    for method in METHODS if variant == "plain" else ():
        dock.workspace.state.set(method=method)
        wait_for(lambda: dock.workspace.is_idle)
        times = [
            f"{name} {latency(dock, act):.0f} ms" for name, act in changes(dock, method).items()
        ]
        print(f"{method}: {'; '.join(times)}")
    samples.rollBack()
    plugin.unload()


if __name__ == "__main__":
    main(*sys.argv[1:])
