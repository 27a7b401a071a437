"""Several interpreters' labels for one sample: how far they agree, and what is left to settle."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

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
)
from ..raster.vectors.features import Features
from ..table import Table
from .answers import (
    LABELS_PREFIX,
    NOTE_FIELD,
    SETTLE_FIELD,
    UNSURE_FIELD,
    Interpreter,
    column_of,
    is_yes,
    label_fields,
)
from .estimator import Figure, wilson
from .fine_reference import column_type
from .overlay import plots_of
from .sampling import REFERENCE_FIELD


@dataclass(frozen=True)
class JoinedLabels:
    sample: Features
    interpreters: Sequence[Interpreter]
    classes: Sequence[LandClass]
    labels: np.ndarray  # positions in `classes` or NO_LABEL, in a row for each interpreter

    @classmethod
    def of(
        cls, sample: Features, interpreters: Sequence[Interpreter], legend: Legend | None, job: Job
    ) -> JoinedLabels:
        """With the map's `legend`, a class's code and its names are one label."""
        points = range(len(sample.rows))
        columns = [
            [each.answers[at].label if at in each.answers else None for at in points]
            for each in interpreters
        ]
        names = _class_names({label for column in columns for label in column}, legend, job)
        columns = [[names[label] for label in column] for column in columns]
        _check_alike(columns, interpreters)
        known = legend.classes if legend else ()
        styles = {label_key(each.name): Style(colour=each.colour) for each in known}
        every = [label for column in columns for label in column]
        found, labels = encode_labels(every, styles, f"'{sample.name}'", job)
        people, labels = _without_repeats(interpreters, labels.reshape(len(columns), -1), sample)
        return cls(sample, people, found.classes, labels)

    @cached_property
    def names(self) -> list[str]:
        """The interpreters', told apart and fit for fields."""
        names: list[str] = []
        for each in self.interpreters:
            name = stem = _field_name(each.name)
            for number in range(2, len(names) + 2):
                name = f"{stem}_{number}" if name.lower() in map(str.lower, names) else name
            names.append(name)
        return names

    @cached_property
    def settled(self) -> list[Label]:
        """The labels in `reference` that are someone's decision: neither one interpreter's own,
        nor provisional, nor just what the sample's interpreters all said."""
        fields = [each.field for each in self.interpreters if each.field]
        if REFERENCE_FIELD in map(str.lower, fields):
            return [None] * len(self.sample.rows)
        found = []
        for label, is_open, *said in zip(*map(self._own, [REFERENCE_FIELD, SETTLE_FIELD, *fields])):
            is_unanimous = set(map(label_key, said)) - {None} == {label_key(label)}
            found.append(None if is_yes(is_open) or is_unanimous else clean_label(label))
        return found

    @cached_property
    def to_settle(self) -> list[int]:
        """The positions of the points where the interpreters differ and nobody has decided."""
        differ = ((self.labels != self.labels.max(axis=0)) & (self.labels != NO_LABEL)).any(axis=0)
        return [at for at in np.flatnonzero(differ).tolist() if self.settled[at] is None]

    def table(self) -> Table:
        """The whole sample. A point to settle has its commonest label meanwhile, or the first
        interpreter's: to leave out the hard points would flatter any map."""
        added = {REFERENCE_FIELD: str, SETTLE_FIELD: int, UNSURE_FIELD: int, NOTE_FIELD: str}
        added |= {LABELS_PREFIX + name: str for name in self.names}
        replaced = {name.lower() for name in (*added, *label_fields(self.sample.fields))}
        kept = [name for name in self.sample.fields if name.lower() not in replaced]
        to_settle, rows = set(self.to_settle), []
        own = zip(self.sample.rows, self.settled, self._own(UNSURE_FIELD), self._own(NOTE_FIELD))
        for at, (row, label, unsure, note) in enumerate(own):
            said = self.said_at(at)
            if label is None:
                label = next(iter(Counter(filter(None, said)).most_common(1)), [None])[0]
            verdict = None if label is None else str(label), int(at in to_settle)
            remarks = self._remarks(at, is_yes(unsure), note)
            rows.append([*map(row.values.get, kept), *verdict, *remarks, *said])
        columns = {name: column_type(self.sample.column(name)) for name in kept} | added
        return Table(columns, rows, [row.wkb for row in self.sample.rows], "Point", self.sample.crs)

    def said_at(self, point: int) -> list[str | None]:
        labels = self.labels[:, point].tolist()
        return [None if at == NO_LABEL else self.classes[at].name for at in labels]

    def _own(self, field: str) -> Sequence[object]:
        return column_of(self.sample, field) or [None] * len(self.sample.rows)

    def _remarks(self, point: int, unsure: bool, note: object) -> tuple[int, str | None]:
        notes = [] if clean_label(note) is None else [str(note)]
        for name, each in zip(self.names, self.interpreters):
            if answer := each.answers.get(point):
                unsure |= answer.unsure
                if answer.note and f"{name}: {answer.note}" not in str(note):
                    notes.append(f"{name}: {answer.note}")
        return int(unsure), "; ".join(notes) or None


def _field_name(name: str) -> str:
    return re.sub(r"\W+", "_", name).strip("_")[:40]


def _without_repeats(
    interpreters: Sequence[Interpreter], labels: np.ndarray, sample: Features
) -> tuple[list[Interpreter], np.ndarray]:
    """Answers that are joined again, perhaps with more, must not count as a second person's."""
    people, kept = list(interpreters), []
    fields = [each.field for each in people]
    for at, new in enumerate(interpreters):
        if new.field or (field := LABELS_PREFIX + _field_name(new.name)) not in fields:
            kept.append(at)
            continue
        own = fields.index(field)
        earlier, given = labels[own], labels[at] != NO_LABEL
        if (given & (earlier != NO_LABEL) & (earlier != labels[at])).any():
            raise InputError(
                tr(
                    "'{}' already has other labels from '{}'. Rename the file if it is someone "
                    "else's, or join it to the original sample.",
                    sample.name,
                    new.name,
                )
            )
        earlier[given], people[own] = labels[at, given], new._replace(field=field)
    return [people[at] for at in kept], labels[kept]


