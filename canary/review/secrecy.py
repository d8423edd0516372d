"""Reading keys from the environment, and keeping them out of everything that we show or store."""

import json
import os
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from urllib.parse import quote

from canary.model.answer import Finding, Review
from canary.model.diff import Change, parse_patch
from canary.review.reviewer import ReviewerRejected

_SHORTEST_REAL_KEY = 8
_LONGEST_CAUSE = 400  # characters


def read_secret(variable: str) -> str:
    # A key that was read from a file often ends in a newline.
    value = os.environ.get(variable, "").strip()
    if not value:
        raise ReviewerRejected(f"{variable} is not set, and the reviewer's key is read from it. Export it.")
    if not (value.isascii() and value.isprintable()):
        raise ReviewerRejected(f"{variable} holds a character that cannot go in a header. Export the bare key.")
    return value


class Secrets:
    def __init__(self, values: Iterable[str]) -> None:
        bare = {part for value in values for part in (value.strip(), value.strip().rpartition(" ")[2]) if part}
        escaped = {json.dumps(value)[1:-1] for value in bare}
        forms = {*bare, *escaped, *(form.replace("/", "\\/") for form in escaped), *(quote(v, safe="") for v in bare)}
        self._forms = sorted(forms, key=len, reverse=True)

    def hide(self, reply: str) -> str:
        """Local servers take stand-in keys such as "x", and hiding those would wreck the reply."""
        for form in self._forms:
            if len(form) >= _SHORTEST_REAL_KEY:
                reply = reply.replace(form, "***")
        return reply

    def hide_in(self, review: Review, change: Change) -> Review:
        """For a review that was read from the reply as it came. The change's files and functions keep their names."""
        paths = {file.path for file in parse_patch(change.diff)}

        @cache
        def hidden(name: str) -> str:
            # A key with a dash in it is read as several names.
            is_piece = len(name) >= _SHORTEST_REAL_KEY and any(name in form for form in self._forms)
            return "***" if is_piece else self.hide(name)

        @cache
        def function(name: str) -> str:
            if hidden(name) == name:
                return name
            last = name.rpartition(".")[2]
            defined = re.compile(rf"(?<![\w$]){re.escape(last)}(?: ?[(<\[]| ?[:=] ?(?:async|function|\(|\w+ =>))")
            return last if any(map(defined.search, (change.diff, *change.base.values()))) else hidden(name)

        def safe(finding: Finding) -> Finding:
            path = finding.path if finding.path is None or finding.path in paths else hidden(finding.path)
            name = finding.function and function(finding.function)
            same = (path, name) == (finding.path, finding.function)
            return finding if same else replace(finding, path=path, function=name)

        return replace(review, text=self.hide(review.text), findings=tuple(map(safe, review.findings)))

    def cause(self, complaint: str) -> str:
        """A server's or a program's complaint, on one short line."""
        complaint = self.hide(complaint)
        for form in self._forms:
            complaint = re.sub(rf"(?<!\w){re.escape(form)}(?!\w)", "***", complaint)
        line = " ".join(complaint.encode(errors="replace").decode().split())
        return line if len(line) <= _LONGEST_CAUSE else f"{line[:_LONGEST_CAUSE]}..."
