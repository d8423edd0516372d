"""Redo the proofs that ship with the bundled fixtures.

usage: python scripts/prove_fixtures.py [--changed] [PROJECT...]

Each project's test command stands in fixtures-repo/proofs/PROJECT.json, and runs in a copy of that project.
"""

import argparse
import hashlib
import json
from collections import Counter
from dataclasses import replace

from canary.plant.dice import PLAIN_DICE
from canary.plant.proofs import Claim, Verdict, claim_of
from canary.plant.prover import Prover
from canary.plant.scope import Scope
from canary.plant.survey import Survey
from canary.plant.template import load_templates
from canary.system import bundled
from canary.system.tree import FolderTree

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
    for claim in claims if only_changed else ():
        if stored.get("proofs", {}).get(claim.name) == [claim.digest, "proven"]:
            proofs[claim.name] = [claim.digest, "proven"]

    def record(claim: Claim, verdict: Verdict) -> None:
        unaccepted = verdict == "survived" and claims[claim] not in MAY_SURVIVE
        proofs[claim.name] = [claim.digest, "not accepted" if unaccepted else verdict]
        if verdict != "proven":
            print(f"{verdict}: {claim.name}")

    if waiting := [claim for claim in claims if claim.name not in proofs]:
        Prover(FolderTree(bundled.FIXTURES / project), stored["command"]).prove(waiting, record)
    rows = ",\n".join(f"  {json.dumps(name)}: {json.dumps(proof)}" for name, proof in sorted(proofs.items()))
    heading = f'"command": {json.dumps(stored["command"])},\n "project": "{project_digest(project)}"'
    file.write_text(f'{{{heading},\n "proofs": {{\n{rows}\n}}}}\n', "utf-8")

    usable = {
        (name.split()[0], claims[claim]) for claim in claims if proofs[name := claim.name][1] in ("proven", "survived")
    }
    print(f"{project}: {dict(Counter(verdict for _, verdict in proofs.values()))}")
    print(f"{project}: usable sites {dict(sorted(Counter(defect for _, defect in usable).items()))}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("projects", nargs="*", default=[file.stem for file in bundled.proof_files()])
    parser.add_argument("--changed", action="store_true", help="keep proofs whose file and planted code are the same")
    arguments = parser.parse_args()
    for name in arguments.projects:
        prove_project(name, arguments.changed)
