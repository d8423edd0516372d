"""The operations on syntax that templates use, in each kind of grammar."""

import textwrap

import pytest

from canary.plant.dice import PLAIN_DICE
from canary.plant.language import language_of
from canary.plant.matching import find_matches
from canary.plant.rendering import Renderer
from canary.plant.source import SourceFile
from canary.system.errors import UsageError
from tests.generate.support import template

AROUND = {
    "py": "def f():\n@\n",
    "go": "func f() {\n@\n}\n",
    "ts": "function f() {\n@\n}\n",
    "rs": "fn f() {\n@\n}\n",
    "java": "class A {\nvoid f() {\n@\n}\n}\n",
    "cs": "class A {\nvoid F() {\n@\n}\n}\n",
}
CONDITION = {"has": {"field": "condition", "pattern": "$X"}, "regex": "^if"}
BODY = {"has": {"field": "consequence", "pattern": "$X"}, "regex": "^if"}


def rendered(suffix, body, rule, source, **let):
    language = language_of(f"a.{suffix}")
    file = SourceFile(f"a.{suffix}", language, AROUND[suffix].replace("@", textwrap.indent(body, "    ")))
    rule = {"pattern": rule} if isinstance(rule, str) else rule
    mine = template(language=language.name, rule=rule, constraints={}, mentions=[], where=[], let=let)
    renderer = Renderer(next(find_matches(file.functions[0], mine)), PLAIN_DICE)
    assert renderer.applies()
    return renderer.render("bug", "{{ " + source + " }}")


@pytest.mark.parametrize(
    ("suffix", "test", "opposite"),
    [
        ("py", "ready", "not ready"),
        ("py", "not (a or b)", "a or b"),
        ("py", "not a or b", "not (not a or b)"),
        ("py", "key not in seen", "key in seen"),
        ("py", "f(a is b) is None", "f(a is b) is not None"),
        ("py", "mode == ' == '", "mode != ' == '"),
        ("py", "0 < n < 9", "not (0 < n < 9)"),
        ("go", "n >= len(é)", "n < len(é)"),
        ("go", "!ok", "ok"),
        ("ts", "(a !== b)", "(a === b)"),
        ("ts", "(a instanceof B)", "(!(a instanceof B))"),
        ("java", "(!a.isEmpty())", "(a.isEmpty())"),
        ("java", "(a && b)", "(!(a && b))"),
        ("cs", "(a is null)", "!(a is null)"),
        ("rs", "a.len()<3", "a.len()>=3"),
    ],
)
def test_negate(suffix, test, opposite):
    code = f"if {test}: g()" if suffix == "py" else f"if {test} {{ g(); }}"
    assert rendered(suffix, code, CONDITION, "X | negate") == opposite


@pytest.mark.parametrize(
    ("suffix", "code", "rule", "source", "result"),
    [
        ("py", "if f(a < b) < c: g()", CONDITION, "X | nudge", "f(a < b) <= c"),
        ("py", "if a == b: g()", CONDITION, "X | nudge", "a == b"),
        ("py", "if a and a.b: g()", CONDITION, "X | swap", "a.b and a"),
        ("py", "x = a if c else b", "$A if $C else $B", "MATCH | swap", "b if c else a"),
        ("cs", "x = c ? a : b;", {"kind": "conditional_expression"}, "MATCH | swap", "c ? b : a"),
        ("rs", "if c { a } else { b }", CONDITION, "MATCH | swap", "if c { b } else { a }"),
        ("py", "g(a, a, b)", "g($A, $B, $C)", "MATCH | swap(B, C)", "g(a, b, a)"),
        ("py", "g(a, a, b)", "g($A, $B, $C)", "MATCH | put(B, 'z')", "g(a, z, b)"),
        ("py", "g(a, b, c)", "g($A, $B, $C)", "MATCH | remove(A) | remove(C)", "g(b)"),
        ("py", "g(a, b)", "g($A, $B)", "MATCH | remove(A) | remove(B)", "g()"),
        (
            "py",
            "if c:\n    # why\n    a()  # how\n    b()",
            {
                "kind": "if_statement",
                "has": {"all": [{"has": {"pattern": f"${it}", "regex": f"^{it.lower()}"}} for it in "AB"]},
            },
            "MATCH | swap(A, B)",
            "if c:\n    b()\n    # why\n    a()  # how",
        ),
        ("py", "g(\n    a,\n    b,\n)", "g($A, $B)", "MATCH | remove(B)", "g(\n    a,\n)"),
        ("py", "g(\n    a,\n    b,\n)", "g($A, $B)", "MATCH | remove(A)", "g(\n    b,\n)"),
        ("go", "x = a && b", "$A && $B", "MATCH | remove(A)", "b"),
        ("java", "x = a\n    || b;", "$A || $B", "MATCH | remove(B)", "a"),
        (
            "py",
            "with a:\n    b()\n    if c:\n        d()",
            {"kind": "with_statement"},
            "MATCH | unwrap",
            "b()\nif c:\n    d()",
        ),
        ("cs", "lock (a)\n{\n    b();\n    c();\n}", {"kind": "lock_statement"}, "MATCH | unwrap", "b();\nc();"),
        ("go", "if a {\n\tb()\n\tc()\n}", BODY, "X | unwrap", "b()\nc()"),
        ("java", "if (a) return;", BODY, "MATCH | unwrap", "return;"),
        ("ts", "await g()", "await $_", "MATCH | unwrap", "g()"),
        (
            "py",
            "if a:\n    def g():\n        return 1\n    if b:\n        raise E\n    return 2",
            BODY,
            "X | before_exits('z()')",
            "def g():\n    return 1\nif b:\n    z()\n    raise E\nz()\nreturn 2",
        ),
    ],
)
def test_an_operation_changes_the_node_and_not_text_that_looks_like_it(suffix, code, rule, source, result):
    assert rendered(suffix, code, rule, source) == result


