import json
import shutil
from dataclasses import replace

import pytest

from canary.review.build import Overrides
from canary.run.operands import Operands
from canary.run.plan import Options
from canary.sources.folder import write_set
from canary.system.errors import UsageError
from canary.system.git import Repository
from tests.runner.scenes import LINE, asked_about, config, guarded_functions, make_case, make_cases, missing, perfect
from tests.support.endpoint import Response, completion

RETIRED = Response({"error": {"message": "The model has been retired"}}, 404)
BAD_KEY = Response({"error": {"message": "Incorrect API key"}}, 401)
NO_QUOTA = Response({"error": {"code": "insufficient_quota"}}, 429)
PIN = {
    "pins/outage.diff": make_case(500, "bug").change.diff,
    "pins/outage.yaml": f"verdict: flag\nlocation: src/unit500.py:{LINE}\n",
}


def brief(result):
    return result["status"], result["basis"]


def test_a_worse_reviewer_fails_with_what_it_lost(scene):
    scene.models["bad"] = missing(lambda number: number % 3 == 2)
    scene.edit(model="bad")
    result = scene.decide("compare", "HEAD")
    assert (*brief(result), result["drift"]) == ("fail", "comparison", ["lost detections"])
    assert result["lost_defects"] == ["swallowed-error"]
    assert [result[side]["by_defect"]["swallowed-error"]["value"] for side in ("old", "new")] == [1, 0]
    assert result["calls"] == len(scene.calls())


def test_a_reviewer_under_the_floors_passes_if_it_is_no_worse(scene):
    scene.models["good"] = scene.models["also-good"] = missing(lambda number: number % 4 == 0)
    assert brief(scene.decide("compare", "model:good", "model:also-good")) == ("pass", "comparison")


@pytest.mark.parametrize(("every", "is_said"), [(1, True), (4, False)])
def test_a_pass_between_two_blind_reviewers_says_that_they_are(scene, every, is_said):
    scene.models["good"] = scene.models["also-good"] = missing(lambda number: number % every == 0)
    result = scene.decide("compare", "model:good", "model:also-good")
    assert (result["status"], "Neither reviewer caught any bug" in result["said"]) == ("pass", is_said)


def test_revisions_are_read_from_git_and_flags_change_only_new(scene):
    scene.commit(model="also-good")
    scene.repo.write({"canary.toml": "not toml"})
    assert scene.decide("compare", "HEAD~", "HEAD")["status"] == "pass"
    result = scene.decide("compare", "HEAD~", "HEAD", "--model", "bad")
    assert (result["status"], result["old"]["reviewer"]["model"]) == ("fail", "good")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere"], "names no commit"),
        (["model:"], "names nothing"),
        (["model:gpt:latest"], "floating"),
        (["run:absent.json"], "no such file"),
        (["run:canary.toml"], "not valid JSON"),
        (["run:../set/manifest.json"], "not a saved run"),
        (["HEAD", "--pairs", 23], "--pairs 23: 23 distinct sites"),
    ],
)
def test_bad_operands(scene, arguments, words):
    with pytest.raises(UsageError, match=words):
        scene.invoke("compare", *arguments)
    assert not scene.calls()


def test_variants_do_not_make_up_for_too_few_sites_but_a_pinned_case_does(scene):
    scene.use([replace(case, site=case.defect) for case in make_cases(48)])
    with pytest.raises(UsageError, match="3 distinct sites and no pinned case"):
        scene.decide("compare", "HEAD", "--model", "also-good")
    scene.repo.write(PIN)
    scene.edit(model="also-good", cases='pinned = "pins"')
    assert scene.decide("compare", "HEAD")["status"] == "pass"


def test_a_change_cannot_weaken_the_reviewer_and_its_test_at_once(scene):
    scene.models["bad"] = lambda number, buggy: perfect(number, buggy).replace(f":{LINE}", ":1")
    weakened = config(scene.endpoint.url, "bad", gate="require_location = false\nmin_recall = 0.1")
    scene.repo.write({"canary.toml": weakened.replace("../set", "../easier")})
    result = scene.decide("compare", "HEAD")
    assert result["status"] == "fail"
    assert "loosens [gate]: min_recall 0.9 -> 0.1, require_location true -> false" in result["said"]
    assert 'dir "../set" -> "../easier"' in result["said"]


