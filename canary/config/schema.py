"""The JSON Schema for editors. `python -m canary.config.schema > canary.schema.json` renews the committed copy."""

import json
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from canary.config.loading import Tables


class _ForToml(GenerateJsonSchema):
    """TOML has no null: an optional key is simply left out."""

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        return {key: value for key, value in super().default_schema(schema).items() if value is not None}

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema_text() -> str:
    schema = Tables.model_json_schema(schema_generator=_ForToml)
    return json.dumps({"$schema": _ForToml.schema_dialect, **schema, "title": "canary.toml"}, indent=2) + "\n"


if __name__ == "__main__":
    print(schema_text(), end="")
