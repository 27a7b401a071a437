"""A file server on the loopback address that honours ranges, counts bytes and can fail."""

import json
import random
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit


class FileServer(ThreadingHTTPServer):
    """`fault(request)` may give a status, "cut", "stall", or (status, headers, JSON)."""

    request_queue_size = 256

    def __init__(self, folder, delay=0):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.folder, self.delay = Path(folder).absolute(), delay
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.stalling, self.released = threading.Event(), threading.Event()
        self.reset()

    def reset(self):
        self.fault, self.requests, self.sent = lambda request: None, [], []

    def fail(self, share, faults=(500, 503, 429, "cut"), seed=0):
        chance = random.Random(seed)
        self.fault = lambda request: chance.choice(faults) if chance.random() < share else None

    def handle_error(self, request, client_address):
        """Clients that cancel hang up."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.released.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    protocol_version, disable_nagle_algorithm = "HTTP/1.1", True

    def do_GET(self):
        server, length = self.server, int(self.headers.get("Content-Length", 0))
        self.body = json.loads(self.rfile.read(length)) if length else None
        server.requests.append((self.command, self.path, self.headers))
        time.sleep(server.delay)
        fault, file = server.fault(self), server.folder / urlsplit(self.path).path.lstrip("/")
        if fault == "stall":
            server.stalling.set()
            server.released.wait()
            self.close_connection = True
        elif isinstance(fault, tuple):
            self._answer(*fault[:2], json.dumps(fault[2]).encode())
        elif isinstance(fault, int) or not file.is_file():
            self._answer(fault if isinstance(fault, int) else 404, {}, b"")
        else:
            self._send_file(file, fault == "cut")

    do_HEAD = do_POST = do_GET  # noqa: N815

    def _send_file(self, file, cut):
        size, headers = file.stat().st_size, {"Accept-Ranges": "bytes", "ETag": '"1"'}
        start, end = 0, size - 1
        if asked := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            start, end = int(asked[1]), min(int(asked[2] or end), end)
            headers["Content-Range"] = f"bytes {start}-{end}/{size}"
        with file.open("rb") as opened:
            opened.seek(start)
            content = b"" if self.command == "HEAD" else opened.read(end + 1 - start)
        self.close_connection |= cut
        content = content[: len(content) // 2] if cut else content
        self._answer(206 if asked else 200, headers, content, end + 1 - start)

    def _answer(self, status, headers, content, length=None):
        self.send_response(status)
        for name, value in {**headers, "Content-Length": length or len(content)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command != "HEAD":
            self.server.sent.append(len(content))
            self.wfile.write(content)

    def log_message(self, *arguments):
        pass
