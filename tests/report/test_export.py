"""`canary export`, and its folder under the real promptfoo."""

import json
import os
import shutil
import socket

import pytest

from canary.sources.folder import write_set
from tests.report import results
from tests.support.endpoint import Response
from tests.support.repo import run

HOSTILE = 'x = "{{ env.REVIEW_KEY }} {% raw %} {# {{messages}} \\" file:///nowhere.txt $& é"'
CASES = [
    results.case(1, "off-by-one", line=HOSTILE),
    results.case(1, "off-by-one", "clean"),
    results.case(2, "off-by-one", line="return MISSED"),
    results.case(3, "off-by-one", line="return MISPLACED"),
    results.case(4, "off-by-one", line="return CAPPED"),
    results.case(5, "off-by-one", line="return CALLED"),
    results.case(6, "off-by-one", line="return DECLINED"),
]
KEY = {"REVIEW_KEY": "key-of-the-test", "TEAM": "payments", "OPENAI_API_KEY": "another-key"}


@pytest.fixture
def project(repo, endpoint):
    write_set(repo.root / "set", CASES)
    repo.write({"system.j2": "file://rules.txt", "review.j2": "Review this:\n{{ diff }}"})

    def export(*lines, out="out"):
        table = f'[reviewer]\nbase_url = "{endpoint.url}"\nmodel = "coder:7b"\nprompt = "review.j2"\n'
        repo.write({"canary.toml": table + "\n".join(lines)})
        return repo.canary("export", "--to", "promptfoo", "--cases", "set", "--out", out, env=KEY)

    return export


def reply(request):
    call = {"type": "function", "function": {"name": "report", "arguments": bug(42)}}
    unusual = {
        "CAPPED": {"message": {"content": bug(42)}, "finish_reason": "length"},
        "CALLED": {"message": {"content": "Here it is.", "tool_calls": [call]}, "finish_reason": "tool_calls"},
        "DECLINED": {"message": {"content": "I cannot help with that."}, "finish_reason": "stop"},
    }
    if choices := [choice for word, choice in unusual.items() if word in request.text]:
        return Response({"choices": choices})
    if "MISSED" in request.text or "range(0, " in request.text:
        return '{"verdict": "clean"}'
    return json.dumps({"verdict": "bug", "location": f"ledger/payouts.py:{9 if 'MISPLACED' in request.text else 42}"})


def test_an_export_holds_no_key_and_stays_out_of_git(project, repo):
    assert project('api_key_env = "REVIEW_KEY"', 'headers = { X-Team = { env = "TEAM" } }').returncode == 0
    written = "".join(file.read_text() for file in (repo.root / "out").iterdir())
    assert "apiKeyEnvar: REVIEW_KEY" in written
    assert [value for value in (KEY["REVIEW_KEY"], KEY["OPENAI_API_KEY"]) if value in written] == []
    assert "out/" not in repo.git("status", "--short")


@pytest.mark.parametrize(
    ("line", "out", "cause"),
    [
        ('headers = { Authorization = "Bearer abc" }', "out", '"Authorization" looks like a key'),
        ('params = { api_key = "abc", max_tokens = 9 }', "out", '"api_key" looks like a key'),
        ("", "set", "holds something other than an export"),
    ],
)
def test_what_cannot_be_exported_is_refused(project, repo, line, out, cause):
    result = project(line, out=out)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
    assert not list(repo.root.glob("*/promptfooconfig.yaml"))


@pytest.mark.skipif(not shutil.which("promptfoo"), reason="needs promptfoo on PATH: npm install -g promptfoo")
@pytest.mark.parametrize(
    "lines",
    [
        ['system = "system.j2"', 'api_key_env = "REVIEW_KEY"', 'headers = { X-Team = { env = "TEAM" } }'],
        ["temperature = false", "params = { top_p = 0.5 }", "json_schema = true"],
        ['api_version = "2024-10-21"', 'api_key_env = "REVIEW_KEY"'],
    ],
    ids=["key", "no key", "azure"],
)
def test_promptfoo_sends_what_canary_sends_and_grades_it_alike(project, repo, endpoint, tmp_path, lines):
    def sent():
        names = ("authorization", "api-key", "x-team")
        seen = [(each.text, each.path, each.body, *map(each.headers.get, names)) for each in endpoint.requests]
        endpoint.requests.clear()
        return sorted(seen)

    endpoint.reply = reply
    assert project(*lines).returncode == 0
    assert repo.canary("run", "--cases", "set", env=KEY).returncode == 1
    by_canary = sent()
    with socket.socket() as closed:  # promptfoo calls home whatever it is told, so its proxy is a port that refuses.
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        env = {f"{scheme}_proxy": proxy for scheme in ("http", "https", "all")} | {"no_proxy": "127.0.0.1"}
        env |= {name.upper(): value for name, value in env.items()} | KEY
        env |= {"PROMPTFOO_DISABLE_TELEMETRY": "1", "PROMPTFOO_DISABLE_UPDATE": "1"}
        env["PROMPTFOO_CONFIG_DIR"] = os.fspath(tmp_path / "promptfoo")
        done = run("promptfoo", "eval", "-c", "out/promptfooconfig.yaml", "-o", "done.json", cwd=repo.root, env=env)
    assert sent() == by_canary, done.stdout + done.stderr
    assert any(HOSTILE in text for text, *_ in by_canary)
    rows = json.loads((repo.root / "done.json").read_text())["results"]["results"]
    graded = {row["testCase"]["description"][:8]: row["gradingResult"]["componentResults"][0]["reason"] for row in rows}
    assert [graded[case.id] for case in CASES] == [
        *("true_positive", "true_negative", "miss", "wrong_location", "malformed", "true_positive", "refusal")
    ]


def bug(location, **more):
    return json.dumps({"verdict": "bug", "location": location, **more})


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js on PATH")
def test_the_exported_assertion_has_canary_grade_by_the_configs_rules(project, repo):
    assert project('format = "findings"', 'min_severity = "medium"', 'reply_keys = { line = "at" }').returncode == 0
    replies = [
        '[{"file": "ledger/payouts.py", "at": 42}]',
        '[{"file": "ledger/payouts.py", "at": 42, "severity": "nit"}]',
        '[{"file": "ledger/payouts.py", "at": "1-99"}]',
    ]
    script = """
        const grade = require("./canary-grade.cjs"), replies = JSON.parse(require("fs").readFileSync(0, "utf8"));
        const [test] = require("./canary-tests.json");
        Promise.all(replies.map((reply) => grade(reply, test))).then((all) => console.log(JSON.stringify(all)));
    """
    done = run("node", "-e", script, cwd=repo.root / "out", stdin=json.dumps(replies))
    outcomes = [(each["reason"], each["pass"]) for each in json.loads(done.stdout)]
    assert outcomes == [("true_positive", True), ("miss", False), ("wrong_location", False)]
