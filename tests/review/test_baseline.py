import difflib
import json
import re

import pytest
import yaml

from canary.model.answer import Finding
from canary.model.diff import Change
from canary.system.bundled import TEMPLATES
from canary.system.errors import UsageError
from tests.review.asking import ask, ask_many, build
from tests.review.changes import change_of

BASELINE = 'builtin = "rules"\n'
EXTENSIONS = {"python": ["py"], "go": ["go"], "typescript": ["ts", "tsx", "js"], "yaml": ["yml"]}
# For each rule: code that it must report, and the mended code.
EXAMPLES = [
    ("python-silent-except", "try:\n  f()\nexcept Exception:\n  pass", "try:\n  f()\nexcept KeyError:\n  pass"),
    ("python-use-before-none-check", "n = a.b\nif a is None:\n  f()", "if a is None:\n  f()\nn = a.b"),
    ("python-use-before-none-check", "if a.b and a is not None:\n  f()", "if a is not None and a.b:\n  f()"),
    ("python-unchecked-optional", "users.get(k).name", "users.get(k, guest).name"),
    ("python-unchecked-optional", "re.match(p, s).group()", "re.compile(p).match(s)"),
    ("python-double-release", "a.release()\na.release()", "a.release()\nb.release()"),
    ("python-double-release", "with a:\n  a.release()", "with a:\n  b.release()"),
    (
        "python-double-release",
        "try:\n  a.release()\nfinally:\n  a.release()",
        "try:\n  a.release()\n  a.acquire()\nfinally:\n  a.release()",
    ),
    ("python-unclosed-file", "def f():\n  h = open(p)\n  h.read()", "def f():\n  h = open(p)\n  h.close()"),
    ("python-unclosed-file", "open(p).read()", "with open(p) as h:\n  h.read()"),
    ("python-index-at-length", "for i in range(len(a) + 1):\n  a[i]", "for i in range(len(a) + 1):\n  a[:i]"),
    ("python-unawaited-coroutine", "async def f():\n  f()", "async def f():\n  await f()"),
    ("python-sql-interpolation", 'f"SELECT a FROM t WHERE b = {b}"', 'run("SELECT a FROM t WHERE b = ?", b)'),
    ("python-verification-off", "get(url, verify=False)", "get(url, verify=True)"),
    ("python-literal-secret", 'DB_PASSWORD = "made-up-words"', 'DB_PASSWORD = environ["DB_PASSWORD"]'),
    ("yaml-literal-secret", "password: made-up-words", "password: ${DB_PASSWORD}"),
    ("go-discarded-error", "func f() { n, _ := g() }", "func f() { n, _ := m[k] }"),
    ("go-discarded-error", "func f() { if err != nil { return nil } }", "func f() { if err != nil { return err } }"),
    ("go-double-unlock", "func f() {\ndefer m.Unlock()\nm.Unlock()\n}", "func f() {\ndefer m.Unlock()\nn.Unlock()\n}"),
    ("go-double-unlock", "func f() {\ndefer s.m.Unlock()\ns.m.Unlock()\n}", "func f() {\ndefer s.m.Unlock()\n}"),
    ("go-sql-interpolation", 'var q = "DELETE FROM t WHERE a = " + a', 'var q = "DELETE FROM t WHERE a = ?"'),
    ("go-verification-off", "var c = C{InsecureSkipVerify: true}", "var c = C{InsecureSkipVerify: false}"),
    ("typescript-empty-catch", "try { f() } catch {}", "try { f() } catch (e) { log(e) }"),
    ("typescript-index-at-length", "for (;i <= a.length;) a[i]", "for (;i < a.length;) a[i]"),
    ("typescript-sql-interpolation", "run(`DELETE FROM t WHERE a = ${a}`)", "sql`DELETE FROM t WHERE a = ${a}`"),
    ("typescript-verification-off", "f({rejectUnauthorized: false})", "f({rejectUnauthorized: true})"),
]


def new_file(path, text):
    return Change("".join(difflib.unified_diff([], f"{text}\n".splitlines(True), "/dev/null", f"b/{path}")), {})


@pytest.mark.parametrize(("rule", "faulty", "mended"), EXAMPLES)
def test_a_rule_tells_faulty_code_from_mended(rule, faulty, mended):
    reviewer = build(BASELINE)
    for extension in EXTENSIONS[rule.partition("-")[0]]:
        found, clean = ask_many(reviewer, [new_file(f"a.{extension}", text) for text in (faulty, mended)])
        assert {remark["rule"] for remark in json.loads(found.text)["findings"]} == {rule}
        assert (found.verdict, clean.verdict) == ("bug", "clean")


def test_every_rule_has_an_example():
    rules = yaml.safe_load((TEMPLATES / "baseline.yaml").read_text())
    assert {rule["id"] for rule in rules} == {rule for rule, *_ in EXAMPLES}


def test_only_lines_that_the_change_touches_are_reported(repo):
    before = "\ufeff# caf\u00e9\r\n\x0c\r\nget(a, verify=False)\r\nget(b)"
    change = change_of(repo, {"\u00e9.py": before}, {"\u00e9.py": before.replace("(b)", "(b, verify=False)")})
    reviewer = build(BASELINE)
    assert ask(reviewer, change).findings == (Finding("\u00e9.py", 4, 4, None, "high"),)
    assert (reviewer.identity.label, reviewer.identity.model) == ("lint rules (not a model)", None)


def test_a_rules_file_replaces_the_bundled_rules():
    reviewer = build(
        BASELINE + 'rules = "r.yaml"', {"r.yaml": "- {id: a, language: python, rule: {pattern: eval($X)}}"}
    )
    reviews = ask_many(reviewer, [new_file("a.py", text) for text in ("eval(a)", "get(verify=False)")])
    assert [review.verdict for review in reviews] == ["bug", "clean"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("id: a", "r.yaml: this is not a list of rules"),
        ("- {id: a, language: cobol, rule: {}}", "r.yaml: rule 1: language"),
        ("- {id: a, language: python, rule: {kind: nothing}}", 'r.yaml: ast-grep cannot use the rule "a"'),
    ],
)
def test_a_faulty_rules_file_is_explained(text, said):
    with pytest.raises(UsageError, match=re.escape(said)):
        build(BASELINE + 'rules = "r.yaml"', {"r.yaml": text})
