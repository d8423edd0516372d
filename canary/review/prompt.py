"""Rendering a prompt: sandboxed, strict about names, and from watched files alone."""

import traceback
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from canary.config.reviewer import FixedText, Variable
from canary.config.watch import include_candidates
from canary.model.diff import Change
from canary.review.files import digest
from canary.review.prompt_source import MessageSource
from canary.review.variables import change_variables
from canary.system import limits
from canary.system.errors import UsageError
from canary.system.limits import bounded
from canary.system.tree import decode


def _sample(line: str) -> Change:
    header = "diff --git a/app.py b/app.py\n--- a/app.py\n+++ b/app.py\n"
    return Change(f"{header}@@ -1 +1 @@\n-size = 0\n+{line}\n", {"app.py": "size = 0\n"})


class Prompt:
    def __init__(self, messages: Sequence[MessageSource], variables: Mapping[str, Variable | FixedText]) -> None:
        self._variables = variables
        self._included: dict[str, str] = {}
        self._templates = [(message, self._compile(message)) for message in messages]
        if self.render(_sample("size = 1")) == self.render(_sample("rate = 2")):
            raise UsageError(
                f"{messages[-1].name}: the prompt never uses the diff or the files, so the model would see no code. "
                "Add {{ diff }}, {{ numbered_diff }} or {{ files }}."
            )
        texts = [(message.role, message.template.removesuffix("\n")) for message in messages]
        self.hash = digest([texts, self._included, dict(variables)])

    def render(self, change: Change) -> list[dict[str, str]]:
        ours = change_variables(change)
        theirs = {
            name: meaning.text if isinstance(meaning, FixedText) else ours[meaning]
            for name, meaning in self._variables.items()
        }
        return [
            {"role": message.role, "content": _render(message, template, ours | theirs)}
            for message, template in self._templates
        ]

    def _compile(self, message: MessageSource) -> jinja2.Template:
        loader = jinja2.FunctionLoader(partial(self._include, message))
        sandbox = ImmutableSandboxedEnvironment(loader=loader, undefined=jinja2.StrictUndefined)
        with _blaming(message):
            return sandbox.from_string(message.template)

    def _include(self, message: MessageSource, name: str) -> tuple[str, str, None] | None:
        files = message.files
        for path in include_candidates(name, message.path, files.source):
            if path in files.contents:
                # Not `files.text`: an include that only some changes reach must still count in the fingerprint.
                self._included[name] = decode(files.contents[path], path).replace("\r\n", "\n")
                return self._included[name], path, None
        return None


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
