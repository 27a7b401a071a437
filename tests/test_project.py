"""The shape of the project: its layers, its packages and what it runs without."""

import ast
import configparser
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from helpers import ALL_METHODS, classified, python, read_raster

import spectracover
from spectracover.api import train
from spectracover.scripts.build_zip import ROOT, build, shipped_files

# Each may import only those before it. "core" stands for the files directly in that folder.
LAYERS = [
    *("core", "core.raster", "core.samples", "core.classifiers", "core.features", "core.accuracy"),
    *("core.model", "core.methods", "core.tools", "core.report", "core.operations"),
    *("layers", "qgis_host", "inputs", "api", "algorithms", "ui", "i18n", "plugin"),
]
WITH_QT = {"layers", "qgis_host", "algorithms", "ui", "i18n", "plugin"}
NEVER_IMPORTED = {"spectracover", "pickle", "subprocess", "gc", "PyQt5", "PyQt6", "pandas"}
SOURCES = [p for p in shipped_files() if p.suffix == ".py" and p != ROOT / "__init__.py"]


def layer_of(module):
    return next((each for each in reversed(LAYERS) if f"{module}.".startswith(f"{each}.")), None)


def module_of(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def nodes_of(path, kind):
    return [n for n in ast.walk(ast.parse(path.read_text(encoding="utf-8"))) if isinstance(n, kind)]


def own_imports(path):
    """Lazy and type-only ones too, and the classes that a registry names."""
    package = path.relative_to(ROOT).parts[:-1]
    for node in nodes_of(path, ast.ImportFrom):
        if node.level:
            base = [*package[: len(package) + 1 - node.level], *filter(None, [node.module])]
            yield from (".".join([*base, each.name]) for each in node.names if each.name[0] != "_")
    for call in nodes_of(path, ast.Call):
        if getattr(call.func, "id", "") == "Registry":
            places = (each for each in call.args[0].values if isinstance(each, ast.Constant))
            yield from (f"core.{place.value}" for place in places)


def other_imports(path):
    names = [alias.name for node in nodes_of(path, ast.Import) for alias in node.names]
    names += [node.module for node in nodes_of(path, ast.ImportFrom) if not node.level]
    return {name.partition(".")[0] for name in names}


def test_every_folder_of_the_core_has_its_place_in_the_order():
    folders = {f"core.{path.parent.name}" for path in ROOT.glob("core/*/__init__.py")}
    assert folders == {each for each in LAYERS if each.startswith("core.")}


def test_folders_import_only_from_those_below():
    upward = [
        (module_of(path), target)
        for path in SOURCES
        for target in own_imports(path)
        if LAYERS.index(layer_of(target)) > LAYERS.index(layer_of(module_of(path)))
    ]
    assert upward == []


def test_the_core_and_the_api_import_no_qt_and_nothing_imports_what_is_ruled_out():
    for path in SOURCES:
        qt = set() if layer_of(module_of(path)) in WITH_QT else {"qgis", "processing"}
        gdal = set() if path.name == "gdal_scope.py" else {"osgeo"}
        assert not other_imports(path) & (NEVER_IMPORTED | qt | gdal), path


def test_no_two_classes_share_a_name():
    names = Counter(node.name for path in SOURCES for node in nodes_of(path, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1] == []


def test_the_zip_follows_the_plugin_repository_rules(tmp_path):
    with zipfile.ZipFile(build(tmp_path)) as archive:
        names, metadata = archive.namelist(), configparser.ConfigParser()
        metadata.read_string(archive.read("spectracover/metadata.txt").decode())
    assert "spectracover/LICENSE" in names and all(
        name.startswith("spectracover/") for name in names
    )
    assert not [name for name in names if "/test" in name or name.endswith(".pyc") or "/." in name]
    assert metadata["general"]["version"] == spectracover.__version__


def test_the_plugin_runs_on_a_stock_qgis(scene, installed):
    pytest.importorskip("qgis.core")
    learned = ["randomforest", "supportvectormachine"]
    for method in learned:
        train(scene.image, scene.training, "class", method).save(f"{method}.scmodel")
    given = {name: str(value) for name, value in scene.parameters.items()}
    printed = python(
        f"""
import runpy
runpy.run_path({str(ROOT / "scripts" / "headless.py")!r})["start_qgis"]()
import processing
from qgis.core import QgsApplication
for method in {ALL_METHODS!r}:
    try:
        processing.run("spectracover:" + method, {{**{given!r}, "OUTPUT": method + ".tif"}})
    except Exception as error:
        print(method, error)
        algorithm = QgsApplication.processingRegistry().algorithmById
        assert algorithm("spectracover:" + method).canExecute() == (False, str(error).strip())
for method in {learned!r}:
    processing.run("spectracover:applymodel",
        dict(INPUT={given["INPUT"]!r}, MODEL=method + ".scmodel", OUTPUT=method + ".tif"))
processing.run("spectracover:accuracyassessment", dict(INPUT="mahalanobis.tif",
    REFERENCE={str(scene.reference)!r}, REFERENCE_FIELD="class", OUTPUT_REPORT="report.html"))
""",
        installed,
        blocked=("sklearn", "scipy", "matplotlib", "threadpoolctl"),
    )
    assert [line.split()[0] for line in printed.splitlines()] == learned
    assert all("needs scikit-learn" in line and "install" in line for line in printed.splitlines())
    assert "Error matrix" in Path("report.html").read_text(encoding="utf-8")
    for method in ALL_METHODS:
        assert (
            read_raster(f"{method}.tif") == classified(scene.image, scene.training, method=method)
        ).all()


def test_the_wheel_gives_the_api_without_qgis(scene, installed, tmp_path):
    for path in [*shipped_files(), ROOT / "pyproject.toml"]:  # building litters its folder
        copy = tmp_path / "source" / path.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        copy.write_bytes(path.read_bytes())
    install = [
        "install",
        "-q",
        "--no-index",
        "--no-deps",
        "--no-build-isolation",
        "--target",
        "site",
        "./source",
    ]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    needed = [path.relative_to(ROOT) for path in shipped_files()]
    assert [path for path in needed if not Path("site", "spectracover", path).exists()] == []
    environment = {**installed, "PYTHONPATH": "site"}
    job = f"""
from spectracover.api import assess, train
model = train({str(scene.image)!r}, {str(scene.training)!r}, field="class")
model.classify({str(scene.image)!r}, "map.tif")
print(assess("map.tif", {str(scene.reference)!r}, field="class", report="r.html").sample_count)
"""
    assert python(job, environment, blocked=("qgis",)) == "90\n"
    arrays = """
from spectracover.api import load_model, train
print(load_model(train([[0], [9]], ["a", "b"]).save("m.scmodel")).predict([[8]]))
"""
    assert python(arrays, environment, blocked=("qgis", "osgeo")) == "['b']\n"


def test_the_demo(installed, qgis_started):
    code = f"""
import runpy, sys, spectracover
spectracover.__path__.append({str(ROOT)!r})
sys.argv[1:] = ["."]
runpy.run_module("spectracover.scripts.demo", run_name="__main__")
"""
    printed = python(code, installed)
    assert "simulated" in printed and "Warning" not in printed
    paths = [Path(line.split(None, 1)[1]) for line in printed.splitlines()[-3:]]
    assert len({tuple(colour) for colour in read_raster(paths[1]).reshape(4, -1).T[::7]}) == 6
    assert "of the map is right" in paths[2].read_text(encoding="utf-8")
