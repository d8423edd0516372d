"""Java, Rust and C#: which functions are sites, and what a variant may rename."""

import pytest

from canary.plant.dice import Dice
from canary.plant.language import language_of
from canary.plant.planting import Version
from canary.plant.renaming import choose_names, renamed
from canary.plant.source import SourceFile, parse_alone
from canary.plant.template import load_templates
from canary.plant.variables import Locals

CORE = {"null-check", "double-unlock", "swallowed-error", "off-by-one"}
OMISSIONS = {f"missing-{what}" for what in ("guard", "condition", "fallback", "step", "argument")}


def functions(path, code):
    return SourceFile(path, language_of(path), code).functions


def test_each_has_the_core_defects_that_it_can_have_and_the_omissions():
    templates = load_templates()
    for language, impossible in (("java", set()), ("csharp", set()), ("rust", {"double-unlock"})):
        defects = {template.defect for template in templates if language in template.language and template.narrow}
        assert (CORE | OMISSIONS) - defects == impossible


def test_rusts_inline_tests_are_not_sites_and_attributes_go_with_their_function():
    code = (
        "/// Doc.\n#[inline]\nfn real() {}\n\n#[tokio::test]\n#[ignore]\nasync fn alone() {}\n\n"
        "#[cfg(test)]\nmod tests {\n    fn helper() {}\n}\n\n#[cfg(not(test))]\nfn last() {}\n"
    )
    assert [it.text for it in functions("a.rs", code)] == [
        "/// Doc.\n#[inline]\nfn real() {}\n",
        "#[cfg(not(test))]\nfn last() {}\n",
    ]


def test_csharp_with_conditional_lines_or_no_body_is_not_a_site():
    code = "class A {\nvoid F() {\n#if DEBUG\nG();\n#endif\n}\nextern void H();\nint G() => 1;\n}\n"
    assert [it.name for it in functions("A.cs", code)] == ["G"]


@pytest.mark.parametrize(
    ("path", "code", "kept"),
    [
        (
            "A.java",
            "class A {\nint f(int size) {\nint count = a.count + count(size);\nreturn count;\n}\n}\n",
            ["a.count + count(size)"],
        ),
        (
            "A.cs",
            "class A {\nX F() {\nvar count = a.count;\nvar total = G(count: count);\nreturn new { total };\n}\n}\n",
            ["a.count;", "G(count: ", "{ total }"],
        ),
        (
            "a.rs",
            'fn f() {\nlet count = a.count;\nlet size = count;\nlet total = 1;\nprint!("{size}");\nS { total }\n}\n',
            ["a.count;", "let size", "let total"],
        ),
        ("A.cs", "class A {\nvoid F() {\nvar count = 1;\nvar evt = count;\nvar bindings = evt;\n}\n}\n", []),
    ],
)
def test_a_variant_renames_locals_and_nothing_that_shares_their_names(path, code, kept):
    (function,) = functions(path, code)
    context, root = parse_alone(function)
    version = Version(function.text, Locals(root, context.index("@"), function.file.language.syntax.variables))
    variants = {renamed(version, choose_names([version], Dice(b"").at(draw))) for draw in range(20)}
    assert any(" tally = " in text for text in variants)
    for text in variants:
        assert [part for part in kept if part not in text] == []
        assert " event " not in text and " params " not in text
