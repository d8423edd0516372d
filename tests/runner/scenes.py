"""A small set with a known answer key, and an endpoint that plays reviewers of chosen skill on it."""

import json
import re
import sys

from click.testing import CliRunner

from canary.cli import canary
from canary.model.case import Case, Location
from canary.model.diff import Change
from canary.sources.folder import write_set
from tests.support.endpoint import CLEAN

DEFECTS = ("null-check", "off-by-one", "swallowed-error")
LINE = 10
_LENGTH = 20
_GUARDED = """\
def describe_{name}(users, key):
    user = users.get(key)
    if user is None:
        return "unknown"
    return user.{name}


"""


def make_case(number, expected, defect="null-check", shape="edit", **fields):
    """A 20-line function whose tenth line is the site."""
    path, mark = f"src/unit{number}.py", f"    step({number}, {expected == 'bug'})\n"
    lines = [f"def handle{number}():\n", *(f"    work({line})\n" for line in range(2, _LENGTH + 1))]
    after = [*lines[: LINE - 1], mark, *lines[LINE:]]
    if shape == "edit":
        body = [f" {line}" for line in lines]
        body[LINE - 1 : LINE] = f"-{lines[LINE - 1]}", f"+{mark}"
        head, base = f"--- a/{path}\n+++ b/{path}\n@@ -1,{_LENGTH} +1,{_LENGTH} @@\n", {path: "".join(lines)}
    else:
        body = [f"+{line}" for line in after]
        head, base = f"new file mode 100644\n--- /dev/null\n+++ b/{path}\n@@ -0,0 +1,{_LENGTH} @@\n", {}
    defaults = {
        "id": f"{expected}{number}",
        "pair": f"pair{number}",
        "evidence": "pattern",
        "site": f"site{number}",
        "location": Location(path, LINE, LINE, f"handle{number}"),
        "change": Change(f"diff --git a/{path} b/{path}\n{head}{''.join(body)}", base),
    }
    return Case(expected=expected, defect=defect, language="python", shape=shape, **defaults | fields)


def make_cases(pairs, defects=DEFECTS, **fields):
    return [
        make_case(number, expected, defects[number % len(defects)], **fields)
        for number in range(pairs)
        for expected in ("bug", "clean")
    ]


def guarded_functions(numbers):
    """Source with one null-check site for each number."""
    return "".join(_GUARDED.format(name=f"field{number}") for number in numbers)


def asked_about(request):
    """The number of the case, and whether it is buggy."""
    number, buggy = re.search(r"step\((\d+), (True|False)\)", request.text).groups()
    return int(number), buggy == "True"


def flag(number, line=LINE):
    return json.dumps({"verdict": "bug", "location": f"src/unit{number}.py:{line}", "explanation": "Seen."})


def perfect(number, buggy):
    return flag(number) if buggy else CLEAN


def missing(missed):
    return lambda number, buggy: CLEAN if missed(number) else perfect(number, buggy)


def config(url, model="good", gate="", cases="", reviewer=""):
    return (
        f'[reviewer]\nbase_url = "{url}"\nmodel = "{model}"\n{reviewer}\n'
        f'[cases]\ndir = "../set"\n{cases}\n[gate]\n{gate}\n'
    )


class Scene:
    """A repository whose committed config names the model `good`. Each model id is a function in `models`."""

    def __init__(self, repo, endpoint):
        self.repo, self.endpoint = repo, endpoint
        self.folder = repo.root.parent / "set"
        self.saved = repo.root.parent / "result.json"
        self.models = {"good": perfect, "also-good": perfect, "bad": missing(lambda number: True)}
        endpoint.reply = lambda request: self.models[request.body["model"]](*asked_about(request))
        self.use(make_cases(48))
        self.commit()

    def use(self, cases):
        write_set(self.folder, cases, "1")

    def commit(self, **settings):
        return self.repo.commit({"canary.toml": config(self.endpoint.url, **settings)})

    def edit(self, **settings):
        self.repo.write({"canary.toml": config(self.endpoint.url, **settings)})

    def invoke(self, *arguments):
        """Run a verb in this process, and give its exit code and output. A UsageError is raised."""
        self.endpoint.requests.clear()
        ran = CliRunner().invoke(canary, map(str, arguments), standalone_mode=False, catch_exceptions=False)
        sys.stdout.write(ran.output)
        return ran.return_value, " ".join(ran.output.split())

    def decide(self, *arguments):
        """The saved result of `run` or `compare`, with `said` for all its sentences."""
        code, _ = self.invoke(*arguments, "--json", self.saved)
        result = json.loads(self.saved.read_text())
        assert code == {"pass": 0, "fail": 1, "inconclusive": 3}[result["status"]]
        return result | {"said": " ".join(result["reasons"] + result["notes"])}

    def calls(self, model=None):
        return [asked_about(each) for each in self.endpoint.requests if model in (None, each.body["model"])]
