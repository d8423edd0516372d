"""Proving only the pairs that a set will hold, and remembering the verdicts."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import cast, get_args

from canary.model.case import Evidence
from canary.plant.choosing import Judge
from canary.plant.origins import Origin, TreeFile
from canary.plant.planting import Planting
from canary.plant.proofs import Claim, Verdict, claim_of, evidence_for
from canary.plant.prover import Prover
from canary.plant.recipe import Proving
from canary.system.state import write_whole
from canary.system.tree import Tree


class TestedJudge:
    def __init__(self, tree: Tree, proving: Proving) -> None:
        self._prover, self._proving = Prover(tree, proving.command), proving
        self._verdicts: dict[str, Verdict] = {}
        self._open: dict[str, Claim] = {}

    def __call__(self, origin: Origin, planting: Planting) -> Evidence | None:
        if not isinstance(origin, TreeFile):
            return evidence_for(planting.match.template, None)
        claim = claim_of(planting)
        file = self._cache_file(claim)
        stored = file.read_text("utf-8") if file.is_file() else None
        if stored not in get_args(Verdict):
            self._open[claim.name] = claim
            return "proven"
        self._verdicts[claim.name] = cast(Verdict, stored)
        return evidence_for(planting.match.template, self._verdicts[claim.name])

    def settle(self, choose: Callable[[Judge], AbstractContextManager[Iterable[object]]]) -> Counter[Verdict]:
        """Choose as if every open claim held, prove those that were chosen, and repeat until none is open."""
        while True:
            self._open.clear()
            with choose(self) as choices:
                for _ in choices:
                    pass
            if not self._open:
                return Counter(self._verdicts.values())
            self._prover.prove(list(self._open.values()), self._store)

    def _store(self, claim: Claim, verdict: Verdict) -> None:
        write_whole(self._cache_file(claim), verdict.encode())

    def _cache_file(self, claim: Claim) -> Path:
        key = f"{self._proving.command}\0{claim.name}\0{claim.digest}"
        return self._proving.cache / hashlib.sha256(key.encode(errors="surrogateescape")).hexdigest()
