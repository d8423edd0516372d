"""Where the shipped templates and fixtures are: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

from canary.system.tree import FolderTree, PartialTree, Tree

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
FIXTURES = _ROOT / "fixtures-repo"
PROOFS = FIXTURES / "proofs"
CHANGES = FIXTURES / "changes"

SOURCE = "bundled"
"""What a case from the fixtures has in place of a commit id."""


def fixtures_tree() -> Tree:
    """The projects alone: the other folders hold answers."""
    return PartialTree(FolderTree(FIXTURES), [PROOFS.name, CHANGES.name])


def proof_files() -> list[Path]:
    return sorted(PROOFS.glob("*.json"))
