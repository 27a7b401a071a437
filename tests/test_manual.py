"""The manual and the algorithms' help."""

import re
from pathlib import Path
from urllib.parse import unquote, urlparse

import pytest

from spectracover.scripts.build_zip import ROOT

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def test_the_reference_is_current(qgis_started):
    from spectracover.scripts.reference import PAGE, reference

    assert PAGE.read_text(encoding="utf-8") == reference(), "run: scripts/dev.py reference"


def test_every_algorithm_links_to_a_page_of_its_parameters(qgis_started):
    from qgis.core import QgsApplication

    for algorithm in QgsApplication.processingRegistry().providerById("spectracover").algorithms():
        page = Path(unquote(urlparse(algorithm.helpUrl()).path)).read_text(encoding="utf-8-sig")
        assert all(f">{each.name()}<" in page for each in algorithm.parameterDefinitions())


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
