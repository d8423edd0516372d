"""Just enough HTTP/1.1: one request on each connection."""

import asyncio
from dataclasses import dataclass
from http import HTTPStatus
from urllib.parse import parse_qsl, unquote, urlsplit

from filedrop.errors import OverQuota

MAX_BODY_BYTES = 64 * 1024 * 1024
HEAD_SECONDS = 10
BODY_SECONDS = 300
CHUNK_BYTES = 64 * 1024


@dataclass(frozen=True)
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    body: bytes


async def read_head(reader):
    """A request's method, target and headers. Raises ValueError if they are malformed."""
    raw_data = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), HEAD_SECONDS)
    request_line, *entries = raw_data.decode("latin-1").strip().split("\r\n")
    method, target, _ = request_line.split(" ")
    headers = {}
    for entry in entries:
        name, value = entry.split(":", 1)
        headers[name.lower()] = value.strip()
    return method, target, headers


async def read_request(reader):
    method, target, headers = await read_head(reader)
    expected_size = int(headers.get("content-length", "0"))
    if expected_size > MAX_BODY_BYTES:
        raise OverQuota("the request is too large")
    body = await asyncio.wait_for(reader.readexactly(expected_size), BODY_SECONDS)
    url = urlsplit(target)
    return Request(method, unquote(url.path), dict(parse_qsl(url.query)), headers, body)


async def write_response(writer, status, headers, body):
    """Send the answer no faster than the client takes it."""
    merged_fields = {**headers, "Content-Length": len(body), "Connection": "close"}
    parts = [f"HTTP/1.1 {status} {HTTPStatus(status).phrase}"]
    parts += [f"{name}: {value}" for name, value in merged_fields.items()]
    writer.write("\r\n".join([*parts, "", ""]).encode("latin-1"))
    for start in range(0, len(body), CHUNK_BYTES):
        writer.write(body[start : start + CHUNK_BYTES])
        await writer.drain()
