"""The exceptions that Spectracover raises on purpose, and help with their wording."""

from __future__ import annotations

import re
from collections.abc import Iterable

from .language import tr

# An address's query and user, and a connection's password: logs get shared.
SECRETS = re.compile(
    r"""(\?)[\w%.-]+=[^\s'"]*|(://)[^\s/@]+(?=@)"""
    r"""|(\b(?:password|pwd)=)(?:'[^']*'|[^\s;'"]+)""",
    re.IGNORECASE,
)


def without_secrets(text: str) -> str:
    return SECRETS.sub(r"\1\2\3...", text)


class SpectracoverError(Exception):
    """Base class. The message is written for the user: a cause and, where known, a remedy."""

    def __init__(self, message: str = "") -> None:
        super().__init__(without_secrets(message))


class InputError(SpectracoverError, ValueError):
    """The data or the options cannot be used."""


class OutputError(SpectracoverError):
    """A result cannot be written."""


class MissingPackageError(SpectracoverError):
    """A Python package that this step needs is not installed."""

    advice = command = ""  # the message's two parts


class Cancelled(SpectracoverError):
    """The user stopped the run."""

    def __str__(self) -> str:
        return tr("Cancelled.")


def listing(items: Iterable[object], most: int = 8) -> str:
    """The first few items, for a message."""
    words = [str(item) for item in items]
    rest = tr(" and {:,} more", len(words) - most) if len(words) > most else ""
    return ", ".join(words[:most]) + rest


def any_of(items: Iterable[object]) -> str:
    return f" {tr('or')} ".join(map(str, items))


def all_of(items: Iterable[object]) -> str:
    return f" {tr('and')} ".join(map(str, items))
