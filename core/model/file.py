"""The model file: JSON and NumPy arrays in a ZIP. Opening one runs no code from it."""

from __future__ import annotations

import io
import json
import tokenize
import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from ..classifiers.base import Arrays, arrays_under
from ..classifiers.registry import CLASSIFIERS
from ..errors import InputError
from ..features.registry import NewerFormatError, plain_step, step_from
from ..features.smoothing import Smoothing
from ..features.union import FeatureUnion
from ..language import tr
from ..legend import MAX_CLASSES
from ..outputs import PathLike
from ..raster.sites import SITES, shareable
from ..raster.tile import Step, Tile, try_steps
from ..scheme import plain_scheme, scheme_from
from .matching import ModelBand
from .model import Calibration, Member, RawBands, TrainedModel
from .novelty import Envelope, simulated
from .raw_spectra import plain_spectra, spectra_from
from .released import PARTNER, upgraded_model

MODEL_SUFFIXES = (".scmodel",)
FORMAT, VERSION = "spectracover-model", 4
UNGROUPED_VERSION = 3  # enough for a model without groups, which earlier releases then open too
MANIFEST, PROFILES, EXEMPLARS = "model.json", "profiles", "exemplars"
MAX_BYTES = 2**30  # unpacked
# What the ZIP, JSON and array readers, or a trial run, raise on a damaged file.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, tokenize.TokenError, EOFError, RuntimeError, MemoryError),
    *(ArithmeticError, AttributeError, LookupError, SyntaxError, TypeError, ValueError),
    np.linalg.LinAlgError,  # which is no ValueError in NumPy 1.22
)


def write_model(model: TrainedModel, path: Path | io.BytesIO) -> None:
    steps = list(dict.fromkeys(step for member in model.members for step in member.steps))
    manifest = {
        "format": FORMAT,
        "format_version": VERSION if model.trained.groups else UNGROUPED_VERSION,
        **plain_scheme(model.trained),
        "bands": _plain_bands(model.bands),
        "record": shareable(model.record),
        "steps": [plain_step(step) for step in steps],
        "members": [_plain_member(member, steps) for member in model.members],
        "smoothing": model.smoothing and model.smoothing.plain(),
        "raw": model.raw and _plain_raw(model.raw),
    }
    arrays = {PROFILES: model.profiles}
    if model.exemplars is not None:
        hidden = simulated(model.exemplars, model.trained.size) if model.real_exemplars else None
        arrays[EXEMPLARS] = model.exemplars if hidden is None else hidden
    for at, member in enumerate(model.members):
        arrays |= {f"member{at}.{name}": each for name, each in member.classifier.arrays.items()}
    files = {MANIFEST: json.dumps(manifest, indent=1).encode()}
    for name, array in arrays.items():
        np.save(content := io.BytesIO(), array, allow_pickle=False)
        files[f"{name}.npy"] = content.getvalue()
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in files.items():  # undated, so that one model always gives one file
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)


def _plain_raw(raw: RawBands) -> dict[str, Any]:
    spectra = {"spectra": list(map(plain_spectra, raw.spectra))} if raw.spectra else {}
    return {"bands": _plain_bands(raw.bands), "step": raw.step.plain(), **spectra}


def _raw(plain: dict[str, Any]) -> RawBands:
    step = FeatureUnion.from_plain(plain["step"])
    pairs = zip(plain.get("spectra", ()), step.branches)
    return RawBands(_bands(plain), step, [spectra_from(each, len(b.bands)) for each, b in pairs])


def _plain_bands(bands: Sequence[ModelBand]) -> list[dict[str, Any]]:
    return [band._asdict() for band in bands]


def _plain_member(member: Member, steps: list[Step]) -> dict[str, Any]:
    places = [steps.index(step) for step in member.steps]
    plain = {"method": member.classifier.id, "steps": places, "weight": member.weight}
    if member.calibration:
        slope, bias = member.calibration
        plain["calibration"] = {"slope": slope, "bias": bias.tolist()}
    if member.columns is not None:
        plain["columns"] = member.columns.tolist()
    return plain


def model_bytes(model: TrainedModel) -> bytes:
    write_model(model, content := io.BytesIO())
    return content.getvalue()


def model_from_bytes(content: bytes) -> TrainedModel:
    return _read(zipfile.ZipFile(io.BytesIO(content)), "model")


