"""The catalogues, and the built plugin in each of their languages."""

import functools
import json
import re
import string
import subprocess
import sys

import pytest
from helpers import TESTS

pytest.importorskip("qgis.core")
from qgis.PyQt.QtCore import QCoreApplication, QTranslator

from spectracover.i18n.loading import CONTEXT
from spectracover.scripts import translate

SHOWN = {
    "es": (
        "Evaluación de la exactitud",
        "3 estratos necesitan al menos 6 puntos, no 2.",
        "&2 Entrenamiento",
        ['lang="es"', "<h2>Matriz de error</h2>", "muestreo aleatorio estratificado"],
    ),
    "pt_BR": (
        "Avaliação da acurácia",
        "3 estratos precisam de pelo menos 6 pontos, não 2.",
        "&2 Treinamento",
        ['lang="pt-BR"', "<h2>Matriz de erros</h2>", "30 pontos de referência"],
    ),
}
PROSE = ("statement", "warnings", "class_matching", "grid")  # the JSON's texts for people
each_catalogue = pytest.mark.parametrize("catalogue", translate.CATALOGUES, ids=lambda p: p.stem)


def without_prose(entry):
    return {key: None if key in PROSE else value for key, value in entry.items()}


@pytest.fixture(scope="module")
def run_in(installed, scene, tmp_path_factory):
    @functools.cache
    def run_in(locale):
        folder = tmp_path_factory.mktemp(locale)
        script = TESTS / "translated_run.py"
        done = subprocess.run(
            [sys.executable, script, locale, scene.image, scene.training],
            env={**installed, "QGIS_CUSTOM_CONFIG_PATH": str(folder / "profile")},
            cwd=folder,
            capture_output=True,
            text=True,
            timeout=120,
        )
        assert done.returncode == 0, done.stderr
        found = json.loads(done.stdout.splitlines()[-1])
        for path in folder.glob("*.json"):
            found["stored"][path.name] = json.loads(path.read_bytes(), object_hook=without_prose)
        return found

    return run_in


@pytest.mark.parametrize("locale", SHOWN)
def test_the_built_plugin_follows_the_language_of_qgis(run_in, locale):
    found, (title, error, tab, report) = run_in(locale), SHOWN[locale]
    assert (found["title"], found["tab"]) == (title, tab)
    assert error in found["error"]
    assert [text for text in report if text not in found["report"]] == []


@pytest.mark.parametrize("locale", SHOWN)
def test_what_is_stored_does_not_depend_on_the_language(run_in, locale):
    english = run_in("en_US")
    assert english["title"] == "Accuracy assessment"
    assert english["stored"]["tables"]["sample.gpkg"][0]["design"] == "stratified random"
    assert english["stored"]["counted.json"]["design"]["name"] == "plain counts"
    assert run_in(locale)["stored"] == english["stored"]


def skeleton(text):
    """Its braces, by the value that each takes, and its markup."""
    holes = [each[1:] for each in string.Formatter().parse(text) if each[1] is not None]
    assert len({bool(name) for name, *_ in holes}) < 2, f"some braces are numbered: {text}"
    numbered = [(name or str(at), spec, how or "") for at, (name, spec, how) in enumerate(holes)]
    return sorted(numbered), sorted(re.findall(r"</?\w[^<>]*>", text))


@each_catalogue
def test_translations_keep_their_braces_and_markup(catalogue):
    pairs = translate.translations(catalogue).items()
    assert [text for source, text in pairs if text and skeleton(text) != skeleton(source)] == []


@pytest.fixture(scope="module")
def source_texts(qgis_started):
    return translate.source_texts()


@each_catalogue
def test_nearly_every_text_is_translated(source_texts, catalogue):
    known = translate.translations(catalogue)
    missing = [text for text in source_texts if not known.get(text)]
    assert len(missing) <= 0.05 * len(source_texts)


@each_catalogue
def test_the_compiled_catalogue_is_current(qgis_started, catalogue):
    wanted = {source: text for source, text in translate.translations(catalogue).items() if text}
    translator = QTranslator()
    assert translator.load(str(catalogue.with_suffix(".qm")))
    QCoreApplication.installTranslator(translator)
    compiled = {source: QCoreApplication.translate(CONTEXT, source) for source in wanted}
    QCoreApplication.removeTranslator(translator)
    assert compiled == wanted
