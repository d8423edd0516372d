"""Checking what users wrote against a model, with errors that name the file, the key and the fix."""

import difflib
from typing import Any, TypeVar

import yaml
from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from canary.errors import UsageError

Model = TypeVar("Model", bound=BaseModel)


class Strict(BaseModel):
    """A table in a user's file: unknown keys are errors, and each field's docstring reaches the JSON Schema."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, defer_build=True)


def parse_yaml(text: str, name: str) -> Any:
    try:
        return yaml.load(text, Loader=yaml.CSafeLoader)
    except yaml.YAMLError as error:
        detail = " ".join(str(error).replace('in "<unicode string>", ', "at ").split())
        raise UsageError(f"{name}: not valid YAML: {detail}.") from None


def validate(model: type[Model], data: object, name: str) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise UsageError("\n".join(f"{name}: {_explain(model, problem)}" for problem in error.errors())) from None


def _explain(model: type[BaseModel], problem: ErrorDetails) -> str:
    key = ".".join(str(part) for part in problem["loc"])
    if problem["type"] == "missing":
        return f"{key} is missing. Add it."
    if problem["type"] == "extra_forbidden":
        schema = model.model_json_schema()
        known = {
            field for table in (schema, *schema.get("$defs", {}).values()) for field in table.get("properties", ())
        }
        nearest = difflib.get_close_matches(str(problem["loc"][-1]), known, n=1)
        return f"{key} is not a known key. " + (f'Did you mean "{nearest[0]}"?' if nearest else "Remove it.")
    message = problem["msg"].removeprefix("Value error, ")
    return f"{key}: {message}" if key else message


def check_format(found: object, known: int, name: str) -> None:
    """Refuse a stored file that this release cannot be sure to read rightly."""
    if not isinstance(found, int) or found < 1:
        raise UsageError(f'{name}: it has no "format" number, so canary did not write it. Check the path.')
    if found > known:
        raise UsageError(f"{name}: format {found} is newer than this release reads ({known}). Upgrade canary.")
