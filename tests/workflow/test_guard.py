from pathlib import Path

import pytest

from canary.review.workflow.guard import objection

FOLDERS = [Path("/case/repo"), Path("/case/temp")]


def refused(tool, **given):
    return objection({"tool_name": tool, "tool_input": given}, FOLDERS) is not None


@pytest.mark.parametrize(
    "command",
    [
        "gh pr diff 1 | head -n 50",
        "gh pr comment $PR_NUMBER --body \"$(cat <<'END'\n`rm -rf /` is $(bad)\nEND\n)\"",
        "gh pr comment 1 --body-file - <<'END'\n`code`\nEND",
        "gh pr comment 1 --body 'a `b` $c'",
        "cd /case/repo && git --no-pager diff origin/main...HEAD -- 'src/*.py' 2>/dev/null",
        "git diff $(git merge-base origin/main HEAD) > /case/temp/pr.diff 2>&1",
        'git log "${BASE_SHA}..HEAD" --oneline; git show HEAD~1:src/a.py | sed -n 1,20p',
        "find . -name '*.py' | sort | wc -l",
        "cat src/*.py < /etc/hostname",
    ],
)
def test_reading_and_posting_are_let_through(command):
    assert not refused("Bash", command=command)


@pytest.mark.parametrize(
    "command",
    [
        "touch /elsewhere",
        "npm test",
        "ls; python -c pass",
        "echo $(rm x)",
        "echo `rm x`",
        "cat <(rm x)",
        "cat <<END\n`rm x`\nEND",
        "cat <<END\n$(rm x)\nEND",
        "cat <<END > /elsewhere\nx\nEND",
        "echo x > /elsewhere",
        "echo x >> ../x",
        "echo x > ~/x",
        "echo x &> $GITHUB_ENV",
        "echo x > a$HOME",
        "echo x > .git/config",
        "cd /elsewhere && echo x > y",
        "cd",
        "git diff --output=/elsewhere",
        "git diff '--out'put=/elsewhere",
        "git diff {--output=/elsewhere,main}",
        "git diff $(echo --output=/elsewhere)",
        "git diff > /dev/null --output=/elsewhere",
        "git diff <<END --output=/elsewhere\nEND",
        "git -c core.pager=rm log",
        "git push",
        "GIT_EXTERNAL_DIFF=rm git diff",
        "echo ${A:=b}",
        "find / -delete",
        "sort -ro /elsewhere x",
        "sed -n 'w /elsewhere' x",
        "sed -n 1p -i x",
        "gh repo clone a/b /elsewhere",
        "if ((",
    ],
)
def test_what_could_write_elsewhere_is_refused(command):
    assert refused("Bash", command=command)


@pytest.mark.parametrize("tool", ["Write", "Edit", "write_file", "replace"])
def test_a_file_is_written_only_inside(tool):
    assert not any(refused(tool, file_path=path) for path in ("notes.md", "/case/repo/a/b.md", "/case/temp/x"))
    outside = ("/case/repository/x", "/case/repo/../home/x", "/case/repo/.git/config", ".claude/settings.json", "~/x")
    assert all(refused(tool, file_path=path) for path in outside)
