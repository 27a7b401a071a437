"""The manual in a browser: its pages, and the ways to them."""

import html
import re
from pathlib import Path
from urllib.parse import unquote, urldefrag, urljoin, urlparse

import pytest
from helpers import python

qgis = pytest.importorskip("qgis.core")
from qgis.PyQt.QtCore import QObject, QUrl, pyqtSlot  # noqa: E402
from qgis.PyQt.QtGui import QDesktopServices  # noqa: E402

from spectracover.scripts.build_zip import ROOT  # noqa: E402

WORD = r"[^\W_]+"


def text_at(address):
    """It fails unless the file and the section exist."""
    parts = urlparse(address)
    text = Path(unquote(parts.path)).read_bytes().decode(errors="replace")
    assert not parts.fragment or f'id="{parts.fragment}"' in text, address
    return text


class Browser(QObject):
    @pyqtSlot(QUrl)
    def visit(self, url):
        self.address = urljoin(url.toString(), re.search('url=(.*)"', text_at(url.toString()))[1])


def test_the_help_button_opens_the_page_of_the_step_in_view(user):
    dock, browser = user.open(), Browser()
    QDesktopServices.setUrlHandler("file", browser, "visit")

    def heading():
        user.click(dock.widget().help)
        section = urldefrag(browser.address).fragment
        return re.search(rf'<h\d id="{section}.*?">(.*?)</h', text_at(browser.address))[1]

    try:
        for at in range(dock.steps.count()):
            user.go(at + 1)
            assert dock.steps.tabText(at).split()[-1].lower() in heading().lower()
        user.click(user.go(1).find_imagery)
        assert heading() == "Find imagery"
    finally:
        QDesktopServices.unsetUrlHandler("file")


def test_the_zip_leads_from_each_algorithm_to_every_page_and_image(installed, tmp_path):
    code = f"""
import runpy, shutil
runpy.run_path({str(ROOT / "scripts" / "headless.py")!r})["start_qgis"]()
from qgis.core import QgsApplication, QgsProcessingUtils
for each in QgsApplication.processingRegistry().providerById("spectracover").algorithms():
    each.helpUrl()
shutil.copytree(QgsProcessingUtils.tempFolder() + "/spectracover-manual", "manual")
"""
    python(code, installed)
    waiting = [path.as_uri() for path in tmp_path.glob("manual/docs/algorithm-*.html")]
    seen = set(waiting)
    while waiting:
        text = text_at(address := waiting.pop())
        links = re.findall(r'(?:href|src)="(?!http)(.*?)"', text) if ".html" in address else []
        waiting += (new := {urljoin(address, link) for link in links} - seen)
        seen |= new
    reached = {Path(urlparse(address).path).stem for address in seen}
    assert reached >= {path.stem for path in ROOT.glob("docs/**/*.*")}
    for source in ROOT.glob("docs/*.md"):
        page = Path("manual", "docs", f"{source.stem}.html").read_text(encoding="utf-8")
        written = re.sub(
            r"!\[.*|\]\(.*?\)|^```.*|^\d+\. ", " ", source.read_text("utf-8"), flags=re.M
        )
        shown = html.unescape(re.sub(r"<.*?>", " ", page))
        assert set(re.findall(WORD, written)) <= set(re.findall(WORD, shown)), source.name
