import asyncio
import json
import os
import sys
import tempfile
from pathlib import Path

import pytest

from canary.config.loading import working_config
from canary.model.answer import Finding
from canary.model.diff import Change
from canary.review.build import build_reviewer
from canary.review.reviewer import ReviewerRejected
from canary.system import limits
from canary.system.git import Repository
from canary.system.tree import FolderTree
from tests.review.asking import AFTER, BASE, BUG, CHANGE, DIFF, ask, build
from tests.review.changes import change_of
from tests.support.endpoint import CLEAN
from tests.support.repo import write_files

LOOK_AROUND = """
import json, os, pathlib, subprocess, sys
git = lambda *arguments: subprocess.check_output(["git", *arguments]).decode()
print(json.dumps({
    "verdict": "clean", "stdin": sys.stdin.buffer.read().decode(), "arguments": sys.argv[2:], "cwd": os.getcwd(),
    "file": pathlib.Path(sys.argv[1]).read_bytes().decode(), "diff": git("diff", "main...change"),
    "log": git("log", "--all", "--format=%an %ae %as %s"), "remotes": git("remote"), "status": git("status", "-s"),
    "texts": {path: pathlib.Path(path).read_bytes().decode() for path in git("ls-files", "-z").split("\\0")[:-1]},
    "environment": sorted(os.environ), "pwd": os.environ["PWD"],
}))
"""


def command(*arguments, more=""):
    return f"command = {json.dumps(arguments)}\n{more}"


def shell(script, more=""):
    return build(command("sh", "-c", script, more=more))


def look_around(change, *arguments, more="", files=None):
    table = command(sys.executable, "look.py", "{diff}", *arguments, more=more)
    review = ask(build(table, {"look.py": LOOK_AROUND, **(files or {})}), change)
    assert review.verdict == "clean", review.text
    return json.loads(review.text)


def tree_of(folder, files):
    write_files(folder, files)
    return FolderTree(folder)


