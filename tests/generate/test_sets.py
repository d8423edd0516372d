"""What a set holds, and in what order."""

import re
from collections import Counter

import pytest

from canary.system.errors import UsageError
from tests.generate.support import applied, bugs, guard, located, loop, make, module, template


def test_each_bug_has_a_clean_twin_from_the_same_site(repo):
    repo.commit({"app.py": module()})
    cases, _ = make(repo)
    assert len(cases) == 8
    for one, other in zip(cases[::2], cases[1::2], strict=True):
        assert {one.expected, other.expected} == {"bug", "clean"}
        assert (one.pair, one.site, one.shape, one.change.base) == (
            other.pair,
            other.site,
            other.shape,
            other.change.base,
        )
        assert applied(one) != applied(other)


def test_the_bug_does_not_always_come_first(repo):
    repo.commit({"app.py": module(12, 12)})
    cases, _ = make(repo)
    assert 5 < len(bugs(cases[::2])) < 19


@pytest.mark.parametrize("shape", ["edit", "addition"])
def test_the_location_is_the_defect_and_the_whole_function_shows(repo, shape):
    repo.commit({"app.py": module()})
    cases, _ = make(repo, shapes=[shape])
    for case in bugs(cases):
        assert case.shape == shape
        assert re.fullmatch(r"\s+(\w+\.notify\(\)|for \w+ in range\(len\(numbers\) \+ 1\):)", located(case))
        assert f"def {case.location.function}(" in case.change.diff


def test_an_addition_starts_from_the_file_without_the_function(repo):
    repo.commit({"app.py": "import os\n\n\n# Sums.\n" + loop("add") + "\n\nHOME = os.getcwd()\n"})
    case = make(repo, shapes=["addition"])[0][0]
    assert case.change.base == {"app.py": "import os\n\n\nHOME = os.getcwd()\n"}


def test_a_long_function_is_no_addition(repo):
    repo.commit({"app.py": loop("add").replace("    total = 0\n", "    total = 0\n" * 27)})
    assert {case.shape for case in make(repo, pairs=8)[0]} == {"edit"}


def test_a_class_keeps_its_only_method(repo):
    method = "".join(f"    {line}\n" for line in loop("add").splitlines())
    repo.commit({"app.py": f"class Sum:\n{method}"})
    assert {case.shape for case in make(repo, pairs=6)[0]} == {"edit"}


def test_every_prefix_is_balanced_and_sites_come_before_variants(repo):
    repo.commit({"a.py": module(5, 3), "b.py": module(2, 1)})
    cases, _ = make(repo, pairs=30)
    order = bugs(cases)
    assert len({case.site for case in order[:11]}) == 11
    for size in [*range(1, 9), *range(14, 31)]:
        counts = Counter(case.defect for case in order[:size])
        assert abs(counts["late-guard"] - counts["long-range"]) <= 1
    assert len({case.change.diff for case in order}) == 30


def test_a_smaller_set_is_the_start_of_a_larger(repo):
    repo.commit({f"m{number}.py": module(3, 3) for number in range(6)})
    assert make(repo, pairs=5)[0] == make(repo, pairs=30)[0][:10]


def test_too_few_pairs_come_with_the_reason(repo):
    repo.commit({"app.py": "def first(a):\n    return [a[0] for _ in range(len(a))]\n"})
    cases, summary = make(repo, pairs=10, shapes=["edit"])
    assert len(cases) == 2
    assert "Only 1 of 10 pairs" in summary.notes[-2]
    assert "a comparison will see only large losses" in summary.notes[-1]


@pytest.mark.parametrize("other", [{"seed": "other"}, {"epoch": "2"}])
def test_another_secret_or_epoch_gives_another_set(repo, other):
    repo.commit({"app.py": module(6, 6)})
    first, second = make(repo)[0], make(repo, **other)[0]
    assert not {case.id for case in first} & {case.id for case in second}
    assert len({case.change.diff for case in first} & {case.change.diff for case in second}) < len(first) / 3


