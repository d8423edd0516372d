"""The local pull request, through real HTTP, git and gh."""

import json
import os
import socket
import sys
from pathlib import Path

import pytest

from canary.model.diff import Change
from canary.system.git import Repository
from tests.review.asking import AFTER, BASE, CHANGE, DIFF, ask, ask_many, build
from tests.support.repo import write_files
from tests.workflow.building import COMMENT, lines

CLIENT = """
import json, os, subprocess, urllib.error, urllib.request
E = os.environ
def call(path, body=None, method=None, accept="*/*", token=E["GITHUB_TOKEN"], url=E["GITHUB_API_URL"]):
    path = path if path.startswith("/") else f"/repos/{E['GITHUB_REPOSITORY']}/{path}"
    headers = {"Authorization": f"Bearer {token}", "Accept": accept}
    try:
        content = body and json.dumps(body).encode()
        reply = urllib.request.urlopen(urllib.request.Request(url + path, content, headers, method=method))
    except urllib.error.HTTPError as error:
        return error.code
    text = reply.read().decode()
    return json.loads(text) if "json" in reply.headers.get("Content-Type", "") else text
own = lambda posted: posted["url"].removeprefix(E["GITHUB_API_URL"])
sh = lambda line: subprocess.check_output(line, shell=True, text=True)
tell = lambda **seen: print(json.dumps({"verdict": "clean", **seen}))
"""
AT = {"path": "src/pool.py", "body": "`conn` may be None, so this crashes."}


def client(script, more=""):
    return build(f'command = ["{sys.executable}", "client.py"]\ngithub = true\n{more}', {"client.py": CLIENT + script})


def told(script, change=CHANGE):
    review = ask(client(script), change)
    assert review.verdict == "clean", review.text
    return json.loads(review.text)


def test_it_reads_the_change_every_way():
    seen = told("""
event = json.load(open(E["GITHUB_EVENT_PATH"]))["pull_request"]
base, head = event["base"]["sha"], event["head"]["sha"]
sh("git fetch -q origin main +refs/pull/1/head:pr")
tell(
    diffs=[call(path, accept="application/vnd.github.v3.diff") for path in ("pulls/1", f"compare/{base}...{head}")],
    git=[sh("git diff origin/main...HEAD"), sh(f"git diff {base} pr")],
    files=call("pulls/1/files"), more=call("pulls/1/files?page=2"),
    texts=[call(f"contents/src/pool.py?ref={ref}", accept="application/vnd.github.raw") for ref in ("main", head)],
    folder=[each["path"] for each in call("contents/src")], title=call("pulls/1")["title"],
    absent=[call(f"contents/{path}") for path in ("gone", "..%2Fhome", "src?ref=HEAD~5")] + [call("pulls/2")],
)""")
    assert seen["diffs"] == [DIFF, DIFF] and seen["texts"] == [BASE, AFTER]
    assert {diff.partition("--- ")[2] for diff in seen["git"]} == {DIFF.partition("--- ")[2]}
    [file] = seen["files"]
    assert (file["filename"], file["deletions"], file["patch"]) == ("src/pool.py", 2, DIFF[DIFF.index("@@") : -1])
    assert (seen["more"], seen["folder"], seen["title"]) == ([], ["src/pool.py"], "Update pool.py")
    assert seen["absent"] == [404] * 4


@pytest.mark.parametrize(
    ("script", "expected"),
    [
        ('call("issues/1/comments", {"body": COMMENT})', [3]),
        ('call("pulls/1/comments", at | {"line": 3})', [3]),
        ('call("pulls/1/comments", at | {"line": 4, "side": "LEFT"})', [3]),
        ('call("pulls/1/comments", at | {"position": 2})', [2]),
        (
            'call("pulls/1/reviews", {"event": "COMMENT", "body": "I found a bug.", "comments": [at | {"line": 3}]})',
            [3],
        ),
        ('call("pulls/1/reviews", {"event": "APPROVE"}); print(COMMENT)', []),
        ('call("pulls/1/reviews", {"comments": [at | {"line": 3}]}); print("No issues found.")', []),
        ('assert call("pulls/1/comments", at | {"line": 40}) == 422; print("No issues found.")', []),
        (
            'call(own(call("issues/1/comments", {"body": "Wait"})), {"body": COMMENT}, "PATCH")',
            [3],
        ),
        (
            'call(own(call("issues/1/comments", {"body": COMMENT})), None, "DELETE"); tell()',
            [],
        ),
        ('call("issues/1/comments", {"body": "No issues found."}); print(COMMENT)', []),
        ("print(COMMENT)", [3]),
    ],
)
def test_what_a_reader_of_the_pull_request_would_see_is_the_answer(script, expected):
    review = ask(client(f"COMMENT, at = {COMMENT!r}, {AT}\n{script}"))
    assert (review.verdict, [line for _, line in lines(review)]) == ("bug" if expected else "clean", expected), (
        review.text
    )


