"""Running a workflow's reviewing step on the local pull request."""

import asyncio
import hashlib
import os
import posixpath
import re
import shutil
from collections.abc import Mapping
from dataclasses import asdict, replace
from pathlib import Path

from canary.config.mentions import AGENTS, is_instruction
from canary.config.reviewer import ReviewerConfig
from canary.config.source import ConfigSource
from canary.config.watch import watched_files
from canary.review.command import pr_agent
from canary.review.command.checkout import Checkout, File, write_files
from canary.review.command.program import Output, Program, Session, read_reply
from canary.review.files import ReviewerFiles
from canary.review.github.pull import PullRequest
from canary.review.reviewer import ReviewerRejected
from canary.review.settings import model_id
from canary.review.workflow.actions import ACTIONS
from canary.review.workflow.choosing import chosen_steps
from canary.review.workflow.expressions import Later, Unavailable
from canary.review.workflow.launch import SKIPPED, Inputs, Launch, localised
from canary.review.workflow.limiting import limited_files
from canary.review.workflow.needs import check_checkouts, check_needs, exports, files_read
from canary.review.workflow.steps import Place, read_workflow
from canary.system.errors import UsageError
from canary.system.git import Repository
from canary.system.process import Finished
from canary.system.tree import Tree

ADDRESSES = ("ANTHROPIC_BASE_URL", "OPENAI_BASE_URL", "OPENAI_API_BASE", "GOOGLE_GEMINI_BASE_URL")
# A runner has no variables of the user's. These say where this machine keeps programs, and how it reaches a model.
_INHERITED = re.compile(
    r"PATH|LANG|LC_\w+|TZ|USER|LOGNAME|(?i:(https?|all|no)_proxy)|SSL_CERT_\w+|\w+_CA_(BUNDLE|CERTS)|NODE_PATH"
    r"|PYTHON(PATH|HOME|USERBASE)|VIRTUAL_ENV|CONDA_PREFIX|(PYENV|NVM|ASDF|MISE|VOLTA|RUSTUP|PIP|UV|NIX)_\w+"
    rf"|(DY)?LD_LIBRARY_PATH|JAVA_HOME|GO(ROOT|PATH)|TIKTOKEN_CACHE_DIR|{'|'.join(ADDRESSES)}"
)
_CLOUD = re.compile(r"AWS_\w+|GOOGLE_APPLICATION_CREDENTIALS")
_HOMES = {"HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"}
_EVENTS = ("pull_request", "pull_request_target", "issue_comment")
_ANSWER = re.compile(r"review|comment|feedback|result|report|response|output|summary|findings|body", re.IGNORECASE)
_NO_ANSWER = re.compile(
    r"prompt|request|payload|diff|context|input|status|(^|_)(id|url|file|path|count)$", re.IGNORECASE
)
_ENTRY = re.compile(r"^([^=\n]+?)<<(.+)\n((?:.*\n)*?)\2$|^([^=\n]+)=(.*)", re.MULTILINE)
_SAMPLE = PullRequest(Checkout(Path("/scratch/repo"), "", [], "0" * 40, "1" * 40), "http://127.0.0.1", "token")


