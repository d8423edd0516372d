"""One pull request: what can be read of it, in the shapes of GitHub's REST API, and what has been posted to it."""

import base64
import itertools
import posixpath
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from canary.model.diff import FilePatch
from canary.review.command.checkout import BASE_BRANCH, BRANCH, Checkout
from canary.system.git import Repository

Json = dict[str, Any]

OWNER, NAME, NUMBER = "team", "app", 1
REPOSITORY = f"{OWNER}/{NAME}"
HOST = "github.localhost"  # the one host that gh speaks plain HTTP to
PAGE = f"http://{HOST}/{REPOSITORY}/pull/{NUMBER}"
DATE = "2024-03-05T10:00:00Z"
AUTHOR = {"login": "dev", "id": 1, "node_id": "U_1", "type": "User", "name": "dev"}
BOT = {"login": "github-actions[bot]", "id": 2, "node_id": "U_2", "type": "Bot", "name": "github-actions"}

_STATES = {"APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED", "COMMENT": "COMMENTED"}


class Refused(Exception):
    """What GitHub itself would turn down."""

    def __init__(self, message: str = "Not Found", status: int = 404) -> None:
        super().__init__(message)
        self.status = status


class Lacking(Exception):
    """What GitHub would answer, and the stand-in cannot."""


@dataclass
class Post:
    id: int
    kind: Literal["comment", "review", "inline"]
    body: str
    state: str = "COMMENTED"
    review: "Post | None" = None
    path: str | None = None
    start_line: int | None = None
    end_line: int | None = None
    """Counted after the change."""

    @property
    def is_pending(self) -> bool:
        return (self.review or self).state == "PENDING"


