"""The algorithms inside real QGIS, through each way that users run them."""

import json
import subprocess
import threading
from pathlib import Path

import numpy as np
import pytest
from helpers import (
    ALL_METHODS,
    NORTH,
    WEST,
    box,
    classified,
    files_here,
    info,
    read_raster,
    read_rows,
    write_raster,
    write_vector,
)

from spectracover.api import Job, assess, train

qgis = pytest.importorskip("qgis.core")
QtCore = pytest.importorskip("qgis.PyQt.QtCore")


def algorithms():
    return qgis.QgsApplication.processingRegistry().providerById("spectracover").algorithms()


def loaded(name):
    layers = qgis.QgsProject.instance().mapLayers().values()
    [layer] = [layer for layer in layers if Path(layer.source()).stem == name]
    return layer


def legend_of(layer):
    return [(each.value, each.label, each.color.name()) for each in layer.renderer().classes()]


def test_every_algorithm_and_parameter_has_help(run):
    assert {each.name() for each in algorithms()} > {
        *ALL_METHODS,
        "applymodel",
        "accuracyassessment",
    }
    for algorithm in algorithms():
        assert len(algorithm.shortHelpString()) > 200 and not algorithm.icon().isNull()
        assert all(parameter.help() for parameter in algorithm.parameterDefinitions())


@pytest.mark.parametrize("method", ALL_METHODS)
def test_a_classifier_and_its_saved_model_give_the_map_of_the_api(run, scene, method):
    outputs = {"OUTPUT": "a.tif", "OUTPUT_MODEL": "m.scmodel", "OUTPUT_CONFIDENCE": "c.tif"}
    results = run(method, **scene.parameters, **outputs)
    applied = run(
        "applymodel", INPUT=scene.image, MODEL=results["OUTPUT_MODEL"], OUTPUT="TEMPORARY_OUTPUT"
    )
    expected = classified(scene.image, scene.training, method=method)
    assert set(results) == set(outputs)
    assert (read_raster("a.tif") == expected).all() and (
        read_raster(applied["OUTPUT"]) == expected
    ).all()


@pytest.mark.parametrize(
    ("method", "parameters", "options"),
    [
        (
            "maximumlikelihood",
            {"PRIORS": 1, "REJECT_PROBABILITY": 0.1},
            {"priors": "proportional", "reject_probability": 0.1},
        ),
        ("maximumlikelihood", {"CLASS_PRIORS": "1; 1; 50"}, {"class_priors": [1, 1, 50]}),
        ("mahalanobis", {"THRESHOLD": 2}, {"threshold": 2}),
        (
            "spectralangle",
            {"THRESHOLD": "water=2", "PER_POLYGON": True},
            {"threshold": {3: 2}, "per_polygon": True},
        ),
        (
            "nearestneighbors",
            {"NEIGHBORS": 9, "WEIGHTS": 1},
            {"neighbors": 9, "weights": "distance"},
        ),
        (
            "neuralnetwork",
            {"HIDDEN_LAYERS": "8; 4", "SEED": 3},
            {"hidden_layers": (8, 4), "seed": 3},
        ),
    ],
)
def test_parameters_are_the_options_of_the_api(run, scene, method, parameters, options):
    run(method, **scene.parameters, **parameters, OUTPUT="a.tif")
    assert (
        read_raster("a.tif") == classified(scene.image, scene.training, method=method, **options)
    ).all()
    assert (read_raster("a.tif") != classified(scene.image, scene.training, method=method)).any()


@pytest.mark.parametrize("codes", [(1, 2, 3), (-5, 0, 400)])
def test_the_map_opens_with_the_names_and_colours_of_a_categorised_layer(run, scene, codes):
    rows = [(wkt, codes[code - 1]) for wkt, _, code in scene.rows]
    layer = qgis.QgsVectorLayer(str(write_vector("t.gpkg", rows)), "training")
    expected = list(
        zip(codes, ["Pines", "<b>Town</b>", "Lac gelé"], ["#112233", "#445566", "#778899"])
    )
    categories = []
    for code, name, colour in expected:
        symbol = qgis.QgsFillSymbol.createSimple({"color": colour})
        categories.append(qgis.QgsRendererCategory(str(code), symbol, name))
    layer.setRenderer(qgis.QgsCategorizedSymbolRenderer("class", categories))
    run("mahalanobis", load=True, **{**scene.parameters, "TRAINING": layer}, OUTPUT="map.tif")
    assert legend_of(loaded("map")) == expected
    assert legend_of(qgis.QgsRasterLayer("map.tif")) == expected


