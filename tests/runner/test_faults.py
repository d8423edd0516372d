"""The store and saved results under interruption, a full disk, many processes and other releases."""

import contextlib
import json
import resource
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from datetime import timedelta

import pytest

from canary.model.answer import Finding, Review
from canary.run import store
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.state import state_dir
from tests.runner.scenes import make_cases, perfect
from tests.support.endpoint import Response
from tests.support.repo import SAMPLES

WRITER = """
import sys
from canary.model.answer import Review
from canary.system.git import Repository
from canary.run.store import open_store
with open_store(Repository.here()) as store:
    print(flush=True)
    sys.stdin.readline()
    for turn in range(int(sys.argv[2])):
        store.keep_answers(sys.argv[1], "scope", {f"{turn} {n}": Review("clean", text="x" * 2000) for n in range(50)})
        print(flush=True)
"""


def store_file():
    return state_dir(Repository.here()) / store.FILE


def opened():
    return store.open_store(Repository.here())


def start(*arguments, **options):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen([sys.executable, *map(str, arguments)], text=True, **pipes, **options)


def test_history_is_newest_first_and_leaves_out_replays_and_dry_runs(scene):
    scene.decide("run")
    scene.invoke("run", "--dry-run")
    for _ in range(2):
        scene.decide("compare", "HEAD", "--model", "bad")
    with opened() as kept:
        lines = [(each.status, each.label, each.recall.value, each.old_label) for each in kept.history()]
        assert len(kept.history(1)) == 1
    assert lines == [("fail", "bad", 0, "good"), ("pass", "good", 1, None)]


def test_answers_come_back_whole_and_expire(scene, monkeypatch):
    review = Review("bug", (Finding("a.py", 1, 2, "f", "low"),), True, "\ud800\0", "m", 1, 2, 0.5)
    with opened() as kept:
        kept.keep_answers("r", "s", {"a": review, "b": Review("error"), "c": Review("malformed")})
        assert {name: each for name, (each, _) in kept.answers("r", "s").items()} == {"a": review}
        assert kept.answers("r", "other") == kept.answers("other", "s") == {}
        monkeypatch.setattr(store, "_KEPT_FOR", timedelta(0))
        assert kept.answers("r", "s") == {}


def test_a_failure_that_came_with_an_error_is_replayed_without_its_text(scene):
    bad, refusal = scene.models["bad"], Response({"error": {"message": "Too large, UNSTORED"}}, 413)
    scene.models["bad"] = lambda number, buggy: refusal if number == 1 else bad(number, buggy)
    assert [scene.decide("compare", "HEAD", "--model", "bad")["replayed"] for _ in range(2)] == [False, True]
    assert b"UNSTORED" not in store_file().read_bytes()


def test_eight_processes_start_and_fill_one_store(scene):
    writers = [start("-c", WRITER, name, 5) for name in range(8)]
    for writer in writers:
        writer.stdout.readline()
    for writer in writers:
        print(file=writer.stdin, flush=True)
    assert [writer.communicate()[1] for writer in writers] == [""] * 8
    with opened() as kept:
        assert [len(kept.answers(str(name), "scope")) for name in range(8)] == [250] * 8


def test_a_killed_writer_leaves_whole_transactions(scene):
    with start("-c", WRITER, "r", 10**6) as writer:
        print(file=writer.stdin, flush=True)
        for _ in range(4):
            writer.stdout.readline()
        while not store_file().with_name(f"{store.FILE}-journal").exists():
            assert writer.poll() is None
        writer.kill()
    with opened() as kept:
        count = len(kept.answers("r", "scope"))
    assert count >= 150 and count % 50 == 0


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_no_result_and_a_usable_store(scene, ending):
    asked, over = threading.Event(), threading.Event()
    scene.models["good"] = lambda *case: asked.set() or (over.wait(20) and perfect(*case))
    scene.saved.write_text("earlier")
    # A test run in the background of a shell hands down an ignored SIGINT.
    running = start("-m", "canary", "run", "--json", scene.saved, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL))
    assert asked.wait(120)
    running.send_signal(ending)
    _, errors = running.communicate()
    over.set()
    assert running.returncode in (128 + ending, -signal.SIGKILL)
    assert (errors.strip(), scene.saved.read_text()) == ("", "earlier")
    with opened() as kept:
        assert kept.history() == []


def test_a_full_disk_loses_neither_the_decision_nor_the_store(scene):
    scene.decide("run", "--pairs", 1)
    earlier, size = scene.saved.read_text(), store_file().stat().st_size
    scene.use(make_cases(100))
    arguments = "run", "--model", "bad", "--pairs", 100, "--json", scene.saved
    running = start(
        "-m", "canary", *arguments, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    )
    output, errors = running.communicate()
    assert output.startswith("FAIL") and "could not be stored" in " ".join(output.split())
    assert running.returncode == 2 and "Traceback" not in errors
    assert scene.saved.read_text() == earlier
    assert scene.decide("run")["status"] == "pass"


def test_a_damaged_store_is_named_before_any_call(scene):
    store_file().write_bytes(b"not a database" * 100)
    with pytest.raises(UsageError, match=r"store\.sqlite3: .*Delete it"):
        scene.decide("run")
    assert not scene.calls()


def test_newer_formats_are_refused_by_name(scene):
    scene.repo.write({"next.json": json.dumps(scene.decide("run") | {"format": 2})})
    with pytest.raises(UsageError, match=r"next\.json: format 2 is newer"):
        scene.decide("compare", "run:next.json")
    with contextlib.closing(sqlite3.connect(store_file())) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(UsageError, match=r"store\.sqlite3: format 2 is newer"):
        scene.decide("run")


def test_a_format_1_result_can_be_compared_with(scene):
    scene.use(make_cases(24))
    result = scene.decide("compare", f"run:{SAMPLES / 'format-1' / 'result.json'}", "--model", "bad")
    assert (result["status"], result["old"]["recall"]["right"]) == ("fail", 23)


def test_a_format_1_store_can_be_read(scene, monkeypatch):
    shutil.copy(SAMPLES / "format-1" / store.FILE, store_file())
    monkeypatch.setattr(store, "_KEPT_FOR", timedelta(days=365 * 100))
    with contextlib.closing(sqlite3.connect(store_file())) as database:
        answered = database.execute("SELECT reviewer, scope FROM answers").fetchone()
    with opened() as kept:
        assert [(each.status, each.old_label) for each in kept.history()] == [("fail", "good"), ("pass", None)]
        assert {review.verdict for review, _ in kept.answers(*answered).values()} <= {"bug", "clean"}
    assert scene.decide("run")["status"] == "pass"
    assert scene.invoke("history")[1].count("FAIL") == 1


def test_a_clone_that_the_first_release_used_opens_whole(repo):
    sample = SAMPLES / "format-1" / "clone"
    shutil.copytree(sample / "state", repo.root / ".git" / "canary")
    repo.commit({name: (sample / name).read_bytes() for name in ("canary.toml", "accepted.json")})
    saved = json.loads((sample / "accepted.json").read_bytes())
    assert f"{saved['recall']:.2f}" in repo.canary("history").stdout
    assert repo.canary("show", saved["cases"][0]["id"]).returncode == 0
    result = json.loads(repo.canary("compare", "run:accepted.json", "--json", "-").stdout)
    assert (result["status"], result["set"], result["old"]["recall"]) == ("pass", saved["set"], saved["new"]["recall"])
    assert [case["old_outcome"] for case in result["cases"]] == [case["outcome"] for case in saved["cases"]]
    assert {case["origin"] for case in result["cases"]} == {"fixture"}
