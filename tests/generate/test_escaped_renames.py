"""Code that was right when it was written, until something that it names was renamed or moved."""

import pytest

from tests.generate.test_escaped import escaped

MODEL = "class Mail:\n    %s = Column(int)\n"
QUERY = "def mails(uid):\n    return select(Mail).where('%s=?', uid)\n"
VIEW = "def shelf(user):\n    return render(user, '%s')\n"


@pytest.mark.parametrize(
    ("then", "later", "with_the_fix", "is_kept"),
    [
        ("OwnerId", "Uid", "Uid", False),
        ("OwnerId", "OwnerId", "Uid", False),
        ("Uid", "Uid", "Uid", True),
        ("OwnerId", "Sender", "Sender", True),
    ],
)
def test_a_fix_that_follows_a_new_name(repo, then, later, with_the_fix, is_kept):
    repo.commit({"model.py": MODEL % then})
    repo.commit({"query.py": QUERY % "owner_id"})
    repo.commit({"model.py": MODEL % later})
    repo.commit({"query.py": QUERY % "uid", "model.py": MODEL % with_the_fix}, "Fix the query")
    assert len(escaped(repo)) == is_kept


@pytest.mark.parametrize(("then", "is_kept"), [("pages/shelf.html", False), ("pages/user/shelf.html", True)])
def test_a_fix_that_follows_a_moved_file(repo, then, is_kept):
    repo.commit({then: "<p>Books</p>\n"})
    repo.commit({"views.py": VIEW % "shelf.html"})
    (repo.root / then).unlink()
    repo.commit({"pages/user/shelf.html": "<p>Books</p>\n"})
    repo.commit({"views.py": VIEW % "user/shelf.html"}, "Fix the path")
    assert len(escaped(repo)) == is_kept
