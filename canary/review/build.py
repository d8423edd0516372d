"""From a config to its reviewer. Building validates everything and calls nothing."""

from pathlib import Path

from canary.config.loading import Config
from canary.config.reviewer import ReviewerConfig
from canary.config.source import ConfigSource
from canary.review.command.pr_agent import PrAgent
from canary.review.command.program import Command, Program, own_files
from canary.review.command.reviewer import CommandReviewer
from canary.review.endpoint.reviewer import EndpointReviewer
from canary.review.files import ReviewerFiles
from canary.review.prompt import Prompt, PromptSource, default_prompt, read_prompt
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
    if settings.preset or settings.workflow or settings.command:
        return CommandReviewer(settings, _program(settings, model, files, config.answer_folders), files)
    source = _prompt_source(config, settings, overrides, files)
    if model is None and source.model:
        model = model_id(source.model, files, f"{source.messages[0].path}: model")
    if not settings.base_url or not model:
        raise _incomplete(config, "model" if settings.base_url else "base_url")
    system = read_prompt(settings.system, "system", files).messages if settings.system else []
    prompt = Prompt(system + source.messages, settings.variables)
    return EndpointReviewer(settings, model, prompt, source.params, files)


def _program(settings: ReviewerConfig, model: str | None, files: ReviewerFiles, hidden: list[str]) -> Program:
    own = own_files(files, hidden)
    if settings.workflow:
        from canary.review.workflow.program import Workflow

        return Workflow(settings, files, own)
    return PrAgent(settings, model, files, own) if settings.preset else Command(settings, files.source, own)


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