class Workflow(Program):
    def __init__(self, settings: ReviewerConfig, files: ReviewerFiles, watched: Mapping[str, File]) -> None:
        source = files.source
        self.path = source.path(settings.workflow or "")
        workflow = read_workflow(files.text(self.path, "workflow"), self.path)
        self.places = chosen_steps(workflow, settings, self.path)
        self.agent = self.places[-1].step.agent
        self.event = _event(self.places)
        self.answers_by_posting = self.agent != "pr-agent"
        own_format = settings.format if "format" in settings.model_fields_set else "markdown"
        self.format = "pr-agent" if self.agent == "pr-agent" else own_format
        self._unsafe = settings.unsafe_tools
        self._watch = ConfigSource(source.tree, source.file, {"reviewer": {"watch": settings.watch}})
        also_watched = watched_files(self._watch).keys()
        if lack := check_needs(self.places, source.tree, also_watched):
            raise UsageError(f"{self.path}: {lack[0].shown}: {lack[1]}")
        reached = files_read(self.places, source.tree, also_watched)
        if unseen := reached - files.contents.keys() - {"pyproject.toml"}:
            raise UsageError(
                f"{self.path}: the step reads {min(unseen)}, but names it in a way that the hook would not see. "
                "Add it to reviewer.watch."
            )
        self._original = {path: watched[path] for path in sorted(reached & watched.keys())}
        self.withheld: list[str] = []
        """What the workflow grants and the agent does not get."""
        self.files = self._original if self._unsafe else limited_files(self._original, self.withheld)
        self.notes: list[str] = []
        self._checked_version = False
        self._rehearse(files)

    def stale(self, tree: Tree) -> set[str]:
        watched = watched_files(ConfigSource(tree, self._watch.file, self._watch.table))
        instruction = re.compile("|".join(AGENTS[agent] for agent in self._agents))
        return {*filter(instruction.fullmatch, tree.entries), *(watched.keys() & tree.entries.keys())}

    def files_at(self, folder: Path, url: str) -> Mapping[str, File]:
        def local(content: bytes) -> bytes:
            return localised(content.decode(errors="surrogateescape"), folder, url).encode(errors="surrogateescape")

        return {path: file._replace(content=local(file.content)) for path, file in self.files.items()}

    def inherited(self) -> dict[str, str]:
        in_cloud = any(
            re.search(r"(?i)bedrock|vertex|aws", place.step.text + str(place.step.with_)) for place in self.places
        )
        theirs = super().inherited().items()
        kept = {
            name: value for name, value in theirs if _INHERITED.fullmatch(name) or (in_cloud and _CLOUD.fullmatch(name))
        }
        return kept | {"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1"}

    async def run(self, session: Session) -> Output:
        assert session.pull
        root, files = session.checkout.root, self.files_at(session.folder, session.pull.url)
        # A change to one of the reviewer's own files is reviewed, and not obeyed.
        write_files(root, {path: files[path] for path in session.checkout.touched & files.keys()})
        for path in session.checkout.touched - files.keys():
            if is_instruction(path, self._agents):
                (root / path).unlink(missing_ok=True)
        outputs: dict[int, Mapping[str, str] | None] = {}
        exported: dict[str, str] = {}
        for place in self.places:
            try:
                inputs = self._inputs(place, session.pull, files, outputs, exported)
                if inputs.render(place.condition(self.places[-1]), "if") == "false":
                    outputs[place.number] = SKIPPED
                    continue
                launch = await asyncio.to_thread(ACTIONS[place.step.agent].launch, inputs)
                before = _loose_files(session)
                finished = await self._launch(launch, inputs, session)
            except Unavailable as cause:
                raise ReviewerRejected(f"{self.path}: {place.shown}: {cause}") from None
            outputs[place.number] = written = _entries(session, "output")
            exported |= (fresh := _entries(session, "env"))
            if added := _taken(session, "path").split():
                session.environment["PATH"] = os.pathsep.join([*reversed(added), session.environment.get("PATH", "")])
            summary = _taken(session, "step_summary")
            if finished.status != 0 and place is not self.places[-1]:
                return Output(replace(finished, errors=finished.errors + f" (in {place.shown})".encode()), [])
        if launch.reply_file:
            return pr_agent.with_unparseable_reply(Output(finished, [read_reply(session.folder / launch.reply_file)]))
        # A later step would post what this one leaves in a file, an output or the job's summary.
        left = [read_reply(file) for file in _loose_files(session) if file not in before and _is_answer(file.stem)]
        left += [value.encode() for name, value in (fresh | written).items() if _is_answer(name)]
        return Output(finished, [*left, summary.encode(), finished.output])

    async def _launch(self, launch: Launch, inputs: Inputs, session: Session) -> Finished:
        program, install = launch.command[0], ACTIONS[inputs.place.step.agent].install
        variables = inputs.env | launch.variables
        session.secrets |= inputs.secrets
        if not shutil.which(program, path=(session.environment | variables).get("PATH")):
            raise Unavailable(f"{program} is not installed. {f'Run: {install}' if install else 'Put it on PATH.'}")
        write_files(session.folder, launch.files)
        _hide_from_git(session.checkout.root, [path[5:] for path in launch.files if path.startswith("repo/")])
        start = (session.checkout.root / launch.start).resolve()
        if not start.is_relative_to(session.folder):
            raise Unavailable(f"working-directory: {launch.start} is outside the checkout. Name a folder in it.")
        start.mkdir(parents=True, exist_ok=True)
        if launch.version and not self._checked_version:
            said = (await session.run([program, "--version"], variables)).output.decode(errors="replace").strip()
            if launch.version not in said.split():
                raise Unavailable(
                    f"it pins {program} {launch.version}, but {said} is installed. Run: {install}@{launch.version}"
                )
            self._checked_version = True
        if minutes := inputs.render(inputs.place.step.timeout_minutes, "timeout-minutes"):
            session.seconds = min(session.seconds, 60 * float(minutes))
        try:
            return await session.run(launch.command, variables, launch.stdin, launch.start)
        except OSError as error:
            raise Unavailable(f"{program} cannot start: {error.strerror}. Hand it long texts in a file.") from None

    @property
    def _agents(self) -> list[str]:
        """A script may start any of them."""
        return [self.agent] if self.agent else list(AGENTS)

    def _inputs(
        self,
        place: Place,
        pull: PullRequest,
        files: Mapping[str, File],
        outputs: Mapping[int, Mapping[str, str] | None],
        exported: Mapping[str, str],
    ) -> Inputs:
        options = {"unsafe_tools": self._unsafe, "rehearsal": pull is _SAMPLE}
        return Inputs(place, pull, self.event or "", files, self._original, outputs, exported, **options)

    def _rehearse(self, files: ReviewerFiles) -> None:
        """Works each step out for a sample, so that the fingerprint holds what would run and nothing else."""
        plans: list[object] = []
        unset: set[str] = set()
        for index, place in enumerate(self.places):
            try:
                check_checkouts(place, (file.content.decode(errors="replace") for file in self.files.values()))
                ran = dict.fromkeys(each.number for each in self.places[:index])
                later = {name: Later(f"<{name}>") for each in self.places[:index] for name in exports(each.step.run)}
                inputs = self._inputs(place, _SAMPLE, self.files, ran, later)
                condition = place.condition(self.places[-1])
                if inputs.render(condition, "if") == "false" and not re.search(r"\b(steps|env)\b", condition):
                    self.notes.append(f"{place.shown} is skipped: its `if` is false for the local pull request.")
                if place.step.agent and (moved := _HOMES & inputs.env.keys()):
                    raise Unavailable(f"env.{min(moved)} cannot be honoured: the agent gets an empty home. Remove it.")
                launch = ACTIONS[place.step.agent].launch(inputs)
                minutes = inputs.render(place.step.timeout_minutes, "timeout-minutes")
                if not re.fullmatch(r"(\d+(\.\d+)?)?", minutes):
                    raise Unavailable(f'timeout-minutes: "{minutes}" is not a number. Correct it.')
            except Unavailable as cause:
                raise UsageError(f"{self.path}: {place.shown}: {cause}") from None
            plans.append([asdict(launch), inputs.env, sorted(inputs.expressions), minutes])
            self.withheld += inputs.withheld
            self.notes += inputs.notes
            unset |= inputs.unset
        if unset:
            self.notes.append(
                f"{', '.join(sorted(unset))}: not set here, so taken as empty. Export those that GitHub has."
            )
        self.withheld, self.notes = list(dict.fromkeys(self.withheld)), list(dict.fromkeys(self.notes))
        contents = {
            path: (hashlib.sha256(file.content).hexdigest(), file.executable) for path, file in self.files.items()
        }
        self.parts = [plans, contents, self.event]
        self.model = launch.model and model_id(launch.model, files, f"{self.path}: the model")
        name = self.agent or f"{posixpath.basename(self.path)}, {place.shown}"
        self.label = " ".join(filter(None, [name, self.model, "with fewer tools" if self.withheld else None]))


