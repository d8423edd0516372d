"""Interrupts, full disks and damaged sets."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from canary.sources.folder import read_set
from canary.system.errors import UsageError
from tests.generate.support import CONFIG, TEMPLATE_FILES, applied, folder_bytes, module
from tests.support.repo import SAMPLES, run, write_files


@pytest.fixture
def project(repo):
    repo.commit({"canary.toml": CONFIG, **{f"m{n}.py": module(1, 1) for n in range(120)}, **TEMPLATE_FILES})
    return repo


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def has_ended(process_id):
    return run("ps", "-o", "stat=", "-p", process_id).stdout.strip()[:1] in ("", "Z")


def start(project, *arguments, program=(sys.executable, "-m", "canary"), **env):
    command = [*program, "generate", *map(str, arguments)]
    # A shell that starts the tests in the background leaves SIGINT ignored.
    return subprocess.Popen(
        command, cwd=project.root, env=os.environ | env, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_generate_leaves_the_old_set_whole(project, tmp_path, number):
    out = tmp_path / "sets/set"
    assert project.canary("generate", "--out", out, "--pairs", 2).returncode == 0
    before = folder_bytes(out)
    process = start(project, "--out", out, "--pairs", 100_000)
    wait_until(lambda: any(out.parent.glob(".canary-*/new/cases/*")))
    children = run("pgrep", "-P", process.pid).stdout.split()
    process.send_signal(number)
    assert process.wait(60) == (-number if number == signal.SIGKILL else 128 + number)
    assert folder_bytes(out) == before
    assert children
    wait_until(lambda: all(map(has_ended, children)))
    assert number == signal.SIGKILL or list(out.parent.iterdir()) == [out]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_proof_leaves_no_copy_and_no_child(project, tmp_path, number):
    (scratch := tmp_path / "scratch").mkdir()
    started = tmp_path / "pid"
    process = start(project, "--prove", f"sleep 300 & echo $! > {started}; wait", TMPDIR=str(scratch))
    wait_until(lambda: started.exists() and started.read_text().endswith("\n"))
    process.send_signal(number)
    assert process.wait(60) == 128 + number
    assert list(scratch.iterdir()) == []
    wait_until(lambda: has_ended(started.read_text().strip()))


def test_a_write_that_fails_leaves_no_half_set(project, tmp_path):
    out = tmp_path / "sets/set"
    result = run(
        "sh", "-c", f'ulimit -f 8; exec "$0" -B -m canary generate --out {out}', sys.executable, cwd=project.root
    )
    assert (result.returncode, "Traceback" in result.stderr, "too large" in result.stderr) == (2, False, True)
    assert list(out.parent.iterdir()) == []


def test_a_set_of_format_1_opens():
    stored = read_set(SAMPLES / "format-1/set")
    assert (stored.epoch, len(stored.cases)) == ("2026-W52.1", 4)
    bug = next(case for case in stored.cases if (case.expected, case.defect) == ("bug", "long-range"))
    assert (bug.location.function, bug.evidence) == ("add_0", "pattern")
    assert "+ 1" in applied(bug).split("\n")[bug.location.start_line - 1]


@pytest.mark.parametrize(
    ("top", "case", "message"),
    [
        ({"format": 3}, {}, "format 3 is newer"),
        ({}, {"diff": "../outside.diff"}, "leaves its folder"),
        ({}, {"diff": "link.diff"}, "leaves its folder"),
        ({}, {"diff": "cases/gone.diff"}, "which is missing"),
        ({}, {"diff": "manifest.json"}, "holds no hunk"),
        ({}, {"base": {"../up.py": "manifest.json"}}, "leaves its folder"),
        ({}, {"base": {".git/config": "manifest.json"}}, "enters .git"),
        ({}, {"expected": "maybe"}, r"cases.*expected"),
    ],
)
def test_a_damaged_set_is_refused_with_the_cause(tmp_path, top, case, message):
    files = folder_bytes(SAMPLES / "format-1/set")
    manifest = json.loads(files[Path("manifest.json")]) | top
    manifest["cases"][0] |= case
    write_files(tmp_path / "set", files | {Path("manifest.json"): json.dumps(manifest), "../outside.diff": "private"})
    (tmp_path / "set/link.diff").symlink_to(tmp_path / "outside.diff")
    with pytest.raises(UsageError, match=message):
        read_set(tmp_path / "set")


HALF_NOTIFIED = """
import sys, threading, time
from canary.plant.workers import Workers

def interrupted(condition):
    threading.Condition.notify = notify
    condition._waiters[0].release()
    sys.exit(143)

notify = threading.Condition.notify
with Workers(-1) as workers:
    workers.start(abs)()
    time.sleep(0.3)
    threading.Condition.notify = interrupted
    try:
        workers.start(abs)
    finally:
        time.sleep(0.3)
"""


def test_a_signal_that_lands_while_a_task_is_queued_still_ends_the_process():
    assert subprocess.run([sys.executable, "-c", HALF_NOTIFIED], timeout=60).returncode == 143
