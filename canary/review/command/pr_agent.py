"""PR-Agent: what makes it review the local pull request as the repository configures it, and the preset."""

import os
import shutil
from collections.abc import Mapping
from pathlib import Path

from canary.config.reviewer import ReviewerConfig
from canary.config.watch import PRESET_FILES
from canary.model.answer import Review
from canary.review.command.checkout import File
from canary.review.command.program import Command, Output, Session
from canary.review.files import ReviewerFiles
from canary.review.github.pull import PAGE, PullRequest
from canary.review.replies.scanning import dig
from canary.review.secrecy import read_secret
from canary.review.settings import model_id
from canary.system.tree import Tree

INSTALL = "uv tool install --python 3.12 'pr-agent[github]'"
[SETTINGS_FILE] = PRESET_FILES["pr-agent"]
_TOKEN_LIMIT = "32000"  # PR-Agent's own ceiling; it will not call a model that it does not know without one
_TOKENIZERS = "lib/python*/site-packages/litellm/litellm_core_utils/tokenizers"
_UNPARSEABLE = (b"did not contain a non-empty review mapping", b"Failed to parse review data")


def arguments(output: str) -> list[str]:
    return ["--pr_url", PAGE, "--json-output", output, "review"]


def offline_variables(executable: str) -> dict[str, str]:
    """Left to itself it downloads a price list, and a tokenizer that its own installation already holds."""
    variables = {"LITELLM_LOCAL_MODEL_COST_MAP": "True"}
    if found := shutil.which(executable):
        for folder in Path(found).resolve().parent.parent.glob(_TOKENIZERS):
            variables["TIKTOKEN_CACHE_DIR"] = str(folder)
    return {name: os.environ.get(name, value) for name, value in variables.items()}


def fixed_variables(pull: PullRequest) -> dict[str, str]:
    return {
        "GITHUB__BASE_URL": pull.url,
        "GITHUB__USER_TOKEN": pull.token,
        "GITHUB__DEPLOYMENT_TYPE": "user",
        "CONFIG__GIT_PROVIDER": "github",
        # By default it exits 0 with its endpoint down, and lets another model answer in place of the one under test.
        "CONFIG__PROPAGATE_TOOL_ERRORS": "true",
        "CONFIG__FALLBACK_MODELS": "[]",
    }


def with_unparseable_reply(output: Output) -> Output:
    """It fails alike when its model is down and when its model answers in the wrong form. Only its log tells."""
    log = output.finished.output + output.finished.errors
    if output.finished.status == 1 and not any(output.replies) and any(words in log for words in _UNPARSEABLE):
        text = "PR-Agent could not parse its model's reply."
        return output._replace(known=Review("malformed", lists_findings=True, text=text))
    return output


class PrAgent(Command):
    answers_by_posting = False

    def __init__(self, settings: ReviewerConfig, model: str | None, files: ReviewerFiles, own: Mapping[str, File]):
        path = files.source.path(SETTINGS_FILE)
        # The file beside the config counts, while PR-Agent looks at the top of the repository.
        given = {name: file for name, file in own.items() if name != SETTINGS_FILE}
        super().__init__(settings, files.source, given | ({SETTINGS_FILE: own[path]} if path in own else {}))
        self._settings, self._chosen_model = settings, model
        self._arguments = list(settings.command or ["pr-agent"])
        theirs = None
        if path in own:
            # It skips a broken file without failing, and takes some keys only from a file that it is handed.
            self._arguments += ["--extra_config_url", SETTINGS_FILE]
            theirs = dig(files.data(path, "preset"), "config")
        self._arguments += arguments("{output}")
        self._has_limit = dig(theirs, "custom_model_max_tokens") is not None
        self.label, self.format, self.event, self.parts = "pr-agent", "pr-agent", "pull_request", self._arguments
        self.model = model
        if not model and dig(theirs, "model"):
            self.model = model_id(dig(theirs, "model"), files, f"{path}: config.model")

    def stale(self, tree: Tree) -> set[str]:
        return {*super().stale(tree), SETTINGS_FILE}

    async def run(self, session: Session) -> Output:
        assert session.pull
        variables = offline_variables(self._arguments[0]) | self._model_variables() | fixed_variables(session.pull)
        return with_unparseable_reply(await self._run(session, self._arguments, variables))

    def _remedy(self) -> str:
        return f"Install it: {INSTALL}"

    def _model_variables(self) -> dict[str, str]:
        settings = self._settings
        variables: dict[str, str] = {}
        if settings.base_url:
            # With no key at all, it would send OPENAI_API_KEY to this URL.
            variables |= {"OPENAI__API_BASE": settings.base_url, "OPENAI__KEY": "unused"}
            if not self._has_limit and "CONFIG__CUSTOM_MODEL_MAX_TOKENS" not in os.environ:
                variables["CONFIG__CUSTOM_MODEL_MAX_TOKENS"] = _TOKEN_LIMIT
        if settings.api_key_env:
            variables["OPENAI__KEY"] = read_secret(settings.api_key_env)
        if self._chosen_model:
            variables["CONFIG__MODEL"] = f"openai/{self._chosen_model}" if settings.base_url else self._chosen_model
        return variables
