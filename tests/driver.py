"""Working the dock as a user does: with the mouse, the keyboard and its dialogs."""

from qgis.core import QgsPointXY, QgsProject, QgsRasterLayer, QgsVectorLayer
from qgis.PyQt.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from qgis.PyQt.QtGui import QMouseEvent
from qgis.PyQt.QtTest import QTest
from qgis.PyQt.QtWidgets import (
    QAction,
    QApplication,
    QCheckBox,
    QComboBox,
    QDialogButtonBox,
    QFileDialog,
    QLineEdit,
    QToolButton,
)

from spectracover.scripts.window import wait_for

LEFT, RIGHT, PLAIN = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.KeyboardModifier(0)
Key = Qt.Key


def load(path, name=None):
    kind = QgsRasterLayer if path.suffix.lower() in (".tif", ".vrt") else QgsVectorLayer
    layer = QgsProject.instance().addMapLayer(kind(str(path), name or path.stem), False)
    QgsProject.instance().layerTreeRoot().insertLayer(0, layer)
    return layer


class Driver:
    def __init__(self, iface, plugin):
        self.iface, self.plugin, self.canvas = iface, plugin, iface.mapCanvas()
        self.clicks = 0

    @property
    def dock(self):
        return self.plugin.dock

    @property
    def messages(self):
        return " ".join(item.text() for item in self.iface.messageBar().items())

    def settle(self):
        """Until nothing is at work or about to start."""
        for _ in range(3):
            wait_for(lambda: self.dock is None or self.dock.workspace.is_idle)

    def open(self, step=None):
        self.settle()
        self.click(self.plugin.action)
        self.clicks = 0
        return self.dock if step is None else self.go(step)

    def go(self, number):
        bar = self.dock.steps.tabBar()
        self.click(bar, bar.tabRect(number - 1).center())
        return self.dock.steps.currentWidget().widget()

    def click(self, widget, at=None, wait=True):
        if isinstance(widget, QAction):
            [widget] = [w for w in widget.associatedWidgets() if isinstance(w, QToolButton)]
        if isinstance(widget, QCheckBox):
            at = QPoint(8, widget.height() // 2)
        assert widget.isEnabled() and widget.isVisible()
        QTest.mouseClick(widget, LEFT, PLAIN, widget.rect().center() if at is None else at)
        self.clicks += 1
        if wait:
            self.settle()

    def click_row(self, table, item):
        table.scrollToItem(item)
        self.click(table.viewport(), table.visualItemRect(item).center())

    def click_cell(self, table, row, column):
        self.click(table.viewport(), table.visualItemRect(table.item(row, column)).center())

    def press(self, widget, *keys):
        for key in keys:
            QTest.keyClick(widget, key)
        self.settle()

    def choose(self, combo, text):
        """By the arrow keys."""
        steps = combo.findText(text, Qt.MatchFlag.MatchStartsWith) - combo.currentIndex()
        self.press(combo, *[Key.Key_Down if steps > 0 else Key.Key_Up] * abs(steps))
        assert combo.currentText().startswith(text)

    def answer(self, opener, text, at=None):
        """Click something that opens a dialog, fill in its first box and accept it."""

        def fill():
            dialog = QApplication.activeModalWidget()
            QTimer.singleShot(3000, dialog.reject)  # a failure must not hang the tests
            if callable(text):
                text(dialog)
            elif isinstance(dialog, QFileDialog):
                # Pasted, since typing opens a list of completions that takes the next click.
                dialog.findChild(QLineEdit, "fileNameEdit").setText(text)
            elif combo := dialog.findChild(QComboBox):
                combo.setCurrentText(text)
            else:
                dialog.findChild(QLineEdit).setText(text)
            accept = QDialogButtonBox.ButtonRole.AcceptRole
            box = dialog.findChild(QDialogButtonBox)
            QTest.mouseClick(next(b for b in box.buttons() if box.buttonRole(b) == accept), LEFT)

        self.settle()
        QTimer.singleShot(0, fill)
        self.click(opener, at)

    def pick(self, x, y, *texts):
        """Right-click the map and follow these entries. Gives the entries of the first menu."""
        offered = []

        def follow():
            menu = first = QApplication.activePopupWidget()
            QTimer.singleShot(3000, first.close)
            offered.extend(each.text() for each in menu.actions())
            for text in texts:
                wait_for(menu.isVisible)
                [action] = [each for each in menu.actions() if each.text() == text]
                QTest.mouseClick(menu, LEFT, PLAIN, menu.actionGeometry(action).center())
                menu = action.menu()
            first.close()

        QTimer.singleShot(0, follow)
        self.point_at(x, y, RIGHT)
        return offered

    def look_at(self, layer):
        self.canvas.setDestinationCrs(layer.crs())
        self.canvas.setExtent(layer.extent())
        self.canvas.refresh()
        self.settle()

    def point_at(self, x, y, button=None):
        """Move the mouse to map coordinates, and perhaps click there."""
        at = self.canvas.getCoordinateTransform().transform(QgsPointXY(x, y)).toQPointF().toPoint()
        none = Qt.MouseButton.NoButton
        move = QMouseEvent(QEvent.Type.MouseMove, QPointF(at), none, none, PLAIN)
        QApplication.sendEvent(self.canvas.viewport(), move)
        if button:
            QTest.mouseClick(self.canvas.viewport(), button, PLAIN, at)
        self.settle()
