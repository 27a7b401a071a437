"""Operations that send a sample to its interpreters, and join and compare their answers."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ..accuracy.sampling import REFERENCE_FIELD
from ..errors import InputError
from ..job import Job
from ..language import tr
from ..options import Option
from ..raster.class_map import single_band, survey_map
from .base import ACCURACY, Arguments, Operation, Results
from .parameters import (
    POINTS,
    DropDown,
    FeaturesInput,
    RasterInput,
    TableOutput,
    TablesInput,
    Value,
)
from .shared import report_output

if TYPE_CHECKING:
    from ..accuracy.interpreters import InterpreterAgreement, JoinedLabels


class FieldNames(Option):
    accepts = "list of str"

    def clean(self, value: Any) -> list[str]:
        """With a semicolon among them, a comma is part of a name."""
        names = value.split(";" if ";" in value else ",") if isinstance(value, str) else value
        return [text for name in names if (text := str(name).strip())]


SAMPLE = FeaturesInput("input", "Sample points", "Such as those of the sampling design.")
ANSWERS = TablesInput(
    "answers",
    "Answers",
    "Layers, spreadsheets or Collect Earth Online's sample data. Their rows may be in any order, "
    "and some may be missing.",
    optional=True,
)
FIELDS = FieldNames(
    "fields",
    "Fields with labels",
    "Only if they are not called 'reference': fields of the sample or of the answers, with "
    "semicolons between them. For Collect Earth Online, the survey question.",
)
JOIN = (
    SAMPLE,
    ANSWERS,
    FIELDS,
    RasterInput("map", "Map", "Its legend links codes to names.", optional=True),
    TableOutput("output", "Labelled points", "Ready to assess.", geometry=POINTS),
)
TO_SETTLE = Value("to_settle", "Points to settle", int)


def _export(arguments: Arguments, results: Results, job: Job) -> None:
    from ..accuracy.answers import blind_copy

    results.table("output", blind_copy(arguments.input))


EXPORT_SAMPLE = Operation(
    "export_sample",
    "Export a sample for an interpreter",
    ACCURACY,
    "Writes a blind copy of a sample: each point's number and place, with empty fields for its "
    "class, an 'unsure' flag and a note. Nothing in it tells what the map says.\n\n"
    "Save it as .csv for Collect Earth Online, .xlsx for a spreadsheet or .gpkg for QGIS. Keep "
    "the sample: the answers are joined back to it.",
    [SAMPLE, TableOutput("output", "Blind copy", "For one interpreter.", geometry=POINTS)],
    _export,
    tags="collect earth online,ceo,spreadsheet,blind,reference",
)


def _join(arguments: Arguments, results: Results, job: Job) -> JoinedLabels:
    from ..accuracy.answers import read_interpreters
    from ..accuracy.interpreters import JoinedLabels

    sample = arguments.input
    interpreters = read_interpreters(sample, arguments.answers, arguments.fields or (), job)
    if not interpreters:
        raise InputError(tr("'{}' has no labels. Give answers, or name their fields.", sample.name))
    legend = survey_map(single_band(arguments.map), job)[0].legend if arguments.map else None
    joined = JoinedLabels.of(sample, interpreters, legend, job)
    names = dict.fromkeys(
        each.name for each in (*(legend.classes if legend else ()), *joined.classes)
    )
    results.table("output", joined.table(), DropDown(REFERENCE_FIELD, list(names)))
    results.give(
        labelled=int((joined.labels >= 0).any(axis=0).sum()), to_settle=len(joined.to_settle)
    )
    return joined


LABELLED = Value("labelled", "Points with a label", int)
JOIN_ANSWERS = Operation(
    "join_answers",
    "Join answers to a sample",
    ACCURACY,
    "Copies a sample, with its whole design, and fills in the labels that came back from its "
    "interpreters. Rows are matched by the points' numbers and checked by their places.\n\n"
    "Where labels differ, 'to_settle' is 1 and 'reference' has the commonest meanwhile. The dock "
    "leads through those points.",
    JOIN,
    _join,
    [LABELLED, TO_SETTLE],
    tags="collect earth online,ceo,spreadsheet,import,reference",
)


def _compare(arguments: Arguments, results: Results, job: Job) -> InterpreterAgreement:
    from ..accuracy.interpreters import agreement_of
    from ..report.interpreters import agreement_table, write_agreement

    found = agreement_of(_join(arguments, results, job))
    if results.wants("output_report"):
        write_agreement(results.drafts["output_report"], found)
    results.table("output_classes", agreement_table(found))
    value, _, low, high = found.overall
    results.give(agreement=value, agreement_low=low, agreement_high=high, kappa=found.kappa.value)
    return found


COMPARE_INTERPRETERS = Operation(
    "compare_interpreters",
    "Compare interpreters",
    ACCURACY,
    "Reports how far two or more sets of labels for one sample agree, overall and by class, with "
    "95% intervals. They may be fields of the sample, or other layers and files. Labels in the "
    "sample's own 'reference' field are one set, unless you name others of its fields.\n\n"
    "The output is the sample with the answers joined to it, and the points to settle marked.",
    [
        *JOIN,
        report_output(),
        TableOutput("output_classes", "Agreement by class", "A row for each class.", optional=True),
    ],
    _compare,
    [
        Value("agreement", "Agreement"),
        Value("agreement_low", "Lower limit of the agreement"),
        Value("agreement_high", "Upper limit of the agreement"),
        Value("kappa", "Kappa"),
        LABELLED,
        TO_SETTLE,
    ],
    tags="inter-rater,fleiss,kappa,consensus,quality control,reference",
)
