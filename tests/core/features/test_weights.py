"""Fetching weights, from a server on the loopback address."""

import hashlib
import json
from pathlib import Path

import numpy as np
import pytest
from file_server import FileServer
from helpers import classified

from spectracover.api import Cancelled, Job, SpectracoverError
from spectracover.core.features.pretrained.weights import Weights

VALUES = np.arange(300_000, dtype="<f4").reshape(3, -1)
ENTRY = {"dtype": "F32", "shape": VALUES.shape, "data_offsets": [0, VALUES.nbytes]}
HEADER = json.dumps({"__metadata__": {"format": "pt"}, "a": ENTRY}).encode().ljust(256)
CONTENT = len(HEADER).to_bytes(8, "little") + HEADER + VALUES.tobytes()
WEIGHTS = Weights("maker/net", "abc", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
SERVED = Path("hub/maker/net/resolve/abc/model.safetensors")
DAMAGED = CONTENT[:-1] + b"x"


@pytest.fixture
def server(monkeypatch):
    SERVED.parent.mkdir(parents=True)
    SERVED.write_bytes(CONTENT)
    with FileServer("hub") as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("SPECTRACOVER_WEIGHTS", "kept")
        yield server


def test_they_are_fetched_once_with_progress_and_again_if_damaged(server):
    shares = []
    for _ in range(2):
        WEIGHTS.fetch(None, Job(on_progress=shares.append))
    assert len(server.requests) == 1 and 0 < shares[0] < shares[-1] == 1
    WEIGHTS.path.write_bytes(DAMAGED)
    with pytest.raises(SpectracoverError, match="needs the weights of maker/net"):
        WEIGHTS.read()
    WEIGHTS.fetch(None, Job())
    assert len(server.requests) == 2 and (WEIGHTS.read()["a"] == VALUES).all()


@pytest.mark.parametrize(
    ("content", "status", "words"),
    [(DAMAGED, None, "checksum"), (b"<html>Log in", None, "checksum"), (b"", 404, "HTTP 404")],
    ids=["damaged", "page", "missing"],
)
def test_a_failure_leaves_nothing(server, content, status, words):
    SERVED.write_bytes(content)
    server.fault = lambda request: status
    with pytest.raises(SpectracoverError, match=words):
        WEIGHTS.fetch(None, Job())
    assert not list(Path("kept").iterdir())


def test_a_cancel_leaves_nothing(server):
    server.fault = lambda request: "stall"
    with pytest.raises(Cancelled):
        WEIGHTS.fetch(None, Job(is_cancelled=server.stalling.is_set))
    assert not list(Path("kept").iterdir())


def test_a_folder_stands_in_for_the_web(server):
    (file := Path("mine/net/any name.safetensors")).parent.mkdir(parents=True)
    file.write_bytes(DAMAGED)
    Path("mine/pytorch_model.bin").write_bytes(CONTENT)
    for folder in ("mine", "missing"):
        with pytest.raises(SpectracoverError, match=r"no intact \.safetensors file of maker/net"):
            WEIGHTS.fetch(folder, Job())
    file.write_bytes(CONTENT)
    WEIGHTS.fetch("mine", Job())
    assert (WEIGHTS.read()["a"] == VALUES).all() and not server.requests


def test_nothing_is_fetched_unless_it_is_ticked(server, scene):
    classified(scene.image, scene.training, pretrained=False, pretrained_model="quick")
    assert not server.requests and not Path("kept").exists()
