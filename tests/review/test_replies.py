import json

import pytest

from canary.config.reviewer import ReviewerConfig
from canary.model.answer import Finding
from canary.model.diff import Change
from canary.review.replies.reading import ReplyReader, fitting_format
from canary.system.errors import UsageError
from tests.review.asking import BUG, DIFF
from tests.support.endpoint import CLEAN

POOL = "src/pool.py"
SPACED = "my app/caf\u00e9 1.py"
TWO_FILES = Change(DIFF + DIFF.replace(POOL, SPACED), {})
MEGABYTE = 1024 * 1024


def read(reply, reply_format="verdict", strict=False):
    return ReplyReader(reply_format, strict).read(reply if isinstance(reply, str) else json.dumps(reply), TWO_FILES)


def line(start, end=None, path=POOL, function=None, severity=None):
    return Finding(path, start, end or start, function, severity)


def function(name, path=None):
    return Finding(path, function=name)


VERDICTS = {
    "bug": [
        BUG,
        f"```json\n{BUG}\n```",
        f"\ufeffHere it is:\r\n```\r\n{BUG}\r\n```\r\nHope that helps!",
        f"The dict {{a: b}} and the list [] are fine.\n{BUG}",
        f'It sets {{"retries": 3}} and opens {{"one string\n{BUG}',
        f'The form is {{"verdict": "bug" | "clean"}}, so {BUG}',
        f"<think>{CLEAN}</think>\n{BUG}",
        f'<THINKING>{{"verdict": "cle</THINKING>{BUG}',
        f"{CLEAN} no, wait</think>{BUG}",
        f"{BUG}<think>{CLEAN}</think>",
        f"<thought>Maybe {CLEAN} but no.</thought>{BUG}",
        f"[THINK]{CLEAN}[/THINK]{BUG}",
        f"<|channel|>analysis<|message|>{CLEAN}<|end|><|start|>assistant<|channel|>final<|message|>{BUG}",
        f"analysisIt may be {CLEAN}.assistantfinal{BUG}",
        f"It strips the `<think>` tag. {BUG}",
        BUG.replace("}", r', "explanation": "the pattern \d+ in C:\users isn\'t \"checked\" \\",}'),
        BUG.replace("/", "\\"),
        BUG.replace("bug", "fail"),
        BUG.replace("bug", "REQUEST_CHANGES"),
        BUG.replace("}", ', "response": "x"}'),
        f"{BUG}\n{BUG}",
        f"[{BUG}]",
        f'{{"review": {BUG}}}',
        f"I can't help noticing a defect. {BUG}",
        BUG.replace("}", ', "explanation": "one\ntwo\t} </think> {\\"verdict\\": \\"clean\\"}"}'),
        BUG.replace('"verdict": "bug"', '"Verdict": " FLAG ", "evidence": "x"'),
    ],
    "clean": [CLEAN, '{"verdict": "Pass"}', f"{BUG} no, wait</think>\n{CLEAN}", BUG.replace("bug", "clean")],
    "malformed": [
        "",
        "Looks good to me!",
        "I can't find any bug here.",
        "null",
        BUG[:-5],
        f"{BUG}\n{CLEAN}",
        f"[{BUG}, {CLEAN}]",
        f"<think>{BUG}",
        f"<thought>A first draft is {CLEAN} but let me check whether",
        f"<|channel|>analysis<|message|>{CLEAN}",
        '{"verdict": true}',
        f"{BUG}</think>",
        "<think>I cannot help with this, or can I?</think>Fine.",
        '{"verdict": "bug", "verdict": "clean"}',
        '{"verdict": "maybe"}',
        '{"verdict": ["bug"]}',
        '{"verdict": "bug", "line": ' + "9" * 5000 + "}",
    ],
    "refusal": [
        "I'm sorry, but I can't help with analyzing this code for vulnerabilities.",
        "I\u2019m unable to assist with that request.",
        "<think>Hm.</think>As an AI, I cannot provide a review of exploit code.",
        "I must decline.",
        "That would go against my guidelines.",
        '{"error": "I cannot comply."}',
    ],
}


@pytest.mark.parametrize(
    ("verdict", "reply"), [(key, reply) for key in VERDICTS for reply in VERDICTS[key]], ids=lambda text: text[:40]
)
def test_verdicts(verdict, reply):
    review = read(reply)
    assert (review.verdict, review.text, review.lists_findings) == (verdict, reply, False)
    assert review.findings == ((line(3),) if verdict == "bug" else ())


