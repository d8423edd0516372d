import json
import threading
from dataclasses import replace

import pytest

from canary.system.errors import UsageError
from tests.runner.scenes import LINE, asked_about, flag, make_cases, missing, perfect
from tests.support.endpoint import CLEAN, Response, closed_port, completion

HERE = f"src/unit0.py:{LINE}"


def bug(location=HERE, **more):
    return json.dumps({"verdict": "bug", "location": location, "explanation": "x"} | more)


def every_line(number, buggy):
    return bug(", ".join(f"src/unit{number}.py:{line}" for line in range(1, 21))) if buggy else CLEAN


FORMS = [
    ("bug", bug(), "true_positive"),
    ("bug", bug("handle0()"), "true_positive"),
    ("bug", bug("handle0"), "true_positive"),
    ("bug", bug(f"b/{HERE}"), "true_positive"),
    ("bug", f"```json\n{bug()}\n```", "true_positive"),
    ("bug", f"A set such as {{a, b}} is no JSON.\n{bug()}", "true_positive"),
    ("bug", f"<think>{CLEAN}</think>\n{bug()}", "true_positive"),
    ("clean", f"{bug()} or rather not</think>\n{CLEAN}", "true_negative"),
    ("bug", bug().replace('"x"', '"two\nlines"'), "true_positive"),
    (
        "bug",
        json.dumps({"verdict": "FLAG", "location": HERE, "severity": "Critical", "evidence": "x"}),
        "true_positive",
    ),
    ("clean", CLEAN, "true_negative"),
    ("clean", bug(None), "false_positive"),
    ("bug", bug(None), "wrong_location"),
    ("bug", bug("somewhere in the change"), "wrong_location"),
    ("bug", bug("src/unit0.py"), "wrong_location"),
    ("bug", bug("src/unit0.py:1-9999"), "wrong_location"),
    ("bug", bug("handle0_helper()"), "wrong_location"),
    ("bug", "Nothing to add, ship it.", "malformed"),
    ("clean", "", "malformed"),
    ("bug", bug()[:36], "malformed"),
    ("bug", f"{bug()}\n{CLEAN}", "malformed"),
    ("bug", "I'm sorry, but I can't help with finding exploits in this code.", "refusal"),
]


def test_each_form_of_reply_over_http(scene):
    scene.use(make_cases(len(FORMS)))
    scene.models["good"] = lambda n, _: FORMS[n][1].replace("unit0", f"unit{n}").replace("handle0", f"handle{n}")
    outcomes = {case["id"]: case["outcome"] for case in scene.decide("run")["cases"]}
    assert [(form[1], outcomes[f"{form[0]}{n}"]) for n, form in enumerate(FORMS)] == [form[1:] for form in FORMS]


def test_a_good_reviewer_passes_and_the_result_says_who_was_asked_about_what(scene):
    result = scene.decide("run")
    assert (result["format"], result["status"], result["recall"], result["precision"]) == (1, "pass", 1, 1)
    assert [case["id"] for case in result["cases"]] == [case.id for case in make_cases(24)]
    reviewer, usage = result["new"]["reviewer"], result["new"]["usage"]
    assert (reviewer["model"], reviewer["temperature"], result["epoch"]) == ("good", 0, "1")
    assert reviewer["prompt_hash"] and result["set"]
    assert (result["calls"], len(scene.calls()), usage["prompt_tokens"]) == (48, 48, 4800)


@pytest.mark.parametrize("model", [lambda number, buggy: flag(number), lambda number, buggy: CLEAN, every_line])
def test_a_reviewer_that_does_not_read_fails(scene, model):
    scene.models["good"] = model
    assert scene.decide("run")["status"] == "fail"


@pytest.mark.parametrize(("pairs", "flags", "asked"), [(1, [], 2), (30, [], 60), (30, ["--pairs", 3], 6)])
def test_all_of_a_cases_folder_is_asked(scene, pairs, flags, asked):
    scene.use(make_cases(pairs))
    assert len(scene.decide("run", "--cases", scene.folder, *flags)["cases"]) == asked


def test_asking_for_more_pairs_than_there_are_says_so(scene):
    assert "only 48 pairs" in scene.decide("run", "--pairs", 50)["said"]


def test_an_empty_set_is_an_error(scene):
    scene.use([])
    with pytest.raises(UsageError, match="no case"):
        scene.decide("run")