def _event(places: list[Place]) -> str:
    """A job that knows the pull request only as an issue is one that a comment starts."""
    text = " ".join(each for place in places for each in (place.step.text, *place.env.values()))
    by_comment = "github.event.issue." in text and not re.search(r"github\.event\.(pull_request|number)", text)
    events = reversed(_EVENTS) if by_comment else _EVENTS
    return next((event for event in events if event in places[-1].workflow.triggers), _EVENTS[0])


def _is_answer(name: str) -> bool:
    return bool(_ANSWER.search(name)) and not _NO_ANSWER.search(name)


def _loose_files(session: Session) -> list[Path]:
    """The texts at the top of the checkout and of the temporary folder."""
    files = (file for folder in (session.checkout.root, session.folder / "temp") for file in folder.glob("*"))
    return sorted(
        (file for file in files if file.suffix in (".md", ".txt", ".json")), key=lambda file: file.suffix != ".md"
    )


def _taken(session: Session, name: str) -> str:
    """One of the files through which a step speaks to the runner. The next step finds it empty."""
    file = session.folder / "runner" / name
    text = read_reply(file).decode(errors="replace")
    file.write_bytes(b"")
    return text


def _entries(session: Session, name: str) -> dict[str, str]:
    found = _ENTRY.findall(_taken(session, name))
    return {long or short: lines.removesuffix("\n") or value for long, _, lines, short, value in found}


def _hide_from_git(root: Path, paths: list[str]) -> None:
    """What the action writes into the checkout is no part of the change."""
    if paths:
        git = Repository(root)
        (root / ".git/info/exclude").write_text("".join(f"/{path}\n" for path in paths))
        tracked = git.run("ls-files", "-z", "--", *paths).encode()
        git.run("update-index", "--assume-unchanged", "-z", "--stdin", stdin=tracked)
