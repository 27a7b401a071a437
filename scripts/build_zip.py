"""Build the plugin ZIP that QGIS installs: `build_zip.py [FOLDER]`. It needs only Python."""

from __future__ import annotations

import configparser
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
CODE = [
    "__init__.py",
    "plugin.py",
    "api",
    "inputs.py",
    "layers.py",
    "qgis_host.py",
    "core",
    "algorithms",
    "ui",
    "i18n",
]
OTHER = ["metadata.txt", "LICENSE", "README.md", "CHANGELOG.md", "docs", "resources"]


def shipped_files() -> list[Path]:
    entries = [ROOT / name for name in (*CODE, *OTHER)]
    found = [path for entry in entries for path in (entry, *entry.rglob("*")) if path.is_file()]
    return sorted(p for p in found if p.parent.name != "__pycache__" and not p.name.startswith("."))


def build(folder: Path) -> Path:
    metadata = configparser.ConfigParser()
    metadata.read(ROOT / "metadata.txt", encoding="utf-8")
    folder.mkdir(parents=True, exist_ok=True)
    target = folder / f"spectracover-{metadata['general']['version']}.zip"
    with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
        for path in shipped_files():
            archive.write(path, Path("spectracover", path.relative_to(ROOT)))
    return target


if __name__ == "__main__":
    print(build(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "dist"))
