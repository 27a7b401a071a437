"""Writing beside the target and renaming into place, so that a failed run loses nothing."""

from __future__ import annotations

import os
import shutil
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Union

from .errors import OutputError, any_of
from .language import tr

PathLike = Union[str, "os.PathLike[str]"]
GEOTIFF = (".tif", ".tiff")


class Outputs:
    """The files of one run. All are put in place when the block ends well; otherwise none is."""

    def __init__(self, inputs: Iterable[PathLike] = ()) -> None:
        self._inputs = [Path(path) for path in inputs]
        self._claimed: set[Path] = set()
        self._drafts: dict[Path, Path] = {}
        self._last_steps: list[Callable[[], None]] = []  # writing that cannot be drafted

    def protect(self, inputs: Iterable[PathLike]) -> None:
        """Add inputs that were only found during the run."""
        self._inputs += map(Path, inputs)

    def draft(self, path: PathLike, suffixes: tuple[str, ...] = ()) -> Path:
        """Check that `path` can be written, and give the file to write in its stead."""
        target = self.claim(path)
        if suffixes and target.suffix.lower() not in suffixes:
            raise OutputError(tr("The output '{}' must end in {}.", target.name, any_of(suffixes)))
        return self._draft_of(target)

    def _draft_of(self, target: Path) -> Path:
        with _writing(target):
            folder = target.with_name(_draft_prefix(target) + os.urandom(4).hex())
            folder.mkdir(parents=True)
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
        """Refuse to replace an input, anything but a file, or what is read-only."""
        target = Path(path).expanduser().resolve()
        # The file and the nearest folder, of those that exist. Path's own test can raise.
        there = list(filter(os.path.exists, (target, *target.parents)))
        there = there[: 2 if target in there else 1]
        if target in there and not target.is_file():
            raise OutputError(tr("The output '{}' is a folder or a device. Name a file.", target))
        if any(_same_file(target, each) for each in self._inputs):
            raise OutputError(tr("The output '{}' is also an input. Choose another name.", target))
        if locked := [each for each in there if not os.access(each, os.W_OK)]:
            raise OutputError(tr("Cannot write '{}': '{}' is read-only.", target, locked[0]))
        return target

    def __enter__(self) -> Outputs:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        try:
            if isinstance(error, OSError):
                raise OutputError(tr("Cannot write the results: {}", error)) from error
            if error is None:
                for step in self._last_steps:
                    step()
                for target, draft in self._drafts.items():
                    with _writing(target):
                        _put_in_place(draft, target)
        finally:
            for draft in self._drafts.values():
                shutil.rmtree(draft.parent, ignore_errors=True)


def _same_file(first: Path, second: Path) -> bool:
    try:
        return first.samefile(second)
    except OSError:  # one does not exist, or is no file name
        return False


@contextmanager
def _writing(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OutputError(tr("Cannot write '{}': {}.", target, error.strerror)) from error


def _put_in_place(draft: Path, target: Path) -> None:
    stale = _sidecars(target)
    draft.replace(target)
    for sidecar in stale:
        sidecar.unlink(missing_ok=True)
    for sidecar in draft.parent.iterdir():
        sidecar.replace(target.with_name(sidecar.name))
    for folder in target.parent.glob(f"{_draft_prefix(target)}*"):  # left by runs that were killed
        shutil.rmtree(folder, ignore_errors=True)


def _draft_prefix(target: Path) -> str:
    return f".spectracover-{zlib.crc32(os.fsencode(target.name)):08x}-"


def _sidecars(target: Path) -> list[Path]:
    """Files that describe an earlier layer, and would give the new one its legend or content."""
    if target.suffix.lower() == ".shp":
        return [target.with_suffix(ending) for ending in (".prj", ".qix", ".sbn", ".sbx")]
    if target.suffix.lower() in (".gpkg", ".sqlite"):
        return [Path(f"{target}{ending}") for ending in ("-wal", "-shm", "-journal")]
    if target.suffix.lower() not in (*GEOTIFF, ".vrt"):
        return []
    files = [Path(f"{target}{ending}") for ending in (".aux.xml", ".ovr", ".msk", ".vat.dbf")]
    # A style without a raster beside it belongs to some other layer of the same name.
    return [*files, target.with_suffix(".qml")] if target.exists() else files
