import pytest

from tests.runner.scenes import Scene


@pytest.fixture
def scene(repo, endpoint, monkeypatch):
    monkeypatch.chdir(repo.root)
    return Scene(repo, endpoint)