def test_tightening_is_not_remarked_on(scene):
    scene.use(make_cases(96))
    scene.edit(model="also-good", gate='min_recall = 1\nstrict = true\non_inconclusive = "block"')
    assert scene.decide("compare", "HEAD")["notes"] == []


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (dict.fromkeys(PIN), "drops 1 pinned case"),
        ({"pins/outage.yaml": f"verdict: flag\nlocation: src/unit500.py:{LINE}-12\n"}, "edits 1 pinned case"),
        ({}, "pinned/outage"),
    ],
)
def test_a_lost_pinned_case_blocks_even_if_the_change_drops_it(scene, files, words):
    scene.repo.write(PIN)
    scene.commit(cases='pinned = "pins"')
    scene.models["bad"] = missing(lambda number: number == 500)
    scene.edit(model="bad", cases='pinned = "pins"')
    scene.repo.write(files)
    result = scene.decide("compare", "HEAD")
    assert result["status"] == "fail"
    assert words in result["said"]


@pytest.mark.parametrize("arguments", [["run"], ["compare", "HEAD"]])
def test_a_pinned_folder_with_no_case_is_remarked_on(scene, arguments):
    scene.edit(cases='pinned = "pinz"')
    assert 'cases.pinned "pinz" holds no case' in scene.decide(*arguments)["said"]


def test_a_pinned_case_that_the_change_adds_counts_too(scene):
    scene.repo.write(PIN)
    scene.models["bad"] = missing(lambda number: number == 500)
    scene.edit(model="bad", cases='pinned = "pins"')
    assert scene.decide("compare", "HEAD")["status"] == "fail"
    scene.repo.write({"pins/fine.diff": make_case(501, "clean").change.diff, "pins/fine.yaml": "verdict: pass"})
    assert scene.decide("compare", "HEAD", "--cases", "pins")["status"] == "fail"
    assert scene.decide("run")["status"] == "fail"


@pytest.mark.parametrize(("new", "status"), [("also-good", "pass"), ("bad", "fail")])
@pytest.mark.parametrize(("reply", "words"), [(RETIRED, "retired"), (BAD_KEY, "API key"), (NO_QUOTA, "quota")])
def test_the_floors_decide_when_old_is_dead(scene, reply, words, new, status):
    scene.models["good"] = lambda *_: reply
    result = scene.decide("compare", "HEAD", "--model", new)
    assert (*brief(result), result["old"]) == (status, "floors", None)
    assert words in result["said"]
    assert len(scene.calls(new)) == len(result["cases"]) >= 48
    assert result["calls"] >= len(scene.calls())


@pytest.mark.parametrize(
    "old", [None, "[reviewer", '[reviewer]\nmodle = "x"', config("http://127.0.0.1:1", "x:latest")]
)
def test_the_floors_decide_when_the_old_config_is_of_no_use(scene, old):
    scene.repo.commit({"canary.toml": old})
    scene.edit()
    result = scene.decide("compare", "HEAD")
    assert brief(result) == ("pass", "floors")
    assert "old reviewer cannot be asked" in result["said"]


@pytest.mark.parametrize(("reply", "words"), [(RETIRED, "retired"), (BAD_KEY, "API key")])
def test_a_new_reviewer_that_is_turned_down_is_a_usage_error(scene, reply, words):
    scene.models["bad"] = lambda *_: reply
    with pytest.raises(UsageError, match=words):
        scene.decide("compare", "HEAD", "--model", "bad")


@pytest.mark.parametrize("stored", [False, True], ids=["live", "stored"])
@pytest.mark.parametrize(("down", "status"), [(["good", "also-good"], "inconclusive"), (["also-good"], "fail")])
def test_only_an_outage_of_both_is_inconclusive_and_neither_is_replayed(scene, down, status, stored):
    if stored:
        scene.decide("run", "--pairs", 48)
    scene.models |= dict.fromkeys(down, lambda *_: NO_QUOTA)
    assert scene.decide("compare", "HEAD", "--model", "also-good")["status"] == status
    scene.models |= dict.fromkeys(down, perfect)
    result = scene.decide("compare", "HEAD", "--model", "also-good")
    assert (result["status"], result["replayed"]) == ("pass", False)


def test_a_comparison_that_runs_out_of_calls_is_inconclusive(scene):
    scene.commit(gate="max_calls = 92")
    scene.models["bad"] = missing(lambda number: number < 3)
    assert (scene.decide("compare", "HEAD", "--model", "bad")["status"], len(scene.calls())) == ("inconclusive", 92)


@pytest.mark.parametrize(
    ("pairs", "gate", "fewest"),
    [(48, "", 92), (340, "", 100), (48, "smallest_drop = 0.3", 48), (48, "strict = true", 138)],
)
def test_max_calls_is_refused_exactly_when_right_answers_could_not_pass(scene, pairs, gate, fewest):
    scene.use(make_cases(pairs))
    scene.commit(gate=f"max_calls = {fewest - 1}\n{gate}")
    with pytest.raises(UsageError, match=f"max_calls is {fewest - 1}, and on this set a pass takes {fewest} calls"):
        scene.decide("compare", "HEAD", "--model", "also-good")
    assert not scene.calls()
    scene.commit(gate=f"max_calls = {fewest}\n{gate}")
    assert (scene.decide("compare", "HEAD", "--model", "also-good")["status"], len(scene.calls())) == ("pass", fewest)


