"""A loopback server that hands out one model file as Hugging Face does: by redirect, with ranges."""

import hashlib
import threading

from tests.support.loopback import LoopbackServer, QuietHandler


class ModelHub(LoopbackServer):
    def __init__(self) -> None:
        self.data = b"GGUF" + bytes(range(256)) * 8000
        self.checksum = hashlib.sha256(self.data).hexdigest()
        self.pause_at: int | None = None  # send this much, then wait for the client to leave
        self.break_at: int | None = None
        self.honours_ranges = True
        self.starts: list[int] = []
        self.disconnected = threading.Event()
        hub = self

        class Handler(QuietHandler):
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

        super().__init__(Handler)
