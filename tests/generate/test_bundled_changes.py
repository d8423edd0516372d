"""The hard pairs that ship, and the blind reading that measures them."""

import json
import random
import re
import shutil
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from canary.config.cases import CasesConfig
from canary.judge.grading import grade
from canary.model.answer import Finding, Review
from canary.model.diff import apply_patch, parse_patch
from canary.plant.recipe import Recipe
from canary.sources.bundled import BundledChanges
from canary.sources.bundled_changes import project_sites, proven_sites
from canary.sources.fixes.pinning import DEFAULT_FOLDER
from canary.sources.folder import read_set, write_set
from canary.sources.pinned import read_pinned
from canary.system import bundled
from canary.system.tree import FolderTree
from scripts.witnesses import prove_sites
from tests.generate.support import applied, bugs
from tests.support.repo import run

COMMANDS = {file.stem: json.loads(file.read_bytes())["command"] for file in bundled.proof_files()}
SITES = [site for project in COMMANDS for site in project_sites(project)]
BLIND_READING = Path(__file__).parents[2] / "benchmarks" / "blind_reading.py"


def made(secret=b"one", **settings):
    pairs = BundledChanges(Recipe(None, [], CasesConfig(**settings), secret, "1")).pairs()
    return [case for pair in pairs for case in pair]


everything = cache(made)


def test_every_site_is_proven_as_it_stands():
    unproven = {site.name for site in SITES} - {site.name for site in proven_sites()}
    assert not unproven, "run: python scripts/prove_fixtures.py --changed"


@pytest.mark.parametrize("project", COMMANDS)
def test_a_site_is_proven_again(project):
    if missing := [tool for tool in re.findall(r"\b(?:go|tsc|node)(?= )", COMMANDS[project]) if not shutil.which(tool)]:
        pytest.skip(f"{missing[0]} is not on PATH, so no proof of {project} was redone")
    site = random.Random(project).choice(project_sites(project))
    assert [verdict for _, verdict, _ in prove_sites([site], COMMANDS[project])] == ["proven"]


def test_each_site_names_one_place():
    assert [site.name for site in SITES if site.twin.count(site.find) != 1] == []
    parts = [(site, part) for site in SITES for part in (site.at, *site.also) if part]
    assert [site.name for site, part in parts if {site.twin.count(part), site.bug.count(part)} != {1}] == []


@pytest.mark.parametrize(
    ("name", "cited", "between"),
    [("teams:1", (38, 49, 79, 80), 60), ("flags:2", (57, 68), 61), ("dues:5", (52, 102), 75)],
)
def test_a_far_line_where_the_defect_shows_is_a_catch_and_the_code_between_is_not(tmp_path, name, cited, between):
    write_set(tmp_path / "set", [case for case in everything() if case.site.endswith(f":{name}")])
    (bug,) = bugs(read_set(tmp_path / "set").cases)
    outcomes = [grade(bug, Review("bug", (Finding(bug.location.path, n, n),))).outcome for n in (*cited, between)]
    assert outcomes == ["true_positive"] * len(cited) + ["wrong_location"]


def test_no_two_cases_have_the_same_diff_or_id():
    cases = everything()
    assert len({case.change.diff for case in cases}) == len({case.id for case in cases}) == 2 * len(SITES)
    assert len({case.unit for case in cases}) == len(SITES)


def test_changes_are_of_reviewable_size_and_show_a_tight_site():
    for case in everything():
        files, site = parse_patch(case.change.diff), case.location
        assert 40 <= sum(line.sign != " " for file in files for line in file.lines) <= 200, case.site
        shown = {line.number for file in files if file.path == site.path for line in file.lines}
        assert {site.start_line, site.end_line, *site.also} <= shown, case.site
        assert site.end_line - site.start_line < 12, case.site


def test_a_bug_and_its_twin_differ_only_at_their_location():
    pairs = {}
    for case in everything():
        after = apply_patch(parse_patch(case.change.diff), case.change.base)
        lines, site = after.pop(case.location.path).split("\n"), case.location
        pairs.setdefault(case.pair, []).append((after, lines, site))
    for (others, one, here), (same_others, other, there) in pairs.values():
        assert others == same_others
        assert one != other
        head = min(here.start_line, there.start_line)
        tail = min(len(one) - here.end_line, len(other) - there.end_line)
        assert one[: head - 1] == other[: head - 1]
        assert one[len(one) - tail :] == other[len(other) - tail :]


