"""An operation: what users can run, declared once for the toolbox, the API and the dock."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from os.path import expanduser
from pathlib import Path
from typing import Any

import numpy as np

from ..host import Host
from ..job import Job
from ..options import Option
from ..outputs import Outputs
from ..raster.bands import Band
from ..raster.runner import cancellable
from ..raster.vectors.features import Features
from ..table import Table, check_table_file, write_table
from .parameters import (
    FeaturesInput,
    FileInput,
    FilesInput,
    FolderOutput,
    Input,
    LayerStyle,
    Output,
    Parameter,
    TableOutput,
    Value,
)

PREPARE, TRAINING_DATA, CLASSIFY, REFINE, ACCURACY, WATER_AND_CHANGE = GROUPS = (
    "Prepare imagery",
    "Training data",
    "Classify",
    "Refine and export",
    "Accuracy",
    "Water and change",
)


class Arguments:
    """The plain value of each input and option, as an attribute. Any thread may use them."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values

    def __getattr__(self, name: str) -> Any:
        return self.values[name]

    def of(self, options: Iterable[Option]) -> dict[str, Any]:
        return {option.name: self.values[option.name] for option in options}


class Results(Outputs):
    """The outputs of one run. Its files appear only if it succeeds."""

    def __init__(self, destinations: Mapping[str, str], host: Host | None = None) -> None:
        """`destinations` has the outputs that were asked for."""
        super().__init__(host=host)
        self.destinations = {name: expanduser(path) for name, path in destinations.items()}  # noqa: PTH111
        self.drafts: dict[str, Path] = {}  # the files to write, by output
        self.values: dict[str, Any] = {}
        self.styles: dict[str, LayerStyle] = {}  # for outputs that get loaded as layers

    def prepare(self, output: Output) -> None:
        """Refuse what cannot be written, before any long work."""
        target = self.destinations[output.name]
        if output.suffixes or isinstance(output, TableOutput):
            self.drafts[output.name] = self.draft(target, output.suffixes)
        elif not isinstance(output, FolderOutput):
            self.check(target)
        if isinstance(output, TableOutput):
            check_table_file(Path(target))

    def withdraw(self, name: str) -> None:
        """An output that was asked for, but that this run has nothing for."""
        if self.destinations.pop(name, None):
            draft = self.drafts.pop(name)
            self._drafts = {target: each for target, each in self._drafts.items() if each != draft}

    def wants(self, name: str) -> bool:
        return name in self.destinations

    def give(self, **values: float | str) -> None:
        """As Python's own types: `qgis_process` cannot print NumPy's."""
        self.values |= {name: np.asarray(value).item() for name, value in values.items()}

    def table(
        self, name: str, table: Table | Iterable[Table], style: LayerStyle | None = None
    ) -> None:
        """`table` may come in batches that share their columns."""
        if style:
            self.styles[name] = style
        batches = [table] if isinstance(table, Table) else table
        if name in self.drafts:
            write_table(self.drafts[name], batches)
        elif self.wants(name):
            self.deliver(name, batches)

    def deliver(self, name: str, batches: Iterable[Table]) -> None:
        """A table whose destination is not a file of its own."""
        raise NotImplementedError


@dataclass(frozen=True)
class Operation:
    name: str  # of its function in the API. Without the underscores, it is its id
    title: str
    group: str
    help: str  # paragraphs of plain text
    parameters: Sequence[Parameter]  # in the order of the dialog
    run: Callable[[Arguments, Results, Job], Any]  # gives whatever more a script may want
    values: Sequence[Value] = ()
    tags: str = ""

    @property
    def id(self) -> str:
        return self.name.replace("_", "")

    @property
    def options(self) -> list[Option]:
        return [each for each in self.parameters if isinstance(each, Option)]

    @property
    def inputs(self) -> list[Input]:
        """In the order in which to read them: features last, since others may locate them."""
        inputs = (each for each in self.parameters if isinstance(each, Input))
        return sorted(inputs, key=lambda each: isinstance(each, FeaturesInput))

    @property
    def outputs(self) -> list[Output]:
        return [each for each in self.parameters if isinstance(each, Output)]

    def input_files(self, values: Mapping[str, Any]) -> list[str]:
        paths = (FileInput, FilesInput)
        return [
            f for each in self.inputs for f in _files(values[each.name], isinstance(each, paths))
        ]

    def execute(self, values: Mapping[str, Any], results: Results, job: Job) -> Any:
        """`values` has a plain value for every input and option."""
        results.protect(self.input_files(values))
        with results, cancellable(job):
            for output in self.outputs:
                if results.wants(output.name):
                    results.prepare(output)
            details = self.run(Arguments(values), results, job)
            job.check()
        return details


def _files(value: Any, is_path: bool) -> Iterator[str]:
    """Those that an input was read from."""
    if isinstance(value, list):
        yield from dict.fromkeys(file for each in value for file in _files(each, is_path))
    elif isinstance(value, Band):
        yield from value.source.files
    elif isinstance(value, Features):
        yield from value.files
    elif value and is_path:
        yield value
