"""The networks on offer, and their weights: fetched once, kept for the user, checked when read."""

from __future__ import annotations

import hashlib
import json
import os
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ...errors import InputError
from ...host import Host
from ...job import Job
from ...language import tr
from ...outputs import Outputs
from .networks import PATCH, Tensors, dinov2, resnet18


class Weights(NamedTuple):
    repository: str  # at Hugging Face
    revision: str
    size: int
    sha256: str

    @property
    def url(self) -> str:
        hub = os.environ.get("HF_ENDPOINT") or "https://huggingface.co"
        return f"{hub.rstrip('/')}/{self.repository}/resolve/{self.revision}/model.safetensors"

    @property
    def path(self) -> Path:
        folder = os.environ.get("SPECTRACOVER_WEIGHTS") or "~/.cache/spectracover/weights"
        return Path(folder).expanduser() / f"{self.repository.split('/')[1]}.safetensors"

    def fetch(self, folder: str | None, job: Job) -> None:
        """See that they are at `path`: from the folder if one is given, or else from the web."""
        from ...web import download

        given = self._find_in(Path(folder).expanduser()) if folder else None
        if self._content(self.path):
            return
        with Outputs(host=Host()) as outputs:
            draft = outputs.draft(self.path)
            if given:
                shutil.copyfile(given, draft)
            else:
                job.info(tr("Downloading {} MB, once, from {}", self.size // 10**6, self.url))
                download(self.url, draft, job)
            if not self._content(draft):
                raise InputError(tr("The file from {} has the wrong checksum.", given or self.url))
        job.info(tr("The weights are kept as '{}'.", self.path))

    def read(self) -> Tensors:
        """Never uses the web."""
        if not (content := self._content(self.path)):
            raise InputError(
                tr(
                    "The model needs the weights of {}. Classify once with these pretrained "
                    "features, or download {} and save it as '{}'.",
                    self.repository,
                    self.url,
                    self.path,
                )
            )
        return _tensors(content)

    def _find_in(self, folder: Path) -> Path:
        files = [*folder.glob("*.safetensors"), *folder.glob("*/*.safetensors")]
        if found := next(filter(self._content, files), None):
            return found
        raise InputError(
            tr(
                "'{}' has no intact .safetensors file of {}. Download {} into it.",
                folder,
                self.repository,
                self.url,
            )
        )

    def _content(self, path: Path) -> bytes:
        """Empty unless the file is these very weights."""
        try:
            content = path.read_bytes() if path.stat().st_size == self.size else b""
        except OSError:
            return b""
        return content if hashlib.sha256(content).hexdigest() == self.sha256 else b""


def _tensors(content: bytes) -> Tensors:
    """A safetensors file is the length of a JSON header, the header, and the plain numbers."""
    start = 8 + int.from_bytes(content[:8], "little")
    data = np.frombuffer(content, np.uint8, offset=start)
    return {
        name: np.require(
            data[slice(*entry["data_offsets"])].view("<f4").reshape(entry["shape"]),
            requirements="A",  # aligned, or every product would copy them
        )
        for name, entry in json.loads(content[8:start]).items()
        if entry.get("dtype") == "F32"
    }


class Network(NamedTuple):
    """It describes each cell of a chip, which is the square of imagery that it sees at a time."""

    title: str
    weights: Weights
    forward: Callable[[Tensors, np.ndarray], np.ndarray]
    channels: int
    stride: int  # the side of a cell in the network's own pixels
    cell: int  # and at the working scale
    chip: int  # the side of a chip, in cells
    overlap: int  # between chips, in cells
    seconds: float  # of one core, for a million cells


NETWORKS = {
    "default": Network(
        "DINOv2 small",
        Weights(
            "facebook/dinov2-small",
            "ed25f3a31f01632728cabb09d1542f84ab7b0056",
            88_249_960,
            "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
        ),
        dinov2,
        channels=384,
        stride=PATCH,
        cell=10,
        chip=24,
        overlap=3,
        seconds=1040,
    ),
    "quick": Network(
        "ResNet-18",
        Weights(
            "timm/resnet18.a1_in1k",
            "491b427b45c94c7fb0e78b5474cc919aff584bbf",
            46_807_446,
            "80c49dee3da4822c009c5a7fe591e9223c5a2cfcf95a4067ca4dfb5a7b89c612",
        ),
        resnet18,
        channels=384,
        stride=8,
        cell=8,
        chip=36,
        overlap=4,
        seconds=100,
    ),
}
