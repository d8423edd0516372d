"""The PR-Agent preset: the flags and variables that make it review one diff, as the repository configures it."""

import os
import shutil
from functools import partial
from pathlib import Path

from canary.config.reviewer import ReviewerConfig
from canary.config.watch import PRESET_FILES
from canary.review.command.program import Program
from canary.review.files import ReviewerFiles
from canary.review.replies.lookup import dig
from canary.review.secrecy import read_secret
from canary.review.settings import model_id

[_SETTINGS_FILE] = PRESET_FILES["pr-agent"]
_TOKEN_LIMIT = "32000"  # PR-Agent's own ceiling; it will not call a model that it does not know without one
_TOKENIZERS = "lib/python*/site-packages/litellm/litellm_core_utils/tokenizers"


def pr_agent(settings: ReviewerConfig, model: str | None, files: ReviewerFiles) -> Program:
    arguments = [*(settings.command or ["pr-agent"]), "--diff-file", "{diff}", "--json-output", "{output}"]
    path = files.source.path(_SETTINGS_FILE)
    theirs = None
    if path in files.contents:
        # Given a diff, PR-Agent reads this file only when told to, and skips a broken one without failing.
        arguments += ["--extra_config_url", _SETTINGS_FILE]
        theirs = dig(files.data(path, "preset"), "config")
    shown_model = model
    if not model and dig(theirs, "model"):
        shown_model = model_id(dig(theirs, "model"), files, f"{path}: config.model")
    has_limit = dig(theirs, "custom_model_max_tokens") is not None
    variables = partial(_variables, settings, model, has_limit, arguments[0])
    return Program("pr-agent", [*arguments, "review"], "pr-agent", shown_model, variables)


def _variables(settings: ReviewerConfig, model: str | None, has_limit: bool, executable: str) -> dict[str, str]:
    defaults = {"LITELLM_LOCAL_MODEL_COST_MAP": "True"}
    if found := shutil.which(executable):
        # Left to itself it downloads a tokenizer that its own installation already holds.
        for folder in Path(found).resolve().parent.parent.glob(_TOKENIZERS):
            defaults["TIKTOKEN_CACHE_DIR"] = str(folder)
    if settings.base_url and not has_limit:
        defaults["CONFIG__CUSTOM_MODEL_MAX_TOKENS"] = _TOKEN_LIMIT
    variables = {name: value for name, value in defaults.items() if name not in os.environ}
    # By default it exits 0 with its endpoint down, and lets another model answer in place of the one under test.
    variables |= {"CONFIG__PROPAGATE_TOOL_ERRORS": "true", "CONFIG__FALLBACK_MODELS": "[]"}
    if settings.base_url:
        # With no key at all, it would send OPENAI_API_KEY to this URL.
        variables |= {"OPENAI__API_BASE": settings.base_url, "OPENAI__KEY": "unused"}
    if settings.api_key_env:
        variables["OPENAI__KEY"] = read_secret(settings.api_key_env)
    if model:
        variables["CONFIG__MODEL"] = f"openai/{model}" if settings.base_url else model
    return variables
