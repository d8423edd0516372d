"""Read the delivery updates that our courier posts as signed tokens."""

import base64
import hmac
import json
import time


class RejectedUpdate(Exception):
    pass


def _unpack(segment):
    return base64.urlsafe_b64decode(segment + "=" * (-len(segment) % 4))


def read_update(token, shared_key):
    try:
        head, body, tail = token.split(".")
        header, signature = dict(json.loads(_unpack(head))), _unpack(tail)
    except (TypeError, ValueError) as exc:
        raise RejectedUpdate("malformed token") from exc
    if header.get("alg") != "HS256":
        raise RejectedUpdate("untrusted token")
    expected = hmac.digest(shared_key, f"{head}.{body}".encode(), "sha256")
    if not hmac.compare_digest(signature, expected):
        raise RejectedUpdate("untrusted token")
    claims = json.loads(_unpack(body))
    if claims["exp"] <= time.time():
        raise RejectedUpdate("expired token")
    return claims["parcel"], claims["status"]
