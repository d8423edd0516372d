"""The `[reviewer]` table once flags and, with no config file, the environment have had their say, and its URLs."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import parse_qsl, quote, urlsplit

from canary.config.loading import Config
from canary.config.reviewer import Access, KeyInFile, ReviewerConfig
from canary.review.files import ReviewerFiles
from canary.system.errors import UsageError

_VARIABLE_FAMILIES = (("EVAL_BASE_URL", "EVAL_MODEL", "EVAL_TOKEN"), ("MODEL_BASE_URL", "MODEL_NAME", "MODEL_API_KEY"))
_FLOATING = re.compile(r"(?<![a-z0-9])latest(?![a-z0-9])", re.IGNORECASE)


@dataclass(frozen=True)
class Overrides:
    """The flags that outrank the config."""

    base_url: str | None = None
    model: str | None = None
    prompt: Path | None = None


def effective_settings(config: Config, overrides: Overrides) -> ReviewerConfig:
    settings = config.reviewer if config.exists else _from_environment()
    _check_flags_apply(settings, overrides, config.source.file)
    if overrides.base_url:
        _check_url(overrides.base_url, "--base-url")
        settings = _aimed_at(overrides.base_url, settings)
    elif settings.base_url:
        _check_url(settings.base_url, f"{config.source.file}: reviewer.base_url")
    for index, fallback in enumerate(settings.fallbacks):
        _check_url(fallback.base_url, f"{config.source.file}: reviewer.fallbacks.{index}.base_url")
    return settings.model_copy(update={"model": overrides.model}) if overrides.model else settings


def model_id(model: str | KeyInFile, files: ReviewerFiles, place: str) -> str:
    """`place` says where a plain id was given."""
    value: object = model
    if isinstance(model, KeyInFile):
        value, place = files.value(model, "model"), f"{files.source.path(model.file)}: {model.key}"
    if not isinstance(value, str) or not value.strip():
        raise UsageError(f"{place} is not a model id. It must be text.")
    if _FLOATING.search(value):
        raise UsageError(
            f'{place} "{value}" is a floating tag, so results could change with no commit. Pin an exact id.'
        )
    return value.strip()


def _from_environment() -> ReviewerConfig:
    """The variables of one family, so that one family's key never goes to the other's URL."""
    by_url = (family for family in _VARIABLE_FAMILIES if os.environ.get(family[0]))
    by_any = (family for family in _VARIABLE_FAMILIES if any(map(os.environ.get, family)))
    names = next(by_url, None) or next(by_any, _VARIABLE_FAMILIES[0])
    url, model, key = (os.environ.get(name, "").strip() or None for name in names)
    if url:
        _check_url(url, names[0])
    return ReviewerConfig(base_url=url, model=model, api_key_env=key and names[2])


def _check_flags_apply(settings: ReviewerConfig, overrides: Overrides, file: str) -> None:
    idle: dict[str, object] = {"--prompt": overrides.prompt}
    if not settings.preset:
        idle |= {"--base-url": overrides.base_url, "--model": overrides.model}
    kind = next((kind for kind in ("builtin", "preset", "workflow", "command") if getattr(settings, kind, None)), None)
    if kind and (flags := [flag for flag, value in idle.items() if value]):
        raise UsageError(
            f"{file}: the reviewer is a {kind}, so {' and '.join(flags)} would have no effect. "
            "Change the reviewer's own files, or name another config with --config."
        )


def _aimed_at(url: str, settings: ReviewerConfig) -> ReviewerConfig:
    """The settings for `url` alone. A key and headers that were configured for another URL stay behind."""
    accesses = (settings, *settings.fallbacks)
    configured = (access for access in accesses if (access.base_url or url).rstrip("/") == url.rstrip("/"))
    access = next(configured, Access())
    update = {name: getattr(access, name) for name in Access.model_fields}
    return settings.model_copy(update=update | {"base_url": url, "fallbacks": []})


def _check_url(url: str, setting: str) -> None:
    """The message leaves the URL out, since a mistyped one may hold a key."""
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        usable = False
    if not usable or not url.isprintable() or " " in url:
        raise UsageError(f'{setting} is not an http or https URL. Write it like "http://127.0.0.1:11434/v1".')
    if parts.username is not None:
        raise UsageError(f"{setting} holds a user name or password. Send those with api_key_env or headers.")


def api_root(access: Access, model: str) -> tuple[str, dict[str, str]]:
    """The URL that `/chat/completions` is added to, and the query that goes with it."""
    url = urlsplit(access.base_url or "")
    query = dict(parse_qsl(url.query))
    path = url.path.rstrip("/").removesuffix("/chat/completions")
    # Azure's /openai/v1 takes the model in the body, and no dated version.
    if access.api_version and not path.endswith("/openai/v1"):
        query["api-version"] = access.api_version
        if "/deployments/" not in path:
            path = f"{path.removesuffix('/openai')}/openai/deployments/{quote(model, safe='')}"
    return url._replace(path=path, query="", fragment="").geturl(), query


def shown_url(url: str) -> str:
    """Some gateways take their key in the query."""
    return url.partition("?")[0].rstrip("/")
