"""The labels in the toolbox's dialogs."""

from pathlib import Path

import pytest
from helpers import write_raster, write_vector

qgis = pytest.importorskip("qgis.core")
from driver import load  # noqa: E402
from qgis.PyQt.QtWidgets import QComboBox  # noqa: E402


class Dialog:
    def __init__(self, user, id, parameters=None):
        self.user = user
        algorithm = qgis.QgsApplication.processingRegistry().createAlgorithmById(
            f"spectracover:{id}"
        )
        self.dialog = algorithm.createCustomParametersWidget(user.iface.mainWindow())
        self.dialog.setParameters(parameters or {})
        self.dialog.show()
        self.wrappers = self.dialog.mainWidget().wrappers

    def __getitem__(self, name):
        return self.wrappers[name].parameterValue() or None

    def label(self, name):
        return self.wrappers[name].wrappedLabel().text()

    def choose(self, name, layer):
        self.user.choose(self.wrappers[name].wrappedWidget().findChild(QComboBox), layer)


@pytest.fixture
def opened(user, scene):
    dialogs = []
    for path in (scene.image, scene.training, scene.reference):
        load(path)
    yield lambda *given: dialogs.append(Dialog(user, *given)) or dialogs[-1]
    for each in dialogs:
        each.dialog.close()
    user.settle()


def id_of(name):
    return qgis.QgsProject.instance().mapLayersByName(name)[0].id()


def test_needed_labels_start_filled_in_and_others_stay_optional(opened):
    qgis.QgsProject.instance().setDirty(False)
    dialog = opened("compareclassifiers")
    assert (dialog["TRAINING"], dialog["CLASS_FIELD"]) == (id_of("training"), "class")
    assert (dialog.label("TRAINING"), dialog.label("CLASS_FIELD")) == (
        "Training features",
        "Class field",
    )
    assert dialog["REFERENCE"] is None and "[optional]" in dialog.label("REFERENCE")
    dialog = opened("accuracyassessment")
    assert (dialog["REFERENCE"], dialog["REFERENCE_FIELD"]) == (id_of("reference"), "class")
    assert dialog.label("REFERENCE") == "Reference features"
    assert opened("mapwater")["TRAINING"] is None and opened("samplingdesign")["TRAINING"] is None
    assert not qgis.QgsProject.instance().isDirty()


def test_the_docks_choice_comes_first_and_another_layer_gets_its_own_field(user, scene, opened):
    other = load(write_vector("other.gpkg", scene.rows, fields=("land_cover", "number")))
    user.choose(user.open(2).field, "code")
    dialog = opened("maximumlikelihood")
    assert (dialog["TRAINING"], dialog["CLASS_FIELD"]) == (id_of("training"), "code")
    dialog.choose("TRAINING", "other")
    assert (dialog["TRAINING"], dialog["CLASS_FIELD"]) == (other.id(), "land_cover")


def test_the_last_kind_of_labels_that_was_chosen_counts(scene, opened):
    raster = load(write_raster("a_truth.tif", scene.truth))
    dialog = opened("spectralangle")
    dialog.wrappers["TRAINING_RASTER"].setParameterValue(
        raster.id(), dialog.dialog.processingContext()
    )
    assert (dialog["TRAINING"], dialog["CLASS_FIELD"]) == (None, None)
    library = str(Path("spectra.csv").absolute())
    dialog.wrappers["LIBRARY"].wrappedWidget().lineEdit().setText(library)
    assert (dialog["TRAINING_RASTER"], dialog["LIBRARY"]) == (None, library)
    dialog.choose("TRAINING", "training")
    assert (dialog["LIBRARY"], dialog["CLASS_FIELD"]) == (None, "class")


def test_a_run_from_the_history_opens_as_it_was(scene, opened):
    raster = load(write_raster("truth.tif", scene.truth))
    dialog = opened("mahalanobis", {"TRAINING_RASTER": raster.id()})
    assert (dialog["TRAINING"], dialog["TRAINING_RASTER"]) == (None, raster.id())
    dialog = opened("mahalanobis", {"TRAINING": id_of("training"), "CLASS_FIELD": "code"})
    assert dialog["CLASS_FIELD"] == "code"