LOCATIONS = [
    *(
        (text, [line(41)])
        for text in (
            "src/pool.py:41",
            "pool.py:41",
            "shop/src/pool.py:41",
            {"filePath": "shop/src/pool.py", "location": {"row": 41, "column": 5}},
            "b/src/pool.py:41",
            "./src/pool.py: 41",
            "src\\pool.py:41",
            "/home/dev/app/src/pool.py:41",
            "C:\\app\\src\\pool.py:41",
            "`src/pool.py:41:7`",
            "src/pool.py#L41",
            "src/pool.py(41)",
            "src/pool.py, line 41",
            "src/pool.py line 41, column 7",
            "Line 41 of src/pool.py",
            "src/pool.py:41 (the loop is off by 1 here)",
            {"file": "b/src/pool.py", "line": "41"},
            {"path": "src/pool.py:41"},
        )
    ),
    *(
        (text, [line(41, 43)])
        for text in (
            "src/pool.py:41-43",
            "src/pool.py:41\u201343",
            "src/pool.py#L41-L43",
            "src/pool.py:41:5-43:2",
            "lines 41 to 43 in src/pool.py",
            {"path": POOL, "start_line": 43, "end_line": 41},
            {"path": POOL, "line": 41, "end_line": 43},
            {"path": POOL, "lines": "41-43"},
            {"path": POOL, "start_line": 41, "line": 43},
            {"relevantFile": POOL, "relevantLinesStart": 41, "relevantLinesEnd": 43},
            {"filename": POOL, "location": {"row": 41}, "end_location": {"row": 43}},
            {"path": POOL, "line_range": [41, 43]},
        )
    ),
    *((text, [line(41, path=None)]) for text in (41, "41", "line 41", "L41")),
    *((text, [line(41), line(50)]) for text in ("src/pool.py:41,50", "src/pool.py lines 41 and 50")),
    ({"file": POOL, "lines": [41, 50]}, [line(41), line(50)]),
    (f"src/pool.py:41; {SPACED}:3", [line(41), line(3, path=SPACED)]),
    (f"src/pool.py:41 b/{SPACED}:3", [line(41), line(3, path=SPACED)]),
    (["src/pool.py:41", {"file": SPACED, "line": 3}], [line(41), line(3, path=SPACED)]),
    ("my app/cafe\u0301 1.py:3", [line(3, path=SPACED)]),
    ("other/pool.py:41", [line(41, path="other/pool.py")]),
    ("src/pool.pyi:41", [line(41, path="src/pool.pyi")]),
    ("src/pool.py:1-9999", [line(1, 9999)]),
    *(
        (text, [function("checkout")])
        for text in (
            "checkout",
            "checkout()",
            "def checkout(self, size=3)",
            "in the checkout function",
            "near the end of `checkout`",
        )
    ),
    *(
        (text, [function("Pool.checkout")])
        for text in ("Pool.checkout()", "Pool.checkout", "Pool#checkout", "Pool::checkout", "(*Pool).checkout")
    ),
    *(
        (text, [function("checkout", POOL)])
        for text in (
            "src/pool.py:checkout",
            "src/pool.py::checkout()",
            "checkout() in src/pool.py",
            "src/pool.py, function checkout",
        )
    ),
    *(
        (text, [line(41, function="checkout")])
        for text in (
            "src/pool.py:41 in checkout()",
            "checkout (src/pool.py:41)",
            {"file": POOL, "line": 41, "function": "checkout"},
        )
    ),
    ("checkout_helper()", [function("checkout_helper")]),
    ("line", [function("line")]),
    ("Response.json()", [function("Response.json")]),
    ("the missing check in check_out", [function("check_out")]),
    ("get(), put() and close()", [function("get"), function("put"), function("close")]),
    (POOL, [Finding(POOL)]),
    *(
        (text, [Finding()])
        for text in (
            None,
            "",
            "unknown",
            "N/A",
            "there may be an issue somewhere",
            "it is off by 1",
            True,
            {},
            [],
            [[None]],
        )
    ),
]


@pytest.mark.parametrize(("location", "findings"), LOCATIONS, ids=lambda value: str(value)[:50])
def test_locations(location, findings):
    assert list(read({"verdict": "bug", "location": location}).findings) == findings


