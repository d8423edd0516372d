"""The example workflow: its syntax, and its commands as a runner would run them."""

import shutil

import pytest
import yaml

from canary.config.gate import GateConfig
from tests.hook.team import BLOCKED, LAZY, REWORDED, UNRELATED
from tests.support.endpoint import CLEAN
from tests.support.repo import PROJECT, run

WORKFLOW = PROJECT / "docs/examples/canary.yml"


@pytest.fixture
def run_job(tmp_path):
    def last_step(team, job, **variables):
        summary = tmp_path / "summary.md"
        summary.write_text("")
        script = yaml.safe_load(WORKFLOW.read_text())["jobs"][job]["steps"][-1]["run"]
        ran = run("sh", "-ec", script, cwd=team.root, env={"GITHUB_STEP_SUMMARY": str(summary)} | variables)
        return ran.returncode, " ".join(ran.stdout.split()), summary.read_text()

    return last_step


@pytest.mark.skipif(not shutil.which("actionlint"), reason="put actionlint (it is on conda-forge) on PATH to run this")
def test_actionlint_accepts_it():
    linted = run("actionlint", WORKFLOW)
    assert linted.returncode == 0, linted.stdout


def test_the_gate_job(bare_team, run_job):
    bare_team.commit(UNRELATED)
    assert (run_job(bare_team, "gate")[0], bare_team.endpoint.requests) == (0, [])

    bare_team.commit(LAZY)
    code, said, summary = run_job(bare_team, "gate")
    assert (code, BLOCKED in said, "FAIL" in summary) == (1, True, True)

    bare_team.commit(REWORDED)
    bare_team.endpoint.__exit__()
    assert run_job(bare_team, "gate")[0] == 3


def test_a_fork_gets_neither_secrets_nor_variables(bare_team, run_job):
    assert "vars." not in WORKFLOW.read_text()
    unset = dict.fromkeys(yaml.safe_load(WORKFLOW.read_text())["jobs"]["gate"]["steps"][-1]["env"], "")
    bare_team.publish(bare_team.config('api_key_env = "REVIEW_API_KEY"')).commit(UNRELATED)
    assert run_job(bare_team, "gate", **unset)[0] == 0

    bare_team.commit(REWORDED)
    code, said, summary = run_job(bare_team, "gate", **unset)
    assert (code, "PASS" in said + summary, bare_team.endpoint.requests) == (2, False, [])


def test_each_job_has_the_whole_history_and_outlasts_the_deadline():
    for job in yaml.safe_load(WORKFLOW.read_text())["jobs"].values():
        assert job["steps"][0]["with"]["fetch-depth"] == 0
        assert job["timeout-minutes"] * 60 >= GateConfig().deadline + 600


def test_the_nightly_job_in_a_fresh_clone(bare_team, run_job):
    assert bare_team.canary("run", "--pairs", "72", "--json", "canary-accepted.json").returncode == 0
    runner = bare_team.publish(UNRELATED).clone("runner")
    runner.endpoint.reply = lambda request: CLEAN
    code, _, summary = run_job(runner, "nightly")
    assert (code, "FAIL" in summary) == (1, True)


@pytest.mark.parametrize(("files", "landed"), [(UNRELATED, True), (LAZY, False)])
def test_the_gitlab_job(bare_team, files, landed):
    script = yaml.safe_load(WORKFLOW.with_name("gitlab-ci.yml").read_text())["canary"]["script"][-1]
    base = bare_team.git("rev-parse", "HEAD")
    bare_team.commit(files)
    variables = {"CI": "true", "CI_MERGE_REQUEST_DIFF_BASE_SHA": base, "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": ""}
    attempt = bare_team.attempt("sh", "-ec", script, env=variables)
    assert (attempt.landed, BLOCKED in attempt.said) == (landed, not landed)