@pytest.mark.parametrize(
    ("number", "source", "result"),
    [
        (1, "BLOCK | remove(MATCH)", "{\n    // why\n    b(); // how\n    a();\n}"),
        (3, "BLOCK | remove(MATCH)", "{\n    a();\n    a();\n}"),
        (5, "BLOCK | remove(MATCH)", "{\n    a();\n    // why\n    b(); // how\n}"),
        (5, "inner | upto(MATCH) ~ 'z();'", "a();\n// why\nb(); // how\nz();"),
        (1, "inner | after(MATCH)", "// why\nb(); // how\na();"),
        (3, "MATCH is commented", "True"),
        (1, "MATCH is commented", "False"),
    ],
)
def test_statements_are_told_apart_by_place(number, source, result):
    code = "if (c) {\n    a();\n    // why\n    b(); // how\n    a();\n}"
    rule = {"nthChild": number, "inside": {"pattern": "$BLOCK", "inside": {"kind": "if_statement"}}, "regex": ";$"}
    assert rendered("ts", code, rule, source, inner="{{ BLOCK | unwrap }}") == result


@pytest.mark.parametrize(
    ("suffix", "body", "question", "answer"),
    [
        ("py", "a()\nreturn", "leaving", True),
        ("py", "if a:\n    return", "leaving", False),
        ("py", "if a:\n    return", "exiting", True),
        ("go", "a()\ncontinue", "leaving", True),
        ("ts", "g(() => { return 1 })", "exiting", False),
        ("py", "g('# no')", "commented", False),
        ("py", "g(w.v, v.name)", "dereferencing('v')", True),
        ("py", "x = a and v.name", "dereferencing('v')", False),
        ("py", "x = v.name if a else 0", "dereferencing('v')", False),
        ("py", "v = g()\nv.run()", "dereferencing('v')", False),
        ("java", "if (v.ok()) { g(); }", "dereferencing('v')", True),
        ("java", "if (a) { v.run(); }", "dereferencing('v')", False),
        ("cs", "g(v?.Name);", "dereferencing('v')", False),
        ("cs", "g(v[0]);", "dereferencing('v')", True),
        ("py", "g(v=1)", "assigning('v')", False),
        ("py", "g(v.__class__)", "dereferencing('v')", False),
        ("go", "a, v = g()", "assigning('v')", True),
        ("java", "g(++v);", "assigning('v')", True),
        ("rs", "w.v = v == 1;", "assigning('v')", False),
    ],
)
def test_questions(suffix, body, question, answer):
    body = textwrap.indent(body, "    ")
    code = f"if c:\n{body}" if suffix == "py" else f"if (c) {{\n{body}\n}}"
    assert rendered(suffix, code, BODY, f"X is {question}") == str(answer)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("A | upper | negate", "`negate` needs a capture"),
        ("A | remove(B)", '"b" is not a capture inside "a"'),
        ("MATCH | put(A, 'x') | remove(A)", "two operations change the same code"),
    ],
)
def test_a_misused_operation_says_so(source, message):
    with pytest.raises(UsageError, match=f"bug: {message}"):
        rendered("py", "g(a, b)", "g($A, $B)", source)


@pytest.mark.parametrize(
    ("suffix", "code"), [("py", "if c:\n    # why\n    a()\n    b()"), ("go", "if c {\n\t// why\n\ta()\n\tb()\n}")]
)
def test_the_comment_on_a_blocks_first_statement_is_its_own(suffix, code):
    rule = {"kind": "expression_statement", "inside": {"stopBy": "end", "kind": "if_statement", "pattern": "$IF"}}
    assert rendered(suffix, code, rule, "MATCH is commented") == "True"
    assert "why" not in rendered(suffix, code, rule, "IF | remove(MATCH)")
