"""Users' own templates: checking them, listing their sites, and the manual's walk-through."""

import re

import pytest
import yaml

from canary.config.loading import working_config
from canary.plant.checking import check_template
from canary.plant.template import load_templates, read_template
from canary.sources.folder import read_set
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.tree import FolderTree
from tests.generate.support import CONFIG, TEMPLATE_FILES, bugs, located, module
from tests.support.repo import PROJECT, write_files

GOOD = TEMPLATE_FILES["own/long-range.yaml"].decode()


def check(folder, text):
    write_files(folder, {"mine.yaml": text})
    return check_template(read_template(FolderTree(folder), "mine.yaml"))


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"rule": {"pattern": "xrange($ITEMS)"}}, r"examples\.match\.0: `rule` matches nothing"),
        ({"rule": {"kind": "no_such_kind"}}, r"rule: .*no_such_kind"),
        ({"rule": {"patern": "x"}}, r"rule: .*patern"),
        ({"language": "cobol"}, r'language: "cobol"'),
        ({"mentions": ["absent"]}, r'examples\.match\.0: it lacks "absent", .*`mentions`'),
        ({"bug": "{{ MATCH | nudge }}"}, r"same code.* Check that `nudge` applies"),
        ({"bug": "{{ ITEM }}"}, r"bug: 'ITEM' is undefined"),
        ({"bug": "{% if %}"}, r"bug: Expected an expression"),
        ({"bug": {"OTHER": "x"}}, r"bug\.OTHER: the rule has no \$OTHER"),
        ({"bug": "range(("}, r"`bug` gives code that does not compile"),
        ({"bug": "{{ MATCH }}"}, r"`bug` gives the same code"),
        ({"bug": "{{ ITEMS.__class__.__mro__ }}"}, r"bug: .*unsafe"),
        ({"bug": "{% include '/etc/hostname' %}"}, r"bug: no loader"),
        ({"bug": "{{ 'x' * 10000000000 }}"}, r"bug: it needs over 512 MB"),
        ({"where": ["('a' * 60) is matching('(a+)+b')"]}, r"where: it runs for over 2 seconds"),
        ({"bug": "{% for _ in range(99999) %}xx{% endfor %}"}, r"bug: it makes over"),
        ({"where": ["ITEMS is matching('(')"]}, r"where: missing \)"),
        ({"twin": {}, "shapes": ["edit"]}, r"shapes: an edit needs"),
        ({"narow": True}, r'narow .*"narrow"'),
        ({"examples": {"match": ["def f(:"]}}, r"examples\.match\.0: this is not valid python"),
        ({"examples": {"match": [module()], "skip": [module()]}}, r"examples\.skip\.0: the template plants"),
    ],
)
def test_a_broken_template_is_named_with_its_field(tmp_path, fields, message):
    with pytest.raises(UsageError, match=rf"^mine\.yaml: .*{message}"):
        check(tmp_path, yaml.safe_dump(yaml.safe_load(GOOD) | fields))


def test_a_template_saved_on_windows_gives_the_same_pair(tmp_path):
    assert check(tmp_path, "\ufeff" + GOOD.replace("\n", "\r\n")) == check(tmp_path, GOOD)


def test_a_template_of_a_bundled_id_replaces_it(repo):
    bundled = load_templates()
    repo.write({"canary.toml": CONFIG, "own/mine.yaml": GOOD.replace("sample-long-range", bundled[0].id)})
    mixed = load_templates(working_config(Repository.at(repo.root)))
    assert [template.id for template in mixed] == [template.id for template in bundled]
    assert mixed[0].defect == "long-range"


def test_list_counts_sites_and_says_why_files_were_skipped(repo):
    files = TEMPLATE_FILES | {"own/long-range.yaml": GOOD.replace("narrow: true", "narrow: false")}
    repo.commit({"canary.toml": CONFIG, "app.py": module(3, 2), "broken.py": "def (:\n", **files})
    listing = repo.canary("templates", "list").stdout
    assert re.search(r"(?m)^late-guard +3$", listing)
    assert re.search(r"(?m)^long-range +0 +\+2$", listing)
    assert "unparsable: 1\n    broken.py" in listing


