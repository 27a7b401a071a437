"""Labels from points, lines and polygons, and the list of their classes."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeVar

import numpy as np

from ..errors import InputError, listing
from ..job import Job
from ..language import tr
from ..legend import (
    NO_LABEL,
    Label,
    LandClass,
    Legend,
    Style,
    clean_label,
    encode_labels,
    label_key,
    missing_labels,
    names_no_class,
)
from ..raster.bands import Band
from ..raster.class_map import survey_map
from ..raster.class_table import read_styles
from ..raster.grid import Grid
from ..raster.vectors.features import Features
from ..raster.vectors.footprints import NONE, Footprints, with_crs
from ..scheme import NO_SCHEME, in_scheme, joined
from ..table import TEXT_TABLES
from .groups import grouped_by, with_code_aliases
from .labels import Cell, Claims
from .samples import Samples

Source = TypeVar("Source")


@dataclass(frozen=True)
class LabelledFeatures:
    features: Features
    field: str | None
    name_field: str | None = None  # names for the codes in `field`
    unlabelled: int | None = None  # the code for "no label", where it must not be inferred
    map_labels: frozenset[Label] | None = None  # in a reference: the map's names and codes, as keys
    # Without it, the scheme's groups count. The class field itself makes each class its own.
    group_field: str | None = None

    @property
    def name(self) -> str:
        return self.features.name

    @property
    def files(self) -> Sequence[str]:
        return self.features.files

    def on(self, grid: Grid, job: Job) -> FeatureLabels:
        if not self.features.rows:
            raise InputError(tr("'{}' has no features. Check its filter and selection.", self.name))
        field = self.features.field_named(self.field)
        origin = tr("The field '{}' of '{}'", field, self.name)
        labels, missing = self.features.column(field), self._missing(field)
        if blank := {label for label in set(labels) if label_key(label) in missing}:
            job.warn(
                tr(
                    "In '{}', {:,} features count as not labelled: {}. If that is a class, name "
                    "it in the layer's categories, or set another code for 'no label'.",
                    self.name,
                    sum(label in blank for label in labels),
                    listing(sorted(map(repr, blank))),
                )
            )
        labels = [None if label in blank else label for label in labels]
        styles, scheme = self._styles(field, missing), self.features.schemes.get(field, NO_SCHEME)
        found, classes = encode_labels(labels, styles, origin, job)
        _check_not_an_id(found, int((classes != NO_LABEL).sum()), origin)
        legend, classes = _in_scheme(found, classes, scheme, styles)
        if self.map_labels is not None:  # text is matched by name, whatever codes it was given
            legend = legend._replace(numbered=found.numbered, groups=())
        elif self.group_field and self.features.field_named(self.group_field) == field:
            legend = legend._replace(groups=())
        elif self.group_field:
            legend = grouped_by(self.features, self.group_field, legend, classes, scheme, job)
        if found.numbered:
            legend = with_code_aliases(legend)
        return FeatureLabels(with_crs(self.features, grid), legend, classes, grid)

    def against(self, band: Band, skip: str, job: Job) -> LabelledFeatures:
        """As a reference for this map, whose classes are classes whatever they are called."""
        source = self.named_like((style.name for style in read_styles(band).values()), skip, job)
        missing = source._missing(self.features.field_named(self.field))
        if not any(isinstance(key, int) for key in missing):
            return source
        # Only its pixels show whether the map has an unnamed class such as -1.
        surveyed, _ = survey_map(band, replace(job.stage(0, 0), warn=lambda text: None))
        return replace(
            source, map_labels=frozenset(surveyed.coded.codes).union(source.map_labels or ())
        )

    def _missing(self, field: str) -> set[Label]:
        """The keys of the labels that mean "no label"."""
        keys = set(map(label_key, set(self.features.column(field)))) - {None}
        styles = self.features.styles.get(field, {})
        names: set[tuple[object, object]] = {(key, style.name) for key, style in styles.items()}
        names |= {each[:2] for each in self.features.schemes.get(field, NO_SCHEME).classes}
        if self.name_field:
            texts = self.features.column(self.features.field_named(self.name_field))
            names |= set(zip(self.features.column(field), texts))
        pairs = {(label_key(label), label_key(name)) for label, name in names}
        no_names = {None, *missing_labels({name for _, name in pairs}, set(), True)}
        named = {key for key, name in pairs if name != key and name not in no_names}
        if self._are_initials(field):
            named.add("na")
        if self.unlabelled is not None:
            codes = {key for key in keys if isinstance(key, int)}
            return {self.unlabelled, *(missing_labels(keys, codes, False) if codes else ())}
        is_reference = self.map_labels is not None
        return missing_labels(keys, named | (self.map_labels or set()), is_reference)

    def _are_initials(self, field: str) -> bool:
        """Beside FO and UR, NA is a class too, except in text files, where R writes it for none."""
        labels = set(map(clean_label, set(self.features.column(field)))) - {None}
        is_text = any(file.lower().endswith(TEXT_TABLES) for file in self.files)
        initials = all(re.fullmatch("[A-Z]{2}", str(label)) for label in labels)
        return initials and len(labels) > 1 and not is_text

    def named_like(self, names: Iterable[str], skip: str, job: Job) -> LabelledFeatures:
        """With a name field, if the labels are codes and another field gives them `names`."""
        known = frozenset(label_key(name) for name in names if not names_no_class(name, 0))
        source, own = replace(self, map_labels=known), self.features.field_named(self.field)
        wanted, missing = {key for key in known if isinstance(key, str)}, source._missing(own)
        codes = [
            None if key in missing else key for key in map(label_key, self.features.column(own))
        ]
        if self.name_field or any(isinstance(code, str) for code in codes):
            return source
        for field in (field for field in self.features.fields if field.lower() != skip):
            pairs = {
                p for p in zip(codes, map(label_key, self.features.column(field))) if None not in p
            }
            found = {name for _, name in pairs}
            if found & wanted and len(pairs) == len(found) == len(dict(pairs)):
                job.info(
                    tr("The codes of '{}' take their names from its field '{}'.", self.name, field)
                )
                return replace(source, name_field=field)
        return source

    def _styles(self, field: str, missing: set[Label]) -> dict[Label, Style]:
        styles = dict(self.features.styles.get(field, {}))
        if self.name_field:
            name_field = self.features.field_named(self.name_field)
            by_name = self.features.styles.get(name_field, {})
            for code, name in self._names(field, name_field, missing).items():
                shown = styles.get(code) or by_name.get(label_key(name), Style())
                styles[code] = Style(name, shown.colour)
        return styles

    def _names(self, field: str, name_field: str, missing: set[Label]) -> dict[Label, str]:
        """The name of each code. The two fields must agree."""
        names: dict[Label, str] = {}
        pairs: dict[tuple[Label, Label], list[int]] = {}
        for row in self.features.rows:
            code, name = label_key(row.values[field]), clean_label(row.values[name_field])
            if code is not None and code not in missing and name is not None:
                names.setdefault(code, str(name))
                pairs.setdefault((code, label_key(name)), []).append(row.id)
        for pair in pairs:
            for side in (0, 1):
                if len(rivals := [other for other in pairs if other[side] == pair[side]]) > 1:
                    uses = [
                        tr("{} is '{}' in features {}", c, n, listing(pairs[c, n], 5))
                        for c, n in rivals
                    ]
                    raise InputError(
                        tr(
                            "The fields '{}' and '{}' of '{}' disagree: {}. Give each code one "
                            "name of its own.",
                            field,
                            name_field,
                            self.name,
                            "; ".join(uses[:4]),
                        )
                    )
        return names


def with_groups(source: Source, group_field: str | None) -> Source:
    if not group_field:
        return source
    if not isinstance(source, LabelledFeatures):
        raise InputError(tr("A group field needs training features, not a raster or a library."))
    return replace(source, group_field=group_field)


class FeatureLabels:
    def __init__(self, features: Features, legend: Legend, classes: np.ndarray, grid: Grid) -> None:
        self.features, self.legend, self.classes = features, legend, classes
        self.feature_count = len(classes)
        self._drawn = np.array([bool(row.wkb) for row in features.rows])
        usable = np.flatnonzero(self._drawn & (classes != NO_LABEL))
        # In order of class, so that burning them forwards and backwards shows every conflict.
        self._by_class = usable[np.argsort(classes[usable], kind="stable")].tolist()
        self.footprints = Footprints(features, grid, self._by_class)

    def __enter__(self) -> FeatureLabels:
        return self

    def __exit__(self, *exception: object) -> None:
        """Nothing is open."""

    def cells(self, width: int, height: int) -> list[Cell]:
        return [Cell(*found) for found in self.footprints.windows(width, height)]

    def claims(self, cell: Cell) -> Claims:
        window, parts = cell
        top = self.footprints.burn(window, parts)
        offsets = np.flatnonzero(top != NONE)
        owners, covered = top[offsets], len(offsets)
        lowest, highest = self.classes[self.footprints.owners(parts[[0, -1]])]
        if lowest != highest and self.footprints.may_overlap(parts):
            bottom = self.footprints.burn(window, parts[::-1])[offsets]
            agreed = self.classes[bottom] == self.classes[owners]
            offsets, owners = offsets[agreed], owners[agreed]
        return Claims(offsets, self.classes[owners], owners, covered - len(offsets))

    def point_ids(self, grid: Grid) -> np.ndarray:
        """For single points: each one's pixel on any grid, as row * width + column, or NONE."""
        same = grid == self.footprints.grid
        footprints = self.footprints if same else Footprints(self.features, grid, self._by_class)
        return footprints.point_ids(self.feature_count)

    def report_unused(self, placed: np.ndarray, used: np.ndarray, job: Job) -> None:
        labelled = self.classes != NO_LABEL
        on_grid = np.zeros(self.feature_count, bool)
        on_grid[self.footprints.owners(self.footprints.parts_in(self.footprints.grid.whole))] = True
        reasons = {
            tr("without a class"): ~labelled,
            tr("without a geometry"): labelled & ~self._drawn,
            tr("off the raster"): labelled & self._drawn & ~on_grid,
            tr("with no pixel of their own"): on_grid & (placed == 0),
            tr("on nodata"): (placed > 0) & (used == 0),
        }
        for reason, unused in reasons.items():
            if ids := [self.features.rows[at].id for at in np.flatnonzero(unused).tolist()]:
                job.info(
                    tr("Features left out, {}: {:,} (ids {}).", reason, len(ids), listing(ids))
                )


