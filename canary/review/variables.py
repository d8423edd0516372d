"""What a prompt can show of a change."""

import posixpath
from collections.abc import Iterator

from canary.model.diff import Change, FilePatch, apply_patch, parse_patch


class _Files(dict[str, str]):
    """Texts by path. A prompt can loop over it, or print it whole."""

    def __str__(self) -> str:
        return "\n".join(f"## File: {path}\n\n{text}" for path, text in self.items())


def change_variables(change: Change) -> dict[str, object]:
    files = parse_patch(change.diff)
    return {
        "diff": change.diff,
        "numbered_diff": "".join(row for file in files for row in _numbered(file)),
        "files": _Files(apply_patch(files, change.base)),
        "title": neutral_title(files),
    }


def neutral_title(files: list[FilePatch]) -> str:
    """The same for a case and its twin."""
    return f"Update {posixpath.basename(files[0].path)}" if len(files) == 1 else f"Update {len(files)} files"


def _numbered(file: FilePatch) -> Iterator[str]:
    yield f"--- {f'a/{file.old_path}' if file.old_path else '/dev/null'}\n"
    yield f"+++ {f'b/{file.new_path}' if file.new_path else '/dev/null'}\n"
    for hunk in file.hunks:
        yield f"@@ {hunk.heading}".rstrip() + "\n"
        for line in hunk.lines:
            yield f"{'' if line.sign == '-' else line.number:>5} {line.sign}{line.text}".removesuffix("\n") + "\n"
