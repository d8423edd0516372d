import os
import socket
import sys
from pathlib import Path

import pytest

from tests.support.repo import Repo
from tests.workflow.models import Model

_KEPT = ("GIT_CONFIG_", "XDG_CONFIG_HOME", "LANG", "PYTHONPATH", "PYTEST_")
_PROGRAMS = os.environ.get("CANARY_TEST_PROGRAMS")


@pytest.fixture(autouse=True)
def scrubbed(isolated, tmp_path_factory, monkeypatch):
    """No key, setting or home of the machine's, and a proxy that refuses whatever is not for loopback."""
    for name in [name for name in os.environ if not name.startswith(_KEPT)]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("PATH", os.pathsep.join([str(Path(sys.executable).parent), os.defpath]))
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("HTTPS_PROXY", "https_proxy"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        yield


@pytest.fixture
def needs(scrubbed, monkeypatch):
    """Real programs come from the folder that CANARY_TEST_PROGRAMS names, and never from the machine's PATH."""

    def need(*names):
        if missing := [name for name in names if not (_PROGRAMS and Path(_PROGRAMS, name).exists())]:
            pytest.skip(f"put {' and '.join(missing)} in the folder that CANARY_TEST_PROGRAMS names to run this")
        monkeypatch.setenv("PATH", f"{_PROGRAMS}{os.pathsep}{os.environ['PATH']}")

    return need


@pytest.fixture
def team(repo, tmp_path, monkeypatch):
    monkeypatch.chdir(repo.root)
    repo.git("remote", "add", "origin", Repo.create(tmp_path / "remote.git", "--bare").root)
    return repo


@pytest.fixture
def model(scrubbed, monkeypatch):
    with Model() as server:
        monkeypatch.setenv("ANTHROPIC_BASE_URL", server.address)
        monkeypatch.setenv("GOOGLE_GEMINI_BASE_URL", server.address)
        monkeypatch.setenv("OPENAI_BASE_URL", server.url)
        monkeypatch.setenv("REVIEW_KEY", "made-up-0123456789")
        yield server