def test_the_manual_leads_from_an_incident_to_a_working_template(repo):
    page = (PROJECT / "docs/templates.md").read_text()
    config, template = (re.search(rf"(?s)```{kind}\n(.*?)```", page)[1] for kind in ("toml", "yaml"))
    code = "import requests\n\n\ndef ping(url):\n    return requests.head(url, timeout=2).ok\n"
    repo.commit({"canary.toml": config, "canary-templates/no-timeout.yaml": template, "net.py": code})
    checked, listed = (repo.canary(*line.split()) for line in re.findall(r"(?m)^\$ canary (.*)", page))
    assert (checked.returncode, " = requests.get(url)\n" in checked.stdout) == (0, True)
    assert re.search(r"(?m)^no-timeout +0 +\+1$", listed.stdout)
    repo.write({"canary-templates/no-timeout.yaml": template.replace("^timeout=", "^time_out=")})
    broken = repo.canary("templates", "check", "canary-templates/no-timeout.yaml")
    assert (broken.returncode, "no-timeout.yaml: examples.match.0" in broken.stderr) == (2, True)


RUBY = """
id: ruby-guard-turned
language: ruby
defect: guard-turned
narrow: true
rule: {kind: if_modifier, has: {field: condition, pattern: $TEST}}
bug: {TEST: "{{ TEST | negate }}"}
examples: {match: ["def pay(sum)\\n  return if sum < 1\\n  charge(sum)\\nend\\n"]}
"""
WALLET = "class W\n  def f; end\n\n  def self.pay(sum)\n    return if not sum.positive?\n    charge(sum)\n  end\nend\n"


def ruby_project(repo, **changes):
    page = (PROJECT / "docs/templates.md").read_text()
    language = re.search(r"(?s)ruby\.yaml`:\s+```yaml\n(.*?)```", page)[1]
    described = yaml.safe_dump(yaml.safe_load(language) | changes)
    files = {"own/languages/ruby.yaml": described, "own/turned.yaml": RUBY, "lib/wallet.rb": WALLET}
    repo.commit({"canary.toml": '[cases]\nrepo = "."\ntemplates = "own"\n', **files})


def test_the_manuals_language_gives_cases_in_the_users_code(repo, tmp_path):
    ruby_project(repo)
    assert (
        repo.canary("templates", "check", "own/turned.yaml", "own/languages/ruby.yaml").stdout
        == "1 checked, 0 broken.\n"
    )
    made = repo.canary("generate", "--language", "ruby", "--out", str(tmp_path / "set"))
    assert made.returncode == 0, made.stderr
    (bug,) = bugs(read_set(tmp_path / "set").cases)
    assert (bug.language, located(bug)) == ("ruby", "    return if sum.positive?")
    assert repo.canary("templates", "check", "--diffs").stdout.endswith("\n1 checked, 0 broken.\n")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"function": {"kind": "method"}}, r"function: .*\$NAME"),
        ({"function": {"kind": "def_thing", "pattern": "$NAME"}}, r"function: .*def_thing"),
        ({"strings": {"knd": "string"}}, r"strings: .*knd"),
        ({"contexts": ["class C\nend"]}, r"contexts: each needs one @"),
        ({"kept": "("}, r"kept: missing \)"),
        ({"also": ["cobol"]}, r'"cobol" is not a language that canary parses'),
    ],
)
def test_a_broken_language_is_named_with_its_field(repo, changes, message):
    ruby_project(repo, **changes)
    with pytest.raises(UsageError, match=rf"^own/languages/ruby\.yaml: {message}"):
        load_templates(working_config(Repository.at(repo.root)))


def test_a_template_in_a_language_that_nobody_described_says_which_file_to_write(tmp_path):
    with pytest.raises(UsageError, match=r"language: .*write languages/ruby\.yaml"):
        check(tmp_path, RUBY)


def test_a_template_in_a_folder_called_languages_is_still_a_template(repo):
    repo.write({"canary.toml": CONFIG, "own/languages/python.yaml": GOOD})
    assert "long-range" in {template.defect for template in load_templates(working_config(Repository.at(repo.root)))}


def test_files_without_templates_are_counted_and_named(repo, tmp_path):
    repo.commit({f"src/Page{number}.kt": "fun show() {}\n" for number in range(3)})
    assert "kotlin (no templates): 3\n    src/Page0.kt" in repo.canary("templates", "list", "--repo", ".").stdout
    refused = repo.canary("generate", "--repo", ".", "--out", str(tmp_path / "set"))
    assert (refused.returncode, "3 kotlin" in refused.stderr, "more code" in refused.stderr) == (2, True, False)
    repo.commit({"app.py": module()})
    assert "3 kotlin" in repo.canary("generate", "--repo", ".", "--out", str(tmp_path / "set")).stdout
