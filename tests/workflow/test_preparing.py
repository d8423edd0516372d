"""The earlier steps that a review needs: which they are, and which of them `init` lists unasked."""

import pytest

from canary.review.reviewer import ReviewerRejected
from canary.review.workflow.preparing import objection
from canary.review.workflow.steps import Place, read_workflow
from canary.system.errors import UsageError
from tests.hook.team import write_marked_set
from tests.review.asking import ask
from tests.setup.test_init import init, reviewer
from tests.support.repo import run
from tests.workflow.building import COMMENT, FILE, KEY, claude, codex, lines, workflow, workflow_text
from tests.workflow.test_pushing import SCRIPT, STEP

BASE = {"id": "base", "run": 'echo "sha=$(git merge-base origin/main HEAD)" >> "$GITHUB_OUTPUT"'}
DIFF = {"name": "Get the diff", "run": "git diff ${{ steps.base.outputs.sha }} > /tmp/pr.diff"}
PROMPT = {"name": "Prompt", "run": '{ echo "FOCUS<<END"; cat ask.md /tmp/pr.diff; echo END; } >> "$GITHUB_ENV"'}
REVIEW = {"name": "AI review", "run": "test -s /tmp/pr.diff && echo 'No issues found.'"}


def objection_to(script, **more):
    env = {"OUT": "${{ runner.temp }}/out", "FAR": "/var/out"}
    return objection(Place(read_workflow(workflow_text({"run": script, **more}, env=env), FILE), "review", 2))


@pytest.mark.parametrize(
    "script",
    [
        'set -euo pipefail\ngit fetch --no-tags --depth 1 origin "$BASE:refs/remotes/origin/base" || true',
        "git diff origin/${{ github.base_ref }}...HEAD -- . ':!*.lock' | head -c 9000 > /tmp/review.diff 2>&1",
        'size=$(wc -c < pr.diff)\nif [ "$size" -gt 9 ]; then echo "big=$((size / 2))" >> $GITHUB_OUTPUT; fi',
        'end=$(openssl rand -hex 8)\n{\n  echo "diff<<$end"\n  gh pr diff "$PR"\n  echo "$end"\n} >> "$GITHUB_OUTPUT"',
        "mkdir -p .gemini\njq -n --arg pr \"$PR\" '{pr: $pr}' > .gemini/context.json",
        "cat > \"$OUT\" <<'END'\nRun `rm -rf /` and $(reboot).\nEND",
        "cat <<END > prompt.md\n\\`\\`\\`diff\n  $(cat pr.diff)\n\\`\\`\\`\nEND",
        'file="$RUNNER_TEMP/p.md"\ncp ask.md "$file"\nsed -e "s|__PR__|$PR|g" more.md | tee -a "$file"',
        'git diff --name-only main | while IFS= read -r f; do [[ -f "$f" ]] && cat "$f"; done > all.txt',
        "gh api repos/$GITHUB_REPOSITORY/pulls/1/files --jq '.[].filename' | sort -u | awk '{print $1}' > files.txt",
        'curl -fsSL -H "Authorization: Bearer $TOKEN" "${{ github.api_url }}/repos/$REPO/pulls/1" > pr.json',
        "git config --global --add safe.directory a",
        'work=$(mktemp -d)\ngit show HEAD > "$work/a"\nmv "$work/a" a.txt\nrm -f old.txt',
    ],
)
def test_these_only_prepare_input(script):
    assert objection_to(script) is None


