"""The variables that a command reviewer inherits."""

import os
import sys
from pathlib import Path

from canary.system.git import child_environment

_POINTS_HOME = ("OLDPWD", "PRE_COMMIT")
_HOOK_MANAGERS_MARKS = (".install_state_v2", ".prek-hook.json")


def users_environment() -> dict[str, str]:
    """The same from a hook as from the user's shell, less what would lead a program to the answers."""
    environment = {name: value for name, value in child_environment().items() if not name.startswith(_POINTS_HOME)}
    # pre-commit and prek activate our own virtual environment, whose `python` lacks the user's packages.
    if any(Path(sys.prefix, mark).exists() for mark in _HOOK_MANAGERS_MARKS):
        ours = Path(sys.prefix, "bin").resolve()
        environment["PATH"] = os.pathsep.join(each for each in os.get_exec_path() if Path(each).resolve() != ours)
        environment.pop("VIRTUAL_ENV", None)
    return environment
