"""Makes the checkout importable as `spectracover`, and starts QGIS for the tests that need it."""

import importlib.util
import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parents[1]
os.environ["PROJ_NETWORK"] = "OFF"
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

_spec = importlib.util.spec_from_file_location("spectracover", ROOT / "__init__.py")
sys.modules["spectracover"] = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(sys.modules["spectracover"])


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session", autouse=True)
def _outside_the_home_folder(tmp_path_factory):
    os.environ["SPECTRACOVER_SITES"] = str(tmp_path_factory.mktemp("sites"))


@pytest.fixture
def log():
    from helpers import Log

    return Log()


@pytest.fixture(scope="session")
def scene(tmp_path_factory):
    from helpers import Scene

    return Scene(tmp_path_factory.mktemp("scene"))


@pytest.fixture(scope="session")
def data(tmp_path_factory):
    """A copy, because QGIS writes its statistics beside each raster that it opens."""
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("the real imagery is not beside this checkout")
    return shutil.copytree(folder, tmp_path_factory.mktemp("real") / "data")


@pytest.fixture(scope="session")
def qgis_started():
    pytest.importorskip("qgis.core")
    from spectracover.scripts.headless import start_qgis

    start_qgis()


@pytest.fixture
def run(qgis_started):
    """Runs one of our algorithms as the console does. File names are in the test's folder."""
    import processing
    from qgis.core import QgsProject

    def absolute(name, value):
        is_file = isinstance(value, Path) or (name.startswith("OUTPUT") and "." in str(value)[-8:])
        return str(Path(value).absolute()) if is_file else value

    def run(algorithm, feedback=None, load=False, **parameters):
        parameters = {name: absolute(name, value) for name, value in parameters.items()}
        start = processing.runAndLoadResults if load else processing.run
        return start(f"spectracover:{algorithm}", parameters, feedback=feedback)

    yield run
    QgsProject.instance().clear()


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """The environment of a process that has the plugin only as its built ZIP installs it."""
    from spectracover.scripts.build_zip import build

    folder = tmp_path_factory.mktemp("installed")
    with zipfile.ZipFile(build(folder)) as archive:
        archive.extractall(folder / "plugins")
    paths = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    paths = [path for path in paths if path and not Path(path, "spectracover").exists()]
    return {
        **os.environ,
        "PYTHONPATH": os.pathsep.join([str(folder / "plugins"), *paths]),
        "QGIS_PLUGINPATH": str(folder / "plugins"),
        "QGIS_CUSTOM_CONFIG_PATH": str(folder / "profile"),
        "QT_QPA_PLATFORM": "offscreen",
    }


@pytest.fixture
def user(qgis_started, tmp_path):
    """Someone at a window with the plugin loaded. An error in any slot fails the test."""
    from driver import Driver
    from qgis.core import QgsProject
    from qgis.PyQt import sip

    from spectracover.plugin import Plugin
    from spectracover.scripts.window import Window

    QgsProject.instance().setPresetHomePath(str(tmp_path))
    window, errors, hook = Window(), [], sys.excepthook
    sys.excepthook = lambda kind, error, traceback: errors.append(error)
    plugin = Plugin(window)
    plugin.add_action()
    window.show()
    yield Driver(window, plugin)
    plugin.unload()
    window.mapCanvas().stopRendering()
    QgsProject.instance().clear()
    sip.delete(window)  # now, or its canvas would go on drawing the layers of later tests
    sys.excepthook = hook
    for error in errors:
        raise error
