import re

from tests.support.repo import write_files


def test_the_demo_tells_its_story_and_leaves_nothing_behind(repo, tmp_path):
    """The user's config, git settings and secret have no say in it."""
    repo.commit({"canary.toml": "not TOML"})
    write_files(tmp_path, {"gitconfig": "[core]\nhooksPath = /nowhere\n[commit]\ngpgSign = true\n"})
    (tmp_path / "scratch").mkdir()
    variables = {"GIT_CONFIG_GLOBAL": tmp_path / "gitconfig", "TMPDIR": tmp_path / "scratch", "CANARY_SECRET": "x"}
    ran = repo.canary("demo", env=variables)

    assert ran.returncode == 0, ran.stdout + ran.stderr
    story = r"stand-ins.*PASS.*landed.*FAIL  review.j2 made the reviewer worse.*hard: bundled[ /\d]+lost.*was blocked"
    story += r".*DONE  model:stand-in-medium is the cheapest"
    assert re.search(story, ran.stdout, re.DOTALL)
    assert "floor" not in ran.stdout
    assert max(map(len, ran.stdout.splitlines())) <= 80
    assert not (repo.root / ".git/canary").exists()
    assert not list((tmp_path / "scratch").iterdir())
