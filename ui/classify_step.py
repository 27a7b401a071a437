"""Step 3: the method, its preview and the run."""

from __future__ import annotations

import shutil
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessing, QgsProject, QgsRasterLayer
from qgis.gui import QgsFileWidget, QgsOpacityWidget
from qgis.PyQt.QtWidgets import QApplication, QCheckBox, QComboBox, QFileDialog, QWidget

from ..algorithms.reader import ParameterReader
from ..core.classifiers.base import Classifier
from ..core.errors import InputError, SpectracoverError
from ..core.features.options import OBJECTS
from ..core.language import tr
from ..core.methods.training import METHODS, Method, Surroundings, spatial_options, train_on_imagery
from ..core.model.file import MODEL_SUFFIXES, read_model
from ..core.operations.classify import CHECK_VALUES, MODEL_FILTER
from ..core.options import SEED, Option
from ..core.outputs import Outputs
from .background import AlgorithmWorker, Feedback, algorithm, project_context
from .files import add_on_top, layers_from
from .parameter_form import ParameterForm
from .preview import Preview, Trainer
from .state import State, new_file, work_folder
from .step import DockStep, Progress
from .widgets import Note, ReportButton, button, column, form, row, shrinkable
from .workspace import Workspace

OPACITY = 0.7


class ClassifyStep(DockStep):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._runner = workspace.worker(AlgorithmWorker)
        self._last_model = ""
        self._previewed: tuple[Any, ...] = ()
        self.preview, self.method = Preview(workspace), MethodPicker(self.state)
        self.status, self.progress = Note(), Progress(self._runner)
        self.setLayout(column(self.method, None, *self._preview_controls(), *self._run_controls()))
        self._runner.busy.connect(self._enable)
        workspace.samples_read.connect(self._update_preview)
        workspace.suspended.connect(lambda: self.live.setChecked(False))
        QgsProject.instance().cleared.connect(self._forget_run)

    def _preview_controls(self) -> list[Any]:
        self.live, self.opacity = QCheckBox(tr("Live preview")), QgsOpacityWidget()
        self.live.setToolTip(tr("Classify the view, and again after every change"))
        self.live.toggled.connect(self._update_preview)
        self.opacity.opacityChanged.connect(self.preview.set_opacity)
        self.opacity.setOpacity(OPACITY)
        self.preview.status.connect(self.status.say)
        return [self.status, row(self.live, self.opacity, stretch=1)]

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
        if not self.output.lineEdit().hasFocus():
            self.output.setFilePath(self.state.path("output"))
        self.output.setDefaultRoot(str(work_folder()))
        self.output.lineEdit().setPlaceholderText(self._default_output().name)
        self.output.setToolTip(tr("Without a folder, it goes to {}", work_folder()))
        self._enable()
        self._update_preview()

    def _enable(self) -> None:
        lacking, running = self._lacking(), self._runner.is_busy
        self.hint.say(lacking)
        self.run.setEnabled(not lacking and not running)
        self.copy.setEnabled(not lacking)
        self.save.setEnabled(bool(self._last_model))

    def _lacking(self) -> str:
        if self.workspace.imagery is None:
            return self.workspace.imagery_fault or tr("First choose the imagery, in step 1.")
        if not self.method.model_path and not self.workspace.class_field:
            return tr("First choose training samples and their class field, in step 2.")
        return ""

    def _update_preview(self) -> None:
        workspace, method, wanted = self.workspace, self.method, self.live.isChecked()
        self.opacity.setEnabled(wanted)
        source = method.model_path or workspace.readings
        subject = (method.id, method.options.values, source, workspace.imagery) if wanted else ()
        if subject != self._previewed:
            self._previewed = subject
            try:
                self.preview.start(self._trainer()) if wanted else self.preview.stop()
            except SpectracoverError as error:
                self.preview.stop(str(error))

    def _trainer(self) -> Trainer:
        workspace = self.workspace
        imagery, labels, training = workspace.imagery, workspace.labels, workspace.training
        if imagery and (path := self.method.model_path):
            return lambda job: read_model(path)
        if not (imagery and labels and training):
            raise InputError(workspace.training_fault or tr("The preview waits for samples."))
        method, around = self.method.method()
        if isinstance(method, Classifier) and not around:  # the samples are at hand
            return lambda job: training.fit(method, SEED.default, job)
        return lambda job: train_on_imagery(method, imagery, labels, SEED.default, job, around)

    def _default_output(self) -> Path:
        return new_file(Path(self.method.model_path).stem or self.method.id, ".tif")

    def _output(self) -> str:
        typed = Path(self.output.filePath().strip() or self._default_output()).expanduser()
        return str(work_folder() / typed) + ("" if typed.suffix else ".tif")

    def _parameters(self) -> dict[str, Any]:
        workspace = self.workspace
        first, *others = (layer.id() for layer in workspace.rasters)
        arguments = {"INPUT": first, "EXTRA_INPUTS": others, "MODEL": self.method.model_path}
        if workspace.imagery != workspace.all_bands:
            arguments["BANDS"] = ",".join(str(at + 1) for at, on in workspace.band_order if on)
        if not self.method.model_path:
            arguments |= {
                "TRAINING": self.state.get("training"),
                "CLASS_FIELD": workspace.class_field,
            }
        arguments = {name: value for name, value in arguments.items() if value}
        return {**arguments, **self.method.options.values, "OUTPUT": self._output()}

    def _run(self) -> None:
        parameters = self._parameters()
        if not self.method.model_path:
            parameters["OUTPUT_MODEL"] = QgsProcessing.TEMPORARY_OUTPUT
        if algorithm(self.method.id).parameterDefinition("OUTPUT_REPORT"):
            parameters["OUTPUT_REPORT"] = str(new_file(Path(parameters["OUTPUT"]).stem, ".html"))
        self._runner.start(self.method.id, parameters, self._mapped)

    def _mapped(self, results: dict[str, Any], feedback: Feedback) -> None:
        path, self._last_model = results["OUTPUT"], results.get("OUTPUT_MODEL", "")
        self.live.setChecked(False)  # it would hide the map
        loaded = layers_from(path) or [add_on_top(QgsRasterLayer(path, Path(path).stem))]
        self.state.set(map=loaded[0].id())
        self.report.offer(results.get("OUTPUT_REPORT"))
        text = tr("The map is ready. Refine it in step 4, or assess it in step 5.")
        if choice := results.get("CHOICE"):
            text += " " + tr("Chosen: {}.", choice)
        self.workspace.messages.report(text, feedback)

    def _forget_run(self) -> None:
        self._last_model = ""
        self.report.offer(None)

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
                shutil.copyfile(self._last_model, outputs.draft(target))

    def _load(self) -> None:
        path, _ = QFileDialog.getOpenFileName(
            self, tr("Load a model"), str(work_folder()), tr(MODEL_FILTER)
        )
        if path:
            self.state.set_path("model", path)
            self.state.set(method=SAVED)


