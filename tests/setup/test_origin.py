import pytest

from canary.cli.init.origin import git_source, hook_command
from tests.support.repo import write_files

GIT = {"vcs": "git", "commit_id": "abc123"}


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"url": "https://me:token@example.com/c.git", "vcs_info": GIT}, ("https://example.com/c.git", "abc123")),
        ({"url": "ssh://git@example.com/c.git", "vcs_info": GIT}, ("ssh://git@example.com/c.git", "abc123")),
        ({"url": "file:///c.whl", "archive_info": {}}, None),
        ({"url": "file:///no/such/clone", "dir_info": {}}, None),
        ({}, None),
    ],
)
def test_the_installer_s_record(record, expected):
    assert git_source(record) == expected


def test_a_clone_leads_to_its_origin_once_that_has_the_commit(repo):
    commit = repo.commit({"canary/hook/__init__.py": ""})
    repo.git("remote", "add", "origin", "git@example.com:team/canary.system.git")
    record = {"url": repo.root.as_uri(), "dir_info": {}}
    assert git_source(record) is None
    repo.git("update-ref", "refs/remotes/origin/main", commit)
    assert git_source(record) == ("git@example.com:team/canary.system.git", commit)


def test_the_bare_name_is_used_only_where_no_activation_is_needed(tmp_path, monkeypatch):
    write_files(tmp_path, {"bin/canary": ""})
    (tmp_path / "bin/canary").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    assert hook_command() == "canary hook"
    write_files(tmp_path, {"pyvenv.cfg": ""})
    assert hook_command().endswith(" -P -m canary hook")
