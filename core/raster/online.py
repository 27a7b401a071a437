"""Reading rasters on servers: passing errors are retried, and a cancel does not wait."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from ..errors import InputError
from ..gdal_scope import gdal, on_lasting_thread
from .runner import checkpoint

Result = TypeVar("Result")

ONLINE = re.compile(r"/vsi(curl|s3|gs|az|adls|oss|swift|webhdfs)(_streaming)?[/?].*|^https?://.*")
STATUS = re.compile(r"(?:HTTP (?:response|error) code|response_code)\b.*?[:=] ?([45]\d\d)\b")
OFFLINE = re.compile(r"(?:Could not|Couldn't|Failed to) (?:resolve|connect)|SSL certificate")


def online(paths: Iterable[str]) -> list[str]:
    """The addresses in those paths that lead to a server."""
    return [found[0] for found in map(ONLINE.search, paths) if found]


@contextmanager
def whole_header() -> Iterator[None]:
    """For opening, within a `gdal_scope`. If a server's answer breaks off in a TIFF's tags, GDAL
    only warns, and goes on without the CRS, the scale or the nodata value."""
    warnings: list[str] = []
    gdal.PushErrorHandler(lambda level, number, text: warnings.append(text))
    try:
        yield
    finally:
        gdal.PopErrorHandler()
    if lost := [text for text in warnings if "IO error" in text]:
        raise RuntimeError(lost[0])


def patiently(
    read: Callable[[], Result],
    addresses: list[str],
    reset: Callable[[], object] = bool,
    options: Mapping[str, str] | None = None,
) -> Result:
    """Call `read`, which has its own `gdal_scope`, and may run on another thread if there are any
    addresses. After a failure, `reset` drops any handles. `options` are GDAL's."""
    if not addresses:
        return read()
    from .. import web

    usual = {
        "GDAL_HTTP_MAX_RETRY": "3",  # of single requests, of which one read makes many
        "GDAL_HTTP_RETRY_DELAY": "0.1",
        "GDAL_HTTP_CONNECTTIMEOUT": str(web.STALL_SECONDS),
        "GDAL_HTTP_LOW_SPEED_TIME": str(web.STALL_SECONDS),
        "GDAL_HTTP_LOW_SPEED_LIMIT": "1",
    }
    settings = {key: gdal.GetConfigOption(key, value) for key, value in usual.items()}

    @on_lasting_thread
    def attempt() -> Result:
        try:
            with gdal.config_options({**settings, **(options or {})}):
                return read()
        except InputError as error:
            if not isinstance(error.__cause__, RuntimeError):  # ours, and not GDAL's
                raise
            reset()
            for address in addresses:  # GDAL remembers failures and half answers too
                gdal.VSICurlPartialClearCache(address.partition("?")[0])
            status = int(found[1]) if (found := STATUS.search(str(error.__cause__))) else 0
            lasting = status not in (0, *web.PASSING) or OFFLINE.search(str(error.__cause__))
            # Were it to ask for all its ranges at once again, one of them might fail again.
            settings["GDAL_HTTP_MULTIRANGE"] = "SERIAL"
            raise web.WebError(str(error), status, None if lasting else 0) from None

    return web.retried(partial(web.abandonable, attempt, checkpoint), checkpoint)
