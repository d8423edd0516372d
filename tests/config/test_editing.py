import tomllib

import pytest

from canary.config.editing import set_keys
from canary.system.errors import UsageError

VALUES = {"generation": 2, "rev": "abc"}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            "# Ours\n[cases]\ngeneration   = 1  # bump me\n\n[gate]\nstrict = true\n",
            '# Ours\n[cases]\ngeneration   = 2  # bump me\nrev = "abc"\n\n[gate]\nstrict = true\n',
        ),
        ("\ufeff[cases]\r\ngeneration = 1\r\n", '\ufeff[cases]\r\ngeneration = 2\r\nrev = "abc"\r\n'),
        ("[cases]\ngeneration = 1", '[cases]\ngeneration = 2\nrev = "abc"\n'),
        ("[gate]\r\nstrict = true\r\n", '[gate]\r\nstrict = true\r\n\r\n[cases]\r\ngeneration = 2\r\nrev = "abc"\r\n'),
    ],
)
def test_only_the_keys_change(tmp_path, before, after):
    file = tmp_path / "canary.toml"
    file.write_bytes(before.encode())
    set_keys(file, "cases", VALUES)
    assert file.read_bytes() == after.encode()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("canary.toml", 'cases = { rotate = "never" }\n[gate]\nstrict = true\n'),
        ("canary.toml", 'cases.rotate = "never"\ncases.pairs = 30\n[gate]\nstrict = true\n'),
        ("canary.toml", "[gate]\r\nstrict = true\n[cases]\n# nothing yet"),
        ("pyproject.toml", '[tool.canary.reviewer]\nbuiltin = "rules"\n[tool.ruff]\nfix = true\n'),
        ("pyproject.toml", "[tool.canary.gate]\nstrict = true\n[project]\nx = 1\n[tool.canary.cases]\npairs = 30\n"),
        ("pyproject.toml", "[tool.canary.gate]\nstrict = true\n[project]\nx = 1\n[tool.canary.reviewer]\nx = 1\n"),
        ("pyproject.toml", '[tool.canary]\nreviewer.builtin = "rules"\ncases.pairs = 30\n'),
        ("pyproject.toml", '[tool]\ncanary = { reviewer = { builtin = "rules" } }\n'),
    ],
)
def test_every_way_to_spell_a_table(tmp_path, name, text):
    expected = tomllib.loads(text)
    (expected["tool"]["canary"] if name == "pyproject.toml" else expected).setdefault("cases", {}).update(VALUES)
    (tmp_path / name).write_bytes(text.encode())
    set_keys(tmp_path / name, "cases", VALUES)
    assert tomllib.loads((tmp_path / name).read_text()) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[tool.canary\n", "not valid TOML"),
        ('[tool]\ncanary.reviewer.builtin = "rules"\nother.x = 1\n', r'rev = "abc" under \[tool.canary.cases\]'),
    ],
)
def test_a_file_that_cannot_be_edited_is_left_alone(tmp_path, text, message):
    file = tmp_path / "pyproject.toml"
    file.write_text(text)
    with pytest.raises(UsageError, match=message):
        set_keys(file, "cases", VALUES)
    assert file.read_text() == text
