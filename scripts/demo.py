"""Simulate a scene, classify it and assess the map, all through Processing: `demo.py FOLDER`."""

from __future__ import annotations

import sys
from pathlib import Path

from qgis.core import (
    QgsMapRendererSequentialJob,
    QgsMapSettings,
    QgsProcessingFeedback,
    QgsRasterLayer,
)
from qgis.PyQt.QtCore import QSize

from spectracover.scripts.headless import start_qgis


class PrintedFeedback(QgsProcessingFeedback):
    def pushInfo(self, info: str) -> None:  # noqa: N802
        if not info.startswith("Results:"):
            print(info)

    def pushWarning(self, warning: str) -> None:  # noqa: N802
        print(f"Warning: {warning}")


def draw(raster: str, picture: str) -> None:
    """Save the raster as QGIS shows it."""
    layer, settings = QgsRasterLayer(raster), QgsMapSettings()
    settings.setLayers([layer])
    settings.setExtent(layer.extent())
    settings.setOutputSize(QSize(2 * layer.width(), 2 * layer.height()))
    rendering = QgsMapRendererSequentialJob(settings)
    rendering.start()
    rendering.waitForFinished()
    rendering.renderedImage().save(picture)


def main(folder: Path) -> None:
    start_qgis()
    import processing

    def run(algorithm: str, **parameters: str) -> None:
        print(f"\n== {algorithm}")
        processing.run(f"spectracover:{algorithm}", parameters, feedback=PrintedFeedback())

    names = ("scene.tif", "training.gpkg", "reference.gpkg", "map.tif", "map.png", "report.html")
    scene, training, reference, classes, picture, report = (str(folder / name) for name in names)
    run("examplescene", OUTPUT=scene, OUTPUT_TRAINING=training, OUTPUT_REFERENCE=reference)
    run("maximumlikelihood", INPUT=scene, TRAINING=training, CLASS_FIELD="class", OUTPUT=classes)
    run(
        "accuracyassessment",
        INPUT=classes,
        REFERENCE=reference,
        REFERENCE_FIELD="class",
        OUTPUT_REPORT=report,
    )
    draw(classes, picture)
    print(f"\nMap:     {classes}\nPicture: {picture}\nReport:  {report}")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
