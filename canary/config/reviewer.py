"""The `[reviewer]` table: who is asked."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, field_validator, model_validator

from canary.model.answer import Severity
from canary.system.validation import Strict

Format = Literal["verdict", "findings", "sarif", "rdjson", "pr-agent", "markdown"]
Variable = Literal["diff", "numbered_diff", "files", "title"]

_HEADER_NAME = re.compile(r"[\w.-]+", re.ASCII)
_HEADER_VALUE = re.compile(r"(?! )[ -~]*(?<! )")
_SHARED_KEYS = {"watch", "concurrency", "timeout"}
_READING_KEYS = {"format", "strict_json", "min_severity", "reply_keys"}
_NEEDS = {"github": "command", "job": "workflow", "step": "workflow", "unsafe_tools": "workflow"}
_KEYS_BESIDE = {
    "builtin": {"rules"},
    "preset": {"command", "base_url", "model", "api_key_env", "min_severity"},
    "workflow": {"job", "step", "unsafe_tools", *_READING_KEYS},
    "command": {"github", *_READING_KEYS},
}
_NOT_PARAMS = {
    "model": "Set reviewer.model.",
    "messages": "Set reviewer.prompt.",
    "temperature": "Set reviewer.temperature.",
    "stream": "Remove it: replies are read whole.",
}


def _variable_name(name: str) -> str:
    if not name.isidentifier():
        raise ValueError("This is not the name of an environment variable. Write the name here, never the key itself.")
    return name


_VariableName = Annotated[str, AfterValidator(_variable_name)]


class KeyInFile(Strict):
    file: str
    """A YAML, TOML or JSON file."""
    key: str
    """A dotted path to a value in it."""


class FromVariable(Strict):
    env: _VariableName
    """The environment variable that holds the value."""


class FixedText(Strict):
    text: str
    """The same for every case."""


class ReplyKeys(Strict):
    """Each is a dotted path."""

    findings: str | None = None
    """The list of findings, from the top of the reply."""
    verdict: str | None = None
    """The verdict, from the top of the reply."""
    path: str | None = None
    """In a finding: the file."""
    line: str | None = None
    """In a finding: its first line."""
    end_line: str | None = None
    """In a finding: its last line."""
    severity: str | None = None
    """In a finding: its severity."""


def _text_or(table: type[Strict], texts: tuple[str, ...] = ()) -> BeforeValidator:
    """Pick the side of a union first, so that an error speaks of that side alone."""

    def pick(value: Any) -> Any:
        if isinstance(value, dict | table):
            return table.model_validate(value)
        if not isinstance(value, str) or (texts and value not in texts):
            keys = ", ".join(f"{key} = ..." for key in table.model_fields)
            raise ValueError(f"Write {', '.join(texts) or 'a string'}, or {{ {keys} }}.")
        return value

    return BeforeValidator(pick)


_TextOrKey = Annotated[str | KeyInFile, _text_or(KeyInFile)]
_VariableValue = Annotated[Variable | FixedText, _text_or(FixedText, get_args(Variable))]


class Access(Strict):
    """How to reach one URL. Its key and headers go nowhere else."""

    base_url: str | None = None
    """An OpenAI-compatible endpoint."""
    api_key_env: _VariableName | None = None
    """The only variable that a key is ever read from."""
    api_version: str | None = None
    """For Azure: the API version. `base_url` is then the resource's URL, and `model` the deployment."""
    headers: dict[str, Annotated[str | FromVariable, _text_or(FromVariable)]] = {}
    """More request headers."""

    @field_validator("headers")
    @classmethod
    def _sendable(cls, headers: dict[str, str | FromVariable]) -> dict[str, str | FromVariable]:
        for name, value in headers.items():
            if not _HEADER_NAME.fullmatch(name) or (isinstance(value, str) and not _HEADER_VALUE.fullmatch(value)):
                raise ValueError(f'"{name}" or its value cannot go in a header. Use ASCII, with no stray spaces.')
        return headers


class Fallback(Access):
    base_url: str
    """Another endpoint that serves the same model."""


