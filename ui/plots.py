"""The signature plot and the scatter plot, painted in the theme's colours."""

from __future__ import annotations

from collections.abc import Collection
from typing import Any, NamedTuple

import numpy as np
from qgis.PyQt.QtCore import QPointF, QRect, QRectF, Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen, QPolygonF
from qgis.PyQt.QtWidgets import QWidget

from ..core.language import tr
from ..core.model.training import TrainingSet
from ..core.report.charts import Axis, axis
from .signatures import Curve

DOTS = 3000  # pixels in the scatter plot, shared among the classes
GAP = 4
Align = Qt.AlignmentFlag


class Sheet(NamedTuple):
    """Where a plot is drawn: in the dock, in a window or in a file."""

    painter: QPainter
    width: int
    height: int
    text: QColor
    is_figure: bool = False  # one to keep, which shows nothing that follows the mouse

    def ink(self, opacity: float = 1) -> QColor:
        return faded(self.text, opacity)

    def axes(self, xs: Any, ys: Any, snug: bool) -> tuple[Axis, Axis]:
        metrics = self.painter.fontMetrics()
        up = axis([ys], self.height - metrics.height() - 2 * GAP, metrics.height() / 2 + GAP)
        left = max(metrics.horizontalAdvance(label) for _, label in up.ticks) + 2 * GAP
        return axis([xs], left, self.width - 5 * GAP, snug), up

    def draw_axes(self, across: Axis, up: Axis) -> None:
        painter, line = self.painter, self.painter.fontMetrics().height()
        crowded = len(up.ticks) * line > up.start - up.end
        for value, label in up.ticks[:: 1 + crowded]:
            y = up.at(value)
            painter.setPen(self.ink(0.15))
            painter.drawLine(QPointF(across.start, y), QPointF(across.end, y))
            painter.setPen(self.ink(0.8))
            box = QRectF(0, y - line / 2, across.start - GAP, line)
            painter.drawText(box, Align.AlignRight | Align.AlignVCenter, label)
        free = -np.inf
        for value, label in across.ticks:
            width = painter.fontMetrics().horizontalAdvance(label) + 2 * GAP
            box = QRectF(min(across.at(value) - width / 2, self.width - width), 0, width, line)
            if box.left() >= free:
                painter.drawText(box.translated(0, up.start + GAP), Align.AlignCenter, label)
                free = box.right()