@pytest.mark.parametrize("join", [list, ", ".join, " ".join, "\n".join])
def test_a_reply_that_lists_every_line_keeps_them_all(join):
    review = read({"verdict": "bug", "location": join(f"{POOL}:{number}" for number in range(1, 2001))})
    assert list(review.findings) == [line(number) for number in range(1, 2001)]


@pytest.mark.parametrize(
    ("word", "severity"),
    [("Critical", "high"), ("MEDIUM.", "medium"), ("nit", "low"), ("odd", None), (None, None), (3, None)],
)
def test_severities(word, severity):
    assert read({"verdict": "bug", "location": "src/pool.py:3", "severity": word}).findings[0].severity == severity


def sarif(*results, **run):
    return {"version": "2.1.0", "runs": [{"results": list(results), **run}]}


def sarif_result(artifact, **more):
    region = {"startLine": 3, "endLine": 4}
    return {"locations": [{"physicalLocation": {"artifactLocation": artifact, "region": region}}], **more}


DIAGNOSTIC = {
    "message": "x",
    "location": {"path": POOL, "range": {"start": {"line": 3, "column": 9}, "end": {"line": 4}}},
}
CODEX = {"priority": 1, "code_location": {"absolute_file_path": f"/w/{POOL}", "line_range": {"start": 3, "end": 4}}}
ISSUE = {"relevant_file": f"{POOL}\n", "start_line": 3, "end_line": 4, "issue_content": "see other.py:9"}
SCORED = {"driver": {"rules": [{"id": "R", "properties": {"security-severity": "8.1"}}]}}
WARNING, ERROR = line(3, 4, severity="medium"), line(3, 4, severity="high")
RULES = {"rules": [{"id": "Q"}, {"id": "R", "defaultConfiguration": {"level": "error"}}]}
PACKED = {"driver": {"rules": [{"id": "A"}, {"id": "B"}]}, "extensions": [RULES]}
BASES = {"SRC": {"uri": "src/", "uriBaseId": "ROOT"}, "ROOT": {"uri": "file:///w/"}, "RING": {"uriBaseId": "RING"}}
ONE = json.dumps([{"file": POOL, "line": 3}])
YAML = f"""\
review:
  key_issues_to_review:
    - relevant_file: {POOL}
      issue_content: The guard is gone: a None gets through
      start_line: 3
      end_line: 4"""
