"""Every fault, through both real SDKs."""

import asyncio
import dataclasses
import logging
import threading

import pytest

from browser.llm import Message, Reasoning, Status, Text, Tool
from browser.llm.connection import check_connection
from tests.support.model_servers import KEY, Raw, Refusal, Reply


def test_streams_reasoning_then_text(either):
    either.server.queue(Reply(["Grüße, ", "世界"], reasoning="Hmm."))
    assert either.ask() == [Reasoning("Hmm."), Text("Grüße, "), Text("世界")]


def test_think_tags_split_across_chunks_are_reasoning(either):
    either.server.queue(Reply(["<thi", "nk>a plan</th", "ink>\n\nParis <", "3"]))
    assert either.ask()[0] == Reasoning("a plan")
    assert either.text == "Paris <3"


@pytest.mark.parametrize(
    ("response", "kind", "words"),
    [
        (Refusal("bad_key"), "bad_key", "did not accept the API key"),
        (Refusal("unknown_model"), "unknown_model", "does not know the model"),
        (Refusal("no_tools"), "no_tools", "cannot call tools"),
        (Reply(ending="safety"), "blocked", "safety filter"),
        (Reply("Half", ending="length"), "cut_off", "length limit"),
        (Reply(""), "empty", "empty answer"),
        (Reply("<think>only thoughts"), "empty", "empty answer"),
        (Raw(b"<html>Not Found</html>", 404), "not_found", "server address"),
        (Raw({"error": {"message": f"No thanks,\0\ud800\n{KEY}"}}, 400), "rejected", "(No thanks, [key])"),
    ],
)
def test_a_lasting_fault_has_its_own_message_and_is_not_retried(either, response, kind, words, caplog):
    caplog.set_level(logging.DEBUG)
    either.server.queue(response)
    error = either.failure()
    assert (error.kind, len(either.server.requests)) == (kind, 1)
    assert words in str(error)
    assert KEY not in str(error) + caplog.text
    assert either.server.host not in caplog.text


def test_a_bad_key_is_named_even_when_listing_models(either):
    either.server.key = "another"
    assert either.run(either.provider.context_size()) > 0
    assert either.failure().kind == "bad_key"


@pytest.mark.parametrize(
    "fault", [Refusal("overloaded"), Reply(ending="drop"), Reply(ending="early"), Reply(ending="error")]
)
def test_a_passing_fault_is_retried(either, fault):
    either.server.queue(fault, fault, Reply("Third time."))
    assert sum(isinstance(event, Status) for event in either.ask()) == 2
    assert either.text == "Third time."


def test_there_are_two_retries_with_doubling_waits_and_none_by_the_sdk(either, monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    either.server.respond = lambda request: Refusal("overloaded")
    assert either.failure().kind == "server"
    assert len(either.server.requests) == 3
    assert list(filter(None, waits)) == [0.001, 0.002]


@pytest.mark.parametrize("ending", ["early", "drop", "error"])
def test_text_already_shown_is_never_repeated(either, ending):
    either.server.queue(Reply("The first half", ending=ending))
    assert either.failure().kind == "ended_early"
    assert (either.text, len(either.server.requests)) == ("The first half", 1)


@pytest.mark.parametrize(
    "junk", [Raw(["{not json"]), Raw(b"<html>Hotel Wi-Fi</html>"), Raw([[1], 7, "null"])]
)
def test_a_reply_that_makes_no_sense_is_a_plain_error(either, junk):
    either.server.respond = lambda request: junk
    assert either.failure().kind in ("server", "ended_early", "not_found")


def test_a_server_that_is_down(either):
    either.server.__exit__()
    error = either.failure()
    assert error.kind == "unreachable"
    assert either.server.host in str(error)


def test_a_stall_is_reported_and_its_socket_closed(either):
    either.ask()
    either.provider.policy = dataclasses.replace(either.provider.policy, timeout=0.5)
    either.server.queue(Reply("So far", ending="hang"))
    assert either.failure().kind == "stalled"
    assert either.server.disconnected.wait(30)


@pytest.mark.parametrize(
    ("refusal", "seconds"),
    [(Refusal("rate_limit"), 60), (Refusal("rate_limit", retry_after=7), 7), (Refusal("quota"), 60)],
)
def test_a_429_starts_a_cooldown_with_no_calls(either, refusal, seconds):
    either.server.queue(refusal)
    assert either.failure().retry_after == seconds
    calls = len(either.server.paths)
    either.now = seconds - 2
    error = either.failure()
    assert (error.kind, error.retry_after, either.provider.cooldown_left) == ("rate_limit", 2, 2)
    assert "Try again in 2 s" in str(error)
    either.run(either.provider.context_size())
    assert (len(either.server.paths), len(either.server.requests)) == (calls, 1)
    either.now = seconds
    either.ask()
    assert either.text == "Hello from the model."


@pytest.mark.parametrize("how", ["task", "provider", "close"])
def test_stop_closes_the_socket(either, how):
    either.server.queue(Reply("Once upon", ending="hang"))

    async def stop_part_way():
        stream = either.provider.stream([Message("user", "A story")])
        await anext(stream)
        if how == "close":
            await stream.aclose()
            return

        async def read():
            return [event async for event in stream]

        reader = asyncio.create_task(read())
        await asyncio.to_thread(either.server.hanging.wait, 30)
        assert not either.server.disconnected.is_set()
        threading.Thread(target=either.provider.cancel).start() if how == "provider" else reader.cancel()
        await asyncio.wait([reader])
        assert reader.cancelled()

    either.run(stop_part_way())
    assert either.server.disconnected.wait(30)


def test_tool_calls_arrive_whole(either):
    either.server.queue(Reply(tool_calls=[("search", {"query": "tides"}), ("search", {"query": "moon"})]))
    calls = either.ask(tools=[Tool("search", "Finds things.", {"type": "object"})])
    assert [(call.id, call.name, call.arguments["query"]) for call in calls] == [
        ("call-0", "search", "tides"),
        ("call-1", "search", "moon"),
    ]


def test_the_connection_check_names_the_model_and_its_context(either):
    outcome = either.run(check_connection(either.provider))
    assert outcome == f"{either.provider.model} answered. Its context holds 32,768 tokens."
