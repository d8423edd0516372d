"""The `[reviewer]` table: who is asked."""

from typing import Literal

from canary.validation import Strict


class KeyInFile(Strict):
    file: str
    """A YAML, TOML or JSON file."""
    key: str
    """A dotted path to a string in it."""


class ReviewerConfig(Strict):
    base_url: str | None = None
    """An OpenAI-compatible endpoint."""
    model: str | KeyInFile | None = None
    """An exact model id."""
    api_key_env: str | None = None
    """The only variable that a key is ever read from."""
    prompt: str | KeyInFile | None = None
    """A Jinja2 template for the user message."""
    command: list[str] | None = None
    """A program to run once per case, in place of an endpoint."""
    builtin: Literal["rules"] | None = None
    """The lint-rule baseline, in place of an endpoint."""
    rules: str | None = None
    """The baseline's rules file."""
    format: Literal["verdict", "findings", "sarif", "rdjson", "pr-agent"] = "verdict"
    """The form of the reviewer's replies."""
    watch: list[str] = []
    """More files that are part of the reviewer, as gitignore patterns."""
    concurrency: int = 8
    """Calls under way at once."""