@pytest.fixture
def scratch(tmp_path, monkeypatch):
    """The system's temporary folder."""
    (folder := tmp_path / "tmp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


def test_it_runs_in_a_neutral_repository_with_only_the_watched_files(tmp_path, scratch, monkeypatch):
    for name in ("CANARY_SECRET", "PRE_COMMIT_TO_REF", "OLDPWD", "THEIR_SETTING"):
        monkeypatch.setenv(name, "x")
    source = {"src/pool.py": "as it was", "src/other.py": "other", "rules/kept.md": "old", "rules/dropped.md": "old"}
    change = Change(DIFF, CHANGE.base, tree_of(tmp_path / "source", source))
    files = {"rules/kept.md": "new", "notes.txt": "unwatched", "rules/pinned/one/verdict.yaml": "verdict: flag"}
    files |= {"rules/set/manifest.json": "{}", "rules/ours/template.yaml": "defect: ours"}
    more = 'watch = ["rules/**", "*.toml"]\n[cases]\npinned = "rules/pinned"\n'
    more += 'dir = "rules/set"\ntemplates = "rules/ours"'
    seen = look_around(change, "$HOME; *", "{files}", more=more, files=files)
    assert seen["stdin"] == seen["file"] == DIFF
    assert seen["arguments"] == ["$HOME; *", "src/pool.py"]
    assert seen["texts"] == {
        "look.py": LOOK_AROUND,
        "rules/kept.md": "new",
        "src/other.py": "other",
        "src/pool.py": AFTER,
    }
    assert seen["diff"].partition("--- ")[2] == DIFF.partition("--- ")[2]
    assert (
        seen["log"] == "dev dev@example.com 2024-03-05 Update pool.py\ndev dev@example.com 2024-03-04 Initial commit\n"
    )
    assert seen["remotes"] == seen["status"] == ""
    assert seen["cwd"] == seen["pwd"] and Path(seen["cwd"]).parent.parent == scratch
    assert "THEIR_SETTING" in seen["environment"]
    assert not {"CANARY_SECRET", "PRE_COMMIT_TO_REF", "OLDPWD"} & set(seen["environment"])
    assert list(scratch.iterdir()) == []


def test_the_commits_hold_the_very_bytes_of_the_change(repo, tmp_path):
    around = tree_of(tmp_path / "source", {".gitattributes": "* text=auto\n", ".gitignore": "*.py\n"})
    before, after = (
        {"caf\u00e9 1.py": "a\r\n\x0cb", "gone.py": "x\n"},
        {"caf\u00e9 1.py": "a\r\n\x0cc", "gone.py": None},
    )
    change = change_of(repo, before, after | {"new/file.py": "fresh\n"}, around)
    assert look_around(change)["diff"] == change.diff


@pytest.mark.parametrize(("in_tree", "expected"), [(BASE + "more\n", AFTER + "more\n"), ("moved on\n", AFTER)])
def test_a_bare_diff_uses_the_source_file_only_if_it_fits(tmp_path, in_tree, expected):
    change = Change(DIFF, {}, tree_of(tmp_path / "source", {"src/pool.py": in_tree}))
    assert look_around(change)["texts"]["src/pool.py"] == expected


def test_a_change_to_the_reviewers_own_script_is_reviewed_and_not_run(repo):
    change = change_of(repo, {"look.py": "exit(7)\n"}, {"look.py": "exit(8)\n"})
    assert look_around(change)["texts"] == {"look.py": "exit(8)\n"}


def test_paths_start_at_the_configs_folder(repo):
    table = command("./review.sh", "--reply=reply.json")
    repo.write({"ci/canary.toml": f"[reviewer]\n{table}", "ci/reply.json": BUG})
    repo.write({"ci/review.sh": '#!/bin/sh\ncat "${1#--reply=}"\n'})
    (repo.root / "ci/review.sh").chmod(0o755)
    config = working_config(Repository.at(repo.root), repo.root / "ci/canary.toml")
    assert ask(build_reviewer(config)).verdict == "bug"


@pytest.mark.parametrize(
    ("script", "verdict", "said"),
    [
        (f"echo '{BUG}'; exit 1", "bug", ""),
        (f"echo '{CLEAN}'; exit 1", "error", "exited with status 1"),
        (f"echo '{BUG}'; kill -9 $$", "error", "signal 9"),
        ("echo broken >&2; exit 2", "error", "status 2: broken"),
        ("echo", "error", "gave no reply"),
        ("echo Looks fine", "malformed", "Looks fine"),
        (f"echo '{CLEAN}'; echo '{BUG}' > {{output}}", "bug", ""),
        (f"echo '{CLEAN}' # {{output}}", "error", "gave no reply"),
        (rf"printf '\357\273\277%s\r\n' '{CLEAN}'", "clean", ""),
        (f"echo '{CLEAN}'; head -c {limits.REPLY_BYTES} /dev/zero", "error", "over the limit"),
    ],
)
def test_a_crash_or_silence_is_never_clean(script, verdict, said):
    review = ask(shell(script))
    assert review.verdict == verdict
    assert said in review.text


def test_a_program_that_overruns_is_an_error():
    review = ask(shell(f"echo '{CLEAN}'; sleep 60", "timeout = 0.2"))
    assert (review.verdict, "did not finish within 0.2 s" in review.text) == ("error", True)


def test_a_missing_program_is_named():
    with pytest.raises(ReviewerRejected, match='"no-such-reviewer" cannot start'):
        ask(build(command("no-such-reviewer")))


@pytest.mark.parametrize("variable", ["THEIR_API_KEY", "PGPASSWORD"])
@pytest.mark.parametrize("script", ['echo "$NAME"', 'echo "bad key $NAME" >&2; exit 3'])
def test_a_key_that_the_program_prints_is_hidden(monkeypatch, script, variable):
    monkeypatch.setenv(variable, "made-up-0123456789")
    text = ask(shell(script.replace("NAME", variable))).text
    assert "***" in text and "0123456789" not in text


@pytest.mark.parametrize("once_started", [False, True])
def test_cancelling_leaves_no_folder_or_process(tmp_path, scratch, once_started):
    marker = tmp_path / "pid"
    reviewer = shell(f"echo $$ > {marker}.part; mv {marker}.part {marker}; exec sleep 60")

    async def cancel():
        asking = asyncio.create_task(reviewer.ask(CHANGE))
        while not (marker.exists() if once_started else any(scratch.iterdir())):
            await asyncio.sleep(0.001)
        asking.cancel()
        await asyncio.wait([asking])

    asyncio.run(cancel())
    assert list(scratch.iterdir()) == []
    if once_started:
        with pytest.raises(ProcessLookupError):
            os.kill(int(marker.read_text()), 0)


def test_sarif_from_real_ruff(repo):
    ruff = str(Path(sys.executable).parent / "ruff")
    table = command(ruff, "check", "--config=lint.toml", "--output-format=sarif", "{files}", more='format = "sarif"')
    path = "src/caf\u00e9 1.py"
    change = change_of(
        repo, {path: "try:\n    a = 1\nexcept OSError:\n    pass\n"}, {path: "try:\n    a = 1\nexcept:\n    pass\n"}
    )
    strict = ask(build(table, {"lint.toml": 'lint.select = ["E722"]'}), change)
    assert (strict.verdict, strict.findings) == ("bug", (Finding(path, 3, 3, None, "high"),))
    assert ask(build(table, {"lint.toml": 'lint.select = ["F"]'}), change).verdict == "clean"
    assert ask(build(table, {"lint.toml": "lint.select = 1"}), change).verdict == "error"
