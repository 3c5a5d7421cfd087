"""The on-device model's download and faults. `.ci/real_model.py` runs a real model."""

import asyncio
import json
import shutil
from types import SimpleNamespace

import pytest

from browser.errors import ClewError
from browser.llm import KeyStore, Message, ProviderError, complete, create_provider, keyword_picker
from browser.llm.local.catalog import OFFERED
from browser.llm.local.download import download
from browser.llm.local.keywords import grounded_keywords
from browser.settings import Settings
from browser.settings.assistant import AssistantSettings
from tests.support.model_hub import ModelHub

MODEL = OFFERED[0]


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with ModelHub() as hub:
        monkeypatch.setenv("HF_ENDPOINT", hub.url)
        monkeypatch.setenv("CLEW_CACHE", str(tmp_path / "cache"))
        yield hub


def fetch(progress=lambda done, total: None):
    return asyncio.run(download(MODEL, progress))


@pytest.mark.parametrize("honours_ranges", [True, False])
def test_a_broken_download_resumes(hub, honours_ranges):
    hub.break_at, hub.honours_ranges = 500_000, honours_ranges
    with pytest.raises(ClewError, match="broke off"):
        fetch()
    assert (MODEL.path.exists(), MODEL.bytes_fetched()) == (False, 500_000)
    hub.break_at, steps = None, []
    assert fetch(lambda *step: steps.append(step)).read_bytes() == hub.data
    assert hub.starts == [0, 500_000 if honours_ranges else 0]
    assert steps[-1] == (len(hub.data), len(hub.data))


@pytest.mark.parametrize("extra", [b"", b"more than the model"])
def test_a_partial_file_with_nothing_left_to_fetch(hub, extra):
    MODEL.path.parent.mkdir(parents=True)
    MODEL.partial_path.write_bytes(hub.data + extra)
    assert fetch().read_bytes() == hub.data


def test_a_damaged_download_is_discarded(hub):
    hub.data = hub.data[:-1] + b"?"
    with pytest.raises(ClewError, match="damaged"):
        fetch()
    assert list(MODEL.path.parent.iterdir()) == []


def test_a_full_disk_is_found_before_downloading(hub, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    with pytest.raises(ClewError, match="2 MB more disk space"):
        fetch()


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (None, "cannot be read"),
        (b"<html>", "not a GGUF model"),
        (b"GGUF\x03\0\0\0half", "incomplete, damaged"),
    ],
)
def test_a_bad_model_file_is_a_plain_error(tmp_path, profile, content, words):
    path = tmp_path / "model.gguf"
    if content:
        path.write_bytes(content)
    settings = Settings(assistant=AssistantSettings(provider="local", local_model=str(path)))
    with pytest.raises(ProviderError, match=words):
        asyncio.run(complete(create_provider(settings, KeyStore(profile)), [Message("user", "Hi")]))


def test_keyword_picking_is_opt_in_and_falls_back(tmp_path):
    path = tmp_path / "model.gguf"
    path.write_bytes(b"GGUF\x03\0\0\0half")
    assert keyword_picker(Settings(assistant=AssistantSettings(local_model=str(path)))) is None
    picker = keyword_picker(Settings(assistant=AssistantSettings(local_model=str(path), local_keywords=True)))
    assert picker("Title", "Text") is None


def test_keywords_must_come_from_the_page():
    words = ["Ada", "Babbage", "engine", "London", "notes", "Bernoulli", "loom", "cards"]
    page = " ".join(words).lower()
    assert grounded_keywords(json.dumps({"keywords": [*words, "invented", "Ada"]}), page) == words
    for reply in (json.dumps({"keywords": words[:3] * 4}), '{"keywords": ["Ada', "[]", '{"keywords": [1]}'):
        assert grounded_keywords(reply, page) is None
