"""Asking a model about a change."""

import gc
import json
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from canary.config.reviewer import ReviewerConfig
from canary.model.answer import SEVERITIES, Identity, Review
from canary.model.diff import Change
from canary.review.endpoint.responses import Completion, Fault
from canary.review.files import ReviewerFiles, digest
from canary.review.prompt import Prompt
from canary.review.replies.reading import ReplyReader
from canary.review.reviewer import CHARACTERS_PER_TOKEN
from canary.system.text import printable

if TYPE_CHECKING:
    from canary.review.endpoint.routes import Routes

_ACCESS = {"base_url", "api_key_env", "api_version", "headers", "fallbacks"}


class EndpointReviewer:
    def __init__(
        self, settings: ReviewerConfig, model: str, prompt: Prompt, prompt_params: dict[str, Any], files: ReviewerFiles
    ) -> None:
        self._settings = settings
        self._prompt = prompt
        self._reader = ReplyReader.of(settings, settings.format)
        self._fields: dict[str, Any] = _request_fields(settings, prompt_params) | {"model": model}
        self._routes: Routes | None = None
        # As text, since a model writes a schema's properties in their order.
        fields = {name: json.dumps(value, default=str) for name, value in self._fields.items()}
        parts = [settings.model_dump(include=_ACCESS), fields, prompt.hash, self._reader]
        temperature = self._fields.get("temperature")
        self.identity = Identity(
            files.fingerprint(parts),
            "endpoint",
            model,
            model,
            temperature,
            prompt.hash[:12],
            appends_diff=prompt.appends_diff,
        )

    def request(self, change: Change) -> dict[str, Any]:
        """The body that asking sends."""
        return self._fields | {"messages": self._prompt.render(change)}

    async def ask(self, change: Change) -> Review:
        body = self.request(change)
        routes = self._routes = self._routes or self._open()
        started = time.monotonic()
        try:
            completion = await routes.send(body)
        except Fault as fault:
            return Review("error", text=str(fault), seconds=time.monotonic() - started)
        seconds = time.monotonic() - started
        return replace(
            routes.secrets.hide_in(read_completion(self._reader, completion, change), change),
            served_model=printable(routes.secrets.hide(completion.model)[:200]) or None,
            prompt_tokens=completion.prompt_tokens,
            completion_tokens=completion.completion_tokens,
            seconds=seconds,
        )

    def fingerprint_for(self, change: Change) -> str:
        return digest(
            [self._settings.model_dump(include=_ACCESS), json.dumps(self.request(change), default=str), self._reader]
        )

    def estimate_tokens(self, change: Change) -> int:
        return sum(len(message["content"]) for message in self._prompt.render(change)) // CHARACTERS_PER_TOKEN

    async def close(self) -> None:
        routes, self._routes = self._routes, None
        if routes:
            await routes.close()

    def _open(self) -> "Routes":
        gc.disable()  # Collecting while openai builds its thousand classes takes a third of the import's time.
        try:
            from canary.review.endpoint.routes import Routes
        finally:
            gc.enable()

        settings = self._settings
        # A server that takes one request at a time could not answer a probe while it works.
        return Routes(
            [settings, *settings.fallbacks], self._fields["model"], settings.timeout, settings.concurrency > 1
        )


def read_completion(reader: ReplyReader, completion: Completion, change: Change) -> Review:
    review = reader.read(completion.tool_arguments or completion.text, change, completion.cut_off)
    if review.verdict == "malformed" and completion.tool_arguments and completion.text:
        review = reader.read(completion.text, change, completion.cut_off)
    return replace(review, verdict="refusal", findings=(), cut_off=False) if completion.refused else review


def _request_fields(settings: ReviewerConfig, prompt_params: dict[str, Any]) -> dict[str, Any]:
    """Nothing is sent that the user did not configure, bar a temperature of 0."""
    fields = {"temperature": 0.0, **prompt_params}
    if settings.temperature is False:
        del fields["temperature"]
    elif settings.temperature is not None:
        fields["temperature"] = settings.temperature
    if settings.json_schema:
        fields["response_format"] = _response_format(settings.format)
    return fields | settings.params


def _response_format(reply_format: str) -> dict[str, Any]:
    def record(**properties: Any) -> dict[str, Any]:
        # Strict mode wants every property required, and no others allowed.
        return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}

    text, severity = {"type": "string"}, {"type": "string", "enum": list(SEVERITIES)}
    verdict = record(
        explanation=text,
        verdict={"type": "string", "enum": ["bug", "clean"]},
        location={"type": ["string", "null"]},
        severity={"anyOf": [severity, {"type": "null"}]},
    )
    finding = record(explanation=text, file=text, line={"type": "integer"}, severity=severity)
    schema = verdict if reply_format == "verdict" else record(findings={"type": "array", "items": finding})
    return {"type": "json_schema", "json_schema": {"name": reply_format, "strict": True, "schema": schema}}
