"""One job in a QGIS of the given locale. It prints what was shown and what was stored."""

import json
import os
import runpy
import sys
from pathlib import Path

from osgeo import gdal
from qgis.core import QgsApplication, QgsProcessingException, QgsSettings, QgsVectorLayer


def load_plugin(locale):
    from processing.core.Processing import Processing

    import spectracover

    QgsSettings().setValue("locale/overrideFlag", True)
    QgsSettings().setValue("locale/userLocale", locale)
    Processing.initialize()
    window = runpy.run_path(str(Path(__file__).parents[1] / "scripts" / "window.py"))["Window"]()
    plugin = spectracover.classFactory(window)
    plugin.initGui()
    plugin.action.trigger()
    return plugin


def run(algorithm, **parameters):
    import processing

    return processing.run(f"spectracover:{algorithm}", parameters)


def refusal(algorithm, **parameters):
    try:
        run(algorithm, **parameters)
    except QgsProcessingException as error:
        return str(error)


def rows(path):
    features = QgsVectorLayer(path).getFeatures()
    return [{name: str(value) for name, value in f.attributeMap().items()} for f in features]


def work(image, training):
    run("minimumdistance", INPUT=image, TRAINING=training, CLASS_FIELD="class", OUTPUT="map.tif")
    run("samplingdesign", INPUT="map.tif", SAMPLE_SIZE=30, OUTPUT="sample.gpkg")
    given = {"MAP": "map.tif", "REFERENCE_RASTER": "map.tif"}
    run("labelunits", INPUT="sample.gpkg", **given, OUTPUT="labelled.gpkg")
    given = {"INPUT": "map.tif", "REFERENCE": "labelled.gpkg", "REFERENCE_FIELD": "reference"}
    tables = {f"OUTPUT_{name.upper()}": f"{name}.gpkg" for name in ("matrix", "classes", "units")}
    run("accuracyassessment", **given, **tables, OUTPUT_REPORT="r.html", OUTPUT_JSON="carried.json")
    run("accuracyassessment", **given, DESIGN=3, OUTPUT_JSON="counted.json")


def stored():
    algorithms = QgsApplication.processingRegistry().providerById("spectracover").algorithms()
    info = gdal.Info("map.tif", format="json", computeChecksum=True)
    return {
        "ids": {
            a.id(): [a.groupId(), *(p.name() for p in a.parameterDefinitions())] for a in algorithms
        },
        "map": [info["metadata"], info["bands"], info.get("rat")],
        "tables": {path.name: rows(str(path)) for path in Path().glob("*.gpkg")},
    }


def shown(plugin):
    registry = QgsApplication.processingRegistry()
    return {
        "title": registry.algorithmById("spectracover:accuracyassessment").displayName(),
        "error": refusal("samplingdesign", INPUT="map.tif", SAMPLE_SIZE=2, OUTPUT="memory:"),
        "tab": plugin.dock.steps.tabText(1),
        "report": Path("r.html").read_text(encoding="utf-8"),
    }


if __name__ == "__main__":
    locale, image, training = sys.argv[1:]
    application = QgsApplication([], True)
    application.initQgis()
    plugin = load_plugin(locale)
    work(image, training)
    print(json.dumps({"stored": stored(), **shown(plugin)}), flush=True)
    os._exit(0)  # QGIS can crash while Python collects its objects