class Plot(QWidget):
    changed = pyqtSignal()

    def __init__(self) -> None:
        super().__init__()
        self.training: TrainingSet | None = None
        self.stressed: Collection[int] = ()  # positions in the legend; none stresses them all
        self.setMinimumHeight(5 * self.fontMetrics().height())
        self.changed.connect(self.update)

    def show_training(self, training: TrainingSet | None) -> None:
        self.training = training
        self.changed.emit()

    def stress(self, positions: Collection[int]) -> None:
        self.stressed = positions
        self.update()

    def draw(self, sheet: Sheet, training: TrainingSet) -> None:
        raise NotImplementedError

    def titles(self, training: TrainingSet) -> tuple[str, str]:
        """Of the axes: across, then up."""
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            sheet = Sheet(painter, self.width(), self.height(), self.palette().text().color())
            if training := self._begin(sheet, self.palette().base().color()):
                self.draw(sheet, training)

    def draw_figure(self, painter: QPainter, box: QRect) -> None:
        """With a legend and the axes' titles, in black on white whatever the theme."""
        font = QFont(self.font())
        font.setPixelSize(self.fontInfo().pixelSize())  # points would vary with the device
        painter.setFont(font)
        sheet = Sheet(painter, box.width(), box.height(), QColor("black"), is_figure=True)
        if not (training := self._begin(sheet, QColor("white"))):
            return
        margin = painter.fontMetrics().height() + 2 * GAP
        width, height = sheet.width - margin, self._draw_legend(sheet, training) - margin
        across, up = self.titles(training)
        painter.drawText(QRectF(margin, height, width, margin), Align.AlignCenter, across)
        painter.rotate(-90)
        painter.drawText(QRectF(-height, 0, height, margin), Align.AlignCenter, up)
        painter.rotate(90)
        painter.translate(margin, 0)
        self.draw(sheet._replace(width=width, height=height), training)

    def colours(self, sheet: Sheet, training: TrainingSet) -> list[tuple[int, QColor, bool]]:
        """Each class with its colour and whether it is stressed. Those come last, on top."""
        dark, found = sheet.text.lightness() >= 128, []
        for at, each in enumerate(training.samples.legend.classes):
            colour = QColor(each.colour)
            hue, saturation, lightness, _ = colour.getHsl()
            colour.setHsl(hue, saturation, max(lightness, 110) if dark else min(lightness, 170))
            found.append((at, colour, sheet.is_figure or not self.stressed or at in self.stressed))
        return sorted(found, key=lambda entry: entry[2])

    def _begin(self, sheet: Sheet, paper: QColor) -> TrainingSet | None:
        painter, box = sheet.painter, QRect(0, 0, sheet.width, sheet.height)
        painter.fillRect(box, paper)
        painter.setPen(sheet.ink())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.training is None:
            painter.drawText(box, Align.AlignCenter, tr("No samples yet"))
        return self.training

    def _draw_legend(self, sheet: Sheet, training: TrainingSet) -> int:
        """In columns along the foot of the sheet. Gives the height that is left."""
        painter, metrics = sheet.painter, sheet.painter.fontMetrics()
        names, line = training.samples.legend.names, metrics.height() + GAP
        room = sheet.width - 2 * line
        width = min(max(map(metrics.horizontalAdvance, names)) + 2 * line, room)
        columns = min(room // width, len(names))
        left = (sheet.width - columns * width + line) // 2
        top = sheet.height - GAP - line * -(-len(names) // columns)
        for at, colour, _ in self.colours(sheet, training):
            x, y = left + at % columns * width, top + at // columns * line
            painter.fillRect(QRect(x, y + GAP, line - 2 * GAP, line - 2 * GAP), colour)
            painter.drawText(QRect(x + line, y, width - line, line), Align.AlignVCenter, names[at])
        return top


class SignaturePlot(Plot):
    """Each class's mean, with a band of one standard deviation, and the pixel under the cursor."""

    def __init__(self) -> None:
        super().__init__()
        self.curve: Curve
        self._signatures: tuple[np.ndarray, np.ndarray] | None = None  # once they are drawn
        self.cursor_values: np.ndarray | None = None
        self.setToolTip(
            tr("Each class's mean and standard deviation. Dashes: the pixel under the cursor.")
        )

    def show_curve(self, curve: Curve) -> None:
        self.curve, self._signatures = curve, None
        self.changed.emit()

    def show_cursor(self, values: np.ndarray | None) -> None:
        self.cursor_values = values
        self.update()

    def titles(self, training: TrainingSet) -> tuple[str, str]:
        return self.curve.axes

    def draw(self, sheet: Sheet, training: TrainingSet) -> None:
        painter, curve = sheet.painter, self.curve
        means, spreads = self._signatures = self._signatures or curve.signatures(training.samples)
        xs, ticks = curve.xs, list(zip(curve.xs, curve.labels))
        across, up = sheet.axes(list(xs), np.ravel([means - spreads, means + spreads]), snug=True)
        sheet.draw_axes(across._replace(ticks=ticks or _in_nanometres(across)), up)
        order = np.argsort(xs)

        def line(ys: np.ndarray) -> list[QPointF]:
            return [QPointF(across.at(xs[at]), up.at(ys[at])) for at in order]

        for at, colour, stressed in self.colours(sheet, training):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(faded(colour, 0.25 if stressed else 0.08))
            edges = line(means[at] - spreads[at]) + line(means[at] + spreads[at])[::-1]
            painter.drawPolygon(QPolygonF(edges))
            painter.setPen(QPen(colour, 2.2 if stressed else 1))
            _draw_line(painter, line(means[at]))
        if self.cursor_values is not None and not sheet.is_figure:
            painter.setPen(QPen(sheet.ink(), 1.5, Qt.PenStyle.DashLine))
            _draw_line(painter, line(curve.of(self.cursor_values)))


class ScatterPlot(Plot):
    def __init__(self) -> None:
        super().__init__()
        self.bands = 0, 0

    def titles(self, training: TrainingSet) -> tuple[str, str]:
        return training.stack.names[self.bands[0]], training.stack.names[self.bands[1]]

    def draw(self, sheet: Sheet, training: TrainingSet) -> None:
        painter, pixels, size = sheet.painter, training.samples.pixels, training.samples.legend.size
        # The pixels are in random order, so the first of each class are a fair sample.
        shown = [
            pixels.values[np.flatnonzero(pixels.classes == at)[: 1 + DOTS // size]][:, self.bands]
            for at in range(size)
        ]
        every = np.vstack(shown)
        across, up = sheet.axes(every[:, 0], every[:, 1], snug=False)
        sheet.draw_axes(across, up)
        for at, colour, stressed in self.colours(sheet, training):
            pen = QPen(faded(colour, 0.8 if stressed else 0.25), 3)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            dots = [QPointF(across.at(x), up.at(y)) for x, y in shown[at].tolist()]
            painter.drawPoints(QPolygonF(dots))


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


def _in_nanometres(across: Axis) -> list[tuple[float, str]]:
    return [(value, text if at else f"{text} nm") for at, (value, text) in enumerate(across.ticks)]


def _draw_line(painter: QPainter, points: list[QPointF]) -> None:
    """A single band has no line, so it gets a dash."""
    dash = [points[0] - QPointF(20, 0), points[0] + QPointF(20, 0)]
    painter.drawPolyline(QPolygonF(points if len(points) > 1 else dash))