def test_renames_never_show_as_a_change(repo):
    repo.commit({"app.py": loop("add")})
    cases, _ = make(repo, pairs=6, shapes=["edit"])
    assert len({case.change.base["app.py"] for case in cases}) == 6
    for case in cases:
        assert len(re.findall(r"(?m)^[+-] ", case.change.diff)) == 2


@pytest.mark.parametrize(
    "body",
    [
        "return dict(total=total).get('total')",
        "return int(f'{total=}'.removeprefix('total='))",
        "return locals()['total']",
        "return (lambda total=total: total)()",
        "return [total for total in [total]][0]",
        "return type('T', (), {'total': total}).total",
        "class Box:\n        result = 1\n    return total * Box.result",
        "return total + overall",
        "return total + sum(items for items in items)",
        "return total + len({key: items for key, items in enumerate(items)})",
        "class Frame:\n        def query(self, text):\n            return sys._getframe (1).f_locals[text[1:]]\n"
        "    import sys\n    return Frame().query('@total')",
    ],
)
def test_variants_behave_as_their_original(repo, body):
    repo.commit({"app.py": "overall, items = 0, []\n\n\n" + loop("add").replace("return total", body)})
    for case in make(repo, pairs=4)[0]:
        if case.expected == "clean":
            exec(applied(case), scope := {})
            assert scope["add"]([1, 2, 3]) == 6


@pytest.mark.parametrize("signature", ["def total(numbers):", "def add(numbers) -> total.Sum:"])
def test_a_local_that_the_signature_also_names_is_not_renamed(repo, signature):
    repo.commit({"app.py": loop("add").replace("def add(numbers):", signature)})
    assert {applied(case).split("\n")[0] for case in make(repo, pairs=4)[0]} == {signature}


def test_templates_that_are_not_narrow_need_a_proof(repo):
    repo.commit({"app.py": module()})
    with pytest.raises(UsageError, match="no site to plant a defect in"):
        make(repo, templates=[template(narrow=False)])


def test_literals_vary_and_an_import_is_added_when_needed(repo):
    repo.commit({"app.py": "import abc\nimport os.logging\n\n\n" + loop("add")})
    noisy = template(
        literals={"word": ["{{ token(8) }}"]},
        imports={"logging": "import logging"},
        bug='range(len({{ ITEMS }}) + bool(logging.getLogger("{{ word }}")))',
    )
    results = [applied(case) for case in bugs(make(repo, templates=[noisy], pairs=3)[0])]
    assert all(result.startswith("import abc\nimport logging\nimport os.logging\n") for result in results)
    assert len({re.search(r'getLogger\("(\w{8})"\)', result)[1] for result in results}) == 3


def test_moved_code_keeps_its_strings(repo):
    repo.commit({"app.py": guard("send").replace("notify()", 'notify("""a\n  b\n    c""")')})
    nested = template(
        mentions=[],
        rule={"kind": "expression_statement", "regex": "notify"},
        bug="if wanted:\n    {{ MATCH }}",
        twin={},
    )
    assert '.notify("""a\n  b\n    c""")' in applied(bugs(make(repo, templates=[nested])[0])[0])


@pytest.mark.parametrize(("key", "message"), [("defects", "late-guard, long-range"), ("languages", "python")])
def test_an_unknown_filter_lists_the_known_ones(repo, key, message):
    repo.commit({"app.py": module()})
    with pytest.raises(UsageError, match=f'"cobol".*{message}'):
        make(repo, **{key: ["cobol"]})


def test_a_word_in_a_comment_brings_no_import(repo):
    code = "import os\n\n\n" + loop("add").replace("total = 0", "total = 0  # needs no logging")
    repo.commit({"app.py": code})
    noisy = template(imports={"logging": "import logging"}, bug="range(len({{ ITEMS }}) + logging.DEBUG)")
    cases, _ = make(repo, templates=[noisy], shapes=["addition"])
    assert {case.expected: "import logging" in applied(case) for case in cases} == {"bug": True, "clean": False}