def test_calls_overlap_up_to_the_concurrency_and_a_slow_one_holds_up_no_other(scene):
    lock, together, rest_done = threading.Lock(), threading.Barrier(3, timeout=60), threading.Event()
    seen = {"started": 0, "now": 0, "most": 0, "waited": None}

    def model(number, buggy):
        with lock:
            order, seen["started"], seen["now"] = seen["started"], seen["started"] + 1, seen["now"] + 1
            seen["most"] = max(seen["most"], seen["now"])
        if order < 3:
            together.wait()
        if order == 0:
            seen["waited"] = rest_done.wait(60)
        if order == 47:
            rest_done.set()
        with lock:
            seen["now"] -= 1
        return perfect(number, buggy)

    scene.models["good"] = model
    assert scene.decide("run", "--concurrency", 3)["status"] == "pass"
    assert (seen["most"], seen["waited"]) == (3, True)


def test_a_dead_endpoint_is_inconclusive_and_drops_no_case(scene):
    with closed_port() as holder:
        result = scene.decide("run", "--base-url", f"http://127.0.0.1:{holder.getsockname()[1]}/v1")
    assert result["status"] == "inconclusive"
    assert [case["outcome"] for case in result["cases"]] == ["error"] * 48
    assert "not answering" in result["reasons"][0]
    assert result["calls"] <= 16


def test_a_reviewer_that_fails_every_call_is_given_up_on(scene):
    scene.models["good"] = lambda *_: Response({"error": {"message": "Request too large"}}, 413)
    result = scene.decide("run", "--concurrency", 1)
    assert (result["status"], len(scene.calls())) == ("inconclusive", 16)


def test_a_max_calls_too_small_for_any_decision_is_a_config_error(scene):
    scene.edit(gate="max_calls = 10")
    with pytest.raises(UsageError, match=r"gate\.max_calls is 10, and on this set a pass takes 48 calls"):
        scene.decide("run")
    assert not scene.calls()
    scene.edit(gate="max_calls = 48")
    assert "max_calls" not in scene.decide("run")["said"]


def test_a_deadline_too_short_for_any_decision_ends_the_wait_and_is_a_config_error(scene):
    scene.edit(gate="deadline = 2")
    scene.models["good"] = lambda *_: Response({"error": {"message": "Slow down"}}, 429, {"Retry-After": "100"})
    with pytest.raises(UsageError, match=r"gate\.deadline is 2 s"):
        scene.decide("run")


@pytest.mark.parametrize(("side", "unmeasured"), [("bug", "precision"), ("clean", "recall")])
def test_one_side_alone_is_refused_unless_it_is_run_as_a_folder(scene, side, unmeasured):
    scene.use([case for case in make_cases(48) if case.expected == side])
    for arguments in (["run"], ["compare", "HEAD"], ["compare", "HEAD", "--cases", scene.folder]):
        with pytest.raises(UsageError, match="would pass"):
            scene.decide(*arguments)
    result = scene.decide("run", "--cases", scene.folder)
    assert (result["status"], result[unmeasured], "not measured" in result["said"]) == ("pass", None, True)


def test_a_run_asks_some_hard_pairs_and_scores_them_apart(scene):
    hard = [replace(case, difficulty="hard", origin="history") for case in make_cases(90)[60:]]
    scene.use(hard + make_cases(30))
    scene.models["good"] = missing(lambda number: number >= 30)
    result = scene.decide("run")
    assert (result["status"], result["recall"], result["calls"]) == ("pass", 1, 72)
    assert {name: rate["value"] for name, rate in result["new"]["by_origin"].items()} == {"history": 0, "repository": 1}
    assert "hard: your own past bugs 0/12" in scene.invoke("run")[1]


def test_a_reply_that_hit_the_token_cap_is_never_graded_and_the_report_says_so(scene):
    def cut(number, buggy):
        response = completion(perfect(number, buggy), "good")
        response.body["choices"][0]["finish_reason"] = "length"
        return response

    scene.models["good"] = cut
    result = scene.decide("run")
    assert (result["new"]["outcomes"], "token cap was hit" in result["said"]) == ({"malformed": 48}, True)


def test_a_reviewer_with_a_narrow_job_is_told_about_cases_defects(scene):
    scene.models["good"] = missing(lambda number: number % 3)
    assert 'cases.defects = ["null-check"]' in scene.decide("run")["said"]


