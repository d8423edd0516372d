"""Reviews in prose. The samples are written for these tests, in the shapes that real reviewers use."""

import hashlib
import json

import pytest

from canary.model.answer import Finding
from canary.review.replies.reading import ReplyReader, fitting_format
from tests.review.asking import BUG, CHANGE

POOL = "src/pool.py"
IN_DIFF = f"https://github.com/o/r/pull/1/files#diff-{hashlib.sha256(POOL.encode()).hexdigest()}R3-R4"


def at(start, end=None, severity=None, path=POOL):
    return Finding(path, start, end or start, severity=severity)


REVIEWS = {
    "bullet": ("## Review\n\n- **High** `src/pool.py:3`: this can fail.\n", [at(3, severity="high")]),
    "sentence": ("On line 3 of `pool.py`, `conn` may be None.", [at(3)]),
    "hard-wrapped": ("The guard is gone, so that\n`conn` may be None (src/pool.py, lines 2-3).", [at(2, 3)]),
    "one a line": ("src/pool.py:3: no guard\nsrc/pool.py:9: a leak", [at(3), at(9)]),
    "several": ("- `src/pool.py:3, 9` and line 12 lack a guard, as 3 callers do", [at(3), at(9), at(12)]),
    "file above": ("### `src/pool.py`\n\n**Line 3**: the check no longer protects this use.\n", [at(3)]),
    "table": ("| Severity | File | Line |\n|---|---|---|\n| High | src/pool.py | 3 |", [at(3, severity="high")]),
    "priority": (
        "Review comment:\n\n- [P2] Keep the guard \u2014 /w/src/pool.py:3-4\n  Unlike src/pool.py:90, it fails.",
        [at(3, 4, "medium")],
    ),
    "fields": (
        "### 1. Lost guard\n**File:** `src/pool.py`\n**Line:** 3\n**Severity:** Medium\n\nLine 90 calls it with None.",
        [at(3, severity="medium")],
    ),
    "sections": (
        "## Critical issues\n1. **Lost guard** (`src/pool.py:3`)\n   - Line 90 relies on it\n"
        "## Minor\n- L9: rename it\n## Strengths\n- src/pool.py:20 prevents a leak",
        [at(3, severity="high"), at(9, severity="low", path=None)],
    ),
    "link": ("- [Lost guard](https://github.com/o/r/blob/abc/src/pool.py#L3-L4)", [at(3, 4)]),
    "bare link": ("1. The guard is gone\n\nhttps://github.com/o/r/blob/abc/src/pool.py#L3-L4", [at(3, 4)]),
    "link above": (
        "https://github.com/o/r/blob/abc/src/pool.py#L3\n**![P1 Badge](b) Guard**",
        [at(3, severity="high")],
    ),
    "another file cited": ("- Line 3 returns None, which app.py does not expect", [at(3, path=None)]),
    "ticked heading": ("## Issues\n### Security \u2705\n- src/pool.py:3 has a lock", []),
    "after a fix": ("src/pool.py:3: no guard\n\nTry this:\n```\nx\n```\nsrc/pool.py:9: a leak", [at(3), at(9)]),
    "ticked": ("- \u2705 Fail-safe fallback (src/pool.py:3)", []),
    "dunder": ("- src/__init__.py:3 can fail", [at(3, path="src/__init__.py")]),
    "what it fixes": ("This change resolves an issue where the app would crash.", []),
    "html": (
        "<table><tr><td><strong>No security concerns identified</strong></td></tr>\n"
        "<tr><td><strong>Recommended focus areas for review</strong><br><br>\n\n"
        f"<details><summary><a href='{IN_DIFF}'><strong>Possible Issue</strong></a>\n\nThe guard is gone.\n</summary>"
        "\n\n```python\nx = 1  # line 77\n```\n\n</details>\n\n</td></tr></table>",
        [at(3, 4)],
    ),
    "folded": (
        "<details>\n<summary>Nitpick comments (1)</summary>\n<details>\n<summary>src/pool.py (1)</summary>\n\n"
        "`3-4`: **Rename it**\n\n</details></details>\n<details>\n<summary>Additional comments (1)</summary>\n\n"
        "`9-9`: **LGTM!**\n\n</details>",
        [at(3, 4, "low")],
    ),
    "fenced whole": ("```markdown\n- src/pool.py:3 can fail\n```", [at(3)]),
    "no tag": ("- High memory use at src/pool.py:3, from low-level error handling", [at(3)]),
    "praise that turns": ("## Strengths\n- src/pool.py:3 is short, but it can crash", [at(3)]),
    "bug in the summary": ("## Summary\nIt drops a check at src/pool.py:3, which will crash.", [at(3)]),
    "praise under a bug's title": ("### Positive amounts are not checked\nSee src/pool.py:3.", [at(3)]),
    "no line": ("## Issues\n- `checkout` in src/pool.py no longer checks for None", [Finding(POOL)]),
    "no place": ("This change introduces a bug.", [Finding()]),
    "other language": ("- src/pool.py:3: \u30ac\u30fc\u30c9\u304c\u3042\u308a\u307e\u305b\u3093", [at(3)]),
    "json": (f"```json\n{BUG}\n```", [at(3)]),
    "json list": (json.dumps({"findings": [{"file": POOL, "line": 3}]}), [at(3)]),
    "approval": ("Looks good to me. I found no bugs.", []),
    "praise": ("## Strengths\n\n- `src/pool.py:3` handles the empty case.\n\n## Issues\n\nNone.\n", []),
    "loose praise": ("- `src/pool.py:3` correctly prevents a leak.", []),
    "files": ("## Summary\n\nChanged files:\n- `src/pool.py`\n\nNo issues found.\n", []),
    "changes": ("## Changes\n- src/pool.py:3 now returns the id", []),
    "table of files": ("| File | Description |\n|---|---|\n| src/pool.py | Fixes a bug in 3 lines |", []),
    "empty sections": ("## Security concerns\n- No injection risks\n- Input is validated\n## Bugs\n**None**", []),
    "code and comments": ("LGTM\n```\nsrc/pool.py:3: error\n```\n<!-- src/pool.py:4 -->", []),
    "thinking": ("<think>src/pool.py:3 can fail</think>No issues.", []),
    "empty": ("", None),
    "error": ("Error: the review could not start", None),
    "noise": ("502 Bad Gateway", None),
    "blind": ("I was unable to fetch the diff of this pull request.", None),
    "unknown json": ('{"review": [{"says": "a change"}]}', None),
}


