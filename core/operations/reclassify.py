"""The operation that merges and recodes classes."""

from __future__ import annotations

from ..errors import InputError
from ..job import Job
from ..language import tr
from ..raster.class_map import single_band
from .base import REFINE, Arguments, Operation, Results
from .parameters import ClassTableInput, RasterOutput, Value
from .shared import MAP


def _reclassify(arguments: Arguments, results: Results, job: Job) -> None:
    from ..raster.recoding import Recoding
    from ..tools.reclassify import reclassify

    if (table := Recoding.read(arguments.class_table)) is None:
        raise InputError(tr("The class table is empty. Give a row for each class to change."))
    legend = reclassify(single_band(arguments.input), table, results.drafts["output"], job)
    results.give(class_count=legend.size)


RECLASSIFY = Operation(
    "reclassify",
    "Merge and recode classes",
    REFINE,
    "Merges, renames and renumbers the classes of a map from any program. In the table, 'from' "
    "is a class of the map and 'to' is what it becomes, each by name or by code. Classes that "
    "you do not list stay as they are.\n\n"
    "In 'to', write nodata to remove a class, or 1=crop to give both a code and a name.\n\n"
    "In 'from', a star stands for any text, and a star alone for all other classes. Three rows "
    "simplify a change map: 'Forest to *' becomes loss, '* to Forest' gain, and '*' stable.",
    [
        MAP,
        ClassTableInput("class_table", "Class table", "A row for each class to change."),
        RasterOutput("output", "Recoded map", "With its legend, and a record of the recoding."),
    ],
    _reclassify,
    [Value("class_count", "Classes of the new map", int)],
    tags="reclassify,reclass,remap,group,lookup,crosswalk,legend",
)