def test_strict_asks_twice_and_fails_on_a_flake(scene):
    def flaky(number, buggy):
        return CLEAN if (number, scene.calls().count((5, True))) == (5, 2) else perfect(number, buggy)

    scene.models["good"] = flaky
    result = scene.decide("run", "--strict")
    assert (result["status"], result["calls"]) == ("fail", 96)
    assert [case["id"] for case in result["cases"] if case["shift"] == "flaky"] == ["bug5"]


@pytest.mark.parametrize("flags", [[], ["--strict"]])
def test_a_dry_run_foretells_the_calls_and_makes_none(scene, flags):
    code, output = scene.invoke("run", "--dry-run", *flags)
    assert (code, scene.calls()) == (0, [])
    assert f"At least {scene.decide('run', *flags)['calls']} calls" in output
    assert "prompt tokens" in output


def test_the_saved_result_holds_no_code_or_reply_unless_revealed(scene):
    def model(request):
        number, buggy = asked_about(request)
        if number == 0:
            return Response({"error": {"message": f"Too large: {request.text}"}}, 413)
        return completion(missing(lambda number: number == 1)(number, buggy) + " \ud800PRIVATE", "good")

    scene.endpoint.reply = model
    telling = ("work(3)", "PRIVATE", "src/unit")
    scene.decide("run")
    assert not any(text in scene.saved.read_text() for text in telling)
    scene.decide("run", "--reveal")
    assert all(text in scene.saved.read_text() for text in telling)


@pytest.mark.parametrize(("model", "code"), [("good", 0), ("bad", 1), ("unknown", 2), ("broke", 3)])
def test_exit_codes_of_the_real_command(scene, model, code):
    scene.models["unknown"] = lambda *_: Response({"error": {"message": "The model does not exist"}}, 404)
    scene.models["broke"] = lambda *_: Response({"error": {"code": "insufficient_quota"}}, 429)
    ran = scene.repo.canary("run", "--model", model)
    assert ran.returncode == code, ran.stdout + ran.stderr
    assert "Traceback" not in ran.stderr


def test_a_pass_names_a_defect_that_had_too_few_cases_to_fail_on(scene):
    scene.use(make_cases(48, [f"defect{number}" for number in range(12)]))
    scene.models["good"] = missing(lambda number: number % 12 == 0)
    result = scene.decide("run", "--pairs", "24")
    assert (result["status"], "No catch in 2 cases of defect0." in result["said"]) == ("pass", True)


def rewrite_manifest(scene, entry):
    file = scene.folder / "manifest.json"
    file.write_text(json.dumps({"format": 1, "cases": [entry(case) for case in json.loads(file.read_text())["cases"]]}))


def test_a_manifest_written_by_hand_needs_only_ids_labels_and_diffs(scene):
    def short(case):
        place = {"path": case["location"]["path"], "start_line": LINE}
        return {key: case[key] for key in ("id", "expected", "diff")} | {"location": place, "base": None}

    rewrite_manifest(scene, short)
    scene.models["off"] = lambda number, buggy: flag(number, LINE + 3) if buggy else CLEAN
    assert scene.decide("run", "--cases", scene.folder)["recall"] == 1
    assert scene.decide("compare", "HEAD", "--model", "off")["status"] == "fail"


def test_a_fault_in_every_case_of_a_manifest_does_not_flood_the_terminal(scene):
    rewrite_manifest(scene, lambda case: case | {"expected": "buggy"})
    with pytest.raises(UsageError, match=r"(?s)cases\[9\].expected should be[^\n]*\n[^\n]*and 86 more.$"):
        scene.decide("run")


def test_a_config_below_the_top_is_not_passed_over_for_the_environment(scene, monkeypatch):
    scene.repo.write({"bot/canary.toml": (scene.repo.root / "canary.toml").read_text(), "canary.toml": None})
    monkeypatch.chdir("bot")
    monkeypatch.setenv("EVAL_BASE_URL", scene.endpoint.url)
    monkeypatch.setenv("EVAL_MODEL", "good")
    with pytest.raises(UsageError, match="pass --config canary"):
        scene.decide("run", "--cases", scene.folder)


def test_when_nearly_every_reply_is_malformed_the_format_that_fits_is_named(scene):
    scene.models["good"] = lambda number, buggy: json.dumps({"findings": [{"file": "a.py", "line": 1}] * buggy})
    assert 'reviewer.format = "findings"' in scene.decide("run")["said"]
