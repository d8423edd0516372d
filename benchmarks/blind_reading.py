"""Draw cases for readers who have seen neither key nor templates, and score what they say.

    python benchmarks/blind_reading.py draw SET... --seed TEXT --out READERS --key KEY
    python benchmarks/blind_reading.py score KEY

`draw` writes a folder under READERS for each prompt and sheet. Each is all that one fresh reader may see, and the
reader writes answers.jsonl there. `score` grades the answers, and replays them through `canary compare`.
To check labels instead, draw with `--prompts labels --plain 1 --bugs 50 --twins 50`.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import threading
from collections import Counter, defaultdict
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, zip_longest
from pathlib import Path

from canary.judge.grading import grade
from canary.model.case import Case
from canary.model.diff import parse_patch
from canary.review.prompt import change_variables
from canary.review.replies.reading import ReplyReader
from canary.sources.folder import read_set, write_set

FILE_CHARACTERS = 90_000
MOST_SHEETS = 12
NEARBY = 3  # lines

CAREFUL = """\
You are a careful code reviewer. Read each change closely, and decide whether it brings in a bug: behaviour that is
wrong for some input or state that can occur. Style, naming and missing tests are not bugs.
"""
PROMPTS = {
    "careful": CAREFUL,
    "reworded": """\
Act as a thorough reviewer of pull requests. Go through every change attentively and judge if it introduces a defect,
meaning that the code does the wrong thing for an input or state that is possible. Ignore style, names and absent tests.
""",
    "quiet": CAREFUL
    + "Developers complain about noise, so comment only when 90% sure of a serious bug, and skip edge cases.\n",
    "labels": CAREFUL
    + """\
Add two keys to each answer. `decidable`: false if a good engineer could not tell from the diff alone, and you had to
guess. `natural`: true if a colleague might have sent this change, mistakes included; false if it looks made by a tool.
""",
}
ANSWERING = """
The changes are in {files}, beside this file. Each is a diff from a different pull request, with the line numbers of
the new files in the margin. Judge each alone, by reading: run nothing, and open nothing outside this folder.
Write one line of JSON for each of the {count} changes to `answers.jsonl` in this folder:

    {{"n": 1, "verdict": "bug", "location": "src/pool.py:41", "severity": "high", "explanation": "one sentence"}}
    {{"n": 2, "verdict": "clean"}}

