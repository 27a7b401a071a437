"""The manual and the algorithms' help."""

import re
import shutil
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest
from helpers import read_raster, write_raster, write_vector

from spectracover import api
from spectracover.core.gdal_scope import gdal, gdal_scope
from spectracover.core.tools.example_scene import TRANSFORM
from spectracover.scripts.build_zip import ROOT

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = {
    page.name: code
    for page in PAGES
    if (code := "\n".join(re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.S)))
}
SIZE = 120


def test_the_reference_is_current(qgis_started):
    from spectracover.scripts.reference import PAGE, reference

    assert PAGE.read_text(encoding="utf-8") == reference(), "run: scripts/dev.py reference"


def test_every_algorithm_links_to_its_parameters_and_on_to_the_manual(qgis_started):
    from qgis.core import QgsApplication

    for algorithm in QgsApplication.processingRegistry().providerById("spectracover").algorithms():
        page = Path(unquote(urlparse(algorithm.helpUrl()).path)).read_text(encoding="utf-8-sig")
        assert all(f">{each.name()}<" in page for each in algorithm.parameterDefinitions())
        assert "In the manual" in page, algorithm.name()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere_and_the_readme_lists_the_page(page):
    for file, _, anchor in (
        link.partition("#") for link in re.findall(r"\]\((?!http)(.+?)\)", page.read_text("utf-8"))
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M) if anchor else [""]
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")


def write_years(folder):
    """A file for each date of two years."""
    api.example_scene(folder / "year.tif", size=SIZE, cloudy_year=True)
    with gdal_scope("The example year"), gdal.Open(str(folder / "year.tif")) as source:
        for first in range(1, source.RasterCount, 6):
            bands = list(range(first, first + 6))
            day = source.GetRasterBand(first).GetDescription().split()[0]
            for year in ("2023", "2024"):
                path = folder / "downloads" / year / f"{year}{day[4:]}.tif"
                path.parent.mkdir(parents=True, exist_ok=True)
                with gdal.Translate(str(path), source, bandList=bands) as date:
                    for band in map(date.GetRasterBand, range(1, 7)):
                        band.SetDescription(band.GetDescription().split()[1])


@pytest.fixture(scope="module")
def readers_files(tmp_path_factory):
    """Small simulated files under the names that the examples use."""
    folder = tmp_path_factory.mktemp("manual")
    scene, training = folder / "scene.tif", folder / "training.gpkg"
    labels = {"output_training": training, "output_reference": folder / "reference.gpkg"}
    api.example_scene(scene, size=SIZE, output_truth=folder / "finer_map.tif", **labels)
    values = read_raster(scene)
    values[:, : SIZE // 4] = values[:, -SIZE // 4 :]
    shutil.copy(scene, folder / "later.tif")
    with gdal_scope("A later scene"), gdal.Open(str(folder / "later.tif"), gdal.GA_Update) as later:
        later.WriteArray(values)
    model = api.train(scene, training, "class")
    model.classify(scene, folder / "map.tif")
    model.classify(folder / "later.tif", folder / "later_map.tif")
    write_raster(folder / "ortho.tif", (values[2::-1] // 16).astype("u1"), TRANSFORM, 32631)
    (folder / "scenes").mkdir()
    shutil.copy(scene, folder / "scenes" / "north.tif")
    write_years(folder)

    def strip(number):
        west, north = TRANSFORM[0] + number * 5 * SIZE, TRANSFORM[3]
        east, south = west + 5 * SIZE, north - 10 * SIZE
        return (
            f"POLYGON(({west} {north},{east} {north},{east} {south},{west} {south},{west} {north}))"
        )

    districts, corrections = (
        [(strip(0), "West"), (strip(1), "East")],
        [(strip(0), "Forest", "Water")],
    )
    write_vector(folder / "districts.gpkg", districts, 32631, ["name"])
    write_vector(folder / "corrections.gpkg", corrections, 32631, ["becomes", "replaces"])
    sample = api.sampling_design(folder / "map.tif", folder / "sample.gpkg", sample_size=30)
    for name, seen in (("first.xlsx", "finer_map.tif"), ("second.csv", "map.tif")):
        api.label_units(sample, folder / "map.tif", folder / seen, folder / name)
    return folder


@pytest.mark.parametrize("page", EXAMPLES)
def test_the_examples_run(page, readers_files, qgis_started):
    shutil.copytree(readers_files, ".", dirs_exist_ok=True)
    exec(EXAMPLES[page], {})