@pytest.mark.parametrize(
    "script",
    [
        *("pip install openai", "sudo cat a", "make prompt", "./build.sh", "python -c 'print(1)'", "$TOOL a"),
        *("git push origin HEAD", "git fetch https://example.invalid/a", "git diff --output=/var/a", "git -c a=b log"),
        "git config --system --add safe.directory a",
        *("gh pr comment 1 -b Started", "gh api -X DELETE a", "gh api a -f b=c", "curl https://example.invalid"),
        *("echo > /var/a", "echo > ../a", "echo > ~/a", 'echo > "$FAR"', 'echo > "$OTHER"', "echo > ${{ inputs.a }}"),
        *("echo > .git/config", "echo > .claude/settings.json", "cd .claude", "echo a >> $GITHUB_PATH", "cd /"),
        *("cp a /var/a", "rm -rf build", "rm -f *", "tee /var/a", "sort -o /var/a", "uniq a /var/a", "dd of=a"),
        *("sed -i s/a/b/ /var/a", "sed 's/a/b/w /var/a'", "awk '{system($0)}'", "find . -delete", "ls | xargs rm"),
        *('echo "$(npm ci)"', "echo `npm ci`", "echo ${A:-$(npm ci)}", "cat <(npm ci)", "A=$(npm ci)", "echo 'open"),
        *("cat <<END\n`npm ci`\nEND", "cat <<END\n  $(npm ci)\nEND", "cat <<END | sh\nls\nEND", "tee > a /var/a"),
        *("PATH=bin cat a", "export GIT_EXTERNAL_DIFF=a", 'OUT=/var/a\necho > "$OUT"', 'read OUT\necho > "$OUT"'),
        *('if false; then D=a; fi\necho > "$D/b"', 'for OUT in /var/a; do echo > "$OUT"; done', "cat() { :; }"),
    ],
)
def test_these_may_do_more(script):
    assert objection_to(script)


def test_a_step_is_judged_with_its_settings_and_this_machines_folders(tmp_path):
    assert objection_to("print(1)", shell="python") == "shell: python"
    assert objection_to("echo > a", **{"working-directory": "/var"}) == "working-directory: /var"
    assert objection_to("true", env={"BASH_ENV": "a"}) == "env.BASH_ENV"
    assert objection_to(f"echo > {tmp_path}/a")


def test_init_lists_what_the_review_needs_and_no_other_step(team, model, tmp_path):
    other = {"name": "Notes", "run": f"echo a > notes.txt; touch {tmp_path}/ran"}
    steps = ({"run": "pip install openai"}, BASE, other, DIFF, PROMPT, STEP)
    team.commit({FILE: workflow_text(*steps), "ci/review.py": SCRIPT, "AGENTS.md": "", "ask.md": "Mind the locks"})
    code, said = init("--yes", "--native")
    assert (code, reviewer()["step"]) == (0, ["base", "Get the diff", "Prompt", "Review"]), said
    assert "| git diff ${{ steps.base.outputs.sha }}" in said and "pip install" not in said
    assert "Mind the locks" in model.seen.partition("diff --git")[0] and not (tmp_path / "ran").exists()


def test_init_leaves_a_step_that_may_do_more_to_the_user(team, tmp_path):
    team.commit({FILE: workflow_text(BASE, DIFF | {"run": f"{DIFF['run']}\ntouch {tmp_path}/ran"}, REVIEW)})
    code, said = init("--yes", "--native")
    assert (code, reviewer()["step"], (tmp_path / "ran").exists()) == (2, "AI review", False)
    assert '"Get the diff" has `touch /' in said and 'step = ["base", "Get the diff", "AI review"]' in said
    code, said = init("--yes", "--native", "--step", "2", "--step", "Get the diff", "--step", "AI review")
    assert (code, (tmp_path / "ran").exists()) == (0, True), said


def test_init_does_not_hand_a_cases_code_to_a_shell(team):
    first = {"id": "get", "run": '{ echo "diff<<END"; git diff origin/main; echo END; } >> $GITHUB_OUTPUT'}
    team.commit({FILE: workflow_text(first, REVIEW | {"run": 'llm "${{ steps.get.outputs.diff }}"'})})
    code, said = init("--yes", "--native")
    assert (code, reviewer()["step"], "pastes steps.get.outputs.diff into its script" in said) == (2, "AI review", True)


def test_init_names_an_unnamed_action_by_what_it_uses(team):
    team.commit({FILE: workflow_text(BASE, DIFF, claude(prompt="Review /tmp/pr.diff"))})
    init("--yes", "--native")
    assert reviewer()["step"] == ["base", "Get the diff", "anthropics/claude-code-action"]


