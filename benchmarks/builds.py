"""Check that every diff of a set applies with real git, and that its result builds.

    python benchmarks/builds.py SET
    python benchmarks/builds.py SET --checkout DIR --build 'go build ./...' --pairs 30

Python results are compiled and YAML results are loaded. With --build, each planted case is also applied in a scratch
copy of the checkout, and the command must pass there. It finds the changed file in $FILE. --pairs takes a sample.
The twin of a commit is its author's own work, so a pair whose commit does not build today is passed over, and counted.
"""

import argparse
import os
import random
import shutil
import subprocess
import tempfile
import warnings
from collections import defaultdict
from pathlib import Path

import yaml

from canary.model.case import Case
from canary.model.diff import parse_patch
from canary.sources.folder import read_set
from canary.system.git import GitError, Repository


def fault(case: Case, work: Repository, build: str | None) -> str | None:
    assert case.location
    touched = [work.root / file.path for file in parse_patch(case.change.diff)]
    for file in touched:
        file.unlink(missing_ok=True)
    for path, text in case.change.base.items():
        (work.root / path).parent.mkdir(parents=True, exist_ok=True)
        (work.root / path).write_bytes(text.encode())
    (work.root / ".git" / "case.diff").write_bytes(case.change.diff.encode())
    try:
        work.run("apply", "--whitespace=nowarn", ".git/case.diff")
        result = (work.root / case.location.path).read_bytes()
        if case.language == "python":
            with warnings.catch_warnings(action="ignore"):
                compile(result, case.location.path, "exec")
        elif case.language == "yaml":
            list(yaml.compose_all(result))
        if build:
            environment = os.environ | {"FILE": case.location.path}
            subprocess.run(
                build, shell=True, cwd=work.root, env=environment, check=True, capture_output=True, text=True
            )
    except (GitError, SyntaxError, yaml.YAMLError) as error:
        return str(error)
    except subprocess.CalledProcessError as error:
        return f"{error.stdout}{error.stderr}"[-600:]
    finally:
        for file in touched:
            file.unlink(missing_ok=True)
    return None


def main(folder: Path, checkout: Path | None, build: str | None, pairs: int | None) -> int:
    cases = list(read_set(folder).cases)
    if checkout:  # A set is filled up with bundled cases, which belong to other projects.
        cases = [case for case in cases if case.origin in ("repository", "host") and case.language != "yaml"]
    by_pair = defaultdict(list)
    for case in sorted(cases, key=lambda case: (case.pair or case.id, case.expected != "clean")):
        by_pair[case.pair or case.id].append(case)
    tried = built = faults = passed_over = 0
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "work")
        work = Repository(shutil.copytree(checkout, root, symlinks=True)) if checkout else Repository.create(root)
        head = checkout and work.run("rev-parse", "HEAD")
        for pair in random.Random(0).sample(list(by_pair.values()), len(by_pair)):
            if tried == pairs:
                break
            for case in pair:
                if head:
                    work.run("checkout", "--force", "--quiet", case.source or head)
                problem = fault(case, work, build)
                if problem and build and (case.shape, case.expected) == ("commit", "clean"):
                    passed_over += 1
                    print(f"Passed over, as its author's own commit fails: {case.site}\n{problem}\n")
                    break
                built, faults = built + (not problem), faults + bool(problem)
                if problem:
                    print(f"{case.id} {case.template} {case.shape} {case.expected} {case.site}\n{problem}\n")
            else:
                tried += 1
    print(f"{built} of {built + faults} cases apply and build; {passed_over} pairs were passed over")
    return int(faults > 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("set", type=Path)
    parser.add_argument("--checkout", type=Path)
    parser.add_argument("--build")
    parser.add_argument("--pairs", type=int)
    options = parser.parse_args()
    raise SystemExit(main(options.set, options.checkout, options.build, options.pairs))
