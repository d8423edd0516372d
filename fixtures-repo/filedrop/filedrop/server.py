"""Accepting connections."""

import asyncio
import logging
from functools import partial

from filedrop import janitor, outbound, settings, wire
from filedrop.app import as_json
from filedrop.errors import Refused

logger = logging.getLogger(__name__)


async def respond(app, scan, request):
    """Have an upload scanned, then let the app answer in a thread."""
    if scan and request.method == "PUT":
        found_problem = await scan(request.body)
        if found_problem:
            message = f"the scanner found {found_problem}"
            return as_json(422, {"error": message})
    status, headers, body = await asyncio.to_thread(app.answer, request)
    return status, {**headers, "Referrer-Policy": "no-referrer"}, body


async def converse(app, scan, announce, reader, writer):
    try:
        try:
            request = await wire.read_request(reader)
        except (Refused, ValueError, EOFError, TimeoutError, asyncio.LimitOverrunError) as exc:
            problem_response = as_json(getattr(exc, "status", 400), {"error": "bad request"})
            await wire.write_response(writer, *problem_response)
            return
        status, headers, body = await respond(app, scan, request)
        await wire.write_response(writer, status, headers, body)
    finally:
        writer.close()
    if announce and status == 200 and request.path == "/inbox":
        await announce({"text": "A visitor has handed in a file."})


async def publish(endpoint, document):
    if endpoint:
        await outbound.with_retries(partial(outbound.post_json, endpoint, document))


async def serve(app, host, port, scanner_socket):
    scan = scanner_socket and partial(outbound.scan, scanner_socket)
    announce = partial(publish, settings.chat_endpoint())
    metrics = partial(publish, settings.metrics_endpoint())
    async with await asyncio.start_server(partial(converse, app, scan, announce), host, port):
        logger.info("listening on %s:%d", host, port)
        await asyncio.gather(
            janitor.repeat(partial(janitor.empty_trash, app.folder / "trash"), 3600),
            janitor.repeat(partial(janitor.report_usage, metrics, app.downloads, app.throttle), 60),
        )