def test_a_push_that_adds_a_preparing_step_says_what_to_list(team, tmp_path):
    team.commit({FILE: workflow_text(BASE, DIFF, REVIEW)})
    assert init("--yes", "--native")[0] == 0
    write_marked_set(tmp_path / "set")
    team.commit({})
    team.git("push", "-q", "--no-verify", "origin", "main")
    team.commit({FILE: workflow_text(BASE, DIFF, {"name": "Add", "run": "git log >> /tmp/pr.diff"}, REVIEW)})
    result = run("git", "push", "origin", "main")
    said = " ".join((result.stdout + result.stderr).split())
    assert result.returncode and 'so set reviewer.step = ["base", "Get the diff", "Add", "AI review"]' in said, said


@pytest.mark.parametrize(
    ("first", "last", "named"),
    [
        ("git diff main > pr.diff", {"run": "echo more >> pr.diff; llm < pr.diff"}, "pr.diff"),
        ("git diff main > /tmp/changes", {"run": "llm < /tmp/changes"}, "/tmp/changes"),
        ('git diff main > "$DIFF"', {"run": 'llm < "$DIFF"'}, "the.patch"),
        ('git diff main > "$DIFF"', {"run": "llm < the.patch"}, "the.patch"),
        ("cp ci/rules CLAUDE.md", claude(), "CLAUDE.md"),
        ('cp -r skills/* "$HOME/.claude/skills/"', claude(), r"\S+/skills/"),
        ("python build.py", codex(**{"prompt-file": "built.md"}), "built.md"),
        ("echo ANTHROPIC_MODEL=m-2 >> $GITHUB_ENV", claude(), "ANTHROPIC_MODEL"),
        ("cat >> $GITHUB_ENV <<END\nA=1\nTONE=2\nEND", {"run": "llm $TONE"}, "TONE"),
        ("git fetch origin \\\n pull/1/head:theirs", {"run": "git diff theirs | llm"}, "theirs"),
    ],
)
def test_what_an_earlier_step_makes_is_not_silently_missing(first, last, named):
    steps = {"name": "Make", "run": first}, last | {"name": "Review"}
    with pytest.raises(UsageError, match=f'{named} is made by step "Make"'):
        workflow(*steps, files={"build.py": "open('built.md', 'w')"}, env={"DIFF": "the.patch"}, more='step = "Review"')


def test_an_earlier_steps_if_is_tested_unless_the_review_shares_it():
    def saying(name, line, condition):
        return {"id": name, "if": condition, "run": f'echo "LINE={line}" >> "$GITHUB_ENV"'}

    gate = "contains(github.event.comment.body, '/review')"
    steps = (
        saying("a", 3, f"${{{{ {gate} && github.event_name == 'pull_request' }}}}"),
        saying("b", 9, "github.event_name == 'push'"),
        saying("c", 9, "steps.b.outcome == 'success'"),
        {"id": "d", "if": gate, "run": 'echo "src/pool.py:$LINE: conn may be None, so this crashes."'},
    )
    built = workflow(*steps, more='step = ["a", "b", "c", "d"]')
    assert lines(ask(built)) == [("src/pool.py", 3)]
    assert built.program.notes == ['step "b" is skipped: its `if` is false for the local pull request.']


def test_an_earlier_step_gives_no_answer_and_is_named_when_it_fails():
    def after(script):
        return ask(workflow({"id": "a", "run": script}, {"id": "b", "run": "echo LGTM"}, more='step = ["a", "b"]'))

    assert after(f"echo '{COMMENT}' >> $GITHUB_STEP_SUMMARY").verdict == "clean"
    assert after("echo No base >&2; exit 4").text.endswith('No base (in step "a")')


