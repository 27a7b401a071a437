"""The model file: JSON and NumPy arrays in a ZIP. Opening one runs no code from it."""

from __future__ import annotations

import io
import json
import re
import tokenize
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from ..classifiers.base import Classifier
from ..errors import InputError
from ..language import tr
from ..legend import MAX_CLASSES, MAX_CODE, LandClass, Legend
from ..outputs import PathLike
from ..spatial.image import Image
from ..spatial.recipe import Recipe
from ..spatial.smoothing import Smoothing
from ..training.envelope import Envelope, simulated
from ..training.sites import SITES, shareable
from .bands import Lineage, ModelBand
from .decisions import decide_image
from .methods import CLASSIFIERS
from .model import TrainedModel
from .scene_method import ImageClassifier

SUFFIXES = (".scmodel",)
FORMAT, VERSION = "spectracover-model", 2
MANIFEST, PROFILES, EXEMPLARS = "model.json", "profiles", "exemplars"
PARTNER = "partner.scmodel"
MAX_BYTES = 2**30  # unpacked
# What the ZIP, JSON and array readers, or a trial run, raise on a damaged file.
DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, tokenize.TokenError, EOFError, RuntimeError, MemoryError),
    *(ArithmeticError, AttributeError, LookupError, SyntaxError, TypeError, ValueError),
    np.linalg.LinAlgError,  # which is no ValueError in NumPy 1.22
)


def write_model(model: TrainedModel, path: Path | io.BytesIO) -> None:
    steps = {"recipe": model.recipe, "smoothing": model.smoothing, "lineage": model.lineage}
    context: dict[str, Any] = {name: step.plain() for name, step in steps.items() if step}
    context |= {"objects": model.objects} if model.objects else {}
    manifest = {
        "format": FORMAT,
        "format_version": VERSION if context or model.partner else 1,  # 1 overlooks these
        "method": model.classifier.id,
        "classes": [each._asdict() for each in model.legend.classes],
        "numbered": model.legend.numbered,
        "bands": [band._asdict() for band in model.bands],
        "record": shareable(model.record),
        **context,
    }
    members = {MANIFEST: json.dumps(manifest, indent=1).encode()}
    members |= {PARTNER: model_bytes(model.partner)} if model.partner else {}
    spectra = {} if model.exemplars is None else {EXEMPLARS: model.exemplars}
    if spectra and model.real_exemplars:
        spectra[EXEMPLARS] = simulated(spectra[EXEMPLARS], model.legend.size)
    for name, array in {**model.classifier.arrays, PROFILES: model.profiles, **spectra}.items():
        np.save(content := io.BytesIO(), array, allow_pickle=False)
        members[f"{name}.npy"] = content.getvalue()
    with zipfile.ZipFile(path, "w") as archive:
        for name, data in members.items():  # undated, so that one model always gives one file
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, compresslevel=1)


def model_bytes(model: TrainedModel) -> bytes:
    write_model(model, content := io.BytesIO())
    return content.getvalue()


def model_from_bytes(content: bytes) -> TrainedModel:
    return _read(zipfile.ZipFile(io.BytesIO(content)), "model")


def read_model(path: PathLike) -> TrainedModel:
    try:
        with zipfile.ZipFile(Path(path).expanduser()) as archive:
            return _read(archive, Path(path).name)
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
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise InputError(
            tr("'{}' unpacks to more than {:,} MB, the limit for models.", name, MAX_BYTES >> 20)
        )
    manifest = json.loads(archive.read(MANIFEST))
    _expect(manifest["format"] == FORMAT, tr("it is of another format"))
    if manifest["format_version"] > VERSION or manifest["method"] not in CLASSIFIERS:
        raise InputError(
            tr("'{}' was saved by a newer Spectracover. Update the plugin to open it.", name)
        )
    arrays = {
        member[:-4]: np.lib.format.read_array(io.BytesIO(archive.read(member)), allow_pickle=False)
        for member in archive.namelist()
        if member.endswith(".npy")
    }
    classifier = CLASSIFIERS[manifest["method"]]()
    bands = tuple(ModelBand.read(**band) for band in manifest["bands"])
    model = TrainedModel(
        classifier,
        _legend(manifest),
        bands,
        arrays.pop(PROFILES).astype(float),
        dict(manifest["record"]),
        Recipe.from_plain(manifest["recipe"]) if "recipe" in manifest else None,
        Smoothing.from_plain(manifest["smoothing"]) if "smoothing" in manifest else None,
        arrays.pop(EXEMPLARS, None),
        Lineage.from_plain(manifest["lineage"]) if "lineage" in manifest else None,
        manifest.get("objects"),
        _partner(archive, name),
        SITES in manifest["record"],
    )
    with np.errstate(all="raise", under="ignore"):
        classifier.restore(arrays)
        _try_out(model)
    return model


def _partner(archive: zipfile.ZipFile, name: str) -> TrainedModel | None:
    if PARTNER not in archive.namelist():
        return None
    inner = zipfile.ZipFile(io.BytesIO(archive.read(PARTNER)))
    _expect(PARTNER not in inner.namelist(), tr("its parts do not match"))
    return _read(inner, name)


def _legend(manifest: dict[str, Any]) -> Legend:
    classes = [LandClass(int(c["code"]), str(c["name"]), c["colour"]) for c in manifest["classes"]]
    legend = Legend(tuple(classes), bool(manifest["numbered"]))
    _expect(0 < legend.size <= MAX_CLASSES, tr("it has no classes or too many"))
    _expect(legend.codes == sorted(set(legend.codes)), tr("its class codes repeat"))
    _expect(max(map(abs, legend.codes)) <= MAX_CODE, tr("a class code is too large"))
    _expect(
        all(re.fullmatch("#[0-9a-fA-F]{6}", c.colour) for c in classes), tr("a colour is invalid")
    )
    return legend


def _try_out(model: TrainedModel) -> None:
    """Arrays that do not fit together fail here, not in the middle of a map."""
    classifier, bands = model.classifier, len(model.used)
    _expect(not any(np.isnan(a).any() for a in classifier.arrays.values()), tr("it holds NaN"))
    _expect(classifier.class_count == model.legend.size, tr("its classes do not match its legend"))
    _expect(model.profiles.shape == (2, model.legend.size, bands), tr("its profiles differ"))
    for recipe in (model.recipe, model.smoothing.guide if model.smoothing else None):
        _expect(not recipe or len(recipe.centre) == bands, tr("its recipe does not match"))
    if partner := model.partner:
        alike = (partner.legend.size, partner.used) == (model.legend.size, model.used)
        _expect(alike, tr("its parts do not match"))
    if model.lineage:
        _expect(len(model.lineage.origins) == bands, tr("its features do not match"))
    if model.exemplars is not None:
        Envelope(model.exemplars).distances(np.ones((bands, 2)))
    try_on = _try_on_image if isinstance(classifier, ImageClassifier) else _try_on_pixels
    for with_rules in (False, True):
        try_on(classifier, model.columns, with_rules)


def _try_on_pixels(classifier: Classifier, columns: int, with_rules: bool) -> None:
    _expect(classifier.arrays["centre"].shape == (columns,), tr("its bands do not match"))
    classifier.decide(np.ones((columns, 2)), with_rules=with_rules)


def _try_on_image(classifier: Classifier, columns: int, with_rules: bool) -> None:
    from ..raster.grid import Window  # only imagery can be mapped, so GDAL is needed anyway

    window, values = Window(0, 0, 8, 8), np.ones((columns, 8, 8), np.float32)
    decide_image(classifier, Image(values, np.ones(window.shape, bool), window), window, with_rules)


def _expect(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
