"""QGIS 4 cannot be run here, so the source is checked for what Qt 6 has dropped."""

import ast
import enum
import importlib

import pytest

from spectracover.scripts.build_zip import shipped_files

pytest.importorskip("qgis.core")
GONE = {"exec_", "QVariant", "QRegExp", "QDesktopWidget", "qApp", "setMargin", "MidButton"}


def faults(source):
    tree, names = ast.parse(source), {}
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and (node.module or "").startswith("qgis"):
            module = importlib.import_module(node.module)
            names |= {a.asname or a.name: getattr(module, a.name, None) for a in node.names}
        if isinstance(node, (ast.Import, ast.ImportFrom)) and "PyQt5" in ast.dump(node):
            yield "PyQt5"
    for node in ast.walk(tree):
        name = getattr(node, "attr", None) or getattr(node, "id", None)
        if name in GONE:
            yield name
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name):
            value = getattr(names.get(node.value.id), node.attr, None)
            if isinstance(value, enum.Enum) or (isinstance(value, int) and type(value) is not int):
                yield ast.unparse(node)


def test_the_check_finds_what_qt6_lacks():
    source = "from qgis.PyQt.QtCore import Qt\nQt.Checked, Qt.CheckState.Checked, box.exec_()"
    assert sorted(faults(source)) == ["Qt.Checked", "exec_"]


def test_the_plugin_uses_none_of_it():
    sources = [path for path in shipped_files() if path.suffix == ".py"]
    assert [(p.name, fault) for p in sources for fault in faults(p.read_text("utf-8"))] == []
