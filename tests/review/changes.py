"""Changes made by real git."""

from canary.model.diff import Change


def change_of(repo, before, after, surroundings=None):
    """The change from one set of files to another. None deletes."""
    repo.commit(before)
    repo.commit(after)
    repo.git("diff", "HEAD~", "HEAD", "--output=../change.diff")
    diff = (repo.root.parent / "change.diff").read_bytes().decode()
    return Change(diff, {path: text for path, text in before.items() if path in after}, surroundings)
