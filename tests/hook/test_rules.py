"""What the config says about a push. The hook runs in this process, as git would call it."""

import re
import shutil
import time
from dataclasses import replace

import pytest
from click.testing import CliRunner

from canary.cli.hook import command
from canary.model.case import Location
from canary.model.diff import Change
from canary.sources.folder import write_set
from canary.system.errors import UsageError
from tests.hook.team import BLOCKED, BUG, GOOD, LAZY, PROMPT, REWORDED, UNRELATED, marked_diff, scripted_model
from tests.runner.scenes import make_cases
from tests.support.endpoint import CLEAN, Endpoint, Response, closed_port

PINNED = {"pinned/outage/diff.patch": marked_diff("INCIDENT"), "pinned/outage/verdict.yaml": "expected: bug\n"}
QUOTA_SPENT = Response({"error": {"message": "Spent.", "code": "insufficient_quota"}}, 429)


def marked(case):
    diff = marked_diff(case.id.replace("bug", "BROKEN_"))
    return replace(case, change=Change(diff, {"app.py": "x = 0\n"}), location=Location("app.py", 1, 1))


def catching(request):
    """Catches the share of bugs that its prompt names, and by default all."""
    percent, site = re.search(r"Catch (\d+)", request.text), re.search(r"BROKEN_(\d+)", request.text)
    return BUG if site and int(site[1]) * 37 % 100 < int(percent[1] if percent else 100) else CLEAN


@pytest.fixture
def hook(bare_team, monkeypatch):
    """Commits files, and gives the exit code, the output and the number of calls for a push of them."""
    monkeypatch.chdir(bare_team.root)

    def push(files, *flags):
        line = f"main {bare_team.commit(files)} refs/heads/main {bare_team.git('rev-parse', 'origin/main')}\n"
        bare_team.endpoint.requests.clear()
        result = CliRunner().invoke(command, flags, input=line, standalone_mode=False, catch_exceptions=False)
        return result.return_value, " ".join(result.output.split()), len(bare_team.endpoint.requests)

    return push


def test_comments_beside_the_model_id_ask_nothing(bare_team, hook):
    bare_team.publish(bare_team.config(model='{ file = "m.yaml", key = "id" }') | {"m.yaml": "id: coder-1\n"})
    assert hook({"m.yaml": "# Ours\nid: coder-1\n"})[::2] == (0, 0)
    code, said, _ = hook({"m.yaml": "id: LAZY-2\n"})
    assert (code, f"m.yaml {BLOCKED}" in said) == (1, True)


def test_loosening_the_gate_is_said_and_asks_nothing(bare_team, hook):
    code, said, calls = hook(bare_team.config(gate="min_recall = 0.1"))
    assert (code, calls) == (0, 0)
    assert "min_recall" in said


@pytest.mark.parametrize("setting", ['templates = "mine"', 'rev = "v1"'])
def test_replacing_what_cases_are_made_from_is_said(bare_team, hook, setting):
    code, said, _ = hook(bare_team.config(cases=setting))
    assert (code, f"replaces [cases]: {setting.split()[0]}" in said) == (0, True)


@pytest.mark.parametrize("beside", [{}, REWORDED], ids=["alone", "with the prompt"])
def test_a_watched_file_that_does_not_reach_the_reviewer_is_not_said_to_be_tested(bare_team, hook, beside):
    bare_team.publish(bare_team.config(reviewer='watch = ["style.md"]') | {"style.md": "Tabs.\n"})
    code, said, calls = hook({"style.md": "Spaces.\n"} | beside)
    assert (code, calls > 0, "PASS" in said) == (0, bool(beside), bool(beside))
    assert "style.md does not reach the reviewer, and so was not tested" in said and said.count("style.md") == 1


def test_a_watched_file_that_only_some_cases_include_is_tested(bare_team, hook):
    prompt = "{{ diff }}{% if 'BROKEN' in diff %}{% include 'lang' ~ '.j2' %}{% endif %}"
    bare_team.publish(bare_team.config(reviewer='watch = ["prompts"]') | {PROMPT: prompt, "prompts/lang.j2": "Look."})
    code, said, _ = hook({"prompts/lang.j2": "Be LAZY."})
    assert (code, f"prompts/lang.j2 {BLOCKED}" in said) == (1, True)


