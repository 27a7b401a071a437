"""Start QGIS without a window, with Processing and this plugin loaded."""

from __future__ import annotations

import atexit
import os
import sys
import tempfile

from qgis.core import QgsApplication

_running: list[object] = []  # QGIS crashes if these are collected


def start_qgis() -> None:
    if _running:
        return
    profile = tempfile.TemporaryDirectory(prefix="spectracover-profile-")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QGIS_CUSTOM_CONFIG_PATH"] = profile.name
    os.environ.setdefault("XDG_RUNTIME_DIR", profile.name)
    application = QgsApplication([os.fsencode(sys.argv[0])], True)
    application.initQgis()

    from processing.core.Processing import Processing

    from spectracover.plugin import Plugin

    Processing.initialize()
    plugin = Plugin()
    plugin.initProcessing()
    _running.extend([profile, application, plugin])
    atexit.register(profile.cleanup)
    atexit.register(application.exitQgis)
