"""Prices, budgets, and the choice among several reviewers."""

import json
import re

import pytest

from canary.system.errors import UsageError
from tests.runner.scenes import config, make_case, make_cases, missing, perfect
from tests.support.endpoint import Response

MINI = "gpt-4.1-mini-2025-04-14"


def priced(scene, gate="", **dollars):
    """Each model costs this much for the 100 tokens that the endpoint says it was sent."""
    tables = "".join(f'[prices."{m.replace("_", "-")}"]\ninput = {1e4 * d}\noutput = 0\n' for m, d in dollars.items())
    scene.repo.commit({"canary.toml": config(scene.endpoint.url, gate=gate) + tables})


def test_a_price_comes_from_the_config_or_the_library_or_is_unknown(scene):
    scene.models |= dict.fromkeys((MINI, "deepseek-r1:14b"), perfect)
    assert scene.decide("run")["cost"] is None
    assert scene.decide("run", "--model", "deepseek-r1:14b")["cost"] is None
    assert scene.decide("run", "--model", MINI)["cost"] == pytest.approx(48 * (100 * 0.4 + 20 * 1.6) / 1e6)
    priced(scene, **{MINI: 0.01})
    assert "5,760 tokens, $0.48" in scene.invoke("run", "--model", MINI)[1]


def test_max_cost_is_passed_by_no_more_than_the_calls_under_way(scene):
    priced(scene, gate="max_cost = 0.1", good=0.01)
    result = scene.decide("run", "--concurrency", 4)
    assert (result["status"], "gate.max_cost" in result["said"]) == ("inconclusive", True)
    assert 10 <= len(scene.calls()) <= 14


def test_max_cost_with_no_price_is_an_error(scene):
    scene.commit(gate="max_cost = 5")
    with pytest.raises(UsageError, match=r"max_cost.*\[prices\]"):
        scene.decide("run", "--concurrency", 1)
    assert len(scene.calls()) == 1


def test_a_dry_run_says_when_it_cannot_know_and_learns_from_past_runs(scene):
    assert "The cost is unknown" in scene.invoke("run", "--dry-run")[1]
    scene.repo.commit({"canary.toml": config(scene.endpoint.url) + "[prices.good]\ninput = 0\noutput = 500\n"})
    assert "With no past run" in scene.invoke("run", "--dry-run")[1]
    spent = scene.decide("run")["cost"]
    likely, most = re.search(
        r"about \$(\S+), and at most about \$(\S+)\.", scene.invoke("run", "--dry-run")[1]
    ).groups()
    assert float(likely) == pytest.approx(spent) and float(most) >= spent


def test_a_dry_run_does_not_guess_what_a_program_sends(scene):
    scene.repo.commit({"canary.toml": '[reviewer]\ncommand = ["true"]\n[cases]\ndir = "../set"\n'})
    said = scene.invoke("run", "--dry-run")[1]
    assert "cannot be known" in said and "prompt tokens" not in said


class TestChoice:
    @pytest.fixture(autouse=True)
    def models(self, scene):
        scene.use(make_cases(120))
        scene.models |= {"dear": perfect, "slightly-off": missing(lambda number: number % 20 == 0)}

    def test_the_cheapest_that_is_no_worse_is_recommended(self, scene):
        priced(scene, good=0.03, also_good=0.01, slightly_off=0.02, bad=0.001)
        result = scene.decide("compare", "HEAD", "model:bad", "model:slightly-off", "model:also-good")
        rows = [(each["name"], round(each["cost"], 3), each["worse"]) for each in result["reviewers"]]
        assert (result["status"], result["recommended"]) == ("pass", "model:also-good")
        assert rows == [
            ("HEAD", 0.03, False),
            ("model:bad", 0.001, True),
            ("model:slightly-off", 0.02, False),
            ("model:also-good", 0.01, False),
        ]
        assert len({each["scores"]["recall"]["total"] for each in result["reviewers"]}) == 1
        assert {*scene.calls("bad")} <= {*scene.calls("also-good")} < {*scene.calls("slightly-off")}
        assert len(scene.calls("good")) == len(set(scene.calls("good")))

    def test_the_incumbent_stays_if_it_is_cheaper(self, scene):
        priced(scene, good=0.01, dear=0.03, bad=0.001)
        assert scene.decide("compare", "HEAD", "model:dear", "model:bad")["recommended"] == "HEAD"

    def test_none_is_recommended_if_all_are_worse_or_have_no_price(self, scene):
        scene.models["worst"] = scene.models["bad"]
        code, said = scene.invoke("compare", "HEAD", "model:bad", "model:worst")
        assert (code, "none is shown to be no worse" in said) == (0, True)
        result = scene.decide("compare", "HEAD", "model:bad", "model:dear")
        assert (result["recommended"], "no price" in result["said"]) == (None, True)

    def test_an_outage_of_the_incumbent_gives_no_answer(self, scene):
        scene.models["good"] = lambda *_: Response({"error": {"code": "insufficient_quota"}}, 429)
        result = scene.decide("compare", "HEAD", "model:bad", "model:dear", "--html", "page.html")
        assert (result["status"], result["recommended"], "price" in result["said"]) == ("inconclusive", None, False)

    def test_a_pinned_case_that_all_miss_is_named_and_a_saved_choice_stands_for_nobody(self, scene):
        scene.use([make_case(500, "bug", evidence="pinned"), *make_cases(48)])
        scene.models |= dict.fromkeys(("good", "dear", "also-good"), missing(lambda number: number == 500))
        assert "both wrong on 1 pinned case" in scene.decide("compare", "HEAD", "model:dear", "model:also-good")["said"]
        with pytest.raises(UsageError, match="a choice among several"):
            scene.invoke("compare", f"run:{scene.saved}")


def test_show_prints_both_replies_and_asks_nothing(scene):
    scene.models["bad"] = lambda *_: json.dumps({"verdict": "clean", "explanation": "FINE\x1b[2J"})
    command = re.search(r"canary (show \w+)", scene.invoke("compare", "HEAD", "--model", "bad")[1])[1]
    shown = scene.repo.canary(*command.split()).stdout
    assert re.search(r"Old reply \(caught\) +\| New reply \(missed\)", shown)
    assert "Seen." in shown and "FINE" in shown and "\x1b" not in shown
    assert scene.invoke(*command.split())[0] in (None, 0) and not scene.calls()