def test_dropping_watch_or_naming_another_prompt_is_said(bare_team, hook):
    bare_team.publish(bare_team.config(reviewer='watch = ["style.md"]') | {"style.md": "Tabs.\n"})
    code, said, calls = hook(bare_team.config(prompt="prompts/copy.j2") | {"prompts/copy.j2": GOOD})
    assert (code, calls) == (0, 0)
    assert 'loosens what [reviewer] guards: watch ["style.md"] -> [], prompt "prompts/review.j2" ->' in said


def test_deleting_the_place_for_the_diff_does_not_pass(bare_team, hook):
    with pytest.raises(UsageError, match="no place for the diff"):
        hook({PROMPT: "Review this."})


@pytest.mark.parametrize("stored", [False, True], ids=["live", "stored"])
@pytest.mark.parametrize("fault", ["port", "model", "length", "timeout"])
def test_a_push_that_breaks_the_reviewer_is_blocked(bare_team, hook, fault, stored):
    def model(request):
        if request.body["model"] == "typo-1":
            return Response({"error": {"message": "No healthy upstream"}}, 503)
        if "PADDING" in request.text and not re.search(r"_\d\n", request.text):
            return Response({"error": {"message": "This model's maximum context length is 8192 tokens"}}, 400)
        time.sleep(0.05 * (fault == "timeout"))
        return scripted_model(request)

    bare_team.endpoint.reply = model
    if stored:
        assert bare_team.canary("run", "--pairs", 36).returncode == 0
    with closed_port() as holder:
        elsewhere = f"http://127.0.0.1:{holder.getsockname()[1]}/v1"
        files = {
            "port": {"canary.toml": bare_team.config()["canary.toml"].replace(bare_team.endpoint.url, elsewhere)},
            "model": bare_team.config(model='"typo-1"'),
            "length": {PROMPT: f"PADDING {GOOD}"},
            "timeout": bare_team.config(reviewer="timeout = 0.01"),
        }
        code, said, _ = hook(files[fault])
    assert (code, "broke the reviewer" in said, "canary accept" in said) == (1, True, False), said


def test_a_syntax_error_in_the_script_is_blocked(bare_team, hook):
    config = f'[reviewer]\ncommand = ["sh", "review.sh"]\n[cases]\ndir = "{bare_team.cases}"\n'
    bare_team.publish({"canary.toml": config, "review.sh": f"grep -q BROKEN && echo '{BUG}' || echo '{CLEAN}'\n"})
    code, said, _ = hook({"review.sh": "if then\n"})
    assert (code, "review.sh broke the reviewer" in said) == (1, True), said


@pytest.mark.parametrize(
    "gate", ["max_calls = 91", "max_calls = 92\nsmallest_drop = 0.1", "max_calls = 92\nstrict = true"]
)
def test_a_push_cannot_bring_a_gate_that_no_pass_fits_in(bare_team, hook, gate):
    bare_team.publish(bare_team.config(gate="max_calls = 92"))
    with pytest.raises(UsageError, match=r"gate\.max_calls is 9\d, and on this set a pass takes"):
        hook(bare_team.config(gate=gate))


def test_a_max_calls_that_is_too_small_stops_no_push_that_asks_nothing(bare_team, hook):
    bare_team.publish(bare_team.config(gate="max_calls = 50"))
    assert hook(bare_team.config(gate="max_calls = 50\ndeadline = 3600"))[0] == 0
    assert hook(bare_team.config(gate="max_calls = 92"))[0] == 0


def test_running_out_of_calls_is_no_outage_and_does_not_land(bare_team, hook):
    bare_team.publish(bare_team.config(gate="max_calls = 92"))
    bare_team.endpoint.reply = catching
    code, said, _ = hook({PROMPT: "Catch 80 {{ diff }}"})
    assert (code, "NOT CHECKED" in said) == (3, False)


