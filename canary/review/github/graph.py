"""The part of GitHub's GraphQL API that `gh pr` and reviewers use. A query picks its fields from plain data."""

from collections.abc import Iterator
from typing import Any

from graphql import (
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    InlineFragmentNode,
    OperationDefinitionNode,
    SelectionSetNode,
    Undefined,
    parse,
    value_from_ast_untyped,
)

from canary.review.command.checkout import BASE_BRANCH, BRANCH
from canary.review.github.pull import (
    AUTHOR,
    BOT,
    DATE,
    HOST,
    NAME,
    NUMBER,
    OWNER,
    PAGE,
    REPOSITORY,
    Json,
    Lacking,
    Post,
    PullRequest,
    Refused,
    required_text,
)

_EMPTY_LISTS = (
    "assignees assignedActors reviewRequests projectCards projectItems closingIssuesReferences timelineItems reactions"
)
_UNSET = "milestone mergedAt mergedBy closedAt mergeCommit potentialMergeCommit autoMergeRequest reviewDecision"
_FALSE = "isDraft closed merged isCrossRepository maintainerCanModify locked isInMergeQueue isMergeQueueEnabled"


def answer(pull: PullRequest, query: str, variables: Json) -> Json:
    definitions = parse(query, max_tokens=20_000).definitions
    fragments = {each.name.value: each for each in definitions if isinstance(each, FragmentDefinitionNode)}

    def fields(chosen: SelectionSetNode, data: Json) -> Iterator[FieldNode]:
        for each in chosen.selections:
            part = fragments[each.name.value] if isinstance(each, FragmentSpreadNode) else each
            if isinstance(part, FieldNode):
                yield part
            elif isinstance(part, InlineFragmentNode | FragmentDefinitionNode):
                kind = data.get("__typename")
                if not (kind and part.type_condition) or part.type_condition.name.value in (kind, "Node", "Actor"):
                    yield from fields(part.selection_set, data)

    def pick(data: Any, chosen: SelectionSetNode | None) -> Any:
        if isinstance(data, list):
            return [pick(each, chosen) for each in data]
        if data is None or chosen is None:
            return data
        picked: Json = {}
        for field in fields(chosen, data):
            if field.name.value not in (*data, "__typename"):
                raise Lacking(field.name.value)
            value = data.get(field.name.value)
            if callable(value):
                given = {
                    each.name.value: value_from_ast_untyped(each.value, variables) for each in field.arguments or ()
                }
                value = value({name: each for name, each in given.items() if each is not Undefined})
            name = (field.alias or field.name).value
            picked[name] = _merged(picked.get(name), pick(value, field.selection_set))
        return picked

    operation = next(each for each in definitions if isinstance(each, OperationDefinitionNode))
    return {"data": pick(_Graph(pull).root(), operation.selection_set)}


def _merged(earlier: Any, later: Any) -> Any:
    """A query may name one field twice, with other fields below it."""
    if isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | {name: _merged(earlier.get(name), value) for name, value in later.items()}
    if isinstance(earlier, list) and isinstance(later, list):
        return list(map(_merged, earlier, later))
    return later


def _connection(nodes: list[Json]) -> Json:
    paging = {"hasNextPage": False, "hasPreviousPage": False, "endCursor": None, "startCursor": None}
    return {"nodes": nodes, "edges": [{"node": node} for node in nodes], "totalCount": len(nodes), "pageInfo": paging}


def _actor(user: Json) -> Json:
    return user | {"__typename": "User", "id": user["node_id"], "databaseId": user["id"]}


