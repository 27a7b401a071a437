"""Reading what earlier releases wrote, as today's formats would hold it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any

from ..classifiers.base import Arrays, arrays_under

Plain = dict[str, Any]
PARTNER = "partner.scmodel"


def upgraded_model(
    manifest: Plain, arrays: Arrays, partner: tuple[Plain, Arrays] | None
) -> tuple[Plain, Arrays]:
    """Formats 1 and 2 held one classifier or a vote, and perhaps a partner of equal weight."""
    parts = [(manifest, arrays), *([partner] if partner else [])]
    steps: list[Plain] = []
    members: list[Plain] = []
    kept: Arrays = {name: arrays[name] for name in ("profiles", "exemplars") if name in arrays}
    for part, its_arrays in parts:
        own = _steps(part)
        places = list(range(len(steps), len(steps) + len(own)))
        steps += own
        for member, fitted in _members(part["method"], its_arrays):
            kept |= {f"member{len(members)}.{name}": array for name, array in fitted.items()}
            members.append(member | {"steps": places, "weight": member["weight"] / len(parts)})
    raw = _raw_bands(manifest["lineage"]) if "lineage" in manifest else None
    return manifest | {"steps": steps, "members": members, "raw": raw}, kept


def _steps(manifest: Plain) -> list[Plain]:
    if "objects" in manifest:
        count = sum(bool(band["used"]) for band in manifest["bands"])
        with_shape = manifest["objects"] == "statistics and shape"
        return [{"kind": "objects", "band_count": count, "with_shape": with_shape}]
    return [{"kind": "context", **manifest["recipe"]}] if "recipe" in manifest else []


def _members(method: str, arrays: Arrays) -> Iterator[tuple[Plain, Arrays]]:
    if method != "vote":
        own = {name: each for name, each in arrays.items() if name not in ("profiles", "exemplars")}
        yield {"method": method, "weight": 1.0}, own
    for at in range(sum(name.endswith(".method") for name in arrays)):
        voter = arrays_under(f"voter{at}.", arrays)
        member = {name: voter[name].tolist() for name in ("weight", "columns")}
        member["method"] = voter["method"].tobytes().decode()
        member["calibration"] = {name: voter[name].tolist() for name in ("slope", "bias")}
        yield member, arrays_under(f"member{at}.", arrays)


def _raw_bands(lineage: Plain) -> Plain:
    """Its positions counted unused bands too, and -1 stood for the raw bands as they are."""
    used = [at for at, band in enumerate(lineage["bands"]) if band["used"]]
    branches = [
        {"step": {"kind": "context", **recipe}, "bands": [used.index(at) for at in inputs]}
        for recipe, inputs in lineage["recipes"]
    ]
    plain = [at for maker, at in lineage["origins"] if maker == -1]
    columns = [
        (len(branches), plain.index(at)) if maker == -1 else (maker, at)
        for maker, at in lineage["origins"]
    ]
    if plain:
        step = {"kind": "bands", "names": [lineage["bands"][at]["name"] for at in plain]}
        branches.append({"step": step, "bands": [used.index(at) for at in plain]})
    return {"bands": lineage["bands"], "step": {"branches": branches, "columns": columns}}


def upgraded_recipe(metadata: Mapping[str, str], file: str) -> Plain | None:
    """A raster's recipe had no kind, and a selection of robust features had a key of its own."""
    if text := metadata.get("SPECTRACOVER_RECIPE"):
        plain = json.loads(text)
        return plain | {"recipe": {"kind": "context", **plain["recipe"]}}
    if text := metadata.get("SPECTRACOVER_FEATURES"):
        plain = json.loads(text)
        inputs = [{"identity": (file, at), "band": band} for at, band in enumerate(plain["bands"])]
        return {"recipe": {**plain, "kind": "robust"}, "inputs": inputs}
    return None