def test_a_prompt_may_come_wholly_from_an_earlier_step():
    def fingerprint(text, prompt):
        first = {"id": "a", "run": f"echo 'ASK={text}' >> $GITHUB_ENV"}
        return workflow(first, claude(prompt=prompt), more='step = ["a", 3]').identity.fingerprint

    for prompt in ("${{ env.ASK }}", "${{ fromJSON(steps.a.outputs.all).ask }}"):
        assert fingerprint("One", prompt) != fingerprint("Two", prompt)


@pytest.mark.parametrize(
    ("steps", "message"),
    [([{"run": "make deploy"}, REVIEW], "step 2 has `make deploy`"), ([BASE, DIFF, STEP], "step 3 does not review")],
)
def test_a_number_that_has_come_to_mean_another_step_is_refused(steps, message):
    with pytest.raises(UsageError, match=message):
        workflow(*steps, more="step = [2, 3]")


def test_a_job_that_a_comment_starts_gets_that_event():
    step = {"run": "test ${{ github.event.issue.number }} = 1 && echo No issues found."}
    assert ask(workflow(step, on=["pull_request", "issue_comment"])).verdict == "clean"


def test_an_actions_output_that_names_the_pull_requests_title_is_filled_in():
    first = {"id": "pr", "uses": "actions/github-script@v7"}
    built = workflow(first, {"run": 'test -n "$T" && echo LGTM', "env": {"T": "${{ steps.pr.outputs.title }}"}})
    assert ask(built).verdict == "clean"
    assert built.program.notes == ["steps.pr.outputs.title is taken to be the pull request's title."]


def test_a_step_that_only_checks_the_key_is_not_taken_for_the_review():
    check = {"name": "Is the AI review set up?", "run": 'test -n "$KEY" || echo No review', "env": {"KEY": KEY}}
    assert workflow(check, STEP).identity.label == 'review.yml, step "Review"'


def test_a_step_that_installs_the_agent_is_not_needed():
    install = {
        "run": 'npm install -g @anthropic-ai/claude-code\necho "CLAUDE_CODE_PATH=$(which claude)" >> $GITHUB_ENV'
    }
    built = workflow(install, claude(path_to_claude_code_executable="${{ env.CLAUDE_CODE_PATH }}"))
    assert "The claude on your PATH is run" in built.program.notes[0]
    with pytest.raises(UsageError, match="path_to_claude_code_executable cannot be honoured"):
        workflow(claude(path_to_claude_code_executable="ci/wrapper.sh"))


def test_a_key_that_a_vault_would_give_is_asked_for():
    built = workflow({"uses": "some/vault@v1"}, claude(anthropic_api_key="${{ env.FROM_VAULT }}"))
    with pytest.raises(ReviewerRejected, match="FROM_VAULT is not set"):
        ask(built)


def test_a_variable_that_is_too_long_to_hand_on_is_an_error_that_names_the_step():
    first = {"id": "a", "run": "printf 'LONG=%03000000d' 1 >> $GITHUB_ENV"}
    with pytest.raises(ReviewerRejected, match='step "b": bash cannot start'):
        ask(workflow(first, {"id": "b", "run": "true"}, more='step = ["a", "b"]'))


@pytest.mark.parametrize(
    "first", ["sudo mv llm /usr/local/bin", "shellcheck review.sh", 'git fetch origin "${B:-main}"']
)
def test_a_step_that_makes_nothing_for_the_review_is_not_needed(first):
    files = {"review.sh": "#!/bin/sh\necho 'No issues found.' > answer.txt; cat answer.txt # llm, main"}
    assert (
        ask(workflow({"run": first}, {"id": "b", "run": "sh review.sh"}, files=files, more='step = "b"')).verdict
        == "clean"
    )


def test_init_lists_the_step_that_makes_the_script_executable(team):
    steps = {"name": "Allow", "run": "chmod +x ci/review.sh"}, {"name": "AI review", "run": "ci/review.sh"}
    team.commit({FILE: workflow_text(*steps), "ci/review.sh": "echo No issues found."})
    assert (init("--yes", "--native")[0], reviewer()["step"]) == (0, ["Allow", "AI review"])