@pytest.mark.parametrize(("percent", "gate", "code"), [(70, "", 0), (70, "min_recall = 0.9", 1), (0, "", 1)])
def test_the_push_that_adopts_canary(bare_team, hook, percent, gate, code):
    bare_team.publish({"canary.toml": None})
    bare_team.endpoint.reply = catching
    result, said, _ = hook(bare_team.config(gate=gate) | {PROMPT: f"Catch {percent} {{{{ diff }}}}"})
    assert (result, f"recall 0.{percent // 10}" in said) == (code, True), said


def test_dropping_a_pinned_case_is_said(bare_team, hook):
    bare_team.publish(bare_team.config(cases='pinned = "pinned"') | PINNED)
    code, said, calls = hook(dict.fromkeys(PINNED))
    assert (code, calls) == (0, 0)
    assert "drops 1 pinned case" in said


def test_naming_a_pinned_folder_that_holds_no_case_is_said(bare_team, hook):
    code, said, calls = hook(bare_team.config(cases='pinned = "pinz"') | PINNED)
    assert (code, calls, '"pinz" holds no case' in said) == (0, 0, True)


def test_a_typo_does_not_land(bare_team, hook):
    with pytest.raises(UsageError, match='Did you mean "min_recall"'):
        hook(bare_team.config(gate="min_recal = 0.1"))


@pytest.mark.parametrize(
    ("old", "new", "code", "words"), [("warn", "block", 0, "NOT CHECKED"), ("block", "warn", 3, "INCONCLUSIVE")]
)
def test_the_old_config_says_whether_an_outage_blocks(bare_team, hook, old, new, code, words):
    bare_team.publish(bare_team.config(gate=f'on_inconclusive = "{old}"'))
    bare_team.endpoint.reply = lambda request: QUOTA_SPENT
    result, said, _ = hook(bare_team.config(gate=f'on_inconclusive = "{new}"') | REWORDED)
    assert (result, words in said) == (code, True)


@pytest.mark.parametrize("fault", [{"canary.toml": "["}, {PROMPT: None}], ids=["config", "prompt"])
def test_a_push_can_mend_a_broken_reviewer(bare_team, hook, fault):
    bare_team.publish(fault)
    code, said, calls = hook(bare_team.config() | REWORDED)
    assert (code, "floors" in said, calls > 0) == (0, True, True)


def test_pushing_again_replays_the_decision(hook):
    assert hook(LAZY)[0] == 1
    assert hook({})[::2] == (1, 0)
    code, _, calls = hook({}, "--fresh")
    assert (code, calls > 0) == (1, True)


def test_a_config_in_a_folder(bare_team, hook):
    bare_team.publish({"bot/canary.toml": bare_team.config(prompt="p.j2")["canary.toml"], "bot/p.j2": "{{ diff }}"})
    assert hook(LAZY, "--config", "bot/canary.toml")[::2] == (0, 0)
    assert hook({"bot/p.j2": "LAZY {{ diff }}"}, "--config", "bot/canary.toml")[0] == 1


