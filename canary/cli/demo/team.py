"""A scratch repository whose reviewer is a rules file, with a remote and the real hook."""

from pathlib import Path
from typing import Any

import yaml

from canary.cli.init.installing import write_hook_script
from canary.cli.init.origin import own_hook_command
from canary.system.git import Repository

RULES_FILE = "rules.yaml"
Rule = dict[str, Any]


class Team:
    def __init__(self, scratch: Path, rules: list[Rule], cases: Path) -> None:
        remote = Repository.create(scratch / "remote.git", "--bare")
        self.repository = Repository.create(scratch / "team")
        self.repository.run("remote", "add", "origin", str(remote.root))
        config = f'[reviewer]\nbuiltin = "rules"\nrules = "{RULES_FILE}"\n[cases]\ndir = "../{cases.name}"\n'
        (self.repository.root / "canary.toml").write_text(config, encoding="utf-8")
        self.push(rules, "Review with lint rules")
        write_hook_script(self.repository.common_dir / "hooks" / "pre-push", own_hook_command())

    def push(self, rules: list[Rule], message: str) -> tuple[bool, str]:
        """Commit the rules and push. Gives whether the remote now has them, and what the hook said."""
        (self.repository.root / RULES_FILE).write_text(yaml.safe_dump(rules, sort_keys=False), encoding="utf-8")
        self.repository.run("add", "--all")
        self.repository.run("commit", "--quiet", "--message", message)
        _, output, errors = self.repository.attempt("push", "--quiet", "origin", "main")
        landed = self.repository.commit_id("origin/main") == self.repository.commit_id("HEAD")
        return landed, output.decode(errors="replace") + errors
