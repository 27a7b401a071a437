"""The examples in the developers' guide work as it says: one file and one line each."""

import re
import shutil
from pathlib import Path

from helpers import python

from spectracover.scripts.build_zip import ROOT

EXAMPLE = re.compile(r"```py\n(# (core/\S+)\n.*?)# registry.py: (.*?)\n```", re.S)


def test_a_classifier_a_step_and_an_operation_reach_every_interface(scene, installed, qgis_started):
    shutil.copytree(installed["QGIS_PLUGINPATH"], "plugins")
    examples = EXAMPLE.findall((ROOT / "docs" / "development.md").read_text(encoding="utf-8"))
    assert len(examples) == 3
    for code, name, line in examples:
        path = Path("plugins", "spectracover", name)
        path.write_text(code, encoding="utf-8")
        registry = path.with_name("registry.py")
        registry.write_text(registry.read_text().replace("    {\n", f"    {{\n{line}\n", 1))
    paths = installed["PYTHONPATH"].replace(installed["QGIS_PLUGINPATH"], "plugins")
    code = f"""
import runpy
runpy.run_path({str(ROOT / "scripts" / "headless.py")!r})["start_qgis"]()
import processing
from osgeo import gdal
from spectracover import api
image, labels = {str(scene.image)!r}, {str(scene.training)!r}
means = processing.run("spectracover:localmean", dict(INPUT=image, OUTPUT="TEMPORARY_OUTPUT"))
given = dict(INPUT=means["OUTPUT"], TRAINING=labels, CLASS_FIELD="class", OUTPUT="TEMPORARY_OUTPUT")
made = processing.run("spectracover:cityblock", dict(given, OUTPUT_MODEL="TEMPORARY_OUTPUT"))
api.load_model(made["OUTPUT_MODEL"]).classify(image, "from-raw-bands.tif")
api.city_block(api.local_mean(image, "means.tif"), "api.tif", training=labels, class_field="class")
maps = [gdal.Open(path).ReadAsArray() for path in (made["OUTPUT"], "from-raw-bands.tif", "api.tif")]
print((maps[0] == maps[1]).all(), (maps[0] == maps[2]).all(), (maps[0][:, :28] == 1).mean() > 0.9)
"""
    assert python(code, installed | {"PYTHONPATH": paths}) == "True True True\n"