def test_git_applies_the_diffs():
    texts = {site.name: {"bug": site.bug, "clean": site.twin} for site in SITES}
    for case in random.Random(1).sample(everything(), 20):
        assert applied(case) == texts[case.site][case.expected]


def test_the_secret_varies_the_order_and_the_diffs():
    one, two = bugs(everything()), bugs(made(b"two"))
    assert made() == everything()
    assert [case.site for case in one[:20]] != [case.site for case in two[:20]]
    assert len({case.change.diff for case in one} & {case.change.diff for case in two}) < len(one) / 2


def test_every_feature_has_a_turn_before_any_has_two():
    features = Counter(site.feature.name for site in SITES)
    assert {case.site.split(":")[1] for case in bugs(everything())[: len(features)]} == set(features)


@pytest.mark.parametrize(
    ("setting", "field", "value"),
    [("defects", "defect", "missing-guard"), ("languages", "language", "go"), ("shapes", "shape", "edit")],
)
def test_a_filter_keeps_exactly_what_it_names(setting, field, value):
    wanted = {case.id for case in everything() if getattr(case, field) == value}
    assert wanted
    assert {case.id for case in made(**{setting: [value]})} == wanted


def test_no_diff_shows_an_excluded_file():
    paths = {file.path for case in made(exclude=["depot/", "errors.py"]) for file in parse_patch(case.change.diff)}
    assert paths
    assert [path for path in paths if path.startswith("depot/") or path.endswith("/errors.py")] == []


def test_the_tree_that_a_reviewer_gets_holds_no_answer():
    entries = bundled.fixtures_tree().entries
    assert {path.partition("/")[0] for path in entries} == set(COMMANDS)
    assert {path for site in SITES for path in site.feature.after}.isdisjoint(entries)


def test_a_blind_reading_blocks_scripted_answers_that_miss_everything(tmp_path):
    write_set(tmp_path / "set", everything())
    draw = ["draw", "set", "--out", "readers", "--key", "key", "--plain", "0", "--bugs", "60", "--twins", "10"]
    drawn = run(sys.executable, str(BLIND_READING), *draw, cwd=tmp_path)
    assert drawn.returncode == 0, drawn.stderr
    cases = {case.id: case for case in read_set(tmp_path / "key" / "set").cases}
    for prompt, sheets in json.loads((tmp_path / "key" / "readers.json").read_bytes()).items():
        for folder, ids in sheets.items():
            assert len({cases[name].site.split(":")[1] for name in ids}) == len(ids)
            answers = [
                {"n": n, "verdict": "bug", "location": f"{case.location.path}:{case.location.start_line}"}
                if case.expected == "bug" and prompt != "quiet"
                else {"n": n, "verdict": "clean"}
                for n, case in enumerate(map(cases.get, ids), 1)
            ]
            Path(folder, "answers.jsonl").write_text("\n".join(map(json.dumps, answers)))
    scored = run(sys.executable, str(BLIND_READING), "score", "key", cwd=tmp_path)
    assert re.search(r"bug fixture hard +60 +60 +100% +60 +100% +0 +0%", scored.stdout), scored.stdout + scored.stderr
    assert "careful against quiet: exit status 1" in scored.stdout
    assert "careful against reworded: exit status 0" in scored.stdout


def test_each_omission_has_enough_sites_for_the_gate():
    counts = Counter(site.defect for site in SITES)
    assert min(counts[f"missing-{name}"] for name in ("guard", "condition", "fallback", "step", "argument")) >= 14


def test_length_does_not_give_the_label_away():
    lengths = {"bug": [], "clean": []}
    for case in everything():
        lengths[case.expected].append(len(case.change.diff))
    shorter = [bug < twin for bug in lengths["bug"] for twin in lengths["clean"]]
    assert 0.45 < sum(shorter) / len(shorter) < 0.55


def test_a_pinned_copy_keeps_the_other_lines(repo, tmp_path):
    pair = [case for case in everything() if case.site.endswith(":dues:5")]
    write_set(tmp_path / "set", pair)
    repo.commit({"canary.toml": f'[reviewer]\ncommand = ["true"]\n[cases]\ndir = "{tmp_path / "set"}"\n'})
    pinned = repo.canary("pin", bugs(pair)[0].id, "--name", "dues")
    assert pinned.returncode == 0, pinned.stderr
    (bug,) = bugs(read_pinned(FolderTree(repo.root), DEFAULT_FOLDER))
    assert bug.location.also == (104,)
