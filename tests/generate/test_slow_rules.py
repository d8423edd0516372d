"""A rule that would run for hours, while ast-grep holds the GIL."""

import multiprocessing
import signal
import sys
import time

import pytest
import yaml

from canary.system import limits
from tests.generate.support import make, template
from tests.generate.test_faults import has_ended, start, wait_until
from tests.support.repo import run

CODE = "def deep(x):\n    return " + "[" * 60 + "x" + "]" * 60 + "\n"
RULE = {"kind": "string"}
for _ in range(12):
    RULE = {"has": {"stopBy": "end", **RULE}}
SLOW = {
    "id": "slow",
    "language": "python",
    "defect": "slow",
    "narrow": True,
    "rule": {"kind": "list", **RULE},
    "bug": "None",
    "examples": {"match": [CODE]},
}


@pytest.fixture
def project(repo):
    config = '[cases]\nrepo = "."\ntemplates = "own"\ndefects = ["slow"]\n'
    repo.commit({"canary.toml": config, "own/slow.yaml": yaml.safe_dump(SLOW), "app.py": CODE})
    return repo


@pytest.mark.parametrize("command", ["generate", "templates list", "templates check own/slow.yaml"])
def test_it_is_ended_and_named(project, command):
    result = project.canary(*command.split())
    assert result.returncode == 2
    assert "slow.yaml: rule: it runs for over 2 seconds" in result.stderr


def is_busy(process_id):
    return run("ps", "-o", "time=", "-p", process_id).stdout.strip()[-2:] not in ("", "00")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_at_once(project, number):
    patient = "from canary.system import limits; limits.TEMPLATE_SECONDS = 600; from canary.cli import main; main()"
    process = start(project, program=[sys.executable, "-c", patient])

    def children():
        return run("pgrep", "-P", process.pid).stdout.split()

    wait_until(lambda: any(map(is_busy, children())))
    started = children()
    process.send_signal(number)
    assert process.wait(60) == 128 + number
    wait_until(lambda: all(map(has_ended, started)))


def test_an_alarm_in_the_parent_ends_it(project, monkeypatch):
    def too_late(*_):
        raise TimeoutError

    monkeypatch.setattr(limits, "TEMPLATE_SECONDS", 600)
    earlier, started = signal.signal(signal.SIGALRM, too_late), time.monotonic()
    signal.alarm(2)
    try:
        with pytest.raises(TimeoutError):
            make(project, templates=[template(mentions=[], before={}, **SLOW)])
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, earlier)
    assert time.monotonic() - started < 100
    assert not multiprocessing.active_children()
