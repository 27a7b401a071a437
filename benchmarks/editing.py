"""The Refine step on a simulated map of a Sentinel-2 tile: from each edit to the picture on screen.

The map's west half is one speckled patch of 60 million pixels, and its east half is fields.
"""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from qgis.core import QgsGeometry, QgsPointXY, QgsProject, QgsRasterLayer, QgsRectangle
from qgis.PyQt.QtCore import Qt

from spectracover.api import edit_map, map_polygons
from spectracover.core.legend import LandClass, Legend, colour_for
from spectracover.core.raster.grid import Grid
from spectracover.core.raster.map_writer import MapWriter
from spectracover.plugin import Plugin
from spectracover.scripts.headless import start_qgis
from spectracover.scripts.window import Window, wait_for

SIDE, FIELD, SPECKLE, REPEATS = 10_980, 61, 0.03, 5
GRID = Grid(SIDE, SIDE, (400_000, 10, 0, 5_000_000, 0, -10), "EPSG:32633")
NAMES = ("Forest", "Water", "Crops", "Grass", "Urban", "Bare")


def write_map(path: Path) -> None:
    legend = Legend(tuple(map(LandClass, range(1, 7), NAMES, colour_for(NAMES))))
    generator = np.random.default_rng(0)
    fields = generator.integers(2, 7, (SIDE // FIELD,) * 2, np.uint8)
    fields[:, : len(fields) // 2] = 1
    writer = MapWriter(path, GRID, legend, {})
    with writer:
        for window in GRID.windows(SIDE, 256):
            codes = fields[np.arange(window.row, window.bottom) // FIELD].repeat(FIELD, axis=1)
            specks = generator.random(window.shape) < SPECKLE
            codes[specks] = generator.integers(1, 7, specks.sum())
            writer.write(window, codes)
        writer.write_legend(any_unclassified=False)


def latency(step: Any, edit: Callable[[int], Any]) -> str:
    """The median and the longest. Each edit is undone before the next."""
    seconds = []
    for turn in range(REPEATS):
        wait_for(lambda: step.workspace.is_idle)
        before, start = step.preview.overlay.picture, time.perf_counter()
        edit(turn)
        wait_for(lambda before=before: step.preview.overlay.picture is not before)  # type: ignore[misc]
        step.workspace.canvas.viewport().repaint()
        seconds.append(time.perf_counter() - start)
        step.undo.trigger()
    return f"{1000 * statistics.median(seconds):.0f} ms ({1000 * max(seconds):.0f})"


def edits(step: Any) -> dict[str, Callable[[int], Any]]:
    canvas = step.workspace.canvas

    def tool(action: Any) -> Any:
        if not action.isChecked():
            action.trigger()
        return canvas.mapTool()

    def click(col: int) -> Callable[[int], None]:
        def act(turn: int) -> None:
            point = QgsPointXY(*map(float, GRID.to_map(col + 0.5, 5400.5 + 37 * turn)))
            tool(step.patch).canvasClicked.emit(point, Qt.MouseButton.LeftButton)

        return act

    def draw(turn: int) -> None:
        circle = QgsGeometry.fromPointXY(canvas.center()).buffer(canvas.extent().height() / 3, 8)
        tool(step.draw).drawn.emit(circle)

    return {"area": draw, "field": click(5600), "huge patch": click(4000)}


def timed(name: str, act: Callable[[], Any]) -> None:
    start = time.perf_counter()
    act()
    print(f"{name}: {time.perf_counter() - start:.1f} s")


def main(folder: Path) -> None:
    start_qgis()
    write_map(path := folder / "map.tif")
    QgsProject.instance().setPresetHomePath(str(folder))
    raster = QgsProject.instance().addMapLayer(QgsRasterLayer(str(path), "map"))
    window = Window()
    window.mapCanvas().freeze()  # drawing the layers is QGIS's own work
    window.mapCanvas().setDestinationCrs(raster.crs())
    plugin = Plugin(window)
    plugin.add_action()
    window.show()
    plugin.action.trigger()
    dock: Any = plugin.dock
    dock.steps.setCurrentIndex(3)
    step = dock.refine
    step.becomes.setEditText("Quarry")
    for smoothing in (None, {"radius": 1, "min_size": 25}):
        step.state.set(smoothing=smoothing)
        for view, share in {"1:1": 0.06, "whole tile": 1}.items():
            extent = QgsRectangle(raster.extent())
            extent.scale(share)
            window.mapCanvas().setExtent(extent)
            times = [f"{name} {latency(step, act)}" for name, act in edits(step).items()]
            print(f"{'smoothed' if smoothing else 'plain'}, {view}: {'; '.join(times)}")
    edits(step)["area"](0)
    wait_for(lambda: step.workspace.is_idle)
    corrections = step.state.layer("corrections")
    timed("editmap", lambda: edit_map(path, corrections, "becomes", output=folder / "edited.tif"))
    timed("mappolygons", lambda: map_polygons(path, min_size=25, output=folder / "patches.gpkg"))
    plugin.unload()
    QgsProject.instance().clear()


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        main(Path(name))
