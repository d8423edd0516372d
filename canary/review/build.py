"""From a config to its reviewer. Building validates everything and calls nothing."""

import re
from pathlib import Path

from canary.config.loading import Config
from canary.config.reviewer import ReviewerConfig
from canary.config.source import ConfigSource
from canary.review.command.pr_agent import pr_agent
from canary.review.command.program import Program
from canary.review.command.reviewer import CommandReviewer
from canary.review.endpoint.reviewer import EndpointReviewer
from canary.review.files import ReviewerFiles
from canary.review.prompt import Prompt
from canary.review.prompt_source import PromptSource, default_prompt, read_prompt
from canary.review.reviewer import Reviewer
from canary.review.rules import RulesReviewer
from canary.review.settings import Overrides, effective_settings, model_id
from canary.system.errors import UsageError
from canary.system.tree import FolderTree

__all__ = ["Overrides", "build_reviewer"]

_NO_OVERRIDES = Overrides()


def build_reviewer(config: Config, overrides: Overrides = _NO_OVERRIDES) -> Reviewer:
    settings = effective_settings(config, overrides)
    files = ReviewerFiles(config.source)
    if settings.builtin:
        return RulesReviewer(settings.rules, files)
    model_place = f"{config.source.file}: reviewer.model" if config.exists and not overrides.model else "The model"
    model = None if settings.model is None else model_id(settings.model, files, model_place)
    if settings.preset:
        return CommandReviewer(settings, pr_agent(settings, model, files), files, config.answer_folders)
    if settings.command:
        program = Program(_command_name(settings.command), settings.command, settings.format)
        return CommandReviewer(settings, program, files, config.answer_folders)
    source = _prompt_source(config, settings, overrides, files)
    if model is None and source.model:
        model = model_id(source.model, files, f"{source.messages[0].path}: model")
    if not settings.base_url or not model:
        raise _incomplete(config, "model" if settings.base_url else "base_url")
    system = read_prompt(settings.system, "system", files).messages if settings.system else []
    prompt = Prompt(system + source.messages, settings.variables)
    return EndpointReviewer(settings, model, prompt, source.params, files)


def _command_name(command: list[str]) -> str:
    """With its script, since `python` alone says little. Other arguments may hold a key."""
    scripts = [argument for argument in command[1:2] if re.fullmatch(r"[\w./-]+\.\w{1,3}", argument)]
    return " ".join(Path(part).name for part in (command[0], *scripts))


def _prompt_source(
    config: Config, settings: ReviewerConfig, overrides: Overrides, files: ReviewerFiles
) -> PromptSource:
    if overrides.prompt:
        return _flag_prompt(overrides.prompt, config.folder, files)
    return read_prompt(settings.prompt, "prompt", files) if settings.prompt else default_prompt(files)


def _flag_prompt(file: Path, config_folder: Path, files: ReviewerFiles) -> PromptSource:
    """Its includes may reach as far as the config's folder or, if it lies outside that, its own."""
    if not file.is_file():
        raise UsageError(f"--prompt {file}: no such file. Check the path.")
    file, config_folder = file.resolve(), config_folder.resolve()
    root = config_folder if file.is_relative_to(config_folder) else file.parent
    name = file.relative_to(root).as_posix()
    source = ConfigSource(FolderTree(root), "canary.toml", {"reviewer": {"prompt": name}})
    return read_prompt(name, "prompt", files.beside(source))


def _incomplete(config: Config, key: str) -> UsageError:
    if config.exists:
        return UsageError(f"{config.source.file}: reviewer.{key} is missing. Add it, or name a command or a builtin.")
    return UsageError(
        "There is no canary.toml here, and no reviewer was named. Run `canary init`, "
        "or pass --base-url and --model, or set EVAL_BASE_URL and EVAL_MODEL."
    )
