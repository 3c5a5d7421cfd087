"""A loopback server that stands in for a search service.

with SearchServer() as search:
    search.results = [("Title", "https://other.example/page", "A snippet.")]
    settings.update("assistant", searxng_url=search.url)
"""

import json
from dataclasses import dataclass
from email.message import Message
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from tests.support.loopback import LoopbackServer, QuietHandler


@dataclass(frozen=True)
class Search:
    method: str
    fields: dict[str, Any]  # from the query string and the body
    headers: Message


class SearchServer(LoopbackServer):
    """Answers as SearXNG does with `results`, unless `reply` holds an exact (status, body)."""

    def __init__(self) -> None:
        self.results = [("An independent report", "https://reference.example/report", "What happened.")]
        self.reply: tuple[int, object] | None = None
        self.searches: list[Search] = []
        owner = self

        class Handler(QuietHandler):
            def do_GET(self) -> None:
                sent = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
                fields = {**dict(parse_qsl(urlsplit(self.path).query)), **sent}
                owner.searches.append(Search(self.command, fields, self.headers))
                results = [
                    {"title": title, "url": url, "content": text} for title, url, text in owner.results
                ]
                status, body = owner.reply or (200, {"results": results, "unresponsive_engines": []})
                self.send_response(status)
                self.end_headers()
                self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

            def do_POST(self) -> None:
                self.do_GET()

        super().__init__(Handler)