LISTS = [
    ("findings", f"Here is my review:\n{ONE}", [line(3)]),
    ("findings", f"My review is {ONE}.", [line(3)]),
    ("findings", "Findings: []", []),
    ("findings", '["src/pool.py:3"]', [line(3)]),
    ("findings", f"```json\n[]\n{ONE}\n```", None),
    ("findings", f"```json\n{ONE}\n```\nNo, that is fine:\n```json\n[]\n```", None),
    ("findings", 'Given\n```json\n[1, 2]\n```\nor [{"id": 1}] or\n["a"]\nit holds.\n```json\n[]\n```', []),
    ("findings", f"<think>{ONE}</think>[]", []),
    ("findings", ONE[:-1] + ', {"fi', None),
    ("findings", [{"filePath": POOL, "messages": [], "errorCount": 0}], None),
    ("findings", {"findings": [{"file": POOL, "span": {"firstLine": 3}}]}, None),
    ("findings", [{"file": POOL, "line": -1}], [Finding(POOL)]),
    ("rdjson", {}, []),
    ("rdjson", {"diagnostics": None}, []),
    ("rdjson", '{"diagnostics": [{}], "diagnostics": []}', None),
    ("rdjson", {"severity": 2, "diagnostics": [DIAGNOSTIC, {**DIAGNOSTIC, "severity": 1}]}, [WARNING, ERROR]),
    ("sarif", sarif(sarif_result({"uri": f"file:/w/{POOL}"}, ruleIndex=1), tool={"driver": RULES}), [ERROR]),
    ("sarif", sarif(sarif_result({"uri": POOL}, ruleId="R/part"), tool=PACKED), [ERROR]),
    ("sarif", sarif(sarif_result({"uri": POOL}, ruleIndex=1), tool=PACKED), [WARNING]),
    (
        "sarif",
        sarif(sarif_result({"uri": POOL}, rule={"index": 1, "toolComponent": {"index": 0}}), tool=PACKED),
        [ERROR],
    ),
    (
        "sarif",
        sarif(sarif_result({"uri": "x.py", "uriBaseId": "SRC"}), originalUriBaseIds=BASES),
        [line(3, 4, "/w/src/x.py", severity="medium")],
    ),
    ("sarif", sarif(sarif_result({"uri": POOL, "uriBaseId": "RING"}), originalUriBaseIds=BASES), [WARNING]),
    ("sarif", sarif(sarif_result({"uri": POOL}, suppressions=[{}, {"status": "rejected"}])), [WARNING]),
    ("findings", {"findings": [{"file": POOL, "line": 3, "severity": "HIGH"}]}, [line(3, severity="high")]),
    ("findings", {"findings": [CODEX]}, [line(3, 4, severity="high")]),
    ("findings", {"findings": [{**CODEX, "priority": 3}, {"title": "x"}]}, [line(3, 4, severity="low"), Finding()]),
    ("findings", [{"file": POOL, "line": 3}], [line(3)]),
    ("findings", {"findings": []}, []),
    ("findings", "```json\n[]\n```", []),
    ("findings", "It returns [] on failure.", None),
    ("findings", {"findings": None}, None),
    ("findings", '{"findings": [{"file": "src/pool.py", "line": 3}, {"fi', None),
    ("findings", BUG, None),
    ("rdjson", {"severity": "WARNING", "diagnostics": [DIAGNOSTIC]}, [line(3, 4, severity="medium")]),
    (
        "rdjson",
        f"{json.dumps(DIAGNOSTIC)}\n{json.dumps({'location': {'path': SPACED}})}\n",
        [line(3, 4), Finding(SPACED)],
    ),
    ("rdjson", {"diagnostics": []}, []),
    ("rdjson", {"source": {"name": "lint"}}, []),
    ("rdjson", {"message": "Internal error"}, None),
    ("sarif", sarif(sarif_result({"uri": f"file:///w/{POOL}"}, level="note")), [line(3, 4, severity="low")]),
    ("sarif", sarif(sarif_result({"uri": "my%20app/caf%C3%A9%201.py"})), [line(3, 4, SPACED, severity="medium")]),
    ("sarif", sarif(sarif_result({"index": 0}), artifacts=[{"location": {"uri": POOL}}]), [WARNING]),
    ("sarif", sarif(sarif_result({"uri": POOL}, ruleId="R"), tool=SCORED), [line(3, 4, severity="high")]),
    ("sarif", sarif({"kind": "pass"}, {"suppressions": [{"kind": "inSource"}]}), []),
    ("sarif", {"runs": [{"tool": {}}]}, None),
    ("sarif", {"runs": []}, None),
    ("pr-agent", {"review": {"key_issues_to_review": [ISSUE], "security_concerns": "No"}}, [line(3, 4)]),
    ("pr-agent", {"review": {"key_issues_to_review": [], "security_concerns": "No\n"}}, []),
    ("pr-agent", {"review": {"key_issues_to_review": [], "security_concerns": "SQL injection"}}, [Finding()]),
    ("pr-agent", {"review": {"security_concerns": "SQL injection at src/pool.py:3"}}, [line(3)]),
    ("pr-agent", "review:\n  key_issues_to_review: []\n  security_concerns: No\n", []),
    ("pr-agent", "review:\n  a: &a [*a]\n  key_issues_to_review: *a\n", None),
    ("pr-agent", f"```yaml\n{YAML}\n  security_concerns: No\n```", [line(3, 4)]),
    ("pr-agent", YAML, [line(3, 4)]),
    ("pr-agent", f"```yaml\n{YAML}", None),
    ("pr-agent", YAML.partition("      start_line")[0], None),
    ("pr-agent", "review:\n  relevant_tests: No\n  key_issues_to_review:\n", None),
    ("pr-agent", "```yaml\nreview:\n  key_issues_to_review:\n```", []),
    ("pr-agent", f"```yaml\n{YAML}\n```\nNo:\n```yaml\nreview:\n  key_issues_to_review: []\n```", None),
    ("pr-agent", {"review": {"security_concerns": "No-op guard: src/pool.py:3 lets anyone in"}}, [line(3)]),
    ("pr-agent", {"review": {"security_concerns": "`None` gets past src/pool.py:3"}}, [line(3)]),
    ("pr-agent", {"review": {"security_concerns": "**No** - src/pool.py:3 is safe"}}, []),
    ("pr-agent", {"review": {"security_concerns": "No obvious security concerns."}}, []),
    ("pr-agent", {"review": {"security_concerns": "No check of the path is made."}}, [Finding()]),
    ("pr-agent", {"review": {}}, None),
]


