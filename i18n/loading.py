"""Following the language of QGIS."""

from __future__ import annotations

from pathlib import Path

from qgis.core import QgsApplication, QgsSettings
from qgis.PyQt.QtCore import QCoreApplication, QTranslator

from ..core.language import set_translator

CONTEXT = "spectracover"


def install() -> QTranslator:
    """Any Spanish or Portuguese locale takes the one catalogue of its language."""
    chosen = QgsSettings().value("locale/overrideFlag", False, bool)
    locale = "" if chosen else QgsApplication.instance().translation()
    language, translator = (locale or QgsApplication.locale())[:2], QTranslator()
    for catalogue in Path(__file__).parent.glob("*.qm"):
        if catalogue.stem.split("_")[1] == language and translator.load(str(catalogue)):
            QCoreApplication.installTranslator(translator)
            set_translator(lambda text: QCoreApplication.translate(CONTEXT, text))
    return translator


def remove(translator: QTranslator) -> None:
    set_translator()
    QCoreApplication.removeTranslator(translator)
