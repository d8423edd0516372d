"""The proofs that ship with the bundled fixtures. `scripts/prove_fixtures.py` writes them."""

import json
from functools import cache

from canary.plant.planting import Planting
from canary.plant.proofs import Verdict, claim_of
from canary.system import bundled


def shipped_verdict(planting: Planting) -> Verdict | None:
    claim = claim_of(planting)
    return _shipped().get((claim.name, claim.digest))


@cache
def _shipped() -> dict[tuple[str, str], Verdict]:
    projects = (json.loads(file.read_bytes()).get("proofs", {}) for file in bundled.proof_files())
    return {(name, digest): verdict for proofs in projects for name, (digest, verdict) in proofs.items()}
