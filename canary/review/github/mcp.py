"""The MCP servers that the review actions hand their agents: GitHub's own, and those of Claude's action."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from canary.review.github.pull import BOT, Json, Lacking, PullRequest, Refused

_NUMBERS = {"pullNumber", "issue_number", "line", "startLine", "page", "perPage"}
_PULL = "owner repo pullNumber"
_PLACE = "line? side? startLine? startSide?"
_ON_LINES = "`line` is the last line, `startLine` the first of several, `side` RIGHT (new code) or LEFT (old code)."


class Tool(NamedTuple):
    description: str
    parameters: str
    """Their names. A question mark follows an optional one."""
    call: Callable[[PullRequest, Json], Any]

    def schema(self) -> Json:
        names = self.parameters.split()
        kinds = dict.fromkeys(_NUMBERS, "number") | {"confirmed": "boolean"}
        properties = {name: {"type": kinds.get(name, "string")} for name in (each.rstrip("?") for each in names)}
        return {"type": "object", "properties": properties, "required": [name for name in names if name[-1] != "?"]}


def answer(pull: PullRequest, server: str, message: Json) -> Json | None:
    """The reply to one JSON-RPC message. A notification has none."""
    if "id" not in message:
        return None
    tools, given, reply = SERVERS[server], message.get("params") or {}, {"jsonrpc": "2.0", "id": message["id"]}
    match message.get("method"):
        case "initialize":
            about = {"capabilities": {"tools": {}}, "serverInfo": {"name": server, "version": "1"}}
            return reply | {"result": about | {"protocolVersion": given.get("protocolVersion")}}
        case "ping":
            return reply | {"result": {}}
        case "tools/list":
            listed = [{"name": k, "description": v.description, "inputSchema": v.schema()} for k, v in tools.items()]
            return reply | {"result": {"tools": listed}}
        case "tools/call":
            return reply | {"result": _call(pull, tools, given["name"], given.get("arguments") or {})}
    return reply | {"error": {"code": -32601, "message": "Method not found"}}


def _call(pull: PullRequest, tools: dict[str, Tool], name: str, given: Json) -> Json:
    try:
        if name not in tools:
            raise Lacking
        result, failed = tools[name].call(pull, given), False
    except Refused as refusal:
        result, failed = str(refusal), True
    except Lacking as lack:
        call = f"the MCP tool {name} {lack}".strip()
        pull.lacked[call] = not name.startswith(("get_", "list_", "search_")) and not name.endswith("_read")
        result, failed = f"The local pull request lacks {call}", True
    text = result if isinstance(result, str) else json.dumps(result)
    return {"content": [{"type": "text", "text": text}], "isError": failed}


def _placed(given: Json) -> Json:
    renamed = {"start_line": "startLine", "start_side": "startSide", "subject_type": "subjectType"}
    return given | {ours: given.get(theirs) for ours, theirs in renamed.items()}


def _inline(pull: PullRequest, given: Json) -> Any:
    return "Not posted." if given.get("confirmed") is False else pull.shown(pull.inline(_placed(given)))


def _update(pull: PullRequest, given: Json) -> Json:
    raise Refused("There is no tracking comment to update.")


def _listing(kind: str) -> Callable[[PullRequest, Json], Any]:
    return lambda pull, given: [pull.shown(post) for post in pull.posted(kind)]


def _by_method(methods: dict[str, Callable[[PullRequest, Json], Any]]) -> Callable[[PullRequest, Json], Any]:
    def call(pull: PullRequest, given: Json) -> Any:
        if given.get("method") not in methods:
            raise Lacking(f"with the method {given.get('method')}")
        return methods[given["method"]](pull, given)

    return call


def _contents(pull: PullRequest, given: Json) -> Any:
    place = given.get("path", ""), given.get("sha") or given.get("ref")
    found = pull.contents(*place)
    return found if isinstance(found, list) else pull.content(*place).decode(errors="replace")


_READS: dict[str, Callable[[PullRequest, Json], Any]] = {
    "get": lambda pull, given: pull.pull(),
    "get_diff": lambda pull, given: pull.checkout.diff,
    "get_files": lambda pull, given: pull.files(),
    "get_status": lambda pull, given: {"state": "pending", "statuses": []},
    "get_check_runs": lambda pull, given: {"total_count": 0, "check_runs": []},
    "get_comments": _listing("comment"),
    "get_review_comments": _listing("inline"),
    "get_reviews": _listing("review"),
}
_WRITES: dict[str, Callable[[PullRequest, Json], Any]] = {
    "create": lambda pull, given: pull.shown(pull.review(given.get("body"), given.get("event"), [])),
    "submit_pending": lambda pull, given: pull.shown(
        pull.submit(pull.pending(), given.get("body"), given.get("event") or "COMMENT")
    ),
    "delete_pending": lambda pull, given: pull.delete(pull.pending()),
}
_EVENT = "`event` is COMMENT, APPROVE or REQUEST_CHANGES."
_TO_PENDING = Tool(
    f"Add a comment to your pending review. `subjectType` is LINE or FILE, {_ON_LINES}",
    f"{_PULL} path body subjectType {_PLACE}",
    lambda pull, given: pull.shown(pull.inline(_placed(given), pull.pending())),
)

SERVERS: dict[str, dict[str, Tool]] = {
    "github_inline_comment": {
        "create_inline_comment": Tool(
            f"Comment on lines of a file in the pull request. {_ON_LINES}",
            "path body line? startLine? side? commit_id? confirmed?",
            _inline,
        )
    },
    "github_comment": {"update_claude_comment": Tool("Replace the text of your tracking comment.", "body", _update)},
    "github_ci": {
        "get_ci_status": Tool("The state of the pull request's checks.", "status?", _READS["get_check_runs"])
    },
    "github": {
        "pull_request_read": Tool(
            f"Read a pull request. `method` is one of {', '.join(_READS)}.",
            f"method {_PULL} page? perPage?",
            _by_method(_READS),
        ),
        "pull_request_review_write": Tool(
            f"Write a review. `method` is one of {', '.join(_WRITES)}. {_EVENT} Without one, the review is pending.",
            f"method {_PULL} body? event? commitID?",
            _by_method(_WRITES),
        ),
        "add_comment_to_pending_review": _TO_PENDING,
        "add_issue_comment": Tool(
            "Comment on an issue or a pull request.",
            "owner repo issue_number body",
            lambda pull, given: pull.shown(pull.comment(given.get("body"))),
        ),
        "get_file_contents": Tool("Read a file, or list a folder.", "owner repo path? ref? sha?", _contents),
        "get_me": Tool("The user that you act as.", "", lambda pull, given: BOT),
        # The names that GitHub's server had before it merged its tools. Claude's action pins such a version.
        **{
            name.replace("get", "get_pull_request"): Tool(f"Read a pull request: {name}.", _PULL, call)
            for name, call in _READS.items()
        },
        "get_issue_comments": Tool("List the comments.", "owner repo issue_number", _READS["get_comments"]),
        "add_pull_request_review_comment_to_pending_review": _TO_PENDING,
        "create_pending_pull_request_review": Tool("Start a pending review.", f"{_PULL} commitID?", _WRITES["create"]),
        "create_and_submit_pull_request_review": Tool(
            f"Post a review with no inline comments. {_EVENT}", f"{_PULL} body event commitID?", _WRITES["create"]
        ),
        "submit_pending_pull_request_review": Tool(
            f"Submit your pending review. {_EVENT}", f"{_PULL} event body?", _WRITES["submit_pending"]
        ),
        "delete_pending_pull_request_review": Tool("Discard your pending review.", _PULL, _WRITES["delete_pending"]),
    },
}
