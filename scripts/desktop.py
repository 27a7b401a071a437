"""Open QGIS with the plugin, in a profile of its own: `desktop.py FOLDER [QGIS ARGUMENTS]`."""

from __future__ import annotations

import os
import sys
from pathlib import Path

# Besides enabling the plugin, these keep a development profile off the network.
SETTINGS = r"""
[PythonPlugins]
spectracover=true
processing=true

[qgis]
checkVersion=false
allowVersionCheck=false

[core]
httpsfeedqgisorg\disabled=true
NewsFeed\httpsfeedqgisorg\disabled=true

[plugins]
automatically-check-for-updates=false

[plugin-manager]
automatically-check-for-updates=false

[fonts]
downloadMissingFonts=false
"""


def desktop_command(folder: Path) -> list[str]:
    """Make the profile, unless it is there from an earlier time, and give the command for it."""
    settings = folder / "profiles" / "default" / "QGIS" / "QGIS3.ini"
    if not settings.exists():
        settings.parent.mkdir(parents=True, exist_ok=True)
        settings.write_text(SETTINGS, encoding="utf-8")
    return ["qgis", "--nologo", "--noversioncheck", "--profiles-path", str(folder)]


if __name__ == "__main__":
    os.execvp("qgis", [*desktop_command(Path(sys.argv[1])), *sys.argv[2:]])
