import pytest

from browser.llm import Image, Message, Reasoning, Tool
from browser.llm.openai_compatible import rank_models
from tests.support.model_servers import Raw, Reply, chunk

TOOLS = [Tool("search", "Finds things.", {"type": "object"})]


def test_sends_messages_images_and_a_limit(openai):
    openai.ask(
        Message("system", "Be brief."), Message("user", "This?", images=(Image(b"png"),)), max_tokens=9
    )
    body = openai.server.requests[0].body
    assert body["model"] == "test-model"
    assert body["messages"][0] == {"role": "system", "content": "Be brief."}
    assert body["messages"][1]["content"][1]["image_url"]["url"] == "data:image/png;base64,cG5n"
    assert 9 <= body["max_tokens"] < openai.server.context_size


def test_the_automatic_choice_at_openai_is_its_newest_general_model():
    created = {"gpt-5": 1, "gpt-6-luna": 2, "gpt-6-codex": 3, "gpt-6-pro": 4, "text-embedding-4": 5, "o9": 6}
    listing = {name: {"created": at} for name, at in created.items()}
    assert rank_models(listing, at_openai=True)[:2] == ["gpt-6-luna", "gpt-5"]


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/models", {"data": [{"id": "test-model", "max_model_len": 6000}]}),
        (
            "/v1/models",
            {
                "data": [
                    {"id": "test-model", "context_length": 9000, "top_provider": {"context_length": 6000}}
                ]
            },
        ),
        ("/props", {"default_generation_settings": {"n_ctx": 6000}}),
        (
            "/api/v1/models",
            {"models": [{"key": "test-model", "loaded_instances": [{"config": {"context_length": 6000}}]}]},
        ),
        (
            "/api/ps",
            {
                "models": [
                    {"name": "a", "context_length": 9},
                    {"name": "test-model:latest", "context_length": 6000},
                ]
            },
        ),
    ],
    ids=["vLLM", "OpenRouter", "llama.cpp", "LM Studio", "Ollama"],
)
def test_the_real_context_size_is_discovered(openai, path, body):
    openai.server.context_size = None
    openai.server.routes[path] = lambda request: Raw(body)
    assert openai.run(openai.provider.context_size()) == 6000


def test_ollama_is_made_to_load_the_model_so_that_it_tells_its_size(openai):
    loaded = []
    openai.server.context_size = None
    openai.server.routes["/api/ps"] = lambda request: Raw({"models": loaded})
    openai.server.routes["/api/generate"] = lambda request: Raw(
        loaded.append({"name": request.body["model"], "context_length": 2048}) or {}
    )
    openai.configure(context_length=100_000)
    assert openai.run(openai.provider.context_size()) == 2048


def test_an_unknown_size_is_assumed_small_unless_it_is_set(openai):
    openai.server.context_size = None
    assert openai.run(openai.provider.context_size()) == 4096
    openai.configure(context_length=20_000)
    assert openai.run(openai.provider.context_size()) == 20_000


def test_a_prompt_that_the_server_would_cut_is_not_sent(openai):
    openai.server.context_size = 1000
    assert openai.failure(Message("user", "word " * 1000)).kind == "too_long"
    assert openai.server.requests == []


def test_an_overflow_error_teaches_the_size(openai):
    error = {"type": "exceed_context_size_error", "n_ctx": 512, "n_prompt_tokens": 900, "message": "Too big"}
    openai.server.queue(Raw({"error": error}, 400))
    assert openai.failure().kind == "too_long"
    assert openai.run(openai.provider.context_size()) == 512


def test_a_named_model_needs_no_model_list(openai):
    openai.server.routes["/v1/models"] = lambda request: Raw(b"Not found", 404)
    openai.configure(openai_model="mine")
    openai.ask()
    assert openai.server.requests[0].body["model"] == "mine"


def test_a_local_server_needs_no_key(openai, monkeypatch):
    monkeypatch.delenv("OPENAI_API_KEY")
    openai.server.key = None
    openai.configure()
    openai.ask()
    assert (openai.text, openai.provider.remote) == ("Hello from the model.", False)


def test_loopback_calls_ignore_the_system_proxy(openai, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", openai.server.url)
    monkeypatch.setenv("NO_PROXY", "")
    monkeypatch.setenv("no_proxy", "")
    openai.ask()
    assert openai.server.requests[0].path == "/v1/chat/completions"  # a proxy is sent the whole URL


def test_a_model_that_ollama_forwards_is_remote_and_never_automatic(openai):
    openai.server.models = ("big:120b-cloud", "small")
    openai.ask()
    assert openai.provider.model == "small"
    openai.configure(openai_model="big:120b-cloud")
    assert (openai.provider.remote, openai.provider.destination) == (True, "ollama.com")


def test_tool_calls_as_sloppy_servers_send_them(openai):
    details = [{"type": "reasoning.encrypted", "data": "abc"}]
    events = [
        chunk({"reasoning": "Hmm", "reasoning_details": details}),
        chunk(
            {"tool_calls": [{"index": 0, "id": "a", "function": {"name": "search", "arguments": {"q": 1}}}]}
        ),
        chunk({"tool_calls": [{"index": 0, "id": "b", "function": {"name": "search", "arguments": '{"q"'}}]}),
        chunk({"tool_calls": [{"function": {"arguments": ": 2}"}}]}),
        chunk({"tool_calls": [{"id": "c", "function": {"name": "search", "arguments": "{oops"}}]}),
        {"usage": {}},
        chunk({}, "stop"),
    ]
    openai.server.queue(Raw(events))
    thought, *calls = openai.ask(tools=TOOLS)
    assert thought == Reasoning("Hmm")
    assert [call.arguments for call in calls] == [{"q": 1}, {"q": 2}, {}]
    openai.ask(Message("assistant", "", tool_calls=tuple(calls)), Message("tool", "Found", answers=calls[0]))
    said, result = openai.server.requests[1].body["messages"]
    assert (said["reasoning_details"], result["tool_call_id"]) == (details, "a")


def test_reasoning_is_switched_off_where_tools_need_that(openai):
    refusal = Raw({"error": {"message": "Function tools with reasoning_effort are not supported."}}, 400)
    openai.server.respond = lambda request: Reply("Fine") if "reasoning_effort" in request.body else refusal
    openai.ask(tools=TOOLS)
    assert openai.text == "Fine"


def test_a_model_without_vision(openai):
    openai.server.queue(Raw({"error": {"message": "image input is not supported"}}, 500))
    assert openai.failure(Message("user", "This?", images=(Image(b"png"),))).kind == "no_vision"
