"""The one path matcher: which file of a diff a path means, as a reviewer or a user wrote it."""

import posixpath
from collections.abc import Collection
from unicodedata import normalize


def meant_by(written: str, paths: Collection[str]) -> list[str]:
    """The files that fit best. More than one means that the path is ambiguous."""
    # macOS types an accent as a character of its own.
    spelled = {normalize("NFC", path): path for path in paths}
    name = posixpath.normpath(normalize("NFC", written).strip().strip("`'\"").replace("\\", "/"))
    bare = name[2:] if name.startswith(("a/", "b/")) else name
    if exact := [spelled[each] for each in (name, bare) if each in spelled]:
        return exact[:1]
    if below := [each for each in spelled if name.endswith(f"/{each}")]:
        return [spelled[max(below, key=len)]]
    return [path for each, path in spelled.items() if each.endswith(f"/{bare}")]
