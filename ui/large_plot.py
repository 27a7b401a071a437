"""A plot in a window of its own, with a legend, and saved as a picture."""

from __future__ import annotations

from pathlib import Path

from qgis.PyQt.QtCore import QRect, Qt
from qgis.PyQt.QtGui import QImage, QPainter, QPaintEvent
from qgis.PyQt.QtSvg import QSvgGenerator
from qgis.PyQt.QtWidgets import QDialog, QFileDialog, QWidget

from ..core.errors import OutputError
from ..core.language import tr
from ..core.outputs import Outputs
from .plots import Plot
from .state import new_file
from .widgets import button, column, row
from .workspace import Messages

FORMATS = {"PNG (*.png)": ".png", "SVG (*.svg)": ".svg"}
PNG_SCALE = 3  # about 300 dots to the inch


class LargePlot(QDialog):
    """It follows the plot in the dock, so it may stay open while samples are added."""

    def __init__(self, plot: Plot, title: str, messages: Messages) -> None:
        super().__init__(plot)
        self.setWindowTitle(title)
        self.setWindowFlag(Qt.WindowType.WindowMaximizeButtonHint)
        self._messages, self.paper = messages, Paper(plot)
        self.save = button(tr("Save…"), self._save, tr("As PNG or SVG"))
        buttons = row(None, self.save, button(tr("Close"), self.close))
        self.setLayout(column(self.paper, buttons, stretch=0))
        self.resize(820, 540)

    def _save(self) -> None:
        dialog = QFileDialog(self, tr("Save the plot"), "", ";;".join(FORMATS))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.selectFile(str(new_file(self.windowTitle(), ".png").with_suffix("")))
        # The dialog adds the ending itself, so that it asks before replacing that file.
        dialog.setDefaultSuffix("png")
        dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(FORMATS[chosen]))
        if dialog.exec():
            with self._messages.refusals(), Outputs() as outputs:
                self.paper.save(outputs.draft(dialog.selectedFiles()[0], tuple(FORMATS.values())))
        dialog.deleteLater()


class Paper(QWidget):
    def __init__(self, plot: Plot) -> None:
        super().__init__()
        self._plot = plot
        self.setMinimumSize(400, 250)
        plot.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._plot.draw_figure(painter, self.rect())

    def save(self, path: Path) -> None:
        if not (self._save_svg(path) if path.suffix.lower() == ".svg" else self._save_png(path)):
            raise OutputError(tr("Cannot write '{}'.", path.name))

    def _save_png(self, path: Path) -> bool:
        image = QImage(self.size() * PNG_SCALE, QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.scale(PNG_SCALE, PNG_SCALE)
            self._plot.draw_figure(painter, self.rect())
        return image.save(str(path))

    def _save_svg(self, path: Path) -> bool:
        drawing, painter = QSvgGenerator(), QPainter()
        drawing.setFileName(str(path))
        drawing.setViewBox(QRect(self.rect()))
        if not painter.begin(drawing):
            return False
        self._plot.draw_figure(painter, self.rect())
        return painter.end()