def test_stored_answers_do_not_count_against_max_calls(scene):
    scene.decide("run", "--pairs", 48)
    scene.commit(gate="max_calls = 46")
    assert (scene.decide("compare", "HEAD", "--model", "also-good")["status"], len(scene.calls())) == ("pass", 46)


def test_old_answers_are_reused_within_the_epoch_and_new_is_always_live(scene):
    scene.decide("run", "--pairs", 48)
    scene.decide("run", "--model", "also-good")
    scene.edit(model="also-good")
    result = scene.decide("compare", "HEAD")
    asked = len(result["cases"])
    assert (len(scene.calls("good")), len(scene.calls("also-good"))) == (0, asked)
    assert f"Reused {asked} stored answers of old's, the oldest from less than a minute ago" in result["said"]
    assert scene.decide("compare", "HEAD", "--fresh")["calls"] == 2 * asked
    scene.use(make_cases(49))
    assert scene.decide("compare", "HEAD")["old"]["usage"]["reused"] == 0


def test_a_stale_stored_answer_cannot_block(scene):
    scene.decide("run", "--pairs", 48)
    scene.models["good"] = scene.models["also-good"] = missing(lambda number: number % 2)
    result = scene.decide("compare", "HEAD", "--model", "also-good")
    assert (result["status"], result["old"]["usage"]["reused"]) == ("pass", 0)
    assert scene.decide("compare", "HEAD", "--model", "bad")["status"] == "fail"


def test_stale_answers_cannot_block_when_the_calls_run_out_either(scene):
    scene.commit(gate="max_calls = 96")
    scene.decide("run", "--pairs", 48)
    scene.models["good"] = scene.models["also-good"] = missing(lambda number: number % 2)
    assert scene.decide("compare", "HEAD", "--model", "also-good")["status"] == "inconclusive"


def test_retrying_cannot_turn_red_to_green(scene):
    scene.commit(model="bad")
    first = scene.decide("compare", "HEAD~", "HEAD")
    scene.models["bad"] = perfect
    scene.repo.write({"canary.toml": "# A comment.\n" + config(scene.endpoint.url, "bad", reviewer="concurrency = 2")})
    scene.repo.git("commit", "--amend", "-qam", "Try again")
    assert scene.decide("compare", "HEAD~", "HEAD", "--fresh")["status"] == "pass"
    assert "would be replayed" in scene.invoke("compare", "HEAD~", "HEAD", "--dry-run")[1]
    again = scene.decide("compare", "HEAD~", "HEAD")
    assert (again["status"], again["replayed"], again["calls"], scene.calls()) == ("fail", True, 0, [])
    assert "decided less than a minute ago" in again["said"]
    assert all(again[key] == first[key] for key in ("reasons", "drift", "recall", "decided_at"))
    assert [case["shift"] for case in again["cases"]] == [case["shift"] for case in first["cases"]]


def test_a_pass_is_replayed_until_a_fresh_look_fails(scene):
    scene.edit(model="also-good")
    scene.decide("compare", "HEAD")
    scene.models["also-good"] = scene.models["bad"]
    statuses = [scene.decide("compare", "HEAD", *flags)["status"] for flags in ([], ["--fresh"], [])]
    assert statuses == ["pass", "fail", "fail"]


def test_a_pass_is_not_replayed_under_stricter_rules(scene):
    scene.edit(model="also-good")
    scene.decide("compare", "HEAD")
    assert not scene.decide("compare", "HEAD", "--strict")["replayed"]


def test_a_rise_in_noise_blocks_a_reviewer_that_lists_findings(scene):
    def listing(*strays):
        def model(number, buggy):
            lines = [*strays, LINE] if buggy else strays
            return json.dumps({"findings": [{"file": f"src/unit{number}.py", "line": line} for line in lines]})

        return model

    scene.use(make_cases(48, shape="addition"))
    scene.models |= {"good": listing(1), "bad": listing(1, 20)}
    scene.commit(reviewer='format = "findings"')
    result = scene.decide("compare", "HEAD", "--model", "bad")
    assert (result["status"], result["drift"], result["precision"]) == ("fail", ["more noise"], 1)
    assert (result["old"]["noise_per_diff"], result["new"]["noise_per_diff"]) == (1, 2)


