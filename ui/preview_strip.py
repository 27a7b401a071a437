"""The preview's controls, which stay in view on every step."""

from __future__ import annotations

from qgis.gui import QgsMapCanvas
from qgis.PyQt.QtCore import QEvent, QObject, Qt
from qgis.PyQt.QtGui import QKeySequence
from qgis.PyQt.QtWidgets import (
    QApplication,
    QCheckBox,
    QLabel,
    QShortcut,
    QSizePolicy,
    QSlider,
    QWidget,
)

from ..core.language import tr
from .preview import Preview, peek
from .widgets import Note, Tools, column, row
from .workspace import Workspace

OPACITY = 70  # percent
PEEK_KEY = Qt.Key.Key_H  # for "hide"; QGIS gives it no other use


class PreviewStrip(QWidget):
    def __init__(self, workspace: Workspace, preview: Preview) -> None:
        super().__init__()
        self._state = workspace.state
        self.live, self.doubt = QCheckBox(tr("Preview")), QCheckBox(tr("Doubt"))
        self.live.setToolTip(tr("Classify the view, and again after every change"))
        self.doubt.setToolTip(
            tr("Instead of the classes, show in yellow where the model hesitates between two")
        )
        self.opacity = QSlider(Qt.Orientation.Horizontal)
        self.opacity.setToolTip(tr("The preview's opacity"))
        self.opacity.setMaximumWidth(4 * self.fontMetrics().height())
        self.opacity.setRange(10, 100)  # at 0, it would seem to be broken
        self.opacity.valueChanged.connect(lambda percent: preview.set_opacity(percent / 100))
        self.opacity.setValue(OPACITY)
        self.fault, self.activity, self.tools = Note(), QLabel(), Tools(16)
        self.activity.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._add_peeking(workspace.canvas)
        controls = row(self.live, self.doubt, self.opacity, self.activity, self.tools, stretch=3)
        self.setLayout(column(self.fault, controls))
        self.layout().setContentsMargins(6, 0, 0, 0)
        self.live.toggled.connect(self._enable)
        self.doubt.toggled.connect(preview.show_doubt)
        preview.activity.connect(self.activity.setText)
        preview.fault.connect(self.fault.say)
        workspace.refreshed.connect(self._enable)
        workspace.suspended.connect(lambda: self.live.setChecked(False))
        self._enable()

    def _add_peeking(self, canvas: QgsMapCanvas) -> None:
        key = PeekKey(self, canvas).key().toString()
        text = tr("Hold this, or the {} key, to see under the preview", key)
        self.peek = self.tools.tool("peek", text, lambda: None)
        eye = self.tools.widgetForAction(self.peek)
        eye.pressed.connect(lambda: peek(canvas, True))
        eye.released.connect(lambda: peek(canvas, False))

    def _enable(self) -> None:
        """While maps are hidden for labelling, a preview would give the answers away."""
        self.live.setEnabled(self._state.get("hidden") is None)
        for control in (self.doubt, self.opacity):
            control.setEnabled(self.live.isChecked())


class PeekKey(QShortcut):
    """As a shortcut it works wherever no text is typed, but Qt does not tell of its release."""

    def __init__(self, parent: QWidget, canvas: QgsMapCanvas) -> None:
        super().__init__(QKeySequence(PEEK_KEY), parent)
        self._canvas = canvas
        self.setContext(Qt.ShortcutContext.ApplicationShortcut)  # the dock may be floating
        self.activated.connect(self._pressed)

    def _pressed(self) -> None:
        peek(self._canvas, True)
        QApplication.instance().installEventFilter(self)  # only now, as it slows every event

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        is_up = event.type() == QEvent.Type.KeyRelease and not event.isAutoRepeat()
        if (is_up and event.key() == PEEK_KEY) or event.type() == QEvent.Type.WindowDeactivate:
            QApplication.instance().removeEventFilter(self)
            peek(self._canvas, False)
        return False
