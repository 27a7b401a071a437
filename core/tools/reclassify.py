"""Merging, renaming and renumbering the classes of a map."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..legend import Label, LandClass, Legend, colour_for, label_key
from ..raster.bands import Band
from ..raster.class_map import ClassMap, index_codes, survey_map
from ..raster.grid import Window
from ..raster.map_writer import MapWriter
from ..raster.planner import plan_windows
from ..raster.reader import Reader
from ..raster.recoding import (
    NODATA,
    Recoding,
    Target,
    Targets,
    described,
    has_name,
    names_a_cover,
)
from ..raster.runner import map_windows
from ..raster.stack import Stack
from ..scheme import with_alias
from .corrections import is_cluster
from .dates import dated_record


def reclassify(band: Band, table: Recoding, path: Path, job: Job) -> Legend:
    """Write the map with its new classes, and give those."""
    class_map, _ = survey_map(band, job.stage(0, 0.3))
    table.check([class_map], (), job)
    targets = table.targets_in(class_map)
    if "method" in class_map.record:  # in our own maps, unclassified follows the nodata value
        targets |= {
            each: target or Target(None, each.name)
            for each, target in targets.items()
            if each.code in class_map.unclassified
        }
    became = new_classes(targets)
    if not any(code in class_map.code_areas for code in became):
        raise InputError(tr("The class table leaves no class of '{}'.", class_map.name))
    classes = tuple(sorted(set(became.values())))
    legend = Legend(classes, _is_numbered(class_map, targets, became))
    legend = _with_aliases(legend, class_map.coded, became)
    rejected = [each.code for each, to in targets.items() if to and to.is_unclassified]
    became |= dict.fromkeys(rejected, legend.unclassified)
    changes = [(old, became.get(old.code)) for old in targets if old != became.get(old.code)]
    for old, new in changes:
        job.info(f"{described(old)} → {described(new) if new else NODATA}")
    writer = MapWriter(path, class_map.grid, legend, _record(class_map, changes))
    with writer:
        codes = {old: new.code for old, new in became.items()}
        _copy(class_map.band, codes, legend, writer, job.stage(0.3, 1))
        writer.write_legend(any(code in class_map.code_areas for code in rejected))
    return legend


def new_classes(targets: Targets) -> dict[int, LandClass]:
    """The class that each code becomes, unless it becomes nodata or unclassified."""
    kept = {old.code: old for old, target in targets.items() if target is None}
    moved = {old: t for old, t in targets.items() if t and not (t.is_nodata or t.is_unclassified)}
    by_code = kept | _numbered(moved, kept)
    by_name = {label_key(each.name): each for each in sorted(by_code.values(), reverse=True)}
    named: dict[Label, list[LandClass]] = {}
    for old, target in moved.items():
        if target.code is None and target.key not in by_name:
            named.setdefault(target.key, []).append(old)
    namesakes = {label_key(old.name): old for old in sorted(targets, reverse=True)}
    # A name that the map has keeps its code and colour, so those are settled first.
    for key in sorted(named, key=lambda key: key not in namesakes):
        sources = named[key]
        new = namesakes.get(key) or _merged(sources, sources[0].code, moved[sources[0]].name)
        taken = {each.code for each in by_name.values()} | set(by_code)
        if new.code in taken:
            used = taken | {old.code for old in targets}
            new = new._replace(code=next(code for code in count(1) if code not in used))
        by_name[key] = new
    became = {
        old.code: by_name[target.key] if target.code is None else by_code[target.code]
        for old, target in moved.items()
    }
    return _coloured({code: by_code[code] for code in kept} | became)


def _numbered(
    moved: Mapping[LandClass, Target], kept: Mapping[int, LandClass]
) -> dict[int, LandClass]:
    """The classes whose codes the table gives."""
    found = {}
    for code in {target.code for target in moved.values() if target.code is not None}:
        rows = {old: target for old, target in moved.items() if target.code == code}
        names = {target.key: target.name for target in rows.values() if target.name}
        if code in kept and has_name(kept[code]):
            names = {**names, label_key(kept[code].name): kept[code].name}
        if len(names) > 1:
            raise InputError(
                tr(
                    "The class table gives the code {} to both '{}' and '{}'.",
                    code,
                    *names.values(),
                )
            )
        name = next(iter(names.values()), "")
        # A class that others join stays what it was.
        own = kept.get(code) or next((old for old in rows if old.code == code), None)
        found[code] = _merged([own] if own and (code in kept or not name) else [*rows], code, name)
    return found


def _merged(sources: Sequence[LandClass], code: int, name: str) -> LandClass:
    """One class that is only renumbered or renamed keeps the rest. An empty colour is open."""
    first = sources[0]
    alone = len({label_key(each.name) for each in sources}) == 1
    if not name:
        return LandClass(code, first.name if alone and has_name(first) else str(code), first.colour)
    same = label_key(name) == label_key(first.name)
    keeps_colour = alone and (same or not names_a_cover(name))
    return LandClass(code, name, first.colour if keeps_colour else "")


def _coloured(became: dict[int, LandClass]) -> dict[int, LandClass]:
    classes = sorted(set(became.values()), key=lambda each: (not each.colour, each.code))
    colours = dict(zip(classes, colour_for([each.name for each in classes])))
    return {code: new._replace(colour=new.colour or colours[new]) for code, new in became.items()}


def _is_numbered(class_map: ClassMap, targets: Targets, became: Mapping[int, LandClass]) -> bool:
    """Whether the user chose the codes, so that another map's or a reference's may match them."""
    given = {target.code for target in targets.values() if target}
    names = {label_key(old.name) for old in targets}
    new = [each for each in became.values() if each.code not in given]
    invented = [each for each in new if label_key(each.name) not in names]
    return not new or (class_map.legend.numbered and len(invented) == len(set(invented)))


def _with_aliases(legend: Legend, before: Legend, became: Mapping[int, LandClass]) -> Legend:
    """A class that is only renamed still answers to its names. A merger may be a correction."""
    pairs = {(old.name, became[old.code].name) for old in before.classes if old.code in became}
    sources, heirs = Counter(old for old, _ in pairs), Counter(new for _, new in pairs)
    shared = set(map(label_key, before.names)) & set(map(label_key, legend.names))
    legend = legend._replace(aliases=before.aliases)
    for old, new in sorted(pairs):
        is_renamed = sources[old] == heirs[new] == 1 and not shared & {*map(label_key, (old, new))}
        if is_renamed and not is_cluster(old):
            legend = with_alias(legend, old, new)
    aliases = [pair for pair in legend.aliases if pair[1] in legend.names]
    # The codes of a group's classes mean nothing once one of them is another class's.
    owners = {str(each.code): each.name for each in legend.classes}
    if any(owners.get(alias, name) != name for alias, name in aliases):
        aliases = [pair for pair in aliases if isinstance(label_key(pair[0]), str)]
    return legend._replace(aliases=tuple(aliases))


def _record(
    class_map: ClassMap, changes: Sequence[tuple[LandClass, LandClass | None]]
) -> dict[str, Any]:
    record = dated_record(class_map.band)
    record.pop("aliases", None)  # the new legend has those that still hold
    rows = [
        {
            "from": old.name,
            "to": new.name if new else NODATA,
            "from_code": old.code,
            "to_code": new.code if new else None,
        }
        for old, new in changes
    ]
    step = {"map": class_map.name, "classes": rows}
    return record | {"recoded": [*record.get("recoded", ()), step]}


def _copy(
    band: Band, codes: Mapping[int, int], legend: Legend, writer: MapWriter, job: Job
) -> None:
    stack, dtype, nodata = Stack(band.source.grid, (band,)), legend.dtype, legend.nodata

    def recoded(window: Window) -> np.ndarray:
        found, places = index_codes(reader.read(window), band.source.name)
        lookup = [codes.get(code, nodata) for code in found.tolist()]
        return np.array([*lookup, nodata], dtype).take(places)

    windows, memory = plan_windows(stack, job)
    with Reader(stack) as reader, map_windows(recoded, windows, job, memory) as results:
        for window, values in results:
            writer.write(window, values)