def test_drift_asks_all_of_a_saved_run_live_every_time(scene):
    scene.invoke("run", "--json", "accepted.json")
    for _ in range(2):
        assert (scene.decide("compare", "run:accepted.json")["status"], len(scene.calls())) == ("pass", 48)
    drifted = missing(lambda number: number % 2)
    scene.endpoint.reply = lambda request: completion(drifted(*asked_about(request)), "good-0601")
    result = scene.decide("compare", "run:accepted.json")
    assert result["status"] == "fail"
    assert "answers with has changed from good to good-0601" in result["said"]


def test_two_saved_runs_are_compared_with_no_call(scene):
    scene.invoke("run", "--json", "old.json")
    scene.invoke("run", "--model", "bad", "--json", "new.json")
    assert (scene.decide("compare", "run:old.json", "run:new.json")["status"], scene.calls()) == ("fail", [])
    assert scene.decide("compare", "HEAD", "run:new.json")["status"] == "fail"


def test_a_saved_run_that_was_graded_by_another_rule_is_refused(scene):
    scene.commit(gate="require_location = false")
    scene.invoke("run", "--json", "accepted.json")
    assert scene.decide("compare", "run:accepted.json")["status"] == "pass"
    scene.commit(gate="require_location = true")
    with pytest.raises(UsageError, match=r"graded with gate\.require_location = false"):
        scene.decide("compare", "run:accepted.json")


def test_base_url_reaches_an_old_preset_that_has_its_own_command(scene):
    reviewer = '[reviewer]\npreset = "pr-agent"\ncommand = ["uvx", "pr-agent"]\nmodel = "m-1"\n'
    scene.repo.commit({"canary.toml": reviewer + '[cases]\ndir = "../set"\n'})
    options = Options(overrides=Overrides(base_url=scene.endpoint.url))
    old, new = Operands(Repository.at(scene.repo.root), None, options).plan("HEAD", []).record.reviewers.values()
    assert old.fingerprint == new.fingerprint


def test_a_saved_comparison_can_stand_for_old(scene):
    scene.invoke("compare", "HEAD", "--model", "also-good", "--json", "accepted.json")
    assert scene.decide("compare", "run:accepted.json", "--model", "bad")["status"] == "fail"


def test_a_saved_run_whose_set_is_gone_says_what_to_do(scene):
    scene.invoke("run", "--json", "accepted.json")
    scene.use(make_cases(30))
    with pytest.raises(UsageError, match=r"not kept here.*CANARY_SECRET.*canary run --json"):
        scene.decide("compare", "run:accepted.json")


def test_a_saved_run_remembers_its_cases_folder(scene):
    write_set(scene.repo.root / "other", make_cases(30))
    scene.invoke("run", "--cases", "other", "--json", "accepted.json")
    assert (scene.decide("compare", "run:accepted.json")["status"], len(scene.calls())) == ("pass", 60)
    assert scene.invoke("compare", "run:accepted.json", "--model", "bad")[1].endswith("--cases other")
    (scene.repo.root / "other").rename("moved")
    with pytest.raises(UsageError, match=r"other: no such folder.*--cases"):
        scene.decide("compare", "run:accepted.json")
    assert scene.decide("compare", "run:accepted.json", "--cases", "moved", "--model", "bad")["status"] == "fail"


def test_a_change_cannot_thin_out_a_committed_set_that_judges_it(scene):
    def write(model, cases):
        write_set(scene.repo.root / "sets/ours", cases)
        scene.repo.write({"canary.toml": config(scene.endpoint.url, model).replace("../set", "sets/ours")})

    write("good", make_cases(48))
    scene.repo.commit({})
    scene.models["bad"] = missing(lambda number: number % 3 == 0)
    write("bad", [case for case in make_cases(48) if case.defect != "null-check"])
    assert scene.decide("run")["status"] == "pass"
    assert scene.decide("compare", "HEAD")["lost_defects"] == ["null-check"]


def test_a_saved_run_finds_its_set_in_a_later_epoch_and_on_a_fresh_machine(scene, monkeypatch):
    monkeypatch.setenv("CANARY_SECRET", "0123456789abcdef" * 4)
    rules = '[reviewer]\nbuiltin = "rules"\n[cases]\nrepo = "."\nrotate = "never"\ngeneration = {}\n'
    scene.repo.commit({"canary.toml": rules.format(1), "users.py": guarded_functions(range(30))})
    saved = scene.decide("run")
    accepted = shutil.copy(scene.saved, scene.folder.parent / "accepted.json")
    scene.repo.commit({"canary.toml": rules.format(2), "users.py": guarded_functions(range(1, 30))})
    for _ in range(2):
        result = scene.decide("compare", f"run:{accepted}")
        assert (result["set"], result["epoch"]) == (saved["set"], "1")
        assert result["old"]["by_defect"] == result["new"]["by_defect"]
        assert result["old"]["by_difficulty"] == saved["new"]["by_difficulty"]
        shutil.rmtree(scene.repo.root / ".git" / "canary")
