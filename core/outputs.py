"""Writing beside the target and renaming into place, so that a failed run loses nothing."""

from __future__ import annotations

import os
import re
import shutil
import sqlite3
import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Union

from .errors import OutputError, any_of
from .host import Host
from .language import tr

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


PathLike = Union[str, "os.PathLike[str]"]
GEOTIFF = (".tif", ".tiff")
RASTERS = (*GEOTIFF, ".vrt", ".img", ".jp2", ".png", ".jpg", ".asc", ".nc", ".hdr")
SHAPE_PARTS = (".dbf", ".shx", ".prj", ".cpg", ".qix", ".sbn", ".sbx")


class Outputs:
    """The files of one run. All are put in place when the block ends well; otherwise none is."""

    def __init__(self, inputs: Iterable[PathLike] = (), host: Host | None = None) -> None:
        self._host, self._folders = host or Host.current(), ExitStack()
        self._inputs = [Path(path) for path in inputs]
        self._claimed: set[Path] = set()
        self._drafts: dict[Path, Path] = {}
        self._transactions: list[Callable[[], AbstractContextManager[None]]] = []  # in databases
        self._last_steps: list[Callable[[], None]] = []  # writing that cannot be drafted

    def protect(self, inputs: Iterable[PathLike]) -> None:
        """Add inputs that were only found during the run."""
        self._inputs += map(Path, inputs)
        for target in self._claimed:
            self.check(target)

    def draft(self, path: PathLike, suffixes: tuple[str, ...] = ()) -> Path:
        """Check that `path` can be written, and give the file to write in its stead."""
        target = self.claim(path)
        if suffixes and target.suffix.lower() not in suffixes:
            raise OutputError(tr("The output '{}' must end in {}.", target.name, any_of(suffixes)))
        return self._draft_of(target)

    def _draft_of(self, target: Path) -> Path:
        with _writing(target):
            folder = self._folders.enter_context(
                scratch_folder(target.parent, _draft_prefix(target))
            )
        self._drafts[target] = folder / target.name
        return self._drafts[target]

    def optional_draft(self, path: PathLike | None, suffixes: tuple[str, ...]) -> Path | None:
        return self.draft(path, suffixes) if path else None

    def claim(self, path: PathLike) -> Path:
        if (target := self.check(path)) in self._claimed:
            raise OutputError(
                tr("Two outputs are both named '{}'. Give each its own file.", target)
            )
        self._claimed.add(target)
        return target

    def check(self, path: PathLike) -> Path:
        """Refuse to replace an input, anything but a file, or what is read-only or in use."""
        target = Path(os.path.realpath(Path(path).expanduser()))  # Path's own raises on a loop
        # The file and the nearest folder, of those that exist. Path's own test can raise.
        there = list(filter(os.path.exists, (target, *target.parents)))
        there = there[: 2 if target in there else 1]
        if target in there and not target.is_file():
            raise OutputError(tr("The output '{}' is a folder or a device. Name a file.", target))
        if target.suffix.lower() in SHAPE_PARTS and target.with_suffix(".shp").exists():
            raise OutputError(
                tr("The output '{}' is part of a shapefile. Choose another name.", target)
            )
        files = list(filter(os.path.exists, (target, *_parts(target))))
        if any(same_file(file, each) for file in files for each in self._inputs):
            raise OutputError(tr("The output '{}' is also an input. Choose another name.", target))
        if locked := [each for each in there if not os.access(each, os.W_OK)]:
            raise OutputError(tr("Cannot write '{}': '{}' is read-only.", target, locked[0]))
        self._host.check(target)
        if any(map(is_held, (target, *_sidecars(target)))):
            self._host.while_released([target], partial(self._refuse_if_held, target))
        return target

    @staticmethod
    def _refuse_if_held(target: Path) -> None:
        if held := [file for file in (target, *_sidecars(target)) if is_held(file)]:
            raise OutputError(
                tr(
                    "Cannot replace '{}', which is open in another program. Close it there, or "
                    "choose another name.",
                    held[0],
                )
            )

    def __enter__(self) -> Outputs:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        with self._folders:
            if isinstance(error, OSError):
                raise OutputError(tr("Cannot write the results: {}", error)) from error
            if error is None:
                self._finish()

    def _finish(self) -> None:
        targets, undo = list(self._drafts), ExitStack()
        try:
            with ExitStack() as transactions:
                for transaction in self._transactions:
                    transactions.enter_context(transaction())
                self._host.while_released(targets, partial(self._put_in_place, undo))
                for step in self._last_steps:
                    step()
        except BaseException:
            self._host.while_released(targets, undo.close)
            raise
        for target in targets:
            remove_abandoned(target.parent, _draft_prefix(target))

    def _put_in_place(self, undo: ExitStack) -> None:
        """All the earlier files go first, so that not even a kill leaves old ones beside new."""
        new = {target: set(draft.parent.iterdir()) for target, draft in self._drafts.items()}
        with ExitStack() as moves:
            for target, draft in self._drafts.items():
                self._host.check(target)
                new[target].discard(draft.with_name(LOCK))
                same_names = (target.with_name(file.name) for file in new[target])
                with _writing(target):
                    if target.is_file():  # a private map stays private
                        shutil.copymode(target, draft)
                    (earlier := draft.with_name(".earlier")).mkdir()
                    for file in filter(Path.is_file, {target, *_sidecars(target), *same_names}):
                        _move(file, earlier, moves)
            for target, draft in self._drafts.items():
                with _writing(target):
                    for file in {draft, *new[target]}:
                        _move(file, target.parent, moves)
            undo.push(moves.pop_all())


def _move(file: Path, folder: Path, undo: ExitStack) -> None:
    undo.callback(file.replace(folder / file.name).replace, file)


def is_held(path: Path) -> bool:
    """Windows renames no file that is open, not even to its own name. Elsewhere none is held."""
    try:
        path.rename(path)
    except OSError as error:
        return isinstance(error, PermissionError)
    return False


def same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except (OSError, ValueError):  # one does not exist, or is no file name
        return False


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(tr("Cannot write '{}': {}.", target, error.strerror)) from error


def _draft_prefix(target: Path) -> str:
    return f".spectracover-{zlib.crc32(os.fsencode(target.name)):08x}-"


def _parts(target: Path) -> list[Path]:
    """The other files of a shapefile."""
    return list(map(target.with_suffix, SHAPE_PARTS)) if target.suffix.lower() == ".shp" else []


def _sidecars(target: Path) -> list[Path]:
    """Files that describe an earlier layer, and would give the new one its legend or content."""
    if target.suffix.lower() in (".gpkg", ".sqlite"):
        return [Path(f"{target}{ending}") for ending in ("-wal", "-shm", "-journal")]
    if target.suffix.lower() not in (*GEOTIFF, ".vrt"):
        return _parts(target)
    files = [Path(f"{target}{ending}") for ending in (".aux.xml", ".ovr", ".msk", ".vat.dbf")]
    return [*files, target.with_suffix(".qml")] if _has_own_style(target) else files


def _has_own_style(raster: Path) -> bool:
    """Layers of one name share the name of their style, which may then be another's."""
    style, namesakes = raster.with_suffix(".qml"), map(raster.with_suffix, RASTERS)
    if not (os.access(style, os.R_OK) and style.is_file() and raster.exists()):
        return False
    if any(each.exists() and not same_file(each, raster) for each in namesakes):
        return False
    return not re.search(rb'layerType="Vector"|<renderer-v2|<layerGeometryType', style.read_bytes())
