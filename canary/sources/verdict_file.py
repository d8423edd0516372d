"""The answer to a pinned case, as its author wrote it in `verdict.yaml`."""

import difflib
import re
from typing import Any

from pydantic import AliasChoices, Field, field_validator, model_validator

from canary.model.answer import Severity
from canary.model.case import Expected
from canary.system.errors import UsageError
from canary.system.validation import Strict, parse_yaml, validate

_SYNONYMS = {"flag": "bug", "pass": "clean", "critical": "high"}
_LINES = re.compile(r"(?:(?P<path>.+?)\s*[:#]\s*)?L?(?P<start_line>\d+)(?:\s*-\s*L?(?P<end_line>\d+))?")
_FUNCTION = re.compile(r"(?:(?P<path>.+?)\s*::?\s*)?(?:[\w$]+\.)*(?P<function>[\w$]+)\(\)|(?P<bare>[\w$]+)")

_KEYS = ("verdict", "expected", "severity_at_least", "location", "defect", "explanation", "pair", "surroundings")
_MISPLACED = dict.fromkeys(("file", "path", "line", "lines", "start_line", "end_line", "function"), "location")
_MISPLACED |= dict.fromkeys(("severity", "min_severity"), "severity_at_least")


class Place(Strict):
    """As much of a location as was given."""

    path: str | None = None
    start_line: int | None = Field(None, ge=1, validation_alias=AliasChoices("start_line", "line"))
    end_line: int | None = None
    function: str | None = None

    @model_validator(mode="before")
    @classmethod
    def _from_text(cls, written: Any) -> Any:
        if isinstance(written, dict):
            return written
        found = _LINES.fullmatch(str(written).strip()) or _FUNCTION.fullmatch(str(written).strip())
        if found is None:
            raise ValueError(f'"{written}" names no line or function. Write "src/pool.py:41" or "checkout()".')
        return {name.replace("bare", "function"): part for name, part in found.groupdict().items() if part}

    @model_validator(mode="after")
    def _complete(self) -> "Place":
        if self.start_line is None and (self.function is None or self.end_line is not None):
            raise ValueError("it has no start_line. Add one, or give the function alone.")
        if self.start_line and self.end_line is not None and self.end_line < self.start_line:
            raise ValueError("it ends before it starts. Put the lower line first.")
        return self


class VerdictFile(Strict):
    verdict: Expected = Field(validation_alias=AliasChoices("verdict", "expected"))
    severity_at_least: Severity | None = None
    location: Place | None = None
    defect: str = "pinned"
    explanation: str | None = None
    pair: str | None = Field(None, coerce_numbers_to_str=True)
    surroundings: str | None = Field(None, coerce_numbers_to_str=True)

    @field_validator("verdict", mode="before")
    @classmethod
    def _known_verdict(cls, written: Any) -> Any:
        if (word := _plain(written)) not in ("bug", "clean"):
            raise ValueError(f'"{written}" is not a verdict. Write flag or pass (or bug or clean).')
        return word

    @field_validator("severity_at_least", mode="before")
    @classmethod
    def _known_severity(cls, written: Any) -> Any:
        return None if _plain(written) == "none" else _plain(written)


def _plain(written: object) -> str:
    word = str(written).strip().lower()
    return _SYNONYMS.get(word, word)


def parse_verdict(text: str, name: str) -> VerdictFile:
    """Teams keep their own notes in these files, so an unknown key is passed over unless it looks like one of ours."""
    written = parse_yaml(text, name)
    if not isinstance(written, dict):
        raise UsageError(f'{name}: it holds no keys. Write "verdict: flag" or "verdict: pass", space included.')
    for key in (str(key) for key in written if key not in _KEYS):
        if meant := _MISPLACED.get(key.lower()) or "".join(difflib.get_close_matches(key.lower(), _KEYS, 1, 0.8)):
            raise UsageError(f'{name}: {key} is not a known key. Did you mean "{meant}"?')
    if "verdict" in written and "expected" in written:
        raise UsageError(f"{name}: verdict and expected mean the same. Keep one.")
    return validate(VerdictFile, {key: written[key] for key in _KEYS if written.get(key) is not None}, name)
