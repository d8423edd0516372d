"""Asks a real model, and so runs only when one is named."""

import json
import os

import pytest

from tests.support.repo import canary

# Read on import, since every test starts with these variables removed.
NAMED = {
    name: os.environ.get(f"CANARY_TEST_{name}", "")
    for name in ("BASE_URL", "MODEL", "TOKEN", "EXPECT", "PAIRS", "SETTINGS")
}
OUTCOMES = {
    "bug": {"true_positive", "miss", "wrong_location", "low_severity", "malformed", "refusal"},
    "clean": {"true_negative", "false_positive", "malformed", "refusal"},
}


@pytest.mark.skipif(
    not (NAMED["BASE_URL"] and NAMED["MODEL"]),
    reason="set CANARY_TEST_BASE_URL and CANARY_TEST_MODEL (and, if wanted, _TOKEN, _PAIRS, _SETTINGS and _EXPECT)",
)
def test_a_real_model_is_graded_on_every_case(tmp_path):
    pairs, saved = int(NAMED["PAIRS"] or 4), tmp_path / "result.json"
    settings = [
        f"base_url = {json.dumps(NAMED['BASE_URL'])}",
        f"model = {json.dumps(NAMED['MODEL'])}",
        NAMED["SETTINGS"],
    ]
    settings += ['api_key_env = "TOKEN"'] if NAMED["TOKEN"] else []
    (tmp_path / "canary.toml").write_text("\n".join(["[reviewer]", *settings]))
    options = "--pairs", pairs, "--concurrency", 1, "--reveal", "--json", saved
    ran = canary("run", *options, cwd=tmp_path, env={"TOKEN": NAMED["TOKEN"]})
    print(ran.stdout)
    assert ran.returncode in (0, 1), ran.stdout + ran.stderr

    result = json.loads(saved.read_text())
    assert len(result["cases"]) == 2 * pairs
    assert all(case["outcome"] in OUTCOMES[case["expected"]] for case in result["cases"])
    assert any(case["answers"][0]["verdict"] in ("bug", "clean") for case in result["cases"]), "no reply could be read"
    outcomes = [case["outcome"] for case in result["cases"]]
    caught, alarms = outcomes.count("true_positive"), pairs - outcomes.count("true_negative")
    earned = "pass" if caught / pairs >= 0.9 and caught / (caught + alarms) >= 0.9 else "fail"
    assert (result["status"], ran.returncode) == (earned, int(earned == "fail"))
    assert earned == (NAMED["EXPECT"] or earned)
