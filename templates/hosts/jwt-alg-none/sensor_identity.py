"""Work out which sensor sent a reading, from the token in its upload."""

import base64
import hmac
import json
import time

ALGORITHM = "HS256"


def _decode(segment: bytes) -> bytes:
    return base64.urlsafe_b64decode(segment + b"=" * (-len(segment) % 4))


def sensor_id(token: bytes, keys: dict[str, bytes]) -> str:
    """`keys` holds each sensor's own key. Raises PermissionError for a stranger."""
    try:
        signed_part, encoded_signature = token.rsplit(b".", 1)
        header, claims = (json.loads(_decode(part)) for part in signed_part.split(b"."))
        algorithm, sensor = header["alg"], header["kid"]
        expected = hmac.digest(keys[sensor], signed_part, "sha256")
        actual = _decode(encoded_signature)
        deadline = int(claims["exp"])
    except (KeyError, OverflowError, TypeError, ValueError):
        raise PermissionError("unknown sensor") from None
    if algorithm != ALGORITHM:
        raise PermissionError("unknown sensor")
    if not hmac.compare_digest(expected, actual):
        raise PermissionError("unknown sensor")
    if deadline <= time.time():
        raise PermissionError(f"{sensor}: token expired")
    return sensor
