"""Temporary folders that a later run removes if their own was killed."""

from __future__ import annotations

import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

LOCK = ".lock"
NEW_SECONDS = 10  # a younger folder may be about to get its lock


@contextmanager
def scratch_folder(parent: Path, prefix: str, mode: int = 0o777) -> Iterator[Path]:
    folder = parent / (prefix + os.urandom(4).hex())
    folder.mkdir(mode, parents=True)
    with ExitStack() as resources:
        resources.callback(shutil.rmtree, folder, ignore_errors=True)
        with suppress(sqlite3.Error):  # some network drives have no locks, and are never swept
            resources.enter_context(_locked(folder))
        yield folder


def remove_abandoned(parent: Path, prefix: str) -> None:
    for folder in parent.glob(f"{prefix}*"):
        with suppress(OSError, sqlite3.Error):  # it is in use, or another user's
            if (folder / LOCK).exists():
                with _locked(folder):
                    pass
            elif time.time() - folder.stat().st_mtime < NEW_SECONDS:
                continue
            shutil.rmtree(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """SQLite's lock ends with its process, and holds between threads too, on every system."""
    with closing(sqlite3.connect(folder / LOCK, timeout=0, check_same_thread=False)) as database:
        database.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        yield