class TestLossesThatAddUp:
    @pytest.fixture(autouse=True)
    def larger_set(self, bare_team, tmp_path):
        bare_team.cases = tmp_path / "larger"
        write_set(bare_team.cases, map(marked, make_cases(200)))
        bare_team.endpoint.reply = catching
        self.start = bare_team.publish(bare_team.config()).git("rev-list", "--max-parents=0", "HEAD")[:7]

    def catch(self, percent, more=""):
        return {PROMPT: f"Catch {percent} {more}{{{{ diff }}}}"}

    def accept(self, team, percent):
        team.write(self.catch(percent))
        assert team.canary("accept", "--why", "less noise").returncode == 0

    def test_a_slide_is_stopped_by_an_older_reviewer_with_no_stored_state(self, bare_team, hook):
        for percent in range(98, 70, -4):
            code, said, _ = hook(self.catch(percent))
            shutil.rmtree(bare_team.root / ".git/canary")
            if code:
                break
            bare_team.publish()
        assert 82 <= percent <= 94 and f"{BLOCKED} ({self.start} ->" in said and "older reviewer" in said

    def test_an_endpoint_that_the_team_has_left_is_never_asked(self, bare_team, hook):
        with Endpoint(catching) as current:
            bare_team.endpoint, left = current, bare_team.endpoint
            bare_team.publish(bare_team.config() | self.catch(60))
            assert hook(self.catch(60, "Please. "))[0] == 0
        assert not left.requests

    def test_accept_lands_one_reviewer_and_later_edits_are_judged_from_it(self, bare_team, hook):
        code, said, _ = hook(self.catch(60))
        assert (code, said.endswith('canary accept --why "REASON"')) == (1, True)
        self.accept(bare_team, 60)
        assert 'why = "less noise"' in (bare_team.root / "canary.toml").read_text()
        code, said, calls = hook({})
        assert (code, calls, said.startswith("ACCEPTED"), "New lost" in said) == (0, 0, True, True)
        assert "blocked" not in said
        assert hook({}, "--base", "origin/main", "--fresh")[0] == 0
        bare_team.publish()
        assert hook(self.catch(60, "Please. "))[0] == 0
        assert hook(self.catch(30))[0] == 1

    def test_an_edit_after_accept_is_judged(self, bare_team, hook):
        self.accept(bare_team, 60)
        code, said, _ = hook(self.catch(55))
        assert (code, "about another reviewer" in said) == (1, True)

    @pytest.mark.parametrize("against", [False, True])
    def test_a_record_that_fits_no_reviewer_moves_nothing(self, bare_team, hook, against):
        config = bare_team.config(gate=f'against = "{self.start}"' * against)["canary.toml"]
        bare_team.publish(self.catch(60))
        bare_team.publish({"canary.toml": f'{config}[accepted]\nreviewer = "{"0" * 16}"\nwhy = "x"\n'})
        assert hook(self.catch(60, "Please. "))[0] == 1

    def test_an_old_accept_does_not_excuse_a_return_to_that_reviewer(self, bare_team, hook):
        self.accept(bare_team, 60)
        bare_team.commit({})
        bare_team.publish(self.catch(100))
        assert hook(self.catch(60))[0] == 1

    def test_accept_outranks_an_earlier_against(self, bare_team, hook):
        bare_team.publish(bare_team.config(gate=f'against = "{self.start}"'))
        self.accept(bare_team, 60)
        assert hook({})[0] == 0
        bare_team.publish()
        assert hook(self.catch(60, "Please. "))[0] == 0


class TestAgainst:
    @pytest.fixture(autouse=True)
    def slid(self, bare_team):
        """A lazy prompt has reached the remote since the accepted revision."""
        bare_team.git("tag", "accepted")
        bare_team.publish(bare_team.config(gate='against = "accepted"') | LAZY)

    def test_a_change_is_compared_with_the_accepted_revision(self, bare_team, hook):
        code, said, _ = hook(bare_team.config() | {"prompts/tone.j2": "Be kind."})
        assert (code, f"{BLOCKED} (accepted ->" in said) == (1, True)

    def test_other_pushes_ask_nothing_and_a_return_to_it_is_compared_with_the_tip(self, bare_team, hook):
        assert hook(UNRELATED)[::2] == (0, 0)
        bare_team.git("tag", "--force", "accepted")
        bare_team.publish({PROMPT: GOOD})
        assert hook(LAZY)[0] == 1

    def test_cases_pinned_since_then_still_count(self, bare_team, hook):
        bare_team.publish(bare_team.config(cases='pinned = "pinned"', gate='against = "accepted"') | PINNED)
        bare_team.endpoint.reply = lambda request: (
            BUG if "INCIDENT" in request.text and "Please" not in request.text else scripted_model(request)
        )
        assert hook(bare_team.config() | dict.fromkeys(PINNED) | REWORDED)[0] == 1

    def test_a_revision_that_is_not_here(self, bare_team, hook):
        bare_team.git("tag", "-d", "accepted")
        with pytest.raises(UsageError, match='"accepted" names no commit'):
            hook(REWORDED)

    def test_a_push_is_never_compared_with_itself(self, bare_team, hook):
        bare_team.publish(bare_team.config(gate='against = "main"') | REWORDED)
        assert hook(LAZY)[0] == 1
