"""Bring the .ts files in i18n/ up to date with the source, and compile them.

Qt's own extractor would miss the reports, and the options that the algorithms declare as data.
"""

from __future__ import annotations

import ast
import subprocess
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

import jinja2
from qgis.core import QgsApplication

from spectracover.algorithms.reference import section
from spectracover.core.language import set_translator
from spectracover.i18n.loading import CONTEXT
from spectracover.scripts.build_zip import ROOT, shipped_files
from spectracover.scripts.headless import start_qgis

CATALOGUES = sorted((ROOT / "i18n").glob("*.ts"))
CREDIT = " Model-translated, and not checked by a native speaker. "


def source_texts() -> list[str]:
    texts = list(_declared())
    for path in shipped_files():
        if path.suffix == ".py":
            texts += _in_code(path)
        elif path.suffix == ".html":
            texts += _in_template(path)
    return [text for text in dict.fromkeys(texts) if text]


def _declared() -> list[str]:
    """Whatever the algorithms ask to have translated while they describe themselves."""
    asked: list[str] = []
    provider = QgsApplication.processingRegistry().providerById("spectracover")
    algorithms = sorted(provider.algorithms(), key=lambda each: each.name())
    set_translator(lambda text: asked.append(text) or text)  # type: ignore[func-returns-value]
    for algorithm in algorithms:
        section(algorithm.create(), [], algorithm.group())
    set_translator()
    return asked


def _in_code(path: Path) -> Iterator[str]:
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("tr", "later"):
            first = node.args[0]
            if isinstance(first, ast.Constant):
                yield str(first.value)


def _in_template(path: Path) -> Iterator[str]:
    tree = jinja2.Environment(autoescape=True).parse(path.read_text(encoding="utf-8"))
    for call in tree.find_all(jinja2.nodes.Call):
        if getattr(call.node, "name", "") == "tr" and isinstance(call.args[0], jinja2.nodes.Const):
            yield call.args[0].value


def translations(catalogue: Path) -> dict[str, str]:
    messages = ElementTree.parse(catalogue).iter("message")
    return {each.findtext("source", ""): each.findtext("translation", "") for each in messages}


def write_catalogue(catalogue: Path, texts: dict[str, str]) -> None:
    root = ElementTree.Element("TS", version="2.1", language=catalogue.stem.partition("_")[2])
    root.append(ElementTree.Comment(CREDIT))
    context = ElementTree.SubElement(root, "context")
    ElementTree.SubElement(context, "name").text = CONTEXT
    for source, text in texts.items():
        message = ElementTree.SubElement(context, "message")
        ElementTree.SubElement(message, "source").text = source
        ElementTree.SubElement(
            message, "translation", {} if text else {"type": "unfinished"}
        ).text = text
    ElementTree.indent(root, "")
    ElementTree.ElementTree(root).write(catalogue, "utf-8", xml_declaration=True)


def main() -> None:
    start_qgis()
    texts = source_texts()
    for catalogue in CATALOGUES:
        known = translations(catalogue)
        write_catalogue(catalogue, {text: known.get(text, "") for text in texts})
        subprocess.run(["lrelease", catalogue], check=True)


if __name__ == "__main__":
    main()
