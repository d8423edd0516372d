"""Expand `{{include: name}}` in pages that visitors edit."""

import re
from pathlib import Path

INCLUDE = re.compile(r"\{\{include: ([\w./-]{1,120})\}\}")
PLACEHOLDER = "[missing snippet]"


class Snippets:
    def __init__(self, directory):
        self._directory = Path(directory).resolve()

    def expand(self, page_text):
        return INCLUDE.sub(lambda found: self._load(found[1]), page_text)

    def _load(self, reference):
        snippet_path = (self._directory / reference).resolve()
        if not snippet_path.is_relative_to(self._directory):
            return PLACEHOLDER
        if not snippet_path.is_file():
            return PLACEHOLDER
        snippet_text = snippet_path.read_text(encoding="utf-8")
        return snippet_text.strip()
