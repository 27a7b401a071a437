"""On Windows, the default integer of NumPy 1 has 32 bits: too few for a mosaic's pixels."""

import ast

import numpy as np

from spectracover.core.raster.grid import Window
from spectracover.scripts.build_zip import shipped_files


def narrow_integers(source):
    """Calls that ask NumPy for its default integer."""
    for call in (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)):
        name = ast.unparse(call.func)
        types = [each.value for each in call.keywords if each.arg == "dtype"]
        if name.startswith("np.") or name.endswith((".astype", ".view")):
            types += call.args
        if {"int", "'int'", "np.int_"} & set(map(ast.unparse, types)):
            yield ast.unparse(call)


def test_the_check_finds_default_integers():
    narrow = ["a.astype(int)", "np.zeros(3, int)", "a.sum(dtype=int)"]
    source = "\n".join([*narrow, "a.astype(np.int64)", "isinstance(a, int)"])
    assert list(narrow_integers(source)) == narrow


def test_the_plugin_asks_for_none():
    sources = [path for path in shipped_files() if path.suffix == ".py"]
    assert [(p.name, each) for p in sources for each in narrow_integers(p.read_text("utf-8"))] == []


def test_pixels_of_a_mosaic_have_ids_beyond_32_bits():
    ids = Window(70_000, 80_000, 10, 10).ids(np.int32([0, 23]), 100_000)
    assert ids.tolist() == [8_000_070_000, 8_000_270_003]
