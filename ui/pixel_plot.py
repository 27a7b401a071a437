"""One pixel's spectrum in each view, or its profile through time."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date

import numpy as np
from qgis.PyQt.QtCore import QPointF, Qt, pyqtSignal
from qgis.PyQt.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from qgis.PyQt.QtWidgets import QWidget

from ..core.language import tr
from ..core.report.charts import Axis
from .plots import Sheet
from .view_sources import Trace


class PixelPlot(QWidget):
    picked = pyqtSignal(date)  # a day of the profile was clicked

    def __init__(self) -> None:
        super().__init__()
        self.traces: list[tuple[Trace, str]] = []  # each with its colour; none for the text's
        self.days: list[tuple[date | None, str]] | None = None  # the views', in a profile
        self._across: Axis | None = None

    def show_spectra(self, traces: Sequence[Trace], colours: Sequence[str]) -> None:
        self._show(list(zip(traces, colours)), None, "")

    def show_profile(self, trace: Trace, days: list[tuple[date | None, str]]) -> None:
        self._show([(trace, "")], days, tr("Click a date to see it in the last view."))

    def _show(
        self, traces: list[tuple[Trace, str]], days: list[tuple[date | None, str]] | None, tip: str
    ) -> None:
        """Cloudy dates and bands without a value are left out."""
        kept = [(Trace(*np.array(each)[:, np.isfinite(each.ys)]), ink) for each, ink in traces]
        self.traces, self.days = [pair for pair in kept if len(pair[0].xs)], days
        self.setToolTip(tip)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.traces:
                self._draw(
                    Sheet(painter, self.width(), self.height(), self.palette().text().color())
                )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.days is not None and self.traces and (across := self._across):
            nearest = min(self.traces[0][0].xs, key=lambda x: abs(across.at(x) - event.pos().x()))
            self.picked.emit(date.fromordinal(int(nearest)))

    def _draw(self, sheet: Sheet) -> None:
        painter, marked = sheet.painter, [(d.toordinal(), ink) for d, ink in self.days or () if d]
        xs, ys = np.hstack([trace for trace, _ in self.traces])
        across, up = sheet.axes([*xs, *(x for x, _ in marked)], ys, snug=True)
        self._across = across = across if self.days is None else _in_months(across)
        sheet.draw_axes(across, up)
        for x, ink in marked:
            painter.setPen(QPen(QColor(ink), 2))
            painter.drawLine(QPointF(across.at(x), up.start), QPointF(across.at(x), up.end))
        for trace, ink in self.traces:
            points = QPolygonF([QPointF(across.at(x), up.at(y)) for x, y in zip(*trace)])
            pen = QPen(QColor(ink) if ink else sheet.ink(0.8), 2 if ink else 1)
            painter.setPen(pen)
            painter.drawPolyline(points)
            pen.setWidth(4)
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
            painter.setPen(pen)
            painter.drawPoints(points)


def _in_months(across: Axis) -> Axis:
    """Ticks at the start of each year or, in a short series, of each month."""
    days = [date.fromordinal(x) for x in range(int(across.low), int(across.high) + 1)]
    years = [(day.toordinal(), str(day.year)) for day in days if day.day == day.month == 1]
    months = [(day.toordinal(), f"{day:%Y-%m}") for day in days if day.day == 1]
    ticks = years if len(years) > 1 else months or [(days[0].toordinal(), str(days[0]))]
    return across._replace(ticks=list(ticks))
