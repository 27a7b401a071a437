"""Text in the user's language. It is English unless the plugin has set a translator."""

from __future__ import annotations

from collections.abc import Callable

_translator: Callable[[str], str] = str


def set_translator(translator: Callable[[str], str] = str) -> None:
    global _translator
    _translator = translator


def tr(text: str, *values: object) -> str:
    """`values` fill the text's braces, as in `str.format`. Never store or compare the result."""
    return _translator(text).format(*values) if values else _translator(text)


def later(text: str) -> str:
    """Marks the text of a table or a constant, which goes through `tr` where it is shown."""
    return text
