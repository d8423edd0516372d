"""The templates, hosts, fixtures and proofs that ship."""

import json
import random
import re
import shutil
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache

import pytest

from canary.plant.checking import check_template
from canary.plant.dice import PLAIN_DICE
from canary.plant.language import find_all, language_of
from canary.plant.matching import find_matches
from canary.plant.planting import try_planting
from canary.plant.proofs import Claim, Prover
from canary.plant.source import SourceFile
from canary.plant.template import load_templates
from canary.system import bundled
from canary.system.tree import FolderTree
from canary.system.validation import parse_yaml
from scripts.prove_fixtures import MAY_SURVIVE, project_claims, project_digest
from tests.generate.support import applied, bugs, make

CORE = ["null-check", "double-unlock", "swallowed-error", "off-by-one"]
SECURITY = ["path-traversal", "jwt-alg-none", "secret-in-config", "sql-injection"]
DEFECTS = [*CORE, "inverted-flag", "missing-cleanup", "missing-lock", "missing-await", *SECURITY]
OMISSIONS = [f"missing-{part}" for part in ("guard", "condition", "fallback", "step", "argument")]
TEMPLATES = load_templates()
PROJECTS = {file.stem: json.loads(file.read_bytes()) for file in bundled.proof_files()}
HOSTS = FolderTree(bundled.TEMPLATES / "hosts")
PROVIDER_KEYS = (
    r"AKIA|ASIA|AIza|gh[pousr]_|github_pat_|glpat-|xox[abprs]-|\b[spr]k[-_](live|test|ant|proj)|BEGIN \w* ?PRIVATE"
)


@cache
def default_set(seed="one", epoch="1"):
    return make(None, templates=TEMPLATES, seed=seed, epoch=epoch)[0]


@cache
def every_site():
    cases = make(None, templates=TEMPLATES, pairs=400)[0]
    assert len({case.site for case in cases}) < 400
    return cases


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.id)
def test_a_template_passes_its_examples(template):
    assert check_template(template)
    assert template.examples.skip
    assert template.explanation
    assert (template.min_severity == "high") == (template.defect in SECURITY)


@pytest.mark.parametrize(("language", "least"), [("python", 3), ("go", 2), ("typescript", 2), ("javascript", 2)])
def test_each_language_has_every_defect_and_several_ways_to_the_core_ones(language, least):
    counts = Counter(template.defect for template in TEMPLATES if language in template.language)
    assert set(counts) == {*DEFECTS, *OMISSIONS}
    assert min(counts[defect] for defect in CORE) >= least


@pytest.mark.parametrize("path", HOSTS.entries)
def test_a_host_has_a_site_for_its_defect(path):
    file = SourceFile(path, language_of(path), HOSTS.text(path))
    templates = [it for it in TEMPLATES if it.defect == path.split("/")[0] and file.language.name in it.language]
    matches = [match for function in file.functions for it in templates for match in find_matches(function, it)]
    assert any(try_planting(match, PLAIN_DICE) for match in matches)


def test_a_word_is_in_one_group_only():
    files = (bundled.TEMPLATES / "words").glob("*.yaml")
    words = Counter(word for file in files for line in parse_yaml(file.read_text(), "") for word in line.split())
    assert [word for word, count in words.items() if count > 1] == []


def test_the_fixtures_have_enough_sites_for_the_gate():
    sites = {case.site: case for case in every_site()}.values()
    assert {defect for defect, count in Counter(case.defect for case in sites).items() if count >= 14} == set(DEFECTS)
    in_python = Counter(case.defect for case in sites if case.language == "python")
    assert min(in_python[defect] for defect in DEFECTS) >= 6
    assert {case.language for case in sites} == {"python", "go", "typescript", "javascript", "yaml"}
    assert Counter(case.defect for case in bugs(default_set())) == dict.fromkeys(DEFECTS, 14)


def test_only_secrets_and_races_are_unproven():
    assert {case.defect for case in every_site() if case.evidence != "proven"} <= set(MAY_SURVIVE)


def test_no_planted_secret_looks_like_a_providers_key():
    planted = [case.change.diff for case in bugs(every_site()) if case.defect == "secret-in-config"]
    assert len(planted) >= 14
    assert [diff for diff in planted if re.search(PROVIDER_KEYS, diff)] == []


def test_no_two_host_functions_match_once_names_are_normalised():
    tree, by_shape = bundled.fixtures_tree(), defaultdict(set)
    for path, name in {
        (case.location.path, case.location.function) for case in every_site() if case.language != "yaml"
    }:
        language = language_of(path)
        for node in find_all(language.parse(tree.text(path)), language.syntax.function):
            if node["NAME"].text() == name:
                leaves = (leaf for leaf in find_all(node, {"regex": "."}) if leaf.is_leaf())
                by_shape[tuple(leaf.kind() for leaf in leaves if leaf.kind() != "comment")].add((path, name))
    assert len(by_shape) > 100
    assert [functions for functions in by_shape.values() if len(functions) > 1] == []


@pytest.mark.parametrize("other", [{"seed": "two"}, {"epoch": "2"}])
def test_few_hunk_bodies_repeat_between_sets(other):
    def bodies(cases):
        return [body for case in cases for body in re.split(r"(?m)^@@.*\n", case.change.diff)[1:]]

    earlier, later = set(bodies(default_set())), bodies(default_set(**other))
    assert sum(body in earlier for body in later) < 0.05 * len(later)


@pytest.mark.parametrize("project", PROJECTS)
def test_shipped_proofs_are_of_the_files_and_templates_as_they_stand(project):
    advice = f"run: python scripts/prove_fixtures.py {project}"
    stored = PROJECTS[project]
    assert stored["project"] == project_digest(project), advice
    current = {claim.name: claim.digest for claim in project_claims(project)}
    assert {name: digest for name, (digest, _) in stored["proofs"].items()} == current, advice


@pytest.mark.parametrize("project", PROJECTS)
def test_a_sample_of_variants_is_proven_again(project):
    command = PROJECTS[project]["command"]
    if missing := [tool for tool in re.findall(r"\b(?:go|tsc|node)(?= )", command) if not shutil.which(tool)]:
        pytest.skip(f"{missing[0]} is not on PATH, so the proofs of {project} were not redone")
    pairs = defaultdict(dict)
    for case in default_set():
        if case.evidence == "proven" and case.site.startswith(f"{project}/"):
            pairs[case.pair][case.expected] = case
    sample = random.Random(project).sample(list(pairs.values()), 5)
    claims = [
        Claim(pair["bug"].site, pair["bug"].location.path, applied(pair["bug"]), applied(pair["clean"]))
        for pair in sample
    ]
    verdicts = {}
    Prover(FolderTree(bundled.FIXTURES / project), command).prove(
        [replace(claim, path=claim.path.removeprefix(f"{project}/")) for claim in claims],
        lambda claim, verdict: verdicts.update({claim.name: verdict}),
    )
    assert verdicts == {claim.name: "proven" for claim in claims}
