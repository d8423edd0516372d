"""The project as a newcomer gets it: the README's first command, and a wheel."""

import json
import os
import re
import shutil
import sys

from tests.support.repo import PROJECT, run

README = (PROJECT / "README.md").read_text()
NOT_SHIPPED = shutil.ignore_patterns(".*_cache", ".git", ".venv", "__pycache__", "node_modules")


def test_the_readmes_first_command_installs_a_wheel_that_works_outside_the_checkout(tmp_path, endpoint):
    """This needs a package index."""
    clone = shutil.copytree(PROJECT, tmp_path / "clone", ignore=NOT_SHIPPED)
    base_python = {"PATH": f"{sys.base_prefix}/bin{os.pathsep}{os.environ['PATH']}"}
    demo = run("sh", "-c", re.search(r"(?s)```sh\n(.*?)```", README)[1], cwd=clone, env=base_python)
    assert demo.returncode == 0, demo.stdout + demo.stderr
    assert demo.stdout.index("The push landed.") < demo.stdout.index("The push was blocked.")

    for name in ("canary", "templates", "fixtures-repo"):
        shutil.rmtree(clone / name)
    installed = clone / ".venv/bin/canary"
    generated = run(installed, "generate", "--pairs", 12, "--out", "set")
    assert generated.returncode == 0, generated.stderr
    ran = run(installed, "run", "--cases", "set", "--base-url", endpoint.url, "--model", "scripted", "--json", "-")
    assert (ran.returncode, json.loads(ran.stdout)["recall"], len(endpoint.requests)) == (1, 0, 24)


def test_ci_runs_the_readmes_test_command():
    command = re.findall(r"(?s)```sh\n(.*?)```", README)[1]
    assert f"\n{command}" in (PROJECT / ".ci/run").read_text()


def test_every_link_in_the_manual_leads_somewhere():
    broken = []
    for page in [PROJECT / "README.md", *(PROJECT / "docs").glob("*.md")]:
        prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text())
        for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
            target = page.parent / path if path else page
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text()) if heading and target.exists() else []
            anchors = [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]
            if not target.exists() or (heading and heading not in anchors):
                broken.append(f"{page.name}: {path}#{heading}")
    assert broken == []
