"""Checking, comparing and showing endpoint URLs."""

from urllib.parse import parse_qsl, quote, urlsplit

from canary.config.reviewer import Access
from canary.system.errors import UsageError


def check_url(url: str, setting: str) -> None:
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
    if access.api_version:
        query["api-version"] = access.api_version
        if "/deployments/" not in path:
            path = f"{path.removesuffix('/openai')}/openai/deployments/{quote(model, safe='')}"
    return url._replace(path=path, query="", fragment="").geturl(), query


def same_url(one: str, other: str) -> bool:
    return one.rstrip("/") == other.rstrip("/")


def shown_url(url: str) -> str:
    """Some gateways take their key in the query."""
    return url.partition("?")[0].rstrip("/")
