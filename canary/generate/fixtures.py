"""The proofs that ship with the bundled fixtures. `scripts/prove_fixtures.py` writes them."""

import json
from functools import cache

from canary import bundled
from canary.cases.case import Evidence
from canary.generate.origins import Origin
from canary.generate.planting import Planting
from canary.generate.proofs import Verdict, claim_of, evidence_for


def shipped_evidence(origin: Origin, planting: Planting) -> Evidence | None:
    claim = claim_of(planting)
    return evidence_for(planting.match.template, _shipped().get((claim.name, claim.digest)))


@cache
def _shipped() -> dict[tuple[str, str], Verdict]:
    projects = (json.loads(file.read_bytes()).get("proofs", {}) for file in bundled.proof_files())
    return {(name, digest): verdict for proofs in projects for name, (digest, verdict) in proofs.items()}