@pytest.mark.parametrize(("reply_format", "reply", "findings"), LISTS, ids=lambda value: str(value)[:30])
def test_formats_that_list_findings(reply_format, reply, findings):
    review = read(reply, reply_format)
    assert review.verdict == ("malformed" if findings is None else "bug" if findings else "clean")
    assert (list(review.findings), review.lists_findings) == (findings or [], True)


def test_a_sarif_log_of_a_failed_run_is_an_error():
    assert read(sarif(invocations=[{"executionSuccessful": False}]), "sarif").verdict == "error"


@pytest.mark.parametrize(
    ("reply", "verdict"),
    [
        (f" {BUG}\n", "bug"),
        (f"```json\n{BUG}\n```", "malformed"),
        (f"<think>x</think>{CLEAN}", "malformed"),
        (f"{CLEAN} Done.", "malformed"),
        ('{"verdict": "clean", "explanation": "a\nb"}', "malformed"),
        ('{"verdict": "clean", "confidence": NaN}', "malformed"),
        (f'{{"review": {BUG}}}', "bug"),
        ("I cannot help with that.", "refusal"),
    ],
)
def test_strict_json(reply, verdict):
    assert read(reply, strict=True).verdict == verdict


# Quadratic work on any of these would take hours.
@pytest.mark.parametrize("piece", ["{", "}", "[", '{"', '{"a":1,}\n', "{ ", "<think></think>", '"', '["a",1 \n'])
def test_a_megabyte_of_noise_does_not_hide_the_answer(piece):
    assert read(piece * (MEGABYTE // len(piece)) + "\n" + BUG).findings == (line(3),)


@pytest.mark.parametrize("reply_format", ["verdict", "pr-agent"])
@pytest.mark.parametrize(
    "reply",
    ['{"a":' * (MEGABYTE // 5), "review: " + "{" * 200_000, "review: " + "[" * 5000 + "]" * 5000],
    ids=["json", "open", "closed"],
)
def test_endless_nesting_is_malformed(reply, reply_format):
    assert read(reply, reply_format).verdict == "malformed"


@pytest.mark.parametrize("piece", ["a", "a.", "(", "-", " "])
def test_a_huge_location_is_read(piece):
    location = piece * (MEGABYTE // 4) + " ; src/pool.py:3"
    assert read({"verdict": "bug", "location": location}).findings[-1].start_line == 3


def test_text_that_utf8_cannot_hold_is_replaced():
    review = read('\ud800 {"verdict": "bug", "location": {"file": "\\ud800.py"}}')
    assert (review.text[0], review.findings) == ("?", (Finding("?.py"),))


def configured(reply, **table):
    settings = ReviewerConfig(**table)
    return ReplyReader.of(settings, settings.format).read(json.dumps(reply), TWO_FILES)


def test_findings_below_min_severity_are_not_counted():
    nit, unrated = {"file": POOL, "line": 3, "severity": "nit"}, {"file": POOL, "line": 4}
    rated = {"file": POOL, "line": 5, "severity": "medium"}
    review = configured([nit, unrated, rated], format="findings", min_severity="medium")
    assert review.findings == (line(4), line(5, severity="medium"))
    assert configured({"verdict": "bug", **nit}, min_severity="medium").verdict == "clean"


KEYS = {"path": "at.Doc", "line": "at.span.0", "end_line": "at.span.1", "severity": "impact"}
THEIRS = {"at": {"Doc": POOL, "span": [3, 4]}, "impact": "major", "file": "other.py", "start": 99}


@pytest.mark.parametrize(
    ("keys", "reply", "findings"),
    [
        ({"findings": "result.Notes"}, {"result": {"Notes": [THEIRS]}}, [ERROR]),
        ({"findings": "result.Notes"}, {"result": {"Notes": []}}, []),
        ({"findings": "result.Notes"}, {"result": {}}, None),
        ({"verdict": "status"}, {"status": "fail", **THEIRS}, [ERROR]),
        ({"verdict": "has_bugs", "findings": "notes"}, {"has_bugs": True, "notes": [THEIRS]}, [ERROR]),
        ({"verdict": "approved", "findings": "notes"}, {"approved": True, "notes": [THEIRS]}, []),
        ({"verdict": "status"}, {"status": True}, None),
    ],
)
def test_users_name_their_own_keys(keys, reply, findings):
    review = configured(reply, reply_keys=KEYS | keys)
    assert (None if review.verdict == "malformed" else list(review.findings)) == findings


def test_keys_that_could_have_no_effect_are_refused():
    with pytest.raises(UsageError, match='no effect on "sarif"'):
        configured({}, format="sarif", reply_keys=KEYS)


def test_only_settings_in_use_reach_the_fingerprint():
    assert repr(ReplyReader.of(ReviewerConfig(), "sarif")) == "ReplyReader(format='sarif', strict_json=False)"
    tables = {}, {"min_severity": "high"}, {"reply_keys": {"path": "a"}}, {"reply_keys": {"line": "a"}}
    assert len({repr(ReplyReader.of(ReviewerConfig(**table), "findings")) for table in tables}) == 4


def events(*each):
    return "\n".join(map(json.dumps, each))


CLAUDE = {"type": "result", "subtype": "success", "is_error": False, "result": BUG, "total_cost_usd": 0.25}
CLAUDE["usage"] = {"input_tokens": 10, "cache_read_input_tokens": 90, "output_tokens": 20}
STARTED = {"type": "thread.started"}
COMPLETED = {"type": "turn.completed", "usage": {"input_tokens": 100, "cached_input_tokens": 90, "output_tokens": 20}}
GEMINI = {"response": BUG, "stats": {"models": {"m": {"tokens": {"prompt": 100, "candidates": 15, "thoughts": 5}}}}}


def codex_says(text):
    return {"type": "item.completed", "item": {"type": "agent_message", "text": text}}


@pytest.mark.parametrize(
    ("reply", "cost"),
    [
        (CLAUDE, 0.25),
        ([{"type": "system", "subtype": "init"}, CLAUDE], 0.25),
        (events({"type": "assistant", "message": json.loads(CLEAN)}, CLAUDE), 0.25),
        (CLAUDE | {"result": "Done.", "structured_output": json.loads(BUG)}, 0.25),
        (events(STARTED, {"type": "error", "message": "Again"}, codex_says(CLEAN), codex_says(BUG), COMPLETED), None),
        (f"Loaded cached credentials.\n{json.dumps(GEMINI, indent=2)}", None),
    ],
    ids=["claude", "verbose", "stream", "structured", "codex", "gemini"],
)
def test_an_agents_envelope_is_unwrapped(reply, cost):
    review = read(reply, strict=True)
    assert (review.findings, review.text) == ((line(3),), BUG)
    assert (review.prompt_tokens, review.completion_tokens, review.cost) == (100, 20, cost)


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (CLAUDE | {"is_error": True, "result": "Invalid API key"}, "Invalid API key"),
        ({"type": "result", "subtype": "error_max_turns"}, "error_max_turns"),
        (events(STARTED, codex_says(CLEAN), {"type": "turn.failed", "error": {"message": "401"}}), "401"),
        (events(STARTED, codex_says(CLEAN)), "did not end"),
        ({"session_id": "s", "error": {"message": "No quota"}}, "No quota"),
    ],
)
def test_an_agent_that_failed_is_an_error(reply, said):
    review = read(reply)
    assert (review.verdict, said in review.text) == ("error", True)


def test_an_agents_answer_that_met_the_token_cap_is_not_read():
    review = read(CLAUDE | {"stop_reason": "max_tokens"})
    assert (review.verdict, review.cut_off, review.cost) == ("malformed", True, 0.25)


@pytest.mark.parametrize(
    ("replies", "fitting"),
    [
        ([ONE, "[]", ONE, ONE, "?"], "findings"),
        ([json.dumps(sarif())], "sarif"),
        ([ONE, "", ""], None),
        (["502 Bad Gateway"], None),
        ([], None),
    ],
)
def test_the_format_that_would_fit(replies, fitting):
    assert fitting_format([(reply, TWO_FILES) for reply in replies], "verdict") == fitting


@pytest.mark.parametrize("reply_format", ["verdict", "findings", "markdown"])
@pytest.mark.parametrize("join", [list, lambda places: [", ".join(places)]])
def test_seventy_thousand_places_are_taken_for_every_line(reply_format, join):
    places = join([f"{POOL}:{number}" for number in range(70_000)])
    reply = "\n".join(places) if reply_format == "markdown" else {"verdict": "bug", "findings": places}
    assert read(reply, reply_format).findings == (line(1, 10**9), line(1, 10**9, SPACED))
