import pytest

from tests.hook.team import Team, scripted_model, write_marked_set


@pytest.fixture(scope="session")
def marked_set(tmp_path_factory):
    folder = tmp_path_factory.mktemp("set")
    write_marked_set(folder)
    return folder


@pytest.fixture
def new_team(tmp_path, endpoint, marked_set, monkeypatch):
    """Makes a team that has committed its reviewer, but pushed nothing."""
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path / "pre-commit"))
    endpoint.reply = scripted_model
    return lambda *options: Team.create(tmp_path, endpoint, marked_set, *options)


@pytest.fixture
def team(new_team):
    """A team whose reviewer is on the remote, and whose hook runs under pre-commit."""
    return new_team().publish().use_pre_commit()


@pytest.fixture
def bare_team(new_team):
    """The same with no hook installed."""
    return new_team().publish()
