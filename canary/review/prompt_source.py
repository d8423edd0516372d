"""A prompt as the team wrote it: in a file, under a key of one, or as GitHub's `.prompt.yml`."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, JsonValue

from canary.config.reviewer import KeyInFile
from canary.review.files import ReviewerFiles
from canary.system.bundled import TEMPLATES
from canary.system.errors import UsageError
from canary.system.validation import parse_yaml, validate

_ROLES = ("system", "developer", "user", "assistant")


@dataclass(frozen=True)
class MessageSource:
    role: str
    template: str
    path: str
    """Where its includes start."""
    files: ReviewerFiles
    key: str | None = None

    @property
    def name(self) -> str:
        return f"{self.path} ({self.key})" if self.key else self.path


@dataclass(frozen=True)
class PromptSource:
    messages: list[MessageSource]
    model: str | None = None
    params: dict[str, Any] = field(default_factory=dict)
    """Fields of the request that the file sets."""


def default_prompt(files: ReviewerFiles) -> PromptSource:
    template = (TEMPLATES / "review.j2").read_text(encoding="utf-8")
    return PromptSource([MessageSource("user", template, "the default prompt", files)])


def read_prompt(place: str | KeyInFile, setting: str, files: ReviewerFiles) -> PromptSource:
    """`setting` is `prompt` or `system`."""
    role = "system" if setting == "system" else "user"
    if isinstance(place, KeyInFile):
        path, value = files.source.path(place.file), files.value(place, setting)
        if isinstance(value, str):
            return PromptSource([MessageSource(role, value, path, files, place.key)])
        return PromptSource(_messages(value, path, place.key, files))
    path = files.source.path(place)
    if path.endswith((".prompt.yml", ".prompt.yaml")):
        return _github_prompt(files.data(path, setting), path, files)
    return PromptSource([MessageSource(role, files.text(path, setting), path, files)])


def _messages(value: Any, path: str, key: str, files: ReviewerFiles) -> list[MessageSource]:
    if not (isinstance(value, list) and value and all(map(_is_message, value))):
        raise UsageError(
            f"{path}: {key} is not a prompt. It must be text, or a list of messages that each have "
            f"a role ({', '.join(_ROLES)}) and text as their content."
        )
    return [
        MessageSource(message["role"], message["content"], path, files, f"{key}.{index}")
        for index, message in enumerate(value)
    ]


def _is_message(value: Any) -> bool:
    return isinstance(value, dict) and value.get("role") in _ROLES and isinstance(value.get("content"), str)


class _Parameters(BaseModel):
    model_config = ConfigDict(extra="allow", defer_build=True)

    temperature: float | None = None
    top_p: float | None = Field(None, alias="topP")
    max_tokens: int | None = Field(None, alias="maxTokens")
    max_completion_tokens: int | None = Field(None, alias="maxCompletionTokens")


class _GitHubPrompt(BaseModel):
    """Its other keys, such as test data, are GitHub's concern."""

    model_config = ConfigDict(defer_build=True)

    messages: Any
    model: str | None = None
    parameters: _Parameters | None = Field(None, alias="modelParameters")
    response_format: Literal["text", "json_object", "json_schema"] = Field("text", alias="responseFormat")
    json_schema: JsonValue = Field(None, alias="jsonSchema")


def _github_prompt(data: Any, path: str, files: ReviewerFiles) -> PromptSource:
    prompt = validate(_GitHubPrompt, data or {}, path)
    params = prompt.parameters.model_dump(mode="json", exclude_none=True) if prompt.parameters else {}
    if prompt.response_format != "text":
        params["response_format"] = {"type": prompt.response_format}
    if prompt.response_format == "json_schema":
        schema = prompt.json_schema
        parsed = parse_yaml(schema, f"{path} (jsonSchema)") if isinstance(schema, str) else schema
        params["response_format"]["json_schema"] = parsed
    return PromptSource(_messages(prompt.messages, path, "messages", files), prompt.model, params)
