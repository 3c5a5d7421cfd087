"""Messages to and tool calls from the chat completions API."""

import base64
import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from browser.llm.backend import Request, parse_arguments
from browser.llm.protocol import Message, ToolCall

Json = dict[str, Any]


def completion_body(request: Request) -> Json:
    body: Json = {"messages": [_message(message) for message in request.messages], "stream": True}
    if request.tools:
        body["tools"] = [
            {
                "type": "function",
                "function": {"name": t.name, "description": t.description, "parameters": t.parameters},
            }
            for t in request.tools
        ]
    return body


def _message(message: Message) -> Json:
    sent: Json = {"role": message.role, "content": message.text}
    if message.images:
        sent["content"] = [{"type": "text", "text": message.text}] + [
            {
                "type": "image_url",
                "image_url": {
                    "url": f"data:{image.mime_type};base64,{base64.b64encode(image.data).decode()}"
                },
            }
            for image in message.images
        ]
    if message.answers:
        sent["tool_call_id"] = message.answers.id
    if message.tool_calls:
        sent["tool_calls"] = [
            {
                "id": call.id,
                "type": "function",
                "function": {"name": call.name, "arguments": json.dumps(call.arguments)},
            }
            for call in message.tool_calls
        ]
        if details := [detail for call in message.tool_calls for detail in call.replay]:
            sent["reasoning_details"] = details
    return sent


@dataclass
class _PartialCall:
    index: object
    id: str
    name: str = ""
    arguments: str = ""


class ToolCallReader:
    """Joins tool calls from deltas. Servers omit `index`, repeat it, or send arguments as an object."""

    def __init__(self) -> None:
        self._calls: list[_PartialCall] = []
        self._reasoning_details: list[Mapping[str, Any]] = []

    def add(self, delta: Json) -> None:
        self._reasoning_details += delta.get("reasoning_details") or ()
        for fragment in delta.get("tool_calls") or ():
            call = self._call_for(fragment.get("id") or "", fragment.get("index"))
            function = fragment.get("function") or {}
            call.name = function.get("name") or call.name
            arguments = function.get("arguments") or ""
            call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)

    def tool_calls(self) -> list[ToolCall]:
        return [
            ToolCall(
                call.id or f"call_{n}",
                call.name,
                parse_arguments(call.arguments),
                tuple(self._reasoning_details) if n == 0 else (),
            )
            for n, call in enumerate(self._calls)
        ]

    def _call_for(self, call_id: str, index: object) -> _PartialCall:
        for call in reversed(self._calls):
            if call.id == call_id if call_id else index in (None, call.index):
                return call
        self._calls.append(_PartialCall(index, call_id))
        return self._calls[-1]