def read_model(path: PathLike) -> TrainedModel:
    try:
        with zipfile.ZipFile(Path(path).expanduser()) as archive:
            return _read(archive, Path(path).name)
    except NewerFormatError as error:
        raise InputError(
            tr(
                "'{}' was saved by a newer Spectracover. Update the plugin to open it.",
                Path(path).name,
            )
        ) from error
    except InputError:
        raise
    except OSError as error:
        raise InputError(
            tr("Cannot read the model '{}': {}.", path, error.strerror or error)
        ) from error
    except DAMAGE as error:
        raise InputError(
            tr("'{}' is damaged or is not a Spectracover model ({}).", path, error)
        ) from error


def _read(archive: zipfile.ZipFile, name: str) -> TrainedModel:
    manifest, arrays = _unpack(archive, name)
    if manifest["format_version"] < UNGROUPED_VERSION:
        inner = PARTNER in archive.namelist() and zipfile.ZipFile(io.BytesIO(archive.read(PARTNER)))
        manifest, arrays = upgraded_model(manifest, arrays, _unpack(inner, name) if inner else None)
    steps = [step_from(each) for each in manifest["steps"]]
    smoothing = manifest.get("smoothing")
    raw = manifest["raw"]
    with np.errstate(all="raise", under="ignore"):
        members = (
            _member(plain, steps, arrays_under(f"member{at}.", arrays))
            for at, plain in enumerate(manifest["members"])
        )
        model = TrainedModel(
            tuple(members),
            scheme_from(manifest),
            _bands(manifest),
            arrays[PROFILES].astype(float),
            dict(manifest["record"]),
            Smoothing.from_plain(smoothing) if smoothing else None,
            arrays.get(EXEMPLARS),
            _raw(raw) if raw else None,
            real_exemplars=SITES in manifest["record"],
        )
        _try_out(model)
    return model


def _unpack(archive: zipfile.ZipFile, name: str) -> tuple[dict[str, Any], Arrays]:
    if sum(each.file_size for each in archive.infolist()) > MAX_BYTES:
        raise InputError(
            tr("'{}' unpacks to more than {:,} MB, the limit for models.", name, MAX_BYTES >> 20)
        )
    manifest = json.loads(archive.read(MANIFEST))
    _expect(manifest["format"] == FORMAT, tr("it is of another format"))
    if manifest["format_version"] > VERSION:
        raise NewerFormatError
    return manifest, {
        file[:-4]: np.lib.format.read_array(io.BytesIO(archive.read(file)), allow_pickle=False)
        for file in archive.namelist()
        if file.endswith(".npy")
    }


def _bands(plain: dict[str, Any]) -> tuple[ModelBand, ...]:
    return tuple(ModelBand.read(**band) for band in plain["bands"])


def _member(plain: dict[str, Any], steps: list[Step], arrays: Arrays) -> Member:
    if plain["method"] not in CLASSIFIERS:
        raise NewerFormatError
    _expect(not any(np.isnan(each).any() for each in arrays.values()), tr("it holds NaN"))
    classifier, fit = CLASSIFIERS[plain["method"]](), plain.get("calibration")
    classifier.restore(arrays)
    return Member(
        classifier,
        tuple(steps[at] for at in plain["steps"]),
        float(plain["weight"]),
        Calibration(float(fit["slope"]), np.array(fit["bias"], float)) if fit else None,
        np.array(plain["columns"], np.intp) if "columns" in plain else None,
    )


def _try_out(model: TrainedModel) -> None:
    """Parts that do not fit together fail here, not in the middle of a map."""
    size, bands = model.trained.size, len(model.used)
    _expect(0 < size <= MAX_CLASSES, tr("it has no classes or too many"))

    def read(steps: Sequence[Step], *unused: object) -> Tile:
        if steps and steps[-1].needs_segments:
            return try_steps((), len(steps[-1].names))
        return try_steps(steps, bands)

    _expect(model.profiles.shape == (2, size, bands), tr("its profiles differ"))
    for member in model.members:
        columns = len(read(member.steps).values if member.columns is None else member.columns)
        _expect(
            member.classifier.arrays["centre"].shape == (columns,), tr("its bands do not match")
        )
        _expect(member.classifier.class_count == size, tr("its classes do not match its legend"))
        _expect(0 < member.weight < np.inf, tr("its parts do not match"))
    if model.raw:
        made = try_steps((model.raw.step,), sum(band.used for band in model.raw.bands))
        _expect(len(made.values) == bands, tr("its features do not match"))
    if model.exemplars is not None:
        Envelope(model.exemplars).distances(np.ones((bands, 2)))
    for with_rules in (False, True):
        model.decide(read, read(()).window, with_rules)


def _expect(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
