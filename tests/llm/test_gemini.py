import pytest

from browser.llm import Image, Message, Tool
from browser.llm.gemini import rank_models
from tests.support.model_servers import Raw, Reply


def test_asks_the_newest_stable_flash_and_has_nothing_stored(gemini):
    gemini.ask(
        Message("system", "Be brief."),
        Message("user", "Hi"),
        Message("assistant", "Hello"),
        Message("user", "And this?", images=(Image(b"png"),)),
    )
    body = gemini.server.requests[0].body
    assert (body["model"], body["store"], body["system_instruction"]) == (
        "gemini-3.8-flash",
        False,
        "Be brief.",
    )
    assert [step["type"] for step in body["input"]] == ["user_input", "model_output", "user_input"]
    assert body["input"][2]["content"][1] == {"type": "image", "data": "cG5n", "mime_type": "image/png"}


@pytest.mark.parametrize(
    ("listed", "best"),
    [
        (["gemini-3.9-flash", "gemini-3.10-flash", "gemini-3.10-flash-001"], "gemini-3.10-flash"),
        (["gemini-5-flash-image", "gemini-flash-latest", "gemini-3.5-flash-lite"], "gemini-3.5-flash-lite"),
        (["gemma-4", "gemini-3-pro", "gemini-4-neon", "gemini-5-flash-preview"], "gemini-4-neon"),
    ],
)
def test_model_ranking(listed, best):
    assert rank_models(listed)[0] == best


def test_an_alias_goes_to_the_beta_api(gemini):
    gemini.configure(gemini_model="models/gemini-flash-latest")
    gemini.ask()
    assert gemini.server.paths == ["/v1beta/interactions"]


def test_the_set_context_length_only_lowers_the_real_one(gemini):
    for length, expected in ((8000, 8000), (2_000_000, 32_768)):
        gemini.configure(context_length=length)
        assert gemini.run(gemini.provider.context_size()) == expected


def test_a_tool_result_resends_the_signed_steps(gemini):
    gemini.server.queue(Reply(tool_calls=[("search", {"query": "tides"})]))
    tools = [Tool("search", "Finds things.", {"type": "object"})]
    (call,) = gemini.ask(tools=tools)
    said = Message("assistant", "", tool_calls=(call,))
    gemini.ask(Message("user", "Why?"), said, Message("tool", "The moon.", answers=call), tools=tools)
    assert gemini.server.requests[1].body["input"][1:] == [
        {"type": "thought", "signature": "c2lnbmVk"},
        {"type": "function_call", "id": "call-0", "name": "search", "arguments": {"query": "tides"}},
        {"type": "function_result", "call_id": "call-0", "name": "search", "result": "The moon."},
    ]


def test_errors_in_googles_general_format(gemini):
    invalid = {"code": 400, "status": "INVALID_ARGUMENT", "details": [{"reason": "API_KEY_INVALID"}]}
    delay = {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": "37s"}
    limited = {"code": 429, "status": "RESOURCE_EXHAUSTED", "details": [delay]}
    gemini.server.queue(Raw({"error": invalid}, 400), Raw({"error": limited}, 429))
    assert gemini.failure().kind == "bad_key"
    assert gemini.failure().retry_after == 37


def test_a_rate_limit_inside_the_stream_also_cools_down(gemini):
    error = {"code": "rate_limit_exceeded", "message": "Please retry in 12.5s."}
    gemini.server.queue(Raw([{"event_type": "error", "error": error}]))
    assert gemini.failure().retry_after == gemini.provider.cooldown_left == 12.5


def test_an_account_with_no_chat_model(gemini):
    gemini.server.models = ("gemini-embedding-2",)
    assert "lists no chat model" in str(gemini.failure())
