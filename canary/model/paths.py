"""The one path matcher: which file of a diff a path means, as a reviewer or a user wrote it."""

import posixpath
from collections.abc import Collection


def meant_by(written: str, paths: Collection[str]) -> list[str]:
    """The files that fit best. More than one means that the path is ambiguous."""
    name = posixpath.normpath(written.strip().strip("`'\"").replace("\\", "/"))
    bare = name[2:] if name.startswith(("a/", "b/")) else name
    if exact := [each for each in (name, bare) if each in paths]:
        return exact[:1]
    if below := [path for path in paths if name.endswith(f"/{path}")]:
        return [max(below, key=len)]
    return [path for path in paths if path.endswith(f"/{bare}")]