def test_what_the_user_sees_of_a_vector_layer_is_what_is_used(run, scene):
    layer = qgis.QgsVectorLayer(str(scene.training), "t").materialize(qgis.QgsFeatureRequest())
    qgis.QgsProject.instance().addMapLayer(layer)
    layer.startEditing()
    feature = qgis.QgsFeature(layer.fields())
    feature["class"] = "unsaved"
    corners = [(0, 500), (80, 540), (80, 500), (0, 540), (0, 500)]
    bow_tie = f"POLYGON(({','.join(f'{WEST + x} {NORTH - y}' for x, y in corners)}))"
    feature.setGeometry(qgis.QgsGeometry.fromWkt(bow_tie))
    layer.addFeature(feature)
    layer.selectByExpression("class != 'urban'")
    selected = qgis.QgsProcessingFeatureSourceDefinition(layer.id(), True)
    feedback = qgis.QgsProcessingFeedback()
    run("minimumdistance", feedback, **{**scene.parameters, "TRAINING": selected}, OUTPUT="map.tif")
    assert "Training pixels: forest 160, unsaved 16, water 160." in feedback.textLog()
    assert [each.name for each in train(scene.image, layer, "class").classes][1:3] == [
        "unsaved",
        "urban",
    ]
    layer.rollBack()


def test_what_the_user_set_on_a_raster_layer_is_what_is_used(run, scene):
    source_nodata = int(scene.values[0, 0, 0])
    layer = qgis.QgsRasterLayer(
        str(write_raster("a.tif", scene.values, crs=32634, NoDataValue=source_nodata))
    )
    layer.setCrs(qgis.QgsCoordinateReferenceSystem("EPSG:32633"))
    for band in range(1, 5):
        layer.dataProvider().setUseSourceNoDataValue(band, False)
    layer.dataProvider().setUserNoDataValue(2, [qgis.QgsRasterRange(0, 900)])
    run("minimumdistance", **{**scene.parameters, "INPUT": layer}, OUTPUT="map.tif")
    assert ((read_raster("map.tif") == 255) == (scene.values[1] <= 900)).all()
    assert "33N" in info("map.tif")["coordinateSystem"]["wkt"]


def test_band_files_a_label_raster_a_mask_and_an_extent(run, scene):
    files = [str(write_raster(f"B{n}.tif", band)) for n, band in zip((2, 3, 4, 11), scene.values)]
    run(
        "minimumdistance",
        INPUT=files[0],
        EXTRA_INPUTS=sorted(files[1:]),
        TRAINING_RASTER=write_raster("t.tif", scene.truth * scene.trained),
        MASK=write_vector("m.gpkg", [(box(0, 0, 90, 20), 1)]),
        EXTENT=f"{WEST},{WEST + 500},{NORTH - 300},{NORTH} [EPSG:32633]",
        OUTPUT="map.tif",
    )
    result = read_raster("map.tif")
    assert result.shape == (30, 50) and (result[20:] == 255).all()
    assert (result[:20] == scene.nearest_mean()[:20, :50]).all()


def test_an_assessment_gives_numbers_tables_and_a_styled_layer(run, scene):
    result = classified(scene.image, scene.training)[np.ix_((45, 50, 55), range(1, 90, 3))]
    results = run(
        "accuracyassessment",
        load=True,
        INPUT=Path("map.tif"),
        REFERENCE=scene.reference,
        REFERENCE_FIELD="class",
        OUTPUT_REPORT="report.html",
        OUTPUT_JSON="figures.json",
        OUTPUT_MATRIX="matrix.csv",
        OUTPUT_CLASSES="classes.gpkg",
        OUTPUT_UNITS="units.gpkg",
    )
    expected = assess("map.tif", scene.reference, "class")
    figures = json.loads(Path("figures.json").read_text())
    assert results["OVERALL_ACCURACY"] == expected.overall_accuracy == figures["overall"]["value"]
    assert (results["KAPPA"], results["SAMPLE_COUNT"]) == (expected.kappa, 90)
    assert results["DELTA_Q2"] == pytest.approx(
        results["OVERALL_ACCURACY"] - results["RANDOM_ACCURACY"]
    )
    assert int(read_rows("matrix.csv")[0]["ref_urban"]) == (result[:, 10:20] == 1).sum()
    assert read_rows("classes.gpkg")[2]["users_accuracy_low"] == expected.classes[2].users.low
    wrong = sum(row["verdict"] == "wrong" for row in read_rows("units.gpkg"))
    assert wrong == (result != np.repeat([1, 2, 3], 10)).sum() > 0
    assert [each.value() for each in loaded("units").renderer().categories()] == ["right", "wrong"]


