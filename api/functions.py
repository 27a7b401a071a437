"""The adapter from an operation to a function."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from inspect import Parameter as Keyword
from inspect import Signature
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from .. import inputs
from ..core.errors import InputError
from ..core.job import Job
from ..core.language import tr
from ..core.model.model import TrainedModel
from ..core.operations.base import Arguments, Operation, Results
from ..core.operations.parameters import (
    ClassTableInput,
    CrsInput,
    Extent,
    ExtentInput,
    FeaturesInput,
    FieldInput,
    FileInput,
    FilesInput,
    Input,
    LayerInput,
    Output,
    Parameter,
    RasterInput,
    RastersInput,
    TableOutput,
    TablesInput,
)
from ..core.operations.shared import imagery_from
from ..core.options import Choice, Option, settle
from ..core.raster.recoding import typed_table
from ..core.table import Table
from .model import Model


class Result(SimpleNamespace):
    """What a function gives: an attribute for each output and figure, and `details`.

    An output is its path. A table that was given no path is a Table, whose rows are dictionaries.
    The result stands for its `output`, so that it can be given to the next function.
    """


class FileResult(Result):
    def __fspath__(self) -> str:
        return str(self.output)


class ScriptResults(Results):
    def __init__(self, destinations: Mapping[str, str]) -> None:
        """An empty destination keeps a table in memory."""
        super().__init__(destinations)
        self.tables: dict[str, Table] = {}

    def prepare(self, output: Output) -> None:
        if self.destinations[output.name]:
            super().prepare(output)

    def deliver(self, name: str, batches: Iterable[Table]) -> None:
        every = list(batches)
        rows = [row for table in every for row in table.rows]
        shapes = [shape for table in every for shape in table.geometries]
        self.tables[name] = replace(every[0], rows=rows, geometries=shapes)


def call(operation: Operation, job: Job | None, **arguments: Any) -> Result:
    """Run an operation. Whatever is not given, or is None, takes its default."""
    job = job or Job()
    arguments = {name: value for name, value in arguments.items() if value is not None}
    required = [each.name for each in operation.parameters if _is_required(each)]
    if lacking := [name for name in required if name not in arguments]:
        raise InputError(tr("{} needs `{}`.", operation.name, lacking[0]))
    results = ScriptResults(_destinations(operation, arguments))
    values = _values(operation, arguments, job)
    details = operation.execute(values, results, job)
    paths = {name: Path(path) for name, path in results.destinations.items() if path}
    outputs = dict.fromkeys(each.name for each in operation.outputs) | paths | results.tables
    if isinstance(details, TrainedModel):  # as `train` gives it
        imagery = imagery_from(Arguments(values), job.quiet())
        details = Model(details, imagery, operation.input_files(values), values.get("segments"))
    kind = FileResult if "output" in paths else Result
    return kind(**outputs, **results.values, details=details)


def _is_required(parameter: Parameter) -> bool:
    return not (parameter.optional or isinstance(parameter, (Option, TableOutput)))


def _destinations(operation: Operation, arguments: dict[str, Any]) -> dict[str, str]:
    found = {}
    for output in operation.outputs:
        is_table = isinstance(output, TableOutput)
        value = arguments.pop(output.name, is_table and output.by_default)
        if value is True and is_table:
            found[output.name] = ""
        elif inputs.is_path(value) and value != "":
            found[output.name] = os.fspath(value)
        elif value is not False or _is_required(output):
            raise InputError(tr("`{}` takes a path, not {!r}.", output.name, value))
    return found


def _values(operation: Operation, arguments: dict[str, Any], job: Job) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for each in operation.inputs:
        several = isinstance(arguments.get(each.name), (list, tuple))
        if several and isinstance(each, RasterInput) and each.more:
            arguments[each.name], *others = arguments[each.name] or [None]
            arguments[each.more] = [*others, *inputs.as_list(arguments.get(each.more, ()))]
        value = arguments.pop(each.name, None)
        values[each.name] = each.empty if value is None else _plain(each, value, values, job)
    return values | settle(operation.options, arguments, operation.name)


def _plain(input: Input, value: Any, values: Mapping[str, Any], job: Job) -> Any:
    if isinstance(input, FeaturesInput):
        return inputs.as_features(value, input.coordinates(values))
    if isinstance(input, LayerInput):
        return inputs.as_band_or_features(value, tr(input.role))
    readers: dict[type, Callable[[Any], Any]] = {
        RasterInput: lambda raster: inputs.as_imagery_bands(raster, job),
        RastersInput: lambda rasters: [
            inputs.as_imagery_bands(r, job) for r in inputs.as_list(rasters)
        ],
        ClassTableInput: lambda table: typed_table(table) or inputs.as_features(table, None),
        TablesInput: lambda tables: [inputs.as_features(t, None) for t in inputs.as_list(tables)],
        FieldInput: str,
        FileInput: _path,
        FilesInput: lambda files: [
            _path(f) if inputs.is_path(f) else inputs.as_bands(f) for f in inputs.as_list(files)
        ],
        ExtentInput: lambda extent: Extent(inputs.as_bounds(extent)),
        CrsInput: inputs.as_crs,
    }
    return readers[type(input)](value)


def _path(value: Any) -> str:
    if not inputs.is_path(value):
        raise InputError(tr("Expected a path, not {}.", type(value).__name__))
    return os.fspath(value)


def function_of(operation: Operation) -> Callable[..., Result]:
    """Its required inputs and its `output` may be given by position."""
    first = [each for each in operation.inputs if not each.optional]
    first.sort(key=operation.parameters.index)
    leading: list[Parameter] = [
        *first,
        *(each for each in operation.outputs if each.name == "output"),
    ]
    ordered = [*leading, *(each for each in operation.parameters if each not in leading)]
    keywords = [_keyword(each, each in leading) for each in ordered]
    job = Keyword("job", Keyword.KEYWORD_ONLY, default=None)
    signature = Signature([*keywords, job], return_annotation=Result)

    def function(*positional: Any, **named: Any) -> Result:
        arguments = signature.bind(*positional, **named).arguments
        return call(operation, arguments.pop("job", None), **arguments)

    function.__name__ = function.__qualname__ = operation.name
    function.__module__, function.__doc__ = __package__, _docstring(operation, ordered)
    vars(function)["__signature__"] = signature
    return function


def _keyword(parameter: Parameter, by_position: bool) -> Keyword:
    default = Keyword.empty if _is_required(parameter) else getattr(parameter, "default", None)
    kind = Keyword.POSITIONAL_OR_KEYWORD if by_position else Keyword.KEYWORD_ONLY
    return Keyword(parameter.name, kind, default=default)


def _docstring(operation: Operation, parameters: list[Parameter]) -> str:
    """In NumPy's style."""

    def entry(name: str, kind: str, text: str) -> str:
        return f"{name} : {kind}\n{textwrap.indent(textwrap.fill(text, 84), '    ')}"

    taken = [entry(each.name, _type_of(each), f"{each.label}. {each.help}") for each in parameters]
    taken.append(entry("job", "Job, optional", "The log, progress, cancel and threads."))
    kinds = ("Path or Table" if isinstance(o, TableOutput) else "Path" for o in operation.outputs)
    parts = [entry(o.name, kind, f"{o.label}.") for o, kind in zip(operation.outputs, kinds)]
    parts += [entry(name, kind.__name__, f"{label}.") for name, label, kind in operation.values]
    summary = "With these attributes. An output that was not asked for is None."
    attributes = textwrap.indent("\n".join(parts), "    ")
    returned = f"{entry('result', 'Result', summary)}\n\n{attributes}"
    paragraphs = (textwrap.fill(part, 88) for part in operation.help.split("\n\n"))
    sections = "\n".join(["Parameters", "-" * 10, *taken]), f"Returns\n-------\n{returned}"
    return "\n\n".join([f"{operation.title}.", *paragraphs, *sections]) + "\n"


def _type_of(parameter: Parameter) -> str:
    if isinstance(parameter, Output):
        kind = (
            "path, or True to keep it in memory" if isinstance(parameter, TableOutput) else "path"
        )
    elif isinstance(parameter, Choice):
        kind = f"{parameter.accepts} of {{{', '.join(map(repr, parameter.choices))}}}"
    else:
        kind = parameter.accepts
    if (default := getattr(parameter, "default", None)) is not None:
        return f"{kind}, default {default!r}"
    return kind if _is_required(parameter) else f"{kind}, optional"
