import os

import pytest

from tests.support.endpoint import Endpoint
from tests.support.repo import Repo

_AMBIENT = ("CANARY_", "GIT_", "EVAL_", "MODEL_", "OPENAI_", "PRE_COMMIT", "XDG_", "FORCE_COLOR", "COLUMNS")


@pytest.fixture(autouse=True)
def isolated(tmp_path_factory, monkeypatch):
    """Keep every test away from the developer's own repository, git config, keys and state."""
    home = tmp_path_factory.mktemp("home")
    for name in [name for name in os.environ if name.startswith(_AMBIENT)]:
        monkeypatch.delenv(name)
    (home / "gitconfig").write_text("[user]\nname = dev\nemail = dev@example.com\n[init]\ndefaultBranch = main\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(home / "gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home))
    monkeypatch.chdir(tmp_path_factory.mktemp("cwd"))


@pytest.fixture
def repo(tmp_path):
    return Repo.create(tmp_path / "repo")


@pytest.fixture
def endpoint():
    with Endpoint() as server:
        yield server