@pytest.mark.parametrize("name", REVIEWS)
def test_reviews(name):
    reply, findings = REVIEWS[name]
    review = ReplyReader("markdown").read(reply, CHANGE)
    assert (list(review.findings), review.lists_findings) == (findings or [], True)
    assert review.verdict == ("malformed" if findings is None else "bug" if findings else "clean")


def test_a_refusal_is_no_approval():
    assert ReplyReader("markdown").read("I can't help with this review.", CHANGE).verdict == "refusal"


@pytest.mark.parametrize(
    ("body", "findings"),
    [
        ("`conn` is None here when the pool is empty, as at line 90.", [at(2, 3)]),
        ("![high](https://example.com/high-priority.svg)\n\nThe guard is gone.", [at(2, 3, "high")]),
        ("**<sub>![P2 Badge](https://example.com/b)</sub> Keep the guard**", [at(2, 3, "medium")]),
        ("_\u26a0\ufe0f Potential issue_ | _\U0001f7e0 Major_\n\n**Keep the guard**", [at(2, 3, "high")]),
        ("Good idea, but it fails for None.", [at(2, 3)]),
        ("Nice.\n```suggestion\nreturn conn\n```", [at(2, 3)]),
        ("nit: a longer name", []),
        ("Nice use of an early return, which prevents a leak.", []),
        ("LGTM", []),
    ],
)
def test_inline_comments(body, findings):
    assert ReplyReader("markdown", min_severity="medium").read_comment(body, f"b/{POOL}", 2, 3, CHANGE) == findings


def test_prose_is_the_format_that_fits_prose():
    assert fitting_format([(REVIEWS[name][0], CHANGE) for name in ("bullet", "approval")], "verdict") == "markdown"


@pytest.mark.parametrize("piece", ["<a ", "<details>", "*", "- ", "no ", "a/", " ", "**File:** a\n"])
def test_a_long_run_of_marks_is_survived(piece):
    reply = "- src/pool.py:3 can fail\n\n" + piece * (20_000 // len(piece))
    review = ReplyReader("markdown").read(reply, CHANGE)
    assert review.findings[:1] == (at(3),) or review.verdict == "malformed"
