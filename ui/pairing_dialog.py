"""Asking which class of the reference each class of a map counts as."""

from __future__ import annotations

import html
from collections.abc import Mapping

from qgis.PyQt.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QTreeWidgetItem, QWidget

from ..core.accuracy.pairing import PairingProposal
from ..core.language import tr
from .widgets import Note, Rows, column, swatch

MOST_SHOWN = 14  # rows before the list scrolls


class PairingDialog(QDialog):
    def __init__(
        self, proposal: PairingProposal, earlier: Mapping[str, str], parent: QWidget
    ) -> None:
        """`earlier` are pairs that the user has confirmed before, which outrank suggestions."""
        super().__init__(parent)
        self.setWindowTitle(tr("Pair the classes"))
        titles = (
            (tr("Class of the map"), tr("Counts as, in the reference"))
            if proposal.of_map
            else (tr("Class of the reference"), tr("Counts as, in the map"))
        )
        self.rows = Rows(*titles)
        self.choices: dict[str, QComboBox] = {}
        for each, suggested in zip(proposal.classes, proposal.suggested):
            item = QTreeWidgetItem(self.rows, [each.name])
            item.setIcon(0, swatch(each.colour))
            item.setToolTip(0, f"<p>{html.escape(each.name)}</p>")
            choice = self.choices[each.name] = _choice(proposal)
            wanted = (earlier.get(each.name), suggested.name if suggested else "", "")
            choice.setCurrentIndex(next(at for at in map(choice.findData, wanted) if at >= 0))
            self.rows.setItemWidget(item, 1, choice)
        note = Note(
            tr(
                "Classes that are paired count as the same. These pairs are suggestions: check "
                "each by what the classes mean, not by what gives the best accuracy."
            )
        )
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        assess = buttons.addButton(tr("Assess"), QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(note, self.rows, buttons, stretch=1))
        assess.setDefault(True)
        lines = min(len(self.choices), MOST_SHOWN) + 6
        self.resize(80 * self.fontMetrics().averageCharWidth(), lines * choice.sizeHint().height())

    @property
    def pairs(self) -> dict[str, str]:
        """By name. It is empty for a class that is paired with none."""
        return {name: choice.currentData() for name, choice in self.choices.items()}


def _choice(proposal: PairingProposal) -> QComboBox:
    choice = QComboBox()
    choice.addItem(tr("None of these"), "")
    for each in proposal.choices:
        choice.addItem(swatch(each.colour), each.name, each.name)
    return choice
