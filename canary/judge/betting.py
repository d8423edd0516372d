"""The test, after Waudby-Smith and Ramdas, "Estimating means of bounded random variables by betting".

A gambler starts with 1 and stakes part of it on each site, before seeing that site. While the claim that they bet
against is true, no way of choosing stakes makes the game favour them, so by Ville's inequality they ever reach 1 / risk
with a chance of at most `risk`. The stakes therefore decide only how soon the truth shows, and never how often it errs.
"""

import math
from collections.abc import Sequence

MISS = 0.05
"""The chance that a loss which a pass says it rules out is there all the same."""

_MOST_STAKED = 0.95  # of the wealth, so that no one site can ruin the gambler
_PRIOR_SITES, _PRIOR_DISAGREEMENTS = 10, 2.0  # to guess the spread from, before much is seen


def _shortfall(payoffs: Sequence[float], worst: float, hoped: float, risk: float, sites: int) -> float:
    """The logarithm of how far the wealth is from 1 / risk, or 0 if it ever got there.

    The stake is Kelly's for a mean payoff of `hoped`, or of what has been seen if that is more. It is raised where the
    `sites` that there are would otherwise run out too soon.
    """
    needed, total, squares = -math.log(risk), 0.0, _PRIOR_DISAGREEMENTS
    most = _MOST_STAKED / worst
    for seen, payoff in enumerate(payoffs):
        spread = squares / (seen + _PRIOR_SITES)
        mean = max(hoped, total / (seen + _PRIOR_SITES))
        kelly = mean / (spread + mean * worst / 2)  # The usual mean / spread overbets where a loss is rare and large.
        stake = min(most, max(kelly, math.sqrt(2 * needed / (spread * (sites - seen)))))
        needed -= math.log1p(stake * payoff)
        if needed <= 0:
            return 0.0
        total += payoff
        squares += payoff * payoff
    return needed


def shows_loss(steps: Sequence[int], drop: float, risk: float, sites: int) -> bool:
    """Whether the mean of `steps`, each -1, 0 or 1, is shown to be under zero. `drop` is the loss to look for."""
    return -1 in steps and not _shortfall([-step for step in steps], 1, drop, risk, sites)


def sites_to_rule_out(steps: Sequence[int], drop: float, sites: int) -> int:
    """How many more ties would show that the mean is above `-drop`. It is 0 if that is shown."""
    needed = _shortfall([step + drop for step in steps], 1 - drop, drop, MISS, sites)
    return math.ceil(needed / math.log1p(_MOST_STAKED * drop / (1 - drop)))


def ruled_out(steps: Sequence[int], drop: float, sites: int) -> float | None:
    """`drop` if it is ruled out, or else the smallest larger loss that is, in whole points."""
    if not sites_to_rule_out(steps, drop, sites):
        return drop
    found = None
    for points in range(99, int(100 * drop), -1):
        if sites_to_rule_out(steps, points / 100, sites):
            break
        found = points / 100
    return found


def fewest_losses(risk: float) -> int:
    """How many losses in a row it takes to show one."""
    return math.ceil(-math.log(risk) / math.log1p(_MOST_STAKED))