def _class_names(labels: set[Label], legend: Legend | None, job: Job) -> dict[Label, Label]:
    """What each label counts as: the map's name for it, itself, or None for such as "n/a"."""
    keys, known = {label: label_key(label) for label in labels}, legend.positions if legend else {}
    missing = missing_labels(set(keys.values()) - {None}, set(known), legend is not None)
    if missing:
        job.warn(tr("These answers count as no label: {}.", listing(sorted(map(str, missing)))))
    if legend and (others := set(keys.values()) - missing - {None, *known}):
        job.warn(
            tr("These answers are no classes of the map: {}.", listing(sorted(map(str, others))))
        )
    return {
        label: legend.names[known[key]] if legend and key in known else label
        for label, key in keys.items()
    } | {label: None for label, key in keys.items() if key in missing}


def _check_alike(columns: Sequence[Sequence[Label]], interpreters: Sequence[Interpreter]) -> None:
    kinds = [{type(clean_label(label)) for label in set(each) - {None}} for each in columns]
    if {int} in kinds and {str} in kinds:
        names = (interpreters[kinds.index({kind})].name for kind in (int, str))
        raise InputError(
            tr("'{}' has codes and '{}' has names. Give the map, whose legend links them.", *names)
        )


class ClassAgreement(NamedTuple):
    land_class: LandClass
    points: int  # that anyone gave it
    agreement: Figure


class PairAgreement(NamedTuple):
    first: str
    second: str
    counts: np.ndarray  # rows are the first's classes
    agreement: Figure


class InterpreterAgreement(NamedTuple):
    """Of the points that two or more have labelled. Each counts alike; plots are clusters."""

    joined: JoinedLabels
    points: int
    overall: Figure  # the chance that two of a point's interpreters agree
    kappa: Figure  # Fleiss'
    classes: list[ClassAgreement]  # the chance that another gives the class, if one does
    pairs: list[PairAgreement]


def agreement_of(joined: JoinedLabels) -> InterpreterAgreement:
    shared = (joined.labels != NO_LABEL).sum(axis=0) > 1
    if not shared.any():
        raise InputError(
            tr(
                "No point has labels from two interpreters. Found: {}. Give more answers, or name "
                "their fields.",
                listing(joined.names),
            )
        )
    labels, plots = joined.labels[:, shared], plots_of(joined.sample)[shared]
    votes = np.array([(labels == at).sum(axis=0) for at in range(len(joined.classes))])
    shares = votes / votes.sum(axis=0)
    agreeing = shares * (votes - 1) / (votes.sum(axis=0) - 1)  # of a point's pairs, by class
    classes = [
        ClassAgreement(each, int((given > 0).sum()), _ratio(hits, given, plots))
        for each, hits, given in zip(joined.classes, agreeing, shares)
    ]
    agreed = agreeing.sum(axis=0)
    return InterpreterAgreement(
        joined,
        int(shared.sum()),
        _ratio(agreed, np.ones(len(agreed)), plots),
        _kappa(agreed, shares, plots),
        classes,
        _pairs(joined, labels, plots),
    )


def _pairs(joined: JoinedLabels, labels: np.ndarray, plots: np.ndarray) -> list[PairAgreement]:
    pairs, size = [], len(joined.classes)
    for (first, ours), (second, theirs) in combinations(zip(joined.names, labels), 2):
        if (both := (ours != NO_LABEL) & (theirs != NO_LABEL)).any():
            counts = np.bincount((ours * size + theirs)[both], minlength=size**2)
            agreement = _ratio(1.0 * both * (ours == theirs), 1.0 * both, plots)
            pairs.append(PairAgreement(first, second, counts.reshape(size, size), agreement))
    return pairs


def _ratio(hits: np.ndarray, totals: np.ndarray, plots: np.ndarray) -> Figure:
    if not (total := totals.sum()):
        return Figure()
    value = float(hits.sum() / total)
    return _figure(value, (hits - value * totals) / total, plots, len(np.unique(plots[totals > 0])))


def _kappa(agreed: np.ndarray, shares: np.ndarray, plots: np.ndarray) -> Figure:
    """Its linearised variance allows for the error in the agreement by chance too."""
    usual, observed = shares.mean(axis=1), float(agreed.mean())
    if (chance := float(usual @ usual)) > 1 - 1e-12:
        return Figure()
    kappa = (observed - chance) / (1 - chance)
    residuals = agreed - observed - 2 * (1 - kappa) * (usual @ shares - chance)
    _, se, low, high = _figure(observed, residuals / len(agreed), plots, len(np.unique(plots)))
    return Figure(kappa, se / (1 - chance), *((x - chance) / (1 - chance) for x in (low, high)))


def _figure(share: float, residuals: np.ndarray, plots: np.ndarray, involved: int) -> Figure:
    """Wilson's interval for as many independent points as would give this variance. Where there
    is none, as when all agree, that is the number of plots `involved`."""
    totals = np.bincount(np.unique(plots, return_inverse=True)[1], residuals)
    squares, count = float(totals @ totals), len(totals)
    size = share * (1 - share) / squares if squares > 1e-20 and 0 < share < 1 else involved
    se = (squares * count / (count - 1)) ** 0.5 if count > 1 else np.nan
    return Figure(share, se, *wilson(share, size))
