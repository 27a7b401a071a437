"""The one place for HTTP: with the host's proxy and logins, retries, and a prompt cancel."""

from __future__ import annotations

import json
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, wait
from contextvars import copy_context
from functools import lru_cache, partial
from http.client import HTTPException, HTTPResponse, IncompleteRead, InvalidURL
from pathlib import Path
from typing import Any, TypeVar
from urllib import request
from urllib.parse import urljoin, urlsplit

from .errors import InputError
from .host import Host
from .job import Job
from .language import tr

Result = TypeVar("Result")
Check = Callable[[], None]  # raises if the user has cancelled

POLL_SECONDS = 0.05
STALL_SECONDS = 20  # of silence, after which a request is made anew
PAUSES = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6, 3.2)  # seconds, before each further try
GIVE_UP_SECONDS = 60
PASSING = (408, 429, 500, 502, 503, 504)
REDIRECTS, MOST_REDIRECTS = (301, 302, 303, 307, 308), 10
CHUNK_BYTES, MOST_JSON_BYTES = 2**18, 2**27


class WebError(InputError):
    """A server cannot be reached, or refuses."""

    def __init__(self, message: str = "", status: int = 0, pause: float | None = None) -> None:
        """`pause` is the least time before another try, and None if that would not help."""
        super().__init__(message)
        self.status, self.pause = status, pause

    @classmethod
    def answered(cls, server: str, status: int, retry_after: str = "") -> WebError:
        if status in PASSING:
            text = tr("{} is busy or out of order (HTTP {}). Try again later.", server, status)
            return cls(text, status, float(retry_after) if retry_after.isdecimal() else 0)
        if status in (401, 403, 407):
            return cls(tr("{} refuses access (HTTP {}). Check your login.", server, status), status)
        return cls(tr("{} does not have what was asked for (HTTP {}).", server, status), status)

    @classmethod
    def unreachable(cls, server: str, cause: object, passing: bool) -> WebError:
        text = tr("Cannot reach {} ({}). Check your connection and proxy.", server, cause)
        return cls(text, pause=0 if passing else None)


def is_web(address: str) -> bool:
    try:
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def server_of(url: str) -> str:
    """What messages call it, since the rest of an address may be secret."""
    return urlsplit(url).hostname or ""


def same_origin(first: str, second: str) -> bool:
    return urlsplit(first)[:2] == urlsplit(second)[:2]


def fetch_json(url: str, job: Job, body: Any = None, login: str = "") -> Any:
    """GET, or POST if there is a `body`. `login` is the id of an authentication in QGIS."""
    data = None if body is None else json.dumps(body).encode()
    headers = {} if body is None else {"Content-Type": "application/json"}

    def attempt() -> bytearray:
        content = bytearray()
        for chunk in _chunks(_response(url, headers, data, login, job), url, job):
            content += chunk
            if len(content) > MOST_JSON_BYTES:
                return bytearray()
        return content

    content = retried(attempt, job.check)
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise WebError(
            tr("{} did not answer with JSON. Check the address.", server_of(url))
        ) from error


def download(url: str, path: Path, job: Job, login: str = "") -> None:
    """Write a file of any size, with progress. A broken transfer goes on where it stopped.

    `path` should be a draft: a failure leaves a part of the file there.
    """
    version = ""

    def attempt() -> None:
        nonlocal version
        rest = {"Range": f"bytes={file.tell()}-", "If-Range": version} if version else {}
        response = _response(url, rest, None, login, job)
        if response.status != 206:
            file.truncate(file.seek(0))
        version = response.headers.get("ETag") or response.headers.get("Last-Modified") or ""
        size = response.length and file.tell() + response.length
        for chunk in _chunks(response, url, job):
            file.write(chunk)
            job.progress(file.tell() / size if size else 0)

    with path.open("wb") as file:
        retried(attempt, job.check, file.tell)


