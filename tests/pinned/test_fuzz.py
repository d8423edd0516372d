"""Whatever is done to a pinned diff, reading it ends soon: with a case that reads the same again, or with its cause."""

import random
import resource
import sys

from canary.model.diff import parse_patch
from canary.sources.pinned import read_pinned
from canary.sources.saved_diff import clean_diff
from canary.system.errors import UsageError
from canary.system.tree import Entry, Tree
from tests.support.repo import PROJECT, run

DIFF = """\
diff --git a/src/f.py b/src/f.py
index 1111111..2222222 100644
--- a/src/f.py
+++ b/src/f.py
@@ -1,3 +1,3 @@
 def f():
-    return 1
+    return 2
 x = 0
@@ -20,2 +20,3 @@ def g():
     a = 1
+    b = 2
     return a
\\ No newline at end of file
diff --git a/old name.py "b/caf\\303\\251.py"
rename from old name.py
rename to "caf\\303\\251.py"
--- /dev/null
+++ b/new.py
@@ -0,0 +1 @@
+y = 1
"""
LINES = [
    *(
        "--- \n+++ ",
        "--- ",
        "+++ ",
        "diff --git ",
        "diff --git a b",
        '--- "\\x"',
        "--- /dev/null\n+++ /dev/null",
        "-- ",
    ),
    *("@@ -0,0 +0,0 @@", "@@ -999999999 +999999999 @@\n-a\n+b", "@@ -1,999999999 +1 @@", "@@ -0 +0 @@\n-a\n+b"),
    *("new file mode 100644", "deleted file mode x", "rename from ", "copy to x", "\\", "", "\x1b[m"),
]
PIECES = ["", " ", "\t", "\r", "\0", '"', "\\", "/", "..", " b/", "0", "99999999", "@@", "\ufeff", "\u2028", "é", "\n"]
VERDICTS = ["verdict: pass", *(f"verdict: flag\nlocation: {place}" for place in ("f.py:2", "g()", "21"))]


class Files(Tree):
    def __init__(self, texts):
        self.texts = texts

    @property
    def entries(self):
        return {path: Entry("file", len(text)) for path, text in self.texts.items()}

    def content(self, path):
        return self.texts[path].encode()


def damaged(dice):
    lines = DIFF.split("\n")
    for _ in range(dice.randint(1, 3)):
        at = dice.randrange(len(lines))
        line, cut = lines[at], dice.randint(0, len(lines[at]))
        spliced = line[:cut] + dice.choice(PIECES) + line[cut + dice.choice((0, 1, 99)) :]
        choices = [
            [],
            [dice.choice(LINES)],
            [dice.choice(LINES), line],
            [dice.choice(lines), line],
            [spliced],
            [spliced],
        ]
        lines[at : at + dice.choice((1, 1, 1, 3))] = dice.choice(choices)
    return "\n".join(lines)


def fuzz(rounds):
    """How many of the damaged diffs were read."""
    dice, read = random.Random(1), 0
    for _ in range(rounds):
        text, verdict = damaged(dice), dice.choice(VERDICTS)
        try:
            try:
                [case] = read_pinned(Files({"p/c.diff": text, "p/c.yaml": verdict}), "p")
            except UsageError as error:
                assert str(error).startswith("p/c.")
                continue
            diff = case.change.diff
            hunks = [hunk for file in parse_patch(diff) for hunk in file.hunks]
            assert len(hunks) == diff.count("\n@@ ")
            assert len(parse_patch(diff)) == f"\n{diff}".count("\ndiff --git ")
            assert len(parse_patch(clean_diff(diff, "again"))) == len(parse_patch(diff))
            read += 1
        except BaseException as error:
            error.add_note(f"{verdict!r} on {text!r}")
            raise
    return read


def test_damaged_diffs_under_a_cap_on_time_and_memory():
    ran = run(sys.executable, "-m", "tests.pinned.test_fuzz", cwd=PROJECT)
    assert ran.returncode == 0, ran.stderr[-3000:]
    assert 300 < int(ran.stdout) < 2700


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
    resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
    print(fuzz(3000))
