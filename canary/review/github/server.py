"""Serving one pull request for as long as its case is asked, to the holder of its token alone."""

import base64
import contextlib
import hmac
import json
import socket
import tempfile
from collections.abc import AsyncIterator
from functools import partial
from typing import Any

from aiohttp import web
from graphql import GraphQLError

from canary.review.github import graph, mcp, rest
from canary.review.github.pull import Json, Lacking, PullRequest, Refused
from canary.system import limits


@contextlib.asynccontextmanager
async def serving(pull: PullRequest, listener: socket.socket) -> AsyncIterator[str]:
    """Also on a Unix socket, whose path it gives: gh takes no port."""
    application = web.Application(client_max_size=limits.REPLY_BYTES)
    application.router.add_route("*", "/{path:.*}", partial(_handle, pull))
    runner = web.AppRunner(application, access_log=None, shutdown_timeout=0.1)
    # Not the user's temporary folder, whose path may be too long for a socket.
    with tempfile.TemporaryDirectory(dir="/tmp") as folder:
        try:
            await runner.setup()
            await web.SockSite(runner, listener).start()
            await web.UnixSite(runner, f"{folder}/api").start()
            yield f"{folder}/api"
        finally:
            await runner.cleanup()


async def _handle(pull: PullRequest, request: web.Request) -> web.Response:
    if not _has_token(request, pull.token):
        return web.json_response({"message": "Bad credentials"}, status=401)
    path = request.path.removeprefix("/api/v3").removeprefix("/api")
    try:
        body = json.loads(await request.read() or "{}")
        given = {"labels": body} if isinstance(body, list) else dict(body or {})
        if path == "/graphql":
            return web.json_response(_query(pull, given))
        if (server := path.removeprefix("/mcp/")) in mcp.SERVERS:
            if request.method != "POST":
                return web.Response(status=405)
            reply = mcp.answer(pull, server, given)
            return web.json_response(reply) if reply else web.Response(status=202)
        data = rest.answer(pull, request.method, path, {**request.query, **given}, request.headers.get("Accept", ""))
    except Refused as refusal:
        return web.json_response({"message": str(refusal)}, status=refusal.status)
    except Lacking:
        call = f"{request.method} {path}"
        pull.lacked[call] = request.method not in ("GET", "HEAD")
        return web.json_response({"message": f"The local pull request lacks {call}"}, status=404)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
        return web.json_response({"message": f"Problems parsing the request: {error}"}, status=400)
    return _response(data, created=request.method == "POST" and not path.endswith(("/reviews", "/events", "/labels")))


def _has_token(request: web.Request, token: str) -> bool:
    scheme, _, given = request.headers.get("Authorization", "").partition(" ")
    offered = given.strip().encode(errors="replace")
    if scheme.lower() == "basic":
        with contextlib.suppress(ValueError):
            offered = base64.b64decode(offered).rpartition(b":")[2]
    return hmac.compare_digest(offered, token.encode())


def _query(pull: PullRequest, given: Json) -> Json:
    query = given["query"]
    try:
        return graph.answer(pull, query, given.get("variables") or {})
    except Lacking as lack:
        call = f"the GraphQL field {lack}"
        pull.lacked[call] = query.lstrip().startswith("mutation")
        return {"errors": [{"message": f"The local pull request lacks {call}"}]}
    except (Refused, GraphQLError) as error:
        return {"errors": [{"message": str(error)}]}


def _response(data: Any, created: bool) -> web.Response:
    if data is None:
        return web.Response(status=204)
    if isinstance(data, bytes):
        return web.Response(body=data, content_type="text/plain", charset="utf-8")
    return web.json_response(data, status=201 if created else 200)
