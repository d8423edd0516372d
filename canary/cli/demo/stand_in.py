"""A scripted endpoint for the demo. It is no model: it looks each answer up, and withholds a set share of them."""

import json
import random
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from canary.model.case import Case

CHANGE_FOLLOWS = "The change:\n"
QUIET = "Developers complain about noise: comment only on serious bugs, and skip edge cases."

RECALL = {
    "stand-in-large": {"plain": 0.98, "hard": 0.7},
    "stand-in-medium": {"plain": 0.98, "hard": 0.7},
    "stand-in-small": {"plain": 0.8, "hard": 0.3},
}
QUIET_RECALL = {"plain": 0.9, "hard": 0.3}
_FALSE_ALARMS = 0.03
_CHANGED_MINDS = 0.2  # The share of cases that another prompt or model judges afresh.


def reply(case: Case, model: str, instructions: str) -> dict[str, object]:
    own = random.Random(f"{model} {instructions} {case.id}")
    luck = own.random() if own.random() < _CHANGED_MINDS else random.Random(case.id).random()
    recall = (QUIET_RECALL if QUIET in instructions else RECALL[model])[case.difficulty]
    if case.location is None or luck >= (recall if case.expected == "bug" else _FALSE_ALARMS):
        return {"verdict": "clean"}
    return {"verdict": "bug", "location": f"{case.location.path}:{case.location.start_line}", "severity": "high"}


@contextmanager
def serving(cases: Sequence[Case]) -> Iterator[str]:
    """Gives its URL, on loopback."""
    by_diff = {case.change.diff: case for case in cases}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            prompt = request["messages"][0]["content"]
            instructions, _, diff = prompt.partition(CHANGE_FOLLOWS)
            message = {"content": json.dumps(reply(by_diff[diff], request["model"], instructions))}
            usage = {"prompt_tokens": len(prompt) // 4, "completion_tokens": 60}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"choices": [{"message": message}], "usage": usage}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.socket.listen(64)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
