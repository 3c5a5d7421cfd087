"""A loopback server that hands out one model file as Hugging Face does: by redirect, with ranges."""

import hashlib
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Self


class ModelHub:
    def __init__(self) -> None:
        self.data = b"GGUF" + bytes(range(256)) * 8000
        self.checksum = hashlib.sha256(self.data).hexdigest()
        self.pause_at: int | None = None  # send this much, then wait for the client to leave
        self.break_at: int | None = None
        self.honours_ranges = True
        self.starts: list[int] = []
        self.disconnected = threading.Event()
        hub = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                if self.path != "/storage":
                    self._head(302, {"Location": "/storage", "X-Linked-Etag": f'"{hub.checksum}"'})
                    return
                asked = self.headers.get("Range", "bytes=0-") if hub.honours_ranges else "bytes=0-"
                start = int(asked.removeprefix("bytes=").rstrip("-"))
                hub.starts.append(start)
                if start >= len(hub.data):
                    self._head(416, {"Content-Range": f"bytes */{len(hub.data)}"})
                    return
                self._head(206 if start else 200, {"Content-Length": str(len(hub.data) - start)})
                self.wfile.write(hub.data[start : hub.pause_at or hub.break_at])
                if hub.pause_at and not self.connection.recv(1):
                    hub.disconnected.set()

            def _head(self, status: int, headers: dict[str, str]) -> None:
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()

            def log_message(self, *_: object) -> None:
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def __enter__(self) -> Self:
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._server.shutdown()
        self._server.server_close()
