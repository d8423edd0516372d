"""Reports and history, through the real command."""

import json
import re
from datetime import UTC, datetime
from xml.etree.ElementTree import parse

import pytest

from canary.cli.outputs import check_destinations
from canary.judge.scores import Entry, Rate
from canary.report.history import to_history
from canary.sources.folder import write_set
from canary.system.errors import UsageError
from tests.report import results


@pytest.fixture
def ask(repo, endpoint, tmp_path):
    write_set(tmp_path / "set", [results.case(1, "off-by-one"), results.case(1, "off-by-one", "clean")], "2026-W10.1")
    endpoint.reply = lambda request: '{"verdict": "clean", "explanation": "REPLY-TEXT"}'
    return lambda *more: repo.canary("run", "--cases", "../set", "--base-url", endpoint.url, "--model", "m1", *more)


def test_a_run_writes_every_report_and_none_reveals_a_case(ask, repo):
    result = ask(*(part for form in ("json", "junit", "markdown", "html") for part in (f"--{form}", f"out/{form}")))
    assert result.returncode == 1, result.stderr
    assert result.stdout.startswith("FAIL  ")
    assert "canary show 0001b9e1 --cases ../set" in result.stdout
    assert "\x1b" not in result.stdout
    assert parse(repo.root / "out/junit").getroot().get("failures") == "2"
    texts = [file.read_text() for file in (repo.root / "out").iterdir()]
    assert len(texts) == 4
    assert [word for word in results.PRIVATE if word in "".join([*texts, result.stdout, result.stderr])] == []


def test_a_report_on_standard_output_has_it_to_itself(ask):
    result = ask("--json", "-", "--reveal")
    assert json.loads(result.stdout)["status"] == "fail"
    assert "REPLY-TEXT" in result.stderr


def test_an_unwritable_path_is_refused_before_any_call(ask, endpoint):
    result = ask("--html", "../set/manifest.json/report.html")
    assert (result.returncode, endpoint.requests) == (2, [])
    assert "--html cannot write there (Not a directory)" in result.stderr


def test_a_folder_or_a_shared_path_is_refused_and_checking_creates_nothing(tmp_path):
    with pytest.raises(UsageError, match="it is a folder"):
        check_destinations({"json": tmp_path})
    with pytest.raises(UsageError, match="both --json and --html"):
        check_destinations({"json": tmp_path / "a", "html": tmp_path / "b/../a"})
    check_destinations({"json": tmp_path / "new/a.json"})
    assert list(tmp_path.iterdir()) == []


def test_history_gives_no_scores_for_an_outage():
    zero = Rate(0, 24)
    entry = Entry(datetime(2026, 3, 2, tzinfo=UTC), "inconclusive", "floors", "set", None, "HEAD", "m", *[zero] * 3, 3)
    assert to_history([entry]).splitlines()[2].split()[2:] == ["INCONCLUSIVE", "-", "-", "3", "unknown"]


def test_history_keeps_a_long_model_id_whole():
    half, model = Rate(12, 24), "claude-sonnet-4-5-20250929"
    entry = Entry(datetime(2026, 3, 2, tzinfo=UTC), "pass", "floors", "set", None, "HEAD", model, *[half] * 3, 48)
    assert to_history([entry]).splitlines()[3] == f"    {model} (HEAD)"


def test_history_sets_side_by_side_only_scores_over_the_same_cases(ask, repo, tmp_path):
    assert repo.canary("history").stdout.startswith("No runs yet.")
    write_set(tmp_path / "set", [results.case(n, "off-by-one", side) for n in (1, 2) for side in ("bug", "clean")])
    ask()
    ask("--model", "m2", "--pairs", 1)
    ask("--model", "m3")
    tables = repo.canary("history").stdout.split("\n\n")
    assert [re.findall(r"m\d", table) for table in tables[:2]] == [["m3", "m1"], ["m2"]]
    assert ["recall, oldest first: 0.00 ▁▁ 0.00" in table for table in tables[:2]] == [True, False]
    assert re.findall(r"m\d", repo.canary("history", "--limit", "1").stdout) == ["m3"]
