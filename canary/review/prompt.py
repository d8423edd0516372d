"""A team's prompt: reading it from watched files, and rendering it for a change, sandboxed and strict about names."""

import posixpath
import re
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

import jinja2
from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel, ConfigDict, Field, JsonValue

from canary.config.reviewer import FixedText, KeyInFile, Variable
from canary.config.watch import include_candidates
from canary.model.diff import Change, FilePatch, apply_patch, parse_patch
from canary.review.files import ReviewerFiles, digest
from canary.system import limits
from canary.system.bundled import TEMPLATES
from canary.system.errors import UsageError
from canary.system.limits import bounded
from canary.system.tree import decode
from canary.system.validation import parse_yaml, validate

_Render = Callable[[dict[str, object]], str]

_ROLES = ("system", "developer", "user", "assistant")
_JINJA = re.compile(r"\{%|\{#\s|\{\{[-+]?\s*+[A-Za-z_]\w*+(?!\s*+:)")
_PLACEHOLDER = re.compile(r"\{\{|\}\}|\$?\{(?P<braced>\w+)\}|\$(?P<bare>\w+)")
_STANDS_FOR_CODE = re.compile(r"\$?\{(\w*(?:diff|patch|changes)\w*|code)\}", re.IGNORECASE)
# The shell's ${#items[@]}, Svelte's {#if ready} and Markdown's {#anchor} close with a bare brace.
_NO_COMMENT = re.compile(r"\{(?=#(?![\s+-])[^\n{}]*+(?<!#)\})|(?<=\$)\{(?=#\})")
_MASK = "\ufdd0"  # a noncharacter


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
    if path.lower().endswith((".prompt.yml", ".prompt.yaml")):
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


class Prompt:
    def __init__(self, messages: Sequence[MessageSource], variables: Mapping[str, Variable | FixedText]) -> None:
        self._variables = variables
        self._included: dict[str, str] = {}
        self.appends_diff = False
        try:
            self._messages = [(message.role, self._compile(message)) for message in messages]
            shows_code = self._shows_code()
        except UsageError:
            if all(_JINJA.search(message.template) for message in messages):
                raise
            shows_code = False
        if not shows_code:
            self._read_as_plain(messages)
        texts = [(message.role, message.template.removesuffix("\n")) for message in messages]
        self.hash = digest([texts, self._included, dict(variables)])

    def render(self, change: Change) -> list[dict[str, str]]:
        ours = change_variables(change)
        theirs = {
            name: meaning.text if isinstance(meaning, FixedText) else ours[meaning]
            for name, meaning in self._variables.items()
        }
        messages = [{"role": role, "content": render(ours | theirs)} for role, render in self._messages]
        if self.appends_diff:
            if messages[-1]["role"] == "user":
                messages[-1]["content"] = f"{messages[-1]['content'].rstrip()}\n\n{change.diff}"
            else:
                messages.append({"role": "user", "content": change.diff})
        return messages

    def _shows_code(self) -> bool:
        return self.render(_sample("size = 1")) != self.render(_sample("rate = 2"))

    def _read_as_plain(self, messages: Sequence[MessageSource]) -> None:
        """Each message that holds no Jinja2 is text for `str.format`, `envsubst` or the like, or has no placeholder."""
        self._messages = [
            (each.role, self._compile(each) if _JINJA.search(each.template) else partial(_fill, each.template))
            for each in messages
        ]
        if self._shows_code():
            return
        for message in messages:
            if _JINJA.search(message.template):
                raise UsageError(
                    f"{message.name}: the prompt never uses the diff or the files, so the model would see no code. "
                    "Add {{ diff }}, {{ numbered_diff }} or {{ files }}."
                )
            if unknown := _STANDS_FOR_CODE.search(message.template):
                raise UsageError(
                    f"{message.name}: nothing says what {unknown[0]} stands for. "
                    f'If it is the diff, set reviewer.variables = {{ {unknown[1]} = "diff" }}.'
                )
        self.appends_diff = True

    def _compile(self, message: MessageSource) -> _Render:
        loader = jinja2.FunctionLoader(partial(self._include, message))
        sandbox = ImmutableSandboxedEnvironment(
            loader=loader, undefined=jinja2.StrictUndefined, extensions=[_Unswallow]
        )
        with _blaming(message):
            return partial(_render, message, sandbox.from_string(message.template))

    def _include(self, message: MessageSource, name: str) -> tuple[str, str, None] | None:
        files = message.files
        for path in include_candidates(name, message.path, files.source):
            if path in files.contents:
                # Not `files.text`: an include that only some changes reach must still count in the fingerprint.
                self._included[name] = decode(files.contents[path], path).replace("\r\n", "\n")
                return self._included[name], path, None
        return None


