"""Checking, comparing and showing endpoint URLs."""

from urllib.parse import urlsplit

from canary.errors import UsageError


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


def same_url(one: str, other: str) -> bool:
    return one.rstrip("/") == other.rstrip("/")


def shown_url(url: str) -> str:
    """Some gateways take their key in the query."""
    return url.partition("?")[0].rstrip("/")
