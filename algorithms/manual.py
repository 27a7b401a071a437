"""The manual for a browser. It ships as Markdown, which Qt turns into pages on first use."""

from __future__ import annotations

import html
import re
import shutil
from functools import cache
from pathlib import Path
from typing import Any

from qgis.core import QgsProcessingUtils
from qgis.PyQt.QtGui import QTextDocument

from ..core.language import tr
from .reference import section

ROOT = Path(__file__).parents[1]
STYLE = ROOT / "resources" / "manual.css"
PAGE = (
    '<!DOCTYPE html>\n<html><head><meta charset="utf-8"><title>Spectracover</title>'
    '<link rel="stylesheet" href="{top}manual.css"></head>\n'
    '<body><nav><a href="{top}README.html#documentation">{contents}</a></nav>\n{body}</body></html>'
)
BACKGROUND = ("methods", "inputs")  # an algorithm's help links to these after the guides
UNLINKED = ("development", "formats", "performance", "reference")


def manual_address(page: str) -> str:
    """Of a page in docs/, or of a section such as "imagery.md#find-imagery"."""
    # Desktops drop the "#section" of a file that they open, so a small page leads on to it.
    target = html.escape(f"docs/{page.replace('.md', '.html')}")
    path = _folder() / f"to-{_anchor(page)}.html"
    path.write_text(f'<meta http-equiv="refresh" content="0; url={target}">', encoding="utf-8")
    return path.as_uri()


def algorithm_address(algorithm: Any) -> str:
    """Of its own help, in the user's language, with links to the sections that tell of it."""
    parts = section(algorithm, algorithm.parameterDefinitions(), "#").split("\n\n")
    if links := "; ".join(_sections_about(algorithm.name())):
        parts.insert(2, tr("In the manual: {}.", links))
    path = _folder() / "docs" / f"algorithm-{algorithm.name()}.html"
    _write(path, "\n\n".join(parts), "../")
    return path.as_uri()


def _sections_about(algorithm_id: str) -> list[str]:
    """Links to the sections that have the id in backticks."""
    pages = [path for path in ROOT.glob("docs/*.md") if path.stem not in UNLINKED]
    links = []
    for path in sorted(pages, key=lambda path: (path.stem in BACKGROUND, path.stem)):
        prose = "".join(_split_at_code(path.read_text(encoding="utf-8"))[::2])
        _, *parts = re.split(r"^#+ (.*)", prose, flags=re.MULTILINE)
        for heading, text in zip(parts[::2], parts[1::2]):
            if f"`{algorithm_id}`" in text:
                label = ": ".join(dict.fromkeys([parts[0], heading]))
                links.append(f"[{label}]({path.name}#{_anchor(heading)})")
    return links


def _split_at_code(markdown: str) -> list[str]:
    """Prose and code in turn."""
    return re.split(r"^```.*\n?", markdown, flags=re.MULTILINE)


@cache
def _folder() -> Path:
    """In QGIS's temporary folder, since the plugin's own may be read-only."""
    folder = Path(QgsProcessingUtils.tempFolder(), "spectracover-manual")
    (folder / "docs" / "images").mkdir(parents=True, exist_ok=True)
    shutil.copyfile(STYLE, folder / STYLE.name)
    for path in (ROOT / "LICENSE", *ROOT.glob("docs/images/*")):
        shutil.copyfile(path, folder / path.relative_to(ROOT))
    for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")):
        target = folder / path.relative_to(ROOT).with_suffix(".html")
        _write(target, path.read_text(encoding="utf-8"), "" if path.parent == ROOT else "../")
    return folder


def _write(path: Path, markdown: str, top: str) -> None:
    parts = _split_at_code(markdown)  # Qt 5 would flatten the code
    body = "".join(
        f"<pre>{html.escape(part)}</pre>" if at % 2 else _as_html(part)
        for at, part in enumerate(parts)
    )
    path.write_text(PAGE.format(top=top, contents=tr("Contents"), body=body), encoding="utf-8")


def _as_html(markdown: str) -> str:
    document = QTextDocument()
    document.setMarkdown(markdown)
    body = re.split(r"</?body.*?>", document.toHtml())[1]
    body = re.sub(r'(href="[^":]*)\.md\b', r"\1.html", body)
    return re.sub(r"<(h\d)\b.*?>(.*?)</\1>", _heading, body)


def _heading(found: re.Match[str]) -> str:
    level, text = found[1], re.sub(r"<.*?>", "", found[2])
    return f'<{level} id="{_anchor(html.unescape(text))}">{text}</{level}>'


def _anchor(heading: str) -> str:
    return re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