@pytest.mark.parametrize(
    ("script", "named"),
    [
        ('call("deployments"); tell()', "GET /repos/team/app/deployments"),
        (f'call("check-runs", {{"name": "x"}}); print({COMMENT!r})', "POST /repos/team/app/check-runs"),
        ('call("/graphql", {"query": "{viewer {gists {totalCount}}}"}); tell()', "the GraphQL field gists"),
        (
            'call("/mcp/github", {"id": 1, "method": "tools/call", "params": {"name": "fork"}}); tell()',
            "the MCP tool fork",
        ),
    ],
)
def test_a_call_that_it_lacks_is_named(script, named):
    review = ask(client(script))
    assert review.verdict == "error" and named in review.text


def test_two_cases_at_once_share_nothing(tmp_path):
    reviewer = client(f"""
import pathlib, time
meeting = pathlib.Path({str(tmp_path)!r})
def meet(step, text=""):
    (meeting / f"{{os.getpid()}}.part").write_text(text)
    (meeting / f"{{os.getpid()}}.part").rename(meeting / f"{{step}}-{{os.getpid()}}")
    while len(files := list(meeting.glob(f"{{step}}-*"))) < 2:
        time.sleep(0.01)
    return next(file.read_text() for file in files if file.name != f"{{step}}-{{os.getpid()}}")
mine = call("issues/1/comments", {{"body": "Wait"}})["id"]
url, token = meet("first", E["GITHUB_API_URL"] + " " + E["GITHUB_TOKEN"]).split()
seen = [call("pulls/1", url=url), call("pulls/1", token=token), call("pulls/1", token="")]
seen += [call("/mcp/github", {{"id": 1}}, token="x")]
tell(seen=seen, comments=len(call("issues/1/comments")), url=E["GITHUB_API_URL"])
call(f"issues/comments/{{mine}}", None, "DELETE")
meet("second")""")
    for review in ask_many(reviewer, [CHANGE, CHANGE]):
        seen = json.loads(review.text)
        assert (seen["seen"], seen["comments"]) == ([401] * 4, 1)
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.1", int(seen["url"].rpartition(":")[2])))


def test_the_users_login_does_not_reach_it(monkeypatch):
    mine = "made-up-login-0123456789"
    write_files(Path.home(), {".config/gh/hosts.yml": mine, ".git-credentials": mine, ".netrc": mine})
    with Path(os.environ["GIT_CONFIG_GLOBAL"]).open("a") as config:
        config.write(f"[credential]\nhelper = {mine}\n")
    names = ("GH_TOKEN", "GITHUB_TOKEN", "GH_ENTERPRISE_TOKEN", "REVIEWDOG_GITHUB_API_TOKEN", "COPY", "SSH_AUTH_SOCK")
    for name in names:
        monkeypatch.setenv(name, mine)
    monkeypatch.setenv("OTHER", "ghp_" + "0" * 36)
    monkeypatch.setenv("MODEL_SETTING", "kept")
    seen = told('tell(all=sh("env; git config -l; find ~ -type f -exec cat {} +")[::-1])')["all"][::-1]
    assert mine not in seen and "ghp_" not in seen and "MODEL_SETTING=kept" in seen


def test_the_checkout_holds_no_other_version_of_any_file(repo):
    old = repo.commit({"src/pool.py": "as it really was\n", "src/other.py": "old\n", "bin/go": "#!/bin/sh\n"})
    new = repo.commit({"src/other.py": "fixed later\n"})
    source = Repository.at(repo.root)
    reviewer = client(
        'tell(objects=sh("git cat-file --batch-all-objects --batch | tr -cd [:print:]; git fsck --full"))'
    )
    later, earlier = (ask(reviewer, Change(DIFF, CHANGE.base, source.tree(commit))).text for commit in (new, old))
    assert "fixed later" in later and "fixed later" not in earlier and "really was" not in later + earlier
    _, earlier = ask_many(reviewer, [Change(DIFF, CHANGE.base, source.tree(commit)) for commit in (new, old)])
    assert "fixed later" not in earlier.text and "#!/bin/sh" in earlier.text


def test_gh(needs):
    needs("gh")
    fields = "number,title,body,author,files,commits,comments,reviews,labels,state,isDraft,headRefOid,baseRefName,url"
    review = ask(
        client(f"""
assert sh("gh pr diff 1") == sh("gh pr diff") == {DIFF!r}
assert "Update pool.py" in sh("gh pr view 1 --repo team/app") and "Update pool.py" in sh("gh pr list")
assert json.loads(sh("gh pr view --json {fields},statusCheckRollup"))["files"][0]["path"] == "src/pool.py"
assert sh("gh repo view --json nameWithOwner -q .nameWithOwner") == "team/app\\n"
assert sh("gh api repos/team/app/pulls/1/files --paginate -q '.[].filename'") == "src/pool.py\\n"
assert "no checks" in sh("gh pr checks 1 2>&1 || true") and not sh("gh search issues pool; gh issue list")
sh("gh pr comment 1 --body Wait")
sh("gh pr comment 1 --edit-last --body 'src/pool.py:1: the pool may be closed, so this crashes.'")
sh("gh pr review 1 --request-changes --body 'src/pool.py:2: this leaks the connection.'")
sh("gh api repos/team/app/pulls/1/comments -f path=src/pool.py -F line=3 -f body='conn may be None, so this crashes.'")
assert "leaks" in sh("gh pr view 1 --comments")
""")
    )
    assert lines(review) == [("src/pool.py", line) for line in (1, 2, 3)], review.text
    assert "Wait" not in review.text