def test_a_class_renamed_in_the_legend_still_matches_its_stored_name(run, scene):
    train(scene.image, scene.training, "class").classify(scene.image, "map.tif", rules="p.tif")
    layer = qgis.QgsRasterLayer("map.tif")
    classes = layer.renderer().classes()
    classes[0].label = "Mixed forest"
    layer.setRenderer(qgis.QgsPalettedRasterRenderer(layer.dataProvider(), 1, classes))
    renamed = assess(layer, scene.reference, "class", probabilities="p.tif")
    assert renamed.classes[0].name == "Mixed forest"
    assert (renamed.counts == assess("map.tif", scene.reference, "class").counts).all()


def test_class_names_stay_text(run, scene):
    names = dict(zip(scene.names, ["=1+1", "<script>x</script>", "@a"]))
    labels = write_vector("t.gpkg", [(wkt, names[name]) for wkt, name, _ in scene.rows])
    classified(scene.image, labels)
    outputs = {"OUTPUT_REPORT": "r.html", "OUTPUT_MATRIX": "m.csv", "OUTPUT_CLASSES": "c.gpkg"}
    run(
        "accuracyassessment",
        INPUT=Path("map.tif"),
        REFERENCE=labels,
        REFERENCE_FIELD="class",
        **outputs,
    )
    assert (
        "<script>" not in Path("r.html").read_text()
        and "&lt;script&gt;" in Path("r.html").read_text()
    )
    assert [row["map_class"] for row in read_rows("m.csv")][1:] == ["'=1+1", "'@a"]
    assert [row["name"] for row in read_rows("c.gpkg")][1:] == ["=1+1", "@a"]


def test_the_example_scene_is_seeded_and_says_that_it_is_simulated(run):
    for name, seed in [("a", 1), ("b", 2), ("c", 1)]:
        outputs = {
            "OUTPUT_TRAINING": "t.gpkg",
            "OUTPUT_REFERENCE": "r.gpkg",
            "OUTPUT_TRUTH": "truth.tif",
        }
        run("examplescene", SIZE=200, SEED=seed, OUTPUT=f"{name}.tif", **outputs)
    assert (read_raster("a.tif") == read_raster("c.tif")).all() and (
        read_raster("a.tif") != read_raster("b.tif")
    ).any()
    assert "simulated" in info("a.tif")["metadata"][""]["NOTICE"]
    assert assess("truth.tif", "r.gpkg", "class").overall_accuracy == 1
    assert assess("truth.tif", "t.gpkg", "code").overall_accuracy == 1


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"TRAINING": None}, "Give training features with their class field, or a training raster"),
        ({"CLASS_FIELD": None}, "needs a class field"),
        ({"CLASS_FIELD": "kind"}, "no field 'kind'"),
        ({"CLASS_PRIORS": "1; 2"}, "2 values for 3 classes"),
        ({"OUTPUT_MODEL": "m.pkl"}, r"must end in \.scmodel"),
        ({"EXTENT": "0,1,0,1 [EPSG:32633]"}, "outside the imagery"),
    ],
)
def test_errors_are_short_and_leave_nothing(run, scene, changes, message):
    with pytest.raises(qgis.QgsProcessingException, match=message) as caught:
        run("maximumlikelihood", **{**scene.parameters, "OUTPUT": "map.tif", **changes})
    assert "Traceback" not in str(caught.value) and files_here() == []


def test_a_table_never_replaces_an_input_or_another_table(run, scene):
    classified(scene.image, scene.training)
    reference = write_vector("t.gpkg", [row[:2] for row in scene.rows])
    given = {"INPUT": Path("map.tif"), "REFERENCE": reference, "REFERENCE_FIELD": "class"}
    table = f"ogr:dbname='{reference}' table=\"{{}}\" (geom)"
    for outputs, message in [
        ({"OUTPUT_MATRIX": reference}, "is also an input"),
        ({"OUTPUT_UNITS": table.format("t")}, "is also an input"),
        ({"OUTPUT_MATRIX": "a.gpkg", "OUTPUT_CLASSES": "a.gpkg"}, "Two outputs"),
    ]:
        with pytest.raises(qgis.QgsProcessingException, match=message):
            run("accuracyassessment", **given, **outputs)
    run("accuracyassessment", **given, OUTPUT_UNITS=table.format("units"))
    assert read_rows(reference) == [{"class": row[1]} for row in scene.rows]


