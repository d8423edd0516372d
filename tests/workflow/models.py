"""A scripted model on loopback that speaks Anthropic's, OpenAI's and Google's APIs, with tool calls."""

import json
from typing import NamedTuple

from tests.support.endpoint import Endpoint, Response


class Use(NamedTuple):
    tool: str
    given: dict


class Model(Endpoint):
    """`script` lists its turns, each a Use or the last text. It may be a function from the request's text."""

    def __init__(self):
        super().__init__(self._answer)
        self.address = self.url.removesuffix("/v1")
        self.script = ["No issues found."]

    @property
    def seen(self):
        return "\n".join(json.dumps(request.body) for request in self.requests)

    def _answer(self, request):
        text = json.dumps(request.body)
        turns = self.script(text) if callable(self.script) else self.script
        if isinstance(turns, Response):
            return turns
        done = sum(map(text.count, ('"type": "tool_result"', '"type": "function_call_output"', '"functionResponse"')))
        turn = turns[min(done, len(turns) - 1)]
        if "/chat/completions" in request.path:
            return turn
        speak = _anthropic if "/messages" in request.path else _openai if "/responses" in request.path else _google
        events = (
            f"{'event: ' + each['type'] if 'type' in each else ''}\ndata: {json.dumps(each)}\n\n"
            for each in speak(turn, f"call_{done}")
        )
        return Response("".join(events).lstrip().encode(), headers={"Content-Type": "text/event-stream"})


def _anthropic(turn, call):
    usage = {"input_tokens": 100, "output_tokens": 20}
    block, delta = {"type": "text", "text": ""}, {"type": "text_delta", "text": turn}
    if isinstance(turn, Use):
        block = {"type": "tool_use", "id": call, "name": turn.tool, "input": {}}
        delta = {"type": "input_json_delta", "partial_json": json.dumps(turn.given)}
    message = {"id": f"m_{call}", "type": "message", "role": "assistant", "model": "m-1", "content": [], "usage": usage}
    stop = "tool_use" if isinstance(turn, Use) else "end_turn"
    return [
        {"type": "message_start", "message": message},
        {"type": "content_block_start", "index": 0, "content_block": block},
        {"type": "content_block_delta", "index": 0, "delta": delta},
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", "delta": {"stop_reason": stop}, "usage": usage},
        {"type": "message_stop"},
    ]


def _openai(turn, call):
    item = {"type": "message", "id": "m", "role": "assistant", "content": [{"type": "output_text", "text": turn}]}
    if isinstance(turn, Use):
        item = {"type": "function_call", "call_id": call, "name": turn.tool, "arguments": json.dumps(turn.given)}
    usage = {"input_tokens": 100, "output_tokens": 20, "total_tokens": 120}
    return [
        {"type": "response.created", "response": {"id": call}},
        {"type": "response.output_item.done", "item": item},
        {"type": "response.completed", "response": {"id": call, "usage": usage}},
    ]


def _google(turn, call):
    part = {"functionCall": {"name": turn.tool, "args": turn.given}} if isinstance(turn, Use) else {"text": turn}
    usage = {"promptTokenCount": 100, "candidatesTokenCount": 20, "totalTokenCount": 120}
    return [
        {
            "candidates": [{"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}],
            "usageMetadata": usage,
        }
    ]
