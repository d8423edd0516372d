"""Reaching into JSON that may have any shape."""

from typing import Any


def dig(value: object, *keys: str | int) -> Any:
    """The value below these keys and indexes, or None."""
    for key in keys:
        if isinstance(value, dict):
            value = value.get(key)
        elif isinstance(value, list) and isinstance(key, int) and 0 <= key < len(value):
            value = value[key]
        else:
            return None
    return value


def items(value: object, *keys: str | int) -> list[Any]:
    """The list below these keys, or an empty one."""
    found = dig(value, *keys)
    return found if isinstance(found, list) else []