SAVED = "applymodel"


class MethodPicker(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.combo, self.description = shrinkable(QComboBox()), Note()
        for id, method in METHODS.items():
            self.combo.addItem(tr(method.title), id)
        self.combo.setMaxVisibleItems(20)
        self.combo.activated.connect(lambda: state.set(method=self.combo.currentData()))
        self.setLayout(column(form((tr("Method"), self.combo, None)), self.description))
        self.layout().setContentsMargins(0, 0, 0, 0)
        self._add_options({})

    @property
    def model_path(self) -> str:
        """Empty unless a saved model is chosen."""
        return self._state.path("model") if self.id == SAVED else ""

    def method(self) -> tuple[Method, Surroundings]:
        kind = METHODS[self.id]
        arguments = ParameterReader(algorithm(self.id), self.options.values, project_context())
        around = Surroundings(**arguments.options(_spatial(kind)))
        return kind(**arguments.options(kind.options)), around

    def refresh(self) -> None:
        self.combo.removeItem(self.combo.findData(SAVED))
        if path := self._state.path("model"):
            self.combo.addItem(tr("Saved model: {}", Path(path).name), SAVED)
        self.combo.setCurrentIndex(max(self.combo.findData(self._state.get("method")), 0))
        stored = self._state.get("options", {}).get(self.combo.currentData(), {})
        if (self.id, self._shown) != (self.combo.currentData(), stored):
            self.options.hide()
            self.options.deleteLater()
            self._add_options(stored)

    def _add_options(self, values: dict[str, Any]) -> None:
        self.id: str = self.combo.currentData()
        self._shown, method = values, METHODS.get(self.id)
        options = (*method.options, *_spatial(method)) if method else (CHECK_VALUES,)
        names = [option.name.upper() for option in options]
        self.options: ParameterForm = ParameterForm(algorithm(self.id), names, values)
        self.options.changed.connect(self._store)
        self.layout().addWidget(self.options)
        self.description.say(
            tr(method.description) if method else algorithm(SAVED).shortDescription()
        )

    def _store(self) -> None:
        self._shown = self.options.values
        self._state.set(options={**self._state.get("options", {}), self.id: self._shown})


def _spatial(method: type[Method]) -> list[Option]:
    """Objects need segments, which only the toolbox takes."""
    return [option for option in spatial_options(method) if option is not OBJECTS]
