"""A diff as people save it reads as the clean one does, or is refused with its cause."""

import re
import subprocess

import pytest

from canary.model.diff import apply_patch, parse_patch
from canary.sources.saved_diff import clean_diff
from canary.system.errors import UsageError
from tests.support.repo import Repo, run

FILLER = "".join(f"line_{number} = {number}\n" for number in range(12))
BEFORE = {
    "a/gone.py": "x = 1\n",
    "plan b/café.py": "def f():\n\n    return 1\n\n\n" + FILLER + "-- sql\n\x0c\nend = '\u2028'",
    "z.py": "one = 1\ntwo = 2\n\n\n\nthree = 3\n",
}
AFTER = {
    "b/new.py": "y = 'brand new'\n",
    "plan b/café.py": "def f():\n\n    return 2\n\n\n" + FILLER + "++ sql\n\x0c\nend = '\u2028'",
    "z.py": "one = 1\ntwo = 22\n\n\n\nthree = 3\n",
}


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GIT_CONFIG_GLOBAL", "/dev/null")
        repo = Repo.create(tmp_path_factory.mktemp("history"))
        repo.git("config", "user.name", "dev")
        repo.git("config", "user.email", "dev@example.com")
        repo.commit(BEFORE)
        repo.commit({**AFTER, "a/gone.py": None}, "Change things\n\n- a list\n+ of notes\n")
    return repo


def saved(repo, command):
    return subprocess.run(["git", *command.split()], cwd=repo.root, capture_output=True, check=True).stdout.decode()


@pytest.fixture
def clean(history):
    return re.sub(r"(?m)^index .*\n", "", saved(history, "-c core.quotepath=false diff HEAD~ HEAD"))


def test_a_clean_diff_is_unchanged_and_applies(clean):
    assert clean_diff(clean, "x.diff") == clean
    assert apply_patch(parse_patch(clean), BEFORE) == AFTER


@pytest.mark.parametrize(
    "command",
    [
        "diff HEAD~ HEAD",
        "diff --no-prefix HEAD~ HEAD",
        "diff --color=always HEAD~ HEAD",
        "-c diff.mnemonicPrefix=true diff HEAD~",
        "-c diff.suppressBlankEmpty=true diff HEAD~ HEAD",
        "diff --src-prefix=old/ --dst-prefix=new/ HEAD~ HEAD",
        "diff --stat --patch --full-index HEAD~ HEAD",
        "format-patch --stdout -1",
        "show",
    ],
)
@pytest.mark.parametrize(
    "edit",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: re.sub(r"(?m)[ \t]+$", "", text).rstrip("\n") + "\n",
        lambda text: text.removesuffix("\n"),
        lambda text: f"See this:\n\n```diff\n{text}```\n\n",
    ],
    ids=["as is", "CRLF", "whitespace fixer", "no last line end", "pasted"],
)
def test_every_way_of_saving_gives_the_same_diff(history, clean, command, edit):
    assert clean_diff(edit(saved(history, command)), "x.diff") == clean


HUNK = "@@ -1,3 +1,3 @@\n a\n-b\n+c\n d\n"
HEADER = "diff --git a/src/f.py b/src/f.py\n--- a/src/f.py\n+++ b/src/f.py\n"


@pytest.mark.parametrize(
    "header",
    [
        "--- a/src/f.py\n+++ b/src/f.py\n",
        "--- src/f.py\n+++ src/f.py\n",
        "--- ./src/f.py.orig\t2026-01-02 03:04:05 +0000\n+++ ./src/f.py\t2026-01-02 03:04:06 +0000\n",
        "diff -ru before/src/f.py after/src/f.py\n--- before/src/f.py  2026-01-02 03:04:05\n+++ after/src/f.py\n",
        "Index: src/f.py\n=====\n--- src/f.py\t(revision 4)\n+++ src/f.py\t(working copy)\n",
        "--- src\\f.py\n+++ src\\f.py\n",
    ],
)
def test_headers_of_other_tools(header):
    assert clean_diff(header + HUNK, "x.diff") == HEADER + HUNK


@pytest.mark.parametrize("hunk", [HUNK.replace("+c", "\x1b[32m+c\x1b[0m"), HUNK.replace("\n", "\r\r\n")])
def test_partial_colour_and_doubled_line_ends(hunk):
    assert clean_diff(HEADER + hunk, "x.diff") == clean_diff((HEADER + HUNK).replace("\n", "\r"), "x") == HEADER + HUNK


def test_a_rename_keeps_both_paths_and_git_applies_it(repo):
    repo.commit({"old name.py": FILLER})
    repo.commit({"old name.py": None, "naïve.py": FILLER + "more = 1\n", "empty.py": ""})
    diff = clean_diff(saved(repo, "diff --no-prefix HEAD~ HEAD"), "x.diff")
    assert [(file.old_path, file.new_path) for file in parse_patch(diff)] == [
        (None, "empty.py"),
        ("old name.py", "naïve.py"),
    ]
    assert run("git", "apply", "--check", "--reverse", cwd=repo.root, stdin=diff).returncode == 0


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "holds no unified diff"),
        ("this is no diff\n", "holds no unified diff"),
        ("2c2\n< b\n---\n> c\n", "holds no unified diff"),
        (HUNK, "line 1: this hunk has no --- and"),
        (HEADER, "line 4: a hunk should start here"),
        (HEADER + HUNK.replace("@@ -1,3 +1,3 @@", "@@"), "line 4: a hunk starts with"),
        (HEADER + HUNK.replace(",3", ",2"), "line 4: the hunk's lines do not add up"),
        (HEADER + HUNK.replace("+1,3", "+1,4"), "line 4: the hunk's lines do not add up"),
        (HEADER + HUNK.replace(",3", ",9"), "line 4: the hunk's lines do not add up"),
        (HEADER + HUNK + "\n+dropped\n", "line 4: the hunk's lines do not add up"),
        (HEADER + HUNK.replace("+c", "+c\nwrapped"), "line 4: the hunk's lines do not add up"),
        (HEADER + HUNK.replace(",3", ",4") + HUNK, "line 4: the hunk's lines do not add up"),
        (HEADER + HUNK + HEADER + HUNK, "changes src/f.py twice"),
        ("--- \n+++ \n" + HUNK, "line 1: this header has no file name"),
        ("--- f.py\n+++ \n" + HUNK, "line 2: this header has no file name"),
        ("diff --git \n" + HEADER + HUNK, "line 1: this header has no file name"),
        (HEADER + HUNK.replace("-1,", "-999999999,"), "999,999,999 lines deep"),
        (HEADER + "@@ -0,0 +0,0 @@\n", "line 4: this hunk has no lines"),
        ("diff --cc f.py\n", "combined diff of a merge"),
        ("diff --git a/p.png b/p.png\nBinary files a/p.png and b/p.png differ\n", "line 2: a binary change"),
        ("Content-Transfer-Encoding: quoted-printable\n\n" + HEADER + HUNK, "encoded as quoted-printable"),
        (HEADER.replace("src/", "../") + HUNK, "leaves its folder"),
        ("--- /etc/f\n+++ /etc/f\n" + HUNK, "leaves its folder"),
    ],
)
def test_what_cannot_be_read_rightly_is_refused_with_its_cause(text, cause):
    with pytest.raises(UsageError, match=f"^x.diff: .*{re.escape(cause)}"):
        clean_diff(text, "x.diff")
