"""An OpenAI-compatible server on loopback, with scripted replies."""

import contextlib
import json
import socket
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

CLEAN = json.dumps({"verdict": "clean", "location": None, "explanation": "Nothing found."})


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def text(self):
        return "\n".join(message["content"] for message in self.body["messages"])


@dataclass
class Response:
    body: object
    """JSON data, bytes, or an iterator of bytes that is sent piece by piece."""
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(content, model):
    choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": "stop"}
    usage = {"prompt_tokens": 100, "completion_tokens": 20, "total_tokens": 120}
    return Response({"id": "c", "object": "chat.completion", "model": model, "choices": [choice], "usage": usage})


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        request = Request(self.path, {name.lower(): value for name, value in self.headers.items()}, body)
        self.server.requests.append(request)
        response = self.server.reply(request)
        if isinstance(response, str):
            response = completion(response, body["model"])
        content = json.dumps(response.body).encode() if isinstance(response.body, dict | list) else response.body
        whole = isinstance(content, bytes)
        framing = {"Content-Length": str(len(content))} if whole else {"Connection": "close"}
        with contextlib.suppress(ConnectionError):
            self.send_response(response.status)
            for name, value in {"Content-Type": "application/json", **framing, **response.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            for piece in [content] if whole else content:
                self.wfile.write(piece)

    def log_message(self, *_):
        pass


class Endpoint(ThreadingHTTPServer):
    """Set `reply` to a function from a Request to the model's text, or to a whole Response."""

    request_queue_size = 128

    def __init__(self, reply=lambda request: CLEAN):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.reply = reply
        self.requests = []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def closed_port():
    """Bound, so that nothing else can take the port, but not listening."""
    holder = socket.socket()
    holder.bind(("127.0.0.1", 0))
    return holder