def retried(attempt: Callable[[], Result], check: Check, done: Callable[[], int] = int) -> Result:
    """Try again after passing errors. An attempt that gets more `done` starts the count anew."""
    most = -1
    while True:
        if done() > most:
            most, pauses, deadline = done(), list(PAUSES), time.monotonic() + GIVE_UP_SECONDS
        try:
            return attempt()
        except WebError as error:
            spent = not pauses or time.monotonic() + (error.pause or 0) > deadline
            if error.pause is None or (spent and done() <= most):
                raise
            pause = min(max(error.pause, pauses.pop(0) if pauses else 0), GIVE_UP_SECONDS)
        abandonable(partial(time.sleep, pause), check)


def abandonable(call: Callable[[], Result], check: Check) -> Result:
    """For a call that may block. After a cancel it is left to end on a thread of its own, so it
    must touch nothing that the caller will close or delete."""
    outcome = Future[Result]()

    def run() -> None:
        try:
            outcome.set_result(call())
        except BaseException as error:  # noqa: BLE001 (it is raised in the thread that waits)
            outcome.set_exception(error)

    check()
    threading.Thread(None, copy_context().run, "spectracover-web", [run], daemon=True).start()
    while wait([outcome], POLL_SECONDS).not_done:
        check()
    return outcome.result()


def _response(
    url: str, headers: Mapping[str, str], data: bytes | None, login: str, job: Job
) -> HTTPResponse:
    """Redirects are followed here, so that a login goes to its own server alone."""
    address = url
    for _ in range(MOST_REDIRECTS):
        if not is_web(address) or (url.startswith("https:") and address.startswith("http:")):
            raise WebError(tr("'{}' is not a safe web address.", address))
        route = Host.current().route(address, login if same_origin(address, url) else "")
        asked = request.Request(
            route.url, data, {"User-Agent": "Spectracover", **headers, **route.headers}
        )
        opener = _opener(route.proxy, route.certificates)
        response = _waited(partial(opener.open, asked, timeout=STALL_SECONDS), address, job)
        if response.status < 300:
            return response
        response.close()
        if response.status not in REDIRECTS:
            break
        address = urljoin(address, response.headers.get("Location", ""))
        data = None if response.status == 303 else data
    retry_after = response.headers.get("Retry-After", "")
    raise WebError.answered(server_of(address), response.status, retry_after)


@lru_cache(maxsize=4)
def _opener(proxy: str | None, certificates: str) -> request.OpenerDirector:
    """It knows no other protocol, such as file:."""
    trust = ssl.create_default_context()
    if certificates:
        trust.load_verify_locations(cadata=certificates)
    proxies = None if proxy is None else dict.fromkeys(("http", "https") if proxy else (), proxy)
    opener = request.OpenerDirector()
    opener.add_handler(request.ProxyHandler(proxies))
    opener.add_handler(request.HTTPHandler())
    opener.add_handler(request.HTTPSHandler(context=trust))
    return opener


def _chunks(response: HTTPResponse, url: str, job: Job) -> Iterator[bytes]:
    def read() -> bytes:
        if not (chunk := response.read(CHUNK_BYTES)) and response.length:
            raise IncompleteRead(b"", response.length)
        return chunk

    return iter(partial(_waited, read, url, job), b"")


def _waited(call: Callable[[], Result], url: str, job: Job) -> Result:
    try:
        return abandonable(call, job.check)
    except (InvalidURL, ValueError) as error:  # whose text may quote a header
        raise WebError.unreachable(server_of(url), type(error).__name__, False) from None
    except (OSError, HTTPException) as error:
        cause = getattr(error, "reason", error)
        lasting = (socket.gaierror, ConnectionRefusedError, ssl.SSLCertVerificationError)
        words = getattr(cause, "strerror", None) or type(cause).__name__
        raise WebError.unreachable(server_of(url), words, not isinstance(cause, lasting)) from error
