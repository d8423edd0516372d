"""Settling the `[reviewer]` table from flags, from what the repository holds, and by asking."""

from collections.abc import Callable
from typing import Any

from canary.cli.init.discovery import Found, Reference

Ask = Callable[[str, str], str]
"""From a question and its default to the answer. An empty answer leaves the key out."""

_OPENAI = "https://api.openai.com/"


def describe(reference: Reference) -> str:
    return reference if isinstance(reference, str) else f"{reference['key']} in {reference['file']}"


def as_reference(text: str, found: Found) -> Reference:
    """The file and key that hold a model id or a prompt. Read from there, a change to it reaches the hook."""
    places: dict[str, Reference] = {model: place for place, model in reversed(found.models)}
    return (places | {describe(prompt): prompt for prompt in found.prompts}).get(text, text)


def choose_reviewer(given: dict[str, str], found: Found, ask: Ask) -> dict[str, Any]:
    """An endpoint is never guessed: only one that the user names gets their code."""
    table = dict(given)

    def settle(key: str, question: str, default: str) -> None:
        table[key] = given.get(key) or ask(question, default).strip()

    named = found.variables
    settle("base_url", "OpenAI-compatible endpoint, such as http://127.0.0.1:11434/v1", named.get("base_url", ""))
    if table["base_url"] != named.get("base_url"):
        named = {"api_key_env": "OPENAI_API_KEY"} if table["base_url"].startswith(_OPENAI) else {}
    settle("model", "Exact model id", named.get("model") or (found.models[0][1] if found.models else ""))
    settle("api_key_env", "Name of the variable that holds the key, if there is one", named.get("api_key_env", ""))
    if found.preset and "prompt" not in given:
        table.setdefault("preset", found.preset)
    if "preset" not in table:
        settle("prompt", "Prompt template, if you have one", describe(found.prompts[0]) if found.prompts else "")
    return {key: as_reference(text, found) for key, text in table.items() if text}
