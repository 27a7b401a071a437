"""Start QGIS without a window, with Processing and this plugin loaded."""

from __future__ import annotations

import atexit
import functools
import gc
import os
import sys
import tempfile

from qgis.core import QgsApplication, QgsMapLayer
from qgis.PyQt import sip


@functools.cache
def start_qgis() -> None:
    profile = tempfile.TemporaryDirectory(prefix="spectracover-profile-")
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    os.environ["QGIS_CUSTOM_CONFIG_PATH"] = profile.name
    os.environ.setdefault("XDG_RUNTIME_DIR", profile.name)
    application = QgsApplication([os.fsencode(sys.argv[0])], True)
    application.initQgis()
    application.setTranslation("en")  # whatever the system's language

    from processing.core.Processing import Processing

    from spectracover.plugin import Plugin

    Processing.initialize()
    plugin = Plugin()
    plugin.initProcessing()
    atexit.register(_stop, application, plugin, profile)


def _stop(
    application: QgsApplication, plugin: object, profile: tempfile.TemporaryDirectory[str]
) -> None:
    """Being registered also keeps these alive: QGIS crashes if they are collected first."""
    # Layers must go before their providers. QGIS leaks a failed run's traceback, and with it the
    # layers of whoever made the call.
    for each in gc.get_objects():
        if issubclass(type(each), QgsMapLayer) and not sip.isdeleted(each) and sip.ispyowned(each):
            sip.delete(each)
    application.exitQgis()
    profile.cleanup()