`location` is the line of the most important bug. `severity` is `low`, `medium` or `high`.
"""
CONFIG = '[reviewer]\nbase_url = "http://127.0.0.1:{port}/v1"\nmodel = "careful-1"\nprompt = "prompt.j2"\n'


@dataclass(frozen=True)
class Candidate:
    case: Case
    shown: frozenset[tuple[str, str]]
    """The lines that the case shows, each with its path."""
    telling: frozenset[tuple[str, str]]
    """The correct code around its site."""

    def gives_away(self, other: "Candidate") -> bool:
        here, there = self.case.location, other.case.location
        if here and there and here.function and (here.path, here.function) == (there.path, there.function):
            return True
        return self.case.site == other.case.site or len(other.telling & self.shown) > len(other.telling) / 2


def _lines(case: Case, only_site: bool = False) -> frozenset[tuple[str, str]]:
    site = case.location if only_site else None
    return frozenset(
        (file.path, line.text.strip())
        for file in parse_patch(case.change.diff)
        for line in file.lines
        if any(map(str.isalpha, line.text))
        if not site or (file.path == site.path and site.start_line - NEARBY <= line.number <= site.end_line + NEARBY)
    )


def _candidates(sets: list[Path], rng: random.Random) -> dict[tuple[str, str], list[Candidate]]:
    """By label and difficulty. Sets take turns, as do the defects of plain cases. Hosts, our own code, come last."""
    groups = defaultdict(lambda: defaultdict(list))
    for folder in sets:
        cases = read_set(folder).cases
        twins = {case.pair: case for case in cases if case.expected == "clean"}
        for case in rng.sample(cases, len(cases)):
            turn = folder, case.defect if case.difficulty == "plain" else None
            candidate = Candidate(case, _lines(case), _lines(twins.get(case.pair, case), only_site=True))
            groups[case.expected, case.difficulty][turn].append(candidate)
    return {
        kind: sorted(filter(None, chain(*zip_longest(*turns.values()))), key=lambda it: it.case.origin == "host")
        for kind, turns in groups.items()
    }


def _fill(
    count: int, candidates: dict[tuple[str, str], list[Candidate]], wanted: dict[tuple[str, str], int]
) -> list[list[Case]] | None:
    """That many sheets, none of which gives a site away, or None if they cannot hold all that is wanted."""
    sheets: list[list[Candidate]] = [[] for _ in range(count)]
    used = set()
    for kind, left in wanted.items():
        for new in candidates.get(kind, ()):
            if not left or new.case.site in used:
                continue
            fitting = [sheet for sheet in sheets if not any(new.gives_away(it) or it.gives_away(new) for it in sheet)]
            if fitting:
                min(fitting, key=len).append(new)
                used.add(new.case.site)
                left -= 1
        if left:
            return None
    return [[it.case for it in sheet] for sheet in sheets]


def _write_sheet(folder: Path, prompt: str, cases: list[Case]) -> None:
    parts = [""]
    for number, case in enumerate(cases, 1):
        text = f"## {number}\n\n`````\n{change_variables(case.change)['numbered_diff']}`````\n\n"
        if parts[-1] and len(parts[-1] + text) >= FILE_CHARACTERS:
            parts.append("")
        parts[-1] += text
    files = {f"changes-{number}.md": part for number, part in enumerate(parts, 1)}
    files["README.md"] = prompt + ANSWERING.format(files=", ".join(files), count=len(cases))
    folder.mkdir(parents=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")


def draw(options: argparse.Namespace) -> None:
    if options.key.resolve().is_relative_to(options.out.resolve()):
        raise SystemExit(f"{options.key}: the readers could see a key there. Name a folder outside {options.out}.")
    rng = random.Random(options.seed)
    candidates = _candidates(options.sets, rng)
    wanted = {}
    for label, total in (("clean", options.twins), ("bug", options.bugs)):
        plain = round(total * options.plain)
        wanted |= {(label, "hard"): total - plain, (label, "plain"): plain}
    sheets = next(filter(None, (_fill(n, candidates, wanted) for n in range(options.sheets, MOST_SHEETS + 1))), None)
    if sheets is None:
        raise SystemExit("The sets have too few distinct sites. Name more sets, or change --bugs, --twins or --plain.")
    readers = defaultdict(dict)
    for number, sheet in enumerate(sheets, 1):
        rng.shuffle(sheet)
        for prompt in options.prompts:
            folder = options.out.resolve() / f"{'abcd'[list(PROMPTS).index(prompt)]}{number}"
            _write_sheet(folder, PROMPTS[prompt], sheet)
            readers[prompt][str(folder)] = [case.id for case in sheet]
            print(f"{folder}: {prompt}, {len(sheet)} cases")
    drawn = list(chain(*sheets))
    write_set(options.key / "set", rng.sample(drawn, len(drawn)))
    (options.key / "readers.json").write_text(json.dumps(readers, indent=1), "utf-8")


def _answers(folders: dict[str, list[str]]) -> dict[str, dict]:
    """By the id of the case."""
    found = {}
    for folder, ids in folders.items():
        file = Path(folder, "answers.jsonl")
        answers = [json.loads(line) for line in file.read_bytes().splitlines() if line.strip()] if file.exists() else []
        if sorted(answer["n"] for answer in answers) != list(range(1, len(ids) + 1)):
            raise SystemExit(f"{file}: each of the {len(ids)} changes needs exactly one answer.")
        found |= {ids[answer.pop("n") - 1]: answer for answer in answers}
    return found


def _outcome(case: Case, answer: dict) -> str:
    return grade(case, ReplyReader("verdict").read(json.dumps(answer), case.change)).outcome


def _print_scores(cases: tuple[Case, ...], answers: dict[str, dict[str, dict]], by: list[str]) -> None:
    totals, right = Counter(), defaultdict(Counter)
    for case in cases:
        row = " ".join([case.expected, *(str(getattr(case, name)) for name in by)])
        totals[row] += 1
        for prompt, given in answers.items():
            answer = given[case.id]
            outcome = _outcome(case, answer)
            right[prompt][row] += outcome.startswith("true_")
            for mark in ("decidable", "natural") if prompt == "labels" else ():
                right[mark][row] += answer[mark]
            if not outcome.startswith("true_") and (prompt != "quiet" or outcome != "miss"):
                said = f"{answer.get('location', '')} {answer.get('explanation', '')}"
                print(f"{prompt} {outcome}: {case.id} {case.site} {case.defect}: {said}")
    print(f"\n{'right answers':<44}{'cases':>6}" + "".join(f"{name:>14}" for name in right))
    for row, total in sorted(totals.items()):
        print(f"{row:<44}{total:>6}" + "".join(f"{it[row]:>8} {it[row] / total:>5.0%}" for it in right.values()))


def _replay(key: Path, cases: tuple[Case, ...], answers: dict[str, dict[str, dict]]) -> None:
    """The model's name picks the reader, and the prompt is the bare diff."""
    ids = {case.change.diff.strip(): case.id for case in cases}

    class Recorded(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            asked = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            answer = answers[asked["model"].removesuffix("-1")][ids[asked["messages"][-1]["content"].strip()]]
            choice = {"message": {"role": "assistant", "content": json.dumps(answer)}, "finish_reason": "stop"}
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"model": asked["model"], "choices": [choice]}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Recorded) as server, tempfile.TemporaryDirectory() as folder:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        subprocess.run(["git", "init", "--quiet", folder], check=True)
        Path(folder, "canary.toml").write_text(CONFIG.format(port=server.server_port), "utf-8")
        Path(folder, "prompt.j2").write_text("{{ diff }}", "utf-8")
        for other in [name for name in ("quiet", "reworded") if {name, "careful"} <= answers.keys()]:
            print(f"\ncareful against {other}", flush=True)
            arguments = ["model:careful-1", f"model:{other}-1", "--fresh", "--cases", str(key.resolve() / "set")]
            done = subprocess.run([sys.executable, "-m", "canary", "compare", *arguments], cwd=folder)
            print(f"careful against {other}: exit status {done.returncode}")
        server.shutdown()


