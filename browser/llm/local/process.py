"""Runs the model in a process of its own: llama.cpp aborts on a bad file or when memory runs out."""

import contextlib
import multiprocessing
import os
import secrets
import signal
from pathlib import Path
from typing import Any

from browser.llm.errors import ProviderError
from browser.llm.local import runtime


class ModelProcess:
    """Starts loading at once, and ends with its parent, however that ends."""

    def __init__(self, model: Path, context: int) -> None:
        self.key = secrets.token_urlsafe(32)
        self._model = model
        self._address = ""
        spawning = multiprocessing.get_context("spawn")
        self._pipe, theirs = spawning.Pipe()
        self._process = spawning.Process(
            target=_serve, args=(theirs, model, context, self.key), name="clew-model", daemon=True
        )
        self._process.start()
        theirs.close()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def address(self) -> str | None:
        """The server's URL, or None while the model is loading."""
        try:
            if not self._address and self._pipe.poll():
                self._address = self._pipe.recv()
        except (EOFError, OSError):
            raise ProviderError(
                "unavailable",
                f"{self._model.name} could not be loaded: it is incomplete, damaged, or too large for this "
                "machine's memory. Download it again or pick another in Settings.",
            ) from None
        return self._address or None

    def stop(self) -> None:
        self._process.kill()
        self._process.join()
        self._pipe.close()


def _serve(parent: Any, model: Path, context: int, key: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # llama.cpp writes straight to the descriptors, which a command's own output shares.
    nowhere = os.open(os.devnull, os.O_WRONLY)
    os.dup2(nowhere, 1)
    os.dup2(nowhere, 2)
    server = runtime.load(model, context, key)
    with contextlib.suppress(EOFError, OSError):
        parent.send(server.listening_address)
        parent.recv()
    os._exit(0)  # the server's destructor would wait for a running answer
