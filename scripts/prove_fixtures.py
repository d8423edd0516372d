"""Redo the proofs that ship with the bundled fixtures.

usage: python scripts/prove_fixtures.py [--changed] [PROJECT...]

Each project's test command stands in fixtures-repo/proofs/PROJECT.json, and runs in a copy of that project.
The sites of templates and those of fixtures-repo/changes are both proven.
"""

import argparse
import hashlib
import json
from collections import Counter
from dataclasses import replace

from canary.plant.dice import PLAIN_DICE
from canary.plant.proofs import Claim, Prover, Verdict, claim_of
from canary.plant.scope import Scope
from canary.plant.survey import Survey
from canary.plant.template import load_templates
from canary.sources.bundled_changes import project_sites
from canary.system import bundled
from canary.system.tree import FolderTree
from scripts.witnesses import prove_sites

# No test fails for certain on a leaked secret or a race. Every other bundled case must be proven.
MAY_SURVIVE = ("secret-in-config", "missing-lock")


def project_digest(project: str) -> str:
    tree = FolderTree(bundled.FIXTURES / project)
    return hashlib.sha256(b"".join(path.encode() + b"\0" + tree.content(path) for path in tree.entries)).hexdigest()[
        :16
    ]


def project_claims(project: str) -> dict[Claim, str]:
    """Every claim that a set could rest on, with its defect. Paths start at the project's folder."""
    survey = Survey(bundled.fixtures_tree(), load_templates(), PLAIN_DICE, Scope(exclude=["/*/", f"!/{project}/"]))
    return {
        replace(claim, path=claim.path.removeprefix(f"{project}/")): defect
        for defect in survey.defects
        for site in survey.own_sites(defect)
        for claim in map(claim_of, site.plantings(PLAIN_DICE))
    }


def prove_project(project: str, only_changed: bool) -> None:
    file = bundled.PROOFS / f"{project}.json"
    stored = json.loads(file.read_bytes())
    claims = project_claims(project)
    proofs = {}
    same_project = stored["project"] == project_digest(project)
    for claim in claims if only_changed else ():
        digest, verdict = stored.get("proofs", {}).get(claim.name, (None, None))
        if digest == claim.digest and (verdict == "proven" or same_project):
            proofs[claim.name] = [digest, verdict]

    def record(claim: Claim, verdict: Verdict) -> None:
        unaccepted = verdict == "survived" and claims[claim] not in MAY_SURVIVE
        proofs[claim.name] = [claim.digest, "not accepted" if unaccepted else verdict]
        if verdict != "proven":
            print(f"{verdict}: {claim.name}")

    if waiting := [claim for claim in claims if claim.name not in proofs]:
        Prover(FolderTree(bundled.FIXTURES / project), stored["command"]).prove(waiting, record)
    kept = stored.get("changes", {}) if only_changed and same_project else {}
    changes = prove_changes(project, stored["command"], kept)
    heading = f'"command": {json.dumps(stored["command"])},\n "project": "{project_digest(project)}"'
    file.write_text(f'{{{heading},\n "proofs": {_table(proofs)},\n "changes": {_table(changes)}}}\n', "utf-8")

    usable = {
        (name.split()[0], claims[claim]) for claim in claims if proofs[name := claim.name][1] in ("proven", "survived")
    }
    print(f"{project}: {dict(Counter(verdict for _, verdict in proofs.values()))}")
    print(f"{project}: usable sites {dict(sorted(Counter(defect for _, defect in usable).items()))}")
    print(f"{project}: changes {dict(Counter(verdict for _, verdict in changes.values()))}")


def prove_changes(project: str, command: str, kept: dict[str, list[str]]) -> dict[str, list[str]]:
    proofs = {site.name: [site.digest, "proven"] for site in project_sites(project)}
    waiting = [site for site in project_sites(project) if kept.get(site.name) != proofs[site.name]]
    for site, verdict, output in prove_sites(waiting, command):
        proofs[site.name] = [site.digest, verdict]
        if verdict != "proven":
            print(f"{verdict}: {site.name}\n{output}")
    return proofs


def _table(proofs: dict[str, list[str]]) -> str:
    rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(proof)}" for name, proof in sorted(proofs.items()))
    return f"{{\n{rows}\n}}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", nargs="*", default=[file.stem for file in bundled.proof_files()])
    parser.add_argument("--changed", action="store_true", help="keep proofs whose file and planted code are the same")
    arguments = parser.parse_args()
    for name in arguments.projects:
        prove_project(name, arguments.changed)