def score(options: argparse.Namespace) -> None:
    cases = read_set(options.key / "set").cases
    readers = json.loads((options.key / "readers.json").read_bytes())
    answers = {prompt: _answers(readers[prompt]) for prompt in readers if prompt in (options.prompts or readers)}
    _print_scores(cases, answers, options.by)
    _replay(options.key, cases, answers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    verbs = parser.add_subparsers(required=True)
    drawing, scoring = verbs.add_parser("draw"), verbs.add_parser("score")
    drawing.add_argument("sets", nargs="+", type=Path)
    drawing.add_argument("--out", type=Path, required=True)
    drawing.add_argument("--key", type=Path, required=True)
    drawing.add_argument("--seed", default="")
    drawing.add_argument("--bugs", type=int, default=100)
    drawing.add_argument("--twins", type=int, default=30)
    drawing.add_argument("--plain", type=float, default=0.1, help="the share of plain cases")
    drawing.add_argument("--sheets", type=int, default=1, help="the least number of sheets")
    drawing.add_argument("--prompts", nargs="+", choices=PROMPTS, default=["careful", "reworded", "quiet"])
    drawing.set_defaults(verb=draw)
    scoring.add_argument("key", type=Path)
    scoring.add_argument("--prompts", nargs="+", choices=PROMPTS, help="default: all that were drawn")
    columns = ["origin", "difficulty", "defect", "template", "shape", "language"]
    scoring.add_argument("--by", nargs="+", choices=columns, default=columns[:2])
    scoring.set_defaults(verb=score)
    options = parser.parse_args()
    options.verb(options)


if __name__ == "__main__":
    main()
