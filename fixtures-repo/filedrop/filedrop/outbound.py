"""Talking to other services: mail, chat, metrics and the virus scanner."""

import asyncio
import json
import smtplib
import ssl
from email.message import EmailMessage
from urllib.request import Request, urlopen

from filedrop import settings

CHUNK_BYTES = 64 * 1024
SCAN_SECONDS = 30


def send_mail(recipient, subject, text):
    relay = settings.mail_relay()
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = relay.sender, recipient, subject
    message.set_content(text)
    context = ssl.create_default_context()
    with smtplib.SMTP_SSL(relay.host, relay.port, timeout=20, context=context) as connection:
        connection.login(relay.user, relay.password)
        connection.send_message(message)


def post(endpoint, body):
    with urlopen(Request(endpoint.url, body, endpoint.headers), timeout=10) as response:
        return response.status


async def post_json(endpoint, document, send=post):
    """Post without holding up the event loop."""
    encoded_body = json.dumps(document, sort_keys=True).encode()
    response_status = await asyncio.to_thread(send, endpoint, encoded_body)
    if response_status >= 300:
        problem = f"{endpoint.url} answered {response_status}"
        raise ConnectionError(problem)


async def with_retries(action, attempts=4, first_delay=0.5):
    """Run `action` until it succeeds, waiting twice as long after each network failure."""
    current_delay = first_delay
    remaining_attempts = attempts
    while True:
        try:
            return await action()
        except OSError:
            remaining_attempts -= 1
            if remaining_attempts <= 0:
                raise
        await asyncio.sleep(current_delay)
        current_delay *= 2


async def ask_scanner(channel, content):
    """Stream a file to the scanner, and return the threat that it names, if any."""
    header = settings.scanner_greeting() + f"SCAN {len(content)}\n".encode()
    await channel.send(header)
    for start in range(0, len(content), CHUNK_BYTES):
        chunk = content[start : start + CHUNK_BYTES]
        await channel.send(chunk)
    response = await channel.receive()
    status, _, threat_name = response.partition(" ")
    if status not in ("CLEAN", "FOUND"):
        raise ConnectionError(f"the scanner said {response!r}")
    return None if status == "CLEAN" else threat_name or "unnamed threat"


class Channel:
    def __init__(self, reader, writer):
        self._reader, self._stream = reader, writer

    async def send(self, data):
        self._stream.write(data)
        await self._stream.drain()

    async def receive(self):
        """The next line, without its ending."""
        pending_data = self._reader.readline()
        raw_response = await asyncio.wait_for(pending_data, SCAN_SECONDS)
        if not raw_response.endswith(b"\n"):
            raise ConnectionError("the scanner hung up")
        parsed_text = raw_response.decode("utf-8", "replace")
        return parsed_text.rstrip()


async def scan(socket_path, content):
    reader, writer = await asyncio.open_unix_connection(socket_path)
    try:
        return await ask_scanner(Channel(reader, writer), content)
    finally:
        writer.close()
