"""Settings, read from the process's environment."""

import base64
import hmac
import os
from dataclasses import dataclass, field
from urllib.parse import urlsplit

PURPOSES = ("session", "renewal", "invite", "reset", "confirm", "share", "inbox")


@dataclass(frozen=True)
class MailRelay:
    host: str
    port: int
    sender: str
    user: str
    password: str = field(repr=False)


@dataclass(frozen=True)
class Endpoint:
    url: str
    headers: dict = field(repr=False)


def public_url():
    return os.environ.get("FILEDROP_PUBLIC_URL", "http://127.0.0.1:8420").rstrip("/")


def signing_keys():
    """One key for each kind of token, so that none can stand in for another."""
    master_secret = os.environ["FILEDROP_SIGNING_SECRET"]
    source = master_secret.encode()
    if len(source) < 24:
        raise ValueError("the signing secret is too short")
    result = {}
    for purpose in PURPOSES:
        message = f"filedrop/{purpose}".encode()
        digest = hmac.digest(source, message, "sha256")
        result[purpose] = digest
    return result


def mail_relay():
    relay_url = os.environ["FILEDROP_SMTP_URL"]
    parsed_parts = urlsplit(relay_url)
    if parsed_parts.scheme != "smtps" or not parsed_parts.username:
        raise ValueError("the mail relay must be given as smtps://USER@HOST")
    source_address = os.environ.get("FILEDROP_MAIL_FROM", f"filedrop@{parsed_parts.hostname}")
    return MailRelay(
        host=parsed_parts.hostname,
        port=parsed_parts.port or 465,
        sender=source_address,
        user=parsed_parts.username,
        password=os.environ["FILEDROP_SMTP_PASSWORD"],
    )


def chat_endpoint():
    """Where uploads are announced, or None if they are not."""
    bot_token = os.environ.get("FILEDROP_CHAT_TOKEN")
    if not bot_token:
        return None
    target_host = os.environ["FILEDROP_CHAT_HOST"]
    room_id = int(os.environ["FILEDROP_CHAT_ROOM"])
    message_url = f"https://{target_host}/api/rooms/{room_id}/messages"
    headers = {"Authorization": f"Bearer {bot_token}", "Content-Type": "application/json"}
    return Endpoint(message_url, headers)


def metrics_endpoint():
    """Where download counts are pushed, or None if they are not."""
    push_password = os.getenv("FILEDROP_METRICS_PASSWORD", "")
    target_url = os.getenv("FILEDROP_METRICS_URL", "")
    if not push_password or not target_url:
        return None
    if not target_url.startswith("https://"):
        raise ValueError("metrics can only be pushed over HTTPS")
    user = os.getenv("FILEDROP_METRICS_USER", "filedrop")
    encoded_value = base64.b64encode(f"{user}:{push_password}".encode()).decode()
    return Endpoint(target_url, {"Authorization": f"Basic {encoded_value}"})


def scanner_greeting():
    """The line that opens each conversation with the virus scanner."""
    fields = {
        "client": os.environ.get("FILEDROP_SCANNER_CLIENT", "filedrop"),
        "api_key": os.environ["FILEDROP_SCANNER_API_KEY"],
    }
    parts = [f"{name}={value}" for name, value in fields.items()]
    payload = " ".join(["HELLO", *parts])
    if not payload.isprintable():
        raise ValueError("the scanner's login has a control character in it")
    return payload.encode() + b"\n"


def first_admin():
    """The address and password of the account that an empty database starts with."""
    admin_password = os.environ["FILEDROP_ADMIN_PASSWORD"]
    raw_address = os.environ["FILEDROP_ADMIN_EMAIL"]
    cleaned_address = raw_address.strip().lower()
    local_part, _, domain_part = cleaned_address.partition("@")
    if not local_part or not domain_part:
        raise ValueError(f"{raw_address!r} is not a mail address")
    return cleaned_address, admin_password


def backup_seal(chunks):
    """A signature that shows whether a backup was changed after we wrote it."""
    seal_secret = os.environ.get("FILEDROP_BACKUP_SECRET")
    if not seal_secret:
        raise ValueError("backups need a secret to be sealed with")
    signature = hmac.new(seal_secret.encode(), digestmod="sha256")
    total_size = 0
    for chunk in chunks:
        signature.update(chunk)
        total_size += len(chunk)
    return f"{total_size}:{signature.hexdigest()}"