class ReviewerConfig(Access):
    model: _TextOrKey | None = None
    """An exact model id."""
    prompt: _TextOrKey | None = None
    """A Jinja2 template for the user message, or a `.prompt.yml` file."""
    system: _TextOrKey | None = None
    """A Jinja2 template for the system message."""
    variables: dict[str, _VariableValue] = {}
    """The prompt's own variable names, each with what it stands for."""
    temperature: float | Literal[False] | None = None
    """Default: 0. `false` sends none, as reasoning models need."""
    params: dict[str, JsonValue] = {}
    """More fields for the request's body."""
    json_schema: bool = False
    """Ask the endpoint to hold its replies to the format's JSON Schema."""
    fallbacks: list[Fallback] = []
    """Endpoints to try, in order, when `base_url` does not answer."""
    command: Annotated[list[str], Field(min_length=1)] | None = None
    """A program to run once per case, in place of an endpoint."""
    github: bool = False
    """Give the command a local pull request to read and to post to."""
    workflow: str | None = None
    """A GitHub workflow whose reviewing step is run once per case, in place of an endpoint."""
    job: str | None = None
    """The id of the workflow's job that reviews, if there is a choice."""
    step: str | int | Annotated[list[str | int], Field(min_length=1)] | None = None
    """The id, name or number of the step that reviews. A list also names the `run` steps that prepare for it."""
    unsafe_tools: bool = False
    """Let an agent use every tool that the workflow grants, even those that can write anywhere on this machine."""
    preset: Literal["pr-agent"] | None = None
    """A known tool, in place of a whole `command`."""
    builtin: Literal["rules"] | None = None
    """The lint-rule baseline, in place of an endpoint."""
    rules: str | None = None
    """The baseline's rules file."""
    format: Format = "verdict"
    """The form of the reviewer's replies. With `workflow` or `github`, the default is `markdown`."""
    strict_json: bool = False
    """Count any reply that is not bare JSON as malformed."""
    min_severity: Severity | None = None
    """Findings below this severity are not counted."""
    reply_keys: ReplyKeys = Field(default_factory=ReplyKeys)
    """The names that the reviewer's own JSON uses."""
    watch: list[str] = []
    """More files that are part of the reviewer, as gitignore patterns."""
    concurrency: int = Field(8, ge=1)
    """Calls under way at once."""
    timeout: float = Field(120, gt=0, allow_inf_nan=False)
    """Seconds that one call or one run of the command may take."""

    @field_validator("temperature", mode="before")
    @classmethod
    def _number_or_false(cls, value: Any) -> Any:
        if value is not False and not (type(value) in (int, float) and 0 <= value <= 2):
            raise ValueError("Write a number from 0 to 2, or false to send none.")
        return value if value is False else float(value)

    @field_validator("params")
    @classmethod
    def _only_extras(cls, params: dict[str, JsonValue]) -> dict[str, JsonValue]:
        if name := next((name for name in params if name in _NOT_PARAMS), None):
            raise ValueError(f'"{name}" cannot go here. {_NOT_PARAMS[name]}')
        return params

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        """A key that had no effect would let users believe that they test something which they don't."""
        given = self.model_fields_set - _SHARED_KEYS - ({"format"} if self._has_own_format else set())
        kind = next((key for key in _KEYS_BESIDE if key in given), None)
        if kind and (idle := sorted(given - _KEYS_BESIDE[kind] - {kind})):
            raise ValueError(f"{', '.join(idle)} cannot go with {kind}. Remove one or the other.")
        if lone := next((key for key in _NEEDS if key in given and _NEEDS[key] not in given), None):
            raise ValueError(f"{lone} is for a {_NEEDS[lone]}. Add {_NEEDS[lone]}, or remove it.")
        if self.rules and not self.builtin:
            raise ValueError('rules is for the baseline. Add builtin = "rules", or remove it.')
        if self.json_schema and self.format not in ("verdict", "findings"):
            raise ValueError(f'json_schema has no schema for "{self.format}". Put yours in params.response_format.')
        return self

    @property
    def _has_own_format(self) -> bool:
        return self.format == (self.preset or "verdict")
