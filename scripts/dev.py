"""Spectracover's development commands. Each builds the environment first if it is missing.

    demo      classify and assess a simulated scene
    test      run the tests (further arguments go to pytest)
    lint      run ruff, mypy and Bandit
    zip       build the installable plugin in dist/
    desktop   open QGIS with the plugin, in a profile of its own
    bench     time the classifiers against other tools
    reference rewrite docs/reference.md from the algorithms' help
    translate update and compile the translations in i18n/
    run       run any command in the environment

Everything is kept in $SPECTRACOVER_HOME, by default ~/.cache/spectracover.
$SPECTRACOVER_ENVIRONMENT names another environment file, such as those in scripts/environments.
"""

from __future__ import annotations

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

from build_zip import CODE

ROOT = Path(__file__).resolve().parents[1]
SCRIPTS = ROOT / "scripts"
HOME = Path(os.environ.get("SPECTRACOVER_HOME", Path.home() / ".cache" / "spectracover"))
SPECIFICATION = ROOT / os.environ.get("SPECTRACOVER_ENVIRONMENT", "environment.yml")
IN_PARALLEL = ["-n", "auto", "--maxprocesses", "4", "--dist", "loadfile"]  # for the whole suite
INSTALLER_PACKAGES = ["py-rattler==0.30.0", "PyYAML>=6,<7"]


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:10]


def environment() -> Path:
    """The conda environment for this version of environment.yml."""
    prefix = HOME / f"env-{digest(SPECIFICATION.read_bytes())}"
    if not (prefix / "activate.sh").exists():
        print(f"Building the QGIS environment (about 4 GB) in {prefix}", file=sys.stderr)
        venv.create(HOME / "installer", with_pip=True, clear=True)
        python = HOME / "installer" / "bin" / "python"
        subprocess.run([python, "-m", "pip", "install", "-q", *INSTALLER_PACKAGES], check=True)
        installer = SCRIPTS / "install_environment.py"
        subprocess.run([python, installer, SPECIFICATION, prefix], check=True)
    return prefix


def plugin_folder() -> Path:
    """A folder in which this checkout, whatever it is called, has the package's name."""
    link = HOME / f"plugins-{digest(bytes(ROOT))}" / "spectracover"
    if not link.is_symlink():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(ROOT)
    return link.parent


def run(*command: str | Path, folder: Path | None = None) -> int:
    activated = ["bash", "-c", '. "$0" && exec "$@"', environment() / "activate.sh", *command]
    plugins = str(plugin_folder())
    variables = {**os.environ, "PYTHONPATH": plugins, "QGIS_PLUGINPATH": plugins}
    return subprocess.run(activated, cwd=folder, env=variables, check=False).returncode


def lint() -> int:
    settings = ROOT / "pyproject.toml"
    cache = f"--cache-dir={HOME / 'mypy'}"
    sources = [f"spectracover/{name}" for name in (*CODE, "scripts", "benchmarks")]
    return max(
        run("ruff", "check", folder=ROOT),
        run("ruff", "format", "--check", folder=ROOT),
        run("mypy", f"--config-file={settings}", cache, *sources, folder=plugin_folder()),
        run("bandit", "--quiet", "--recursive", *CODE, folder=ROOT),
    )


def main(command: str = "", *arguments: str) -> int | str | None:
    commands = {
        "demo": lambda: run("python", SCRIPTS / "demo.py", *(arguments or [HOME / "demo"])),
        "test": lambda: run("pytest", *(arguments or IN_PARALLEL), folder=ROOT),
        "lint": lint,
        "zip": lambda: subprocess.call([sys.executable, SCRIPTS / "build_zip.py", *arguments]),
        "desktop": lambda: run("python", SCRIPTS / "desktop.py", HOME / "desktop", *arguments),
        "bench": lambda: run("python", ROOT / "benchmarks" / "speed.py", *arguments),
        "reference": lambda: run("python", SCRIPTS / "reference.py"),
        "translate": lambda: run("python", SCRIPTS / "translate.py"),
        "run": lambda: run(*arguments),
    }
    return commands[command]() if command in commands else __doc__


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
