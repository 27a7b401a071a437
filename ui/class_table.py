"""The tree of groups, classes and samples."""

from __future__ import annotations

import html
from collections.abc import Mapping, Sequence

from qgis.PyQt.QtCore import QSignalBlocker, Qt
from qgis.PyQt.QtGui import QResizeEvent
from qgis.PyQt.QtWidgets import QHeaderView, QTreeWidgetItem

from ..core.language import tr
from ..core.legend import Label, LandClass
from ..core.methods.cross_validation import HeldOut
from ..core.samples.feature_labels import ListedClass
from .held_out import Scores
from .widgets import Rows, icon, swatch

ID = Qt.ItemDataRole.UserRole
NAME, SAMPLES, PIXELS, CODE, ACCURACY, RIVAL = range(6)
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
SAMPLES_SHOWN = 2000  # of one class; the doubtful ones come first
NAME_LETTERS = 18  # the room that a class's name gets before its rival's gets any
FEW_CLASSES = 20  # with more, groups start closed
NOTABLE = 0.01  # a smaller confusion is not named


class ClassTable(Rows):
    def __init__(self) -> None:
        super().__init__(tr("Class"), tr("No."), tr("Pixels"), tr("Code"), tr("Right"), "→")
        self.setRootIsDecorated(True)
        self.setIndentation(self.fontMetrics().height() * 3 // 4)
        self.header().moveSection(CODE, SAMPLES)
        self.header().setMinimumSectionSize(1)
        self.header().setSectionResizeMode(RIVAL, QHeaderView.ResizeMode.Fixed)
        self.headerItem().setToolTip(SAMPLES, tr("The number of samples"))
        self.headerItem().setToolTip(ACCURACY, tr("Mapped rightly while held out of training"))
        self.headerItem().setToolTip(RIVAL, tr("What it is most often mistaken for"))
        self.classes: Sequence[ListedClass] = []
        self.class_rows: list[QTreeWidgetItem] = []  # for each of them
        self._group_rows: dict[LandClass, QTreeWidgetItem] = {}
        self._pixels: Mapping[int, int] | None = None
        self._doubts: Mapping[int, str] = {}
        self._scores = Scores()
        self._awaited: Label = None
        self._warning = icon("warning")
        self.itemExpanded.connect(self._list_samples)

    @property
    def chosen(self) -> ListedClass | None:
        item = self.currentItem()
        return self._class_of(item if self.chosen_sample is None else item.parent())

    @property
    def chosen_group(self) -> LandClass | None:
        """Only if its own row is selected."""
        item = self.currentItem()
        return next((group for group, own in self._group_rows.items() if own is item), None)

    @property
    def chosen_sample(self) -> int | None:
        item = self.currentItem()
        return None if item is None else item.data(NAME, ID)

    @property
    def selected(self) -> list[ListedClass]:
        """The chosen class, or those of the chosen group."""
        if group := self.chosen_group:
            return [each for each in self.classes if each.group == group]
        return [self.chosen] if self.chosen else []

    @property
    def verdict(self) -> str:
        """The held-out figures of the selected row, in words."""
        row = self.chosen_group or self.chosen
        scores = self._scores.groups if self.chosen_group else self._scores.classes
        return _verdict(row.name, scores[row.code]) if row and row.code in scores else ""

    def choose_next(self, which: ListedClass) -> None:
        """Select this class once it is listed."""
        self._awaited = which.key

    def fill(
        self,
        classes: Sequence[ListedClass],
        pixels: Mapping[int, int] | None,
        doubts: Mapping[int, str],
    ) -> None:
        """`pixels`, if they are known, and the classes that samples look like are by feature id."""
        opened = {e.key for e, item in zip(self.classes, self.class_rows) if item.isExpanded()}
        was_open = {each.name: item.isExpanded() for each, item in self._group_rows.items()}
        # A group is found again by its first class, since its name or code may have changed.
        key = next((each.key for each in self.selected), None)
        sample, on_group = self.chosen_sample, self.chosen_group is not None
        if self._awaited in (each.key for each in classes):
            key, sample, on_group, self._awaited = self._awaited, None, False, None
        scrolled = self.verticalScrollBar().value()
        with QSignalBlocker(self):
            self.clear()
            self.classes, self._pixels, self._doubts = classes, pixels, doubts
            self._add_rows()
            for group, item in self._group_rows.items():
                item.setExpanded(was_open.get(group.name, len(classes) <= FEW_CLASSES))
            for each, item in zip(classes, self.class_rows):
                if each.key in opened:
                    self._list_samples(item)
                    item.setExpanded(True)
            if classes:
                at = next((at for at, each in enumerate(classes) if each.key == key), 0)
                self._select(self.class_rows[at], sample, on_group)
        self.show_scores(self._scores)
        self.verticalScrollBar().setValue(scrolled)
        if self.currentItem() is not None and not scrolled:
            self.scrollToItem(self.currentItem())

    def show_scores(self, scores: Scores) -> None:
        self._scores = scores
        for each, item in zip(self.classes, self.class_rows):
            _show_score(item, scores.classes.get(each.code), scores.method)
        for group, item in self._group_rows.items():
            _show_score(item, scores.groups.get(group.code), scores.method)
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        numbers = sum(map(self.columnWidth, (SAMPLES, PIXELS, CODE, ACCURACY)))
        names, metrics = self.viewport().width() - numbers, self.fontMetrics()
        spare = min(names - NAME_LETTERS * metrics.averageCharWidth(), names // 2)
        self.setColumnWidth(RIVAL, max(spare, metrics.height() + 6))

    def _select(self, item: QTreeWidgetItem, sample: int | None, on_group: bool) -> None:
        if on_group and item.parent() is not None:
            self.setCurrentItem(item.parent())
        else:
            children = map(item.child, range(item.childCount()))
            self.setCurrentItem(next((c for c in children if c.data(NAME, ID) == sample), item))

    def _class_of(self, item: QTreeWidgetItem | None) -> ListedClass | None:
        return next((e for e, own in zip(self.classes, self.class_rows) if own is item), None)

    def _add_rows(self) -> None:
        """Groups and the classes without one stand in the order of their codes."""
        self._group_rows, rows = {}, {}
        for each in sorted(self.classes, key=lambda each: (each.group or each).code):
            if each.group and each.group not in self._group_rows:
                ids = [
                    id for other in self.classes if other.group == each.group for id in other.ids
                ]
                self._group_rows[each.group] = self._class_item(self, each.group, ids)
            parent = self._group_rows[each.group] if each.group else self
            rows[each.code] = item = self._class_item(parent, each.land_class, each.ids)
            if each.ids:
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        self.class_rows = [rows[each.code] for each in self.classes]
        bold = self.font()
        bold.setBold(True)
        for item in self._group_rows.values():
            item.setFont(NAME, bold)

    def _class_item(self, parent: object, each: LandClass, ids: Sequence[int]) -> QTreeWidgetItem:
        item = self._item(parent, each.name, f"{len(ids):,}", ids)
        item.setIcon(NAME, swatch(each.colour))
        item.setText(CODE, str(each.code))
        if doubtful := sum(id in self._doubts for id in ids):
            item.setIcon(SAMPLES, self._warning)
            item.setToolTip(SAMPLES, tr("Samples that look like another class: {}", doubtful))
        return item

    def _list_samples(self, item: QTreeWidgetItem) -> None:
        each = self._class_of(item)
        ids = each.ids if each and not item.childCount() else []
        order = sorted(ids, key=lambda id: (id not in self._doubts, id < 0, abs(id)))
        for id in order[:SAMPLES_SHOWN]:
            title = tr("sample {}", id) if id >= 0 else tr("new")
            if id in self._doubts:
                title = tr("{}: looks like {}", id if id >= 0 else title, self._doubts[id])
            child = self._item(item, title, "", [id])
            child.setData(NAME, ID, id)
            if id in self._doubts:
                child.setIcon(NAME, self._warning)

    def _item(self, parent: object, title: str, count: str, ids: Sequence[int]) -> QTreeWidgetItem:
        known = self._pixels
        pixels = "" if known is None else f"{sum(known.get(id, 0) for id in ids):,}"
        item = QTreeWidgetItem(parent, [title, count, pixels])
        item.setToolTip(NAME, f"<p>{html.escape(title)}</p>")
        for at in (SAMPLES, PIXELS, CODE, ACCURACY):
            item.setTextAlignment(at, RIGHT)
        return item


def _verdict(name: str, score: HeldOut) -> str:
    if score.mistaken_for is None or score.mistaken_share < NOTABLE:
        return tr("{}: {:.0%} right when held out.", name, score.accuracy)
    facts = name, score.accuracy, score.mistaken_share, score.mistaken_for.name
    return tr("{}: {:.0%} right when held out, {:.0%} taken for {}.", *facts)


def _show_score(item: QTreeWidgetItem, score: HeldOut | None, method: str) -> None:
    text, rival, notes = "", None, []
    if score:
        text = f"{score.accuracy:.0%}" + ("?" if score.flattered else "")
        rival = score.mistaken_for if score.mistaken_share >= NOTABLE else None
        notes = [
            _verdict(item.text(0), score),
            tr("Method: {}, without context or smoothing.", tr(method)),
        ]
        if score.flattered:
            notes.append(tr("Its samples are all in one place, which flatters this figure."))
    item.setText(ACCURACY, text)
    item.setText(RIVAL, rival.name if rival else "")
    item.setData(RIVAL, Qt.ItemDataRole.DecorationRole, swatch(rival.colour) if rival else None)
    for at in (ACCURACY, RIVAL):
        item.setToolTip(at, "".join(f"<p>{html.escape(note)}</p>" for note in notes))
