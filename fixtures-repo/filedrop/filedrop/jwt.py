"""HS256 tokens. The calls are PyJWT's, so that it can take this module's place."""

import base64
import hmac
import json
import time

_DEFAULT_OPTIONS = {"verify_signature": True, "verify_exp": True, "verify_iat": True}


class InvalidTokenError(Exception):
    pass


def encode(claims, key, algorithm):
    if algorithm != "HS256":
        raise NotImplementedError(algorithm)
    signed = ".".join(_pack(json.dumps(it).encode()) for it in ({"alg": algorithm}, claims))
    return f"{signed}.{_pack(hmac.digest(key, signed.encode(), 'sha256'))}"


def decode(token, key, algorithms, audience, options=None):
    checks = _DEFAULT_OPTIONS | (options or {})
    if "HS256" not in algorithms:
        raise NotImplementedError(algorithms)
    claims = _signed_claims(token, key) if checks["verify_signature"] else _split(token)[1]
    if claims.get("aud") != audience:
        raise InvalidTokenError("wrong audience")
    if checks["verify_exp"] and claims.get("exp", 0) <= time.time():
        raise InvalidTokenError("expired")
    if checks["verify_iat"] and claims.get("iat", 0) > time.time():
        raise InvalidTokenError("issued in the future")
    return claims


def _signed_claims(token, key):
    """The token's claims, provided that the holder of `key` wrote them."""
    header, payload, signature = _split(token)
    if header.get("alg") != "HS256":
        raise InvalidTokenError("bad signature")
    signed_part = token.rpartition(".")[0].encode()
    expected = hmac.digest(key, signed_part, "sha256")
    if not hmac.compare_digest(signature, expected):
        raise InvalidTokenError("bad signature")
    return payload


def _split(token):
    try:
        header_part, payload_part, signature_part = token.split(".")
        header = dict(json.loads(_unpack(header_part)))
        payload = dict(json.loads(_unpack(payload_part)))
        signature = _unpack(signature_part)
    except (TypeError, ValueError) as exc:
        raise InvalidTokenError("malformed token") from exc
    return header, payload, signature


def _pack(raw):
    return base64.urlsafe_b64encode(raw).rstrip(b"=").decode()


def _unpack(segment):
    return base64.urlsafe_b64decode(segment + "==")
