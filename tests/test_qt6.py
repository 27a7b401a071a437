"""QGIS 4 cannot be run here, so the source is checked against PyQt6 itself."""

import ast
import enum
import importlib
import importlib.util
import json
import re
import subprocess
import sys

import pytest

from spectracover.scripts.build_zip import shipped_files

pytest.importorskip("qgis.core")
MODULES = ("QtCore", "QtGui", "QtWidgets", "QtSvg", "QtNetwork")
SHIM = {"QtWidgets": ("QAction", "QActionGroup", "QShortcut")}  # QGIS 4 restores these from QtGui
# Qt 5 and Qt 6 cannot share a process. This prints every dotted name down to enums' members.
LIST_NAMES = """
import enum, importlib, json, sys
def names(owner, path, depth):
    members = owner.__members__ if isinstance(owner, enum.EnumMeta) else ()
    for name in {*dir(owner), *members}:
        if not name.startswith("_"):
            yield f"{path}.{name}"
            if depth and isinstance(value := getattr(owner, name, None), type):
                yield from names(value, f"{path}.{name}", depth - 1)
modules = {each: importlib.import_module(f"{sys.argv[1]}.{each}") for each in sys.argv[2:]}
print(json.dumps([name for path, module in modules.items() for name in names(module, path, 2)]))
"""


def names_in(binding):
    if not importlib.util.find_spec(binding):
        pytest.skip(f"{binding} is not installed")
    command = [sys.executable, "-c", LIST_NAMES, binding, *MODULES]
    return set(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


@pytest.fixture(scope="module")
def qt6():
    """Its dotted names, and the methods of Qt 5 that none of its classes has."""
    old, new = names_in("PyQt5"), names_in("PyQt6")
    for module, restored in SHIM.items():
        moved = [name for name in new if name.split(".")[1] in restored]
        new |= {name.replace("QtGui", module) for name in moved}
    before, after = ({name.rpartition(".")[2] for name in each} for each in (old, new))
    after.add("setLayers")  # QGIS has methods of this name too
    return new, {name for name in before - after if re.fullmatch(r"[a-z]+([A-Z]\w*|_)", name)}


def sources():
    return [
        (path.name, path.read_text("utf-8")) for path in shipped_files() if path.suffix == ".py"
    ]


def dotted(node, known):
    """The full name of an imported name, or of a chain of attributes that starts at one."""
    if isinstance(node, ast.Attribute):
        return (owner := dotted(node.value, known)) and f"{owner}.{node.attr}"
    return known.get(getattr(node, "id", None))


def used_names(source):
    """Everything that the source takes from QGIS and Qt, also through `Key = Qt.Key`."""
    nodes, known = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith(("qgis", "PyQt")):
            known |= {each.asname or each.name: f"{node.module}.{each.name}" for each in node.names}
    for node in nodes:
        if isinstance(node, ast.Assign) and (name := dotted(node.value, known)):
            known |= {each.id: name for each in node.targets if isinstance(each, ast.Name)}
    return {*known.values(), *filter(None, (dotted(node, known) for node in nodes))}


def is_unscoped(name):
    """QGIS's own enums, which need their scope under Qt 6 as Qt's do."""
    parts = name.split(".")
    if len(parts) != 4:
        return False
    value = getattr(getattr(importlib.import_module(".".join(parts[:2])), parts[2]), parts[3])
    return isinstance(value, enum.Enum) or (isinstance(value, int) and type(value) is not int)


def faults(source, names, dropped):
    for name in used_names(source):
        inner = name.removeprefix("qgis.PyQt.")
        if inner == name:
            if name.startswith("PyQt") or is_unscoped(name):
                yield name
        elif (
            inner not in {*MODULES, *names} and not inner.startswith("sip")
        ) or "QVariant" in name:
            yield inner
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", None) in dropped:
            yield node.func.attr


def test_the_check_finds_what_qt6_lacks(qt6):
    source = """
from qgis.core import QgsFeatureRequest
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtWidgets import QAction, QUndoCommand
Button = Qt.MouseButton
Qt.Checked, Qt.CheckState.Checked, box.exec_(), Button.MidButton, QgsFeatureRequest.NoGeometry
"""
    assert sorted(faults(source, *qt6)) == [
        "QtCore.Qt.Checked",
        "QtCore.Qt.MouseButton.MidButton",
        "QtWidgets.QUndoCommand",
        "exec_",
        "qgis.core.QgsFeatureRequest.NoGeometry",
    ]


def test_the_plugin_uses_none_of_it(qt6):
    assert [(name, fault) for name, text in sources() for fault in faults(text, *qt6)] == []
