"""The calls of GitHub's REST API that a reviewer makes."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from pygments.lexers import find_lexer_class_for_filename

from canary.review.command.checkout import BASE_BRANCH, BRANCH
from canary.review.github.pull import BOT, NUMBER, REPOSITORY, Json, Lacking, Post, PullRequest, Refused, required_text

_RATE = {"limit": 5000, "remaining": 5000, "used": 0, "reset": 0}
_NO_RUNS = {"total_count": 0, "check_runs": [], "workflow_runs": [], "workflows": []}


@dataclass(frozen=True)
class Call:
    pull: PullRequest
    given: Json
    """The query and the body together."""
    accept: str

    def diff_or(self, data: Json, has_diff: bool = True) -> Json | bytes:
        if re.search(r"[./](x-)?(diff|patch)\b", self.accept):
            return self.pull.checkout.diff.encode() if has_diff else b""
        return data

    def all(self, kind: str) -> list[Json]:
        return [self.pull.shown(post) for post in self.pull.posted(kind)]

    def post(self, kind: str, number: str) -> Post:
        return self.pull.post({"issues": "comment", "pulls": "inline"}.get(kind, kind), int(number))


def answer(pull: PullRequest, method: str, path: str, given: Json, accept: str) -> Any:
    """JSON data, bytes, or None for no content."""
    path = path.rstrip("/").removeprefix(f"/repos/{REPOSITORY}")
    if (numbered := re.match(r"/(?:pulls|issues)/(\d+)", path)) and int(numbered[1]) != NUMBER:
        raise Refused
    for route, handler in _ROUTES.items():
        if found := re.fullmatch(route, f"{method} {path}"):
            return _page(handler(Call(pull, given, accept), *found.groups()), given)
    raise Lacking


def _page(data: Any, given: Json) -> Any:
    """Everything is on the first page."""
    return [] if isinstance(data, list) and str(given.get("page", 1)) not in ("0", "1") else data


def _compare(call: Call, base: str, head: str) -> Json | bytes:
    first, last = call.pull.commit(base), call.pull.commit(head)
    commits = [last] if last["parents"] and not first["parents"] else []
    common = first if first["sha"] == last["sha"] else call.pull.commit(BASE_BRANCH)
    counts = {"ahead_by": len(commits), "behind_by": 0, "total_commits": len(commits)}
    data = {"base_commit": first, "merge_base_commit": common, "commits": commits, "status": "ahead", **counts}
    return call.diff_or(data | {"files": last["files"] if commits else []}, bool(commits))


def _contents(call: Call, path: str | None) -> Any:
    found = call.pull.contents(path or "", call.given.get("ref"))
    is_raw = "raw" in call.accept and isinstance(found, dict)
    return call.pull.content(path or "", call.given.get("ref")) if is_raw else found


def _languages(call: Call) -> dict[str, int]:
    sizes: Counter[str] = Counter()
    for row in call.pull.tree(BRANCH, "-r"):
        sizes[row["path"].rpartition(".")[2]] += row["size"]
    named: Counter[str] = Counter()
    for extension, size in sizes.most_common(10):
        if lexer := find_lexer_class_for_filename(f"file.{extension}"):
            named[lexer.name] += size
    return named


def _branch(call: Call, name: str) -> Json:
    return {"name": name, "commit": call.pull.commit(name), "protected": False}


def _edit(call: Call, kind: str, number: str) -> Json:
    post = call.post(kind, number)
    post.body = required_text(call.given.get("body"))
    return call.pull.shown(post)


def _describe(call: Call) -> Json:
    """Some reviewers write into the description."""
    if call.given.get("body"):
        call.pull.comment(call.given["body"])
    return call.pull.pull()


def _label(call: Call, method: str) -> list[Json]:
    names = [each["name"] if isinstance(each, dict) else each for each in call.given.get("labels", [])]
    call.pull.labels = list(dict.fromkeys([*([] if method == "PUT" else call.pull.labels), *names]))
    return [{"name": name} for name in call.pull.labels]


def _review(call: Call) -> Json:
    given = call.given
    return call.pull.shown(call.pull.review(given.get("body"), given.get("event"), given.get("comments") or []))


def _submit(call: Call, number: str) -> Json:
    review = call.post("review", number)
    return call.pull.shown(call.pull.submit(review, call.given.get("body"), call.given.get("event")))


def _review_comments(call: Call, number: str) -> list[Json]:
    review = call.post("review", number)
    return [call.pull.shown(post) for post in call.pull.posts if post.review is review]


_ROUTES: dict[str, Callable[..., Any]] = {
    r"GET /user": lambda call: BOT,
    r"GET /rate_limit": lambda call: {"resources": {"core": _RATE}, "rate": _RATE},
    r"GET ": lambda call: call.pull.repository(),
    r"GET /languages": _languages,
    r"GET /branches": lambda call: [_branch(call, name) for name in (BASE_BRANCH, BRANCH)],
    r"GET /branches/(.+)": _branch,
    r"GET /collaborators/[^/]+/permission": lambda call: {"permission": "write"},
    r"GET /contents(?:/(.*))?": _contents,
    r"GET /readme": lambda call: _contents(call, "README.md"),
    r"GET /raw/(\w+)/(.+)": lambda call, commit, path: call.pull.content(path, commit),
    r"GET /git/trees/(.+)": lambda call, name: {
        "sha": call.pull.commit_id(name),
        "tree": call.pull.tree(name, *(("-r", "-t") if call.given.get("recursive") else ())),
        "truncated": False,
    },
    r"GET /compare/(.+?)\.{2,3}(.+)": _compare,
    r"GET /commits": lambda call: [call.pull.commit(call.given.get("sha"))],
    r"GET /commits/[^/]+/pulls": lambda call: [call.pull.pull()],
    r"GET /commits/[^/]+/status": lambda call: {"state": "pending", "statuses": [], "total_count": 0},
    r"GET /(?:commits/[^/]+/check-runs|actions/runs|actions/workflows)": lambda call: _NO_RUNS,
    r"GET /commits/([^/]+)": lambda call, name: call.diff_or(call.pull.commit(name)),
    r"GET /pulls": lambda call: [] if call.given.get("state") == "closed" else [call.pull.pull()],
    r"GET /pulls/\d+": lambda call: call.diff_or(call.pull.pull()),
    r"GET /pulls/\d+\.diff": lambda call: call.pull.checkout.diff.encode(),
    r"GET /pulls/\d+/files": lambda call: call.pull.files(),
    r"GET /pulls/\d+/commits": lambda call: [call.pull.commit(BRANCH)],
    r"GET /search/issues": lambda call: {"total_count": 0, "incomplete_results": False, "items": []},
    r"GET /issues/\d+": lambda call: call.pull.issue(),
    r"GET /(?:labels|issues|issues/\d+/(?:events|timeline|reactions))": lambda call: [],
    r"PATCH /(?:issues|pulls)/\d+": _describe,
    r"(GET|POST|PUT) /issues/\d+/labels": _label,
    r"GET /issues/\d+/comments": lambda call: call.all("comment"),
    r"POST /issues/\d+/comments": lambda call: call.pull.shown(call.pull.comment(call.given.get("body"))),
    r"GET /pulls/\d+/comments": lambda call: call.all("inline"),
    r"POST /pulls/\d+/comments": lambda call: call.pull.shown(call.pull.inline(call.given)),
    r"GET /(issues|pulls)/comments/(\d+)": lambda call, *place: call.pull.shown(call.post(*place)),
    r"PATCH /(issues|pulls)/comments/(\d+)": _edit,
    r"DELETE /(issues|pulls)/comments/(\d+)": lambda call, *place: call.pull.delete(call.post(*place)),
    r"GET /pulls/\d+/reviews": lambda call: call.all("review"),
    r"POST /pulls/\d+/reviews": _review,
    r"GET /pulls/\d+/reviews/(\d+)/comments": _review_comments,
    r"POST /pulls/\d+/reviews/(\d+)/events": _submit,
    r"PUT /pulls/\d+/(review)s/(\d+)": _edit,
    r"DELETE /pulls/\d+/(review)s/(\d+)": lambda call, *place: call.pull.delete(call.post(*place)),
    # These hold no review, so they are taken and forgotten.
    r"POST /(?:labels|statuses/\w+|.+/reactions)": lambda call: {"id": 1, **call.given},
    r"DELETE /issues/.+/(?:labels|reactions)/.+": lambda call: None,
}
