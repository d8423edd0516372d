"""The demo's steps. Every figure is measured as it runs, and the edits are chosen from what was measured."""

import json
from collections import Counter
from collections.abc import Generator, Iterator
from pathlib import Path

from canary.cli.demo.team import RULES_FILE, Rule, Team
from canary.config.loading import load_config
from canary.config.source import ConfigSource
from canary.judge.result import CaseResult, Result
from canary.report.terminal import wrapped
from canary.report.wording import fraction
from canary.run.deciding import decide
from canary.run.options import Options
from canary.run.run import run_job
from canary.run.selection import FEWEST_SITES
from canary.sources import supply
from canary.sources.folder import write_set
from canary.sources.generation import generate
from canary.system import bundled
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.text import counted
from canary.system.tree import FolderTree
from canary.system.validation import parse_yaml

_SEED = "demo"
_MARGIN = "   "
_TELLING_CATCHES = 8  # Enough of one defect that losing them all cannot be chance.


def story(scratch: Path) -> Iterator[str]:
    """The lines to show, each as soon as it is known."""
    score = yield from _measure(scratch)
    recalls = score.new.scores.by_defect
    pairs = _visible_pairs(score)
    write_set(scratch / "visible", (case for case in score.every_case if case.pair in pairs), _SEED)
    if len(pairs) < score.new.scores.recall.total:
        yield ""
        yield from wrapped(
            f"Rules are blind to much of this, so the hook below is given only {len(pairs)} pairs, "
            "of the kinds that they see best. For a model, you would keep them all.",
            _MARGIN,
        )

    rules: list[Rule] = parse_yaml((bundled.TEMPLATES / "baseline.yaml").read_text(encoding="utf-8"), RULES_FILE)
    team = Team(scratch, rules, scratch / "visible")
    reworded = [rule | {"message": f"Check this: {rule['message']}"} for rule in rules]
    yield from _push(team, "3. ", "Reword the rules' messages", reworded, should_land=True)

    caught = Counter(each.case.defect for each in score.cases if each.case.pair in pairs and _is_catch(each))
    target = max(caught, key=lambda defect: (min(caught[defect], _TELLING_CATCHES), recalls[defect].value))
    fired = _rules_that_fired(score, target)
    kept = [rule for rule in reworded if rule["id"] not in fired]
    yield from _push(team, "4. ", f"Delete {counted(len(fired), 'rule')} to cut the noise", kept, should_land=False)

    yield ""
    yield "To guard your own prompt and model in the same way, run `canary init`."


def _measure(scratch: Path) -> Generator[str, None, Result]:
    yield "1. Plant bugs in the bundled projects, each with a clean twin."
    config = load_config(ConfigSource(FolderTree(scratch), "canary.toml", {"reviewer": {"builtin": "rules"}}), scratch)
    made = generate(supply.recipe_for(config, _SEED.encode(), _SEED), scratch / "all")
    yield f"{_MARGIN}{counted(made.defects.total(), 'pair')} of diffs, with {counted(len(made.defects), 'defect')}."

    yield ""
    yield "2. Review them with the built-in baseline: lint rules, not a model."
    store = Repository.create(scratch / "store")  # So that nothing reaches the user's own history.
    score = decide(run_job(config, store, Options(cases=scratch / "all")), store)
    scores = score.new.scores
    yield f"{_MARGIN}It caught {fraction(scores.recall)} bugs, and passed {fraction(scores.clean)} clean twins."
    yield ""
    ranked = sorted(scores.by_defect.items(), key=lambda item: -(item[1].value or 0))
    cells = [f"{defect:<17}{fraction(rate):>5}" for defect, rate in ranked]
    rows = -(-len(cells) // 3)
    for row in range(rows):
        yield _MARGIN + "    ".join(cells[row::rows])
    return score


def _visible_pairs(score: Result) -> set[str]:
    """Those of the defects that the rules mostly catch, topped up to what a comparison needs.

    On the whole set, the rules can catch so few that the floors would decide in place of the comparison.
    """
    visible = {defect for defect, rate in score.new.scores.by_defect.items() if 2 * rate.right >= rate.total}
    bugs = [each for each in score.cases if each.case.expected == "bug"]
    bugs.sort(key=lambda each: (each.case.defect not in visible, not _is_catch(each)))
    wanted = max(FEWEST_SITES, sum(each.case.defect in visible for each in bugs))
    return {each.case.pair for each in bugs[:wanted]}


def _is_catch(each: CaseResult) -> bool:
    return each.new[0].outcome == "true_positive"


def _rules_that_fired(score: Result, defect: str) -> set[str]:
    answers = (each.new[0] for each in score.cases if (each.case.defect, each.case.expected) == (defect, "bug"))
    return {finding["rule"] for answer in answers for finding in json.loads(answer.review.text)["findings"]}


def _push(team: Team, number: str, change: str, rules: list[Rule], should_land: bool) -> Iterator[str]:
    yield ""
    yield f"{number}{change}, and `git push`."
    yield ""
    landed, said = team.push(rules, change)
    if landed != should_land or not said.startswith("PASS" if landed else "FAIL"):
        raise UsageError(f"{said}\nThe demo did not go as it should, which is a fault in canary. Please report it.")
    # The decision, its reasons and the table. The rest names a set and cases that will be gone in a moment.
    yield "\n\n".join(said.split("\n\n")[:3])
    yield ""
    yield f"{_MARGIN}The push {'landed' if landed else 'was blocked'}."
