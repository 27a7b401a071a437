"""The built ZIP in the real QGIS desktop, on a virtual screen."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from spectracover.scripts.build_zip import ROOT
from spectracover.scripts.desktop import desktop_command


@pytest.mark.skipif(not shutil.which("xvfb-run") and "CI" not in os.environ, reason="needs Xvfb")
def test_from_an_image_to_a_report(installed, tmp_path):
    pytest.importorskip("qgis.core")
    environment = {**installed, "QT_QPA_PLATFORM": "xcb", "XDG_RUNTIME_DIR": str(tmp_path)}
    environment |= {"CHECKOUT": str(ROOT), "FOLDER": str(tmp_path)}
    del environment["QGIS_CUSTOM_CONFIG_PATH"]
    screen = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 1366x768x24"]
    qgis = [*desktop_command(tmp_path), "--code", ROOT / "tests" / "desktop_tour.py"]

    def start():
        command = [*screen, "timeout", "120", *qgis]
        done = subprocess.run(command, env=environment, capture_output=True)
        assert Path("found.json").exists(), done.stderr.decode()
        found = json.loads(Path("found.json").read_text())
        assert not found["errors"], "".join(found["errors"])
        assert done.returncode == 0
        return found

    found = start()
    assert found["package"].startswith(installed["QGIS_PLUGINPATH"])
    assert (found["clicks"], found["previewed"]) == (2, True)
    assert (found["size"], found["scrolls"]) == ([1366, 768], [])
    assert found["accuracy"] > 0.7
    assert "Error matrix" in Path(found["report"]).read_text(encoding="utf-8")
    assert (found["unloaded"], found["lost"], found["reloaded"]) == ([], [], "sample")
    assert start() == {"errors": [], "open": True, "imported": True}
    assert start() == {"errors": [], "open": False, "imported": False}
