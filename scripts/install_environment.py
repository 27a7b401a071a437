"""Install a conda environment file without conda: `install_environment.py FILE PREFIX`.

Runs in the small bootstrap environment that `dev.py` makes. It ends by writing PREFIX/activate.sh,
so that file's presence means that the environment is whole.
"""

from __future__ import annotations

import asyncio
import subprocess
import sys
from pathlib import Path

import rattler
import yaml
from rattler.shell import ActivationVariables, Shell, activate


async def install_conda_packages(channels: list[str], packages: list[str], prefix: Path) -> None:
    records = await rattler.solve(
        channels, packages, virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(records, prefix, execute_link_scripts=True, show_progress=False)


def main(specification: Path, prefix: Path) -> None:
    wanted = yaml.safe_load(specification.read_text(encoding="utf-8"))
    entries = wanted["dependencies"]
    from_conda = [entry for entry in entries if isinstance(entry, str)]
    from_pip = [name for entry in entries if isinstance(entry, dict) for name in entry["pip"]]
    asyncio.run(install_conda_packages(wanted["channels"], from_conda, prefix))
    python = prefix / "bin" / "python"
    if from_pip:
        subprocess.run([python, "-m", "pip", "install", "-q", *from_pip], check=True)
    # As conda and pip do, so that imports are quick even where Python may not cache bytecode.
    folders = [*prefix.glob("lib/python3.*"), prefix / "share" / "qgis" / "python"]
    compile_all: list[str | Path] = [python, "-m", "compileall", "-j0", "-x", "/tests?/", *folders]
    subprocess.run(compile_all, capture_output=True, check=False)
    script = activate(prefix, ActivationVariables(None, []), Shell.bash).script
    (prefix / "activate.sh").write_text(script, encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
