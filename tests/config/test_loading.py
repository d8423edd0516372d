from pathlib import Path

import pytest

from canary.config.loading import working_config
from canary.system.errors import UsageError
from canary.system.validation import Strict, validate

PLAIN = '[reviewer]\nbuiltin = "rules"\n\n[gate]\nmin_recall = 0.5\n'


def load(content, name="canary.toml"):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return working_config(None)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[gate]\nmin_recal = 0.9", 'gate.min_recal is not a known key. Did you mean "min_recall"?'),
        ("[gate]\nMin-Recall = 0.9", 'gate.Min-Recall is not a known key. Did you mean "min_recall"?'),
        ("[reviwer]", 'reviwer is not a known key. Did you mean "reviewer"?'),
        ("[cases]\nmin_recall = 0.9", "cases.min_recall is not a known key. It belongs under [gate]."),
        ("[cases]\nmin_recal = 0.9", 'cases.min_recal is not a known key. Did you mean "min_recall", under [gate]?'),
        ('model = "m"', "model is not a known key. It belongs under [reviewer]."),
        ("[reviewer.gate]", "reviewer.gate is not a known key. It belongs at the top level."),
        ("zzz = 1", "zzz is not a known key. Remove it. The keys here are reviewer, cases, gate, accepted, prices."),
        ('[reviewer]\napi_key = "sk-1"', 'reviewer.api_key is not a known key. Did you mean "api_key_env"?'),
        ("[reviewer]\nmodel = 4", "reviewer.model: Write a string, or { file = ..., key = ... }."),
        ('[reviewer]\nmodel = { file = "a.yaml" }', "reviewer.model.key is missing. Add it."),
        (
            '[reviewer]\nmodel = { file = "a.yaml", key = "k", fil = 1 }',
            'reviewer.model.fil is not a known key. Did you mean "file"?',
        ),
        ('[reviewer]\nwatch = "prompts/**"', "reviewer.watch should be a list, in [brackets]."),
        ('[cases]\ndefects = ["null-check", 2]', "cases.defects[1] should be text in quotes."),
        ("[gate]\nmin_recall = true", "gate.min_recall should be a number, not true or false."),
        ("[cases]\ngeneration = false", "cases.generation should be a number, not true or false."),
        ("[gate]\nmin_recall = 90", "gate.min_recall should be less than or equal to 1."),
        ("[gate]\nmin_recall = nan", "gate.min_recall should be a finite number."),
        ('[gate]\nmin_recall = "90%"', "gate.min_recall should be a number."),
        ("[cases]\npairs = 2.5", "cases.pairs should be a whole number."),
        (
            '[gate]\non_inconclusive = "Block"',
            'gate.on_inconclusive should be "warn" or "block". Did you mean "block"?',
        ),
        ("gate = 1", "gate should be a table of keys."),
    ],
)
def test_an_error_names_the_file_the_key_and_the_fix(text, message):
    with pytest.raises(UsageError) as error:
        load(text)
    assert str(error.value) == f"canary.toml: {message}"


def test_every_fault_is_reported_at_once():
    with pytest.raises(UsageError) as error:
        load("[cases]\npears = 3\n[gate]\nstrikt = true\n")
    assert [line.split()[1] for line in str(error.value).splitlines()] == ["cases.pears", "gate.strikt"]


def test_keys_in_pyproject_are_named_in_full():
    with pytest.raises(UsageError, match=r"pyproject.toml: tool.canary.strict .* under \[tool.canary.gate\]"):
        load("[tool.canary]\nstrict = true\n", "pyproject.toml")


@pytest.mark.parametrize("text", [PLAIN, "\ufeff" + PLAIN, PLAIN.replace("\n", "\r\n"), PLAIN.rstrip()])
def test_files_as_editors_save_them(text):
    assert load(text).gate.min_recall == 0.5


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PLAIN.encode("utf-16"), "Save the file as UTF-8"),
        ("[gate]\nagainst = main", "not valid TOML.*line 2"),
        ("[gate]\nstrict =\u00a0true", "Retype the no-break space"),
        ("[gate]\nagainst = \u201cv1\u201d", "Retype the left double quotation mark"),
    ],
)
def test_unreadable_files(content, message):
    with pytest.raises(UsageError, match=f"canary.toml: .*{message}"):
        load(content)


def test_canary_toml_outranks_pyproject():
    assert load("[tool.canary.gate]\nmin_recall = 0.7\n", "pyproject.toml").gate.min_recall == 0.7
    assert load(PLAIN).gate.min_recall == 0.5


@pytest.mark.parametrize("text", ["[project]\nname = 'x'\n", "tool = 3\n"])
def test_a_pyproject_without_our_table_is_no_config(text):
    assert not load(text, "pyproject.toml").exists


class Inner(Strict):
    size: int


class Outer(Strict):
    either: str | Inner


@pytest.mark.parametrize(
    ("value", "message"),
    [(4, "either should be text in quotes or a table of keys."), ({}, "either.size is missing. Add it.")],
)
def test_a_union_gives_one_error(value, message):
    with pytest.raises(UsageError) as error:
        validate(Outer, {"either": value}, "file")
    assert str(error.value) == f"file: {message}"