@dataclass
class PullRequest:
    checkout: Checkout
    url: str
    """Where the API is served."""
    token: str
    posts: list[Post] = field(default_factory=list)
    labels: list[str] = field(default_factory=list)
    lacked: dict[str, bool] = field(default_factory=dict)
    """The calls that could not be answered, each with whether it would have written something."""
    _ids: "itertools.count[int]" = field(default_factory=lambda: itertools.count(101))

    @property
    def api(self) -> str:
        return f"{self.url}/repos/{REPOSITORY}"

    def repository(self) -> Json:
        return {
            "id": 1,
            "node_id": "R_1",
            "name": NAME,
            "full_name": REPOSITORY,
            "owner": {**AUTHOR, "login": OWNER, "name": OWNER, "type": "Organization"},
            "private": True,
            "fork": False,
            "description": None,
            "default_branch": BASE_BRANCH,
            "url": self.api,
            "html_url": f"http://{HOST}/{REPOSITORY}",
            "permissions": {"admin": False, "push": True, "pull": True},
        }

    def issue(self) -> Json:
        return {
            "id": 1,
            "node_id": "PR_1",
            "number": NUMBER,
            "state": "open",
            "locked": False,
            "title": self.checkout.title,
            "body": "",
            "user": AUTHOR,
            "author_association": "MEMBER",
            "labels": [{"name": name} for name in self.labels],
            "assignees": [],
            "milestone": None,
            "created_at": DATE,
            "updated_at": DATE,
            "closed_at": None,
            "comments": len(self.posted("comment")),
            "url": f"{self.api}/issues/{NUMBER}",
            "html_url": PAGE,
            "comments_url": f"{self.api}/issues/{NUMBER}/comments",
            "pull_request": {"url": f"{self.api}/pulls/{NUMBER}", "html_url": PAGE},
        }

    def pull(self) -> Json:
        def side(branch: str, commit: str) -> Json:
            return {"ref": branch, "label": f"{OWNER}:{branch}", "sha": commit, "repo": self.repository()}

        url, files = f"{self.api}/pulls/{NUMBER}", self.files()
        return self.issue() | {
            "url": url,
            "issue_url": f"{self.api}/issues/{NUMBER}",
            "diff_url": f"{url}.diff",
            "patch_url": f"{url}.diff",
            "commits_url": f"{url}/commits",
            "review_comments_url": f"{url}/comments",
            "base": side(BASE_BRANCH, self.checkout.base),
            "head": side(BRANCH, self.checkout.head),
            "draft": False,
            "merged": False,
            "mergeable": True,
            "merge_commit_sha": self.checkout.head,
            "requested_reviewers": [],
            "requested_teams": [],
            "commits": 1,
            "review_comments": len(self.posted("inline")),
            "changed_files": len(files),
            "additions": sum(file["additions"] for file in files),
            "deletions": sum(file["deletions"] for file in files),
        }

    def files(self) -> list[Json]:
        return [self._file(file) for file in self.checkout.patch]

    def _file(self, file: FilePatch) -> Json:
        signs = [line.sign for line in file.lines]
        renamed = bool(file.old_path and file.new_path and file.old_path != file.new_path)
        kept = "renamed" if renamed else "modified"
        return {
            "filename": file.path,
            "sha": self.checkout.head,
            "status": "added" if not file.old_path else "removed" if not file.new_path else kept,
            "additions": signs.count("+"),
            "deletions": signs.count("-"),
            "changes": len(signs) - signs.count(" "),
            "patch": "".join(text for text, _ in _rows(file)).removesuffix("\n"),
            "contents_url": f"{self.api}/contents/{file.path}?ref={self.checkout.head}",
            "raw_url": f"{self.api}/raw/{self.checkout.head}/{file.path}",
            "blob_url": f"http://{HOST}/{REPOSITORY}/blob/{self.checkout.head}/{file.path}",
        } | ({"previous_filename": file.old_path} if renamed else {})

    def commit_id(self, name: str | None) -> str:
        """Only the two commits have names here, so that no text of the caller's reaches git as a revision."""
        base, head = self.checkout.base, self.checkout.head
        name = re.sub(rf"^(refs/)?(heads/)?({OWNER}:)?", "", name or BASE_BRANCH)
        known = {
            BASE_BRANCH: base,
            "HEAD": base,
            BRANCH: head,
            f"pull/{NUMBER}/head": head,
            f"pull/{NUMBER}/merge": head,
        }
        for commit in (known.get(name), *(each for each in (base, head) if len(name) > 6 and each.startswith(name))):
            if commit:
                return commit
        raise Refused(f"No commit found for the ref {name}")

    def commit(self, name: str | None) -> Json:
        commit = self.commit_id(name)
        is_head = commit == self.checkout.head
        person = {"name": "dev", "email": "dev@example.com", "date": DATE}
        message = self.checkout.title if is_head else "Initial commit"
        return {
            "sha": commit,
            "url": f"{self.api}/commits/{commit}",
            "html_url": f"http://{HOST}/{REPOSITORY}/commit/{commit}",
            "commit": {"message": message, "author": person, "committer": person, "tree": {"sha": commit}},
            "author": AUTHOR,
            "committer": AUTHOR,
            "parents": [{"sha": self.checkout.base}] if is_head else [],
            "files": self.files() if is_head else [],
        }

    def tree(self, name: str | None, *arguments: str) -> list[Json]:
        git = Repository(self.checkout.root)
        records = git.records("--literal-pathspecs", "ls-tree", "-l", "-z", self.commit_id(name), *arguments)
        rows = (record.split("\t", 1) for record in records)
        return [
            {"path": path, "mode": mode, "type": kind, "sha": sha, "size": int(size) if size.isdigit() else 0}
            for about, path in rows
            for mode, kind, sha, size in [about.split()]
        ]

    def content(self, path: str, name: str | None) -> bytes:
        place = f"{self.commit_id(name)}:{_inner(path)}"
        status, content, _ = Repository(self.checkout.root).attempt("cat-file", "blob", place)
        if status:
            raise Refused
        return content

    def contents(self, path: str, name: str | None) -> Json | list[Json]:
        def described(row: Json) -> Json:
            return row | {
                "name": posixpath.basename(row["path"]),
                "type": "dir" if row["type"] == "tree" else "file",
                "url": f"{self.api}/contents/{row['path']}?ref={self.commit_id(name)}",
                "download_url": f"{self.api}/raw/{self.commit_id(name)}/{row['path']}",
            }

        path = _inner(path)
        if below := self.tree(name, "--", f"{path}/"):
            return [described(row) for row in below]
        content = base64.b64encode(self.content(path, name)).decode()
        return described(self.tree(name, "--", path)[0]) | {"encoding": "base64", "content": content}

    def posted(self, kind: str) -> list[Post]:
        return [post for post in self.posts if post.kind == kind and not post.is_pending]

    def post(self, kind: str, number: int) -> Post:
        for post in self.posts:
            if (post.kind, post.id) == (kind, number):
                return post
        raise Refused

    def shown(self, post: Post) -> Json:
        place = {"comment": "issues/comments", "inline": "pulls/comments", "review": f"pulls/{NUMBER}/reviews"}
        return {
            "id": post.id,
            "node_id": f"POST_{post.id}",
            "body": post.body,
            "user": BOT,
            "state": post.state,
            "path": post.path,
            "line": post.end_line,
            "start_line": post.start_line,
            "commit_id": self.checkout.head,
            "created_at": DATE,
            "updated_at": DATE,
            "submitted_at": DATE,
            "url": f"{self.api}/{place[post.kind]}/{post.id}",
            "html_url": f"{PAGE}#issuecomment-{post.id}",
        }

    def comment(self, body: object) -> Post:
        self.posts.append(Post(next(self._ids), "comment", required_text(body)))
        return self.posts[-1]

    def inline(self, given: Json, review: Post | None = None) -> Post:
        self.posts.append(self._inline(given, review))
        return self.posts[-1]

    def review(self, body: str | None, event: str | None, comments: list[Json]) -> Post:
        """With no event it stays pending, and is seen by nobody until it is submitted."""
        review = Post(next(self._ids), "review", "", "PENDING")
        inline = [self._inline(comment, review) for comment in comments]
        self.submit(review, body, event)
        self.posts += [review, *inline]
        return review

    def submit(self, review: Post, body: str | None, event: str | None) -> Post:
        if event and event not in _STATES:
            raise Refused(f"event must be one of {', '.join(_STATES)}", 422)
        review.body, review.state = str(body or review.body), _STATES.get(event or "", "PENDING")
        return review

    def pending(self) -> Post:
        for post in self.posts:
            if post.kind == "review" and post.is_pending:
                return post
        raise Refused("No pending review was found")

    def delete(self, post: Post) -> None:
        self.posts = [each for each in self.posts if post is not each and post is not each.review]

    def _inline(self, given: Json, review: Post | None) -> Post:
        """As on GitHub, a comment on a line that the diff does not show is refused."""
        file = next((file for file in self.checkout.patch if file.path == given.get("path")), None)
        if file is None:
            raise Refused("Validation Failed: path could not be resolved", 422)
        post = Post(next(self._ids), "inline", required_text(given.get("body")), review=review, path=file.path)
        if str(given.get("subject_type")).lower() == "file":
            return post
        rows = [numbers for _, numbers in _rows(file)]

        def after_change(key: str, side: object) -> int:
            for position, numbers in enumerate(rows):
                shown = position if key == "position" else numbers.get(str(side or "RIGHT").upper())
                if numbers and shown and str(shown) == str(given.get(key)):
                    return numbers["after"]
            raise Refused(f"Validation Failed: {key} could not be resolved, since it is not part of the diff", 422)

        post.start_line = post.end_line = after_change("line" if given.get("line") else "position", given.get("side"))
        if given.get("start_line"):
            post.start_line = after_change("start_line", given.get("start_side") or given.get("side"))
        return post


def required_text(body: object) -> str:
    if not isinstance(body, str) or not body.strip():
        raise Refused("Validation Failed: body cannot be blank", 422)
    return body


def _inner(path: str) -> str:
    return posixpath.normpath(f"/{path}").lstrip("/") or "."


def _rows(file: FilePatch) -> list[tuple[str, dict[str, int]]]:
    """A file's patch as GitHub shows it: each row with its line on either side, and its line after the change."""
    rows: list[tuple[str, dict[str, int]]] = []
    for hunk in file.hunks:
        old, before, after = hunk.offset, len(hunk.before), len(hunk.after)
        ranges = f"-{old + bool(before)},{before} +{hunk.lines[0].number - (not after)},{after}"
        rows.append((f"@@ {ranges} @@ {hunk.heading}".rstrip() + "\n", {}))
        for line in hunk.lines:
            old += line.sign != "+"
            sides = {"LEFT": old * (line.sign != "+"), "RIGHT": line.number * (line.sign != "-")}
            rows.append((line.sign + line.text.removesuffix("\n") + "\n", sides | {"after": line.number}))
            if not line.text.endswith("\n"):
                rows.append(("\\ No newline at end of file\n", {}))
    return rows
