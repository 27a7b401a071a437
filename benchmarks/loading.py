"""What loading the plugin adds to the start of QGIS, once Processing is up."""

from __future__ import annotations

import statistics
import subprocess
import sys

LOAD = """
import time
from qgis.core import QgsApplication
application = QgsApplication([], True)
application.initQgis()
import qgis.gui, qgis.utils
from processing.core.Processing import Processing
Processing.initialize()
start = time.perf_counter()
import spectracover
plugin = spectracover.classFactory(None)
plugin.initProcessing()
print(time.perf_counter() - start, flush=True)
plugin.unload()
"""


def load_once() -> float:
    command = ["env", "-u", "PYTHONDONTWRITEBYTECODE", "QT_QPA_PLATFORM=offscreen", sys.executable]
    return float(subprocess.run([*command, "-c", LOAD], capture_output=True, check=False).stdout)


if __name__ == "__main__":
    print(f"{1000 * statistics.median(load_once() for _ in range(7)):.0f} ms")
