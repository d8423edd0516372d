"""What the config says about a push. The hook runs in this process, as git would call it."""

import pytest
from click.testing import CliRunner

from canary.cli.hook import command
from canary.system.errors import UsageError
from tests.hook.team import BLOCKED, BUG, GOOD, LAZY, PROMPT, REWORDED, UNRELATED, marked_diff, scripted_model
from tests.support.endpoint import Response

PINNED = {"pinned/outage/diff.patch": marked_diff("INCIDENT"), "pinned/outage/verdict.yaml": "expected: bug\n"}
QUOTA_SPENT = Response({"error": {"message": "Spent.", "code": "insufficient_quota"}}, 429)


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


def test_a_watched_file_that_only_changes_its_mode_is_a_change(bare_team, hook):
    bare_team.publish(bare_team.config(reviewer='watch = ["route.sh"]') | {"route.sh": "true\n"})
    (bare_team.root / "route.sh").chmod(0o755)
    assert hook({})[2] > 0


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


class TestAgainst:
    @pytest.fixture(autouse=True)
    def slid(self, bare_team):
        """A lazy prompt has reached the remote since the accepted revision."""
        bare_team.git("tag", "accepted")
        bare_team.publish(bare_team.config(gate='against = "accepted"') | LAZY)

    def test_a_change_is_compared_with_the_accepted_revision(self, bare_team, hook):
        code, said, _ = hook(bare_team.config() | {"prompts/tone.j2": "Be kind."})
        assert (code, f"{BLOCKED} (accepted ->" in said) == (1, True)

    def test_other_pushes_and_a_return_to_it_ask_nothing(self, hook):
        assert hook(UNRELATED)[::2] == (0, 0)
        assert hook({PROMPT: GOOD})[::2] == (0, 0)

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
