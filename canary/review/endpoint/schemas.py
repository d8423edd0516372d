"""The JSON Schemas that `json_schema = true` sends."""

from typing import Any

from canary.model.answer import SEVERITIES


def _object(**properties: Any) -> dict[str, Any]:
    # Strict mode wants every property required, and no others allowed.
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


_TEXT = {"type": "string"}
_SEVERITY = {"type": "string", "enum": list(SEVERITIES)}
_SCHEMAS = {
    "verdict": _object(
        explanation=_TEXT,
        verdict={"type": "string", "enum": ["bug", "clean"]},
        location={"type": ["string", "null"]},
        severity={"anyOf": [_SEVERITY, {"type": "null"}]},
    ),
    "findings": _object(
        findings={
            "type": "array",
            "items": _object(explanation=_TEXT, file=_TEXT, line={"type": "integer"}, severity=_SEVERITY),
        }
    ),
}


def response_format(reply_format: str) -> dict[str, Any]:
    schema = {"name": reply_format, "strict": True, "schema": _SCHEMAS[reply_format]}
    return {"type": "json_schema", "json_schema": schema}
