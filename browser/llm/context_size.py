"""Asks an OpenAI-compatible server how many tokens it really takes. Each says so in its own place."""

from collections.abc import Mapping
from typing import Any

import httpx2

# What Ollama gives a model on most machines.
_OLLAMA_DEFAULT = 4096


def listed_context(entry: Mapping[str, Any]) -> int | None:
    """vLLM and OpenRouter state it in the model list."""
    return _smallest(
        entry.get("max_model_len"), entry.get("context_length"), _dig(entry, "top_provider", "context_length")
    )


async def probe_context(http: httpx2.AsyncClient, base: str, key: str, model: str) -> int | None:
    """Try the native endpoints of llama.cpp, LM Studio and Ollama."""
    root = base.removesuffix("/v1")
    headers = {"Authorization": f"Bearer {key}"} if key else {}

    async def fetch(path: str, body: object = None) -> object:
        try:
            reply = await http.request(
                "POST" if body else "GET", root + path, json=body, headers=headers, timeout=60 if body else 3
            )
            return reply.json() if reply.is_success else None
        except (httpx2.HTTPError, ValueError):
            return None

    if size := _smallest(_dig(await fetch("/props"), "default_generation_settings", "n_ctx")):
        return size
    if size := _lm_studio(await fetch("/api/v1/models"), model):
        return size
    running = await fetch("/api/ps")
    if not isinstance(running, dict) or "models" not in running:
        return None
    if size := _ollama(running, model):
        return size
    await fetch("/api/generate", {"model": model})  # with no prompt, this only loads the model
    return _ollama(await fetch("/api/ps"), model) or _OLLAMA_DEFAULT


def _lm_studio(listing: object, model: str) -> int | None:
    return _smallest(
        *(
            _dig(instance, "config", "context_length")
            for entry in _items(listing, "models")
            for instance in _items(entry, "loaded_instances")
            if model in (_dig(entry, "key"), _dig(instance, "id"))
        )
    )


def _ollama(running: object, model: str) -> int | None:
    names = (model, f"{model}:latest")
    return _smallest(
        *(
            _dig(entry, "context_length")
            for entry in _items(running, "models")
            if _dig(entry, "name") in names or _dig(entry, "model") in names
        )
    )


def _dig(value: object, *keys: str) -> object:
    for key in keys:
        value = value.get(key) if isinstance(value, Mapping) else None
    return value


def _items(value: object, key: str) -> list[object]:
    items = _dig(value, key)
    return items if isinstance(items, list) else []


def _smallest(*sizes: object) -> int | None:
    return min((size for size in sizes if isinstance(size, int) and size > 0), default=None)
