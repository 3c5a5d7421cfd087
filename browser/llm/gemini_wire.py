"""Messages to and events from Gemini's Interactions API."""

import base64
from collections.abc import Mapping
from typing import Any

from browser.llm.backend import THINKING_TOKENS, Request, parse_arguments
from browser.llm.protocol import Message, Reasoning, Text, ToolCall

Json = dict[str, Any]


def interaction_body(request: Request) -> Json:
    body: Json = {
        "input": [step for message in request.messages for step in _steps(message)],
        "store": False,  # otherwise Google retains the request for up to 55 days
        "stream": True,
    }
    if system := "\n\n".join(message.text for message in request.messages if message.role == "system"):
        body["system_instruction"] = system
    if request.tools:
        body["tools"] = [
            {"type": "function", "name": t.name, "description": t.description, "parameters": t.parameters}
            for t in request.tools
        ]
    if request.max_tokens:
        body["generation_config"] = {"max_output_tokens": request.max_tokens + THINKING_TOKENS}
    return body


def _steps(message: Message) -> list[Mapping[str, Any]]:
    content: list[Json] = [{"type": "text", "text": message.text}] if message.text else []
    if message.answers:
        call = message.answers
        return [{"type": "function_result", "call_id": call.id, "name": call.name, "result": message.text}]
    if message.tool_calls:
        return [step for call in message.tool_calls for step in call.replay]
    content += [
        {"type": "image", "data": base64.b64encode(image.data).decode(), "mime_type": image.mime_type}
        for image in message.images
    ]
    if message.role == "system" or not content:
        return []
    return [{"type": "user_input" if message.role == "user" else "model_output", "content": content}]


class StepReader:
    """Rebuilds the model's steps from their deltas, since a tool result must resend them unchanged."""

    def __init__(self) -> None:
        self._steps: dict[int, Json] = {}
        self._arguments: dict[int, str] = {}

    def start(self, index: int, step: Json) -> Text | None:
        self._steps[index] = step
        opening = _text_of(step.get("content")) if step.get("type") == "model_output" else ""
        return Text(opening) if opening else None

    def add(self, index: int, delta: Json) -> Text | Reasoning | None:
        step = self._steps.setdefault(index, {"type": "model_output"})
        match delta.get("type"):
            case "text":
                text = delta.get("text", "")
                if step["type"] == "thought":
                    return Reasoning(text)
                step["content"] = [{"type": "text", "text": _text_of(step.get("content")) + text}]
                return Text(text)
            case "thought_summary" if content := delta.get("content"):
                step.setdefault("summary", []).append(content)
                return Reasoning(_text_of([content]))
            case "thought_signature":
                step["signature"] = delta.get("signature", "")
            case "arguments_delta":
                self._arguments[index] = self._arguments.get(index, "") + delta.get("arguments", "")
        return None

    def tool_calls(self) -> list[ToolCall]:
        """Each call carries the steps since the call before it."""
        calls: list[ToolCall] = []
        pending: list[Json] = []
        for index, step in self._steps.items():
            pending.append(step)
            if step.get("type") == "function_call":
                step["arguments"] = parse_arguments(self._arguments.get(index) or step.get("arguments"))
                calls.append(
                    ToolCall(step.get("id", ""), step.get("name", ""), step["arguments"], tuple(pending))
                )
                pending = []
        return calls


def _text_of(content: list[Json] | None) -> str:
    return "".join(part.get("text", "") for part in content or ())
