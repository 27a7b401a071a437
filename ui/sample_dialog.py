"""Asking how to draw a reference sample, with its size and precision in view."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from qgis.PyQt.QtWidgets import QCheckBox, QWidget

from .. import layers
from ..core.accuracy import sampling
from ..core.errors import SpectracoverError
from ..core.job import Job
from ..core.language import tr
from ..core.options import Choice
from ..core.raster.bands import Band
from ..core.raster.class_map import single_band
from ..core.raster.zoning import Zoning
from .background import CoreWorker, algorithm
from .parameter_form import ParameterForm
from .state import State
from .widgets import Note, Question, column

# Training samples are not avoided: the intervals would have to allow for anything there.
OPTIONS = {
    each.name.upper(): each for each in sampling.SAMPLING_OPTIONS if each != sampling.CLEARANCE
}


def chosen_zoning(state: State) -> Callable[[Band], Zoning | None]:
    """The dock's zones, for any thread to read."""
    if (layer := state.layer("zones")) is None:
        return lambda band: None
    read, field = layers.snapshot(layer), state.field("zone_field", "zones")
    return lambda band: Zoning(read(), field, band)


class SampleDialog(Question):
    def __init__(self, parent: QWidget, state: State, planner: CoreWorker) -> None:
        self._band = single_band(layers.bands_of(state.layer("map")))
        options = ParameterForm(algorithm("samplingdesign"), OPTIONS, state.get("sampling", {}))
        by_zone = QCheckBox(tr("Give each zone points of its own"))
        top_up = QCheckBox(tr("Top up the reference sample, and keep its labels"))
        outlook = Note()
        parts = column(options, by_zone, top_up, None, outlook)
        super().__init__(parent, tr("Draw a reference sample"), parts)
        self.options, self.by_zone, self.top_up, self.outlook = options, by_zone, top_up, outlook
        self._state, self._planner = state, planner
        self.setMinimumWidth(90 * self.fontMetrics().averageCharWidth())
        outlook.setStyleSheet("font-weight: bold")
        outlook.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        by_zone.setEnabled(state.layer("zones") is not None)
        by_zone.setChecked(by_zone.isEnabled())
        top_up.setEnabled(bool(state.field("reference_field", "reference")))
        for signal in (options.changed, by_zone.toggled, top_up.toggled):
            signal.connect(self._plan)
        self.finished.connect(planner.stop)
        self._plan()

    @property
    def parameters(self) -> dict[str, Any]:
        """For the algorithm, but for its output."""
        state, given = self._state, {"INPUT": self._state.get("map"), **self.options.values}
        if self.by_zone.isChecked():
            given |= {"ZONES": state.get("zones"), "ZONE_FIELD": state.field("zone_field", "zones")}
        if self.top_up.isChecked():
            given["TOP_UP"] = state.get("reference")
        return given

    def _plan(self) -> None:
        options = {}
        for name, value in self.options.values.items():
            option = OPTIONS[name]
            options[option.name] = option.choices[value] if isinstance(option, Choice) else value
        band, state = self._band, self._state
        zoning = chosen_zoning(state) if self.by_zone.isChecked() else lambda band: None
        earlier = layers.snapshot(state.layer("reference")) if self.top_up.isChecked() else None

        def work(job: Job) -> str:
            try:
                return sampling.SamplePlan(
                    band, None, job, zoning(band), (), earlier and earlier(), **options
                ).outlook
            except SpectracoverError as error:  # such as a class name that is still being typed
                return str(error)

        self.outlook.say(tr("Working out the number of points…"))
        self._planner.start(work, self.outlook.say)
