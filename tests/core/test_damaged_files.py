"""Damaged files give our own errors, in bounded time and memory. See fuzzing.py."""

import subprocess
import sys

import pytest
from helpers import TESTS


@pytest.mark.parametrize(
    ("reader", "trials"), [("models", 120), ("libraries", 200), ("products", 50), ("points", 400)]
)
def test_damaged_files_are_read_or_refused(installed, reader, trials):
    pytest.importorskip("resource")
    command = [sys.executable, TESTS / "fuzzing.py", reader, str(trials), "0"]
    done = subprocess.run(command, env=installed, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr[-3000:]
    assert min(map(int, done.stdout.split())) > trials / 10
