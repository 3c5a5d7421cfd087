"""Downloads a model, resumably. Only a whole, checked file gets the model's name."""

import asyncio
import hashlib
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import httpx2

from browser.errors import ClewError
from browser.llm.endpoints import host_of
from browser.llm.http import http_client
from browser.llm.local.catalog import OfferedModel, readable_size

Progress = Callable[[int, int], object]  # bytes so far, and in all


async def download(model: OfferedModel, progress: Progress) -> Path:
    """Cancelling or failing keeps what has arrived, and the next call goes on from there."""
    try:
        model.path.parent.mkdir(parents=True, exist_ok=True)
        checksum = await _fetch(model, progress)
        if not await asyncio.to_thread(_is_sound, model.partial_path, checksum):
            model.partial_path.unlink()
            raise ClewError(f"{model.name} arrived damaged and was discarded. Download it again.")
        return model.partial_path.replace(model.path)
    except httpx2.HTTPError:
        raise ClewError(
            f"The download from {host_of(model.url)} broke off. Check the connection, then try again."
        ) from None
    except OSError as error:
        raise ClewError(
            f"{model.name} could not be saved in {model.path.parent}: {error.strerror}. "
            "Free some space, then resume."
        ) from error


async def _fetch(model: OfferedModel, progress: Progress) -> str | None:
    """Complete the partial file, and return the SHA-256 that the hub states for it."""
    have = model.bytes_fetched()
    headers = {"Accept-Encoding": "identity"} | ({"Range": f"bytes={have}-"} if have else {})
    async with (
        http_client(model.url, read_timeout=60) as http,
        http.stream("GET", model.url, headers=headers, follow_redirects=True) as response,
    ):
        if response.status_code == 416 and have:  # nothing is left to fetch
            if response.headers.get("content-range", f"/{have}").endswith(f"/{have}"):
                return _stated_checksum(response)
            model.partial_path.unlink()
            return await _fetch(model, progress)
        if not response.is_success:
            raise ClewError(
                f"{host_of(model.url)} did not hand out {model.name} (HTTP {response.status_code}). "
                "Try again later, or pick a GGUF file from disk."
            )
        have = have if response.status_code == 206 else 0
        length = response.headers.get("content-length", "")
        total = have + int(length) if length.isdecimal() else model.size
        if (missing := total - have - shutil.disk_usage(model.path.parent).free) > 0:
            raise ClewError(f"{model.name} needs {readable_size(missing)} more disk space. Free some first.")
        with model.partial_path.open("ab" if have else "wb") as file:
            async for block in response.aiter_bytes():
                have += file.write(block)
                progress(have, max(have, total))
        return _stated_checksum(response)


def _stated_checksum(response: httpx2.Response) -> str | None:
    """The hub puts it on its redirect to the storage server."""
    tags = (hop.headers.get("x-linked-etag", "").strip('"') for hop in (*response.history, response))
    return next((tag for tag in tags if re.fullmatch(r"[0-9a-f]{64}", tag)), None)


def _is_sound(path: Path, checksum: str | None) -> bool:
    with path.open("rb") as file:
        if file.read(4) != b"GGUF":
            return False
        file.seek(0)
        return checksum is None or hashlib.file_digest(file, "sha256").hexdigest() == checksum