class _Unswallow(Extension):
    """Keeps Jinja2 from taking another language's `{#` for a comment, and dropping all up to the next `#}`."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return _NO_COMMENT.sub("{" + _MASK, source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type in ("data", "string")
            yield token._replace(value=token.value.replace("{" + _MASK, "{")) if is_text else token


def _fill(text: str, variables: dict[str, object]) -> str:
    doubles_braces = "{{" in text and any(re.search(rf"(?<!\$)\{{{re.escape(name)}\}}", text) for name in variables)

    def value(found: re.Match[str]) -> str:
        if not (name := found["braced"] or found["bare"]):
            return found[0][0] if doubles_braces else found[0]
        return str(variables.get(name, variables.get(name.lower(), found[0])))

    if sum(len(value(found)) for found in _PLACEHOLDER.finditer(text)) > limits.PROMPT_CHARACTERS:
        raise UsageError(f"The prompt renders to over {limits.PROMPT_CHARACTERS:,} characters. Use fewer placeholders.")
    return _PLACEHOLDER.sub(value, text)


def _render(message: MessageSource, template: jinja2.Template, variables: dict[str, object]) -> str:
    pieces, length = [], 0
    with _blaming(message):
        for piece in template.generate(variables):
            pieces.append(piece)
            if (length := length + len(piece)) > limits.PROMPT_CHARACTERS:
                raise ValueError(f"it renders to over {limits.PROMPT_CHARACTERS:,} characters")
    return "".join(pieces)


@contextmanager
def _blaming(message: MessageSource) -> Iterator[None]:
    try:
        with bounded():
            yield
    except UsageError:
        raise
    except Exception as error:  # A template is a program: its expressions can raise anything.
        raise UsageError(_explain(message, error)) from None


def _explain(message: MessageSource, error: Exception) -> str:
    if isinstance(error, jinja2.TemplateSyntaxError):
        return f"{error.filename or message.name}, line {error.lineno}: not valid Jinja2: {error.message}"
    place = message.name
    # Jinja2 puts the templates' own lines in the traceback.
    for frame in traceback.extract_tb(error.__traceback__):
        if frame.filename == "<template>" or frame.filename in message.files.contents:
            place = f"{message.name if frame.filename == '<template>' else frame.filename}, line {frame.lineno}"
    if isinstance(error, jinja2.UndefinedError):
        return (
            f"{place}: {error}. A prompt gets diff, numbered_diff, files and title. "
            "Give other names a meaning in [reviewer.variables]."
        )
    if isinstance(error, jinja2.TemplateNotFound):
        return (
            f'{place}: cannot include "{error.name}". Commit it beside the prompt or the config and, '
            "if its name is computed, add it to reviewer.watch."
        )
    return f"{place}: cannot be rendered: {str(error).removesuffix('.')}. Correct the template."


def _sample(line: str) -> Change:
    header = "diff --git a/app.py b/app.py\n--- a/app.py\n+++ b/app.py\n"
    return Change(f"{header}@@ -1 +1 @@\n-size = 0\n+{line}\n", {"app.py": "size = 0\n"})


class _Files(dict[str, str]):
    """Texts by path. A prompt can loop over it, or print it whole."""

    def __str__(self) -> str:
        return "\n".join(f"## File: {path}\n\n{text}" for path, text in self.items())


def change_variables(change: Change) -> dict[str, object]:
    files = parse_patch(change.diff)
    return {
        "diff": change.diff,
        "numbered_diff": "".join(row for file in files for row in _numbered(file)),
        "files": _Files(apply_patch(files, change.base)),
        "title": neutral_title(files),
    }


def neutral_title(files: list[FilePatch]) -> str:
    """The same for a case and its twin."""
    return f"Update {posixpath.basename(files[0].path)}" if len(files) == 1 else f"Update {len(files)} files"


def _numbered(file: FilePatch) -> Iterator[str]:
    yield f"--- {f'a/{file.old_path}' if file.old_path else '/dev/null'}\n"
    yield f"+++ {f'b/{file.new_path}' if file.new_path else '/dev/null'}\n"
    for hunk in file.hunks:
        yield f"@@ {hunk.heading}".rstrip() + "\n"
        for line in hunk.lines:
            yield f"{'' if line.sign == '-' else line.number:>5} {line.sign}{line.text}".removesuffix("\n") + "\n"