def _in_scheme(
    found: Legend, classes: np.ndarray, scheme: Legend, styles: Mapping[Label, Style]
) -> tuple[Legend, np.ndarray]:
    legend, positions = in_scheme(found, scheme, styles)
    return legend, np.array([*positions, NO_LABEL], np.int32)[classes]


def _check_not_an_id(legend: Legend, features: int, origin: str) -> None:
    """One feature a class is fine in moderation, unless the classes just count the features."""
    counting = legend.numbered and legend.codes[-1] - legend.codes[0] < 2 * features
    if (legend.size == features > 20 and counting) or legend.size > max(100, features / 2):
        raise InputError(
            tr(
                "{} has {:,} different values in {:,} features, so it looks like an id or a "
                "measurement. Choose the field that holds the class.",
                origin,
                legend.size,
                features,
            )
        )


class ListedClass(NamedTuple):
    values: Sequence[Hashable]  # each way that the field spells it; new samples take the first
    name: str
    colour: str
    ids: Sequence[int] = ()  # of its features
    code: int = 0
    group: LandClass | None = None

    @property
    def key(self) -> Label:
        return label_key(self.values[0])

    @property
    def land_class(self) -> LandClass:
        return LandClass(self.code, self.name, self.colour)


def list_classes(
    features: Features, field: str, planned: Sequence[Hashable], is_numeric: bool, job: Job
) -> list[ListedClass]:
    """In the map's order. Those of the field's scheme and the `planned` labels need no feature."""
    origin = tr("The field '{}' of '{}'", field, features.name)
    scheme, styles = features.schemes.get(field, NO_SCHEME), features.styles.get(field, {})
    labels = [*features.column(field), *planned]
    unmapped = {None, *LabelledFeatures(features, field)._missing(field)}
    keys = set(map(label_key, set(labels)))
    coded = is_numeric or (scheme.numbered and set(map(type, keys - unmapped)) == {int})
    listed = scheme.codes if coded else scheme.names
    labels += [label for label in listed if label_key(label) not in keys]
    if keys <= {None} and not listed:
        return []
    # The classes that would be mapped come first, so that they have the codes of the map.
    mapped = [e for e in dict.fromkeys(features.column(field)) if label_key(e) not in unmapped]
    if mapped:
        found = encode_labels(mapped, styles, origin, job)[0]
        scheme = joined(scheme, in_scheme(found, scheme, styles)[0])
    legend, classes = _in_scheme(*encode_labels(labels, styles, origin, job), scheme, styles)
    spellings: list[dict[Hashable, None]] = [{} for _ in legend.classes]
    ids: list[list[int]] = [[] for _ in legend.classes]
    for at, position in enumerate(classes.tolist()):
        if position != NO_LABEL:
            spellings[position][labels[at]] = None
            ids[position] += [row.id for row in features.rows[at : at + 1]]
    groups = dict(legend.groups)
    return [
        ListedClass(_current_first(values, name), name, colour, own, code, groups.get(code))
        for (code, name, colour), values, own in zip(legend.classes, spellings, ids)
    ]


def scheme_of(classes: Sequence[ListedClass], base: Legend = NO_SCHEME) -> Legend:
    return base._replace(
        classes=tuple(each.land_class for each in classes),
        groups=tuple((each.code, each.group) for each in classes if each.group),
    )


def _current_first(values: Iterable[Hashable], name: str) -> list[Hashable]:
    """Features that were pasted in may still have a former name."""
    key = label_key(name)
    return sorted(values, key=lambda value: label_key(value) != key)


def pixels_by_feature(features: Features, samples: Samples) -> Mapping[int, int]:
    """The training pixels that each feature gave, by its id."""
    rows, counts = samples.feature_rows.tolist(), samples.feature_pixels.tolist()
    return {features.rows[row].id: count for row, count in zip(rows, counts)}
