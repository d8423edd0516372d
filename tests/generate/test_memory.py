"""What is kept between epochs saves work, and changes no set."""

import re

import pytest

from canary.config.cases import CasesConfig
from canary.plant.recipe import Recipe
from canary.plant.survey import Survey
from canary.sources.planted import planted
from canary.system.git import Repository
from tests.generate.support import TEMPLATES, guard, loop, module


@pytest.fixture
def made(repo, tmp_path):
    repo.commit({"README": "Hello\n"})
    repo.commit({"made.py": "# Do not edit\n" + loop("add"), "broken.py": loop("add") + "def (\n"})
    for files in ({"a.py": loop("add")}, {"b.py": "LIMIT = 1\n"}, {"c.py": guard("send")}, {"d.py": module(3, 3)}):
        repo.commit(files)

    def made(epoch="1", cache=tmp_path, templates=TEMPLATES, **settings):
        tree = Repository.at(repo.root).tree("HEAD")
        with planted(Recipe(tree, templates, CasesConfig(**settings), b"s", epoch, None, cache)) as sources:
            return list(sources.hard.pairs()), list(sources.plain.pairs()), sources.skipped

    return made


def test_every_epoch_is_the_same_with_and_without_it(made):
    for epoch in "1123":
        assert made(epoch) == made(epoch, cache=None)
    assert made()[2] == {"made.py": "generated code", "broken.py": "unparsable"}


def test_a_file_with_no_site_is_not_searched_again(made, monkeypatch):
    first, candidates = made(), Survey.candidates

    def watched(survey, origin, defect):
        assert origin.path != "b.py" and (origin.path, defect) != ("a.py", "late-guard")
        return candidates(survey, origin, defect)

    made("2"), made("3"), made("4")
    monkeypatch.setattr(Survey, "candidates", watched)
    assert made() == first


@pytest.mark.parametrize("settings", [{"defects": ["late-guard"]}, {"shapes": ["edit"]}, {"exclude": ["a.py"]}])
def test_it_lapses_with_the_settings(made, settings):
    made(**settings)
    assert made() == made(cache=None)


def test_it_lapses_with_the_templates(made):
    assert not made(templates=[it.model_copy(update={"where": ["false"]}) for it in TEMPLATES])[0]
    assert made() == made(cache=None)


def test_it_lapses_for_a_file_that_has_changed(made, repo):
    made()
    repo.commit({"b.py": loop("more") + "\n\n" + guard("other")})
    assert made() == made(cache=None)


def all_barren(kept):
    """Still valid JSON, which says that nothing has a site."""
    return re.sub(rb": \d+", b": 255", kept)


@pytest.mark.parametrize("damage", [lambda kept: kept[:-9], all_barren, lambda _: b"\xff"])
def test_damage_to_it_only_costs_time(made, tmp_path, damage):
    first, file = made(), tmp_path / "planted"
    assert damage(file.read_bytes()) != file.read_bytes()
    file.write_bytes(damage(file.read_bytes()))
    assert made() == first