def as_task(parameters, on_progress):
    algorithm = qgis.QgsApplication.processingRegistry().algorithmById("spectracover:neuralnetwork")
    context, feedback = qgis.QgsProcessingContext(), qgis.QgsProcessingFeedback()
    feedback.progressChanged.connect(
        lambda done: on_progress(feedback, done), QtCore.Qt.ConnectionType.DirectConnection
    )
    parameters = {name: str(value) for name, value in parameters.items()}
    task = qgis.QgsProcessingAlgRunnerTask(algorithm, parameters, context, feedback)
    loop = QtCore.QEventLoop()
    outcome = []
    task.executed.connect(lambda succeeded, results: (outcome.append(succeeded), loop.quit()))
    qgis.QgsApplication.taskManager().addTask(task)
    loop.exec()
    return outcome[0]


def test_a_background_task_reports_progress_and_can_be_cancelled(run, scene):
    parameters, seen = {**scene.parameters, "OUTPUT": Path("a.tif").absolute()}, []
    assert not as_task(parameters, lambda feedback, done: done > 17 and feedback.cancel())
    assert files_here() == []
    assert as_task(parameters, lambda feedback, done: seen.append((done, threading.get_ident())))
    steps, threads = zip(*seen)
    assert list(steps) == sorted(steps) and len(steps) > 10 and threading.get_ident() not in threads
    assert (
        read_raster("a.tif") == classified(scene.image, scene.training, method="neuralnetwork")
    ).all()


def test_a_saved_processing_model(run, scene):
    import processing

    source = qgis.QgsProcessingModelChildParameterSource
    model = qgis.QgsProcessingModelAlgorithm("m", "g")
    model.addModelParameter(
        qgis.QgsProcessingParameterRasterLayer("image"), qgis.QgsProcessingModelParameter("image")
    )
    steps = {
        "mahalanobis": {
            "INPUT": source.fromModelParameter("image"),
            "TRAINING": scene.training,
            "CLASS_FIELD": "class",
        },
        "applymodel": {
            "INPUT": source.fromModelParameter("image"),
            "MODEL": source.fromChildOutput("mahalanobis", "OUTPUT_MODEL"),
        },
        "accuracyassessment": {
            "INPUT": source.fromChildOutput("applymodel", "OUTPUT"),
            "REFERENCE": scene.reference,
            "REFERENCE_FIELD": "class",
        },
    }
    for name, sources in steps.items():
        child = qgis.QgsProcessingModelChildAlgorithm(f"spectracover:{name}")
        child.setChildId(name)
        for parameter, value in sources.items():
            child.addParameterSources(
                parameter,
                [value if isinstance(value, source) else source.fromStaticValue(str(value))],
            )
        model.addChildAlgorithm(child)
    assert model.toFile("m.model3")
    saved = qgis.QgsProcessingModelAlgorithm()
    assert saved.fromFile("m.model3")
    results = processing.run(saved, {"image": str(scene.image)})["CHILD_RESULTS"][
        "accuracyassessment"
    ]
    classified(scene.image, scene.training, method="mahalanobis")
    assert (
        results["OVERALL_ACCURACY"] == assess("map.tif", scene.reference, "class").overall_accuracy
    )


def test_qgis_process_with_the_built_zip(scene, installed):
    def qgis_process(*arguments):
        done = subprocess.run(
            ["qgis_process", *arguments], env=installed, capture_output=True, text=True, timeout=120
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    qgis_process("plugins", "enable", "spectracover")
    given = [f"--{name}={value}" for name, value in scene.parameters.items()]
    qgis_process(
        "run", "spectracover:minimumdistance", *given, "--THRESHOLD=1e9", "--OUTPUT=map.tif"
    )
    given = ["--INPUT=map.tif", f"--REFERENCE={scene.reference}", "--REFERENCE_FIELD=class"]
    results = json.loads(qgis_process("run", "spectracover:accuracyassessment", "--json", *given))[
        "results"
    ]
    assert (read_raster("map.tif") == scene.nearest_mean()).all()
    assert results["KAPPA"] == pytest.approx(assess("map.tif", scene.reference, "class").kappa)


def test_the_api_keeps_to_the_thread_limit_of_qgis(monkeypatch):
    monkeypatch.setattr("spectracover.qgis_host.core_count", lambda: 64)
    before = qgis.QgsApplication.maxThreads()
    try:
        qgis.QgsApplication.setMaxThreads(2)
        assert Job().threads == (2 if QtCore.QThread.idealThreadCount() > 1 else 64)
        qgis.QgsApplication.setMaxThreads(-1)
        assert Job().threads == 64
    finally:
        qgis.QgsApplication.setMaxThreads(before)