class _Graph:
    def __init__(self, pull: PullRequest) -> None:
        self._pull = pull

    def root(self) -> Json:
        return {
            "viewer": _actor(BOT),
            "__type": {"fields": [], "enumValues": []},  # gh asks which of the newer features there are.
            "search": _connection([]) | {"issueCount": 0},
            "updatePullRequest": self._describe,
            "repository": self._repository,
            "node": lambda given: self._request({}) if given["id"] == "PR_1" else self._post(self._find(given["id"])),
            "addComment": self._comment,
            "updateIssueComment": self._edit,
            "deleteIssueComment": lambda given: self._pull.delete(self._find(given["input"]["id"])),
            "addPullRequestReview": self._review,
        }

    def _repository(self, given: Json) -> Json:
        if (name := f"{given.get('owner', OWNER)}/{given.get('name', NAME)}") != REPOSITORY:
            raise Lacking(f"repository {name}")
        return {
            "id": "R_1",
            "databaseId": 1,
            "name": NAME,
            "nameWithOwner": REPOSITORY,
            "owner": _actor(self._pull.repository()["owner"]),
            "url": f"http://{HOST}/{REPOSITORY}",
            "description": "",
            "isPrivate": True,
            "parent": None,
            "viewerPermission": "WRITE",
            "defaultBranchRef": {"name": BASE_BRANCH},
            "hasIssuesEnabled": True,
            "issues": _connection([]),
            "labels": _connection([]),
            "pullRequest": self._request,
            "issue": self._request,
            "issueOrPullRequest": self._request,
            "pullRequests": lambda given: _connection(
                [self._request({})] if "OPEN" in (given.get("states") or ["OPEN"]) else []
            ),
        }

    def _request(self, given: Json) -> Json:
        if given.get("number", NUMBER) != NUMBER:
            raise Refused(f"Could not resolve to a PullRequest with the number of {given['number']}.")
        pull, rest = self._pull, self._pull.pull()
        kinds = {"removed": "DELETED"}
        files = [
            file | {"path": file["filename"], "changeType": kinds.get(file["status"], file["status"].upper())}
            for file in pull.files()
        ]
        reviews = _connection([self._post(post) for post in pull.posted("review")])
        threads = [self._post(post) | {"comments": _connection([self._post(post)])} for post in pull.posted("inline")]
        return {
            **dict.fromkeys(_EMPTY_LISTS.split(), _connection([])),
            **dict.fromkeys(_UNSET.split()),
            **dict.fromkeys(_FALSE.split(), False),
            **{name: rest[name] for name in ("number", "title", "body", "additions", "deletions")},
            "__typename": "PullRequest",
            "id": "PR_1",
            "databaseId": 1,
            "fullDatabaseId": "1",
            "url": PAGE,
            "state": "OPEN",
            "author": _actor(AUTHOR),
            "authorAssociation": "MEMBER",
            "createdAt": DATE,
            "updatedAt": DATE,
            "mergeable": "MERGEABLE",
            "mergeStateStatus": "CLEAN",
            "changedFiles": len(files),
            "baseRefName": BASE_BRANCH,
            "baseRefOid": pull.checkout.base,
            "baseRef": {"name": BASE_BRANCH, "branchProtectionRule": None},
            "headRefName": BRANCH,
            "headRefOid": pull.checkout.head,
            "headRepository": self._repository,
            "headRepositoryOwner": _actor(pull.repository()["owner"]),
            "reactionGroups": [],
            "labels": _connection([{"id": name, "name": name, "description": "", "color": ""} for name in pull.labels]),
            "files": _connection(files),
            "commits": _connection([{"commit": self._commit()}]),
            "comments": _connection([self._post(post) for post in pull.posted("comment")]),
            "reviews": reviews,
            "latestReviews": reviews,
            "reviewThreads": _connection(threads),
        }

    def _commit(self) -> Json:
        title, author = self._pull.checkout.title, {"name": "dev", "email": "dev@example.com", "user": _actor(AUTHOR)}
        return {
            "oid": self._pull.checkout.head,
            "message": title,
            "messageHeadline": title,
            "messageBody": "",
            "author": author,
            "authors": _connection([author]),
            "authoredDate": DATE,
            "committedDate": DATE,
            "statusCheckRollup": None,
        }

    def _post(self, post: Post) -> Json:
        rest = self._pull.shown(post)
        return rest | {
            **dict.fromkeys(("includesCreatedEdit", "isMinimized", "isResolved", "isOutdated"), False),
            **dict.fromkeys(("createdAt", "updatedAt", "submittedAt"), DATE),
            "id": rest["node_id"],
            "databaseId": post.id,
            "url": rest["html_url"],
            "author": _actor(BOT),
            "authorAssociation": "NONE",
            "viewerDidAuthor": True,
            "minimizedReason": None,
            "reactionGroups": [],
            "commit": self._commit(),
        }

    def _find(self, node: str) -> Post:
        for post in self._pull.posts:
            if self._pull.shown(post)["node_id"] == node:
                return post
        raise Refused(f"Could not resolve to a node with the global id of '{node}'")

    def _comment(self, given: Json) -> Json:
        post = self._pull.comment(given["input"].get("body"))
        return {"commentEdge": {"node": self._post(post)}, "clientMutationId": None}

    def _describe(self, given: Json) -> Json:
        if body := given["input"].get("body"):
            self._pull.comment(body)
        return {"pullRequest": self._request, "clientMutationId": None}

    def _edit(self, given: Json) -> Json:
        post = self._find(given["input"]["id"])
        post.body = required_text(given["input"].get("body"))
        return {"issueComment": self._post(post), "clientMutationId": None}

    def _review(self, given: Json) -> Json:
        given = given["input"]
        comments = [*(given.get("comments") or []), *(given.get("threads") or [])]
        inline = [
            each | {"start_line": each.get("startLine"), "start_side": each.get("startSide")} for each in comments
        ]
        post = self._pull.review(given.get("body"), given.get("event"), inline)
        return {"pullRequestReview": self._post(post), "clientMutationId": None}
