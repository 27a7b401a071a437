"""Step 3: the method, its preview and the run."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from qgis.core import QgsRasterLayer
from qgis.gui import QgsFileWidget
from qgis.PyQt.QtCore import QFileInfo
from qgis.PyQt.QtWidgets import QApplication, QComboBox, QFileDialog, QWidget

from ..core.classifiers.base import Classifier
from ..core.errors import InputError, SpectracoverError
from ..core.features.derived import PRETRAINED_OPTIONS
from ..core.features.pretrained.step import time_needed
from ..core.features.pretrained.weights import NETWORKS
from ..core.job import Job
from ..core.language import tr
from ..core.methods.training import METHODS, train_on_imagery
from ..core.model.feature_rasters import with_raw_bands
from ..core.model.file import MODEL_SUFFIXES, read_model
from ..core.operations.classify import CHECK_VALUES, MODEL_FILTER
from ..core.options import SEED
from ..core.outputs import Outputs
from .background import AlgorithmWorker, Feedback, algorithm, project_context
from .chosen_method import SAVED, ChosenMethod, dock_spatial_options
from .files import add_on_top, layers_from
from .package_notice import PackageNotice
from .parameter_form import ParameterForm
from .preview import Preview, Trainer
from .preview_strip import PreviewStrip
from .state import State, new_file, work_folder
from .step import DockStep, Progress
from .widgets import Note, ReportButton, button, column, form, row, shrinkable
from .workspace import Workspace


class ClassifyStep(DockStep):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._runner = workspace.worker(AlgorithmWorker)
        self._previewed: tuple[Any, ...] = ()
        self.preview, self.method = Preview(workspace), MethodPicker(self.state)
        self.strip = PreviewStrip(workspace, self.preview)  # the dock shows it on every step
        self.live = self.strip.live
        self.missing, self.progress = PackageNotice(workspace), Progress(self._runner)
        self.method.layout().insertWidget(1, self.missing)
        self.setLayout(column(self.method, None, *self._run_controls()))
        self._runner.busy.connect(self._enable)
        self.missing.found.connect(self._enable)
        self.missing.found.connect(self._update_preview)
        self.live.toggled.connect(self._update_preview)
        workspace.samples_read.connect(self._update_preview)

    def _run_controls(self) -> list[Any]:
        self.output = QgsFileWidget()
        self.output.setStorageMode(QgsFileWidget.StorageMode.SaveFile)
        self.output.setFilter("GeoTIFF (*.tif *.tiff)")
        self.output.fileChanged.connect(
            lambda path: self.state.set_path("output", self._output() if path.strip() else "")
        )
        self.run = button(tr("Classify"), self._run, tr("Map the whole image, in the background"))
        self.save = button(tr("Save model…"), self._save, tr("Keep the model of the last map"))
        self.load = button(tr("Load model…"), self._load, tr("Map with a saved model"))
        self.copy = button(tr("Copy as Python"), self._copy)
        self.report = ReportButton(tr("Open the report of the last run"))
        return [
            form((tr("Map file"), self.output, None)),
            self.hint,
            self.progress,
            row(self.run, self.copy),
            row(self.save, self.load),
            self.report,
        ]

    def refresh(self) -> None:
        self.method.refresh()
        self.missing.check(self.method.id)
        self.report.offer(self._kept("last_report", ".html"))
        if not self.output.lineEdit().hasFocus():
            self.output.setFilePath(self.state.path("output"))
        self.output.setDefaultRoot(str(work_folder()))
        self.output.lineEdit().setPlaceholderText(self._default_output().name)
        self.output.setToolTip(tr("Without a folder, it goes to {}", work_folder()))
        self._enable()
        self._update_preview()

    def _enable(self) -> None:
        lacking, running = self._lacking(), self._runner.is_busy
        self.hint.say(lacking or self._time_needed())
        self.run.setEnabled(not lacking and not running and self.missing.isHidden())
        self.copy.setEnabled(not lacking)
        self.save.setEnabled(bool(self._kept("last_model", MODEL_SUFFIXES[0])))

    def _time_needed(self) -> str:
        imagery, added = self.workspace.imagery, self.method.chosen.pretrained()
        if not (imagery and added):
            return ""
        return time_needed(NETWORKS[added["pretrained_model"]], imagery.grid, Job().threads)

    def _kept(self, key: str, suffix: str) -> str:
        """A file of the last run, unless it is gone. A project must not name one of any kind."""
        path = self.state.path(key)
        return path if path.endswith(suffix) and QFileInfo(path).isFile() else ""

    def _lacking(self) -> str:
        if self.workspace.imagery is None:
            return self.workspace.imagery_fault or tr("First choose the imagery, in step 1.")
        if not self.method.model_path and not self.workspace.class_field:
            return tr("First choose training samples and their class field, in step 2.")
        return self.workspace.area_fault

    def _update_preview(self) -> None:
        workspace, method, wanted = self.workspace, self.method, self.live.isChecked()
        source = method.model_path or workspace.readings
        choice = method.id, method.options.values, self.missing.isHidden()
        subject = (choice, source, workspace.chosen) if wanted else ()
        if subject != self._previewed:
            self._previewed = subject
            try:
                self.preview.start(self._trainer()) if wanted else self.preview.stop()
            except SpectracoverError as error:
                self.preview.stop(str(error))

    def _trainer(self) -> Trainer:
        workspace = self.workspace
        imagery, labels, training = workspace.chosen, workspace.labels, workspace.training
        if imagery and (path := self.method.model_path):
            return lambda job: read_model(path)
        if not (imagery and labels and training):
            raise InputError(workspace.training_fault or tr("The preview waits for samples."))
        if not self.missing.isHidden():
            raise InputError(tr("The method needs a package: see step 3."))
        (method, around), added = self.method.chosen.method(), self.method.chosen.pretrained()
        if isinstance(method, Classifier) and not (around or added):  # the samples are at hand
            return lambda job: with_raw_bands(
                training.fit(method, SEED.default, job), imagery.features(job)
            )
        return lambda job: train_on_imagery(
            method, imagery.features(job, **added), labels, SEED.default, job, around
        )

    def _default_output(self) -> Path:
        return new_file(Path(self.method.model_path).stem or self.method.id, ".tif")

    def _output(self) -> str:
        typed = Path(self.output.filePath().strip() or self._default_output()).expanduser()
        return str(work_folder() / typed) + ("" if typed.suffix else ".tif")

    def _parameters(self) -> dict[str, Any]:
        workspace = self.workspace
        arguments = workspace.imagery_parameters(self.method.id)
        arguments["MODEL"] = self.method.model_path
        if not self.method.model_path:
            arguments |= {
                "TRAINING": self.state.get("training"),
                "CLASS_FIELD": workspace.class_field,
                "GROUP_FIELD": workspace.group_field,
            }
        arguments = {name: value for name, value in arguments.items() if value}
        return {**arguments, **self.method.options.values, "OUTPUT": self._output()}

    def _run(self) -> None:
        parameters = self._parameters()
        stem = Path(parameters["OUTPUT"]).stem
        for name, suffix in (("OUTPUT_MODEL", MODEL_SUFFIXES[0]), ("OUTPUT_REPORT", ".html")):
            if algorithm(self.method.id).parameterDefinition(name):
                parameters[name] = str(new_file(stem, suffix))
        self._runner.start(self.method.id, parameters, self._mapped)

    def _mapped(self, results: dict[str, Any], feedback: Feedback) -> None:
        path = results["OUTPUT"]
        self.live.setChecked(False)  # it would hide the map
        loaded = layers_from(path) or [add_on_top(QgsRasterLayer(path, Path(path).stem))]
        self.state.set(map=loaded[0].id())
        self.state.set_path("last_model", results.get("OUTPUT_MODEL", ""))
        self.state.set_path("last_report", results.get("OUTPUT_REPORT", ""))
        text = tr("The map is ready. Refine it in step 4, or assess it in step 5.")
        if choice := results.get("CHOICE"):
            text += " " + tr("Chosen: {}.", choice)
        self.workspace.messages.report(text, feedback)

    def _copy(self) -> None:
        call = algorithm(self.method.id).asPythonCommand(self._parameters(), project_context())
        QApplication.clipboard().setText(f"import processing\n{call}\n")
        self.workspace.messages.tell(tr("Copied. Paste it into the Python console."))

    def _save(self) -> None:
        path, _ = QFileDialog.getSaveFileName(
            self, tr("Save the model"), str(work_folder()), tr(MODEL_FILTER)
        )
        if path:
            with self.workspace.messages.refusals(), Outputs() as outputs:
                target = (
                    path
                    if Path(path).suffix.lower() in MODEL_SUFFIXES
                    else path + MODEL_SUFFIXES[0]
                )
                shutil.copyfile(self.state.path("last_model"), outputs.draft(target))

    def _load(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self, tr("Load a model"), str(work_folder()), tr(MODEL_FILTER)
        )
        if path:
            self.state.set_path("model", path)
            self.state.set(method=SAVED)


class MethodPicker(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.combo, self.description = shrinkable(QComboBox()), Note()
        for id, method in METHODS.items():
            self.combo.addItem(tr(method.title), id)
        self.combo.setMaxVisibleItems(20)
        self.combo.activated.connect(lambda: self._store(method=self.combo.currentData()))
        self.setLayout(column(form((tr("Method"), self.combo, None)), self.description))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self._add_options({})

    @property
    def model_path(self) -> str:
        """Empty unless a saved model is chosen."""
        return self._state.path("model") if self.id == SAVED else ""

    @property
    def chosen(self) -> ChosenMethod:
        return ChosenMethod(self.id, self.options.values)

    def refresh(self) -> None:
        self.combo.removeItem(self.combo.findData(SAVED))
        if path := self._state.path("model"):
            self.combo.addItem(tr("Saved model: {}", Path(path).name), SAVED)
        stored = ChosenMethod.of(self._state)
        self.combo.setCurrentIndex(self.combo.findData(stored.id))
        if (self.id, self._shown) != stored:
            self.options.hide()
            self.options.deleteLater()
            self._add_options(stored.values)

    def _add_options(self, values: dict[str, Any]) -> None:
        self.id: str = self.combo.currentData()
        self._shown, method = values, METHODS.get(self.id)
        options = (
            (*method.options, *dock_spatial_options(method), *PRETRAINED_OPTIONS)
            if method
            else (CHECK_VALUES,)
        )
        names = [option.name.upper() for option in options]
        self.options: ParameterForm = ParameterForm(algorithm(self.id), names, values)
        self.options.changed.connect(self._store)
        self.layout().addWidget(self.options)
        self.description.say(
            tr(method.description) if method else algorithm(SAVED).shortDescription()
        )

    def _store(self, **choices: Any) -> None:
        self._shown = self.options.values
        self.chosen.store(self._state, **choices)
